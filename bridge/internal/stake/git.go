package stake

import (
	"slices"
	"strings"

	"kirohook/bridge/internal/policy"
	"kirohook/bridge/internal/tools"
)

// A gitCall is a subcommand of git with known words, in a repository that exists.
type gitCall struct {
	*survey
	*repo
	tools.Arguments
	folder   string
	operands []string
}

// A subcommand says how to read one of git's.
type subcommand struct {
	flags string
	// risks reports whether a call can put anything at stake. With none, it only bears on later steps.
	risks func(tools.Arguments) bool
	look  func(gitCall)
	// files says that it can change files in the working tree.
	files bool
}

func with(flags ...string) func(tools.Arguments) bool {
	return func(a tools.Arguments) bool { return a.Has(flags...) }
}

func without(flags ...string) func(tools.Arguments) bool {
	return func(a tools.Arguments) bool { return !a.Has(flags...) }
}

func subcommandOf(name string) (sub subcommand, known bool) {
	const switching = "-dfmpqt --force,quiet,detach,merge,patch,guess,no-guess,no-track,progress,no-progress,ignore-other-worktrees --track,conflict=? --orphan= "
	switch name {
	case "clean":
		return subcommand{"-dfinqxX -e= --force,dry-run,quiet,interactive --exclude=", without("-n", "--dry-run"), gitCall.clean, true}, true
	case "rm":
		return subcommand{"-fnqr --force,dry-run,quiet,cached,ignore-unmatch,sparse", without("-n", "--dry-run", "--cached"), gitCall.remove, true}, true
	case "reset":
		return subcommand{"-Npq --hard,soft,mixed,merge,keep,quiet,patch", with("--hard"), gitCall.reset, true}, true
	case "checkout":
		return subcommand{switching + "-bB= --ours,theirs", func(a tools.Arguments) bool { return !a.Has("-b") || a.Has("-f", "--force") }, gitCall.checkout, true}, true
	case "switch":
		return subcommand{switching + "-cC= --create,force-create= --discard-changes", with("-f", "--force", "--discard-changes", "-C", "--force-create"), gitCall.switchBranch, true}, true
	case "restore":
		return subcommand{"-mpqSW -s= --source= --staged,worktree,quiet,patch,ours,theirs,merge", func(a tools.Arguments) bool {
			return !a.Has("-S", "--staged") || a.Has("-W", "--worktree")
		}, gitCall.restore, true}, true
	case "stash":
		return subcommand{"-q --quiet", func(a tools.Arguments) bool {
			return len(a.Operands) > 0 && (a.Operands[0].Text == "drop" || a.Operands[0].Text == "clear")
		}, gitCall.stash, false}, true
	case "branch":
		return subcommand{"-dDfqrv --delete,force,quiet,remotes,verbose", deletesBranches, gitCall.branch, false}, true
	case "push":
		return subcommand{"-46dfnquv -o= --all,branches,mirror,tags,follow-tags,atomic,dry-run,delete,force,force-if-includes,prune,porcelain,progress,quiet," +
			"verbose,verify,no-verify,set-upstream,thin,no-thin --force-with-lease,signed,recurse-submodules=? --push-option=", without("-n", "--dry-run"), gitCall.push, false}, true
	}
	return sub, false
}

func readGit(step policy.Step, args []tools.Word) (look func(*survey), risks bool) {
	global := tools.Parse("-pP -cC= --no-pager,paginate,no-optional-locks,no-replace-objects stop", args)
	if len(global.Operands) == 0 {
		return nil, false
	}
	name, args := global.Operands[0].Text, global.Operands[1:]
	sub, known := subcommandOf(name)
	a := tools.Parse(sub.flags, args)
	risks = known && sub.risks(a) || name == "mv"
	if !known && name != "mv" && !slices.Contains(strings.Fields(movesBranches), name) {
		return nil, false
	}
	return func(s *survey) {
		if s.pathsOnly && name != "mv" && (!risks || !sub.files) {
			return
		}
		folder := step.Folder
		for _, next := range global.Values("-C") {
			path, ok := s.entry(folder, next)
			if !ok {
				return
			}
			folder = followed(path)
		}
		operands, literal := texts(a.Operands)
		// A setting on the command line can change where a push goes.
		steered := name == "push" && slices.ContainsFunc(global.Values("-c"), func(w tools.Word) bool {
			return strings.HasPrefix(w.Text, "push.") || strings.HasPrefix(w.Text, "remote.") || strings.HasPrefix(w.Text, "branch.")
		})
		switch elsewhere := folder == "" || step.OtherRepository || global.Doubted || steered; {
		case name == "mv":
			s.transfer(folder, "mv", args)
		case risks && (elsewhere || a.Doubted || !literal):
			s.cannotResolve()
		case elsewhere || !isFolder(folder) || topOf(folder) == "":
		case !known:
			s.repo(topOf(folder)).advance(name, args)
		case risks || name == "checkout" || name == "switch" || name == "reset" || name == "stash":
			sub.look(gitCall{s, s.repo(topOf(folder)), a, folder, operands})
		}
	}, risks
}

func texts(words []tools.Word) (all []string, literal bool) {
	literal = true
	for _, word := range words {
		all, literal = append(all, word.Text), literal && word.Certainty == tools.Literal
	}
	return all, literal
}

// value is the last value of any of the flags, or empty.
func (c gitCall) value(flags ...string) string {
	values := c.Values(flags...)
	if len(values) == 0 {
		return ""
	} else if values[len(values)-1].Certainty != tools.Literal {
		c.cannotResolve()
	}
	return values[len(values)-1].Text
}
