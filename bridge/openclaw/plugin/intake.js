// The intake turns OpenClaw's events into inbox entries. OpenClaw never
// dispatches an edited message, so none can arrive here.
import { randomUUID } from "node:crypto";
import { basename } from "node:path";
import { botOf, hindrances } from "./account.js";
import { droppedBefore, entryOf } from "./message.js";
import { Offline } from "./offline.js";

const HANDLED = { handled: true, queuedFinal: false, counts: { tool: 0, block: 0, final: 0 } };
const COMMAND = /^(@\w+\s+)?\/[a-z]+(@\w+)?(\s|$)/i;
const PAIR = /^(@\w+\s+)?\/kiro(@\w+)?\s+pair\b/i;
const RESET = /^\/(new|reset)(@\w+)?(\s|$)/i;
// OpenClaw handles these before any plugin may claim them.
const STOP = /^(\/stop(@\w+)?|stop|停止)[\s.!。！]*$/i;

/**
 * @typedef {import("./message.js").ChatEntry} ChatEntry
 * @typedef {import("./message.js").Message} Message
 * @typedef {{content?: string, messageId?: string, senderId?: string, threadId?: string | number, timestamp?: number}} Seen
 * @typedef {{callbackId: string, senderId?: string, senderUsername?: string, threadId?: number, callback: {data: string, chatId: string, messageId: number}}} Press
 * @typedef {{type: string, action: string, context?: {senderId?: string, commandSource?: string}}} HookEvent
 */

/**
 * Marks a message as forwarded where OpenClaw does not say, so that it answers
 * no request. A command answers none anyway, and must still work.
 * @param {ChatEntry} entry
 */
function doubt(entry) {
  if (!COMMAND.test(entry.text ?? "")) entry.forwarded = true;
}

export class Intake {
  /** Each person's /new, until the hook fires: its event names no chat.
   * @type {Map<number, ChatEntry>} */
  #resets = new Map();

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
    this.hooked = hooked;
    this.offline = new Offline({ config, inbox, claim, warn });
  }

  /**
   * Watches every message, since a stop never reaches take.
   * @param {Seen} event
   * @param {{channelId?: string, conversationId?: string}} context
   */
  see({ content, messageId, senderId, threadId, timestamp }, { channelId, conversationId }) {
    const entry = STOP.test(content ?? "") && entryOf({
      Provider: channelId, OriginatingTo: conversationId, MessageThreadId: threadId,
      MessageSid: messageId, SenderId: senderId, Timestamp: timestamp, RawBody: "/kiro stop",
    });
    if (!entry || !this.claim.covers(entry.from)) return;
    // What the stop made OpenClaw drop must not be recovered by a later command.
    this.claim.advance(entry.from, Number(entry.message));
    this.#store(entry);
  }

  /** @param {Message} message */
  take(message) {
    const entry = entryOf(message);
    if (!entry) return undefined;
    const text = entry.text ?? "";
    const user = Number(entry.user);
    this.#resets.delete(user);
    const after = this.claim.advance(entry.from, Number(entry.message));
    if (!this.claim.covers(entry.from)) {
      if (!PAIR.test(text)) return undefined;
      this.claim.invite(entry.from.chat);
    }
    const { hidden, mention } = hindrances(this.config(), entry.from);
    if (hidden) doubt(entry);
    // Under a mention rule the history also holds what was never meant for the bot.
    if (after && !mention && COMMAND.test(text)) {
      for (const dropped of droppedBefore(message, after)) {
        if (RESET.test(dropped.text ?? "")) Object.assign(dropped, { kind: "reset", text: "" });
        else doubt(dropped);
        if (!STOP.test(dropped.text ?? "")) this.#store(dropped);
      }
    }
    if (RESET.test(text)) {
      Object.assign(entry, { kind: "reset", text: "" });
      // Words after the command would go to OpenClaw's model.
      if (this.hooked() && !/\s/.test(text.trim())) {
        this.#resets.set(user, entry);
        return undefined;
      }
    }
    if (message.SourceModality === "voice") entry.kind = "voice";
    if (!STOP.test(text) && !message.media?.some(({ kind }) => kind === "sticker")) this.#store(entry, message);
    return HANDLED;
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
    this.offline.polled();
  }

  /**
   * @param {ChatEntry} entry
   * @param {Message} [message]
   */
  #store(entry, message = {}) {
    if (this.inbox.has(entry.key)) return;
    if (!this.inbox.fits(entry)) {
      this.offline.refused(entry.from);
      return;
    }
    if (entry.kind === "message") this.#attach(entry, message);
    // The gateway may have another bot by the time that a bridge takes the entry.
    entry.bot = botOf(this.config(), entry.from.chat);
    this.inbox.add(entry);
    this.offline.kept(entry.from);
  }

  /**
   * @param {ChatEntry} entry
   * @param {Message} message
   */
  #attach(entry, { media = [], BodyForAgent: body = "" }) {
    if (!entry.text?.includes("[media unavailable: ")) entry.problem ??= /\[media unavailable: (.*)\]/.exec(body)?.[1];
    for (const { path, fileName, contentType } of media) {
      if (!path) continue;
      try {
        const name = basename(fileName ?? path);
        (entry.attachments ??= []).push({ ...this.inbox.keep(path), name, mime: contentType ?? "" });
      } catch (error) {
        const { code, message } = /** @type {NodeJS.ErrnoException} */ (error);
        entry.problem = code ? `the gateway could not keep the file (${code})` : message;
      }
    }
  }
}
