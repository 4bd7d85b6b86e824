package opencode

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"net"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"kirohook/bridge"
	"kirohook/bridge/machine"
	"kirohook/bridge/state"
)

// v1 is one folder of an OpenCode 1, reached through its plugin.
type v1 struct {
	*connection
	api
	tunnel    *tunnel
	directory string
	// tellsRunning is false for a plugin that is too old for it.
	tellsRunning bool
	// gates says that the plugin holds the calls of gated tools for this bridge.
	gates bool
	// ohMy is the answer of hasOhMy, once there is one.
	ohMy atomic.Pointer[bool]
	// shown is the session that was last put on the screen, if any.
	shown atomic.Pointer[string]

	// handed maps the keys of prompts that OpenCode accepted, and may not
	// have stored yet, to their messages.
	handed sync.Map
}

func serveTunnel(ctx context.Context, socket net.Conn, log *slog.Logger, attach func(bridge.Agent)) error {
	ctx, cancel := context.WithCancel(ctx)
	var reading sync.WaitGroup
	defer reading.Wait()
	defer cancel()
	context.AfterFunc(ctx, func() { _ = socket.Close() })

	t := newTunnel(socket)
	greeting, err := t.greeting()
	if errors.Is(err, io.EOF) {
		return nil
	} else if err != nil {
		return err
	}
	v := &v1{tunnel: t, api: t.call, directory: greeting.Directory, tellsRunning: greeting.Running}
	v.connection = newConnection(v, log.With("opencode", greeting.PID))
	v.leavesRequests = true
	arguments := machine.Arguments(greeting.PID)
	if v.headless = isHeadless(arguments); hasAutoFlag(arguments) {
		v.automatic.assume(v.directory)
	}
	if !greeting.Client {
		v.api = func(context.Context, call) (int, []byte, error) {
			return 0, nil, fmt.Errorf("%w: %w", state.ErrRefused, errNoClient)
		}
	}
	v.gates = greeting.Gate && greeting.Client
	reading.Go(func() {
		defer close(v.queue)
		defer close(t.closed)
		if err := v.read(ctx); !errors.Is(err, io.EOF) && ctx.Err() == nil {
			v.log.Warn("lost the connection to OpenCode", "error", err)
		}
		_ = socket.Close()
	})

	if v.gates {
		// A failed write ends the connection, which the next call notices.
		_ = t.send(func() any { return object{"gate": true} })
	}
	var health struct{ Version string }
	warnings := greeting.warnings()
	if err := v.get(ctx, "/global/health", &health); lost(err) {
		return err
	} else if greeting.Client {
		warnings = append(warnings, versionWarnings(health.Version)...)
	}
	server, _, _ := strings.Cut(greeting.Tmux, ",")
	v.info = state.Agent{
		ID: fmt.Sprintf("%d:%s", greeting.PID, greeting.Directory), Version: health.Version,
		PID: greeting.PID, Directory: greeting.Directory, Pane: greeting.Pane, Tmux: server,
		WarningTexts: warnings, Broken: !greeting.Client,
	}
	reading.Go(func() { v.showAgain(ctx) })
	v.run(ctx, v, attach)
	return nil
}

func (v *v1) read(ctx context.Context) error {
	for {
		line, err := readLine(v.tunnel.reader)
		if err != nil {
			return err
		}
		var f frame
		var s *signal
		if err = json.Unmarshal(line, &f); err == nil && f.Event != nil {
			s, err = v.decode(f)
		} else if result := v.tunnel.take(f.Result); result != nil {
			result <- f
		}
		if err != nil {
			v.log.Warn("skipping an event from OpenCode", "error", err)
		}
		if err != nil || s == nil {
			continue
		}
		if seq := f.Seq; seq != 0 {
			s.handed = func() { v.tunnel.acknowledge(seq) }
		}
		if err := v.enqueue(ctx, s, len(line)); err != nil {
			return err
		}
	}
}

func (v *v1) Stream(on bool) {
	if v.streaming.Swap(on) != on {
		// A failed write ends the connection, which is how the bridge hears of it.
		go func() { _ = v.tunnel.send(func() any { return object{"stream": v.streaming.Load()} }) }()
	}
}

func (v *v1) session(ctx context.Context, id string) (state.Session, error) {
	var s wireSession
	err := v.get(ctx, route("/session/%s", id), &s, "summary", "revert")
	return s.state(), err
}

func (v *v1) survey(ctx context.Context) (survey, error) {
	var (
		permissions, questions []v1Ask
		statuses               map[string]v1Status
		recent                 []wireSession
	)
	// Requests are read before statuses, so that none seems to be of an idle session.
	if err := v.get(ctx, "/permission", &permissions,
		"metadata.files.before", "metadata.files.after", "metadata.files.patch", "metadata.files.diff"); err != nil {
		return survey{}, err
	}
	if err := v.get(ctx, "/question", &questions); err != nil {
		return survey{}, err
	}
	held, err := v.heldAsks(ctx)
	if err != nil {
		return survey{}, err
	}
	if err := v.get(ctx, "/session/status", &statuses); err != nil {
		return survey{}, err
	}
	query := fmt.Sprintf("/session?roots=true&limit=%d&directory=%s", recentSessions, url.QueryEscape(v.directory))
	if err := v.get(ctx, query, &recent, "summary", "revert"); err != nil {
		return survey{}, err
	}
	found := survey{asks: held, busy: map[string]state.Session{}, recent: sessionStates(recent), directories: []string{v.directory}}
	for _, a := range append(permissions, questions...) {
		found.asks = append(found.asks, a.ask(v.directory))
	}
	for id, status := range statuses {
		switch status.Type {
		case "idle":
		case "retry":
			found.busy[id] = state.Session{State: state.Retrying, Problem: shorten(status.Message, maxReason), RetryAt: moment(int64(status.Next))}
		default:
			found.busy[id] = state.Session{State: state.Working}
		}
	}
	return found, nil
}

func (v *v1) modes(ctx context.Context, _ string) ([]mode, error) {
	var agents []struct {
		Name, Mode string
		Hidden     bool
		Permission []struct{ Permission, Pattern, Action string }
	}
	err := v.get(ctx, "/agent", &agents, "prompt", "options", "description")
	modes := make([]mode, len(agents))
	for i, a := range agents {
		modes[i] = mode{id: a.Name, name: a.Name, primary: a.Mode != "subagent" && !a.Hidden}
		for _, r := range a.Permission {
			modes[i].rules = append(modes[i].rules, rule{r.Permission, r.Pattern, r.Action})
		}
	}
	return modes, err
}

func (v *v1) Choices(ctx context.Context, directory string) (state.Choices, error) {
	var config struct {
		Providers []struct {
			ID     string
			Models map[string]struct{ Name string }
		}
	}
	// The providers' keys stay in OpenCode.
	if err := v.get(ctx, "/config/providers", &config, "providers.key", "providers.options"); err != nil {
		return state.Choices{}, err
	}
	var commands []slashCommand
	if err := v.get(ctx, "/command", &commands, "template"); err != nil {
		return state.Choices{}, err
	}
	modes, err := v.modes(ctx, directory)
	choices := state.Choices{Models: []state.Choice{}, Modes: modeChoices(modes), Commands: commandChoices(commands)}
	for _, provider := range config.Providers {
		for _, id := range slices.Sorted(maps.Keys(provider.Models)) {
			choices.Models = append(choices.Models, state.Choice{ID: provider.ID + "/" + id, Name: cmp.Or(provider.Models[id].Name, id)})
		}
	}
	return choices, err
}
