//go:build e2e

package routes

import (
	"errors"
	"os"
	"testing"

	"kirohook/bridge/openclaw"
	"kirohook/cmd/internal/rig"
)

// withInbox runs JavaScript that has the plugin's Inbox, an inbox of format 1 in the folder "kept",
// and the claims and inboxes of two machines in the folder "claimed".
func withInbox(t *testing.T, script string) {
	t.Helper()
	home := rig.NewHome(t)
	err := errors.Join(os.CopyFS(home.Path("plugin"), openclaw.Plugin()),
		os.CopyFS(home.Path("kept"), os.DirFS("testdata/format1")), os.CopyFS(home.Path("claimed"), os.DirFS("testdata/claims1")))
	if err != nil {
		t.Fatal(err)
	}
	home.Write("check.mjs", `
		import assert from "node:assert";
		import fs from "node:fs";
		import { Inbox } from "./plugin/inbox.js";`+script)
	if out, err := home.Command("env", "node", "check.mjs").CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestThePluginOpensAnInboxOfFormat1(t *testing.T) {
	withInbox(t, `
		const { entries, notes } = JSON.parse(fs.readFileSync("kept/inbox.json"));
		const inbox = new Inbox("kept", assert.fail);
		assert.deepStrictEqual([inbox.entries, inbox.notes], [entries, notes]);`)
}

// The read error is faked, because a file's mode does not stop root.
func TestAnInboxThatMayNotBeReadIsNotOverwritten(t *testing.T) {
	withInbox(t, `
		const read = fs.readFileSync, before = read("kept/inbox.json", "utf8");
		fs.readFileSync = () => { throw new Error("EACCES"); };
		new Inbox("kept", () => {}).add({ key: "new" });
		assert.deepStrictEqual(fs.globSync("kept/*.unread").map((path) => read(path, "utf8")), [before]);`)
}
