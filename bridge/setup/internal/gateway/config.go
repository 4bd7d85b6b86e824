package gateway

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/titanous/json5"

	"kirohook/bridge/config"
	"kirohook/bridge/locale"
	"kirohook/bridge/setup/internal/files"
	"kirohook/bridge/setup/internal/mergepatch"
)

// A localGateway is this user's OpenClaw, as read from its files.
type localGateway struct {
	folder, file string
	config       mergepatch.Object
	commented    bool
	// needsRestart is true if OpenClaw asked for a restart after the last patch.
	needsRestart bool
}

func (in *Installer) locate() *localGateway {
	expand := func(variable, home string) string {
		path := strings.TrimSpace(os.Getenv(variable))
		if path == "~" || strings.HasPrefix(path, "~/") {
			return home + path[1:]
		}
		return path
	}
	home, name := cmp.Or(expand("OPENCLAW_HOME", in.Home), in.Home), ".openclaw"
	if profile := os.Getenv("OPENCLAW_PROFILE"); profile != "" && profile != "default" {
		name += "-" + profile
	}
	folder := cmp.Or(expand("OPENCLAW_STATE_DIR", home), filepath.Join(home, name))
	return &localGateway{folder: folder, file: cmp.Or(expand("OPENCLAW_CONFIG_PATH", home), filepath.Join(folder, "openclaw.json"))}
}

// read parses the config itself, because `openclaw config get` takes seconds and
// hides the token.
func (g *localGateway) read() (err error) {
	value, err := g.load(g.file, 0)
	members, ok := value.(mergepatch.Object)
	if err == nil && !ok {
		err = fmt.Errorf("%s must hold one object, in { }. The file was left alone", g.file)
	}
	g.config = members
	return err
}

func (g *localGateway) load(path string, depth int) (value any, err error) {
	const maxIncludes = 10
	data, err := config.ReadFile(path)
	if data = bytes.TrimPrefix(data, []byte("\ufeff")); err != nil || len(bytes.TrimSpace(data)) == 0 {
		return mergepatch.Object{}, err
	} else if depth > maxIncludes {
		return nil, fmt.Errorf("%s includes itself", path)
	}
	if err := json5.Unmarshal(append(data, '\n'), &value); err != nil {
		at := len(data)
		if syntax, ok := errors.AsType[*json5.SyntaxError](err); ok {
			at = min(at, max(0, int(syntax.Offset)-1))
		}
		return nil, fmt.Errorf("%s line %d is not valid JSON5: mend it there or just before. The file was left alone", path, bytes.Count(data[:at], []byte("\n"))+1)
	}
	if !json.Valid(mergepatch.Encode(value)) {
		return nil, fmt.Errorf("%s holds a value that JSON cannot, such as Infinity or NaN: replace it. The file was left alone", path)
	}
	// Each "://" is in an address; any other "//" is most likely a comment.
	g.commented = g.commented || bytes.Count(data, []byte("//")) > bytes.Count(data, []byte("://")) || bytes.Contains(data, []byte("/* "))
	return g.include(value, filepath.Dir(path), depth)
}

// include replaces each "$include" with the contents of the files that it names.
func (g *localGateway) include(value any, folder string, depth int) (any, error) {
	members, ok := value.(mergepatch.Object)
	if !ok {
		return value, nil
	}
	names, list := members["$include"].([]any)
	if name, one := members["$include"].(string); one && !list {
		names = []any{name}
	}
	delete(members, "$include")
	var whole any = mergepatch.Object{}
	for _, name := range names {
		path := fmt.Sprint(name)
		if !filepath.IsAbs(path) {
			path = filepath.Join(folder, path)
		}
		part, err := g.load(path, depth+1)
		if err != nil {
			return nil, err
		}
		whole = overlay(whole, part)
	}
	for name, inner := range members {
		var err error
		if members[name], err = g.include(inner, folder, depth); err != nil {
			return nil, err
		}
	}
	if len(members) == 0 {
		return whole, nil
	}
	return overlay(whole, members), nil
}

// overlay merges an object into what is below it. An included file may also hold
// a list or a plain value, which replaces what is below it.
func overlay(below, above any) any {
	patch, isObject := above.(mergepatch.Object)
	if !isObject {
		return above
	}
	base, _ := below.(mergepatch.Object)
	return mergepatch.Apply(base, patch)
}

// token returns the gateway's hooks.token, and whether one is set. A token that is
// set is empty if it comes from a variable that only the gateway has.
func (g *localGateway) token() (token string, set bool) {
	value := mergepatch.LookUp(g.config, "hooks", "token")
	token, _ = value.(string)
	if strings.Contains(token, "${") {
		// If there is text around the variable, the look-up finds nothing and the token stays empty.
		token = os.Getenv(strings.TrimSuffix(strings.TrimPrefix(token, "${"), "}"))
	}
	return strings.TrimSpace(token), value != nil && value != ""
}

// patch has OpenClaw apply a merge patch to its own config, so that OpenClaw also
// validates the result.
func (g *localGateway) patch(ctx context.Context, patch mergepatch.Object) error {
	// Ctrl-C must not interrupt the write, so the command has its own context and process group.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, "openclaw", "config", "patch", "--stdin")
	command.SysProcAttr, command.WaitDelay = &syscall.SysProcAttr{Setpgid: true}, time.Second
	command.Stdin = bytes.NewReader(mergepatch.Encode(patch)) // An argument would show the token to `ps`.
	if info, err := os.Lstat(g.file); err == nil && info.Mode()&os.ModeSymlink != 0 {
		// OpenClaw would replace a symlink with a plain file, so it is given the link's target.
		command.Env = append(os.Environ(), "OPENCLAW_STATE_DIR="+g.folder, "OPENCLAW_CONFIG_PATH="+files.Resolve(g.file))
	}
	out, err := command.CombinedOutput()
	if err == nil {
		g.needsRestart = bytes.Contains(out, []byte("Restart the gateway"))
		return g.read()
	} else if bytes.Contains(out, []byte("size-drop")) {
		return fmt.Errorf("OpenClaw refuses a write that halves %s: edit it by hand, or copy its .kirohook.bak back, and run this again", g.file)
	}
	said := strings.Join(strings.Fields(string(out)), " ")
	ours, _ := mergepatch.LookUp(patch, "hooks", "token").(string)
	theirs, _ := g.token()
	for _, token := range []string{ours, theirs} {
		if token != "" {
			said = strings.ReplaceAll(said, token, locale.Say("(hidden)"))
		}
	}
	return fmt.Errorf("`openclaw config patch` left its config as it was: %s", cmp.Or(said, err.Error()))
}

func (g *localGateway) patchable() error {
	if _, err := exec.LookPath("openclaw"); err != nil {
		return errors.New("openclaw is not on PATH, and only it may change its config: put it there and run this again")
	}
	return files.CheckWritable(g.file)
}
