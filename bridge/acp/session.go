package acp

import (
	"context"
	"fmt"
	"path/filepath"

	sdk "github.com/coder/acp-go-sdk"

	"kirohook/bridge/state"
)

// replayed is how many of a loaded session's last messages the client gets.
const replayed = 200

// session is one that the client has opened or loaded.
type session struct {
	directory   string
	model, mode option
	// cancel ends its last prompt.
	cancel context.CancelFunc
}

func (a *agent) NewSession(ctx context.Context, in sdk.NewSessionRequest) (sdk.NewSessionResponse, error) {
	id, s, err := a.attach(ctx, in.Cwd, func() (state.Session, error) { return a.bridge.Open(ctx, in.Cwd) })
	return sdk.NewSessionResponse{SessionId: id, ConfigOptions: s.options(), Modes: s.modes()}, err
}

func (a *agent) ResumeSession(ctx context.Context, in sdk.ResumeSessionRequest) (sdk.ResumeSessionResponse, error) {
	_, s, err := a.attach(ctx, in.Cwd, func() (state.Session, error) { return a.bridge.Load(ctx, string(in.SessionId), in.Cwd) })
	return sdk.ResumeSessionResponse{ConfigOptions: s.options(), Modes: s.modes()}, err
}

func (a *agent) LoadSession(ctx context.Context, in sdk.LoadSessionRequest) (sdk.LoadSessionResponse, error) {
	resumed, err := a.ResumeSession(ctx, sdk.ResumeSessionRequest{SessionId: in.SessionId, Cwd: in.Cwd})
	if err != nil {
		return sdk.LoadSessionResponse{}, err
	}
	lines, err := a.bridge.Transcript(ctx, string(in.SessionId), replayed)
	if err != nil {
		return sdk.LoadSessionResponse{}, failure(err)
	}
	for i, line := range lines {
		if i > 0 && lines[i-1].FromUser == line.FromUser {
			line.Text = "\n\n" + line.Text // Clients join chunks from one speaker.
		}
		if line.FromUser {
			a.tell(ctx, in.SessionId, sdk.UpdateUserMessageText(line.Text))
		} else {
			a.tell(ctx, in.SessionId, sdk.UpdateAgentMessageText(line.Text))
		}
	}
	return sdk.LoadSessionResponse{ConfigOptions: resumed.ConfigOptions, Modes: resumed.Modes}, nil
}

// CloseSession only forgets it: the session is still the person's, in OpenCode.
func (a *agent) CloseSession(_ context.Context, in sdk.CloseSessionRequest) (sdk.CloseSessionResponse, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if cancel := a.sessions[in.SessionId].cancel; cancel != nil {
		cancel()
	}
	delete(a.sessions, in.SessionId)
	return sdk.CloseSessionResponse{}, nil
}

func (a *agent) attach(ctx context.Context, directory string, find func() (state.Session, error)) (sdk.SessionId, session, error) {
	if !filepath.IsAbs(directory) {
		return "", session{}, invalid(fmt.Errorf("cwd must be an absolute path, not %q", directory))
	}
	choices, err := a.bridge.Choices(ctx, directory)
	if err != nil {
		return "", session{}, failure(err)
	}
	found, err := find()
	if err == nil { // An earlier choice may still wait for its prompt.
		found, err = a.bridge.Choose(ctx, found.ID, "", "")
	}
	if err != nil {
		return "", session{}, failure(err)
	}
	id := sdk.SessionId(found.ID)
	a.mu.Lock()
	defer a.mu.Unlock()
	a.sessions[id] = session{
		directory: directory,
		model:     option{choices: choices.Models, current: found.Model},
		mode:      option{choices: choices.Modes, current: found.Mode},
		cancel:    a.sessions[id].cancel,
	}
	return id, a.sessions[id], nil
}

// change edits a session, and returns it as it then is.
func (a *agent) change(id sdk.SessionId, edit func(*session) error) (session, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	s, ok := a.sessions[id]
	if !ok {
		return s, invalid(fmt.Errorf("session %q is not open: call session/new or session/load first", id))
	}
	if err := edit(&s); err != nil {
		return s, invalid(err)
	}
	a.sessions[id] = s
	return s, nil
}
