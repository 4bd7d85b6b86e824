// KiroHook plugin for OpenCode, protocol 1. `kirohook setup opencode` overwrites this file.
//
// It is a tunnel to the bridge, with one JSON value on each line.
//   out: {hello}, then {event, at, seq?, late?, running?} and {result, status?, body?, error?}
//   in:  {call, method, url, body?, drop?}, {call, running}, {call, held}, {call, release},
//        {stream}, {ack} and {gate}
// Each side ignores what it does not know. OpenCode runs every export as a
// plugin and draws its screen on standard output: export nothing more, and print nothing.

import { Buffer } from "node:buffer";
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { createConnection } from "node:net";
import process from "node:process";
import { clearTimeout, setTimeout } from "node:timers";

/**
 * @typedef {{type: string, properties?: any}} BusEvent
 * @typedef {{sessionID: string, messageID?: string, id: string}} CallName
 * @typedef {CallName & {tool: string, input: unknown}} ToolCall
 * @typedef {{id: string, sessionID: string, callID: string, tool: string, input: unknown, cwd: string}} HeldCall
 * @typedef {{id: string, refusal?: string}} Release
 * @typedef {{call?: number, method?: string, url?: string, body?: unknown, drop?: string[], running?: CallName,
 *   held?: boolean, release?: Release, stream?: boolean, ack?: number, gate?: boolean}} Order
 * @typedef {{response: {status: number}, data?: unknown, error?: unknown}} Outcome
 * @typedef {{_client?: {request?: (options: object) => Promise<Outcome>}}} Client
 */

const SOCKET = "TUNNEL_SOCKET";
const GATE_FILE = "GATE_FILE";
const PROTOCOL = 1;
const RETRY_MS = 500;
/** How long a gated call waits for a bridge, which may be starting. */
const BRIDGE_MS = 4000;
/** How long a session that was shown waits for a screen of OpenCode 2, which may be starting. */
const SCREEN_MS = 15000;
const MAX_KEPT = 256;
const MAX_STOPPED = 256;
const MAX_RUNNING = 128;
const MAX_TEXT = 1 << 20;
const MAX_FRAME = 16 << 20;
/** How much may wait to be written. OpenCode announces all of a message's calls before it lets the socket drain. */
const MAX_BACKLOG = 64 << 20;
/** Ends a string that was cut short. */
const CUT = "\uFFFF";

/** Events that no later listing can replace, kept until a bridge confirms them. */
const KEPT = [
  "permission.replied", "question.replied", "question.rejected",
  "session.idle", "session.error", "session.deleted",
];
const PASSING = ["permission.asked", "question.asked", "session.created"];
/** Events that OpenCode repeats several times in each step, mostly with nothing new. */
const REPEATED = ["session.updated", "session.status"];
const BULK = [
  "info.summary", "info.revert", "info.system", "error.data.responseBody", "error.data.responseHeaders",
  "part.metadata", "part.state.metadata", "part.state.attachments",
  "metadata.files.before", "metadata.files.after", "metadata.files.patch", "metadata.files.diff",
];

/**
 * Copies a value without the dotted paths in drop and with no string over limit.
 * @param {unknown} value
 * @param {string[]} drop
 * @param {number} limit
 * @returns {unknown}
 */
function trim(value, drop, limit) {
  if (typeof value === "string") return value.length > limit ? value.slice(0, limit) + CUT : value;
  if (Array.isArray(value)) return value.map((item) => trim(item, drop, limit));
  if (value === null || typeof value !== "object") return value;
  const entries = Object.entries(value).filter(([key]) => !drop.includes(key));
  return Object.fromEntries(entries.map(([key, item]) => {
    const below = drop.filter((path) => path.startsWith(`${key}.`)).map((path) => path.slice(key.length + 1));
    return [key, trim(item, below, limit)];
  }));
}

/**
 * @param {(limit: number) => object} frame
 * @returns {string}
 */
function encode(frame) {
  for (const limit of [MAX_TEXT, 4096]) {
    const line = `${JSON.stringify(frame(limit))}\n`;
    if (Buffer.byteLength(line) <= MAX_FRAME) return line;
  }
  throw new Error("the answer is over 16 MB");
}

/**
 * The tool calls that have begun and not ended. It holds OpenCode's own objects,
 * since another plugin may yet change an input, and no event would tell of that.
 */
class Running {
  /**
   * Calls can share a name, as those in one script do, and then none is known until all have ended.
   * @type {Map<string, {sessionID: string, call?: ToolCall, open: number}>}
   */
  byName = new Map();

