package opencode

import (
	"context"
	"encoding/json"
	"strings"

	"kirohook/bridge/state"
)

const (
	maxToDos = 100
	maxToDo  = 200
)

type wireTokens struct {
	Input, Output, Reasoning float64
	Cache                    struct{ Read, Write float64 }
}

func (t wireTokens) total() int64 {
	return int64(t.Input + t.Output + t.Reasoning + t.Cache.Read + t.Cache.Write)
}

// stepEnded tells how full a step has left the context. A step that was cut short counts no tokens.
func stepEnded(session string, tokens wireTokens) *signal {
	if tokens.total() <= 0 {
		return nil
	}
	info := &state.Session{ID: session, Context: state.Context{Used: tokens.total()}}
	return &signal{Event: state.Event{Kind: state.SessionSeen, Session: session, Info: info}}
}

type wireToDo struct {
	Content string
	Status  state.ToDoStatus
}

func toDoList(wire []wireToDo) *state.ToDos {
	list := state.ToDos{}
	for _, t := range wire[:min(len(wire), maxToDos)] {
		list = append(list, state.ToDo{Text: shorten(strings.Join(strings.Fields(t.Content), " "), maxToDo), Status: t.Status})
	}
	return &list
}

// toDos is the list that a completed call has written, or nil if it is another tool's.
// Version 1 has an event for this too, but plugins that are already installed do not pass it on.
func (c toolCall) toDos() *state.ToDos {
	var input struct{ Todos []wireToDo }
	if c.name != state.ToDoTool || json.Unmarshal(c.input, &input) != nil || input.Todos == nil {
		return nil
	}
	return toDoList(input.Todos)
}

// toDos reads the list of a session, whose calls may have gone unheard. It is nil if there is none.
func (v *v1) toDos(ctx context.Context, session string) *state.ToDos {
	var wire []wireToDo
	if v.get(ctx, route("/session/%s/todo", session), &wire) != nil || len(wire) == 0 {
		return nil
	}
	return toDoList(wire)
}

// window is how many tokens a session's model can hold, or 0. OpenCode is asked once for each model in a folder.
func (t *translator) window(ctx context.Context, session state.Session) int64 {
	key := session.Directory + "\x00" + session.Model
	size, known := t.windows[key]
	if known || session.Model == "" {
		return size
	}
	// Requests wait behind this call, and a card matters more than a percentage.
	ctx, cancel := context.WithTimeout(ctx, pluginTimeout)
	defer cancel()
	size, err := t.dialect.window(ctx, session.Directory, session.Model)
	if err != nil {
		t.log.Debug("cannot read a model's window", "model", session.Model, "error", err)
	}
	remember(t.windows, key, size)
	return size
}

type wireLimit struct{ Context float64 }

func (v *v1) window(ctx context.Context, _, model string) (int64, error) {
	var config struct {
		Providers []struct {
			ID     string
			Models map[string]struct{ Limit wireLimit }
		}
	}
	err := v.get(ctx, "/config/providers", &config, "providers.key", "providers.options")
	for _, provider := range config.Providers {
		if id, found := strings.CutPrefix(model, provider.ID+"/"); found {
			return int64(provider.Models[id].Limit.Context), nil
		}
	}
	return 0, err
}

func (v *v2) window(ctx context.Context, directory, model string) (int64, error) {
	var models []struct {
		ID, ProviderID string
		Limit          wireLimit
	}
	err := v.get(ctx, "/api/model"+in(directory), data(&models))
	for _, m := range models {
		if m.ProviderID+"/"+m.ID == model {
			return int64(m.Limit.Context), nil
		}
	}
	return 0, err
}
