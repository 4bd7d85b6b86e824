// An inbox: what waits for one machine's bridge.
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import { load, save } from "./disk.js";

const FORMAT = 1;
const MAX_ENTRIES = 1000;
const MAX_TEXT = 16 << 20;
const MAX_FILES = 200 << 20;
const MAX_STRANGERS = 20;
const MAX_REMEMBERED = 200;

/**
 * @typedef {{id: string, name: string, mime: string, size: number, quoted?: boolean}} Attachment
 * @typedef {{text?: string, author?: string, user: number, part: boolean}} Quote
 * @typedef {{chat: number, topic?: number}} Address
 * @typedef {object} Entry
 * @property {string} key
 * @property {string} kind
 * @property {string} sent
 * @property {Address} [from]
 * @property {number} [bot] The bot that received it, to which its message ids belong.
 * @property {number} [user]
 * @property {string} [name]
 * @property {number} [message]
 * @property {number} [reply_to]
 * @property {string} [text]
 * @property {string} [data]
 * @property {string} [problem]
 * @property {boolean} [edited]
 * @property {boolean} [forwarded]
 * @property {boolean} [unsure] It is marked as forwarded only because that cannot be ruled out.
 * @property {string} [origin] Whose words a forward holds.
 * @property {Quote} [quote]
 * @property {string} [transcript]
 * @property {Attachment[]} [attachments]
 */

/**
 * What else must outlive a restart.
 * @typedef {object} Notes
 * @property {Record<string, number>} [reached] The last message dispatched in each claimed topic.
 * @property {boolean} [told] The chat knows that KiroHook is offline.
 * @property {number[]} [users] Those whose messages count, as the bridge last said. An older bridge does not say.
 * @property {number[]} [strays] The bridge's latest messages that landed outside its claim.
 * @property {number[]} [assistant] The latest messages that OpenClaw itself sent in the claimed chat.
 * @property {{chat: number, topic: number, lang: string, basis: string}} [scope] The one claim of an earlier version.
 * @property {number[]} [invited] The chats that asked an earlier version to pair.
 */

export class Inbox {
  /** @type {Entry[]} */
  entries = [];
  /** @type {Notes} */
  notes = {};

  /**
   * @param {string} folder
   * @param {(error: unknown) => void} warn
   * @param {() => void} [added] Runs after each new entry.
   */
  constructor(folder, warn, added = () => {}) {
    this.folder = folder;
    this.file = join(folder, "inbox.json");
    this.files = join(folder, "files");
    this.warn = warn;
    this.added = added;
    try {
      fs.mkdirSync(this.files, { recursive: true, mode: 0o700 });
    } catch (error) {
      warn(error);
    }
    load(this.file, FORMAT, warn, (/** @type {{entries: Entry[], notes?: Notes}} */ { entries, notes }) => {
      if (!entries.every((entry) => typeof entry.key === "string")) throw new Error("an entry has no key");
      this.entries = entries;
      this.notes = notes ?? {};
    });
  }

  /** On a full disk the entries stay in memory, where a bridge still finds them. */
  save() {
    return save(this.file, { format: FORMAT, notes: this.notes, entries: this.entries }, this.warn);
  }

  /**
   * Adds a message's id to one of the lists in the notes.
   * @param {"strays" | "assistant"} list
   * @param {number} message
   */
  remember(list, message) {
    this.notes[list] = [...(this.notes[list] ?? []), message].slice(-MAX_REMEMBERED);
    this.save();
  }

  /**
   * Takes over all that waits in another inbox.
   * @param {Inbox} other
   */
  absorb(other) {
    if (other === this || other.entries.length === 0) return;
    for (const { id } of other.#attachments()) {
      if (fs.existsSync(join(other.files, id))) fs.renameSync(join(other.files, id), join(this.files, id));
    }
    this.entries.push(...other.entries.filter(({ key }) => !this.has(key)));
    this.save();
    other.confirm(other.entries.map(({ key }) => key));
    this.added();
  }

  /** @param {unknown} users */
  setUsers(users) {
    const named = Array.isArray(users) ? users.map(Number) : undefined;
    if (String(named) === String(this.notes.users)) return;
    this.notes.users = named;
    this.save();
  }

  /** @param {Entry} entry */
  isStrangers({ user }) {
    return user !== undefined && this.notes.users?.includes(user) === false;
  }

  /**
   * Keeps a few entries of strangers, since the bridge may have allowed one of them after its last poll.
   * @param {Entry} entry
   */
  addStrangers(entry) {
    if (this.fits(entry) && this.entries.filter((each) => this.isStrangers(each)).length < MAX_STRANGERS) this.add(entry);
  }

  /** @param {string} key */
  has(key) {
    return this.entries.some((entry) => entry.key === key);
  }

  /** Notices and the gateway's events may fill only half, so that they never shut out a person.
   * @param {Entry} entry */
  fits(entry) {
    const share = entry.from ? 1 : 0.5;
    const text = [...this.entries, entry].reduce((sum, each) => sum + (each.text?.length ?? 0), 0);
    return this.entries.length < MAX_ENTRIES * share && text <= MAX_TEXT * share;
  }

  /**
   * @param {Entry} entry
   * @returns {boolean} whether it reached the disk
   */
  add(entry) {
    if (!this.has(entry.key)) this.entries.push(entry);
    const saved = this.save();
    this.added();
    return saved;
  }

  /** @param {unknown[]} keys */
  confirm(keys) {
    const done = this.entries.filter((entry) => keys.includes(entry.key));
    if (done.length === 0) return;
    this.entries = this.entries.filter((entry) => !done.includes(entry));
    this.save();
    for (const { id } of done.flatMap((entry) => entry.attachments ?? [])) {
      fs.rmSync(join(this.files, id), { force: true });
    }
  }

  /**
   * Copies a download, which OpenClaw may delete before a bridge comes.
   * @param {string} path
   */
  keep(path) {
    const { size } = fs.statSync(path);
    if (this.#attachments().reduce((sum, each) => sum + each.size, size) > MAX_FILES) {
      throw new Error("the gateway already holds 200 MB of files for KiroHook");
    }
    const id = randomUUID();
    fs.copyFileSync(path, join(this.files, id));
    fs.chmodSync(join(this.files, id), 0o600);
    return { id, size };
  }

  /** @param {unknown} id */
  read(id) {
    const found = this.#attachments().find((each) => each.id === id);
    return found && fs.readFileSync(join(this.files, found.id));
  }

  #attachments() {
    return this.entries.flatMap((entry) => entry.attachments ?? []);
  }
}
