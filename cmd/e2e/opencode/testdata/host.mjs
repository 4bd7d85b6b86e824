// Hosts the plugin as OpenCode would, to put it through what a real one cannot
// be made to do quickly. Each line of input is an event, "call ID", "reload" or
// "hold TOOL SIZE", which prints what became of a call that it does not wait for.
import process from "node:process";
import { createInterface } from "node:readline";

const { default: plugin } = await import(process.argv[2] ?? "");
const huge = () => "x".repeat(50 << 20);
const request = async () => ({ response: { status: 200 }, data: [{ text: huge(), bulk: { a: 1 } }] });
const load = () => plugin({ client: { _client: { request } }, directory: "/shop" });

let hooks = await load();
function call(callID) {
  const args = {};
  if (callID === "circular") args.self = args;
  return hooks["tool.execute.before"]({ tool: "bash", sessionID: "s", callID }, { args });
}

function hold(tool, size) {
  const said = (text) => process.stdout.write(`${text}\n`);
  hooks["tool.execute.before"]({ tool, sessionID: "s", callID: "c" }, { args: { text: "x".repeat(Number(size)) } })
    .then(() => said("ran"), (error) => said(error.message));
}

for await (const line of createInterface({ input: process.stdin })) {
  if (line === "reload") hooks = await load();
  else if (line === "echo") process.stdout.write("echo\n");
  else if (line.startsWith("call ")) await call(line.slice(5));
  else if (line.startsWith("hold ")) hold(...line.split(" ").slice(1));
  else await hooks.event({ event: JSON.parse(line) });
}
