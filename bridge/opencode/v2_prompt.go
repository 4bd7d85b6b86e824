package opencode

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"os"
	"slices"

	"kirohook/bridge/state"
)

// onlyProject is the one project that is open. With none or several, its error is a *state.ProjectsError.
func (v *v2) onlyProject(ctx context.Context) (string, error) {
	directories, err := v.directories(ctx)
	// The daemon's own folder is the home folder, and any call that names none loads it.
	home, _ := os.UserHomeDir()
	directories = slices.DeleteFunc(directories, func(d string) bool { return d == home })
	switch {
	case err != nil:
		return "", err
	case len(directories) != 1:
		return "", &state.ProjectsError{Directories: directories}
	}
	return directories[0], nil
}

func (v *v2) Open(ctx context.Context, directory string) (_ state.Session, err error) {
	if directory == "" {
		if directory, err = v.onlyProject(ctx); err != nil {
			return state.Session{}, err
		}
	}
	body := object{"location": object{"directory": directory}}
	var made wireSession
	if err := v.post(ctx, "/api/session", body, data(&made)); err != nil {
		return state.Session{}, err
	}
	session := made.state()
	session.State = state.Idle
	v.Show(ctx, session)
	return session, nil
}

// Show puts a session on the screens in its folder, if the plugin is installed.
func (v *v2) Show(ctx context.Context, session state.Session) {
	ctx, cancel := context.WithTimeout(ctx, pluginTimeout)
	defer cancel()
	body := object{"input": object{"sessionID": session.ID}}
	if err := v.post(ctx, "/api/rpc/kirohook/show"+in(session.Directory), body, nil); err != nil {
		v.log.Warn("cannot put a session on OpenCode's screen", "error", err)
	}
}

func (v *v2) Abort(ctx context.Context, session state.Session) error {
	return v.post(ctx, route("/api/session/%s/interrupt", session.ID), nil, nil)
}

func (v *v2) Prompt(ctx context.Context, p state.Prompt) error {
	// The daemon takes a message's id only once.
	id := messageID(p.Key, p.Began)
	if p.Again {
		if sent, err := v.sent(ctx, p, id); sent || err != nil {
			return err
		}
	}
	if chooses(p) {
		if err := v.choose(ctx, p); err != nil {
			return err
		}
	}
	media, note, err := attach(p.Folder, p.Files)
	if err != nil {
		return err
	}
	files := []object{}
	for _, file := range media {
		files = append(files, object{"uri": file.url(), "name": file.Name})
	}
	v.Show(ctx, p.Session)
	path, body := "/api/session/%s/prompt", object{"id": id, "text": p.Text + note, "files": files}
	if p.Command != "" {
		path, body = "/api/session/%s/command", object{"name": p.Command, "text": p.Text + note, "files": files}
	}
	return v.do(ctx, call{Method: http.MethodPost, URL: route(path, p.Session.ID), Body: body, Enclosures: media}, nil)
}

// sent looks for an earlier try. A slash command takes no id, so any task
// since the first try counts as that command.
func (v *v2) sent(ctx context.Context, p state.Prompt, id string) (bool, error) {
	if p.Command == "" {
		_, err := v.message(ctx, p.Session.ID, id)
		if errors.Is(err, state.ErrNotFound) {
			return false, nil
		}
		return err == nil, err
	}
	var inbox []v2Message
	if err := v.get(ctx, route("/api/session/%s/inbox", p.Session.ID), data(&inbox)); err != nil {
		return false, err
	}
	last, err := v.task(ctx, p.Session.ID, "desc")
	return slices.ContainsFunc(append(inbox, last), func(m v2Message) bool {
		return m.Type == "user" && m.Time.Created >= p.Began.UnixMilli()
	}), err
}

// choose moves a session to the mode and model that a prompt names.
func (v *v2) choose(ctx context.Context, p state.Prompt) error {
	session, err := v.session(ctx, p.Session.ID)
	if err != nil {
		return err
	}
	offered, err := v.Choices(ctx, session.Directory)
	if err = cmp.Or(err, checkOffered(p, offered)); err != nil {
		return err
	}
	if p.Mode != "" && p.Mode != session.Mode {
		if err := v.post(ctx, route("/api/session/%s/agent", session.ID), object{"agent": p.Mode}, nil); err != nil {
			return err
		}
	}
	if p.Model == "" || p.Model == session.Model {
		return nil
	}
	c := choice{}.with(p)
	return v.post(ctx, route("/api/session/%s/model", session.ID), object{"model": object{"providerID": c.provider, "id": c.model}}, nil)
}
