// KiroHook plugin for OpenCode, protocol 1. `kirohook setup opencode` overwrites this file.
//
// This part runs in each screen of OpenCode 2. It opens the session that the bridge
// names, and tells of --auto. Both pass through the daemon, by way of kiro-hook.js.

import process from "node:process";

/**
 * @typedef {{directory: string}} Place
 * @typedef {{location?: Place, data: {sessionID: string}}} ScreenEvent
 * @typedef {object} Screen
 * @property {Place} [location]
 * @property {{rpc: {call: (request: object) => Promise<{output?: {sessionID?: string}}>}}} client
 * @property {{on: (type: string, handle: (event: ScreenEvent) => void) => () => void, location: {default: () => Place}}} data
 * @property {{router: {navigate: (route: object) => void}}} ui
 */

const AUTO_FLAGS = ["--auto", "--auto=true", "--yolo", "--dangerously-skip-permissions"];

/** @param {Screen} screen */
function setup(screen) {
  const here = () => (screen.location ?? screen.data.location.default()).directory;
  /**
   * @param {string} method
   * @param {object} input
   */
  const call = async (method, input) => screen.client.rpc.call({ rpcID: "kirohook", method, input, location: { directory: here() } });
  /** @param {string} [sessionID] */
  const show = (sessionID) => {
    if (sessionID) screen.ui.router.navigate({ type: "session", sessionID });
  };
  const stops = [screen.data.on("rpc.kirohook.show", ({ location, data }) => {
    if (location?.directory === here()) show(data.sessionID);
  })];
  // The bridge may have named a session while this screen was starting. An older kiro-hook.js cannot say.
  call("shown", {}).then(({ output }) => show(output?.sessionID)).catch(() => {});
  if (process.argv.some((arg) => AUTO_FLAGS.includes(arg))) {
    const tell = async () => {
      try {
        await call("auto", { pid: process.pid });
      } catch {
        // The bridge then goes by how quickly requests are approved.
      }
    };
    void tell();
    // The daemon forgets when it restarts or reloads its plugins, so each turn tells it again.
    stops.push(screen.data.on("session.execution.started", () => void tell()));
  }
  return () => stops.forEach((stop) => stop());
}

export default { id: "kirohook.screen", setup };
