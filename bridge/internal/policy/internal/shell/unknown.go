package shell

import (
	"slices"
	"strings"

	"kirohook/bridge/internal/tools"
	"kirohook/bridge/internal/words"
)

// notUnderstood learns what it can of a call that a rule or a script may still let through.
func (c *call) notUnderstood(program string, command []tools.Word) {
	c.checkUnknown(command)
	if !c.w.lenient() && replacesFiles(program, command[1:]) {
		c.Rewrites()
	}
	if c.wraps {
		return
	}
	if inner, ok := tools.Unwrap(command); ok && (c.w.lenient() || listed(program, "sudo doas")) {
		c.Run(inner)
		return
	}
	// A script's own wrapper, as in "retry 3 git push", must not hide what it runs.
	at := slices.IndexFunc(command[1:], func(word tools.Word) bool {
		return listed(word.Text, "git gh curl wget ssh scp rsync sudo npm pnpm yarn pip pip3 docker")
	})
	if c.w.lenient() && at >= 0 && at+2 < len(command) {
		c.Run(command[at+1:])
	}
}

// replacesFiles reports whether a call that only a rule can allow may put links or other files in the working tree.
func replacesFiles(program string, args []tools.Word) bool {
	if program == "git" {
		return len(args) == 0 || !listed(args[0].Text, "push commit tag config remote branch fetch add")
	}
	return listed(program, "ln tar unzip rsync patch cp mv")
}

// checkUnknown looks at the words of a call whose effects are not known. A rule
// or a script may let it through, but not to KiroHook's files or out of the project.
func (c *call) checkUnknown(command []tools.Word) {
	if c.w.trace != nil {
		return
	}
	for _, word := range command[1:] {
		text := word.Text
		if _, value, ok := strings.Cut(text, "="); ok {
			text = value
		}
		if text == "" || word.Certainty != tools.Literal || isStream(literal(text)) || !c.w.spend(1) {
			continue
		}
		if strings.Contains(text, "://") && !strings.ContainsAny(text, " \n") {
			if c.w.lenient() && !tools.Loopback(text) {
				c.block(Unusual, words.PolicyNetwork)
			}
			continue
		}
		p := c.w.places.Resolve(c.folder, text)
		switch m := c.w.places; {
		case p.Real == "":
		case m.KiroHook(p):
			c.block(Final, words.PolicyKiroHook)
		case len(p.Links) > 0 && p.Info != nil && m.Secret(p):
			c.block(High, words.PolicyPrivate, c.show(p))
		case c.w.lenient() && !m.Workable(p) && p.Real != "/":
			c.block(Strays, words.PolicyOutside, c.show(p))
		case p.Info != nil || strings.ContainsAny(text, "./"):
			c.w.Named = append(c.w.Named, p)
		}
	}
	if c.w.lenient() {
		c.workIn(literal("."))
	}
}
