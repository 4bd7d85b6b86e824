// Pairing codes, on their way to the bridges that wait for one. Only a bridge can
// tell whether a code is right, and it must be there, so they are kept in memory.
import { OLDER } from "./claim.js";
import { Presence } from "./presence.js";

const CODE_LIFE = 60_000;
const MAX_CODES = 32;

/** @typedef {import("./hub.js").Caller} Caller */

/** @param {Caller} caller */
const idOf = ({ machine, run, chat }) => (machine === OLDER ? `${OLDER}:${chat}` : `${machine}:${run}`);

export class Pairing {
  /** @type {Map<string, Presence>} */
  #waiting = new Map();
  /** A code with no `to` is for the first bridge that may want it.
   * @type {{entry: import("./inbox.js").Entry, to?: string, until: number}[]} */
  #codes = [];

  /** @param {() => void} added Runs after each new code. */
  constructor(added) {
    this.added = added;
  }

  /**
   * Notes a poll, and whether its bridge waits for a code.
   * @param {Caller} caller
   * @param {boolean} waits
   * @returns {((gone: boolean) => void) | undefined} notes the poll's end
   */
  begin(caller, waits) {
    const id = idOf(caller);
    for (const [each, { present }] of this.#waiting) {
      if (!present || (each === id && !waits)) this.#waiting.delete(each);
    }
    if (!waits) return undefined;
    const presence = this.#waiting.get(id) ?? new Presence();
    this.#waiting.set(id, presence);
    return presence.begin();
  }

  /** The bridges that wait for a code. */
  waiting() {
    return [...this.#waiting].filter(([, { present }]) => present).map(([id]) => id);
  }

  /** @param {import("./inbox.js").Entry} entry */
  offer(entry) {
    const waiting = this.waiting();
    const copies = (waiting.length > 0 ? waiting : [undefined]).map((to) => ({ entry, to, until: Date.now() + CODE_LIFE }));
    this.#codes = [...this.#codes, ...copies].slice(-MAX_CODES);
    this.added();
  }

  /**
   * The codes that a bridge has yet to confirm. An older bridge does not say whether it waits for one.
   * @param {Caller} caller
   * @param {unknown[]} confirmed
   */
  codesFor(caller, confirmed) {
    const id = idOf(caller);
    this.#codes = this.#codes.filter(({ entry, to, until }) => until > Date.now() && !(to === id && confirmed.includes(entry.key)));
    if (!this.#waiting.has(id) && caller.machine !== OLDER) return [];
    return this.#codes.filter((code) => (code.to ??= id) === id).map(({ entry }) => entry);
  }
}
