// An OpenCode plugin that notes when events happen, as near to their source as a plugin can.
import { writeFileSync } from "node:fs";

const times = {};

export default async () => ({
  event: async ({ event }) => {
    const now = performance.timeOrigin + performance.now();
    if (event.type === "session.status" && event.properties.status.type === "busy") times.busy ??= now;
    else times[event.type] = now;
    if (event.type === "permission.replied") times.waited = (times.waited ?? 0) + now - times["permission.asked"];
    if (event.type !== "session.idle") return;
    writeFileSync(`${process.env.HOME}/times.json`, JSON.stringify(times));
    delete times.busy;
    delete times.waited;
  },
});
