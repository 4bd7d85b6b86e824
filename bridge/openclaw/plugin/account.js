// The gateway's Telegram accounts, as its config describes them.
import { readFileSync } from "node:fs";

/**
 * @typedef {{requireMention?: boolean, topics?: Record<string, {requireMention?: boolean}>}} Group
 * @typedef {object} Account
 * @property {boolean} [enabled]
 * @property {unknown} [botToken]
 * @property {string} [tokenFile]
 * @property {string} [apiRoot]
 * @property {string} [proxy]
 * @property {unknown[]} [allowFrom]
 * @property {Record<string, Group>} [groups]
 * @property {string} [groupPolicy]
 * @property {string} [contextVisibility]
 * @typedef {object} Config
 * @property {{token?: unknown}} [hooks]
 * @property {{telegram?: Account & {defaultAccount?: string, accounts?: Record<string, Account>}, defaults?: Account}} [channels]
 * @property {{inbound?: {debounceMs?: number, byChannel?: {telegram?: number}}}} [messages]
 * @property {{entries?: {kirohook?: {config?: {chat?: string | number, topics?: boolean, lang?: string}}}}} [plugins]
 */

/**
 * The enabled accounts, each over the channel's own settings, the default first.
 * @param {Config} config
 * @returns {Account[]}
 */
export function accounts(config) {
  const { accounts: named = {}, defaultAccount = "default", ...channel } = config.channels?.telegram ?? {};
  const ids = new Set([defaultAccount, "default", ...Object.keys(named)]);
  return [...ids]
    .map((id) => {
      const own = named[id] ?? {};
      const source = own.tokenFile || own.botToken || id !== "default" ? own : channel;
      const botToken = source.botToken || (id === "default" ? process.env.TELEGRAM_BOT_TOKEN : undefined);
      return { ...channel, ...own, botToken, tokenFile: source.tokenFile };
    })
    .filter((account) => channel.enabled !== false && account.enabled !== false && (account.botToken || account.tokenFile));
}

/**
 * @param {Account} account
 * @param {number} chat
 */
export function names(account, chat) {
  if (chat < 0) return Object.hasOwn(account.groups ?? {}, chat);
  return (account.allowFrom ?? []).some((user) => String(user).replace(/^(telegram|tg):/i, "") === String(chat));
}

/**
 * @param {Config} config
 * @param {number} chat
 * @returns {Account | undefined}
 */
export function accountOf(config, chat) {
  const all = accounts(config);
  return all.find((account) => names(account, chat)) ?? all[0];
}

/**
 * @param {Account | undefined} account
 * @returns {string} its bot's token, or "" if it has none
 */
export function tokenOf(account) {
  const token = account?.tokenFile ? readFileSync(account.tokenFile, "utf8") : account?.botToken;
  return typeof token === "string" ? token.trim() : "";
}

/**
 * A bot's user id is the public part of its token, before the colon. OpenClaw reads it there too.
 * @param {string} token
 */
export function idInToken(token) {
  const id = Number(/^(\d+):/.exec(token)?.[1]);
  return Number.isSafeInteger(id) ? id : undefined;
}

/**
 * The id of the bot that serves a chat. OpenClaw's events do not carry it.
 * @param {Config} config
 * @param {number} chat
 */
export function botOf(config, chat) {
  try {
    return idInToken(tokenOf(accountOf(config, chat)));
  } catch {
    // A token file that cannot be read must not lose a message. The next call to Telegram reports it.
    return undefined;
  }
}

/**
 * What in the gateway's config keeps a chat's messages from arriving as they were sent.
 * @param {Config} config
 * @param {{chat: number, topic?: number}} address
 */
export function hindrances(config, { chat, topic }) {
  const account = accountOf(config, chat) ?? {};
  const groups = account.groups ?? {};
  const group = groups[chat] ?? groups["*"];
  const rules = [group?.topics?.[topic ?? 0], group?.topics?.["*"], group, groups["*"]];
  const { inbound } = config.messages ?? {};
  return {
    unlisted: chat < 0 && (account.groupPolicy === "disabled" || (!group && Object.keys(groups).length > 0)),
    mention: chat < 0 && (rules.find((rule) => rule?.requireMention !== undefined)?.requireMention ?? true),
    merging: (inbound?.byChannel?.telegram ?? inbound?.debounceMs) !== 0,
    hidden: chat < 0 && (account.contextVisibility ?? config.channels?.defaults?.contextVisibility ?? "all") !== "all",
  };
}
