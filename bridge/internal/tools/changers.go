package tools

import (
	"cmp"
	"path"
	"strings"

	"kirohook/bridge/internal/words"
)

// changer judges the programs that make, copy, move and remove files. What works
// on whole folders is not known, and its paths are still reported for the sake of scripts.
func changer(sh Shell, name string, args []Word) (known bool) {
	switch name {
	case "mkdir":
		usage("-pv --parents,verbose stop create...").judge(sh, name, args).refuseLateFlags(sh)
	case "touch":
		usage("-acm -dt= -r=list --no-create stop create...").judge(sh, name, args).refuseLateFlags(sh)
	case "rmdir", "unlink":
		usage("-v --verbose,ignore-fail-on-non-empty remove...").judge(sh, name, args)
	case "rm":
		judgeRm(sh, args)
	case "cp", "mv":
		judgeTransfer(sh, name, args)
	case "tee":
		judgeTee(sh, args)
	case "chmod":
		judgeChmod(sh, args)
	case "mktemp":
		judgeMktemp(sh, args)
	case "ln", "link", "install", "ditto":
		judgePlacing(sh, name, args)
	case "truncate", "shred", "chown", "chgrp", "chflags", "xattr", "patch", "split", "csplit", "mkfifo", "trash", "rename",
		"gzip", "gunzip", "bzip2", "bunzip2", "xz", "unxz", "zstd", "zip", "7z", "strip":
		unknownChange(sh, name, args)
	case "dd":
		sh.Ask(words.ToolLosesWork, name)
	default:
		return false
	}
	return true
}

// refuseLateFlags refuses a flag after an operand, which GNU takes for a flag and macOS for a file.
func (c call) refuseLateFlags(sh Shell) {
	for _, operand := range c.operands {
		if operand.mayBeFlag() && c.dashes < 0 {
			sh.Unknown(c.name + " " + operand.shown())
		}
	}
}

// unknownChange is for a call that may change any path among its arguments.
func unknownChange(sh Shell, name string, args []Word) {
	sh.Unknown(name)
	for _, arg := range args {
		if _, value, attached := strings.Cut(arg.Text, "="); attached && arg.mayBeFlag() {
			sh.Work(Word{Text: value, Certainty: arg.Certainty})
		} else if !strings.HasPrefix(arg.Text, "-") {
			sh.Work(arg)
		} else if i := strings.IndexAny(arg.Text, "./"); i > 0 {
			// This is a path attached to a short flag, as in -C/opt.
			sh.Work(arg.from(i))
		}
	}
}

// changesBelow reports paths at or below which a call certainly changes things. Work
// alone would let a script's path through when it is not known where it leads.
func changesBelow(sh Shell, paths ...Word) {
	sh.Work(paths...)
	for _, file := range paths {
		if file.Certainty > Below {
			sh.Create(file)
		}
	}
}

func judgeRm(sh Shell, args []Word) {
	c := usage("-fivrR --force,verbose,recursive").parse("rm", args)
	c.reportFlags(sh)
	if c.has("-r", "-R", "--recursive") {
		sh.Unknown("rm -r")
		changesBelow(sh, c.operands...)
		return
	}
	c.reportOperands(sh, "remove...")
}

func judgeTransfer(sh Shell, name string, args []Word) {
	c := usage("-finpvarR -t= --force,no-clobber,verbose,recursive,archive --target-directory=").parse(name, args)
	c.reportFlags(sh)
	sources := c.operands
	target, ok := c.value("-t", "--target-directory")
	if !ok && len(sources) > 0 {
		sources, target = sources[:len(sources)-1], sources[len(sources)-1]
	}
	if len(sources) == 0 || !target.single() {
		unknownChange(sh, name, args)
		return
	}
	for _, source := range sources {
		switch {
		case c.has("-a", "-r", "-R", "--recursive", "--archive"):
			sh.Unknown(name + " -r")
			sh.Search(source)
			changesBelow(sh, target)
		case name == "cp":
			sh.Copy(source, target)
		default:
			sh.Move(source, target)
		}
	}
}

func judgeTee(sh Shell, args []Word) {
	c := usage("-ai --append stop").parse("tee", args)
	c.reportFlags(sh)
	c.refuseLateFlags(sh)
	if c.has("-a", "--append") {
		c.reportOperands(sh, "create...")
	} else {
		c.reportOperands(sh, "write...")
	}
}

// judgeChmod allows making a file executable, and the two usual modes.
func judgeChmod(sh Shell, args []Word) {
	if len(args) < 2 || !args[0].is("+x", "u+x", "a+x", "ug+x", "755", "0755", "644", "0644") {
		unknownChange(sh, "chmod", args)
		return
	}
	usage("create...").judge(sh, "chmod", args[1:])
}

func judgeMktemp(sh Shell, args []Word) {
	c := usage("-dqtu --directory,quiet name").judge(sh, "mktemp", args)
	// The real folder may be another, such as $TMPDIR. All temporary folders are judged alike.
	made := Word{Text: "/tmp/tmp.", Certainty: Plain}
	if len(c.operands) > 0 {
		template := c.operands[0].Text
		made.Text, _, _ = strings.Cut(template, "XXX")
		if strings.Contains(template[len(made.Text):], "/") {
			sh.Unknown("mktemp " + template)
		}
		if c.has("-t") {
			made.Text = "/tmp/" + made.Text
		}
	}
	sh.Create(made)
	sh.Prints(made)
}

// judgePlacing reports where ln and install put a file. A link may lead later
// writes out of the project, so what it points at counts as changed.
func judgePlacing(sh Shell, name string, args []Word) {
	c := usage("-cdDfFhnprsTv -gmo= -t=work --target-directory=work").parse(name, args)
	sh.Unknown(name)
	c.reportFlags(sh)
	if len(c.operands) == 0 {
		return
	}
	target := c.operands[len(c.operands)-1]
	changesBelow(sh, target)
	for _, source := range c.operands[:len(c.operands)-1] {
		if folder, _ := path.Split(target.Text); c.has("-s") && name == "ln" && !c.has("-r") && !path.IsAbs(source.Text) {
			source.Text = cmp.Or(folder, "./") + source.Text
		}
		sh.Work(source)
	}
}
