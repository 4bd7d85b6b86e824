// The intake turns OpenClaw's events into inbox entries. OpenClaw never
// dispatches an edited message, so none can arrive here.
import { randomUUID } from "node:crypto";
import { basename } from "node:path";
import { accountOf, botOf, hindrances } from "./account.js";
import { NOBODY } from "./claim.js";
import { contentOf, ownMedia, quotedMedia } from "./content.js";
import { addressee, droppedBefore, entryOf, removePrefix, withoutBotName, withoutLabels } from "./message.js";

const HANDLED = { handled: true, queuedFinal: false, counts: { tool: 0, block: 0, final: 0 } };
const COMMAND = /^(@\w+\s+)?\/[a-z_]+(@\w+)?(\s|$)/i;
const PAIR = /^(@\w+\s+)?\/kiro(@\w+)?\s+pair\b/i;
const RESET = /^\/(new|reset)(@\w+)?(\s|$)/i;
const ASSISTANT = /^(@\w+\s+)?\/claw(@\w+)?(\s+|$)/i;
const STOP = "/kiro stop";

/**
 * @typedef {import("./claim.js").Claim} Claim
 * @typedef {import("./message.js").ChatEntry} ChatEntry
 * @typedef {import("./message.js").Message} Message
 * @typedef {{content?: string, messageId?: string, senderId?: string, threadId?: string | number, timestamp?: number, replyToId?: string}} Seen
 * @typedef {{channelId?: string, accountId?: string, conversationId?: string, sessionKey?: string}} Context
 * @typedef {{accountId?: string, callbackId: string, senderId?: string, senderUsername?: string, threadId?: number, callback: {data: string, chatId: string, messageId: number}}} Press
 * @typedef {{type: string, action: string, context?: {senderId?: string, commandSource?: string}}} HookEvent
 */

/**
 * Marks a message as forwarded where OpenClaw does not say, so that it answers
 * no request. A command answers none anyway, and must still work.
 * @param {ChatEntry} entry
 */
function doubt(entry) {
  if (!COMMAND.test(entry.text ?? "") && !entry.forwarded) Object.assign(entry, { forwarded: true, unsure: true });
}

export class Intake {
  /** Each person's /new, until the hook fires: its event names no chat.
   * @type {Map<number, {entry: ChatEntry, place: import("./account.js").Place}>} */
  #resets = new Map();
  /** The names of the gateway's bots, as their messages have shown them.
   * @type {Set<string>} */
  #bots = new Set();

  /**
   * @param {object} parts
   * @param {() => import("./account.js").Config} parts.config
   * @param {import("./hub.js").Hub} parts.hub
   * @param {import("./pairing.js").Pairing} parts.pairing
   * @param {import("./host.js").Host} parts.host
   * @param {() => boolean} parts.hooked
   */
  constructor({ config, hub, pairing, host, hooked }) {
    this.config = config;
    this.hub = hub;
    this.pairing = pairing;
    this.host = host;
    this.hooked = hooked;
  }

  /**
   * Watches every message, since OpenClaw handles a stop before any plugin may take it.
   * @param {Seen} event
   * @param {Context} context
   */
  see({ content = "", messageId, senderId, threadId, timestamp, replyToId }, { channelId, accountId, conversationId, sessionKey }) {
    const entry = entryOf({
      Provider: channelId, OriginatingTo: conversationId, MessageThreadId: threadId,
      MessageSid: messageId, SenderId: senderId, Timestamp: timestamp, ReplyToId: replyToId, RawBody: STOP,
    });
    if (!entry) return;
    const place = { ...entry.from, account: accountId };
    const claim = this.hub.holder(place, entry.reply_to);
    if (!claim?.hasBot(place)) return;
    const nicknames = entry.from.chat < 0 ? this.host.nicknames(sessionKey?.split(":")[1]) : [];
    if (!this.host.isStop(nicknames.reduce((text, name) => text.replace(name, " "), withoutLabels(content)))) return;
    // What the stop made OpenClaw drop must not be recovered by a later command.
    claim.advance(entry.from, Number(entry.message));
    this.#store(claim, entry);
  }

