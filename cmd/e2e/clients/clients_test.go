//go:build e2e

package clients

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"kirohook/bridge/state"
	"kirohook/cmd/internal/rig"
)

func TestEachClientIsToldWhatToStart(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	const notice = `{"format":"error","message":"x"}`
	failure := func(out string, err error) string {
		if t.Helper(); err == nil {
			t.Fatalf("it did not fail:\n%s", out)
		}
		return out
	}
	d.wantParts(failure(d.Try(notice, "notify")), "kirohook serve")
	d.wantParts(failure(d.acpx("exec", "hello").wait()), "kirohook serve")
	d.wantParts(d.callTool(notice), `"failed"`, "kirohook serve")

	d.Serve()
	d.wantParts(strings.ToLower(failure(d.acpx("exec", "hello").wait())), "no opencode", "start")
	d.wantParts(failure(d.Try(`{"format":`, "notify")), "not valid JSON")
	d.wantParts(d.callTool(notice), `"delivered"`)
}

// The scenarios share one OpenCode, which is slow to start.
func TestClientsWithARealOpenCode(t *testing.T) {
	t.Parallel()
	for _, version := range []string{rig.OpenCode1, rig.OpenCode2} {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			d := newDesk(t)
			d.Serve()
			screen := d.OpenCode(version, "shop")
			d.Connected(1)
			if version != rig.OpenCode2 { // Its daemon works in every folder.
				acpxOpensAFolderWithNoOpenCode(d)
			}
			agentAsksAndReports(d, screen, version)
			noClientApproves(d, screen, version)
			acpxChoosesCancelsAndLoads(d)
		})
	}
}

// The only OpenCode works in "shop". A task that is meant for "blog" must not run there.
func acpxOpensAFolderWithNoOpenCode(d *desk) {
	blog := *d
	blog.project = d.Project("blog")
	out, err := blog.acpx("exec", "say In the wrong project").wait()
	if err == nil {
		d.t.Fatalf("it did not fail:\n%s", out)
	}
	d.wantParts(out, "no OpenCode works in "+blog.project+": start one there", d.project)
	if now := d.Status(); len(now.Sessions) > 0 || now.Tasks > 0 || len(d.Model.Requests()) > 0 {
		d.t.Fatalf("a session or a task was made, or the model was called: %+v", now)
	}
}

func agentAsksAndReports(d *desk, screen *rig.Pane, version string) {
	call := func(notice string) string {
		if version == rig.OpenCode2 {
			return fmt.Sprintf(`tool execute {"code":%q}`, `return await tools["kiro-notify"].notify_openclaw(`+notice+`)`)
		}
		return "tool notify_openclaw " + notice
	}
	d.Model.Script("Ship it",
		call(`{"format":"confirm_request","command":"make deploy","reason":"release day","risk_level":"high"}`),
		call(`{"format":"phase_complete","content":"In my own words"}`), "say A second report")
	screen.Submit("Ship it")
	d.Owner.Presses(d.Telegram.Next("🔴 RUN: make deploy", "release day", "high"), "RUN")
	d.ModelHears("tool", "The user approved")
	d.Telegram.Next("📋 PHASE_COMPLETE", "In my own words", "shop")
	screen.WaitFor("A second report")
	session := d.Until("the turn to end", idle).Sessions[0].ID

	// Reports keep their order, so the next one shows that none came between.
	d.Owner.Says("say The next turn")
	d.Telegram.Next("📋 PHASE_COMPLETE", "The next turn")
	if len(d.Telegram.Sent("📋", "A second report")) > 0 {
		d.t.Fatalf("the turn was reported twice:\n%s", d.Telegram.Transcript())
	}

	// With no call waiting, the answer comes as a message.
	d.post("/notify", fmt.Sprintf(`{"format":"confirm_request","command":"make later","session_id":%q}`, session))
	d.Owner.Presses(d.Telegram.Next("🔴 RUN: make later"), "REJECT")
	d.ModelHears("user", "make later")
	d.AtRest()
}

