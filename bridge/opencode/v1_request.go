package opencode

import (
	"cmp"
	"context"
	"encoding/json"

	"kirohook/bridge/state"
)

// v1Ask is a permission, or a question if it has Questions.
type v1Ask struct {
	ID, SessionID, Permission string
	Patterns, Always          []string
	Metadata                  json.RawMessage
	Tool                      struct{ MessageID, CallID string }
	Questions                 []struct {
		Question, Header string
		Options          []state.Option
		Multiple         bool
		Custom           *bool
	}
}

func (w v1Ask) ask(directory string) ask {
	a := ask{message: w.Tool.MessageID, call: w.Tool.CallID, details: details(w.Metadata), Request: state.Request{
		Source: w.ID, Session: w.SessionID, Kind: w.Permission, Targets: w.Patterns, Always: w.Always, Directory: directory,
	}}
	if w.Questions != nil {
		a.Kind = state.KindQuestion
	}
	for _, q := range w.Questions {
		a.Questions = append(a.Questions, state.Question{
			Header: q.Header, Text: q.Question, Options: q.Options, Several: q.Multiple, Custom: q.Custom == nil || *q.Custom,
		})
	}
	var metadata struct {
		Command, Filepath, Diff string
		Files                   []struct{ FilePath, MovePath string }
	}
	// Each tool has metadata of its own shape. What does not fit stays empty.
	_ = json.Unmarshal(w.Metadata, &metadata)
	switch a.Kind {
	case state.KindBash, state.KindOutside:
		a.Command = metadata.Command
	case state.KindEdit:
		// Patterns are relative to the repository, which need not be the folder.
		var paths []string
		for _, file := range metadata.Files {
			if paths = append(paths, file.FilePath); file.MovePath != "" {
				paths = append(paths, file.MovePath)
			}
		}
		if paths == nil && metadata.Filepath != "" {
			paths = []string{metadata.Filepath}
		}
		if a.Diff = metadata.Diff; paths != nil {
			a.Targets = paths
		}
	}
	return a
}

func (v *v1) Reply(ctx context.Context, request state.Request, answer state.Answer) error {
	v.automatic.replying(request.Source)
	switch {
	case request.Gated != "":
		return v.release(ctx, request, answer)
	case request.Kind != state.KindQuestion:
		return v.post(ctx, route("/permission/%s/reply", request.Source), decision("reply", answer), nil)
	case answer.Decision == state.Reject:
		return v.post(ctx, route("/question/%s/reject", request.Source), object{}, nil)
	}
	answers := make([][]string, cmp.Or(len(request.Questions), len(answer.Choices)))
	for i := range answers {
		answers[i] = append([]string{}, chosen(answer, i)...)
	}
	return v.post(ctx, route("/question/%s/reply", request.Source), object{"answers": answers}, nil)
}
