package risk

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"
)

// Past a limit a command is high, since anything could hide in the rest.
const (
	maxLength = 128 << 10
	maxDepth  = 64
	// maxWork bounds loops, functions and expansions that multiply. A unit is
	// about one byte looked at.
	maxWork  = 4 << 20
	wordCost = 64
)

// A scan follows a script as a shell would, taking every branch, and rates
// each command that it meets.
type scan struct {
	Rating
	variables

	command string
	rules   []Rule
	highest Rule // of the rules that have matched within the call being overruled

	// base is where the script being read starts in command, or -1 if it is
	// not there word for word. at is what a finding marks.
	base int
	at   [2]int

	depth, work  int
	forked       bool // in a pipe or in the background
	functions    map[string][]*syntax.Stmt
	aliases      map[string][]string
	running      map[string]bool   // functions and aliases, against recursion
	files        map[string]string // what the script has written, by base name
	fetched      []string          // patterns for the folders that it has downloaded
	processes    string            // what its last listing of processes looked for
	temporary    temporaries
	environments int // how often it has printed the whole environment
}

// Command rates a shell command by the worst thing that it could run.
func Command(command string, rules []Rule) (rating Rating) {
	// The text is a model's and the parser is not ours: a fault in reading it
	// must not take the bridge down, and with it the request.
	defer func() {
		if recover() != nil {
			rating = Rating{Marks: [][2]int{{0, len(command)}}}
			rating.raise(High, unchecked)
		}
	}()
	return follow(command, rules)
}

func follow(command string, rules []Rule) Rating {
	s := &scan{
		Rating:    Rating{Level: Low, reason: onlyReads},
		variables: variables{values: map[string][]string{}},
		command:   literal(command),
		rules:     rules,
		at:        [2]int{0, len(command)},
		functions: map[string][]*syntax.Stmt{},
		aliases:   map[string][]string{},
		running:   map[string]bool{},
		files:     map[string]string{},
	}
	if len(command) > maxLength {
		s.high(tooLarge)
	} else {
		s.script(s.command, "")
		s.settleTemporaries()
	}
	s.Marks = merged(s.Marks)
	return s.Rating
}

func (s *scan) medium(why reason) { s.raise(Medium, why) }

func (s *scan) high(why reason) {
	s.raise(High, why)
	if n := len(s.Marks); s.at[0] < s.at[1] && (n == 0 || s.Marks[n-1] != s.at) {
		s.Marks = append(s.Marks, s.at)
	}
}

func (s *scan) rate(level Level, why reason) {
	if level == High {
		s.high(why)
	} else {
		s.raise(level, why)
	}
}

// spend reports whether the scan may go on after that much work.
func (s *scan) spend(work int) bool {
	if s.work <= maxWork && s.work+work > maxWork {
		s.high(tooLarge)
	}
	s.work += work
	return s.work <= maxWork
}

// enter reports whether the scan may go one level down. If so, leave follows.
func (s *scan) enter() bool {
	if s.depth >= maxDepth {
		s.spend(maxWork + 1)
	}
	if !s.spend(wordCost) {
		return false
	}
	s.depth++
	return true
}

func (s *scan) leave() { s.depth-- }

func merged(marks [][2]int) [][2]int {
	slices.SortFunc(marks, func(a, b [2]int) int { return a[0] - b[0] })
	var out [][2]int
	for _, m := range marks {
		if last := len(out) - 1; last >= 0 && m[0] <= out[last][1] {
			out[last][1] = max(out[last][1], m[1])
		} else {
			out = append(out, m)
		}
	}
	return out
}
