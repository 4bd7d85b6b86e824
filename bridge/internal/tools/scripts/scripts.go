// Package scripts reads the files in which a project keeps commands under names,
// such as package.json and a Makefile, and lists what a name would run. It runs
// nothing and judges nothing. Where it cannot tell which of two things would
// run, it lists both.
//
// The readers are our own, because make, just and task can only say what they
// would do by running parts of the file.
package scripts

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// Disk is how the readers see files. Every path is absolute.
type Disk interface {
	Load(path string) ([]byte, error)
	Glob(pattern string) []string
}

// A Step is shell text that a runner would run.
type Step struct {
	// Name is the script, target or recipe that holds the text. It is empty for
	// text that runs whichever name is called.
	Name string
	// Dir is the absolute folder that it runs in.
	Dir  string
	Text string
}

// A Plan is all that a call of a runner would do.
type Plan struct {
	Steps []Step
	// Reached has the name of each task on the way, whether or not it has steps.
	Reached []string
	// Missing has the names in the call that the project does not define.
	Missing []string
	// Goals are the names that were called, or the default one.
	Goals []string
}

// The limits past which a file counts as not understood.
const (
	maxSteps = 1000
	maxDepth = 64
	maxText  = 1 << 20
)

func (p *Plan) add(step Step) {
	if len(p.Steps) >= maxSteps {
		refuse("too many steps")
	}
	if strings.TrimSpace(step.Text) != "" && !slices.Contains(p.Steps, step) {
		p.Steps = append(p.Steps, step)
	}
}

func addOnce(names *[]string, name string) {
	if !slices.Contains(*names, name) {
		*names = append(*names, name)
	}
}

// A refusal unwinds a reader from deep in its recursion, as the parsers of the
// standard library do. It never leaves the package.
type refusal struct{ error }

func refuse(format string, args ...any) { panic(refusal{fmt.Errorf(format, args...)}) }

// catch turns a refusal into the error of the function that defers it.
func catch(err *error) {
	switch caught := recover().(type) {
	case nil:
	case refusal:
		*err = caught.error
	default:
		panic(caught)
	}
}

// load reads a text file, without the byte order mark and carriage returns that
// some editors add. It refuses a file that exists and cannot be read.
func load(disk Disk, path string) (text string, found bool) {
	data, err := disk.Load(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", false
	}
	if err != nil {
		panic(refusal{err})
	}
	text = strings.ReplaceAll(strings.TrimPrefix(string(data), "\uFEFF"), "\r\n", "\n")
	if strings.ContainsFunc(text, func(r rune) bool { return r == 0 || isGap(r) }) {
		refuse("%s is not plain text", filepath.Base(path))
	}
	return text, true
}

// first loads the first of the names that a folder has.
func first(disk Disk, dir string, names ...string) (path, text string) {
	for _, name := range names {
		if text, found := load(disk, resolve(dir, name)); found {
			return resolve(dir, name), text
		}
	}
	return "", ""
}

// nearest is first for a folder and then for each folder above it.
func nearest(disk Disk, dir string, names ...string) (path, text string) {
	for _, folder := range Upwards(dir) {
		if path, text = first(disk, folder, names...); path != "" {
			break
		}
	}
	return path, text
}

// Upwards lists a folder and those above it.
func Upwards(dir string) []string {
	folders := []string{dir}
	for parent := filepath.Dir(dir); parent != dir; parent = filepath.Dir(dir) {
		dir = parent
		folders = append(folders, dir)
	}
	return folders
}

// resolve takes a path from a folder. It keeps "..", which means something else
// after a symlink than cleaning the path would make of it.
func resolve(dir, path string) string {
	switch {
	case filepath.IsAbs(path):
		return path
	case strings.Contains(path, "..") || strings.Contains(dir, ".."):
		return dir + "/" + path
	}
	return filepath.Join(dir, path)
}

// glob lists the matches of a pattern that is relative to a folder, whose own
// name may hold brackets or stars.
func glob(disk Disk, dir, pattern string) []string {
	escaped := strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`).Replace(dir)
	return disk.Glob(resolve(escaped, pattern))
}

// Quote writes text as one word of shell.
func Quote(text string) string {
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// isShell says whether a command line starts a shell of the sh family with no more than options.
func isShell(command []string) bool {
	if len(command) > 0 && slices.Contains([]string{"env", "/usr/bin/env"}, command[0]) {
		command = command[1:]
	}
	if len(command) == 0 {
		return false
	}
	dir, name := filepath.Split(command[0])
	return slices.Contains([]string{"", "/bin/", "/usr/bin/", "/usr/local/bin/", "/opt/homebrew/bin/"}, dir) &&
		slices.Contains([]string{"sh", "bash", "dash", "zsh"}, name) &&
		!slices.ContainsFunc(command[1:], func(word string) bool {
			return !strings.HasPrefix(word, "-") &&
				!slices.Contains([]string{"pipefail", "errexit", "nounset", "xtrace", "globstar", "extglob"}, word)
		})
}
