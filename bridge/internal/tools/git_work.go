package tools

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"kirohook/bridge/internal/words"
)

// gitWorkUsage has the subcommands that change the repository. losing are the
// flags with which one discards or overwrites something.
func gitWorkUsage(sub string) (u, losing usage) {
	switch sub {
	case "add", "stage":
		return "-AnNuv --all,update,intent-to-add,dry-run,verbose,renormalize", ""
	case "commit":
		return "-anqsv -m= -F=read -S=? --file=read --message,author,date,fixup,squash,trailer,cleanup= " +
			"--all,quiet,signoff,verbose,allow-empty,no-edit,dry-run,only,no-verify", "--amend"
	case "switch":
		return "-dqt -c=name --create=name --detach,quiet,track,no-track,guess,no-guess", "-fm -C= --force,discard-changes,merge --force-create,orphan="
	case "checkout":
		return "-qt -b=name --detach,quiet,track,no-track", "-fmp -B= --force,merge,patch,ours,theirs --orphan,pathspec-from-file="
	case "branch":
		return gitRefFlags + "-ailqrtv -u= --all,remotes,list,verbose,quiet,show-current,track,no-track --set-upstream-to=", "-CdDfmM --delete,force,move"
	case "tag":
		return gitRefFlags + "-ail -m= -n=? -F=read --list,annotate --message=", "-df --delete,force"
	case "stash", "stash push", "stash save":
		return "-kqu -m= --message= --include-untracked,keep-index,staged,quiet", "-a --all"
	case "stash pop", "stash apply":
		return "-q --index,quiet", ""
	case "merge":
		return "-q -m= --message= --ff,no-ff,ff-only,squash,no-commit,no-edit,quiet,stat,no-stat,continue,no-verify", "-sX= --abort,quit --strategy,strategy-option="
	case "cherry-pick", "revert":
		return "-nsx -m= --no-commit,no-edit,signoff,continue --mainline=", "-X= --abort,skip,quit --strategy,strategy-option="
	case "restore":
		return "-Sq --staged,quiet", "-Wp -s= --worktree,patch,ours,theirs --source="
	case "reset":
		return "-q --quiet,mixed", "-p --hard,soft,merge,keep,patch"
	case "rm":
		return "-nqr --cached,quiet,dry-run,ignore-unmatch", "-f --force"
	case "mv":
		return "-kv --verbose", "-f --force"
	case "apply":
		return "-Rv -p= --check,stat,numstat,summary,cached,reverse,verbose,unidiff-zero,recount --whitespace=", ""
	case "init":
		return "-q -b= --quiet --initial-branch=", ""
	}
	return "", ""
}

// gitWork judges a subcommand that changes the repository. It reports nothing for any other.
func gitWork(sh Shell, sub string, args []Word) (known bool) {
	u, losing := gitWorkUsage(sub)
	if u == "" {
		return false
	}
	c := (u + " " + losing).parse("git "+sub, args)
	c.reportFlags(sh)
	for _, f := range c.flags {
		bare := strings.TrimLeft(f.name, "-")
		if _, loses := losing.rule(strings.TrimSuffix(f.name, bare), bare); loses {
			sh.Ask(words.ToolLosesWork, c.name+" "+f.name)
			return true
		}
	}
	if c.has("--no-verify") || sub == "commit" && c.has("-n") {
		sh.Ask(words.ToolSkipsChecks, c.name)
	}
	if gitOnlyLists(sub, c) {
		sh.List(literal("."))
		if sub == "apply" {
			c.reportOperands(sh, "read...")
		}
		if c.has("--show-current") {
			// A branch's name has no space and no glob.
			sh.Prints(Word{Certainty: Quoted})
		}
		return true
	}
	if !gitKeepsWork(sh, sub, c) {
		sh.Ask(words.ToolLosesWork, c.name)
		return true
	}
	sh.Work()
	gitWorkEffects(sh, sub, c)
	return true
}

// gitOnlyLists reports whether a subcommand that can change things was called only to look.
func gitOnlyLists(sub string, c call) bool {
	switch sub {
	case "branch", "tag":
		lists := c.has("-l", "--list", "--contains", "--no-contains", "--merged", "--no-merged", "--points-at")
		return (len(c.operands) == 0 || lists) && !c.has("-u", "--set-upstream-to")
	case "apply":
		return c.has("--check", "--stat", "--numstat", "--summary")
	}
	return false
}

// gitKeepsWork reports whether the operands leave all work in place.
func gitKeepsWork(sh Shell, sub string, c call) bool {
	switch sub {
	case "checkout":
		return c.dashes < 0 && (len(c.operands) == 0 || len(c.operands) == 1 && (c.has("-b") && c.operands[0].single() || namesBranch(sh, c.operands[0])))
	case "restore":
		return c.has("-S", "--staged")
	case "reset":
		// Any other first operand could be a commit, which would move the branch.
		return len(c.operands) == 0 || c.dashes == 0 || c.operands[0].is("HEAD", ".") || exists(sh, c.operands[0])
	case "rm":
		return c.has("--cached") || !c.has("-r") && !slices.ContainsFunc(c.operands, isPathspec)
	case "apply":
		// A patch to the working tree may change any file, those that govern the agent too.
		return c.has("--cached")
	}
	return true
}

func gitWorkEffects(sh Shell, sub string, c call) {
	switch sub {
	case "add", "stage", "commit":
		// A credential that is committed is one push from being public.
		for _, operand := range c.operands {
			readGitOperand(sh, operand)
		}
	case "apply":
		c.reportOperands(sh, "read...")
	case "init":
		c.reportOperands(sh, "work")
	case "rm":
		if !c.has("--cached") {
			c.reportOperands(sh, "remove...")
		}
	case "mv":
		judgeTransfer(sh, "mv", slices.Concat([]Word{literal("--")}, c.operands))
	case "switch", "checkout":
		// A new branch with no start keeps the files as they are.
		if len(c.operands) > 0 || c.has("--detach") {
			sh.Rewrites()
		}
	case "stash", "stash push", "stash save", "stash pop", "stash apply", "merge", "cherry-pick", "revert":
		if sub == "stash" && len(c.operands) > 0 && c.dashes != 0 {
			sh.Unknown("git stash " + c.operands[0].shown())
		}
		sh.Rewrites()
	}
}

// namesBranch reports whether git checkout takes a word for a branch or a commit. It
// would take any other for a path, and put back what is committed there.
func namesBranch(sh Shell, word Word) bool {
	// A branch wins over a file of the same name.
	if word.is("-") || !isPathspec(word) && path.Clean(word.Text) == word.Text && !path.IsAbs(word.Text) && hasBranch(sh, word.Text) {
		return true
	}
	extension := strings.TrimPrefix(path.Ext(word.Text), ".")
	likeFile := len(extension) > 0 && unicode.IsLetter(rune(extension[0])) && extension != "x" ||
		strings.HasPrefix(word.Text, ".") || strings.HasPrefix(word.Text, "/") || strings.HasSuffix(word.Text, "/") || strings.Contains(word.Text, "/.")
	return word.Text != "" && !isPathspec(word) && !likeFile && sh.Dir() != "" && !exists(sh, word)
}

// isPathspec reports whether git may match a word against many files.
func isPathspec(word Word) bool {
	return word.Certainty != Literal || strings.ContainsAny(word.Text, `*?[\:`)
}

func exists(sh Shell, word Word) bool { return !isPathspec(word) && len(sh.Glob(word.Text)) > 0 }
