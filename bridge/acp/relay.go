package acp

import (
	"strings"

	sdk "github.com/coder/acp-go-sdk"

	"kirohook/bridge/state"
	"kirohook/bridge/visible"
)

// relay turns the events of one turn into a client's updates.
type relay struct {
	send func(sdk.SessionUpdate)
	// calls holds the tool calls that were announced, and whether each has ended.
	calls map[string]bool
	// said is whether any text went out, and paused whether a tool ran since.
	said, paused bool
}

func (r *relay) pass(event state.Event) {
	switch event.Kind {
	case state.Said:
		r.say(event.Text)
	case state.Thought:
		r.send(sdk.UpdateAgentThoughtText(event.Text))
	case state.ToolCalled:
		r.tool(*event.Tool)
	case state.Asked:
		r.send(sdk.UpdateAgentThoughtText("Waiting for an answer in KiroHook's dashboard or chat.\n"))
	case state.TurnRetrying:
		r.send(sdk.UpdateAgentThoughtText("OpenCode is retrying: " + event.Text + "\n"))
	case state.TurnEnded:
		r.end(*event.Turn)
	default:
	}
}

func (r *relay) say(text string) {
	if r.said && r.paused {
		text = "\n\n" + text // Clients join the chunks of a turn.
	}
	r.said, r.paused = true, false
	r.send(sdk.UpdateAgentMessageText(text))
}

func (r *relay) tool(call state.ToolCall) {
	id, title := sdk.ToolCallId(call.ID), visible.Line(strings.TrimSuffix(call.Name+": "+call.Subject, ": "))
	status := sdk.ToolCallStatusInProgress
	if call.Status != "running" {
		status = sdk.ToolCallStatus(call.Status)
	}
	_, announced := r.calls[call.ID]
	r.calls[call.ID] = call.Status != "running"
	if !announced {
		r.paused = true
		r.send(sdk.StartToolCall(id, title, sdk.WithStartKind(kindOf(call.Name)), sdk.WithStartStatus(sdk.ToolCallStatusInProgress)))
		if call.Status == "running" {
			return
		}
	}
	changes := []sdk.ToolCallUpdateOpt{sdk.WithUpdateTitle(title), sdk.WithUpdateStatus(status)}
	if call.Output != "" {
		changes = append(changes, sdk.WithUpdateContent([]sdk.ToolCallContent{sdk.ToolContent(sdk.TextBlock(call.Output))}))
	}
	r.send(sdk.UpdateToolCall(id, changes...))
}

func (r *relay) end(turn state.Turn) {
	for id, ended := range r.calls {
		if !ended {
			r.calls[id] = true
			r.send(sdk.UpdateToolCall(sdk.ToolCallId(id), sdk.WithUpdateStatus(sdk.ToolCallStatusFailed)))
		}
	}
	switch {
	case turn.Result == state.TurnRejected:
		r.paused = true
		r.say("The user rejected a request, which ended the turn.")
	case !r.said && turn.Reply != "":
		r.say(turn.Reply)
	}
}

func kindOf(tool string) sdk.ToolKind {
	switch tool {
	case "bash", "shell", "execute":
		return sdk.ToolKindExecute
	case "read":
		return sdk.ToolKindRead
	case "edit", "write", "patch", "apply_patch", "multiedit":
		return sdk.ToolKindEdit
	case "grep", "glob", "list", "websearch":
		return sdk.ToolKindSearch
	case "webfetch":
		return sdk.ToolKindFetch
	case "task", "subagent":
		return sdk.ToolKindThink
	}
	return sdk.ToolKindOther
}