  /** @param {CallName} name */
  key({ sessionID, messageID, id }) {
    return `${sessionID} ${messageID} ${id}`;
  }

  /** @param {ToolCall} call */
  begin(call) {
    const open = this.byName.get(this.key(call))?.open ?? 0;
    this.byName.set(this.key(call), { sessionID: call.sessionID, call: open ? undefined : call, open: open + 1 });
    if (this.byName.size > MAX_RUNNING) this.byName.delete([...this.byName.keys()][0]);
  }

  /** @param {CallName} name */
  end(name) {
    const entry = this.byName.get(this.key(name));
    if (entry && --entry.open === 0) this.byName.delete(this.key(name));
  }

  /** @param {string} sessionID */
  endAll(sessionID) {
    for (const [key, entry] of this.byName) if (entry.sessionID === sessionID) this.byName.delete(key);
  }

  /**
   * @param {CallName} name
   * @returns {{tool?: string, input?: unknown}} Empty if the call is not known.
   */
  find(name) {
    const call = this.byName.get(this.key(name))?.call;
    try {
      return JSON.parse(JSON.stringify({ tool: call?.tool, input: call?.input }));
    } catch {
      // Another plugin has put something in the input that is no JSON.
      return {};
    }
  }
}

/** What the model is told when the plugin itself refuses a gated call. */
const NO_BRIDGE = "it needs the user's approval, and no KiroHook bridge is running to ask them. Do not try it in another way. " +
  "Tell the user to start `kirohook` or `kirohook serve`, or to run `kirohook doctor` if one is running.";
const STOPPED = "the turn was stopped before the user answered.";
const TOO_LARGE = "its input is over 1 MB, which is too large to show to the user for approval. Split it into smaller calls.";

/**
 * @param {string} tool
 * @param {string} why
 */
function refused(tool, why) {
  return `KiroHook did not run ${tool}: ${why}`;
}

/** Holds the calls of tools that never ask, until the bridge releases them. */
class Gate {
  /** @type {Map<string, {call: HeldCall, end: (refusal?: string) => void, timer?: NodeJS.Timeout}>} */
  waiting = new Map();
  /** @type {Set<string>} The sessions that were stopped or went idle, and have not been busy since. */
  stopped = new Set();
  /** @type {{tools?: string[], ifReplaced?: string[]}} */
  names = {};
  /** @type {unknown} The names of all tools, which change only with a reload. */
  loaded;
  /** Whether a bridge that takes held calls is connected. An older one does not. */
  attended = false;
  closed = false;

  /** @param {Tunnel} tunnel */
  constructor(tunnel) {
    this.tunnel = tunnel;
  }

  /**
   * The names come from a file, because they must be known while no bridge runs.
   * @param {string} tool
   */
  async applies(tool) {
    try {
      this.names = JSON.parse(readFileSync(GATE_FILE, "utf8")) ?? {};
    } catch (error) {
      if (Reflect.get(Object(error), "code") === "ENOENT") this.names = {};
    }
    // oh-my-opencode's hook runs first, and takes this prefix off a tool's name.
    if (this.names.tools?.some((name) => name === tool || name.replace(/^mcp_/i, "") === tool)) return true;
    if (!this.names.ifReplaced?.includes(tool)) return false;
    // OpenCode's own tool asks by itself. A name is listed twice if a plugin has replaced it.
    const listing = { method: "GET", url: "/experimental/tool/ids" };
    this.loaded ??= await this.tunnel.client?.request?.(listing).then(({ data }) => data, () => undefined);
    return !Array.isArray(this.loaded) || this.loaded.filter((name) => name === tool).length > 1;
  }

  /**
   * Returns when the call may run. OpenCode gives the model whatever this throws.
   * @param {ToolCall} call
   */
  async hold({ sessionID, id: callID, tool, input }) {
    if (!await this.applies(tool)) return;
    // An earlier plugin's hook may have been slow, and OpenCode would run the call even after a stop.
    if (this.closed || this.stopped.has(sessionID)) throw new Error(refused(tool, STOPPED));
    const text = JSON.stringify(input ?? {});
    if (Buffer.byteLength(text) > MAX_TEXT) throw new Error(refused(tool, TOO_LARGE));
    const call = { id: `held_${randomUUID()}`, sessionID, callID, tool, input: JSON.parse(text), cwd: process.cwd() };
    /** @type {string | undefined} */
    const refusal = await new Promise((end) => {
      const timer = this.attended ? undefined : setTimeout(() => this.take(call.id)?.end(refused(tool, NO_BRIDGE)), BRIDGE_MS);
      this.waiting.set(call.id, { call, end, timer });
      if (this.attended) this.tunnel.send({ type: "kirohook.held", properties: { held: call } }, []);
    });
    if (refusal !== undefined) throw new Error(refusal);
  }

