// Reads OpenClaw's description of a Telegram message.

/**
 * @typedef {import("./inbox.js").Entry & {from: import("./inbox.js").Address}} ChatEntry
 * @typedef {{path?: string, fileName?: string, contentType?: string, kind?: string}} Media
 * @typedef {{messageId?: string, sender?: string, senderId?: string, body?: string, isQuote?: boolean, forwardedFrom?: string, mediaPath?: string, mediaKind?: string, mediaType?: string}} Replied
 * @typedef {{message_id?: string, sender_id?: string, timestamp_ms?: number, body?: string, reply_to_id?: string, media_type?: string}} Earlier
 */

/**
 * The part of OpenClaw's message context that is used here.
 * @typedef {object} Message
 * @property {string} [Provider]
 * @property {string} [AccountId]
 * @property {string} [BotUsername]
 * @property {string} [CommandSource]
 * @property {boolean} [WasMentioned]
 * @property {string} [OriginatingTo] Such as "telegram:-100:topic:7".
 * @property {string | number} [MessageThreadId]
 * @property {string} [MessageSid]
 * @property {string} [SenderId]
 * @property {string} [SenderName]
 * @property {number} [Timestamp]
 * @property {string} [ReplyToId]
 * @property {boolean} [ReplyToIsExternal]
 * @property {string} [ReplyToQuoteText]
 * @property {Replied[]} [ReplyChain] The nearest first.
 * @property {{emoji?: string}} [Sticker]
 * @property {number} [LocationLat]
 * @property {string} [RawBody]
 * @property {string} [BodyForAgent]
 * @property {string} [ForwardedFrom]
 * @property {number} [ProviderEditTimestamp]
 * @property {string} [SourceModality]
 * @property {Media[]} [media]
 * @property {{type?: string, payload?: {messages?: Earlier[]}}[]} [ChannelStructuredContext]
 */

/**
 * @param {Message} message
 * @returns {ChatEntry | undefined}
 */
export function entryOf(message) {
  const match = message.Provider === "telegram" && /^(?:telegram:)?(-?\d+)/.exec(message.OriginatingTo ?? "");
  if (!match) return undefined;
  const from = { chat: Number(match[1]), topic: Number(message.MessageThreadId ?? 0) };
  const sent = new Date(message.Timestamp ?? Date.now());
  const reply = message.ReplyToIsExternal ? 0 : Number(message.ReplyToId ?? 0);
  return {
    key: `message:${from.chat}:${message.MessageSid}:${Math.floor(sent.getTime() / 1000)}`,
    kind: "message", sent: sent.toISOString(), from, user: Number(message.SenderId), name: message.SenderName,
    message: Number(message.MessageSid), reply_to: reply === from.topic ? 0 : reply, text: message.RawBody ?? "",
    edited: message.ProviderEditTimestamp !== undefined,
    // Forwards that came together are joined, and then only this label tells.
    forwarded: message.ForwardedFrom !== undefined || /^\[Forwarded from /m.test(message.BodyForAgent ?? ""),
  };
}

/**
 * OpenClaw drops the messages that it has not dispatched yet when a command
 * follows them, as in a backlog. In a group they remain in the command's history.
 * @param {Message} command
 * @param {number} after The last message that was dispatched.
 * @returns {ChatEntry[]}
 */
export function droppedBefore(command, after) {
  const { Provider, OriginatingTo, MessageThreadId, SenderId, SenderName } = command;
  const history = command.ChannelStructuredContext?.find(({ type }) => type === "chat_window")?.payload?.messages ?? [];
  return history
    .filter((each) => each.body && each.sender_id === SenderId && Number(each.message_id) > after && Number(each.message_id) < Number(command.MessageSid))
    .flatMap((each) => {
      const entry = entryOf({
        Provider, OriginatingTo, MessageThreadId, SenderId, SenderName,
        MessageSid: each.message_id, Timestamp: each.timestamp_ms, ReplyToId: each.reply_to_id, RawBody: each.body,
      });
      return entry ? [{ ...entry, problem: each.media_type && "OpenClaw dropped the file because a command followed it" }] : [];
    });
}

/**
 * The name that starts a text or follows its command, in lower case, or "".
 * @param {string} text
 */
export function addressee(text) {
  return /^(?:\/\w+)?@(\w+)/.exec(text.trim())?.[1].toLowerCase() ?? "";
}

/**
 * Text without the bot's name at its start or on its command.
 * @param {string} text
 * @param {string} [name] Telegram allows only letters, digits and underscores in it.
 */
export function withoutBotName(text, name = "") {
  return name ? text.trim().replace(new RegExp(`^@${name}\\s+|(?<=^(@${name}\\s+)?/\\w+)@${name}\\b`, "gi"), "") : text.trim();
}

/**
 * What OpenClaw looks for a stop phrase in. It takes "[10:02] Ann: stop" for a relayed "stop".
 * @param {string} text
 */
export function withoutLabels(text) {
  const unbracketed = text.replace(/^([ \t]*\[[^\]\n]+\])+/, "");
  return unbracketed.replace(/^(?!\/)[^:\n]{1,120}:\s+/gm, "").trim();
}

/**
 * Takes a command of ours off the front of a message, in each form that OpenClaw passes on to its model.
 * @param {Message} message
 * @param {RegExp} prefix
 */
export function removePrefix(message, prefix) {
  const fields = /** @type {Record<string, unknown>} */ (message);
  for (const name of ["RawBody", "rawText", "BodyForAgent", "agentText", "CommandBody", "BodyForCommands", "commandText"]) {
    const text = fields[name];
    if (typeof text === "string") fields[name] = text.replace(prefix, "") || text;
  }
}
