// Tells the chat, once, that no bridge takes its messages.
import { GENERAL_TOPIC } from "./claim.js";
import { callTelegram } from "./telegram.js";
import { WORDS } from "./words.js";

const OFFLINE_AFTER = 60_000;

export class Offline {
  /** @type {NodeJS.Timeout | undefined} */
  #timer;
  #toldFull = false;
  #lastPoll;

  /**
   * @param {object} parts
   * @param {() => import("./account.js").Config} parts.config
   * @param {import("./inbox.js").Inbox} parts.inbox
   * @param {import("./claim.js").Claim} parts.claim
   * @param {(error: unknown) => void} parts.warn
   */
  constructor({ config, inbox, claim, warn }) {
    this.config = config;
    this.inbox = inbox;
    this.claim = claim;
    this.warn = warn;
    // After a restart, a bridge that was known gets its minute to come back.
    this.#lastPoll = inbox.notes.scope ? Date.now() : 0;
  }

  polled() {
    this.#lastPoll = Date.now();
    this.#toldFull = false;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.inbox.notes.told) {
      this.inbox.notes.told = false;
      this.inbox.save();
    }
  }

  /** A message now waits in the inbox.
   * @param {import("./inbox.js").Address} from */
  kept(from) {
    if (this.inbox.notes.told || this.#timer) return;
    this.#timer = setTimeout(() => {
      this.inbox.notes.told = true;
      this.inbox.save();
      this.#say("offline", from);
    }, Math.max(0, this.#lastPoll + OFFLINE_AFTER - Date.now())).unref();
  }

  /** A message found the inbox full.
   * @param {import("./inbox.js").Address} from */
  refused(from) {
    if (!this.#toldFull) this.#say("full", from);
    this.#toldFull = true;
  }

  /**
   * @param {keyof typeof WORDS} what
   * @param {import("./inbox.js").Address} to
   */
  async #say(what, { chat, topic = 0 }) {
    try {
      const text = WORDS[what][this.claim.scope().lang === "zh" ? "zh" : "en"];
      const params = { chat_id: chat, text, ...(topic > GENERAL_TOPIC && { message_thread_id: topic }) };
      await callTelegram(this.config(), chat, { method: "sendMessage", params }, AbortSignal.timeout(15_000));
    } catch (error) {
      this.warn(error);
    }
  }
}
