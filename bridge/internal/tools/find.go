package tools

import (
	"slices"
	"strings"

	"kirohook/bridge/internal/words"
)

const (
	findSwitches = "( ) ! , -a -and -o -or -not -true -false -empty -readable -writable -executable -nouser -nogroup " +
		"-depth -xdev -mount -daystart -prune -quit -print -print0"
	findNameTests = "-name -iname -path -ipath -wholename -iwholename -regex -iregex"
	findTests     = "-regextype -lname -type -xtype -maxdepth -mindepth -size -perm -user -group -uid -gid -links -inum " +
		"-mtime -mmin -atime -amin -ctime -cmin -newer -anewer -cnewer -newermt -newerct -samefile -fstype"
)

// judgeFind judges find, and each command that it runs with the paths that it may find.
func judgeFind(sh Shell, args []Word) {
	follows := false
	for len(args) > 0 && args[0].is("-H", "-L", "-P", "-E", "-s", "-x") {
		follows = follows || args[0].is("-L")
		args = args[1:]
	}
	var roots []Word
	for len(args) > 0 && !args[0].mayBeFlag() && !args[0].is("(", "!") {
		roots, args = append(roots, args[0]), args[1:]
	}
	if len(roots) == 0 {
		roots = []Word{literal(".")}
	}
	found := make([]Word, len(roots))
	for i, root := range roots {
		sh.List(root)
		if below, ok := filesBelow([]Word{root}); ok && !follows {
			found[i] = below
		} else {
			found[i] = Word{Certainty: Unknown}
		}
	}
	if printsPaths := findExpression(sh, args, found); printsPaths && !follows {
		if below, ok := filesBelow(roots); ok {
			sh.Prints(below)
		}
	}
}

// findExpression judges what follows the roots, and reports whether it prints nothing but paths.
func findExpression(sh Shell, args, found []Word) (printsPaths bool) {
	printsPaths = true
	var names []Word
	for i := 0; i < len(args); i++ {
		arg, valued := args[i], i+1 < len(args) && args[i+1].single()
		switch text := arg.shown(); {
		case among(text, findSwitches):
		case among(text, findNameTests) && valued:
			negated := i > 0 && args[i-1].is("!", "-not") || i+2 < len(args) && args[i+2].is("-prune")
			if i++; !negated {
				names = append(names, args[i])
			}
		case among(text, findTests) && valued:
			i++
		case text == "-ls":
			printsPaths = false
		case text == "-printf" && valued:
			i, printsPaths = i+1, false
		case among(text, "-exec -execdir -ok -okdir"):
			if text != "-exec" {
				sh.Unknown("find " + text)
			}
			for _, name := range names {
				readMatching(sh, name)
			}
			i, printsPaths = i+1+findCommand(sh, args[i+1:], found), false
		case text == "-delete":
			sh.Unknown("find -delete")
			changesBelow(sh, found...)
		case among(text, "-fprint -fprint0 -fprintf -fls"):
			sh.Ask(words.ToolLosesWork, "find "+text)
		default:
			sh.Unknown("find " + text)
			printsPaths = false
		}
	}
	return printsPaths
}

// findCommand judges the command at the start of args, and returns its length.
func findCommand(sh Shell, args, found []Word) int {
	end := 0
	for end < len(args) && !args[end].is(";") && (!args[end].is("+") || end == 0 || !args[end-1].is("{}")) {
		// A word that is not known could be the ";" after which find's own flags go on.
		if args[end].Certainty == Unknown || args[end].Certainty == Quoted && strings.HasPrefix(";", args[end].Text) {
			sh.Unknown("find -exec " + args[end].shown())
		}
		end++
	}
	for _, paths := range slices.Compact(slices.Clone(found)) {
		runOutside(sh, "find -exec", fillPlaceholder(args[:end], "{}", paths))
	}
	return end
}

// fillPlaceholder puts a value in place of the mark that find -exec or xargs -I replaces.
func fillPlaceholder(command []Word, mark string, value Word) []Word {
	filled := slices.Clone(command)
	for i, word := range filled {
		before, _, marked := strings.Cut(word.Text, mark)
		switch {
		case word.is(mark):
			filled[i] = value
		case marked && word.single():
			filled[i] = Word{Text: before, Certainty: Quoted}
		}
	}
	return filled
}
