// What OpenClaw takes for itself. Its own lists decide, so that they cannot drift from ours.
import { basename, join } from "node:path";
// @ts-expect-error The gateway supplies this module.
import { hasControlCommand } from "openclaw/plugin-sdk/command-detection";
// @ts-expect-error The gateway supplies this module.
import { isAbortRequestText } from "openclaw/plugin-sdk/command-primitives-runtime";

const INBOUND = "media://inbound/";

/**
 * @typedef {object} Host
 * @property {(text: string) => boolean} isStop Whether text is one of its stop phrases.
 * @property {(text: string) => boolean} isCommand Whether text is one of its built-in commands.
 * @property {(agent?: string) => RegExp[]} nicknames What an agent of its answers to in a group.
 * @property {(path: string) => string} fileOf Where a download is. An earlier message's is named by a media:// address.
 */

/**
 * @param {() => import("./index.js").Api} api
 * @param {() => import("./account.js").Config} config
 * @returns {Host}
 */
export function hostOf(api, config) {
  return {
    isStop: isAbortRequestText,
    // Other plugins' commands come as Telegram's native ones. The one SDK module that matches them in text is deprecated.
    isCommand: (text) => text.startsWith("/") && hasControlCommand(text, config()),
    fileOf: (path) => (path.startsWith(INBOUND) ? join(api().runtime.state.resolveStateDir(), "media", "inbound", basename(decodeURIComponent(path))) : path),
    nicknames: (agent) => api().runtime.channel.mentions.buildMentionRegexes(config(), agent),
  };
}
