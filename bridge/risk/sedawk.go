package risk

import (
	"regexp"
	"strings"
	"sync"
)

var printingSed = sync.OnceValue(func() *regexp.Regexp {
	// A delimiter inside brackets ends nothing, so none may stand there.
	pattern := func(d string) string {
		inBrackets := `(?:[^` + d + `\[\]\\\n^]|\[:\w+:\])`
		return `(?:[^` + d + `\[\\\n]|\\.|\[\^?` + inBrackets + `+\])*` + d
	}
	address := `(?:\d+(?:~\d+)?|\$|\+\d+|/` + pattern("/") + `I?)`
	var substitutions []string
	for _, d := range []string{"/", `\|`, "#", ",", "@", ":"} {
		replacement := `(?:[^` + d + `\\\n]|\\.)*` + d
		substitutions = append(substitutions, `s`+d+pattern(d)+replacement+`[gipIMm\d]*`)
	}
	command := `(?:[pdqnNPDhHgGxl=]|` + strings.Join(substitutions, "|") + `)`
	return regexp.MustCompile(`^(?:[\s;}]*(?:` + address + `(?:,\s*` + address + `)?)?\s*!?\s*(?:\{|` + command + `\s*(?:[;}\n]|$)))*[\s;}]*$`)
})

// onlyPrints reports whether a sed script is made of commands known to neither
// write (w) nor run (e) anything.
func onlyPrints(script string) bool {
	return len(script) < 4096 && known(script) && printingSed().MatchString(script)
}

func (s *scan) sed(c call) {
	for _, arg := range c.args {
		if like(arg, "--*") && !like(arg, "--|--quiet|--silent|--regexp-extended|--expression|--expression=*") {
			s.medium(mayChange)
		}
	}
	scripts := c.values("-e|--expression")
	if operands := c.operands(""); len(scripts) == 0 && len(operands) > 0 {
		scripts = operands[:1]
	}
	for _, script := range scripts {
		if like(script, "d|1,$d") && c.flag("-i|--in-place") {
			s.high(wipesFile)
		}
		if !s.spend(16*len(script)) || onlyPrints(script) {
			continue
		}
		s.medium(mayChange)
		switch command := strings.TrimLeft(script, "0123456789$, "); {
		case like(command, "e *"):
			s.script(command[2:], "")
		case like(command, "s/*/*/e"):
			s.script(strings.TrimSuffix(strings.SplitN(command, "/", 3)[2], "/e"), "")
		case like(command, "w *|*/w *"):
			s.write(command[strings.LastIndex(command, "w ")+2:], unknown)
		}
	}
}

func (s *scan) awk(c call) {
	own, rest := c.split("-F|-v|-f")
	for _, arg := range own.args {
		if isFlag(arg) && !like(arg, "-F*|-v*") {
			s.medium(mayChange)
		}
	}
	if len(rest) == 0 {
		return
	}
	// Quotes are not trusted here: one inside a /pattern/ could hide the rest.
	program := rest[0]
	_, printed, _ := strings.Cut(program, "print")
	pipes := strings.Contains(strings.ReplaceAll(program, "||", ""), "|")
	if !pipes && known(program) && !strings.Contains(printed, ">") && !like(program, "*system*|*getline*|*@*|*ENVIRON*|*ARGV*") {
		return
	}
	s.medium(mayChange)
	code, texts := separate(program, c.name)
	for _, text := range texts {
		if strings.Contains(code, "system(") || strings.Contains(code, "|`") || strings.Contains(code, "|getline") {
			s.script(text+" "+listed, "")
		}
		if strings.Contains(code, ">`") {
			s.write(text, unknown)
		}
	}
}
