package shell

import (
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"kirohook/bridge/internal/policy/internal/places"
	"kirohook/bridge/internal/tools"
	"kirohook/bridge/internal/words"
)

// builtins are those that change the shell itself. The tables know the others, such as echo.
const builtins = "cd pushd popd set unset read shift break continue return exit wait : source . eval trap export declare typeset local readonly"

// builtin follows a command that changes the shell, and reports false for any other.
func (c *call) builtin(command []tools.Word, s scope) (r result, ok bool) {
	name, args := command[0].Text, command[1:]
	if command[0].Certainty != tools.Literal || !listed(name, builtins) {
		return r, false
	}
	switch name {
	case "cd":
		return c.cd(args, s), true
	case "pushd":
		if r = c.cd(args, s); len(args) == 0 {
			c.Unknown(name)
			r.ok = s.lost()
		}
		r.ok.pushed, r.output = s.folders, anything
		return r, true
	case "popd":
		if c.free(); len(args) > 0 || s.pushed == nil {
			return s.lost().unchanged(), true
		}
		s.folders, s.pushed = s.pushed, nil
		return s.with("OLDPWD", anyWord).unchanged(), true
	case "set":
		s = c.set(args, s)
	case "read", "unset":
		s = c.read(name, args, s)
	case "shift":
		if s.hasArgs = s.hasArgs && len(args) == 0 && len(s.args) > 0 && allLiteral(s.args[:1]); s.hasArgs {
			s.args = s.args[1:]
		}
		c.numbers(name, args)
	case "break", "continue", "return":
		c.numbers(name, args)
		c.w.jumped = new(c.w.landed(s))
	case "exit":
		// With more than one word, exit fails and the shell may go on.
		if c.numbers(name, args); len(args) <= 1 {
			s = s.unreachable()
		}
	case "wait":
		c.numbers(name, args)
	case ":":
	case "source", ".":
		return c.source(args, s).unchanged(), true
	case "eval", "trap":
		return c.evaluate(name, args, s).unchanged(), true
	default:
		// The parser knows export and its kin by name, so this one was quoted or came from a variable.
		c.Unknown(name)
		s = s.lost()
	}
	return s.silent(), true
}

// numbers checks the arguments that zsh evaluates as arithmetic.
func (c *call) numbers(name string, args []tools.Word) {
	if slices.ContainsFunc(args, func(arg tools.Word) bool { return !isNumber(arg) }) {
		c.Unknown(name)
	}
}

func (c *call) cd(args []tools.Word, s scope) result {
	if len(args) > 0 && args[0] == literal("--") {
		args = args[1:]
	}
	targets := args
	switch {
	case len(args) == 0:
		targets = c.w.lookup("HOME", s)
	case len(args) == 1 && args[0] == literal("-"):
		targets = c.w.lookup("OLDPWD", s)
	case len(args) > 1 || strings.IndexAny(args[0].Text, "-+") == 0:
		// With two words, zsh replaces one by the other in the folder's path.
		c.Unknown("cd " + args[0].Text)
		return s.lost().unchanged()
	}
	r := result{s.with("OLDPWD", c.w.spell(c.folder)), s.unreachable(), literal("")}
	r.ok.folders = nil
	inside := true
	for _, target := range targets {
		for _, folder := range c.enter(target) {
			p := c.w.places.Resolve(folder, ".")
			// If cd fails, what follows a semicolon runs in the old folder.
			if !p.IsDir() || p.Info.Mode()&0o100 == 0 || c.w.mayBeGone(p) {
				r.failed = s
			}
			inside = inside && c.w.places.Inside(p)
			r.ok.folders = union(r.ok.folders, []places.Folder{folder}, places.Folder{})
		}
		if target.Certainty != tools.Literal || !c.w.places.Resolve(c.folder, target.Text).IsDir() || strings.Contains(target.Text, "..") && !c.eachStepExists(target.Text) {
			r.failed = s
		}
	}
	if inside {
		c.free()
	}
	return r
}

// eachStepExists catches a path such as missing/.., which looks like a folder and cannot be entered.
func (c *call) eachStepExists(path string) bool {
	for i := range path {
		if path[i] == '/' && i > 0 && !c.w.places.Resolve(c.folder, path[:i]).IsDir() {
			return false
		}
	}
	return true
}

// enter gives the folders that a path may lead to. A shell takes link/.. for
// the folder that holds the link, and the kernel for the one above its target.
func (c *call) enter(target tools.Word) []places.Folder {
	if madeUp(target) {
		target = literal(target.Text + standIn)
	}
	p, ok := c.resolve(target)
	if !ok {
		return []places.Folder{{}}
	}
	c.look(p)
	logical := places.Folder{Path: p.Written, Left: p.Left}
	if c.w.places.Real(p.Written) == p.Real {
		return []places.Folder{logical}
	}
	c.look(c.w.places.Resolve(logical, "."))
	logical.Left = true
	return []places.Folder{logical, {Path: p.Real, Left: p.Left}}
}

// spell writes a folder as a path that leads there in the same way.
func (w *walker) spell(folder places.Folder) tools.Word {
	if folder.Path == "" {
		return anyWord
	}
	if relative, err := filepath.Rel(w.places.Project, folder.Path); err == nil && folder.Left {
		return literal(w.places.Project + "/" + relative)
	}
	return literal(folder.Path)
}

// set knows the options that only make the shell stricter or more talkative.
func (c *call) set(args []tools.Word, s scope) scope {
	known := len(args) > 0 && allLiteral(args)
	for i := 0; i < len(args) && known; i++ {
		letters, named := strings.CutSuffix(args[i].Text, "o")
		known = strings.IndexAny(letters, "-+") == 0 && strings.Trim(letters[1:], "euxvE") == "" && args[i].Text != "-"
		if named {
			i++
			known = known && i < len(args) && listed(args[i].Text, "pipefail errexit nounset xtrace errtrace")
		}
	}
	if !known {
		c.Unknown("set")
		s.hasArgs = false
	}
	return s
}

// read follows read and unset, which both give new values to the variables that they name.
func (c *call) read(builtin string, args []tools.Word, s scope) scope {
	value := anyWord
	if builtin == "unset" {
		value = literal("")
	} else if input := c.Input(); input.Certainty == tools.Below && len(slices.DeleteFunc(slices.Clone(args), isRaw)) == 1 {
		value = input
	}
	for _, arg := range args {
		switch {
		case isRaw(arg):
		case arg.Certainty != tools.Literal || !syntax.ValidName(arg.Text):
			c.Unknown(builtin + " " + arg.Text)
			return s.forget()
		case !c.w.lenient() && !mayAssign(arg.Text, anyWord, false):
			c.block(Strays, words.PolicySetsVariable, Shorten(arg.Text))
			fallthrough
		default:
			s = s.with(arg.Text, value)
		}
	}
	return s
}

func isRaw(arg tools.Word) bool { return arg == literal("-r") }
