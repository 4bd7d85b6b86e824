// The routes that the plugin adds to the gateway.
import { createHash, randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { botOf, hindrances } from "./account.js";
import { NOBODY, OLDER } from "./claim.js";
import { handler, MB, Refusal } from "./http.js";
import { transcribe } from "./speech.js";
import { callTelegram } from "./telegram.js";
import { WORDS } from "./words.js";

const MAX_WAIT = 30_000;
const BATCH = 10;
const FORMATS = ["confirm_request", "confirm_reply", "phase_complete", "error"];
const FIELDS = "action command reason risk_level original_command user_id content stopReason next_step_hint error_type message timestamp session_id".split(" ");
const NUMERIC = ["user_id", "timestamp"];
const METHODS = ["getMe", "getChat", "getChatMember", "sendMessage", "sendDocument", "sendPhoto", "editMessageText", "editMessageCaption", "deleteMessage", "createForumTopic"];
// Any other parameter, such as a URL to fetch or another chat to quote, is refused.
const PARAMS = "chat_id user_id name text caption parse_mode link_preview_options reply_markup reply_parameters message_id message_thread_id disable_notification".split(" ");

/** The code that is running, so that a bridge can tell whether it is its own. It takes every file, sorted by name. */
export const BUILD = "account claim content disk host http hub inbox index intake message offline pairing presence routes speech telegram words".split(" ")
  .reduce((hash, name) => hash.update(readFileSync(new URL(`./${name}.js`, import.meta.url))), createHash("sha256"))
  .digest("hex");

/**
 * @typedef {import("./index.js").Tunnel} Tunnel
 * @typedef {import("./http.js").Request} Request
 * @typedef {import("./hub.js").Caller} Caller
 */

/**
 * @param {Request["fields"]} fields
 * @returns {Caller}
 */
function callerOf({ machine, name, run, chat, topic, lang, paired }) {
  // The id names a folder.
  if (machine && (typeof machine !== "string" || !/^[\w-]{1,64}$/.test(machine))) throw new Refusal(400, "machine must be at most 64 letters and digits");
  const text = (/** @type {unknown} */ value) => String(value ?? "").slice(0, 64);
  return {
    machine: text(machine) || OLDER, name: text(name), run: text(run), paired: text(paired),
    chat: Number(chat) || 0, topic: Number(topic) || 0, lang: text(lang),
  };
}

/**
 * Who shuts a bridge out. A twin is a bridge that has the same machine's id.
 * @param {import("./hub.js").Hub} hub
 * @param {Caller} caller
 */
function takenFrom(hub, caller) {
  const rival = caller.chat !== 0 && hub.rival(caller);
  return rival ? { name: rival.terms.name, twin: rival.terms.machine === caller.machine } : undefined;
}

/**
 * An older bridge knows nothing of other machines, so it is told in words that it shows.
 * @param {number} status
 * @param {Caller} caller
 * @param {{name: string}} taken
 */
function shutOut(status, { lang }, taken) {
  return new Refusal(status, WORDS.taken[lang === "zh" ? "zh" : "en"].replace("{machine}", () => taken.name), { taken });
}

/**
 * @param {Tunnel} tunnel
 * @param {Request} request
 */
function status({ config, hub, intake }, { fields }) {
  const caller = callerOf(fields);
  const place = hub.placeOf(caller);
  return {
    build: BUILD, hook: intake.hooked(), foreign: caller.chat !== 0 && !hub.permits(caller.chat), ...hindrances(config(), place),
    bot: botOf(config(), place), taken: takenFrom(hub, caller), label: hub.label(caller),
  };
}

/**
 * @param {Tunnel} tunnel
 * @param {Request} request
 */
async function poll(tunnel, request) {
  const { hub, pairing } = tunnel;
  const { fields, signal } = request;
  const caller = callerOf(fields);
  const confirmed = Array.isArray(fields.confirm) ? fields.confirm : [];
  const own = hub.claimOf(caller.machine);
  // A bridge confirms what it has stored even as it leaves, or moves to a chat that it cannot have.
  own?.inbox.confirm(confirmed);
  if (fields.leaving) {
    if (own?.run === caller.run) own.presence.begin()(true);
    pairing.begin(caller, false);
    return {};
  }
  const claim = hub.admit(caller);
  if (claim) claim.run = caller.run;
  claim?.inbox.setUsers(fields.users);
  claim?.offline.polled();
  // An older bridge with no chat polls only to pair.
  const ends = [claim?.presence.begin(), pairing.begin(caller, fields.pairing === true || (caller.machine === OLDER && caller.chat === 0))];
  const look = () => {
    const kept = claim && hub.claims().includes(claim) ? claim.inbox.entries : [];
    return { ...status(tunnel, request), entries: [...pairing.codesFor(caller, confirmed), ...kept.slice(0, BATCH)] };
  };
  const over = new AbortController();
  const wait = Math.min(Number(fields.wait) || 0, MAX_WAIT);
  const timer = setTimeout(() => over.abort(), wait);
  try {
    let answer = look();
    if (answer.taken && caller.machine === OLDER && answer.entries.length === 0) throw shutOut(409, caller, answer.taken);
    // OpenClaw applies no change to its Telegram settings while a request is active, and some poll always would be.
    request.detach();
    const before = JSON.stringify({ ...answer, entries: [] });
    const stop = AbortSignal.any([signal, over.signal]);
    while (wait > 0 && !stop.aborted && JSON.stringify(answer) === before) {
      await once(hub, "change", { signal: stop }).catch(() => undefined);
      answer = look();
    }
    return answer;
  } finally {
    clearTimeout(timer);
    for (const end of ends) end?.(signal.aborted);
  }
}

/**
 * @param {Tunnel} tunnel
 * @param {Request} request
 */
function release({ hub }, { fields }) {
  hub.release(callerOf(fields).machine);
  return {};
}

/**
 * @param {Tunnel} tunnel
 * @param {Request} request
 */
function file({ hub }, { fields }) {
  const data = hub.claimOf(callerOf(fields).machine)?.inbox.read(fields.id);
  if (!data) throw new Refusal(410, "the file is no longer in the inbox");
  return data;
}

/**
 * @param {Tunnel} tunnel
 * @param {Request} request
 */
function hear({ config, hub, transcriber }, { fields }) {
  if (!hub.claimOf(callerOf(fields).machine)) throw new Refusal(403, "this machine has claimed no chat");
  return transcribe(transcriber, config(), Object(fields.file));
}

/**
 * Refuses a message for a chat or topic that another machine has.
 * @param {import("./hub.js").Hub} hub
 * @param {Caller} caller
 * @param {import("./account.js").Place} to
 */
function checkSender(hub, caller, to) {
  if (caller.machine !== OLDER) {
    // The claim is made here too, since a card may come before the first poll.
    const taken = to.chat === caller.chat && !hub.admit(caller) && takenFrom(hub, caller);
    if (taken) throw shutOut(409, caller, taken);
    return;
  }
  // Set-up names a chat and no machine as it confirms a pairing, which comes before the claim changes hands.
  if (caller.chat !== 0) return;
  // An older bridge does not say which chat is its own. After a 503 it keeps the message, and after a 409 it would not.
  const holder = hub.holder(to);
  if (holder && ![OLDER, NOBODY].includes(holder.terms.machine) && !hub.claimOf(OLDER)?.sharesChat(to)) {
    throw shutOut(503, { ...caller, lang: holder.terms.lang }, { name: holder.terms.name });
  }
}

/**
 * @param {Tunnel} tunnel
 * @param {Request} request
 */
async function call({ config, hub }, { fields, signal }) {
  const { method, params = {}, file: upload } = /** @type {import("./telegram.js").Call} */ (fields);
  if (!METHODS.includes(method) || Object.keys(params).some((name) => !PARAMS.includes(name)) || Object(params.reply_parameters).chat_id) {
    throw new Refusal(400, "the plugin does not make this call");
  }
  if (params.reply_parameters && typeof params.reply_parameters !== "object") throw new Refusal(400, "reply_parameters must be an object");
  if (method !== "getMe" && !hub.permits(params.chat_id)) throw new Refusal(403, "the gateway's config does not name this chat");
  const caller = callerOf(fields);
  const chat = Number(params.chat_id ?? (caller.chat || hub.claimOf(caller.machine)?.terms.chat)) || 0;
  const to = hub.placeOf({ ...caller, chat, topic: Number(params.message_thread_id) || 0 });
  if (!method.startsWith("get")) checkSender(hub, caller, to);
  const answer = await callTelegram(config(), to, { method, params, file: upload }, signal).catch((/** @type {Error} */ error) => {
    throw new Refusal(502, error.message);
  });
  const claim = hub.claimOf(caller.machine);
  const moved = answer.parameters?.migrate_to_chat_id;
  if (moved) {
    hub.invite({ ...to, chat: moved });
    if (claim?.terms.chat === chat) hub.admit({ ...caller, ...claim.terms, chat: moved });
  }
  // A card goes to the main chat when its topic is closed, and its answer must still find this machine.
  const posted = method.startsWith("send") && answer.result?.message_id;
  if (posted && claim?.sharesChat(to) && hub.holder(to) !== claim) claim.inbox.remember("strays", posted);
  return answer;
}

/**
 * @param {Tunnel} tunnel
 * @param {Request} request
 */
function notify({ hub }, { fields, text }) {
  if (!FORMATS.includes(/** @type {string} */ (fields.format))) return { status: "ignored", reason: "Unknown format" };
  const wrong = FIELDS.find((name) => typeof (fields[name] ?? "") !== "string" && !(NUMERIC.includes(name) && typeof fields[name] === "number"));
  if (wrong) throw new Refusal(400, `"${wrong}" must be a string`);
  const inbox = hub.noticeInbox();
  const entry = { key: `notice:${randomUUID()}`, kind: "notice", sent: new Date().toISOString(), text };
  if (!inbox.fits(entry)) throw new Refusal(503, "the inbox is full: start KiroHook");
  if (!inbox.add(entry)) {
    inbox.confirm([entry.key]);
    throw new Refusal(507, "the gateway could not write its inbox: check its disk");
  }
  return { status: "queued" };
}

/**
 * @param {() => Tunnel} open
 * @param {(error: unknown) => void} warn
 * @returns {[string, import("./http.js").Handler][]}
 */
export function routes(open, warn) {
  const route = (/** @type {import("./http.js").Answer} */ answer, limit = MB) => handler(open, warn, answer, limit);
  return [
    ["/kirohook/status", route(status)],
    ["/kirohook/poll", route(poll)],
    ["/kirohook/release", route(release)],
    ["/kirohook/file", route(file)],
    ["/kirohook/call", route(call, 68 * MB)],
    ["/kirohook/transcribe", route(hear, 28 * MB)],
    ["/api/notify", route(notify)],
  ];
}
