// The plugin's files. Each is replaced whole, so that a kill at any moment
// leaves either the old file or the new one.
import fs from "node:fs";

/**
 * Reads a file, if there is one. One that cannot be read is set aside, since the next save would replace it.
 * @template T
 * @param {string} file
 * @param {number} format
 * @param {(error: unknown) => void} warn
 * @param {(contents: T) => void} take It throws if the contents are unsound.
 */
export function load(file, format, warn, take) {
  if (!fs.existsSync(file)) return;
  try {
    const contents = JSON.parse(fs.readFileSync(file, "utf8"));
    if (contents.format !== format) throw new Error(`format ${contents.format} is unknown`);
    take(contents);
  } catch (error) {
    const aside = `${file}.${Date.now()}.unread`;
    try {
      fs.renameSync(file, aside);
      warn(`${file} could not be read (${String(error)}), and is kept as ${aside}`);
    } catch (stuck) {
      warn(stuck);
    }
  }
}

/**
 * @param {string} file
 * @param {{format: number} & Record<string, unknown>} contents
 * @param {(error: unknown) => void} warn
 * @returns {boolean} whether it reached the disk
 */
export function save(file, contents, warn) {
  try {
    fs.writeFileSync(`${file}.new`, JSON.stringify(contents), { mode: 0o600, flush: true });
    fs.renameSync(`${file}.new`, file);
    return true;
  } catch (error) {
    warn(error);
    return false;
  }
}
