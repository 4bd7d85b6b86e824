package tools

import (
	"slices"
	"strings"

	"kirohook/bridge/internal/words"
)

// judgeSed allows a script that only edits its input, and writes the files if -i is given.
func judgeSed(sh Shell, name string, args []Word) {
	const u usage = "-Enrsuz -e= -i=?name --in-place=?name --expression= --quiet,silent,regexp-extended,separate,null-data,posix,sandbox"
	// The sed of macOS takes the backup's suffix as the next word, which is nearly always empty.
	i := slices.Index(args, literal(""))
	emptySuffix := i > 0 && args[i-1].is("-i", "-Ei")
	if emptySuffix {
		args = slices.Delete(slices.Clone(args), i, i+1)
	}
	c := u.parse(name, args)
	c.reportFlags(sh)
	scripts, files := c.values("-e", "--expression"), c.operands
	if len(scripts) == 0 && len(files) > 0 {
		scripts, files = files[:1], files[1:]
	}
	for _, script := range scripts {
		if script.Certainty != Literal || !sedOnlyEdits(script.Text) {
			sh.Unknown(name + " " + script.shown())
		}
	}
	// After a bare -i, macOS takes what GNU calls the script for a suffix, and the first file for the script.
	if slices.Contains(args, literal("-i")) && !emptySuffix && len(files) > 0 && strings.ContainsAny(files[0].Text, " ;\n") {
		sh.Unknown(name + " -i " + files[0].shown())
	}
	suffix, backs := c.value("-i", "--in-place")
	if strings.ContainsAny(suffix.Text, "/*") {
		sh.Ask(words.ToolActsOutside, name+" -i")
	}
	for _, file := range files {
		c.report(sh, "read", file)
		if c.has("-i", "--in-place") {
			sh.Write(file)
		}
		if backs && file.Certainty == Literal {
			sh.Write(literal(file.Text + suffix.Text))
		}
	}
}

// sedOnlyEdits reports whether a script is understood, and has none of the
// commands and flags that run a program or name a file: e, r, R, w and W.
func sedOnlyEdits(script string) bool {
	for ok := true; ok; {
		if script = strings.TrimLeft(script, " \t\n;"); script == "" {
			return true
		}
		if script, ok = skipSedAddresses(script); ok {
			script, ok = skipSedCommand(script)
		}
	}
	return false
}

func skipSedAddresses(script string) (rest string, ok bool) {
	for {
		script = strings.TrimLeft(script, "0123456789$,~+! \t")
		if !strings.HasPrefix(script, "/") {
			return script, script != ""
		}
		if script, ok = skipSedPart(script[1:], '/', true); !ok {
			return "", false
		}
		script = strings.TrimPrefix(script, "I")
	}
}

func skipSedCommand(script string) (rest string, ok bool) {
	command, rest := script[0], script[1:]
	switch command {
	case '{', '}':
		return rest, true
	case 'p', 'P', 'd', 'D', 'n', 'N', 'g', 'G', 'h', 'H', 'x', 'z', '=', 'l', 'q', 'Q':
		rest = strings.TrimLeft(rest, "0123456789 ")
	case ':', 'b', 't', 'T':
		rest = strings.TrimLeft(strings.TrimLeft(rest, " "), "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")
	case '#':
		_, rest, _ = strings.Cut(rest, "\n")
		return rest, true
	case 'a', 'i', 'c':
		// The text runs to the first line break that is not escaped.
		rest, _ = skipSedPart(rest, '\n', false)
		return rest, true
	case 's', 'y':
		if rest == "" || !strings.Contains("/|#,:@!%~_;=+", rest[:1]) {
			return "", false
		}
		delimiter := rest[0]
		if rest, ok = skipSedPart(rest[1:], delimiter, command == 's'); !ok {
			return "", false
		}
		if rest, ok = skipSedPart(rest, delimiter, false); !ok {
			return "", false
		}
		rest = strings.TrimLeft(rest, "gpiImM0123456789 ")
	default:
		return "", false
	}
	return rest, rest == "" || strings.Contains(";\n}", rest[:1])
}

// skipSedPart passes a pattern or a text, and its closing delimiter. In a pattern, one in brackets closes nothing.
func skipSedPart(script string, delimiter byte, pattern bool) (rest string, ok bool) {
	for i := 0; i < len(script); i++ {
		switch {
		case script[i] == delimiter:
			return script[i+1:], true
		case script[i] == '\n':
			return "", false
		case script[i] == '\\':
			i++
		case script[i] == '[' && pattern:
			length := bracketLength(script[i:])
			if length == 0 {
				return "", false
			}
			i += length - 1
		}
	}
	return "", false
}

// bracketLength measures a bracket expression such as [^]a[:digit:]]. It is 0 for one that is not understood.
func bracketLength(text string) int {
	rest := strings.TrimPrefix(strings.TrimPrefix(text[1:], "^"), "]")
	for rest != "" && rest[0] != '\n' && !strings.HasPrefix(rest, "[.") && !strings.HasPrefix(rest, "[=") {
		if rest[0] == ']' {
			return len(text) - len(rest) + 1
		}
		if class, ok := strings.CutPrefix(rest, "[:"); ok {
			if rest, ok = strings.CutPrefix(strings.TrimLeft(class, "abcdefghijklmnopqrstuvwxyz"), ":]"); !ok {
				return 0
			}
			continue
		}
		rest = rest[1:]
	}
	return 0
}
