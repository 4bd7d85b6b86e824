// The inbox: what waits for the bridge, in one file that is replaced whole, so
// that a kill at any moment leaves either the old file or the new one.
import { randomUUID } from "node:crypto";
import { EventEmitter } from "node:events";
import fs from "node:fs";
import { join } from "node:path";

const FORMAT = 1;
const MAX_ENTRIES = 1000;
const MAX_TEXT = 16 << 20;
const MAX_FILES = 200 << 20;

/**
 * @typedef {{id: string, name: string, mime: string, size: number}} Attachment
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
 * @property {Attachment[]} [attachments]
 */

/**
 * What else must outlive a restart.
 * @typedef {object} Notes
 * @property {import("./claim.js").Scope & {basis: string}} [scope] The last bridge's chat.
 * @property {number[]} [invited] Chats that asked to pair, or that ours became.
 * @property {Record<string, number>} [reached] The last message dispatched in each claimed topic.
 * @property {boolean} [told] The chat knows that KiroHook is offline.
 */

export class Inbox extends EventEmitter {
  /** @type {Entry[]} */
  entries = [];
  /** @type {Notes} */
  notes = {};

  /**
   * @param {string} folder
   * @param {(error: unknown) => void} warn
   */
  constructor(folder, warn) {
    super();
    this.file = join(folder, "inbox.json");
    this.files = join(folder, "files");
    this.warn = warn;
    try {
      fs.mkdirSync(this.files, { recursive: true, mode: 0o700 });
      if (fs.existsSync(this.file)) this.#load();
    } catch (error) {
      warn(error);
    }
  }

  /** Sets aside a file that it cannot read, which the next save would replace. */
  #load() {
    try {
      const { format, entries, notes } = JSON.parse(fs.readFileSync(this.file, "utf8"));
      if (format !== FORMAT) throw new Error(`format ${format} is unknown`);
      if (!entries.every((/** @type {Entry} */ entry) => typeof entry.key === "string")) throw new Error("an entry has no key");
      this.entries = entries;
      this.notes = notes ?? {};
    } catch (error) {
      const aside = `${this.file}.${Date.now()}.unread`;
      fs.renameSync(this.file, aside);
      this.warn(`the inbox could not be read (${String(error)}), and is kept as ${aside}`);
    }
  }

  /** On a full disk the entries stay in memory, where a bridge still finds them. */
  save() {
    try {
      const text = JSON.stringify({ format: FORMAT, notes: this.notes, entries: this.entries });
      fs.writeFileSync(`${this.file}.new`, text, { mode: 0o600, flush: true });
      fs.renameSync(`${this.file}.new`, this.file);
      return true;
    } catch (error) {
      this.warn(error);
      return false;
    }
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
    this.emit("added");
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
