// The claim: which chat is KiroHook's, and which chats the hook token may reach.
import { accounts, names } from "./account.js";

export const GENERAL_TOPIC = 1;
const MAX_INVITED = 16;

/**
 * A chat, or one topic of it.
 * @typedef {{chat: number, topic: number, lang: string}} Scope
 */

export class Claim {
  /**
   * @param {() => import("./account.js").Config} config
   * @param {import("./inbox.js").Inbox} inbox
   */
  constructor(config, inbox) {
    this.config = config;
    this.inbox = inbox;
  }

  /** @returns {Scope} */
  #configured() {
    const settings = this.config().plugins?.entries?.kirohook?.config ?? {};
    const [chat, topic] = String(settings.chat ?? "").split(":topic:");
    return { chat: Number(chat) || 0, topic: settings.topics ? 0 : Number(topic) || 0, lang: settings.lang ?? "en" };
  }

  /** The last bridge's word holds until the gateway's config changes.
   * @returns {Scope} */
  scope() {
    const configured = this.#configured();
    const { scope } = this.inbox.notes;
    return scope?.basis === JSON.stringify(configured) ? scope : configured;
  }

  /** @param {import("./inbox.js").Address} from */
  covers(from) {
    const { chat, topic } = this.scope();
    return from.chat === chat && (topic === 0 || topic === (from.topic || GENERAL_TOPIC));
  }

  /**
   * Notes a dispatched message.
   * @param {import("./inbox.js").Address} from
   * @param {number} message
   * @returns {number} the one before it since its topic was claimed, or 0
   */
  advance(from, message) {
    const reached = (this.inbox.notes.reached ??= {});
    const place = `${from.chat}:${from.topic}`;
    if (!this.covers(from)) {
      delete reached[place];
      return 0;
    }
    const before = reached[place] ?? 0;
    // OpenClaw passes a foreign button's press as a message, with the press's long id.
    if (message < 2 ** 31) reached[place] = Math.max(before, message);
    return before;
  }

  /** A chat must be named in the gateway's config, or have asked to pair.
   * @param {unknown} chat */
  permits(chat) {
    if (typeof chat !== "number" || chat === 0) return false;
    return (
      chat === this.#configured().chat ||
      chat === this.scope().chat ||
      (this.inbox.notes.invited ?? []).includes(chat) ||
      accounts(this.config()).some((account) => names(account, chat))
    );
  }

  /** @param {number} chat */
  invite(chat) {
    const others = (this.inbox.notes.invited ?? []).filter((each) => each !== chat);
    this.inbox.notes.invited = [...others, chat].slice(-MAX_INVITED);
    this.inbox.save();
  }

  /** @param {Scope} scope */
  adopt({ chat, topic, lang }) {
    const next = { chat, topic, lang, basis: JSON.stringify(this.#configured()) };
    if (JSON.stringify(next) === JSON.stringify(this.inbox.notes.scope)) return;
    this.inbox.notes.scope = next;
    this.inbox.save();
  }
}
