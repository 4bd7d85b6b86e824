//go:build e2e

package routes

import "testing"

// A real gateway drops a task that precedes a stop only when it happens to be slow,
// so this test fakes OpenClaw's events.
func TestTaskThatStopDroppedDoesNotComeBackLater(t *testing.T) {
	withInbox(t, `
		import { Claim } from "./plugin/claim.js";
		import { Intake } from "./plugin/intake.js";
		const config = () => ({
			channels: { telegram: { botToken: "1:x", groups: { "-5": { requireMention: false } } } },
			plugins: { entries: { kirohook: { config: { chat: -5 } } } },
		});
		const from = { Provider: "telegram", OriginatingTo: "telegram:-5", SenderId: "7" };
		const history = [{ type: "chat_window", payload: { messages: [{ message_id: "2", sender_id: "7", body: "a task" }] } }];
		for (const [stopped, want] of [[false, "a task"], [true, "/kiro stop"]]) {
			const inbox = new Inbox("stopped-" + stopped, assert.fail);
			const intake = new Intake({ config, inbox, claim: new Claim(config, inbox), warn: assert.fail, hooked: () => true });
			intake.polled();
			intake.take({ ...from, MessageSid: "1", RawBody: "earlier" });
			if (stopped) intake.see({ content: "/stop", messageId: "3", senderId: "7" }, { channelId: "telegram", conversationId: from.OriginatingTo });
			intake.take({ ...from, MessageSid: "4", RawBody: "/kiro", ChannelStructuredContext: history });
			assert.deepStrictEqual(inbox.entries.map(({ text }) => text), ["earlier", want, "/kiro"]);
		}`)
}
