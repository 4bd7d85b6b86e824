// A claim: the chat or topic that is one machine's, with that machine's inbox.
import { accountOf } from "./account.js";
import { Offline } from "./offline.js";
import { Presence } from "./presence.js";
import { GENERAL_TOPIC } from "./telegram.js";

/** The machine of every bridge of an earlier version, which gives no id. */
export const OLDER = "(older)";
/** The machine of the chat in the gateway's config, until a bridge comes for it. */
export const NOBODY = "(nobody)";

/**
 * What is stored of a claim. Topic 0 is all of the chat that no other claim names.
 * @typedef {{machine: string, name: string, chat: number, topic: number, account?: string, lang: string}} Terms
 * @typedef {import("./account.js").Place} Place
 */

export class Claim {
  presence = new Presence();
  /** The process of the bridge that polled last. */
  run = "";

  /**
   * @param {Terms} terms
   * @param {import("./inbox.js").Inbox} inbox
   * @param {{config: () => import("./account.js").Config, warn: (error: unknown) => void}} gateway
   */
  constructor(terms, inbox, gateway) {
    this.terms = terms;
    this.inbox = inbox;
    this.config = gateway.config;
    this.offline = new Offline(this, gateway, terms.machine !== NOBODY);
  }

  /**
   * Whether something came through the claim's own bot.
   * @param {Place} place
   */
  hasBot(place) {
    return accountOf(this.config(), place)?.id === accountOf(this.config(), this.terms)?.id;
  }

  /**
   * Whether a place is in the claim's chat. A group is one chat for all its bots, and a private chat is each bot's own.
   * @param {Place} place
   */
  sharesChat(place) {
    return place.chat === this.terms.chat && (place.chat < 0 || this.hasBot(place));
  }

  /**
   * Whether a claim to a place would get the same messages.
   * @param {Place} place
   */
  clashes(place) {
    return place.topic === this.terms.topic && this.sharesChat(place);
  }

  /**
   * Whether the claim is to this very topic, and not to the whole chat.
   * @param {Place} place
   */
  names(place) {
    return this.terms.topic === (place.topic || GENERAL_TOPIC);
  }

  /**
   * Notes a dispatched message.
   * @param {Place} from
   * @param {number} message
   * @returns {number} the one before it since its topic was claimed, or 0
   */
  advance(from, message) {
    const reached = (this.inbox.notes.reached ??= {});
    const place = `${from.chat}:${from.topic}`;
    const before = reached[place] ?? 0;
    // OpenClaw passes a foreign button's press as a message, with the press's long id.
    if (message < 2 ** 31) reached[place] = Math.max(before, message);
    return before;
  }

  /**
   * Notes a message that went elsewhere, so that it is never recovered from the chat's history for this claim.
   * @param {Place} from
   */
  skip(from) {
    delete this.inbox.notes.reached?.[`${from.chat}:${from.topic}`];
  }
}
