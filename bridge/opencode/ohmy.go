package opencode

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"kirohook/bridge/state"
)

// oh-my-opencode prompts a session by itself, and no event announces that. What is
// known of its ways is in this file, as read in its version 4.19.4.

const (
	// promptMark is in each prompt that it writes, except the one that begins with goalPrompt.
	promptMark = "<!-- OMO_INTERNAL_INITIATOR -->"
	goalPrompt = "Continue working toward the active thread goal.\n"
	// noReplyMark is in a message that it adds to a session without starting a turn.
	noReplyMark = "<!-- OMO_INTERNAL_NOREPLY -->"

	// continuesWithin covers its countdown of 2 s for open to-dos, and its pause of 6 s within a plan.
	continuesWithin = 8 * time.Second
	// wakesWithin covers its wait for a background task to be 5 s old, and then for the parent to be quiet for 5 s.
	wakesWithin = 15 * time.Second
)

// An outlook says whether a plugin will keep a session's work going once its turn has ended.
type outlook struct {
	openToDos    int
	promptWithin time.Duration
}

// mark adds the outlook to a turn. No prompt follows an abort or a rejection.
func (o outlook) mark(turn *state.Turn) {
	if turn.Result == state.TurnFinished || turn.Result == state.TurnFailed {
		turn.OpenToDos, turn.PromptWithin = o.openToDos, o.promptWithin
	}
}

// hasOhMy reports whether oh-my-opencode is loaded. OpenCode is asked once, since a reload makes a new connection.
func (v *v1) hasOhMy(ctx context.Context) bool {
	if known := v.ohMy.Load(); known != nil {
		return *known
	}
	modes, err := v.modes(ctx, v.directory)
	loaded := slices.ContainsFunc(modes, func(m mode) bool { return strings.Contains(strings.ToLower(m.id), "sisyphus") })
	if err == nil || errors.Is(err, state.ErrNotFound) {
		v.ohMy.Store(&loaded)
	}
	return loaded
}

// byPlugin reads the message, because its event comes without the text.
func (v *v1) byPlugin(ctx context.Context, session, id string) (bool, error) {
	if id == "" || !v.hasOhMy(ctx) {
		return false, nil
	}
	m, err := v.message(ctx, session, id)
	if lost(err) {
		return false, err
	}
	return m.byPlugin, nil
}

// writtenByPlugin reports whether a user's message has a text of oh-my-opencode's, and none of a person's.
func writtenByPlugin(parts []v1Part) (found bool) {
	for _, part := range parts {
		switch {
		case part.Type != "text":
		case strings.Contains(part.Text, promptMark) || strings.HasPrefix(part.Text, goalPrompt):
			found = true
		case !part.Synthetic:
			return false
		}
	}
	return found
}

func (v *v1) outlook(ctx context.Context, session string) (o outlook) {
	if !v.hasOhMy(ctx) {
		return o
	}
	var todos []struct{ Status string }
	if err := v.get(ctx, route("/session/%s/todo", session), &todos, "content"); err != nil && !lost(err) {
		v.log.Warn("cannot read a session's to-dos", "session", session, "error", err)
	}
	for _, todo := range todos {
		if todo.Status == "pending" || todo.Status == "in_progress" {
			o.openToDos++
		}
	}
	switch folder := ohMyState(filepath.Join(v.directory, ".omo")); {
	case folder.awaitsBackground(session):
		o.promptWithin = wakesWithin
	case o.openToDos > 0 || folder.hasGoal(session) || folder.followsPlan(session):
		o.promptWithin = continuesWithin
	}
	return o
}

// ohMyState is the folder in which oh-my-opencode keeps its state for a project.
type ohMyState string

// read leaves out as it is if the file is missing or of another shape.
func (folder ohMyState) read(name string, out any) {
	path := filepath.Join(string(folder), name)
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() <= maxText {
		data, _ := os.ReadFile(path)
		_ = json.Unmarshal(data, out)
	}
}

// awaitsBackground covers the background tasks that OpenCode does not show as running:
// one that is about to start, and one that has ended and whose parent has yet to be told.
func (folder ohMyState) awaitsBackground(session string) bool {
	var marker struct {
		Sources map[string]struct {
			State     string
			UpdatedAt time.Time
		}
	}
	folder.read("run-continuation/"+session+".json", &marker)
	// It rewrites the file each second while a wake is due. An aborted task can leave it active for long.
	tasks := marker.Sources["background-task"]
	return tasks.State == "active" && time.Since(tasks.UpdatedAt) < wakesWithin
}

func (folder ohMyState) hasGoal(session string) bool {
	var file struct{ Goal struct{ Status string } }
	folder.read("goal/"+session+".json", &file)
	return file.Goal.Status == "active"
}

// followsPlan reports whether its agent Atlas works through a plan in the session.
func (folder ohMyState) followsPlan(session string) bool {
	type work struct {
		Status   string
		Sessions []string `json:"session_ids"`
	}
	var file struct {
		work
		Works map[string]work
	}
	folder.read("boulder.json", &file)
	active := func(w work) bool {
		return (w.Status == "" || w.Status == "active") && (slices.Contains(w.Sessions, session) || slices.Contains(w.Sessions, "opencode:"+session))
	}
	for _, w := range file.Works {
		if active(w) {
			return true
		}
	}
	return active(file.work)
}

// isPrometheus reports whether a mode is its planner, whose full name has changed between versions.
func isPrometheus(mode string) bool { return strings.Contains(strings.ToLower(mode), "prometheus") }

// prometheusPlan is the plan that was last written in a project, if that was after a time.
// Prometheus interviews the person first, and those turns have no plan to carry out yet.
func prometheusPlan(directory string, since time.Time) (plan state.Plan) {
	for _, folder := range []string{".omo", ".sisyphus"} {
		entries, _ := os.ReadDir(filepath.Join(directory, folder, "plans"))
		for _, entry := range entries {
			name, isPlan := strings.CutSuffix(entry.Name(), ".md")
			if info, err := entry.Info(); isPlan && err == nil && info.ModTime().After(since) {
				plan, since = state.Plan{Command: "start-work", Arguments: name}, info.ModTime()
			}
		}
	}
	return plan
}

// ownWords is a task without the instructions that a keyword such as "ultrawork" has put before it.
func ownWords(task string) string {
	if i := strings.LastIndex(task, "\n\n---\n\n"); i >= 0 && strings.ContainsAny(task[:1], "<[") {
		return task[i+len("\n\n---\n\n"):]
	}
	return task
}
