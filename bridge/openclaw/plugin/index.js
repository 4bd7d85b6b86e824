// KiroHook's tunnel through an OpenClaw gateway. It keeps one chat's messages
// for the bridge and makes the bridge's calls to Telegram. The rules are the bridge's.
import { join } from "node:path";
import { Claim } from "./claim.js";
import { Inbox } from "./inbox.js";
import { Intake } from "./intake.js";
import { BUILD, routes } from "./routes.js";

/**
 * The part of OpenClaw's plugin API that is used here.
 * @typedef {object} Api
 * @property {{config: {current(): import("./account.js").Config}, state: {resolveStateDir(): string}}} runtime
 * @property {(route: {path: string, auth: string, match: string, handler: import("./routes.js").Handler}) => void} registerHttpRoute
 * @property {(name: string, handler: (event: never, context: never) => unknown, options?: {priority: number}) => void} on
 * @property {(options: {channel: string, namespace: string, handler: (context: never) => unknown}) => void} registerInteractiveHandler
 */

/**
 * What the plugin holds while the gateway runs.
 * @typedef {object} Tunnel
 * @property {string} build
 * @property {() => import("./account.js").Config} config
 * @property {Inbox} inbox
 * @property {Claim} claim
 * @property {Intake} intake
 */

/**
 * Shared with the internal hook, and between loads: OpenClaw may load a plugin
 * several times in one process, and the inbox must have one writer.
 * @typedef {{hookLoaded?: boolean, onHook?: (event: import("./intake.js").HookEvent) => void, tunnel?: Tunnel, api: Api}} Shared
 */
const shared = (/** @type {Record<symbol, Shared>} */ (/** @type {unknown} */ (globalThis))[Symbol.for("kirohook.1")] ??= /** @type {Shared} */ ({}));

/** @param {unknown} error */
const warn = (error) => console.warn(`kirohook: ${String(error)}`);

/**
 * Opens the inbox on first use, since OpenClaw's command line loads plugins too.
 * @param {Api} api The caller's, because a reload retires the one before.
 */
function tunnelOf(api) {
  shared.api = api;
  if (shared.tunnel?.build !== BUILD) {
    // This stops the timer of another build's tunnel, which would save its stale inbox over ours.
    shared.tunnel?.intake.polled();
    const config = () => shared.api.runtime.config.current();
    const inbox = new Inbox(join(api.runtime.state.resolveStateDir(), "kirohook"), warn);
    const claim = new Claim(config, inbox);
    const intake = new Intake({ config, inbox, claim, warn, hooked: () => shared.hookLoaded === true });
    shared.tunnel = { build: BUILD, config, inbox, claim, intake };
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
