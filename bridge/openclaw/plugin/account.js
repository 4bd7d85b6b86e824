// The gateway's Telegram account: its settings, and calls made with its token.
// OpenClaw's own sender cannot edit, splits text, and may block for a minute.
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
 * @typedef {{method: string, params: Record<string, unknown>, file?: {name?: string, data?: string}}} Call
 * @typedef {{ok?: boolean, error_code?: number, description?: string, parameters?: {migrate_to_chat_id?: number}}} Answer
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
function accountOf(config, chat) {
  const all = accounts(config);
  return all.find((account) => names(account, chat)) ?? all[0];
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

/** @type {{proxy: string, fetch: typeof fetch} | undefined} */
let proxied;

/**
 * Chooses a proxy in OpenClaw's own order, and uses OpenClaw's own client for it.
 * @param {Account} account
 * @param {string} root
 * @returns {Promise<typeof fetch>}
 */
async function fetcher(account, root) {
  if (!account.proxy && !Object.keys(process.env).some((name) => /^((https?|all)_proxy|openclaw_proxy_url)$/i.test(name))) return fetch;
  // @ts-expect-error The gateway supplies this module.
  const sdk = await import("openclaw/plugin-sdk/fetch-runtime");
  const fromEnvironment = sdk.resolveEnvHttpProxyAgentOptions();
  let proxy = account.proxy?.trim();
  if (!proxy && !fromEnvironment) proxy = process.env.OPENCLAW_PROXY_URL;
  else if (!proxy && !sdk.matchesNoProxy(root)) proxy = root.startsWith("https:") ? fromEnvironment.httpsProxy : fromEnvironment.httpProxy;
  if (!proxy) return fetch;
  if (proxied?.proxy !== proxy) proxied = { proxy, fetch: sdk.makeProxyFetch(proxy) };
  return proxied.fetch;
}

/** @param {Call} call */
async function encode({ params, file }) {
  if (!file) return { headers: { "content-type": "application/json" }, body: JSON.stringify(params) };
  const form = new FormData();
  for (const [name, value] of Object.entries(params)) form.append(name, typeof value === "string" ? value : JSON.stringify(value));
  form.append("document", new Blob([Buffer.from(file.data ?? "", "base64")]), file.name || "file");
  // The proxy's client does not know Node's own FormData, so it gets bytes.
  const encoded = new Response(form);
  return { headers: { "content-type": encoded.headers.get("content-type") ?? "" }, body: await encoded.arrayBuffer() };
}

/**
 * Makes one call. Neither its answer nor its error holds the token.
 * @param {Config} config
 * @param {number} chat
 * @param {Call} call
 * @param {AbortSignal} signal
 * @returns {Promise<Answer>}
 */
export async function callTelegram(config, chat, call, signal) {
  const account = accountOf(config, chat);
  const token = account?.tokenFile ? readFileSync(account.tokenFile, "utf8").trim() : account?.botToken;
  if (!account || typeof token !== "string" || !token) throw new Error("the gateway has no Telegram bot");
  const secret = token.trim().replace(/^\d+:/, "");
  const redact = (/** @type {string} */ text) => (secret.length < 8 ? text : text.replaceAll(secret, "•••"));
  const root = (account.apiRoot?.trim() || "https://api.telegram.org").replace(/\/+$/, "").replace(/\/bot\d+:[^/]+$/, "");
  let response, text;
  try {
    const send = await fetcher(account, root);
    response = await send(`${root}/bot${token.trim()}/${call.method}`, { method: "POST", redirect: "error", signal, ...(await encode(call)) });
    text = redact(await response.text());
  } catch (error) {
    const { cause, message } = /** @type {{cause?: {code?: string}, message: string}} */ (error);
    // A URL's user part may be a proxy's password.
    text = redact(String(cause?.code ?? message)).replace(/\/\/\S*@/g, "//");
    response = undefined;
  }
  if (!response) throw new Error(text);
  try {
    return JSON.parse(text);
  } catch {
    return { error_code: response.status >= 500 || response.status === 413 ? response.status : 502, description: "the answer was not Telegram's" };
  }
}