  /** @param {Message} message */
  take(message) {
    const entry = entryOf(message);
    if (!entry) return undefined;
    const place = { ...entry.from, account: message.AccountId };
    const claim = this.hub.holder(place, entry.reply_to);
    for (const other of this.hub.claims()) {
      if (other !== claim && other.sharesChat(place)) other.skip(place);
    }
    const bot = message.BotUsername?.toLowerCase(), named = addressee(entry.text ?? "");
    if (bot) this.#bots.add(bot);
    const forAnother = bot !== undefined && named.endsWith("bot") && named !== bot;
    if (PAIR.test(entry.text ?? "") && !forAnother && this.#offerCode(claim, entry, place)) return HANDLED;
    if (!claim) return undefined;
    if (!claim.hasBot(place)) {
      // Set-up lifts a group's mention rule for all the bots that share it, and the others must not answer every task.
      const shared = [place, claim.terms].every((each) => accountOf(this.config(), each)?.sharesGroups);
      return shared && message.WasMentioned === false ? HANDLED : undefined;
    }
    if (forAnother && place.chat < 0 && this.#bots.has(named)) {
      // The gateway's other bot answers this, and the chat's history must not bring it back as a task.
      claim.advance(entry.from, Number(entry.message));
      return HANDLED;
    }
    this.#resets.delete(Number(entry.user));
    this.#recover(claim, message, entry, place);
    return this.#sort(claim, message, entry, place);
  }

  /**
   * Notes a message of OpenClaw's own, so that a reply to it goes to its assistant.
   * @param {{messageId?: string}} event
   * @param {Context} context
   */
  sent({ messageId }, { channelId, accountId, conversationId }) {
    const from = entryOf({ Provider: channelId, OriginatingTo: conversationId })?.from;
    if (!from || !messageId) return;
    for (const claim of this.hub.claims()) {
      if (claim.sharesChat({ ...from, account: accountId })) claim.inbox.remember("assistant", Number(messageId));
    }
  }

  /** @param {Press} press */
  press({ accountId, callbackId, senderId, senderUsername, threadId, callback }) {
    const from = { chat: Number(callback.chatId), topic: threadId ?? 0 };
    const place = { ...from, account: accountId };
    // The card may be from before its machine's claim shrank to one topic.
    const claim = this.hub.holder(place, callback.messageId) ?? this.hub.claims().find((each) => each.sharesChat(place));
    if (claim) {
      this.#store(claim, {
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
      for (const inbox of this.hub.inboxes()) {
        if (inbox.fits(entry)) inbox.add(entry);
      }
      return;
    }
    const user = Number(context?.senderId);
    const reset = context?.commandSource === "telegram" && this.#resets.get(user);
    if (!reset) return;
    this.#resets.delete(user);
    const claim = this.hub.holder(reset.place);
    if (claim) this.#store(claim, reset.entry);
  }

  /**
   * Hands a pairing code to the bridges that wait for one. With none, it is left to the chat's own, which says so.
   * @param {Claim | undefined} claim
   * @param {ChatEntry} entry
   * @param {import("./account.js").Place} place
   */
  #offerCode(claim, entry, place) {
    this.hub.invite(place);
    if (this.pairing.waiting().length === 0 && claim?.hasBot(place) && claim.terms.machine !== NOBODY) return false;
    claim?.advance(entry.from, Number(entry.message));
    // A bridge that is not paired yet may know another of the gateway's bots, and would not take this one's name.
    this.pairing.offer({ ...entry, text: entry.text?.replace(PAIR, "/kiro pair") });
    return true;
  }

