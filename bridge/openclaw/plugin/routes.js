// The routes that the plugin adds to the gateway, all behind hooks.token.
import { createHash, randomUUID, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { botOf, hindrances } from "./account.js";
import { callTelegram } from "./telegram.js";

const PROTOCOL = "1";
const MB = 1 << 20;
const MAX_WAIT = 30_000;
const BATCH = 10;
const FORMATS = ["confirm_request", "confirm_reply", "phase_complete", "error"];
const FIELDS = "action command reason risk_level original_command user_id content stopReason next_step_hint error_type message timestamp session_id".split(" ");
const NUMERIC = ["user_id", "timestamp"];
const METHODS = ["getMe", "getChat", "getChatMember", "sendMessage", "sendDocument", "editMessageText", "editMessageCaption", "createForumTopic"];
// Any other parameter, such as a URL to fetch or another chat to quote, is refused.
const PARAMS = "chat_id user_id name text caption parse_mode link_preview_options reply_markup reply_parameters message_id message_thread_id disable_notification".split(" ");

/** The code that is running, so that a bridge can tell whether it is its own. It takes every file, sorted by name. */
export const BUILD = ["account", "claim", "inbox", "index", "intake", "message", "offline", "routes", "telegram", "words"]
  .reduce((hash, name) => hash.update(readFileSync(new URL(`./${name}.js`, import.meta.url))), createHash("sha256"))
  .digest("hex");

/**
 * @typedef {(request: import("node:http").IncomingMessage, response: import("node:http").ServerResponse) => Promise<boolean>} Handler
 * @typedef {import("./index.js").Tunnel} Tunnel
 * @typedef {{fields: Record<string, unknown>, text: string, signal: AbortSignal}} Request
 */

class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * @param {Tunnel} tunnel
 * @param {Request} request
 */
function status({ config, claim, intake }, { fields }) {
  const address = { chat: Number(fields.chat) || 0, topic: Number(fields.topic) || 0 };
  const foreign = address.chat !== 0 && !claim.permits(address.chat);
  return { build: BUILD, hook: intake.hooked(), foreign, ...hindrances(config(), address) };
}

/**
 * @param {Tunnel} tunnel
 * @param {Request} request
 */
async function poll(tunnel, request) {
  const { inbox, claim, intake } = tunnel;
  const { chat, topic, lang, confirm, wait } = request.fields;
  if (claim.permits(chat)) claim.adopt({ chat: Number(chat), topic: Number(topic) || 0, lang: String(lang) });
  inbox.confirm(Array.isArray(confirm) ? confirm : []);
  intake.polled();
  if (inbox.entries.length === 0 && Number(wait) > 0) {
    const over = new AbortController();
    const timer = setTimeout(() => over.abort(), Math.min(Number(wait), MAX_WAIT));
    await once(inbox, "added", { signal: AbortSignal.any([request.signal, over.signal]) }).catch(() => undefined);
    clearTimeout(timer);
  }
  return { ...status(tunnel, request), bot: botOf(tunnel.config(), Number(chat) || 0), entries: inbox.entries.slice(0, BATCH) };
}

/**
 * @param {Tunnel} tunnel
 * @param {Request} request
 */
function file({ inbox }, { fields }) {
  const data = inbox.read(fields.id);
  if (!data) throw new Refusal(410, "the file is no longer in the inbox");
  return data;
}

/**
 * @param {Tunnel} tunnel
 * @param {Request} request
 */
async function call({ config, claim }, { fields, signal }) {
  const { method, params = {}, file: upload } = /** @type {import("./telegram.js").Call} */ (fields);
  if (!METHODS.includes(method) || Object.keys(params).some((name) => !PARAMS.includes(name)) || Object(params.reply_parameters).chat_id) {
    throw new Refusal(400, "the plugin does not make this call");
  }
  if (params.reply_parameters && typeof params.reply_parameters !== "object") throw new Refusal(400, "reply_parameters must be an object");
  if (method !== "getMe" && !claim.permits(params.chat_id)) throw new Refusal(403, "the gateway's config does not name this chat");
  const chat = Number(params.chat_id ?? claim.scope().chat);
  const answer = await callTelegram(config(), chat, { method, params, file: upload }, signal).catch((/** @type {Error} */ error) => {
    throw new Refusal(502, error.message);
  });
  const moved = answer.parameters?.migrate_to_chat_id;
  if (moved) {
    claim.invite(moved);
    if (chat === claim.scope().chat) claim.adopt({ ...claim.scope(), chat: moved });
  }
  return answer;
}

/**
 * @param {Tunnel} tunnel
 * @param {Request} request
 */
function notify({ inbox }, { fields, text }) {
  if (!FORMATS.includes(/** @type {string} */ (fields.format))) return { status: "ignored", reason: "Unknown format" };
  const wrong = FIELDS.find((name) => typeof (fields[name] ?? "") !== "string" && !(NUMERIC.includes(name) && typeof fields[name] === "number"));
  if (wrong) throw new Refusal(400, `"${wrong}" must be a string`);
  const entry = { key: `notice:${randomUUID()}`, kind: "notice", sent: new Date().toISOString(), text };
  if (!inbox.fits(entry)) throw new Refusal(503, "the inbox is full: start KiroHook");
  if (!inbox.add(entry)) {
    inbox.confirm([entry.key]);
    throw new Refusal(507, "the gateway could not write its inbox: check its disk");
  }
  return { status: "queued" };
}

/**
 * @param {import("node:http").IncomingMessage} request
 * @param {unknown} token
 */
function authorize({ headers }, token) {
  const given = /^Bearer\s+(.+)$/i.exec(headers.authorization ?? "")?.[1] ?? String(headers["x-openclaw-token"] ?? "");
  const digest = (/** @type {string} */ text) => createHash("sha256").update(text.trim()).digest();
  if (typeof token !== "string" || !token.trim() || !timingSafeEqual(digest(given), digest(token))) {
    throw new Refusal(401, "send the gateway's hooks.token as a bearer token");
  }
}

/**
 * @param {import("node:http").IncomingMessage} request
 * @param {number} limit
 */
async function read(request, limit) {
  const chunks = [];
  let size = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    size += chunk.length;
    if (size > limit) throw new Refusal(413, `the body is over ${limit / MB} MB`);
    chunks.push(chunk);
  }
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(Buffer.concat(chunks));
    const fields = JSON.parse(text);
    if (fields === null || typeof fields !== "object" || Array.isArray(fields)) throw new Error("the body must be one object");
    return { fields, text };
  } catch (error) {
    throw new Refusal(400, `malformed JSON: ${/** @type {Error} */ (error).message}`);
  }
}

