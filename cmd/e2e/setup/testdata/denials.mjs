import assert from "node:assert";
import fs from "node:fs";

const denials = { plan: { edit: { "*": "deny", "plans/*": "ask" } } };
fs.writeFileSync("plugin.mjs", fs.readFileSync("denials.js", "utf8").replace("denials = {}", `denials = ${JSON.stringify(denials)}`));
const { config } = await (await (await import("./plugin.mjs")).default)();

// The last match wins, so the rules are compared as text, which keeps their order.
for (const [own, want] of [
  [undefined, denials.plan],
  [{ bash: "ask" }, { ...denials.plan, bash: "ask" }],
  [{ edit: { "*": "deny" } }, { edit: { "plans/*": "ask", "*": "deny" } }],
  [{ "*": "allow", edit: "deny" }, { "*": "allow", edit: "deny" }],
]) {
  const plan = { permission: own };
  await config({ agent: { plan } });
  assert.strictEqual(JSON.stringify(plan.permission), JSON.stringify(want));
}
