// Hands the gateway's events to the KiroHook plugin, which shares this process.

/** @typedef {{hookLoaded?: boolean, onHook?: (event: unknown) => void}} Shared */
const shared = (/** @type {Record<symbol, Shared>} */ (/** @type {unknown} */ (globalThis))[Symbol.for("kirohook.1")] ??= {});
shared.hookLoaded = true;

/** @param {unknown} event */
export default function handler(event) {
  shared.onHook?.(event);
}
