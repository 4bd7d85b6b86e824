package tools

import (
	"slices"
	"strings"

	"kirohook/bridge/internal/words"
)

// judgeGit passes git's own flags, and judges the subcommand in the folder that they name.
func judgeGit(sh Shell, args []Word) {
	c := usage("-P -C= --no-pager,no-optional-locks,literal-pathspecs,no-replace-objects stop").parse("git", args)
	switch {
	case c.unknown != "":
		// The others, such as -c and --exec-path, choose programs to run or another repository.
		sh.Ask(words.ToolRunsProgram, c.unknown)
	case len(c.operands) == 0 || c.operands[0].Certainty != Literal:
		sh.Ask(words.ToolRunsProgram, "git")
	default:
		inFolders(sh, c.values("-C"), func() { gitSubcommand(sh, c.operands[0].Text, c.operands[1:]) })
	}
}

// inFolders runs do in the last folder. Each is taken from the one before it.
func inFolders(sh Shell, folders []Word, do func()) {
	if len(folders) == 0 {
		do()
		return
	}
	sh.In(folders[0], func() { inFolders(sh, folders[1:], do) })
}

func gitSubcommand(sh Shell, sub string, args []Word) {
	name := "git " + sub
	if among(sub, "stash worktree remote reflog submodule notes lfs") && len(args) > 0 && !args[0].mayBeFlag() {
		sub, name, args = sub+" "+args[0].shown(), name+" "+args[0].shown(), args[1:]
	}
	if gitRead(sh, sub, args) || gitWork(sh, sub, args) {
		return
	}
	switch group, _, _ := strings.Cut(sub, " "); {
	case sub == "fetch" || sub == "ls-remote" || sub == "remote show":
		judgeGitFetch(sh, name, args)
	case sub == "config":
		judgeGitConfig(sh, args)
	case among(group, "push send-pack send-email svn p4 subtree"):
		sh.Ask(words.ToolPushes, name)
	case among(group, "pull clone submodule lfs daemon fetch-pack instaweb"):
		sh.Ask(words.ToolUsesNetwork, name)
	case sub == "worktree add":
		sh.Ask(words.ToolActsOutside, name)
	case among(group, "remote sparse-checkout maintenance"):
		sh.Ask(words.ToolReconfigure, name)
	case strings.HasPrefix(group, "credential"):
		sh.Ask(words.ToolShowsSecret, name)
	case among(group, "clean rebase stash worktree reflog gc prune repack filter-branch filter-repo update-ref replace read-tree checkout-index am"):
		sh.Ask(words.ToolLosesWork, name)
	default:
		sh.Unknown(name)
	}
}

// judgeGitFetch allows reading from a remote that the project names, into the remote's own branches.
func judgeGitFetch(sh Shell, name string, args []Word) {
	const u usage = "-hnpqtv --all,prune,tags,no-tags,quiet,verbose,dry-run,unshallow,heads,branches,refs,symref,exit-code,get-url --depth,deepen,sort="
	c := u.parse(name, args)
	// A refspec with a colon writes a local branch.
	odd := slices.ContainsFunc(c.operands, func(w Word) bool { return w.Certainty != Literal || strings.ContainsAny(w.Text, ":+") })
	if c.unknown != "" || odd || !inProject(sh) || len(c.operands) > 0 && !isRemote(sh, c.operands[0].Text) ||
		name == "git remote show" && len(c.operands) > 1 {
		sh.Ask(words.ToolUsesNetwork, name)
		return
	}
	sh.Fetch()
}

// judgeGitConfig allows reading one setting of a kind that holds no secret.
func judgeGitConfig(sh Shell, args []Word) {
	if len(args) > 0 && args[0].is("get") {
		args = args[1:]
	}
	c := usage("--get,get-all,global,local,system,bool,show-origin,show-scope,list -l").parse("git config", args)
	if c.unknown != "" || len(c.operands) > 1 {
		sh.Ask(words.ToolReconfigure, "git config")
		return
	}
	if len(c.operands) == 1 && c.operands[0].Certainty == Literal {
		section, key, _ := strings.Cut(c.operands[0].Text, ".")
		if key != "" && among(section, "user core branch remote init pull push commit merge diff rebase fetch") {
			return
		}
	}
	sh.Ask(words.ToolShowsSecret, "git config")
}
