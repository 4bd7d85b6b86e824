package tools

import (
	"slices"
	"strings"
)

const (
	// gitDiffFlags has no --output and no --ext-diff, which write a file and run a program.
	gitDiffFlags usage = "-abpRsuwWz -GSI= -BCMU=? --stat,unified,color,color-words,word-diff,color-moved,relative,dirstat,abbrev,find-renames,find-copies,submodule,ignore-submodules=? " +
		"--diff-filter,diff-algorithm,src-prefix,dst-prefix,stat-width,word-diff-regex,inter-hunk-context= " +
		"--patch,no-patch,raw,numstat,shortstat,summary,compact-summary,name-only,name-status,check,exit-code,quiet,no-color,no-ext-diff,no-textconv,no-prefix,no-renames " +
		"--binary,text,full-index,minimal,patience,histogram,function-context,ignore-all-space,ignore-space-change,ignore-space-at-eol,ignore-blank-lines,ignore-cr-at-eol,pickaxe-regex,pickaxe-all,patch-with-stat "
	gitHistoryFlags usage = "-#EFgimP -nL= --pretty,decorate,branches,tags,remotes,no-walk=? " +
		"--format,date,max-count,skip,since,after,until,before,author,committer,grep,exclude,min-parents,max-parents,diff-merges= " +
		"--oneline,graph,all,not,reverse,merges,no-merges,first-parent,follow,abbrev-commit,no-abbrev-commit,no-decorate,source,parents,count,objects,boundary,cc,root " +
		"--left-right,left-only,right-only,cherry,cherry-pick,cherry-mark,ancestry-path,full-history,simplify-by-decoration,topo-order,date-order,relative-date " +
		"--regexp-ignore-case,extended-regexp,fixed-strings,perl-regexp,all-match,invert-grep,walk-reflogs,no-notes "
	gitRefFlags usage = "--format,sort,points-at,count= --color,abbrev,column,contains,no-contains,merged,no-merged=? --no-color,no-column,ignore-case "
)

// gitReadUsage has the subcommands that only read. Their operands are revisions and paths.
func gitReadUsage(sub string) (u usage, showsContent bool) {
	switch sub {
	case "diff", "diff-tree", "diff-index", "diff-files", "range-diff":
		return gitDiffFlags + "-r --cached,staged,merge-base,no-index,no-commit-id,root,cc,ours,theirs,base", true
	case "log", "show", "whatchanged", "stash show", "stash list", "reflog", "reflog show":
		return gitDiffFlags + gitHistoryFlags + "--include-untracked", true
	case "blame", "annotate":
		return "-bcefCMlnpstw -L= --date= --porcelain,line-porcelain,show-email,root", true
	case "cat-file":
		return "-epst", true
	case "rev-list":
		return gitHistoryFlags, false
	case "shortlog":
		return "-ens --summary,numbered,email " + gitHistoryFlags, false
	case "status":
		return "-bsvz -u=? --short,branch,long,verbose,show-stash,ahead-behind,no-ahead-behind,renames,no-renames --porcelain,untracked-files,ignored,ignore-submodules=?", false
	case "rev-parse":
		return "-q --short,abbrev-ref=? --git-path,path-format= --verify,quiet,symbolic,symbolic-full-name,show-toplevel,show-prefix,show-cdup,git-dir,git-common-dir " +
			"--absolute-git-dir,is-inside-work-tree,is-bare-repository,is-shallow-repository,show-superproject-working-tree,all", false
	case "ls-files":
		return "-cdikmostuvz -x= --exclude= --cached,deleted,modified,others,ignored,stage,unmerged,directory,exclude-standard,error-unmatch,full-name,eol,recurse-submodules", false
	case "ls-tree":
		return "-dlrtz --name-only,name-status,long,full-name,full-tree --abbrev=?", false
	case "describe":
		return "--tags,all,always,long,contains,exact-match,first-parent --abbrev,dirty=? --match,exclude=", false
	case "merge-base":
		return "-a --all,is-ancestor,fork-point,octopus", false
	case "for-each-ref", "show-ref", "show-branch", "name-rev", "cherry":
		return gitRefFlags + "-adqrsv --heads,tags,head,verify,quiet,hash,all,name-only", false
	case "check-ignore", "check-attr", "check-ref-format", "count-objects":
		return "-aHnqv --verbose,quiet,no-index,non-matching,all,branch,human-readable", false
	case "remote", "remote get-url", "worktree list", "submodule status", "notes list", "notes show", "lfs ls-files", "version":
		return "-v --verbose,porcelain,push,all,recursive", false
	}
	return "", false
}

