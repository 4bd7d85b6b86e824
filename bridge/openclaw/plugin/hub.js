// The hub: which machine has which chat or topic, and which chats the hook token may reach.
import { EventEmitter } from "node:events";
import fs from "node:fs";
import { join } from "node:path";
import { accountOf, accounts, names } from "./account.js";
import { Claim, NOBODY, OLDER } from "./claim.js";
import { load, save } from "./disk.js";
import { Inbox } from "./inbox.js";

const FORMAT = 1;
const MAX_INVITED = 16;
const MAX_PAIRINGS = 64;

/**
 * @typedef {import("./account.js").Place} Place
 * @typedef {import("./claim.js").Terms} Terms
 */

/**
 * A bridge, as it describes itself in each request.
 * @typedef {object} Caller
 * @property {string} machine
 * @property {string} name
 * @property {string} run Its process, since a copied state folder gives two machines one id.
 * @property {number} chat It is 0 before pairing.
 * @property {number} topic
 * @property {string} lang
 * @property {string} paired Names the pairing that gave it this chat, if one did.
 */

/**
 * @typedef {object} Notes
 * @property {string} [basis] The chat of the gateway's config, when that was last read.
 * @property {Place[]} invited Chats that asked to pair, or that a claimed one became.
 * @property {string[]} pairings Those that have had their claim. Each takes a claim over only once.
 */

/** It emits "change" when a claim changes or an inbox gains an entry. */
export class Hub extends EventEmitter {
  /** @type {Claim[]} */
  #claims = [];
  /** @type {Notes} */
  #notes = { invited: [], pairings: [] };
  #gateway;
  #file;
  /** The inbox of the first machine, which is also where an earlier version kept everything. */
  #first;

