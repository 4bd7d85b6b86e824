package tools

import (
	"slices"
	"strings"

	"kirohook/bridge/internal/words"
)

// wrapper judges the programs that run the rest of their arguments as a command.
func wrapper(sh Shell, name string, args []Word) (known bool) {
	switch name {
	case "time", "gtime":
		passThrough(sh, name, "-hlpv -f=", 0, args)
	case "timeout", "gtimeout":
		passThrough(sh, name, "-v -ks= --foreground,preserve-status,verbose --kill-after,signal=", 1, args)
	case "nice":
		passThrough(sh, name, "-# -n= --adjustment=", 0, args)
	case "stdbuf", "gstdbuf":
		passThrough(sh, name, "-eio=", 0, args)
	case "caffeinate":
		passThrough(sh, name, "-dimsu", 0, args)
	case "nohup", "exec", "builtin", "noglob":
		passThrough(sh, name, "", 0, args)
	case "command":
		if len(args) == 0 || !args[0].is("-v", "-V") {
			passThrough(sh, name, "", 0, args)
		}
	case "env":
		judgeEnv(sh, args)
	case "xargs", "gxargs":
		judgeXargs(sh, args)
	case "rtk":
		judgeRtk(sh, args)
	case "flock", "watch", "setsid", "unbuffer", "chronic", "busybox", "ionice", "taskset", "strace", "ltrace", "xcrun":
		sh.Unknown(name)
		if inner, ok := Unwrap(slices.Concat([]Word{literal(name)}, args)); ok {
			runOutside(sh, name, inner)
		}
	default:
		return false
	}
	return true
}

// passThrough judges a wrapper that has skip operands of its own before the command.
func passThrough(sh Shell, name string, flags usage, skip int, args []Word) {
	c := (flags + " stop").parse(name, args)
	c.reportFlags(sh)
	if len(c.operands) <= skip {
		sh.Unknown(name)
		return
	}
	if skip > 0 && !c.operands[0].single() {
		sh.Unknown(name + " " + c.operands[0].shown())
	}
	sh.Prints(runOutside(sh, name, c.operands[skip:]))
}

// runOutside judges a wrapper's command. It refuses those that change the shell,
// because whether the change lasts depends on the wrapper and on the shell.
func runOutside(sh Shell, wrapper string, command []Word) (output Word) {
	const builtins = "cd pushd popd export unset set shift read declare typeset local readonly source . eval alias trap exit return break continue"
	if len(command) == 0 {
		sh.Unknown(wrapper)
		return Word{Certainty: Unknown}
	}
	if among(command[0].Text, builtins) {
		sh.Ask(words.ToolRunsProgram, wrapper)
		return Word{Certainty: Unknown}
	}
	return sh.Run(command)
}

func judgeEnv(sh Shell, args []Word) {
	c := usage("-u=name --unset=name stop").parse("env", args)
	c.reportFlags(sh)
	for _, name := range c.values("-u", "--unset") {
		sh.Setenv(name.Text, literal(""))
	}
	command := c.operands
	for ; len(command) > 0 && isAssignment(command[0]) && command[0].single(); command = command[1:] {
		name, _, _ := strings.Cut(command[0].Text, "=")
		sh.Setenv(name, command[0].from(len(name)+1))
	}
	switch {
	case len(command) == 0:
		sh.Ask(words.ToolShowsSecret, "env")
	case c.unknown != "" && !args[0].is("-i"):
		// The flag may move to another folder, or hold the command itself.
		sh.Ask(words.ToolRunsProgram, c.unknown)
	default:
		sh.Prints(runOutside(sh, "env", command))
	}
}

// judgeXargs judges the command with the words that arrive on its input.
func judgeXargs(sh Shell, args []Word) {
	c := usage("-0rtx -I=name -dLnPs= --null,no-run-if-empty,verbose --max-args,max-procs,delimiter= stop").parse("xargs", args)
	c.reportFlags(sh)
	if len(c.operands) == 0 {
		return
	}
	input := sh.Input()
	mark, replaces := c.value("-I")
	items := []Word{{Certainty: Unknown}}
	switch {
	case c.unknown != "", c.has("-d", "--delimiter"):
	case input.Certainty == Below, input.Certainty == Plain && !strings.ContainsAny(input.Text, " \t\n'\"\\"):
		items[0] = input
	case input.Certainty == Literal && len(c.flags) == 0 && !strings.ContainsAny(input.Text, `'"\`):
		items = nil
		for field := range strings.FieldsFuncSeq(input.Text, func(r rune) bool { return r == ' ' || r == '\t' || r == '\n' }) {
			items = append(items, literal(field))
		}
	}
	if !replaces {
		runOutside(sh, "xargs", slices.Concat(c.operands, items))
		return
	}
	if c.has("-L", "-n", "--max-args") {
		// In GNU's xargs these cancel -I, and the input is added to the end after all.
		sh.Unknown("xargs -I")
	}
	if items[0].Certainty == Unknown {
		items[0].Certainty = Quoted
	}
	runOutside(sh, "xargs", fillPlaceholder(c.operands, mark.Text, items[0]))
}

// judgeRtk judges rtk, which runs a command and shortens what it prints.
func judgeRtk(sh Shell, args []Word) {
	c := usage("-uv --verbose,ultra-compact stop").parse("rtk", args)
	c.reportFlags(sh)
	if len(c.operands) == 0 {
		return
	}
	name, rest := "rtk "+c.operands[0].shown(), c.operands[1:]
	switch c.operands[0].shown() {
	case "proxy":
		runOutside(sh, name, rest)
	case "test", "err", "summary":
		// These join their arguments and hand them to a shell, which reads them again.
		if slices.ContainsFunc(rest, func(w Word) bool {
			return w.Certainty != Literal || w.Text == "" || strings.ContainsAny(w.Text, " \t\n;&|<>()$`\\\"'*?[]{}~#")
		}) {
			sh.Ask(words.ToolInlineCode, name)
		}
		runOutside(sh, name, rest)
	case "read", "json", "log", "smart":
		usage("-n -dlm= --level,max-lines,tail-lines,depth= --line-numbers,keys-only read...").judge(sh, name, rest)
	case "grep":
		// It searches folders with no -r.
		sh.Run(slices.Concat([]Word{literal("grep"), literal("-r")}, rest))
	case "lint":
		if len(rest) == 0 || !rest[0].is("eslint", "biome", "ruff", "pylint", "mypy", "flake8") {
			rest = slices.Concat([]Word{literal("eslint")}, rest)
		}
		sh.Run(rest)
	case "gain", "deps":
		usage("--history,graph,daily list").judge(sh, name, rest)
	case "init", "config", "env", "run", "trust", "hook":
		sh.Ask(words.ToolActsOutside, name)
	default:
		runOutside(sh, "rtk", c.operands)
	}
}
