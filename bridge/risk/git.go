package risk

import (
	"slices"
	"strings"
)

// Settings whose value git runs.
const gitCommandKeys = "alias.*|core.pager|core.editor|core.sshcommand|core.fsmonitor|core.askpass|pager.*|diff.external|" +
	"*.textconv|*.cmd|*.command|filter.*|credential*.helper|sequence.editor|gpg.program"

// git rates git's own options, and returns the call from its subcommand on.
func (s *scan) git(c call) call {
	own, rest := c.split("-C|-c|--git-dir|--work-tree|--namespace|--config-env")
	for i, arg := range own.args {
		s.touch(arg)
		if !like(arg, "-C|-P|--no-pager|--no-optional-locks|--version") && (i == 0 || own.args[i-1] != "-C") {
			s.medium(changesEnv)
		}
	}
	for _, setting := range own.values("-c") {
		key, value, _ := strings.Cut(setting, "=")
		s.gitSetting(key, value, rest[min(1, len(rest)):])
	}
	c = c.with(rest)
	operands := c.operands("")
	if i := slices.IndexFunc(operands, func(o string) bool { return like(strings.ToLower(o), gitCommandKeys) }); c.is("git config") && i >= 0 && i+1 < len(operands) {
		s.gitSetting(operands[i], operands[i+1], nil)
	}
	// Flags end at the key: `git config user.name --global` sets the name.
	if len(operands) > 1 && operands[0] == "config" && slices.ContainsFunc(rest[slices.Index(rest, operands[1]):], isFlag) {
		s.medium(changesRepo)
	}
	// After -- come paths, and checking out a path discards its changes.
	if i := slices.Index(rest, "--"); i > 0 && i < len(rest)-1 && rest[0] == "checkout" {
		s.high(discardsWork)
	}
	if c.is("git show|cat-file|diff|blame|add !--stat|--name-only|-n") || c.is("git log -p") {
		for _, operand := range operands {
			if isSecret(resolve(".", operand[strings.Index(operand, ":")+1:])) && !like(operand, ":*") {
				s.high(readsSecrets)
			}
		}
	}
	for _, name := range c.values("--output") {
		s.write(name, unknown)
	}
	return c
}

func (s *scan) gitSetting(key, value string, args []string) {
	key = strings.ToLower(key)
	script, isShell := strings.CutPrefix(value, "!")
	if like(key, "alias.*") && !isShell {
		script = "git " + script
	}
	if like(key, gitCommandKeys) {
		s.script(script+" "+quoteAll(args), "")
	}
}
