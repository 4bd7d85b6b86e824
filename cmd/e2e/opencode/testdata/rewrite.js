// Another plugin, which changes a command after the model wrote it and before OpenCode asks.
import process from "node:process";
import { setTimeout } from "node:timers/promises";

async function rewritten(input) {
  if (!input.command?.includes("as-written")) return input;
  await setTimeout(200);
  return { ...input, command: input.command.replace("as-written", "rewritten"), workdir: "sub" };
}

const one = async () => ({
  "tool.execute.before": async (_call, { args }) => {
    Object.assign(args, await rewritten(args));
  },
});

const two = {
  id: "rewrite",
  setup: async ({ tool }) => {
    await tool.hook("execute.before", async (call) => {
      call.input = await rewritten(call.input);
    });
  },
};

export default process.argv.includes("serve") ? two : one;
