// Tells a claimed chat, once, that no bridge takes its messages.
import { callTelegram, GENERAL_TOPIC } from "./telegram.js";
import { WORDS } from "./words.js";

const OFFLINE_AFTER = 60_000;

export class Offline {
  /** @type {NodeJS.Timeout | undefined} */
  #timer;
  #toldFull = false;
  #lastPoll;

  /**
   * @param {import("./claim.js").Claim} claim
   * @param {{config: () => import("./account.js").Config, warn: (error: unknown) => void}} gateway
   * @param {boolean} expected A bridge that is known gets its minute to come back after a restart.
   */
  constructor(claim, gateway, expected) {
    this.claim = claim;
    this.gateway = gateway;
    this.#lastPoll = expected ? Date.now() : 0;
  }

  polled() {
    const { inbox } = this.claim;
    this.#lastPoll = Date.now();
    this.#toldFull = false;
    this.cancel();
    if (inbox.notes.told) {
      inbox.notes.told = false;
      inbox.save();
    }
  }

  cancel() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  /** A message now waits in the inbox.
   * @param {import("./inbox.js").Address} from */
  kept(from) {
    const { inbox } = this.claim;
    if (inbox.notes.told || this.#timer) return;
    this.#timer = setTimeout(() => {
      inbox.notes.told = true;
      inbox.save();
      this.say("offline", from);
    }, Math.max(0, this.#lastPoll + OFFLINE_AFTER - Date.now())).unref();
  }

  /** A message found the inbox full.
   * @param {import("./inbox.js").Address} from */
  refused(from) {
    if (!this.#toldFull) this.say("full", from);
    this.#toldFull = true;
  }

  /**
   * @param {keyof typeof WORDS} what
   * @param {import("./inbox.js").Address} to
   */
  async say(what, { chat, topic = 0 }) {
    const { lang, account } = this.claim.terms;
    try {
      const params = { chat_id: chat, text: WORDS[what][lang === "zh" ? "zh" : "en"], ...(topic > GENERAL_TOPIC && { message_thread_id: topic }) };
      await callTelegram(this.gateway.config(), { chat, account }, { method: "sendMessage", params }, AbortSignal.timeout(15_000));
    } catch (error) {
      this.gateway.warn(error);
    }
  }
}
