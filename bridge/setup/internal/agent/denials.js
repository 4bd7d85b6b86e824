// KiroHook's denials for OpenCode. `kirohook setup opencode` overwrites this file.
//
// A global "ask" overrides what a built-in agent refuses, so set-up repeats those
// refusals under "agent" in the config. Another plugin, such as oh-my-opencode,
// drops some of those entries. This one loads after it, and puts them back.

import process from "node:process";

/** @typedef {Record<string, string>} Patterns */
/** @typedef {Record<string, string | Patterns>} Permissions */

/** @type {Record<string, Record<string, Patterns>>} The rules by agent and by permission. */
const denials = {};

/**
 * Puts our rules before an agent's own, because the last match wins. A key that both have keeps the agent's place.
 * @template Ours, Own
 * @param {Record<string, Ours>} ours
 * @param {Record<string, Own>} own
 * @returns {Record<string, Ours | Own>}
 */
function before(ours, own) {
  return { ...Object.fromEntries(Object.entries(ours).filter(([key]) => !Object.hasOwn(own, key))), ...own };
}

async function KiroHookDenials() {
  return {
    /** @param {{agent?: Record<string, {permission?: Permissions} | undefined>}} config */
    config: async (config) => {
      for (const [name, permissions] of Object.entries(denials)) {
        const agent = config.agent?.[name];
        if (!agent) continue;
        agent.permission = before(permissions, agent.permission ?? {});
        for (const [permission, patterns] of Object.entries(permissions)) {
          const own = agent.permission[permission];
          if (typeof own === "object") agent.permission[permission] = before(patterns, own);
        }
      }
    },
  };
}

// OpenCode 2 needs none of this, but fails unless the export is an object. Only its server has these flags.
const inVersion2 = process.argv.includes("serve") && ["--service", "--stdio"].some((flag) => process.argv.includes(flag));

export default inVersion2 ? { id: "kirohook-denials", setup: async () => {} } : KiroHookDenials;
