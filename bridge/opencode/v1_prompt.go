package opencode

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"kirohook/bridge/state"
)

// Open makes the session in this OpenCode's own folder.
func (v *v1) Open(ctx context.Context, _ string) (state.Session, error) {
	var made wireSession
	if err := v.post(ctx, "/session", object{}, &made); err != nil {
		return state.Session{}, err
	}
	v.show(ctx, made.ID)
	session := made.state()
	session.State = state.Idle
	return session, nil
}

func (v *v1) Abort(ctx context.Context, session state.Session) error {
	return v.post(ctx, route("/session/%s/abort", session.ID), object{}, nil)
}

func (v *v1) Prompt(ctx context.Context, p state.Prompt) error {
	if id, ok := v.handed.Load(p.Key); ok {
		return v.awaitStored(ctx, p, id.(string), nil)
	}
	had, err := v.choice(ctx, p.Session.ID)
	if err != nil {
		return err
	}
	if p.Again {
		if sent, err := v.sent(ctx, p); sent || err != nil {
			return err
		}
	}
	if chooses(p) {
		offered, err := v.Choices(ctx, "")
		if err = cmp.Or(err, checkOffered(p, offered)); err != nil {
			return err
		}
	}
	body, media, err := v1Body(p, had.with(p))
	if err != nil {
		return err
	}
	v.show(ctx, p.Session.ID)
	// OpenCode 1.1 answers only a message that sorts after the assistant's last.
	id := messageID(p.Key, time.Now())
	body["messageID"] = id
	path := route("/session/%s/prompt_async", p.Session.ID)
	if p.Command != "" {
		// This call answers only when the turn ends.
		path = route("/session/%s/command", p.Session.ID)
	}

	v.handed.Store(p.Key, id)
	answered := make(chan error, 1)
	posting, stop := context.WithCancel(ctx)
	var poster sync.WaitGroup
	defer poster.Wait()
	defer stop()
	poster.Go(func() {
		answered <- v.do(posting, call{Method: http.MethodPost, URL: path, Body: body, Enclosures: media, Drop: []string{"parts"}}, nil)
	})
	return v.awaitStored(ctx, p, id, answered)
}

// awaitStored waits for a task's message, since OpenCode accepts a task before it stores it.
func (v *v1) awaitStored(ctx context.Context, p state.Prompt, id string, answered <-chan error) error {
	var failed error
	for wait, waited := 5*time.Millisecond, time.Duration(0); waited < callTimeout; wait = min(2*wait, time.Second) {
		select {
		case err := <-answered:
			if !lost(err) {
				failed = err
			}
		case <-time.After(wait):
			waited += wait
		case <-ctx.Done():
			return ctx.Err()
		}
		_, err := v.message(ctx, p.Session.ID, id)
		switch {
		case err == nil:
			v.handed.Delete(p.Key)
			return nil
		case !errors.Is(err, state.ErrNotFound):
			// Whatever failed the prompt may fail this look too, and the prompt's error is the cause.
			return cmp.Or(failed, err)
		case failed != nil:
			v.handed.Delete(p.Key)
			return failed
		}
	}
	v.handed.Delete(p.Key)
	return fmt.Errorf("%w: OpenCode took the task but has not started it; look at its screen", state.ErrRefused)
}

// sent looks for an earlier try of a prompt.
func (v *v1) sent(ctx context.Context, p state.Prompt) (bool, error) {
	mark := keyMark(p.Key)
	isIt := func(m message) bool { return strings.HasSuffix(m.id, mark) }
	messages, err := v.lookBack(ctx, p.Session.ID, func(messages []message) bool {
		return slices.ContainsFunc(messages, isIt) || messages[0].created < p.Began.UnixMilli()
	})
	return slices.ContainsFunc(messages, isIt), err
}

// choice is what a session last ran with. A prompt that does not repeat it
// moves the session to the default mode.
func (v *v1) choice(ctx context.Context, session string) (choice, error) {
	var s wireSession
	if err := v.get(ctx, route("/session/%s", session), &s, "summary", "revert"); err != nil || s.Agent != "" {
		return s.Model.choice(s.Agent), err
	}
	fromUser := func(m message) bool { return m.user }
	messages, err := v.lookBack(ctx, session, func(messages []message) bool { return slices.ContainsFunc(messages, fromUser) })
	for _, m := range slices.Backward(messages) {
		if m.user {
			return m.choice, nil
		}
	}
	return choice{}, err
}

func v1Body(p state.Prompt, c choice) (object, []enclosure, error) {
	media, note, err := attach(p.Folder, p.Files)
	parts := []object{}
	body := object{"agent": c.mode, "variant": c.variant}
	if p.Command != "" {
		body["command"], body["model"] = p.Command, c.modelID()
	} else {
		parts = append(parts, object{"type": "text", "text": p.Text + note})
		if c.model != "" {
			body["model"] = object{"providerID": c.provider, "modelID": c.model}
		}
	}
	maps.DeleteFunc(body, func(_ string, value any) bool { return value == "" })
	if p.Command != "" {
		body["arguments"] = p.Text + note
	}
	for _, file := range media {
		parts = append(parts, object{"type": "file", "mime": file.MIME, "filename": file.Name, "url": file.url()})
	}
	body["parts"] = parts
	return body, media, err
}
