package opencode

import (
	"context"

	"kirohook/bridge/state"
)

// Note adds a message that starts no turn. It is synthetic, so that it is not taken for a person's task.
// Like a prompt, it repeats the session's mode and model, or OpenCode would go back to the defaults.
func (v *v1) Note(ctx context.Context, session state.Session, text string) error {
	had, err := v.choice(ctx, session.ID)
	if err != nil {
		return err
	}
	body, _, err := v1Body(state.Prompt{}, had)
	if err != nil {
		return err
	}
	body["noReply"], body["parts"] = true, []object{{"type": "text", "text": text, "synthetic": true}}
	return v.post(ctx, route("/session/%s/message", session.ID), body, nil)
}

// Note adds a message that starts no turn.
func (v *v2) Note(ctx context.Context, session state.Session, text string) error {
	return v.post(ctx, route("/api/session/%s/synthetic", session.ID), object{"text": text, "resume": false}, nil)
}