  /** A bridge lists the calls that wait. From then on they outlast it, as OpenCode's own requests do. */
  attend() {
    this.attended = true;
    for (const { timer } of this.waiting.values()) clearTimeout(timer);
  }

  /** @param {string} id */
  take(id) {
    const entry = this.waiting.get(id);
    this.waiting.delete(id);
    clearTimeout(entry?.timer);
    return entry;
  }

  /**
   * @param {Release} release
   * @returns {boolean} Whether the call still waited.
   */
  release({ id, refusal }) {
    const entry = this.take(id);
    if (!entry) return false;
    const reply = refusal === undefined ? "once" : "reject";
    this.tunnel.keep({ type: "permission.replied", properties: { sessionID: entry.call.sessionID, requestID: id, reply } });
    entry.end(refusal);
    return true;
  }

  /** @param {(call: HeldCall) => boolean} matches */
  retract(matches) {
    for (const { call, end } of [...this.waiting.values()].filter((entry) => matches(entry.call))) {
      this.take(call.id);
      end(refused(call.tool, STOPPED));
      this.tunnel.keep({ type: "kirohook.retracted", properties: { sessionID: call.sessionID, requestID: call.id } });
    }
  }

  /** @param {string} sessionID */
  stop(sessionID) {
    if (this.stopped.add(sessionID).size > MAX_STOPPED) this.stopped.delete([...this.stopped][0]);
    this.retract((call) => call.sessionID === sessionID);
  }

  close() {
    this.closed = true;
    this.retract(() => true);
  }

  /**
   * OpenCode does not interrupt a hook, so only its events tell that nobody wants a call any more.
   * @param {BusEvent} event
   */
  observe({ type, properties }) {
    if (type === "session.idle") this.stop(properties.sessionID);
    else if (type === "session.deleted") this.stop(properties.info.id);
    else if (type === "session.status" && properties.status.type === "busy") this.stopped.delete(properties.sessionID);
    else if (type === "message.part.updated" && properties.part.state?.status === "error") {
      const { sessionID, callID, tool } = properties.part;
      this.retract((call) => call.sessionID === sessionID && call.callID === callID && call.tool === tool);
    }
  }
}

class Tunnel {
  /** @type {import("node:net").Socket | undefined} */
  socket;
  /** @type {NodeJS.Timeout | undefined} */
  timer;
  /** @type {{event: unknown, at: number, seq: number}[]} */
  kept = [];
  seq = 0;
  /** @type {Map<string, string>} What the last event of each type said, for those that OpenCode repeats. */
  last = new Map();
  open = false;
  streaming = false;
  running = new Running();
  /** @type {Gate} */
  gate = new Gate(this);

  /**
   * @param {Client | undefined} client
   * @param {string} directory
   */
  constructor(client, directory) {
    this.client = client?._client;
    this.directory = directory;
  }

  /** @param {number} delay */
  dial(delay) {
    this.timer = setTimeout(() => {
      try {
        this.connect();
      } catch {
        this.dial(RETRY_MS);
      }
    }, delay).unref();
  }

  connect() {
    const socket = createConnection(SOCKET);
    let unread = "";
    this.socket = socket;
    socket.on("error", () => socket.destroy());
    socket.on("end", () => socket.destroy());
    socket.on("close", () => {
      if (this.socket !== socket) return;
      this.open = this.streaming = this.gate.attended = false;
      this.dial(RETRY_MS);
    });
    socket.on("connect", () => {
      socket.unref();
      if (this.socket === socket) this.greet();
    });
    socket.setEncoding("utf8");
    socket.on("data", (chunk) => {
      const lines = String(chunk).split("\n");
      lines[0] = unread + lines[0];
      unread = lines.pop() ?? "";
      for (const line of lines) this.obey(socket, line).catch(() => undefined);
    });
  }

  greet() {
    const hello = {
      protocol: PROTOCOL,
      pid: process.pid,
      directory: this.directory,
      pane: process.env.TMUX_PANE,
      tmux: process.env.TMUX,
      client: typeof this.client?.request === "function",
      running: true,
      gate: true,
    };
    this.open = true;
    this.last.clear();
    const frames = [{ hello }, ...this.kept.map((frame) => ({ ...frame, late: true }))];
    this.write(frames.map((frame) => `${JSON.stringify(frame)}\n`).join(""));
  }

  stop() {
    const socket = this.socket;
    this.gate.close();
    clearTimeout(this.timer);
    this.socket = undefined;
    this.open = false;
    socket?.end();
  }

