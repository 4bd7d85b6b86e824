// KiroHook plugin for OpenCode, protocol 1. `kirohook setup opencode` overwrites this file.
//
// This part runs in each screen of OpenCode 2, and opens the session that the
// bridge names. The name comes through the daemon, by way of kiro-hook.js.

/**
 * @typedef {{directory: string}} Place
 * @typedef {{location?: Place, data: {sessionID: string}}} Show
 * @typedef {object} Screen
 * @property {Place} [location]
 * @property {{on: (type: string, handle: (event: Show) => void) => () => void, location: {default: () => Place}}} data
 * @property {{router: {navigate: (route: object) => void}}} ui
 */

export default {
  id: "kirohook.screen",
  /** @param {Screen} screen */
  setup: (screen) => screen.data.on("rpc.kirohook.show", ({ location, data }) => {
    const here = screen.location ?? screen.data.location.default();
    if (location?.directory === here.directory) screen.ui.router.navigate({ type: "session", sessionID: data.sessionID });
  }),
};
