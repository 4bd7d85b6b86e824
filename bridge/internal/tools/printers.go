package tools

import (
	"slices"
	"strings"

	"kirohook/bridge/internal/words"
)

// judgeEcho accepts any word, since echo has no flag that does more than print.
func judgeEcho(sh Shell, args []Word) {
	texts := make([]string, len(args))
	for i, arg := range args {
		if arg.mayBeFlag() || strings.Contains(arg.Text, `\`) || arg.Certainty != Literal && len(args) > 1 {
			return
		}
		texts[i] = arg.Text
	}
	if len(args) == 1 {
		sh.Prints(args[0])
		return
	}
	sh.Prints(literal(strings.Join(texts, " ")))
}

// judgePrintf refuses -v and %n, with which the shell's own printf sets a variable.
func judgePrintf(sh Shell, args []Word) {
	if len(args) > 0 && args[0].is("--") {
		args = args[1:]
	} else if len(args) > 0 && strings.HasPrefix(args[0].Text, "-v") {
		sh.Unknown("printf -v")
	}
	if len(args) == 0 {
		return
	}
	if args[0].Certainty != Literal {
		sh.Unknown("printf " + args[0].shown())
	}
	for _, verb := range strings.Split(strings.ReplaceAll(args[0].Text, "%%", ""), "%")[1:] {
		if strings.HasPrefix(strings.TrimLeft(verb, "#'-+ .*$0123456789hjlLtz"), "n") {
			sh.Unknown("printf %n")
		}
	}
	if len(args) == 2 && args[0].is("%s", `%s\n`) && args[1].single() {
		sh.Prints(args[1])
	}
}

// judgeTest refuses -v and -R, and words that could be them, because the shell
// evaluates a subscript in the name that follows, commands and all.
func judgeTest(sh Shell, name string, args []Word) {
	for i, arg := range args {
		mayAskForName := i > 0 && args[i-1].Certainty == Quoted && args[i-1].mayBeFlag()
		mayHoldSubscript := arg.Certainty == Quoted || strings.Contains(arg.Text, "[")
		if arg.is("-v", "-R") || arg.Certainty == Unknown || mayAskForName && mayHoldSubscript {
			sh.Unknown(name + " " + arg.shown())
		}
	}
}

// judgeDate refuses an operand that is not a format, since that sets the clock.
func judgeDate(sh Shell, args []Word) {
	c := usage("-juR -dfv= -r=list -I=? --utc,universal,rfc-email --date,rfc-3339= --iso-8601=? text...").judge(sh, "date", args)
	// With -j, the date of macOS only converts. GNU's has no -j, and takes -f for a file to read.
	if !c.has("-j") && (c.has("-f") || slices.ContainsFunc(c.operands, func(w Word) bool { return !strings.HasPrefix(w.Text, "+") })) {
		sh.Ask(words.ToolActsOutside, "date")
		return
	}
	if len(c.operands) == 1 && c.operands[0].Certainty == Literal && plainDateFormat(c.operands[0].Text) || len(c.operands) == 0 && c.has("-I", "--iso-8601") {
		sh.Prints(Word{Certainty: Plain})
	}
}

// plainDateFormat reports whether a format such as +%Y-%m-%d gives one word of numbers.
func plainDateFormat(format string) bool {
	if !strings.HasPrefix(format, "+%") || strings.Contains(format, "..") {
		return false
	}
	for _, field := range strings.Split(format, "%")[1:] {
		field = strings.TrimLeft(field, "369")
		if field == "" || !strings.Contains("YymdHMSsFTNjV", field[:1]) || strings.Trim(field[1:], "-_:.TZ") != "" {
			return false
		}
	}
	return true
}

// judgePs refuses the ways in which ps shows a process's environment.
func judgePs(sh Shell, args []Word) {
	c := usage("-aAcefFHjlmMruwx -CgoOpU=name --pid,ppid,sort,format=name --forest,no-headers text...").judge(sh, "ps", args)
	// Linux reads flags that it cannot make sense of in the BSD way, where e is the environment.
	shows := c.has("-e") && (c.has("-x", "-u", "-r") || len(c.operands) > 0)
	for _, columns := range c.values("-o", "-O", "--format") {
		shows = shows || strings.Contains(strings.ToLower(columns.Text), "env")
	}
	for _, operand := range c.operands {
		shows = shows || operand.Certainty != Literal || strings.Trim(operand.Text, "acfjlruwx0123456789,") != ""
	}
	if shows {
		sh.Ask(words.ToolShowsSecret, "ps")
	}
}

// judgePrintenv allows the variables that are known to hold no secret.
func judgePrintenv(sh Shell, args []Word) {
	const harmless = "PATH HOME USER SHELL PWD LANG TERM TMPDIR EDITOR CI NODE_ENV GOPATH GOROOT JAVA_HOME VIRTUAL_ENV PYTHONPATH MIX_ENV"
	if len(args) == 0 || slices.ContainsFunc(args, func(w Word) bool { return w.Certainty != Literal || !among(w.Text, harmless) }) {
		sh.Ask(words.ToolShowsSecret, "printenv")
	}
}

// asksForVersion reports whether a call only asks a well-known program for its version or its help.
func asksForVersion(name string, args []Word) bool {
	const programs = "git gh glab curl wget jq yq rg ag fd grep sed awk gawk find tar bash zsh fish tmux rtk docker podman docker-compose " +
		"helm terraform aws brew psql mysql sqlite3 redis-cli redis-server postgres ffmpeg pandoc protoc openssl rsync " +
		"node npm npx pnpm yarn bun deno python python3 pip pip3 uv poetry ruby gem perl php go rustc cargo rustup " +
		"java javac mvn gradle elixir mix make cmake gcc g++ cc clang swift dotnet shellcheck"
	return len(args) == 1 && args[0].is("--version", "--help") && among(name, programs)
}