  /** @param {string} line */
  write(line) {
    if (!this.open || !this.socket) return;
    if (this.socket.writableLength <= MAX_BACKLOG) {
      this.socket.write(line);
      return;
    }
    // The bridge has stopped reading. It lists again when it is back.
    this.open = false;
    this.socket.destroy();
  }

  /**
   * @param {import("node:net").Socket} socket
   * @param {string} line
   */
  async obey(socket, line) {
    /** @type {Order} */
    const order = JSON.parse(line);
    const { call, drop, stream, ack, gate } = order;
    if (gate && this.socket === socket) this.gate.attend();
    if (stream !== undefined) this.streaming = stream;
    if (ack !== undefined) this.kept = this.kept.filter((frame) => frame.seq > ack);
    if (call === undefined || !this.client?.request) return;
    let answer;
    try {
      const { response, data, error } = await this.perform(order);
      answer = encode((limit) => ({ result: call, status: response.status, body: trim(data ?? error, drop ?? [], limit) }));
    } catch (error) {
      answer = `${JSON.stringify({ result: call, error: String(error).slice(0, 500) })}\n`;
    }
    if (this.socket === socket) this.write(answer);
  }

  /**
   * @param {Order} order
   * @returns {Promise<Outcome>}
   */
  async perform({ method, url, body, running, held, release }) {
    if (running) return { response: { status: 200 }, data: this.running.find(running) };
    if (held) return { response: { status: 200 }, data: [...this.gate.waiting.values()].map((entry) => entry.call) };
    if (release) return { response: { status: this.gate.release(release) ? 200 : 404 }, data: {} };
    if (!this.client?.request) throw new Error("OpenCode gives plugins no client");
    // OpenCode takes a moment to say that it has stopped, in which an answer must not release a call.
    const aborted = /^\/session\/([^/]+)\/abort$/.exec(url ?? "");
    if (aborted) this.gate.stop(decodeURIComponent(aborted[1]));
    return this.client.request({ method, url, body, headers: { "Content-Type": "application/json" } });
  }

  /**
   * @param {BusEvent} event
   * @param {string[]} drop
   */
  send(event, drop = BULK) {
    if (!this.open) return;
    const { type, properties } = event;
    const running = type === "permission.asked" ? this.running.find({ sessionID: properties.sessionID, id: properties.tool?.callID }) : undefined;
    this.write(encode((limit) => ({
      event: { type, properties: trim(properties, drop, limit) },
      running: trim(running, [], limit),
      at: Date.now(),
    })));
  }

  /**
   * Sends an event unless it only repeats the last of its type, since each one wakes the bridge.
   * @param {BusEvent} event
   */
  sendIfNew(event) {
    if (!this.open) return;
    const said = JSON.stringify(trim(event.properties, [...BULK, "time", "info.time.updated"], MAX_TEXT));
    if (this.last.get(event.type) === said) return;
    this.last.set(event.type, said);
    this.send(event);
  }

  /**
   * @param {BusEvent} event
   * @param {string[]} drop
   */
  keep({ type, properties }, drop = BULK) {
    // After a prompt, an error or a turn's end, the same status as before is news again.
    this.last.clear();
    const frame = { event: { type, properties: trim(properties, drop, 4096) }, at: Date.now(), seq: ++this.seq };
    if (this.kept.push(frame) > MAX_KEPT) this.kept.shift();
    this.write(`${JSON.stringify(frame)}\n`);
  }

  /** @param {BusEvent} event */
  forward(event) {
    const { type, properties } = event;
    this.gate.observe(event);
    if (type === "session.idle") this.running.endAll(properties.sessionID);
    if (KEPT.includes(type)) this.keep(event);
    else if (PASSING.includes(type)) this.send(event);
    else if (REPEATED.includes(type)) this.sendIfNew(event);
    else if (type === "message.part.updated") this.forwardPart(event);
    else if (type === "message.part.delta" && this.streaming) this.send(event);
    else if (type === "message.updated" && properties.info.role === "user" && !properties.info.summary) this.send(event);
    else if (type === "server.instance.disposed" && properties.directory === this.directory) this.stop();
  }

