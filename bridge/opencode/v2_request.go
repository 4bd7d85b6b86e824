package opencode

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"

	"kirohook/bridge/state"
)

type v2Permission struct {
	ID, SessionID, Action, Message string
	Resources, Save                []string
	Metadata                       json.RawMessage
	Source                         struct{ MessageID, ID string }
}

// v2Kind is the bridge's name for one of version 2's permissions.
func v2Kind(action string) string {
	if action == "shell" {
		return state.KindBash
	}
	return action
}

func (p v2Permission) ask(directory string) ask {
	a := ask{message: p.Source.MessageID, call: p.Source.ID, version2: true, details: details(p.Metadata), Request: state.Request{
		Source: p.ID, Session: p.SessionID, Kind: v2Kind(p.Action), Reason: p.Message,
		Targets: p.Resources, Always: p.Save, Lasting: len(p.Save) > 0, Directory: directory,
	}}
	if a.Kind != state.KindEdit {
		return a
	}
	var metadata struct{ Files []fileDiff }
	// An edit of another shape is shown by its tool's input.
	_ = json.Unmarshal(p.Metadata, &metadata)
	a.Diff = joinPatches(metadata.Files)
	return a
}

func (v *v2) form(ctx context.Context, session, id string) (form v2Form, err error) {
	err = v.get(ctx, route("/api/session/%s/form/%s", session, id), data(&form))
	return form, err
}

func (v *v2) Reply(ctx context.Context, request state.Request, answer state.Answer) error {
	if request.Kind != state.KindQuestion {
		v.automatic.replying(request.Source)
		return v.post(ctx, route("/api/session/%s/permission/%s/reply", request.Session, request.Source), decision("decision", answer), nil)
	}
	form, err := v.form(ctx, request.Session, request.Source)
	if err == nil && form.State.Status != "pending" {
		err = fmt.Errorf("%w: the form is settled", state.ErrNotFound)
	}
	if err != nil {
		return err
	}
	path := route("/api/session/%s/form/%s", request.Session, request.Source)
	if answer.Decision != state.Reject {
		return v.post(ctx, path+"/reply", object{"answer": form.values(answer)}, nil)
	}
	if answer.Message != "" {
		path += "?message=" + url.QueryEscape(answer.Message)
	}
	return v.do(ctx, call{Method: http.MethodDelete, URL: path}, nil)
}
