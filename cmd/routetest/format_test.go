//go:build e2e

package routetest

import (
	"errors"
	"os"
	"testing"

	"kirohook/bridge/openclaw"
	"kirohook/cmd/internal/rig"
)

func TestThePluginOpensAnInboxOfFormat1(t *testing.T) {
	home := rig.NewHome(t)
	if err := errors.Join(os.CopyFS(home.Path("plugin"), openclaw.Plugin()), os.CopyFS(home.Path("kept"), os.DirFS("testdata/format1"))); err != nil {
		t.Fatal(err)
	}
	home.Write("check.mjs", `
		import assert from "node:assert";
		import fs from "node:fs";
		import { Inbox } from "./plugin/inbox.js";
		const { entries, notes } = JSON.parse(fs.readFileSync("kept/inbox.json"));
		const inbox = new Inbox("kept", assert.fail);
		assert.deepStrictEqual([inbox.entries, inbox.notes], [entries, notes]);`)
	if out, err := home.Command("env", "node", "check.mjs").CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
