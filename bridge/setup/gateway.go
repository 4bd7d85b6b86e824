package setup

import (
	"bytes"
	"cmp"
	"context"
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
)

// A gateway is this user's OpenClaw, as its files show it.
type gateway struct {
	folder, file string
	config       object
	commented    bool
	// needsRestart is what OpenClaw said of the last patch.
	needsRestart bool
}

func (s *Setup) locateGateway() gateway {
	expand := func(variable, home string) string {
		path := strings.TrimSpace(os.Getenv(variable))
		if path == "~" || strings.HasPrefix(path, "~/") {
			return home + path[1:]
		}
		return path
	}
	home, name := cmp.Or(expand("OPENCLAW_HOME", s.home), s.home), ".openclaw"
	if profile := os.Getenv("OPENCLAW_PROFILE"); profile != "" && profile != "default" {
		name += "-" + profile
	}
	folder := cmp.Or(expand("OPENCLAW_STATE_DIR", home), filepath.Join(home, name))
	return gateway{folder: folder, file: cmp.Or(expand("OPENCLAW_CONFIG_PATH", home), filepath.Join(folder, "openclaw.json"))}
}

// read is not left to `openclaw config get`, which takes seconds and hides the token.
func (g *gateway) read() (err error) {
	value, err := g.load(g.file, 0)
	members, ok := value.(object)
	if err == nil && !ok {
		err = fmt.Errorf("%s must hold one object, in { }. The file was left alone", g.file)
	}
	g.config = members
	return err
}

func (g *gateway) load(path string, depth int) (value any, err error) {
	const maxIncludes = 10
	data, err := config.ReadFile(path)
	if data = bytes.TrimPrefix(data, []byte("\ufeff")); err != nil || len(bytes.TrimSpace(data)) == 0 {
		return object{}, err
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
	// Each "://" is in an address; any other "//" is most likely a comment.
	g.commented = g.commented || bytes.Count(data, []byte("//")) > bytes.Count(data, []byte("://")) || bytes.Contains(data, []byte("/* "))
	return g.include(value, filepath.Dir(path), depth)
}

// include puts in the files that "$include" names.
func (g *gateway) include(value any, folder string, depth int) (any, error) {
	members, ok := value.(object)
	if !ok {
		return value, nil
	}
	names, list := members["$include"].([]any)
	if name, one := members["$include"].(string); one && !list {
		names = []any{name}
	}
	delete(members, "$include")
	var whole any = object{}
	for _, name := range names {
		path := fmt.Sprint(name)
		if !filepath.IsAbs(path) {
			path = filepath.Join(folder, path)
		}
		part, err := g.load(path, depth+1)
		if err != nil {
			return nil, err
		}
		whole = merge(whole, part)
	}
	for name, member := range members {
		var err error
		if members[name], err = g.include(member, folder, depth); err != nil {
			return nil, err
		}
	}
	if len(members) == 0 {
		return whole, nil
	}
	return merge(whole, members), nil
}

// token is the gateway's hooks.token. It is empty though set when it comes
// from a variable that only the gateway has.
func (g *gateway) token() (token string, set bool) {
	value := lookUp(g.config, "hooks", "token")
	token, _ = value.(string)
	if strings.Contains(token, "${") {
		// Text around a variable makes a name that no variable has.
		token = os.Getenv(strings.TrimSuffix(strings.TrimPrefix(token, "${"), "}"))
	}
	return strings.TrimSpace(token), value != nil && value != ""
}

// patch has OpenClaw change its own config, which it also validates.
func (g *gateway) patch(ctx context.Context, patch object) error {
	// Once begun it finishes, whatever Ctrl-C does to us.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, "openclaw", "config", "patch", "--stdin")
	command.SysProcAttr, command.WaitDelay = &syscall.SysProcAttr{Setpgid: true}, time.Second
	command.Stdin = bytes.NewReader(encode(patch)) // An argument would show the token to `ps`.
	if info, err := os.Lstat(g.file); err == nil && info.Mode()&os.ModeSymlink != 0 {
		// OpenClaw's writer would put a file in the link's place.
		command.Env = append(os.Environ(), "OPENCLAW_STATE_DIR="+g.folder, "OPENCLAW_CONFIG_PATH="+resolve(g.file))
	}
	out, err := command.CombinedOutput()
	if err == nil {
		g.needsRestart = bytes.Contains(out, []byte("Restart the gateway"))
		return g.read()
	} else if bytes.Contains(out, []byte("size-drop")) {
		return fmt.Errorf("OpenClaw refuses a write that halves %s: edit it by hand, or copy its .kirohook.bak back, and run this again", g.file)
	}
	said := strings.Join(strings.Fields(string(out)), " ")
	ours, _ := lookUp(patch, "hooks", "token").(string)
	theirs, _ := g.token()
	for _, token := range []string{ours, theirs} {
		if token != "" {
			said = strings.ReplaceAll(said, token, "(hidden)")
		}
	}
	return fmt.Errorf("`openclaw config patch` left its config as it was: %s", cmp.Or(said, err.Error()))
}

func (g *gateway) patchable() error {
	if _, err := exec.LookPath("openclaw"); err != nil {
		return errors.New("openclaw is not on PATH, and only it may change its config: put it there and run this again")
	}
	return writable(g.file)
}