/**
 * @param {() => Tunnel} open
 * @param {(error: unknown) => void} warn
 * @returns {[string, Handler][]}
 */
export function routes(open, warn) {
  /** @type {(answer: (tunnel: Tunnel, request: Request) => unknown, limit?: number) => Handler} */
  const route = (answer, limit = MB) => async (request, response) => {
    const gone = new AbortController();
    response.once("close", () => gone.abort());
    let body;
    try {
      const tunnel = open();
      authorize(request, tunnel.config().hooks?.token);
      if (request.method !== "POST") throw new Refusal(405, "use POST");
      body = await answer(tunnel, { ...(await read(request, limit)), signal: gone.signal });
    } catch (error) {
      if (!(error instanceof Refusal)) warn(error);
      response.statusCode = error instanceof Refusal ? error.status : 500;
      body = { status: "error", error: error instanceof Refusal ? error.message : "the plugin failed: see the gateway's log" };
      // A client that is still writing would miss the answer.
      request.resume();
    }
    response.setHeader("kirohook-protocol", PROTOCOL);
    response.setHeader("content-type", Buffer.isBuffer(body) ? "application/octet-stream" : "application/json");
    response.end(Buffer.isBuffer(body) ? body : JSON.stringify(body));
    return true;
  };
  return [
    ["/kirohook/status", route(status)],
    ["/kirohook/poll", route(poll)],
    ["/kirohook/file", route(file)],
    ["/kirohook/call", route(call, 68 * MB)],
    ["/api/notify", route(notify)],
  ];
}
