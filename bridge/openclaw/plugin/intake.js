// The intake turns OpenClaw's events into inbox entries. OpenClaw never
// dispatches an edited message, so none can arrive here.
import { randomUUID } from "node:crypto";
import { basename } from "node:path";
import { callTelegram, hindrances } from "./account.js";

const OFFLINE_AFTER = 60_000;
const MAX_SEEN = 200;
const PAIR = /^(@\w+\s+)?\/kiro(@\w+)?\s+pair\b/i;
const RESET = /^\/(new|reset)(@\w+)?(\s|$)/i;
// OpenClaw handles these before any plugin may claim them.
const STOP = /^(\/stop(@\w+)?|stop|停止)[\s.!。！]*$/i;
const WORDS = {
  offline: {
    en: "KiroHook is offline. Your message is kept, and is handled when it is back.",
    zh: "KiroHook 已离线。消息已保存，恢复后会处理。",
  },
  full: {
    en: "KiroHook is offline and its inbox is full. New messages are not kept: send them again when it is back.",
    zh: "KiroHook 已离线，且收件箱已满。新消息不会保存，请在恢复后重发。",
  },
};

/**
 * @typedef {import("./inbox.js").Entry & {from: import("./inbox.js").Address}} ChatEntry
 * @typedef {{channelId?: string, conversationId?: string}} Context
 * @typedef {{messageId?: string, senderId?: string, content?: string, body?: string, replyToId?: string, timestamp?: number}} Message
 * @typedef {{path?: string, contentType?: string, kind?: string}} Media
 * @typedef {Message & {threadId?: string | number, media?: Media[], metadata?: {senderName?: string}}} Seen
 * @typedef {{callbackId: string, senderId?: string, senderUsername?: string, threadId?: number, callback: {data: string, chatId: string, messageId: number}}} Press
 * @typedef {{type: string, action: string, context?: {senderId?: string, commandSource?: string}}} HookEvent
 */

/**
 * Reads "telegram:-100:topic:7" and its shorter forms.
 * @param {Context} context
 */
function address({ channelId, conversationId }) {
  const match = channelId === "telegram" && /(-?\d+)(?::topic:(\d+))?$/.exec(conversationId ?? "");
  return match ? { chat: Number(match[1]), topic: Number(match[2] ?? 0) } : undefined;
}

export class Intake {
  /** What only message_received tells, until before_dispatch claims the message.
   * @type {Map<string, Seen>} */
  #seen = new Map();
  /** Each person's /new, until the hook fires: its event names no chat.
   * @type {Map<number, ChatEntry>} */
  #resets = new Map();
  /** @type {NodeJS.Timeout | undefined} */
  #offline;
  #toldFull = false;

  /**
   * @param {object} parts
   * @param {() => import("./account.js").Config} parts.config
   * @param {import("./inbox.js").Inbox} parts.inbox
   * @param {import("./claim.js").Claim} parts.claim
   * @param {(error: unknown) => void} parts.warn
   * @param {() => boolean} parts.hooked
   */
  constructor({ config, inbox, claim, warn, hooked }) {
    this.config = config;
    this.inbox = inbox;
    this.claim = claim;
    this.warn = warn;
    this.hooked = hooked;
    // After a restart, a bridge that was known gets its minute to come back.
    this.lastPoll = inbox.notes.scope ? Date.now() : 0;
  }

  /**
   * @param {Seen} event
   * @param {Context} context
   */
  see(event, context) {
    const from = address(context);
    if (!from) return;
    this.#resets.delete(Number(event.senderId));
    const text = event.content ?? "";
    if (from.chat !== this.claim.scope().chat && !PAIR.test(text)) return;
    this.#seen.set(`${from.chat}:${event.messageId}`, event);
    for (const oldest of this.#seen.keys()) {
      if (this.#seen.size <= MAX_SEEN) break;
      this.#seen.delete(oldest);
    }
    const entry = this.#entry(event, from, event);
    if (STOP.test(text) && this.claim.covers(entry.from)) this.#store({ ...entry, text: "/kiro stop" });
  }

  /**
   * @param {Message} event
   * @param {Context} context
   */
  take(event, context) {
    const from = address(context);
    if (!from) return undefined;
    const seen = this.#seen.get(`${from.chat}:${event.messageId}`) ?? {};
    const entry = this.#entry(event, from, seen);
    const text = event.content ?? "";
    if (!this.claim.covers(entry.from)) {
      if (!PAIR.test(text)) return undefined;
      this.claim.invite(from.chat);
    }
    // The label is OpenClaw's only sign of a forward. Where its config hides
    // that, any message may be one, but pairing must still work.
    entry.forwarded = /^\[Forwarded from /m.test(event.body ?? "") || (hindrances(this.config(), from).hidden && !text.startsWith("/"));
    if (RESET.test(text)) {
      Object.assign(entry, { kind: "reset", text: "" });
      // Words after the command would go to OpenClaw's model.
      if (this.hooked() && !/\s/.test(text.trim())) {
        this.#resets.set(Number(event.senderId), entry);
        return undefined;
      }
    } else if (STOP.test(text)) {
      return { handled: true };
    }
    this.#store(entry, seen.media, event.body);
    return { handled: true };
  }

  /** @param {Press} press */
  press({ callbackId, senderId, senderUsername, threadId, callback }) {
    const from = { chat: Number(callback.chatId), topic: threadId ?? 0 };
    if (this.claim.permits(from.chat)) {
      this.#store({
        key: `press:${callbackId}`, kind: "press", sent: new Date().toISOString(), from,
        user: Number(senderId), name: senderUsername, message: callback.messageId, data: callback.data,
      });
    }
    return { handled: true };
  }

