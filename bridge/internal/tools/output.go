package tools

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// readerOutput is what a call of readerUsage prints, if that is known.
func readerOutput(sh Shell, c call) (output Word, ok bool) {
	piped := len(c.operands) == 0
	switch c.name {
	case "cat":
		if piped && len(c.flags) == 0 {
			return sh.Input(), true
		}
	case "head", "tail", "sort", "uniq":
		if piped && !c.has("-c", "--bytes", "--count", "-v", "--verbose") {
			return someLines(sh.Input())
		}
	case "tr":
		if c.has("-d") && len(c.flags) == 1 && sh.Input() == (Word{Certainty: Plain}) {
			return sh.Input(), true
		}
	case "wc":
		return Word{Certainty: Plain}, piped && len(c.flags) == 1
	case "nproc", "whoami", "arch", "uuidgen":
		return Word{Certainty: Plain}, true
	case "uname":
		return Word{Certainty: Plain}, len(c.flags) <= 1 && !c.has("-a", "--all", "-v", "-o")
	case "id":
		return Word{Certainty: Plain}, c.has("-u", "-g")
	case "pwd":
		return literal(sh.Dir()), sh.Dir() != ""
	case "basename", "dirname", "realpath":
		if len(c.flags) == 0 && len(c.operands) == 1 && c.operands[0].Certainty == Literal {
			return pathPart(sh, c.name, c.operands[0].Text)
		}
	case "ls":
		// The names in a folder are printed without it, so they count from the working folder.
		plain := c.hasOnly("-1 -A -d -r -S -t")
		if below, ok := filesBelow(c.operands); ok && plain && staysBelow(sh.Dir(), below.Text) {
			if !c.has("-d") {
				below.Text = "."
			}
			return below, true
		}
	}
	return Word{}, false
}

// someLines is what is left of a filter's input when whole lines are dropped or reordered.
func someLines(input Word) (Word, bool) { return input, input.Certainty == Below }

func pathPart(sh Shell, program, file string) (Word, bool) {
	trimmed := strings.TrimRight(file, "/")
	switch {
	case trimmed == "":
		return Word{}, false
	case program == "basename":
		return literal(path.Base(trimmed)), true
	case program == "realpath":
		var resolved []string
		sh.In(literal(file), func() { resolved = append(resolved, sh.Dir()) })
		if resolved = slices.Compact(resolved); len(resolved) != 1 || resolved[0] == "" {
			return Word{}, false
		}
		return literal(resolved[0]), true
	}
	folder, _ := path.Split(trimmed)
	if folder == "" {
		return literal("."), true
	}
	return literal(cmp.Or(strings.TrimRight(folder, "/"), "/")), true
}

// filesBelow describes the paths that a program prints as it walks its operands, or the working folder if there are none.
func filesBelow(roots []Word) (below Word, ok bool) {
	common := "."
	for i, root := range roots {
		if root.Certainty != Literal && root.Certainty != Below {
			return Word{}, false
		}
		if len(roots) == 1 {
			return Word{Text: root.Text, Certainty: Below}, true
		}
		if climbs(root.Text) || path.IsAbs(root.Text) != path.IsAbs(roots[0].Text) {
			return Word{}, false
		}
		if i == 0 {
			common = path.Clean(root.Text)
		}
		for common != "." && common != "/" && !within(common, path.Clean(root.Text)) {
			common = path.Dir(common)
		}
	}
	return Word{Text: common, Certainty: Below}, true
}

// staysBelow reports whether a path, by its spelling, is at or below the working folder dir.
func staysBelow(dir, file string) bool {
	return !climbs(file) && (!path.IsAbs(file) || within(dir, path.Clean(file)))
}

func climbs(file string) bool { return slices.Contains(strings.Split(file, "/"), "..") }

// within reports whether a clean path is a folder or lies below it.
func within(folder, file string) bool {
	return folder != "" && (file == folder || strings.HasPrefix(file, folder+"/"))
}
