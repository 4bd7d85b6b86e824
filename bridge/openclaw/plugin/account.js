// The gateway's Telegram accounts, as its config describes them.
import { readFileSync } from "node:fs";
import { homedir } from "node:os";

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
 * @property {string[] | {inlineButtons?: string}} [capabilities]
 * @typedef {object} Config
 * @property {{token?: unknown}} [hooks]
 * @property {{telegram?: Account & {defaultAccount?: string, accounts?: Record<string, Account>}, defaults?: Account}} [channels]
 * @property {{inbound?: {debounceMs?: number, byChannel?: {telegram?: number}}}} [messages]
 * @property {{entries?: {kirohook?: {config?: {chat?: string | number, topics?: boolean, lang?: string}}}}} [plugins]
 */

/**
 * A chat or one topic of it, with the account whose bot is in it. A private chat has the same id for every bot.
 * @typedef {{chat: number, topic?: number, account?: string}} Place
 */

/**
 * An account's id as OpenClaw's events spell it.
 * @param {string} key Its key in the config.
 */
const idOf = (key) => key.trim().toLowerCase().replace(/[^a-z0-9_-]+/g, "-");

/**
 * The enabled accounts, each over the channel's own settings, the default first.
 * @param {Config} config
 * @returns {(Account & {id: string, sharesGroups: boolean})[]}
 */
export function accounts(config) {
  const { accounts: named = {}, defaultAccount = "default", ...channel } = config.channels?.telegram ?? {};
  const ids = new Set([defaultAccount, "default", ...Object.keys(named)]);
  return [...ids]
    .map((id) => {
      const own = named[id] ?? {};
      const source = own.tokenFile || own.botToken || id !== "default" ? own : channel;
      const botToken = source.botToken || (id === "default" ? process.env.TELEGRAM_BOT_TOKEN : undefined);
      const capabilities = Array.isArray(own.capabilities) && own.capabilities.length === 0 ? undefined : own.capabilities;
      return {
        ...channel, ...own, id: idOf(id), botToken, tokenFile: source.tokenFile,
        capabilities: capabilities ?? channel.capabilities, sharesGroups: own.groups === undefined,
      };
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
 * The account that a place names. With none, or one that is gone, it is the first whose settings name the chat.
 * @param {Config} config
 * @param {Place} place
 */
export function accountOf(config, { chat, account }) {
  const all = accounts(config);
  return all.find(({ id }) => id === account) ?? all.find((each) => names(each, chat)) ?? all.at(0);
}

/**
 * @param {Account | undefined} account
 * @returns {string} its bot's token, or "" if it has none
 */
export function tokenOf(account) {
  const file = account?.tokenFile?.trim().replace(/^~(?=\/)/, homedir);
  const token = file ? readFileSync(file, "utf8") : account?.botToken;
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
 * @param {Place} place
 */
export function botOf(config, place) {
  try {
    return idInToken(tokenOf(accountOf(config, place)));
  } catch {
    // A token file that cannot be read must not lose a message. The next call to Telegram reports it.
    return undefined;
  }
}

/**
 * Whether OpenClaw drops the presses in a chat, which it does in silence.
 * @param {Account} account
 * @param {number} chat
 */
function dropsPresses({ capabilities }, chat) {
  if (Array.isArray(capabilities)) return capabilities.length > 0 && !capabilities.some((name) => /^\s*inlinebuttons\s*$/i.test(name));
  const scope = capabilities?.inlineButtons?.trim().toLowerCase();
  return scope === "off" || scope === (chat < 0 ? "dm" : "group");
}

/**
 * What in the gateway's config keeps a chat's messages from arriving as they were sent.
 * @param {Config} config
 * @param {Place} place
 */
export function hindrances(config, place) {
  const { chat, topic } = place;
  /** @type {Account} */
  const account = accountOf(config, place) ?? {};
  const groups = account.groups ?? {};
  const group = groups[chat] ?? groups["*"];
  const rules = [group?.topics?.[topic ?? 0], group?.topics?.["*"], group, groups["*"]];
  const { inbound } = config.messages ?? {};
  return {
    unlisted: chat < 0 && (account.groupPolicy === "disabled" || (!group && Object.keys(groups).length > 0)),
    mention: chat < 0 && (rules.find((rule) => rule?.requireMention !== undefined)?.requireMention ?? true),
    merging: (inbound?.byChannel?.telegram ?? inbound?.debounceMs) !== 0,
    hidden: chat < 0 && (account.contextVisibility ?? config.channels?.defaults?.contextVisibility ?? "all") !== "all",
    buttonless: chat !== 0 && dropsPresses(account, chat),
  };
}