  /**
   * Stores the messages that OpenClaw dropped because this one, a command, followed them.
   * @param {Claim} claim
   * @param {Message} message
   * @param {ChatEntry} entry
   * @param {import("./account.js").Place} place
   */
  #recover(claim, message, entry, place) {
    const after = claim.advance(entry.from, Number(entry.message));
    // Under a mention rule the history also holds what was never meant for the bot.
    if (!after || !COMMAND.test(entry.text ?? "") || hindrances(this.config(), place).mention) return;
    for (const dropped of droppedBefore(message, after)) {
      const text = withoutBotName(dropped.text ?? "", message.BotUsername);
      if (RESET.test(text)) Object.assign(dropped, { kind: "reset", text: "" });
      else if (this.host.isStop(text) || this.host.isCommand(text) || PAIR.test(text) || this.#forAssistant(claim, dropped, text)) continue;
      else doubt(dropped);
      this.#store(claim, dropped);
    }
  }

  /**
   * Stores a message of the claimed chat, unless it is OpenClaw's.
   * @param {Claim} claim
   * @param {Message} message
   * @param {ChatEntry} entry
   * @param {import("./account.js").Place} place
   */
  #sort(claim, message, entry, place) {
    const text = withoutBotName(entry.text ?? "", message.BotUsername);
    if (hindrances(this.config(), place).hidden) doubt(entry);
    if (RESET.test(text)) {
      Object.assign(entry, { kind: "reset", text: "" });
      // Words after the command would go to OpenClaw's model.
      if (this.hooked() && !/\s/.test((message.RawBody ?? "").trim())) {
        this.#resets.set(Number(entry.user), { entry, place });
        return undefined;
      }
    } else if (this.host.isStop(text)) {
      entry.text = STOP;
    } else if (message.CommandSource === "native" || this.host.isCommand(text)) {
      return undefined;
    } else if (this.#forAssistant(claim, entry, text)) {
      removePrefix(message, ASSISTANT);
      return undefined;
    }
    if (entry.kind === "message") Object.assign(entry, contentOf(message));
    this.#store(claim, entry, message);
    return HANDLED;
  }

  /**
   * @param {Claim} claim
   * @param {ChatEntry} entry
   * @param {string} text
   */
  #forAssistant({ inbox }, entry, text) {
    return ASSISTANT.test(text) || (!COMMAND.test(text) && inbox.notes.assistant?.includes(Number(entry.reply_to)));
  }

  /**
   * @param {Claim} claim
   * @param {ChatEntry} entry
   * @param {Message} [message]
   */
  #store({ inbox, offline, terms }, entry, message = {}) {
    if (inbox.has(entry.key)) return;
    // The gateway may have another bot by the time that a bridge takes the entry.
    entry.bot = botOf(this.config(), terms);
    if (inbox.isStrangers(entry)) {
      if (ownMedia(message).length > 0) entry.problem = "its sender was not in allowed_users yet";
      inbox.addStrangers(entry);
      return;
    }
    if (!inbox.fits(entry)) {
      offline.refused(entry.from);
      return;
    }
    if (entry.kind === "message" || entry.kind === "voice") attach(inbox, entry, message, this.host);
    inbox.add(entry);
    offline.kept(entry.from);
  }
}

/**
 * @param {import("./inbox.js").Inbox} inbox
 * @param {ChatEntry} entry
 * @param {Message} message
 * @param {import("./host.js").Host} host
 */
function attach(inbox, entry, message, host) {
  const { BodyForAgent: body = "" } = message;
  const own = ownMedia(message);
  const quoted = own.length === 0 && entry.quote && !COMMAND.test(entry.text ?? "") && quotedMedia(message, entry.bot);
  if (!entry.text?.includes("[media unavailable: ")) entry.problem ??= /\[media unavailable: (.*)\]/.exec(body)?.[1];
  for (const { path, fileName, contentType } of quoted ? [quoted] : own) {
    if (!path) continue;
    try {
      const name = basename(fileName ?? path);
      (entry.attachments ??= []).push({ ...inbox.keep(host.fileOf(path)), name, mime: contentType ?? "", ...(quoted && { quoted: true }) });
    } catch (error) {
      const { code, message: cause } = /** @type {NodeJS.ErrnoException} */ (error);
      entry.problem = code ? `the gateway could not keep the file (${code})` : cause;
    }
  }
}
