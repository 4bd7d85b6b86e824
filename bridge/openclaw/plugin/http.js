// How a route reads its request and writes its answer. Every route is behind hooks.token.
import { createHash, timingSafeEqual } from "node:crypto";

const PROTOCOL = "1";
export const MB = 1 << 20;

/**
 * @typedef {(request: import("node:http").IncomingMessage, response: import("node:http").ServerResponse) => Promise<boolean>} Handler
 * @typedef {object} Request
 * @property {Record<string, unknown>} fields
 * @property {string} text
 * @property {AbortSignal} signal It is aborted when the client hangs up.
 * @property {() => void} detach Ends the request as OpenClaw sees it, though it is not answered yet.
 */

/**
 * @typedef {(tunnel: import("./index.js").Tunnel, request: Request) => unknown} Answer
 */

export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} message
   * @param {object} [details] They go into the answer beside the message.
   */
  constructor(status, message, details) {
    super(message);
    this.status = status;
    this.details = details;
  }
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
 * @param {() => import("./index.js").Tunnel} open
 * @param {(error: unknown) => void} warn
 * @param {Answer} answer
 * @param {number} limit The largest body.
 * @returns {Handler}
 */
export function handler(open, warn, answer, limit) {
  /** @type {(request: Parameters<Handler>[0], response: Parameters<Handler>[1], detach: () => void) => Promise<void>} */
  const serve = async (request, response, detach) => {
    const gone = new AbortController();
    response.once("close", () => gone.abort());
    let body;
    try {
      const tunnel = open();
      authorize(request, tunnel.config().hooks?.token);
      if (request.method !== "POST") throw new Refusal(405, "use POST");
      body = await answer(tunnel, { ...(await read(request, limit)), signal: gone.signal, detach });
    } catch (error) {
      if (!(error instanceof Refusal)) warn(error);
      const { status, message, details } = error instanceof Refusal ? error : new Refusal(500, "the plugin failed: see the gateway's log");
      response.statusCode = status;
      body = { status: "error", error: message, ...details };
      // A client that is still writing would miss the answer.
      request.resume();
    }
    response.setHeader("kirohook-protocol", PROTOCOL);
    response.setHeader("content-type", Buffer.isBuffer(body) ? "application/octet-stream" : "application/json");
    response.end(Buffer.isBuffer(body) ? body : JSON.stringify(body));
  };
  return (request, response) => new Promise((resolve) => {
    const done = () => resolve(true);
    serve(request, response, done).catch(warn).finally(done);
  });
}