// gitRead judges a subcommand that only reads. It reports nothing for any other.
func gitRead(sh Shell, sub string, args []Word) (known bool) {
	switch sub {
	case "grep":
		judgeGitGrep(sh, args)
		return true
	case "clean":
		c := usage("-dnxX --dry-run").parse("git clean", args)
		return c.unknown == "" && c.dashes < 0 && c.has("-n", "--dry-run")
	case "symbolic-ref":
		// A second operand would set it.
		usage("-q --short,quiet text").judge(sh, "git symbolic-ref", args)
		return true
	}
	u, showsContent := gitReadUsage(sub)
	if u == "" {
		return false
	}
	c := u.parse("git "+sub, args)
	c.reportFlags(sh)
	sh.List(literal("."))
	if among(sub, "remote reflog") && len(c.operands) > 0 {
		// After a flag there may still be a subcommand, as in git remote -v add.
		sh.Unknown(c.name + " " + c.operands[0].shown())
	}
	for _, operand := range slices.Concat(c.operands, c.values("-L")) {
		switch {
		case c.has("--no-index"):
			sh.Search(operand)
		case sub == "log" && operand.Certainty == Quoted && c.hasOnly("-# -n --oneline --graph --format --pretty --stat --no-merges --reverse --decorate"):
			// With these flags, it shows no file's content.
		case showsContent:
			readGitOperand(sh, operand)
		}
	}
	if output, ok := gitOutput(sh, sub, c); ok && c.unknown == "" {
		sh.Prints(output)
	}
	return true
}

// readGitOperand reports the file that a revision or a path may show, as in HEAD:.env or '*.pem'.
func readGitOperand(sh Shell, operand Word) {
	switch text := operand.Text; {
	case operand.Certainty == Plain && text == "":
		// This is a commit's hash.
	case operand.Certainty != Literal:
		sh.Read(operand)
	case strings.HasPrefix(text, ":!") || strings.HasPrefix(text, ":^") || strings.HasPrefix(text, ":(exclude"):
	case strings.HasPrefix(text, ":("):
		_, pattern, _ := strings.Cut(text, ")")
		readMatching(sh, literal(pattern))
	case strings.ContainsAny(text, ":*?[\\"):
		readMatching(sh, literal(text[strings.LastIndex(text, ":")+1:]))
	case strings.HasPrefix(text, "/") || climbs(text):
		// Given a path outside the repository, git diff compares whole folders as with --no-index.
		if within(sh.Project(), text) && !climbs(text) {
			sh.Read(operand)
		} else {
			sh.Search(operand)
		}
	case text != "":
		sh.Read(operand)
	}
}

func judgeGitGrep(sh Shell, args []Word) {
	const u usage = "-#acEFGhHiIlLnopPqrvwWz -ABCem= -f=read --color=? --max-depth,max-count,context= " +
		"--cached,untracked,line-number,ignore-case,word-regexp,invert-match,extended-regexp,fixed-strings,perl-regexp,files-with-matches,name-only,count,heading,break,full-name,no-color,and,or,not,all-match"
	c := u.parse("git grep", args)
	c.reportFlags(sh)
	sh.List(literal("."))
	paths := c.operands
	if len(paths) > 0 && paths[0].single() && !c.has("-e", "-f") {
		paths = paths[1:]
	}
	if c.has("--untracked") {
		sh.Search(literal("."))
	}
	for _, operand := range paths {
		readGitOperand(sh, operand)
	}
	if c.has("-l", "--name-only", "--files-with-matches") && len(paths) == 0 && c.unknown == "" {
		sh.Prints(Word{Text: ".", Certainty: Below})
	}
}

// gitOutput is what a read prints, if that is known.
func gitOutput(sh Shell, sub string, c call) (Word, bool) {
	switch sub {
	case "rev-parse":
		if c.has("--show-toplevel") && len(c.flags) == 1 && len(c.operands) == 0 {
			return literal(worktreeOf(sh)), worktreeOf(sh) != ""
		}
		if c.has("--abbrev-ref") && len(c.flags) == 1 && len(c.operands) == 1 && c.operands[0].is("HEAD") {
			return Word{Certainty: Quoted}, true
		}
		// It prints a word that is no revision as it is.
		revision := len(c.operands) == 1 && c.operands[0].Certainty == Literal && !strings.ContainsAny(c.operands[0].Text, "/. ")
		return Word{Certainty: Plain}, c.hasOnly("--short --verify -q --quiet") && len(c.operands) == 1 && (revision || c.has("--verify", "--short"))
	case "merge-base":
		return Word{Certainty: Plain}, c.hasOnly("--fork-point")
	case "rev-list":
		return Word{Certainty: Plain}, c.has("--count") && !c.has("--left-right", "--cherry-mark", "--cherry")
	case "ls-files", "diff":
		names := sub == "ls-files" || c.has("--name-only")
		climbing := slices.ContainsFunc(c.operands, func(w Word) bool {
			return w.Certainty != Literal && w.Certainty != Plain || !staysBelow("", w.Text) || strings.HasPrefix(w.Text, ":")
		})
		below := Word{Text: ".", Certainty: Below}
		if sub == "ls-files" && !climbing && !slices.ContainsFunc(c.operands, isPathspec) {
			below, _ = filesBelow(c.operands)
		}
		return below, names && !climbing &&
			c.hasOnly("-c -m -o -z --cached --staged --modified --others --exclude-standard --name-only --diff-filter --relative")
	}
	return Word{}, false
}
