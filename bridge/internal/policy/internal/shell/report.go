// Package shell follows a command as bash or zsh would, taking every branch,
// and reports its parts and what stands in the way of each. It runs nothing.
// What it does not know, it reports as an obstacle.
package shell

import (
	"slices"

	"kirohook/bridge/internal/policy/internal/places"
	"kirohook/bridge/internal/tools"
	"kirohook/bridge/state"
)

// Obstacle says what keeps a level from allowing a part. A greater one is harder for a rule to cover.
type Obstacle int

const (
	// None leaves the part to the level.
	None Obstacle = iota
	// Unusual is a program that is not known, or is known to do more than routine work.
	Unusual
	// Strays is a path or a variable that a level keeps away from.
	Strays
	// High is a high risk that the command's text does not show, such as one in a script.
	High
	// Final is what no rule may cover.
	Final
)

// A Part is one call, one redirection, one assignment or one file of a request.
type Part struct {
	// Words are empty for a file or a redirection. Env are the assignments before them.
	Env, Words []tools.Word
	// Target is the file that an edit or a redirection changes.
	Target places.Place
	// Folder is the working folder with its symlinks followed, or empty if it is not known.
	Folder string
	// Span is the range of the request's text that holds the part.
	Span [2]int
	// Parent is the call that runs this part. Inline says that it does so from shell text.
	Parent *Part
	Inline bool

	// Need is the lowest level that allows the part if it has no obstacle. LevelOff
	// is for a part that does nothing by itself, such as a cd within the project.
	Need     state.Level
	Obstacle Obstacle
	Why      state.Text

	// Fed says that the part reads a pipe, a file or a here-document, and Changes that it changes files by name.
	Fed, Changes bool
	// Globbed says that some of the words came from a glob.
	Globbed bool
	// Unresolved says that a path or a command is known only when the part runs.
	Unresolved bool
}

// Block keeps the first reason for the greatest obstacle.
func (p *Part) Block(obstacle Obstacle, why state.Text) {
	if obstacle > p.Obstacle {
		p.Obstacle, p.Why = obstacle, why
	}
}

// Resolved reports whether every word of the part is known.
func (p *Part) Resolved() bool { return !p.Unresolved && allLiteral(p.Words) && allLiteral(p.Env) }

// A Call is a command that may run, in the request itself or in a script behind it.
type Call struct {
	Words []tools.Word
	Input tools.Word
	// Understood says that the tables know all that the call does.
	Understood bool
}

// A Report is all that is known of a request.
type Report struct {
	Parts []*Part
	Calls []Call
	// Unread is shell text that could not be followed.
	Unread []string
	// Changed are the places that are changed by name. Named are those that a call names and may change.
	Changed, Named []places.Place
	// Loses are the project's files among Changed that are removed or overwritten.
	Loses    []string
	Effects  []state.Text
	ReadDisk bool
}

func allLiteral(list []tools.Word) bool {
	return !slices.ContainsFunc(list, func(word tools.Word) bool { return word.Certainty != tools.Literal })
}

func literal(text string) tools.Word { return tools.Word{Text: text} }

var (
	anything  = tools.Word{Certainty: tools.Unknown}
	anyWord   = tools.Word{Certainty: tools.Quoted}
	anyNumber = tools.Word{Certainty: tools.Plain}
)
