// KiroHook's tunnel through an OpenClaw gateway. It keeps each claimed chat's messages for
// that machine's bridge, and makes the bridges' calls to Telegram. The rules are the bridges'.
import { join } from "node:path";
import { hostOf } from "./host.js";
import { Hub } from "./hub.js";
import { Intake } from "./intake.js";
import { Pairing } from "./pairing.js";
import { BUILD, routes } from "./routes.js";

/**
 * The part of OpenClaw's plugin API that is used here.
 * @typedef {object} Api
 * @property {object} runtime
 * @property {{current(): import("./account.js").Config}} runtime.config
 * @property {{resolveStateDir(): string}} runtime.state
 * @property {{mentions: {buildMentionRegexes(config: unknown, agent?: string): RegExp[]}}} runtime.channel
 * @property {{transcribeAudioFile: import("./speech.js").Transcriber}} runtime.mediaUnderstanding
 * @property {(route: {path: string, auth: string, match: string, handler: import("./http.js").Handler}) => void} registerHttpRoute
 * @property {(name: string, handler: (event: never, context: never) => unknown, options?: {priority: number}) => void} on
 * @property {(options: {channel: string, namespace: string, handler: (context: never) => unknown}) => void} registerInteractiveHandler
 */

/**
 * What the plugin holds while the gateway runs.
 * @typedef {object} Tunnel
 * @property {string} build
 * @property {() => import("./account.js").Config} config
 * @property {Hub} hub
 * @property {Pairing} pairing
 * @property {import("./speech.js").Transcriber} transcriber
 * @property {Intake & {polled?(): void}} intake An earlier version's has polled, and its tunnel has no hub.
 */

/**
 * Shared with the internal hook, and between loads: OpenClaw may load a plugin
 * several times in one process, and an inbox must have one writer.
 * @typedef {{hookLoaded?: boolean, onHook?: (event: import("./intake.js").HookEvent) => void, tunnel?: Tunnel, api: Api}} Shared
 */
const shared = (/** @type {Record<symbol, Shared>} */ (/** @type {unknown} */ (globalThis))[Symbol.for("kirohook.1")] ??= /** @type {Shared} */ ({}));

/** @param {unknown} error */
const warn = (error) => console.warn(`kirohook: ${String(error)}`);

/**
 * Opens the inboxes on first use, since OpenClaw's command line loads plugins too.
 * @param {Api} api The caller's, because a reload retires the one before.
 */
function tunnelOf(api) {
  shared.api = api;
  if (shared.tunnel?.build !== BUILD) {
    // These stop the timers of another build's tunnel, which would save its stale inbox over ours.
    shared.tunnel?.intake.polled?.();
    shared.tunnel?.hub?.close();
    const config = () => shared.api.runtime.config.current();
    const hub = new Hub(join(api.runtime.state.resolveStateDir(), "kirohook"), { config, warn });
    const pairing = new Pairing(() => hub.emit("change"));
    const intake = new Intake({ config, hub, pairing, host: hostOf(() => shared.api, config), hooked: () => shared.hookLoaded === true });
    /** @type {Tunnel["transcriber"]} */
    const transcriber = (params) => shared.api.runtime.mediaUnderstanding.transcribeAudioFile(params);
    shared.tunnel = { build: BUILD, config, hub, pairing, intake, transcriber };
  }
  return shared.tunnel;
}

/** @param {Api} api */
function register(api) {
  const open = () => tunnelOf(api);

  /**
   * @template {unknown[]} A
   * @param {(intake: Intake, ...args: A) => unknown} handler
   * @returns {(...args: A) => unknown}
   */
  const safely = (handler) => (...args) => {
    try {
      return handler(open().intake, ...args);
    } catch (error) {
      warn(error);
      return undefined;
    }
  };

  for (const [path, handler] of routes(open, warn)) {
    api.registerHttpRoute({ path, auth: "plugin", match: "exact", handler });
  }
  api.on("message_received", safely((intake, event, context) => intake.see(event, context)));
  api.on("message_sent", safely((intake, event, context) => intake.sent(event, context)));
  // The simpler before_dispatch shows a forwarded RUN exactly as it shows a typed one.
  api.on("reply_dispatch", safely((intake, /** @type {{ctx: import("./message.js").Message}} */ event) => intake.take(event.ctx)), { priority: 1000 });
  api.registerInteractiveHandler({
    channel: "telegram",
    namespace: "kiro",
    handler: safely((intake, context) => intake.press(context)),
  });
  shared.onHook = safely((intake, event) => intake.hook(event));
}

export default { id: "kirohook", name: "KiroHook", register };
