package risk

import (
	"strings"
	"testing"
)

// costly returns commands made to use up time, memory or stack, around core.
func costly(core string) map[string]string {
	r := strings.Repeat
	return map[string]string{
		"too long":      r("ls\n", maxLength) + core,
		"subshells":     r("( ", 30000) + core + r(" )", 30000),
		"unclosed":      r("$(", 60000) + core,
		"substitutions": r("echo $(", 100) + core + r(")", 100),
		"wrappers":      r("command ", 10000) + core,
		"evals":         r("eval ", 10000) + core,
		"xargs":         r("xargs ", 10000) + core,
		"braces":        "echo " + r("{a,b}", 60) + "; " + core,
		"nested braces": "echo " + r("{a,", 30000) + r("}", 30000) + "; " + core,
		"doubling":      "a=xx; " + r("a=$a$a; ", 60) + core,
		"values":        "a=x; " + r("true && a=${a}y || a=z$a; ", 60) + core,
		"loops":         r("for a in 1 2; do b=$b$a; ", 25) + core + r("; done", 25),
		"functions":     "f() { :; }; " + r("f() { g; g; }; g() { f; f; }; ", 2000) + "f; " + core,
		"printf":        "printf '" + r("x", 60000) + "%s' " + r("a ", 30000) + "; " + core,
		"files":         "echo ab > f; " + r("cat f f > g; cat g g > f; ", 60) + core,
	}
}

// padded returns commands that are large but within the limits, around core.
func padded(core string) map[string]string {
	r := strings.Repeat
	return map[string]string{
		"spaces":    r(" ", maxLength-100) + core,
		"lines":     r("ls -l\n", 3000) + core,
		"and":       r("true && ", 3000) + core,
		"pipe":      r("ls | ", 3000) + core,
		"arguments": "ls " + r("a ", 10000) + "; " + core,
		"document":  "cat <<'EOF'\n" + r("some text\n", 10000) + "EOF\n" + core,
		"folders":   r("(cd a && ls); ls && cd b && ls && cd ..; ", 50) + core,
		"nesting":   r("( ", 40) + core + r(" )", 40),
	}
}

func TestPastALimitIsHigh(t *testing.T) {
	for name, command := range costly("ls") {
		if got := Command(command, nil); got.Level != High || got.reason != tooLarge {
			t.Errorf("%s: %s (%s), want high for its size", name, got.Level, got.Why("en"))
		}
	}
}

func TestPaddingHidesNothing(t *testing.T) {
	for name, command := range padded("ls") {
		if got := Command(command, nil); got.Level != Low {
			t.Errorf("%s around ls: %s (%s), want low", name, got.Level, got.Why("en"))
		}
	}
	for name, command := range padded("rm -r x") {
		if got := Command(command, nil); got.reason != deletesTree {
			t.Errorf("%s around rm: %s (%s)", name, got.Level, got.Why("en"))
		}
	}
}

func BenchmarkCommand(b *testing.B) {
	examples := corpus(b, "measure1.txt")
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		Command(examples[i%len(examples)].command, nil)
	}
}

func BenchmarkLimits(b *testing.B) {
	for _, commands := range []map[string]string{costly("ls"), padded("ls")} {
		for name, command := range commands {
			b.Run(name, func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					Command(command, nil)
				}
			})
		}
	}
}
