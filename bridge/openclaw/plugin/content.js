// Reads what a Telegram message holds besides its text. OpenClaw has turned its formatting into Markdown already.

const FORWARD_LABEL = /^\[Forwarded from (.*?)(?: at \d{4}-[\d:.TZ-]+)?\]$/gm;
const TRANSCRIPT = /^\[Audio transcript[^\]]*\]: (".*")$/m;
// These stand in for a poll, and for a rich message that has no words.
const NO_WORDS = /^\[Poll\] [^]*\nTotal voters: \d+\nType: |^\[unsupported Telegram rich_message received\]$/;

/** @typedef {import("./message.js").Message} Message */

/**
 * A message's own files. OpenClaw lists those of the messages that it replies to after them.
 * @param {Message} message
 */
export function ownMedia({ media = [], ReplyChain: chain = [] }) {
  const replied = chain.filter((each) => each.mediaPath ?? each.mediaKind ?? each.mediaType).length;
  return media.slice(0, Math.max(0, media.length - replied));
}

/**
 * The picture or file that a message points at. The bot's own came from a bridge, and does not go back.
 * @param {Message} message
 * @param {number | undefined} bot
 */
export function quotedMedia(message, bot) {
  const to = message.ReplyChain?.[0];
  if (!to?.mediaPath || to.isQuote || Number(to.senderId) === bot || /^(audio|sticker)/.test(to.mediaKind ?? to.mediaType ?? "")) return undefined;
  return message.media?.[ownMedia(message).length];
}

/**
 * @param {Message} message
 * @returns {import("./inbox.js").Quote | undefined}
 */
function quoteOf({ ReplyChain: chain = [], ReplyToQuoteText: part, MessageThreadId: topic, ReplyToIsExternal: external }) {
  const to = chain.at(0);
  if (!to || (!external && topic !== undefined && to.messageId === String(topic))) return undefined;
  return { text: part ?? to.body, part: part !== undefined, author: to.forwardedFrom ?? to.sender, user: to.forwardedFrom ? 0 : Number(to.senderId) || 0 };
}

/**
 * Forwards that came together are joined, and then only their labels name the writers.
 * @param {Message} message
 */
function originOf({ ForwardedFrom: from, BodyForAgent: body = "" }) {
  return from ?? ([...new Set([...body.matchAll(FORWARD_LABEL)].map(([, name]) => name))].join(", ") || undefined);
}

/**
 * In a private chat, OpenClaw transcribes a voice note before any plugin sees it.
 * @param {Message} message
 * @returns {string | undefined}
 */
function transcriptOf({ RawBody: caption, BodyForAgent: body = "" }) {
  const quoted = caption ? undefined : TRANSCRIPT.exec(body)?.[1];
  return quoted && String(JSON.parse(quoted));
}

/**
 * The fields of an entry that say what kind of message it is, and what it points at.
 * @param {Message} message
 * @returns {Partial<import("./inbox.js").Entry>}
 */
export function contentOf(message) {
  const common = { quote: quoteOf(message), origin: originOf(message) };
  if (message.SourceModality === "voice") return { ...common, kind: "voice", transcript: transcriptOf(message) };
  // An animated sticker is not downloaded, and then its emoji is the text.
  if (ownMedia(message).some(({ kind }) => kind === "sticker")) return { kind: "sticker", text: message.Sticker?.emoji ?? message.RawBody };
  if (message.LocationLat !== undefined || NO_WORDS.test(message.RawBody ?? "")) return { kind: "other", text: "" };
  return common;
}
