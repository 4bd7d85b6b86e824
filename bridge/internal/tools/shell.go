// Package tools knows what everyday programs do with their arguments. It tells
// a Shell each effect of a call, and leaves the judging of paths to it.
package tools

import "kirohook/bridge/internal/words"

// Certainty says how much is known of a word.
type Certainty int

// The certainties, from the most that can be known.
const (
	// Literal is a word whose Text is all of it.
	Literal Certainty = iota
	// Plain starts with Text, and goes on with something like a number, a date or a
	// commit's hash: one word, with no slash and no "..", which does not start a flag.
	Plain
	// Below is the paths of any number of files below the folder Text, as find prints them.
	Below
	// Quoted is exactly one word that starts with Text. The rest could be anything.
	Quoted
	// Unknown could be any number of words, flags among them.
	Unknown
)

// A Word is one argument, after the shell has expanded it.
type Word struct {
	Text      string
	Certainty Certainty
}

// Shell is where a call runs. A call that reports no effect only prints. A
// relative path is taken from the working folder, and symlinks are followed.
type Shell interface {
	// List looks at names, sizes and the like, at or below a path.
	List(path Word)
	// Read reads what a file holds.
	Read(path Word)
	// Search reads what the files at or below a path hold.
	Search(path Word)
	// SearchLinked reads what the symlinks below a path lead to.
	SearchLinked(path Word)

	// Create makes a file or a folder, or adds to a file, and loses nothing.
	Create(path Word)
	// Write makes a file, or replaces what it holds.
	Write(path Word)
	// Remove removes one file or one empty folder.
	Remove(path Word)
	// Copy and Move take one file or folder to a new name, or into a folder that exists.
	Copy(from, to Word)
	Move(from, to Word)
	// Work is the project's own build, tests, linters, formatters or local git. They run in
	// the working folder, and may read, run and change what is at or below the paths.
	Work(paths ...Word)
	// Rewrites says that the call may put other files in the working tree, as git switch
	// does. What was read from the disk for a later part of the command may then be wrong.
	Rewrites()
	// Fetch is a call that only reads, to loopback or to the project's own remote.
	Fetch()

	// Ask says that no level allows the call, in a project's script either.
	Ask(why words.Phrase, args ...any)
	// Unknown says that the program, or a flag or a word of it, is not known. No level
	// allows that in a command. A project's script may hold it.
	Unknown(what string)

	// Run judges a command that the call runs, and returns what that prints.
	Run(command []Word) Word
	// In judges what do reports as happening in another working folder.
	In(folder Word, do func())
	// Setenv judges a variable that the call sets for what it runs.
	Setenv(name string, value Word)
	// Script judges shell text that the project keeps under a name, such as "test" in
	// package.json. args are added to its end. It guards against a script that runs itself.
	Script(name, text string, args []Word)
	// ScriptFile judges a file of the project that is run with args, such as ./check.sh.
	ScriptFile(path Word, args []Word)
	// Inline judges shell text that stands in the command itself, as after sh -c.
	Inline(text Word)

	// Dir is the absolute working folder, and Project the project's. Either is empty if it is not known.
	Dir() string
	Project() string
	// Load reads a small regular file on which the judgement depends. An error
	// that is not fs.ErrNotExist has already made the call ask.
	Load(path string) ([]byte, error)
	// Glob lists the paths that match a pattern, as filepath.Glob does.
	Glob(pattern string) []string
	// Input is what the call reads on its standard input.
	Input() Word
	// Prints says what the call prints, for $(…) and xargs. Without it, that is Unknown.
	Prints(output Word)
}

// Loopback reports whether an address is one on this machine that a level may read from.
func Loopback(address string) bool { return isLoopback(literal(address)) }