  /** @param {HookEvent} event */
  hook({ type, action, context }) {
    if (type === "gateway") {
      const text = action === "pre-restart" ? "restart" : action;
      const entry = { key: `gateway:${randomUUID()}`, kind: "gateway", sent: new Date().toISOString(), text };
      if (this.inbox.fits(entry)) this.inbox.add(entry);
      return;
    }
    const user = Number(context?.senderId);
    const entry = context?.commandSource === "telegram" && this.#resets.get(user);
    if (entry && this.#resets.delete(user)) this.#store(entry);
  }

  /** Notes that a bridge is there. */
  polled() {
    this.lastPoll = Date.now();
    this.#toldFull = false;
    clearTimeout(this.#offline);
    this.#offline = undefined;
    if (this.inbox.notes.told) {
      this.inbox.notes.told = false;
      this.inbox.save();
    }
  }

  /**
   * @param {Message} event
   * @param {{chat: number, topic: number}} from
   * @param {Seen} seen
   * @returns {ChatEntry}
   */
  #entry(event, from, seen) {
    const topic = from.topic || Number(seen.threadId ?? 0);
    const sent = new Date(event.timestamp ?? Date.now());
    const reply = Number(event.replyToId ?? 0);
    return {
      key: `message:${from.chat}:${event.messageId}:${Math.floor(sent.getTime() / 1000)}`,
      kind: "message", sent: sent.toISOString(), from: { chat: from.chat, topic }, user: Number(event.senderId),
      name: seen.metadata?.senderName, message: Number(event.messageId), reply_to: reply === topic ? 0 : reply, text: event.content,
    };
  }

  /**
   * @param {ChatEntry} entry
   * @param {Media[]} [media]
   * @param {string} [body]
   */
  #store(entry, media = [], body = "") {
    if (this.inbox.has(entry.key)) return;
    if (!this.inbox.fits(entry)) {
      if (!this.#toldFull) this.#say("full", entry.from);
      this.#toldFull = true;
      return;
    }
    if (media.some(({ kind }) => kind === "sticker")) return;
    if (media.some(({ kind, contentType }) => kind === "audio" && contentType?.includes("ogg"))) entry.kind = "voice";
    else this.#attach(entry, media, body);
    this.inbox.add(entry);
    if (this.inbox.notes.told || this.#offline) return;
    this.#offline = setTimeout(() => {
      this.inbox.notes.told = true;
      this.inbox.save();
      this.#say("offline", entry.from);
    }, Math.max(0, this.lastPoll + OFFLINE_AFTER - Date.now())).unref();
  }

  /**
   * @param {ChatEntry} entry
   * @param {Media[]} media
   * @param {string} body
   */
  #attach(entry, media, body) {
    if (!entry.text?.includes("[media unavailable: ")) entry.problem = /\[media unavailable: (.*)\]/.exec(body)?.[1];
    for (const { path, contentType } of media) {
      if (!path) continue;
      try {
        // OpenClaw saves a download as NAME---UUID.EXT.
        const name = basename(path).replace(/---[\da-f-]{36}/, "");
        (entry.attachments ??= []).push({ ...this.inbox.keep(path), name, mime: contentType ?? "" });
      } catch (error) {
        const { code, message } = /** @type {NodeJS.ErrnoException} */ (error);
        entry.problem = code ? `the gateway could not keep the file (${code})` : message;
      }
    }
  }

  /**
   * @param {keyof typeof WORDS} what
   * @param {import("./inbox.js").Address} to
   */
  #say(what, { chat, topic = 0 }) {
    const text = WORDS[what][this.claim.scope().lang === "zh" ? "zh" : "en"];
    const params = { chat_id: chat, text, ...(topic > 1 && { message_thread_id: topic }) };
    callTelegram(this.config(), chat, { method: "sendMessage", params }, AbortSignal.timeout(15_000)).catch(this.warn);
  }
}
