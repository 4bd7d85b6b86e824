// Hands a bridge's recording to the gateway's own speech service.
import fs from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

/**
 * OpenClaw's runtime.mediaUnderstanding.transcribeAudioFile, which throws if its provider fails.
 * @typedef {(params: {filePath: string, cfg: unknown, mime: string}) => Promise<{text?: string, decision?: {attachments?: {attempts?: {outcome?: string}[]}[]}}>} Transcriber
 */

/**
 * @param {Transcriber} transcriber
 * @param {import("./account.js").Config} config
 * @param {{mime?: string, data?: string}} recording
 * @returns {Promise<{text?: string, problem?: string, unavailable?: boolean}>}
 */
export async function transcribe(transcriber, config, { mime = "", data = "" }) {
  const folder = await fs.mkdtemp(join(tmpdir(), "kirohook-voice-"));
  try {
    const [extension, type] = /mp4|m4a/.test(mime) ? ["m4a", "audio/mp4"] : mime === "audio/mpeg" ? ["mp3", mime] : ["ogg", "audio/ogg"];
    const filePath = join(folder, `voice.${extension}`);
    await fs.writeFile(filePath, Buffer.from(data, "base64"), { mode: 0o600 });
    const { text, decision } = await transcriber({ filePath, cfg: config, mime: type });
    // With no provider, OpenClaw tries nothing and reports no error.
    const tried = decision?.attachments?.some(({ attempts = [] }) => attempts.length > 0);
    return text || tried ? { text } : { unavailable: true };
  } catch (error) {
    return { problem: /** @type {Error} */ (error).message };
  } finally {
    await fs.rm(folder, { recursive: true, force: true });
  }
}
