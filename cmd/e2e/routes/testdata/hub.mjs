// It runs after the imports of withInbox, beside the folders "plugin", "kept" and "claimed".
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { Hub } from "./plugin/hub.js";
import { Intake } from "./plugin/intake.js";
import { Pairing } from "./plugin/pairing.js";
import { routes } from "./plugin/routes.js";

const GROUP = -1001000000001;
const FORUM = -3;
let lastMessage = 200;

/** Runs the plugin's routes on a folder, with a Telegram that takes every message. */
async function gateway(t, folder = fs.mkdtempSync("hub")) {
  const warnings = [], posted = [];
  const server = createServer(async (request, response) => {
    if (served.has(request.url)) return served.get(request.url)(request, response);
    posted.push({ token: request.url.split("/")[1], ...(await new Response(ReadableStream.from(request)).json()) });
    response.end(JSON.stringify({ ok: true, result: { message_id: ++lastMessage } }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const groups = { [GROUP]: { requireMention: false }, [FORUM]: { requireMention: false } };
  const config = () => ({
    hooks: { token: "secret" },
    channels: { telegram: { botToken: "1:x", apiRoot: url, groups, accounts: { other: { botToken: "2:y" } } } },
    plugins: { entries: { kirohook: { config: { chat: GROUP, lang: "zh" } } } },
  });
  const warn = (error) => warnings.push(String(error));
  const hub = new Hub(folder, { config, warn });
  const pairing = new Pairing(() => hub.emit("change"));
  const host = { isStop: (text) => text === "/stop", isCommand: (text) => text === "/status", nicknames: () => [] };
  const intake = new Intake({ config, hub, pairing, host, hooked: () => true });
  const served = new Map(routes(() => ({ config, hub, pairing, intake }), warn));
  t.after(() => {
    hub.close();
    server.close().closeAllConnections();
  });
  const post = async (path, body) => {
    const response = await fetch(url + path, { method: "POST", headers: { authorization: "Bearer secret" }, body: JSON.stringify(body) });
    return { code: response.status, ...(await response.json()) };
  };
  return {
    folder, hub, intake, post, posted, warnings,
    says: (chat, text, more) => intake.take({
      Provider: "telegram", OriginatingTo: `telegram:${chat}`, AccountId: "default", BotUsername: "first_bot",
      SenderId: "7", MessageSid: String(++lastMessage), RawBody: text, ...more,
    }),
    /** A bridge with no name is one of the released version. */
    bridge(machine, chat, more) {
      const caller = { chat, ...(machine && { machine, name: machine, run: "1" }), ...more };
      const poll = (fields) => post("/kirohook/poll", { ...caller, ...fields });
      return {
        poll,
        send: (params) => post("/kirohook/call", { ...(machine && caller), method: "sendMessage", params: { chat_id: chat, text: "a card", ...params } }),
        async takes(fields) {
          const { entries } = await poll(fields);
          await poll({ ...fields, confirm: entries.map(({ key }) => key) });
          return entries.map(({ text, data }) => text ?? data);
        },
      };
    },
  };
}

const same = assert.deepStrictEqual;

for (const machine of ["", "laptop"]) {
  test(`a released inbox goes whole to the bridge "${machine}"`, async (t) => {
    const folder = fs.mkdtempSync("hub");
    fs.cpSync("kept", folder, { recursive: true });
    const { entries } = JSON.parse(fs.readFileSync("kept/inbox.json"));
    fs.mkdirSync(`${folder}/files`);
    fs.writeFileSync(`${folder}/files/${entries[0].attachments[0].id}`, '{"a":1}');
    t.mock.timers.enable({ apis: ["Date"], now: Date.now() });
    const g = await gateway(t, folder);
    // A released bridge gets 5 s to come back before its claim counts as that of one that was upgraded.
    if (machine) same((await g.bridge(machine, GROUP).poll()).entries, []);
    t.mock.timers.tick(5000);
    same((await g.bridge(machine, GROUP).poll()).entries, entries);
    same(await g.post("/kirohook/file", { machine, id: entries[0].attachments[0].id }), { code: 200, a: 1 });
    same([g.hub.permits(1001), g.warnings], [true, []]);
  });
}

test("stored claims of format 1 give each machine its own inbox, whole", async (t) => {
  const [first, second] = ["claimed", "claimed/machines/mini"].map((folder) => JSON.parse(fs.readFileSync(`${folder}/inbox.json`)));
  const g = await gateway(t, "claimed");
  same(g.hub.claims().map(({ terms, inbox }) => [terms, inbox.notes]), [
    [{ machine: "laptop", name: "laptop", chat: GROUP, topic: 0, account: "default", lang: "zh" }, { users: [7], assistant: [150], reached: { [`${GROUP}:0`]: 203 } }],
    [{ machine: "mini", name: "mini", chat: FORUM, topic: 7, account: "default", lang: "en" }, { users: [7], strays: [201], reached: { [`${FORUM}:7`]: 204 } }],
  ]);
  // The pairing "first" has been used, so it takes no claim over.
  same((await g.bridge("third", GROUP, { paired: "first" }).poll()).taken, { name: "laptop", twin: false });
  same((await g.bridge("mini", FORUM, { topic: 7 }).poll()).entries, second.entries);
  same((await g.bridge("laptop", GROUP).poll()).entries, first.entries);
  same(await g.post("/kirohook/file", { machine: "laptop", id: first.entries[0].attachments[0].id }), { code: 200, a: 1 });
  same([g.hub.permits(1001), g.warnings], [true, []]);
});

test("claims and inboxes outlive a restart", async (t) => {
  let g = await gateway(t);
  await g.bridge("laptop", GROUP).poll();
  await g.bridge("mini", FORUM).poll();
  g.says(GROUP, "for the laptop");
  g.says(FORUM, "for the mini");
  g = await gateway(t, g.folder);
  same((await g.bridge("third", GROUP).poll()).taken, { name: "laptop", twin: false });
  same(await g.bridge("mini", FORUM).takes(), ["for the mini"]);
  same(await g.bridge("laptop", GROUP).takes(), ["for the laptop"]);
});

test("a damaged list of claims is set aside, and the machines claim their chats again", async (t) => {
  for (const order of [["laptop", "mini"], ["mini", "laptop"]]) {
    const chats = { laptop: GROUP, mini: FORUM };
    let g = await gateway(t);
    for (const [machine, chat] of Object.entries(chats)) {
      await g.bridge(machine, chat).poll();
      g.says(chat, machine);
    }
    fs.writeFileSync(`${g.folder}/claims.json`, '{"format":1,"cla');
    g = await gateway(t, g.folder);
    for (const machine of order) same(await g.bridge(machine, chats[machine]).takes(), [machine]);
    same(fs.globSync(`${g.folder}/claims.json.*.unread`).length, 1);
  }
});

test("a pairing takes a claim over once, and what waited for the other machine is dropped", async (t) => {
  const g = await gateway(t);
  const laptop = g.bridge("laptop", GROUP, { paired: "first" }), mini = g.bridge("mini", GROUP, { paired: "second" });
  await laptop.poll();
  g.says(GROUP, "RUN");
  same(await mini.takes(), []);
  same((await laptop.poll()).taken, { name: "mini", twin: false });
  same((await laptop.send()).code, 409);
  g.says(GROUP, "a task");
  same([await laptop.takes(), await mini.takes()], [[], ["a task"]]);
  same(g.posted.map(({ text }) => /were dropped/.test(text)), [true]);
});

test("a copy of a state folder is shut out until the first bridge leaves", async (t) => {
  const g = await gateway(t);
  const first = g.bridge("laptop", GROUP), copy = g.bridge("laptop", GROUP, { run: "2" });
  await first.poll();
  g.says(GROUP, "a task");
  const { taken, entries } = await copy.poll();
  same([taken, entries, (await copy.send()).code], [{ name: "laptop", twin: true }, [], 409]);
  await first.poll({ leaving: true });
  same(await copy.takes(), ["a task"]);
});

test("a topic's claim beats the chat's, and a card that strays is answered on its own machine", async (t) => {
  const g = await gateway(t);
  const whole = g.bridge("laptop", FORUM), topic = g.bridge("mini", FORUM, { topic: 7 });
  await whole.poll();
  await topic.poll();
  g.says(FORUM, "in 7", { MessageThreadId: 7 });
  g.says(FORUM, "in 8", { MessageThreadId: 8 });
  const stray = (await topic.send()).result.message_id;
  g.says(FORUM, "RUN", { ReplyToId: String(stray) });
  g.intake.press({ callbackId: "1", senderId: "7", callback: { data: "a press", chatId: String(FORUM), messageId: stray } });
  same([await whole.takes(), await topic.takes()], [["in 8"], ["in 7", "RUN", "a press"]]);
});

test("one machine's full inbox takes no room from another's", async (t) => {
  const g = await gateway(t);
  const mini = g.bridge("mini", FORUM);
  await g.bridge("laptop", GROUP).poll();
  await mini.poll();
  const { inbox } = g.hub.claimOf("laptop");
  inbox.entries = Array.from({ length: 1000 }, (_, i) => ({ key: `old:${i}` }));
  g.says(GROUP, "refused");
  g.says(FORUM, "kept");
  same([inbox.entries.length, await mini.takes()], [1000, ["kept"]]);
});

test("a notice goes to one machine", async (t) => {
  const g = await gateway(t);
  const laptop = g.bridge("laptop", GROUP), mini = g.bridge("mini", FORUM);
  await laptop.poll();
  await mini.poll();
  await laptop.poll({ leaving: true });
  await g.post("/api/notify", { format: "error" });
  same([await laptop.takes(), await mini.takes()], [[], ['{"format":"error"}']]);
});

test("a code reaches only the bridge that waits for one, and names the bot that serves the chat", async (t) => {
  const g = await gateway(t);
  const laptop = g.bridge("laptop", GROUP), unpaired = g.bridge("mini", 0, { pairing: true });
  await laptop.poll();
  await unpaired.poll();
  g.says(FORUM, "/kiro@second_bot pair 123456", { AccountId: "other", BotUsername: "second_bot" });
  g.says(FORUM, "/kiro@second_bot pair 123456", { MessageSid: String(lastMessage) });
  same([await laptop.takes(), await unpaired.takes()], [[], ["/kiro pair 123456"]]);
  await g.bridge("mini", FORUM, { paired: "first" }).send();
  same(g.posted.map(({ token }) => token), ["bot2:y"]);
});

test("in a group with two bots, a task comes once and the other bot keeps its mention rule", async (t) => {
  const g = await gateway(t);
  const laptop = g.bridge("laptop", GROUP), other = { AccountId: "other", BotUsername: "second_bot" };
  await laptop.poll();
  g.says(GROUP, "a task");
  same(g.says(GROUP, "a task", { ...other, WasMentioned: false })?.handled, true);
  same(g.says(GROUP, "@second_bot hello", { ...other, WasMentioned: true }), undefined);
  same(g.says(GROUP, "@second_bot hello")?.handled, true);
  same(await laptop.takes(), ["a task"]);
});

test("a machine's id cannot name a folder elsewhere", async (t) => {
  const g = await gateway(t);
  same((await g.bridge("../laptop", GROUP).poll()).code, 400);
});

// A real gateway drops a task that precedes a stop only when it happens to be slow.
for (const stopped of [false, true]) {
  test(`a later command recovers a dropped task unless a stop dropped it: ${stopped}`, async (t) => {
    const g = await gateway(t);
    const laptop = g.bridge("laptop", GROUP);
    await laptop.poll();
    g.says(GROUP, "earlier");
    const messages = ["a task", "/status", "/claw hello"].map((body) => ({ message_id: String(++lastMessage), sender_id: "7", body }));
    if (stopped) g.intake.see({ content: "/stop", messageId: String(++lastMessage), senderId: "7" }, { channelId: "telegram", conversationId: `telegram:${GROUP}` });
    g.says(GROUP, "/kiro", { ChannelStructuredContext: [{ type: "chat_window", payload: { messages } }] });
    same(await laptop.takes(), ["earlier", stopped ? "/kiro stop" : "a task", "/kiro"]);
  });
}