  /** @param {BusEvent} event */
  forwardPart(event) {
    const { part, delta } = event.properties;
    const textless = [...BULK, "part.text", "delta"];
    if (delta !== undefined) {
      // OpenCode 1.1 repeats the whole text with each piece, and marks no start.
      if (part.text.length === delta.length) this.send(event, textless);
      if (!this.streaming) return;
      const { sessionID, messageID, id: partID } = part;
      this.send({ type: "message.part.delta", properties: { sessionID, messageID, partID, field: "text", delta } });
    } else if (part.type === "text" && !part.time) {
      if (!part.synthetic) this.keep(event, textless);
    } else if (part.type === "reasoning" || part.type === "step-finish") {
      this.send(event, textless);
    } else if (part.type === "tool" && part.state?.status === "running") {
      // A command is announced again with each piece of its output, which is bulk.
      this.sendIfNew(event);
    } else if (part.type === "text" || part.type === "tool") {
      if (["completed", "error"].includes(part.state?.status)) this.running.end({ sessionID: part.sessionID, id: part.callID });
      // A tool's metadata is bulk, all but a command's exit code.
      this.send({ ...event, properties: { ...event.properties, part: { ...part, exit: part.state?.metadata?.exit } } });
    }
  }
}

/** @param {{client?: Client, directory: string}} context */
async function KiroHook({ client, directory }) {
  // A reload runs this again in the same process, and not every version says so first.
  const slot = Symbol.for(`kirohook:${directory}`);
  const tunnel = new Tunnel(client, directory);
  /** @type {Tunnel | undefined} */
  const earlier = Reflect.get(globalThis, slot);
  earlier?.stop();
  tunnel.kept = earlier?.kept ?? [];
  tunnel.seq = earlier?.seq ?? 0;
  Reflect.set(globalThis, slot, tunnel);
  tunnel.dial(0);
  return {
    /** @param {{event: BusEvent}} input */
    event: async (input) => {
      try {
        tunnel.forward(input.event);
      } catch {
        // An event of a shape that we don't know must not disturb OpenCode.
      }
    },
    /**
     * @param {{tool: string, sessionID: string, callID: string}} call
     * @param {{args: unknown}} output
     */
    "tool.execute.before": async (call, output) => {
      const toolCall = { sessionID: call?.sessionID, id: call?.callID, tool: call?.tool, input: output?.args };
      tunnel.running.begin(toolCall);
      await tunnel.gate.hold(toolCall);
    },
    dispose: async () => tunnel.stop(),
  };
}

/**
 * @param {number} pid
 * @returns {boolean}
 */
function runs(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/**
 * OpenCode 2 needs no tunnel, but its API neither reaches a screen nor tells of a changed
 * input or of --auto. This adds a call for each; kirohook/tui.js is the screen's end.
 * @param {object} context
 * @param {{register: (definition: object, handlers: object) =>
 *   Promise<{events: {emit: (name: string, data: object) => Promise<void>}}>}} context.rpc
 * @param {{hook: (name: string, handle: (call: ToolCall) => Promise<void>) => Promise<unknown>}} context.tool
 */
async function setup({ rpc, tool }) {
  const running = new Running();
  const session = { type: "object", properties: { sessionID: { type: "string" } }, required: ["sessionID"] };
  const name = { ...session, properties: { ...session.properties, messageID: { type: "string" }, id: { type: "string" } } };
  const output = { type: "object" };
  const screen = { type: "object", properties: { pid: { type: "integer", minimum: 1 } }, required: ["pid"] };
  const methods = {
    show: { input: session, output }, shown: { input: { type: "object" }, output },
    running: { input: name, output }, auto: { input: screen, output },
  };
  let shown = { sessionID: "", until: 0 };
  /** @type {number[]} The processes of this folder's screens that run with --auto. */
  let automatic = [];
  const { events } = await rpc.register({ id: "kirohook", methods, events: { show: { schema: session } } }, {
    /** @param {{sessionID: string}} input */
    show: async ({ sessionID }) => {
      shown = { sessionID, until: Date.now() + SCREEN_MS };
      await events.emit("show", { sessionID });
      return {};
    },
    shown: async () => Date.now() < shown.until ? { sessionID: shown.sessionID } : {},
    /** @param {CallName} input */
    running: async (input) => {
      automatic = automatic.filter(runs);
      return { ...running.find(input), auto: automatic.length > 0 };
    },
    /** @param {{pid: number}} input */
    auto: async ({ pid }) => {
      automatic = [...automatic.filter((other) => other !== pid && runs(other)), pid];
      return {};
    },
  });
  await tool.hook("execute.before", async (call) => running.begin(call));
  await tool.hook("execute.after", async (call) => running.end(call));
}

// OpenCode 2 fails unless this is an object, and OpenCode 1.1 unless it is a function.
// Only version 2's server has these flags.
const inVersion2 = process.argv.includes("serve") && ["--service", "--stdio"].some((flag) => process.argv.includes(flag));

export default inVersion2 ? { id: "kirohook", setup } : KiroHook;
