package shell

import (
	"bytes"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"kirohook/bridge/internal/tools"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/risk"
	"kirohook/bridge/state"
)

// A script is shell text of the project's that is being read.
type script struct{ name, folder, text string }

// Reason is a rating's reason in both languages.
func Reason(rating risk.Rating) state.Text {
	return state.Text{English: rating.Why("en"), Chinese: rating.Why("zh")}
}

// Quote writes words as a command that a shell would split into the same words.
func Quote(command []tools.Word) string {
	quoted := make([]string, len(command))
	for i, word := range command {
		quoted[i] = word.Text
		if word.Text == "" && word.Certainty == tools.Literal || strings.ContainsAny(word.Text, " \t\r\n'\"\\$`*?[]{}()<>|&;#!") || strings.HasPrefix(word.Text, "~") {
			quoted[i] = "'" + strings.ReplaceAll(word.Text, "'", `'\''`) + "'"
		}
		if word.Certainty != tools.Literal {
			quoted[i] += `"$unresolved"`
		}
	}
	return strings.Join(quoted, " ")
}

func (c *call) Script(name, text string, args []tools.Word) {
	if len(args) > 0 {
		text = strings.TrimRight(text, " \n") + " " + Quote(args)
	}
	c.checkArguments(args)
	c.follow(name, text, c.child())
}

// checkArguments judges the words that a command hands to a script, since the script's programs may not be known.
func (c *call) checkArguments(args []tools.Word) {
	if !c.w.lenient() && slices.ContainsFunc(args, func(arg tools.Word) bool { return arg.Certainty > tools.Plain }) {
		c.unresolved()
	}
}

// child is the scope of a new shell, which sees only those variables that happen to be exported.
func (c *call) child() scope {
	s := c.scope.in(c.folder)
	s.hasArgs, s.pushed = false, nil
	return s.merge(scope{folders: s.folders, dead: s.dead})
}

// follow reads a script leniently, and returns the scope that it leaves.
func (c *call) follow(name, text string, s scope) scope {
	w, this := c.w, script{name, c.Dir(), text}
	c.workIn(literal("."))
	if slices.Contains(w.scripts, this) {
		c.block(Unusual, words.PolicyUnreadable, Shorten(name))
		return s
	}
	w.effect(words.EffectScript, Shorten(name))
	defer func(outer frame) { w.frame = outer }(w.frame)
	w.parent, w.scripts = c.part, append(slices.Clip(w.scripts), this)
	if w.functions == nil {
		w.functions = map[string][]function{}
	}
	c.rated(w.rate(text))
	defer c.recordScript(name, text)()
	return w.landed(w.text(text, s).either())
}

// rate rates a script once, however often a loop runs it.
func (w *walker) rate(text string) risk.Rating {
	rating, ok := w.ratings[text]
	if !ok && w.spend(ratingCost+len(text)/16) {
		rating = risk.Command(text, w.rules)
		w.ratings[text] = rating
	}
	return rating
}

func (c *call) ScriptFile(file tools.Word, args []tools.Word) {
	text, ok := c.loadScript(file)
	if !ok {
		return
	}
	c.checkArguments(args)
	s := c.child().with("0", file).with("BASH_SOURCE", file)
	s.args, s.hasArgs = args, true
	c.follow(file.Text, text, s)
	// The script may hand its arguments on in ways that were not followed.
	c.checkUnknown(append([]tools.Word{file}, args...))
	for _, arg := range args {
		if p, ok := c.resolve(arg); ok && !c.w.places.Workable(p) && !isStream(arg) {
			c.block(Strays, words.PolicyOutside, c.show(p))
		}
	}
}

// loadScript reads a shell script of the project's, or says why it cannot.
func (c *call) loadScript(file tools.Word) (text string, ok bool) {
	p, ok := c.resolve(file)
	if !ok {
		c.unresolved()
		return "", false
	}
	// A script outside the project is never allowed by a level, but a person is still shown what it holds.
	if c.readPlace(p, false); !c.w.places.Inside(p) && (c.w.trace == nil || c.w.places.Secret(p) || c.w.places.KiroHook(p)) {
		c.doubted = true
		c.block(Unusual, words.PolicyOutside, c.show(p))
		return "", false
	}
	// A program that the project has built is too large to load, and is no more than unknown.
	if p.IsFile() && p.Info.Size() > maxFile && path.Ext(p.Real) == "" {
		c.Unknown(file.Text)
		return "", false
	}
	content, err := c.Load(file.Text)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !isShellScript(content) {
		c.Unknown(file.Text)
		return "", false
	}
	return string(content), err == nil
}

func isShellScript(content []byte) bool {
	first, _, _ := bytes.Cut(content, []byte("\n"))
	interpreter, named := bytes.CutPrefix(first, []byte("#!"))
	if !named {
		return !bytes.Contains(first, []byte{0}) && !bytes.HasPrefix(first, []byte("\x7fELF"))
	}
	for field := range strings.FieldsSeq(string(interpreter)) {
		if name := path.Base(field); name != "env" && name != "-S" {
			return listed(name, "sh bash dash zsh")
		}
	}
	return false
}

func (c *call) Inline(text tools.Word) {
	if text.Certainty != tools.Literal {
		c.doubted = true
		c.unresolved()
		c.w.trace.missed()
		return
	}
	if c.w.trace.repeats(c, text.Text) {
		return
	}
	defer func(outer frame) { c.w.frame = outer }(c.w.frame)
	c.w.parent, c.w.inline = c.part, true
	s := c.child()
	c.w.text(text.Text, s.with("0", anyWord))
}

// source follows a file that the shell runs in itself. In a command, only a Python environment's is routine.
func (c *call) source(args []tools.Word, s scope) scope {
	if len(args) == 0 {
		c.Unknown("source")
		return s
	}
	if p, ok := c.resolve(args[0]); ok && len(args) == 1 && strings.HasSuffix(args[0].Text, "/bin/activate") && c.w.places.Inside(p) {
		if text, err := c.Load(args[0].Text); err == nil {
			c.follow(args[0].Text, string(text), s)
		}
		c.workIn(literal("."))
		return s
	}
	if c.Unknown("source"); !c.w.lenient() {
		c.Read(args[0])
		return s.lost()
	}
	if text, ok := c.loadScript(args[0]); ok {
		return c.follow(args[0].Text, text, s)
	}
	return s.forget()
}

// evaluate follows eval and trap, which run text in the shell itself.
func (c *call) evaluate(name string, args []tools.Word, s scope) scope {
	if c.Unknown(name); name == "trap" {
		args = args[:min(1, len(args))]
	}
	if !allLiteral(args) {
		c.unresolved()
		c.w.trace.missed()
		return s.lost()
	}
	var text []string
	for _, arg := range args {
		text = append(text, arg.Text)
	}
	defer func(outer frame) { c.w.frame = outer }(c.w.frame)
	c.w.parent, c.w.inline = c.part, true
	return s.merge(c.w.text(strings.Join(text, " "), s).either())
}
