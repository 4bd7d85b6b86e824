// Calls to Telegram with the gateway's token. OpenClaw's own sender cannot
// edit, splits text, and may block for a minute.
import { accountOf, idInToken, tokenOf } from "./account.js";

export const GENERAL_TOPIC = 1;

/**
 * @typedef {{method: string, params: Record<string, unknown>, file?: {name?: string, data?: string}}} Call
 * @typedef {{bot?: number, ok?: boolean, error_code?: number, description?: string, result?: {message_id?: number}, parameters?: {migrate_to_chat_id?: number}}} Answer
 */

/** @type {{proxy: string, fetch: typeof fetch} | undefined} */
let proxied;

/**
 * Chooses a proxy in OpenClaw's own order, and uses OpenClaw's own client for it.
 * @param {import("./account.js").Account} account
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
async function encode({ method, params, file }) {
  if (!file) return { headers: { "content-type": "application/json" }, body: JSON.stringify(params) };
  const form = new FormData();
  for (const [name, value] of Object.entries(params)) form.append(name, typeof value === "string" ? value : JSON.stringify(value));
  form.append(method === "sendPhoto" ? "photo" : "document", new Blob([Buffer.from(file.data ?? "", "base64")]), file.name || "file");
  // The proxy's client does not know Node's own FormData, so it gets bytes.
  const encoded = new Response(form);
  return { headers: { "content-type": encoded.headers.get("content-type") ?? "" }, body: await encoded.arrayBuffer() };
}

/**
 * Makes one call, and adds the id of the bot that made it. Neither its answer nor its error holds the token.
 * @param {import("./account.js").Config} config
 * @param {import("./account.js").Place} place
 * @param {Call} call
 * @param {AbortSignal} signal
 * @returns {Promise<Answer>}
 */
export async function callTelegram(config, place, call, signal) {
  const account = accountOf(config, place);
  const token = tokenOf(account);
  if (!account || !token) throw new Error("the gateway has no Telegram bot");
  const secret = token.replace(/^\d+:/, "");
  const redact = (/** @type {string} */ text) => (secret.length < 8 ? text : text.replaceAll(secret, "•••"));
  const root = (account.apiRoot?.trim() || "https://api.telegram.org").replace(/\/+$/, "").replace(/\/bot\d+:[^/]+$/, "");
  let response, text;
  try {
    const send = await fetcher(account, root);
    response = await send(`${root}/bot${token}/${call.method}`, { method: "POST", redirect: "error", signal, ...(await encode(call)) });
    text = redact(await response.text());
  } catch (error) {
    const { cause, message } = /** @type {{cause?: {code?: string}, message: string}} */ (error);
    // A URL's user part may be a proxy's password.
    text = redact(String(cause?.code ?? message)).replace(/\/\/\S*@/g, "//");
    response = undefined;
  }
  if (!response) throw new Error(text);
  try {
    return { ...JSON.parse(text), bot: idInToken(token) };
  } catch {
    return { error_code: response.status >= 500 || response.status === 413 ? response.status : 502, description: "the answer was not Telegram's" };
  }
}