  /**
   * @param {string} folder
   * @param {{config: () => import("./account.js").Config, warn: (error: unknown) => void}} gateway
   */
  constructor(folder, gateway) {
    super();
    this.setMaxListeners(0);
    this.#gateway = gateway;
    this.#file = join(folder, "claims.json");
    this.#first = this.#open(folder);
    const { scope, invited = [] } = this.#first.notes;
    if (!fs.existsSync(this.#file)) {
      this.#notes.invited = invited.map((chat) => ({ chat }));
      if (scope?.basis === JSON.stringify(this.#configured())) {
        this.#notes.basis = scope.basis;
        this.#add({ machine: OLDER, name: "", chat: scope.chat, topic: scope.topic, lang: scope.lang }, this.#first);
      }
    }
    load(this.#file, FORMAT, gateway.warn, (/** @type {{notes: Notes, claims: (Terms & {first: boolean})[]}} */ { notes, claims }) => {
      this.#notes = { basis: notes.basis, invited: [...notes.invited], pairings: [...notes.pairings] };
      for (const { first, ...terms } of claims) this.#add(terms, first ? this.#first : this.#open(this.#folderOf(terms.machine)));
    });
    // Nothing else tells an older bridge that will be back in a moment from one that was upgraded.
    this.claimOf(OLDER)?.presence.expect();
  }

  /** The claims, oldest first. A chat that is new in the gateway's config gets one, so that its messages are kept. */
  claims() {
    const configured = this.#configured();
    if (this.#notes.basis !== JSON.stringify(configured)) {
      this.#notes.basis = JSON.stringify(configured);
      const terms = { ...configured, machine: NOBODY, name: "", account: this.#inviter(configured.chat) };
      const vacant = this.#claims.find((claim) => claim.terms.machine === NOBODY);
      if (terms.chat !== 0 && !this.#claims.some((claim) => claim !== vacant && claim.clashes(terms))) {
        (vacant ?? this.#add(terms)).terms = terms;
      } else if (vacant) {
        this.#drop(vacant);
      }
      this.#save();
    }
    return this.#claims;
  }

  /** @param {string} machine */
  claimOf(machine) {
    return this.claims().find((claim) => claim.terms.machine === machine);
  }

  /**
   * The claim that gets what is sent in a place. A topic's claim beats that to the whole chat.
   * @param {Place} place
   * @param {number} [under] The message that was replied to or pressed under.
   */
  holder(place, under = 0) {
    const inChat = this.claims().filter((claim) => claim.sharesChat(place));
    return (
      inChat.find(({ inbox }) => inbox.notes.strays?.includes(under)) ??
      inChat.find((claim) => claim.names(place)) ??
      inChat.find(({ terms }) => terms.topic === 0)
    );
  }

  /** Every machine's inbox. */
  inboxes() {
    const inboxes = this.claims().map(({ inbox }) => inbox);
    return inboxes.length > 0 ? inboxes : [this.#first];
  }

  /** A notice names no machine, so it goes to the first one that is there. */
  noticeInbox() {
    return this.claims().find(({ presence }) => presence.present)?.inbox ?? this.inboxes()[0];
  }

  /**
   * A bridge's place, with the account that serves it: its claim's, or the one that was last asked to pair there.
   * @param {Caller} caller
   * @returns {Place}
   */
  placeOf(caller) {
    const { chat, topic } = caller;
    const held = this.claimOf(caller.machine)?.terms;
    const kept = held?.chat === chat && !this.#isNew(caller.paired) ? held.account : undefined;
    return { chat, topic, account: this.#accountId({ chat, account: kept ?? this.#inviter(chat) }) };
  }

  /**
   * The claim that shuts a bridge out, if one does.
   * @param {Caller} caller
   */
  rival(caller) {
    const own = this.claimOf(caller.machine);
    if (own && caller.run && own.run && own.run !== caller.run && own.presence.present) return own;
    const place = this.placeOf(caller);
    const other = this.claims().find((claim) => claim !== own && claim.clashes(place));
    if (!other || other.terms.machine === NOBODY || this.#isNew(caller.paired)) return undefined;
    // An older bridge that is gone has most likely been upgraded to this one. A check, which has no run, may be its own doctor's.
    return other.terms.machine === OLDER && !(caller.run && other.presence.present) ? undefined : other;
  }

  /**
   * Gives a bridge the claim that it asks for, in place of any that it had, unless a rival has it.
   * @param {Caller} caller
   * @returns {Claim | undefined}
   */
  admit(caller) {
    if (!this.permits(caller.chat) || this.rival(caller)) return undefined;
    const { machine, name, lang, paired } = caller;
    /** @type {Terms} */
    const terms = { ...this.placeOf(caller), topic: caller.topic, machine, name, lang };
    const before = this.#describe();
    let claim = this.claimOf(machine);
    // A first bridge with another chat than the config's has the last word, unless messages wait there.
    const idle = (/** @type {Claim} */ each) => !claim && each.terms.machine === NOBODY && !each.inbox.entries.some(({ from }) => from);
    const former = this.claims().find((each) => each !== claim && each.clashes(terms)) ?? this.claims().find(idle);
    if (former) {
      const inherited = former.terms.machine === NOBODY || (former.terms.machine === OLDER && !this.#isNew(paired));
      if (!inherited) this.#discardMessages(former);
      this.#remove(former);
    }
    claim ??= this.#add(terms);
    if (former) this.#empty(former.inbox, claim.inbox);
    if (claim.terms.chat !== terms.chat) claim.inbox.notes = {};
    claim.terms = terms;
    if (this.#isNew(paired)) this.#notes.pairings = [...this.#notes.pairings, paired].slice(-MAX_PAIRINGS);
    if (this.#describe() !== before) this.#save();
    return claim;
  }

  /**
   * Gives a machine's chat back to OpenClaw.
   * @param {string} machine
   */
  release(machine) {
    const claim = this.claimOf(machine);
    if (!claim) return;
    this.#drop(claim);
    this.#save();
  }

  /**
   * What a machine's cards call it: nothing while it is alone, and part of its id too if another has its name.
   * @param {Caller} caller
   */
  label(caller) {
    const { name, machine } = caller;
    const place = this.placeOf(caller);
    const others = this.claims().filter((each) => ![machine, NOBODY].includes(each.terms.machine) && !each.clashes(place));
    if (others.length === 0) return "";
    return others.some(({ terms }) => terms.name === name) || !name ? `${name} ${machine.slice(0, 4)}`.trim() : name;
  }

  /** A chat must be named in the gateway's config, be claimed, or have asked to pair.
   * @param {unknown} chat */
  permits(chat) {
    if (typeof chat !== "number" || chat === 0) return false;
    return (
      chat === this.#configured().chat ||
      [...this.claims().map(({ terms }) => terms), ...this.#notes.invited].some((place) => place.chat === chat) ||
      accounts(this.#gateway.config()).some((account) => names(account, chat))
    );
  }

  /** @param {Place} place */
  invite({ chat, account }) {
    const others = this.#notes.invited.filter((each) => each.chat !== chat);
    this.#notes.invited = [...others, { chat, account }].slice(-MAX_INVITED);
    this.#save();
  }

  /** Stops every timer, which would save a stale inbox over that of the build that replaces this one. */
  close() {
    for (const { offline } of this.#claims) offline.cancel();
    this.emit("change");
  }

  #configured() {
    const settings = this.#gateway.config().plugins?.entries?.kirohook?.config ?? {};
    const [chat, topic] = String(settings.chat ?? "").split(":topic:");
    return { chat: Number(chat) || 0, topic: settings.topics ? 0 : Number(topic) || 0, lang: settings.lang ?? "en" };
  }

  /** @param {Place} place */
  #accountId(place) {
    return accountOf(this.#gateway.config(), place)?.id;
  }

  /** @param {number} chat */
  #inviter(chat) {
    return this.#notes.invited.find((each) => each.chat === chat)?.account;
  }

  /** @param {string} pairing */
  #isNew(pairing) {
    return pairing !== "" && !this.#notes.pairings.includes(pairing);
  }

  /** @param {string} machine */
  #folderOf(machine) {
    return join(this.#first.folder, "machines", machine);
  }

  /** @param {string} folder */
  #open(folder) {
    return new Inbox(folder, this.#gateway.warn, () => this.emit("change"));
  }

  /**
   * @param {Terms} terms
   * @param {Inbox} [inbox]
   */
  #add(terms, inbox) {
    // A machine has a folder and no claim if the list of claims was damaged.
    const apart = this.#claims.some((claim) => claim.inbox === this.#first) || fs.existsSync(this.#folderOf(terms.machine));
    const claim = new Claim(terms, inbox ?? (apart ? this.#open(this.#folderOf(terms.machine)) : this.#first), this.#gateway);
    this.#claims.push(claim);
    return claim;
  }

  /** @param {Claim} claim */
  #remove(claim) {
    claim.offline.cancel();
    this.#claims = this.#claims.filter((each) => each !== claim);
  }

  /** @param {Claim} claim */
  #drop(claim) {
    this.#discardMessages(claim);
    this.#remove(claim);
    this.#empty(claim.inbox, this.#claims[0]?.inbox ?? this.#first);
  }

  /**
   * A task or an answer that was meant for one machine must not reach another.
   * @param {Claim} claim
   */
  #discardMessages({ inbox, offline, terms }) {
    const waiting = inbox.entries.filter(({ from }) => from);
    inbox.confirm(waiting.map(({ key }) => key));
    if (waiting.length > 0) offline.say("dropped", terms);
  }

  /**
   * @param {Inbox} inbox It has lost its claim.
   * @param {Inbox} heir
   */
  #empty(inbox, heir) {
    if (inbox === heir) return;
    heir.absorb(inbox);
    if (inbox === this.#first) inbox.notes = {};
    else fs.rmSync(inbox.folder, { recursive: true, force: true });
  }

  #contents() {
    return { format: FORMAT, notes: this.#notes, claims: this.#claims.map(({ terms, inbox }) => ({ ...terms, first: inbox === this.#first })) };
  }

  #describe() {
    return JSON.stringify(this.#contents());
  }

  #save() {
    save(this.#file, this.#contents(), this.#gateway.warn);
    this.emit("change");
  }
}
