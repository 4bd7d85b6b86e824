package risk

import (
	"slices"
	"strings"
)

// keys rates typing into a tmux pane, which may hold a shell or the dashboard.
func (s *scan) keys(c call) {
	s.medium(mayChange)
	keys := c.operands("-t|-N|-L|-S")
	if len(keys) < 2 {
		return
	}
	if anyLike(keys, "y|Y|a") || anyLike(c.args, "*kirohook*|*opencode*") {
		s.high(tampers)
	}
	typed := strings.NewReplacer(" Enter", "\n", " C-m", "\n", " Space", " ")
	s.script(typed.Replace(strings.Join(keys[1:], " ")), "")
}

// commandFlags lists the flags whose value a program hands to a shell.
var commandFlags = []struct{ pattern, flags string }{
	{"git rebase|difftool|push|archive", "-x|--exec|--extcmd|--receive-pack"},
	{"git clone|fetch|pull|ls-remote", "--upload-pack"},
	{"git grep", "-O|--open-files-in-pager"},
	{"tar", "--to-command|--use-compress-program|--checkpoint-action"},
	{"rsync", "-e|--rsh|--rsync-path"},
	{"rg|sort|zip|man", "--pre|--compress-program|--unzip-command|--pager"},
	{"nix-shell", "--run|--command"},
	{"nodemon", "-x|--exec"},
	{"go", "-exec|-toolexec"},
}

// embedded rates the commands that a program is given as text.
func (s *scan) embedded(c call) {
	for _, f := range commandFlags {
		if c.is(f.pattern) {
			for _, script := range c.values(f.flags) {
				s.script(strings.TrimPrefix(script, "exec="), "")
			}
		}
	}
	switch {
	case like(c.name, "vi|vim|nvim|ex|less"):
		for _, arg := range c.args {
			if _, script, found := strings.Cut(arg, "!"); found {
				s.script(script, "")
			}
		}
	case like(c.name, "test|[|printf|unset|let|wait"):
		if c.name != "printf" || c.flag("-v") {
			s.subscripts(c.args)
		}
	case like(c.name, "hyperfine|concurrently"):
		for _, script := range c.operands("-n|--names") {
			s.script(script, "")
		}
	case c.name == "sed":
		s.sed(c)
	case c.name == "awk":
		s.awk(c)
	case c.is("pnpm|yarn|bun|microk8s|minikube|k3s|k0s|sail|lando|ddev|java|go|dotnet *"):
		s.bundled(c)
	case c.is("make -f=-"):
		s.salvage(c.stdin)
	case c.is("mise|rtx|nix exec|x|develop|shell"):
		if i := slices.IndexFunc(c.args, func(a string) bool { return like(a, "--|-c|--command") }); i >= 0 {
			s.run(c.args[i+1:], c.stdin)
		}
	}
}

// bundled rates a known program that is run by its bare name through another,
// as in `pnpm prisma` or `go run ./cmd/kirohook`.
func (s *scan) bundled(c call) {
	const valued = "-F|-C|--filter|--dir|--cwd|-tags"
	_, rest := c.split(valued)
	if len(rest) > 2 && rest[0] == "workspace" {
		rest = rest[2:]
	}
	if len(rest) > 0 && rest[0] == "run" {
		_, rest = c.with(rest[1:]).split(valued)
	}
	if len(rest) < 2 || like(rest[0], "install|rm|init|env|mount|kill") {
		return
	}
	if name := programName(rest[0]); len(tables().dangerous[name]) > 0 || like(name, "tsx|ts-node|node|mysql|psql") {
		s.run(slices.Concat([]string{name}, slices.DeleteFunc(slices.Clone(rest[1:]), func(a string) bool { return a == "--" })), c.stdin)
	}
}
