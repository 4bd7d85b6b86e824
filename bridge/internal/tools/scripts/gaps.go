package scripts

import (
	"slices"
	"strings"
)

// A gap stands in a text for what cannot be known without running something:
// a variable of the environment, or what a command prints. It is one character
// of a private Unicode plane, so that no function on text can split it.
const (
	// unknown is the gap for all that is not a variable of the environment.
	unknown  = "\U00100000"
	firstGap = 0x100000
	lastGap  = 0x10FFFD
)

func isGap(r rune) bool { return r >= firstGap }

func hasGap(text string) bool { return strings.ContainsFunc(text, isGap) }

// gaps has the names of the variables that gaps stand for.
type gaps []string

// variable gives the gap for a variable of the environment.
func (g *gaps) variable(name string) string {
	if !isIdentifier(name) || firstGap+len(*g) >= lastGap {
		return unknown
	}
	addOnce((*[]string)(g), name)
	return string(rune(firstGap + 1 + slices.Index(*g, name)))
}

// shell writes each gap as a shell variable, which whoever judges the text cannot resolve either.
func (g gaps) shell(text string) string {
	var out strings.Builder
	var quote rune
	escaped := false
	for _, r := range text {
		if isGap(r) {
			name := "UNKNOWN"
			if i := int(r - firstGap - 1); i >= 0 && i < len(g) {
				name = g[i]
			}
			switch {
			case quote == '\'':
				out.WriteString(`'"${` + name + `}"'`)
			case escaped:
				out.WriteString(`\${` + name + `}`)
			default:
				out.WriteString("${" + name + "}")
			}
			escaped = false
			continue
		}
		out.WriteRune(r)
		switch {
		case escaped:
			escaped = false
		case r == '\\' && quote != '\'':
			escaped = true
		case r == quote:
			quote = 0
		case quote == 0 && (r == '\'' || r == '"'):
			quote = r
		}
	}
	return out.String()
}

func isIdentifier(name string) bool {
	return name != "" && (name[0] < '0' || name[0] > '9') && !strings.ContainsFunc(name, func(r rune) bool { return !isWordRune(r) })
}

func isWordRune(r rune) bool {
	return r == '_' || r >= '0' && r <= '9' || r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z'
}

// maxWorlds limits how many ways a file's open conditions are tried.
const maxWorlds = 256

// A world is one way in which the conditions that depend on gaps may turn out.
type world struct {
	choices []bool
	decided map[string]bool
}

// choose decides an open condition. The same question gets the same answer,
// unless it is about the gap that stands for many things.
func (w *world) choose(question string) bool {
	if strings.Contains(question, unknown) {
		question += strings.Repeat("?", len(w.decided))
	}
	if answer, ok := w.decided[question]; ok {
		return answer
	}
	if len(w.decided) == len(w.choices) {
		w.choices = append(w.choices, false)
	}
	answer := w.choices[len(w.decided)]
	w.decided[question] = answer
	return answer
}

// everyWorld calls read once for each way in which its choices can turn out.
func everyWorld(read func(*world)) {
	var choices []bool
	for range maxWorlds {
		w := &world{choices: choices, decided: map[string]bool{}}
		read(w)
		choices = w.choices
		for len(choices) > 0 && choices[len(choices)-1] {
			choices = choices[:len(choices)-1]
		}
		if len(choices) == 0 {
			return
		}
		choices[len(choices)-1] = true
	}
	refuse("too many conditions")
}