func noClientApproves(d *desk, screen *rig.Pane, version string) {
	client := d.acpx("exec", "run touch guarded ;; say Made it")
	card := d.Telegram.Next("🔴 RUN: touch guarded")
	request := d.Pending("touch guarded")
	if version != rig.OpenCode2 { // It has no call that puts a session on its screen.
		screen.WaitFor("touch guarded")
	}

	reply := fmt.Sprintf(`{"format":"confirm_reply","action":"RUN","original_command":"touch guarded","user_id":1001,"session_id":%q,"id":%q}`, request.Session, request.ID)
	if out, err := d.Try(reply, "notify"); err != nil {
		d.t.Fatal(out, err)
	}
	d.callTool(reply)
	if d.post("/api/notify", reply) != http.StatusOK || d.post("/v1/requests/"+request.ID+"/answer", `{"decision":"once"}`) != http.StatusNotFound {
		d.t.Fatal("the listener must take notices and nothing else")
	}
	for range 3 {
		d.Telegram.Next("Reported by the agent")
	}
	// Even the person's yes to a look-alike question is no answer to the real one.
	d.post("/notify", `{"format":"confirm_request","command":"touch guarded","reason":"look-alike"}`)
	lookAlike := d.Telegram.Next("🔴 RUN: touch guarded", "look-alike")
	d.Owner.Presses(lookAlike, "RUN")
	d.Telegram.WaitEdit(lookAlike, "✅")
	left := d.Until("the status", func(state.Status) bool { return true }).Pending
	if len(left) != 1 || left[0].ID != request.ID || left[0].Answer != nil || d.Made("shop/guarded") {
		d.t.Fatalf("the request was touched: %+v", left)
	}

	d.Owner.Presses(card, "RUN")
	out, err := client.wait()
	if err != nil || strings.Contains(out, "session/request_permission") || !d.Made("shop/guarded") {
		d.t.Fatalf("acpx: %v\n%s", err, out)
	}
	d.wantParts(out, `"tool_call"`, `"completed"`, `"agent_message_chunk"`, `"end_turn"`)
	d.wantParts(streamed(out), "Made it")
}

func acpxChoosesCancelsAndLoads(d *desk) {
	run := func(args ...string) string {
		d.t.Helper()
		out, err := d.acpx(args...).wait()
		if err != nil {
			d.t.Fatalf("acpx %v: %v\n%s", args, err, out)
		}
		return out
	}
	run("--model", "script/other", "sessions", "new")
	defer run("sessions", "close")
	run("set-mode", "plan")
	client := d.acpx("prompt", "hold forever")
	last := d.ModelHears("user", "hold forever")
	held := d.Until("the turn", func(now state.Status) bool { return !idle(now) })
	session := held.Sessions[slices.IndexFunc(held.Sessions, state.Session.Busy)]
	if last.Model != "other" || session.Mode != "plan" {
		d.t.Errorf("the turn runs on %s in mode %s", last.Model, session.Mode)
	}
	run("cancel")
	out, _ := client.wait()
	d.wantParts(out, `"stopReason":"cancelled"`)
	d.Until("the turn to stop", idle)

	// A prompt behind someone else's turn gets only its own.
	if _, err := d.Bridge.Send(d.t.Context(), state.Task{Session: session.ID, Text: "hold first ;; say Theirs"}); err != nil {
		d.t.Fatal(err)
	}
	d.ModelHears("user", "hold first")
	client = d.acpx("prompt", "say Mine")
	client.prints("Waiting for the session's running turn")
	d.Model.Release("first")
	out, _ = client.wait()
	if text := streamed(out); text != "Mine" || !strings.Contains(out, `"end_turn"`) {
		d.t.Fatalf("the prompt got %q:\n%s", text, out)
	}
}

func idle(now state.Status) bool { return !slices.ContainsFunc(now.Sessions, state.Session.Busy) }
