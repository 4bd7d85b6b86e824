package risk

import "strings"

// namingOptions take a value in every program that has them, and that value is never a verb.
const namingOptions = "--namespace|--context|--kube-context|--kubeconfig|--cluster|--profile|--region|--zone|--project-name|" +
	"--resource-group|--selector|--container|--title|--message|--body|--description"

// valuedLetters returns the short flags that surely take a value. Without them
// the f in `git checkout -bfeature` would be a flag, and in `kubectl -n delete get pods` a name would be the verb.
func (c call) valuedLetters() string {
	switch c.name {
	case "git":
		return gitValuedLetters(c.args)
	case "kubectl":
		return "nloc"
	case "helm", "flux", "istioctl":
		return "n"
	case "docker", "docker-compose":
		return "ewH"
	case "gh", "glab":
		return "RXHq"
	case "az":
		return "gno"
	case "heroku":
		return "a"
	case "make":
		return "CfI"
	case "grep", "egrep", "fgrep":
		return "efABCm"
	case "rg":
		return "efgtTABCm"
	case "sed":
		return "ef"
	case "awk":
		return "Fvf"
	case "sort":
		return "kto"
	case "curl":
		return "HdFToXuAebcwmx"
	case "ssh", "autossh":
		return "bcDEeFIiJLlmOopRSWw"
	case "rsync":
		return "ef"
	}
	return ""
}

func gitValuedLetters(args []string) string {
	if len(args) == 0 {
		return ""
	}
	switch args[0] {
	case "checkout", "worktree":
		return "bB"
	case "switch":
		return "cC"
	case "commit", "merge", "stash", "notes":
		return "mF"
	case "tag":
		return "mFu"
	case "branch":
		return "u"
	case "push":
		return "o"
	case "clean":
		return "e"
	case "restore":
		return "s"
	case "grep":
		return "efABC"
	case "log", "diff", "show":
		return "SGL"
	}
	return ""
}

// withoutValue cuts an attached value off a cluster of short flags.
func (c call) withoutValue(arg string) string {
	if i := strings.IndexAny(arg, c.valuedLetters()); i > 0 && isCluster(arg) {
		return arg[:i+1]
	}
	return arg
}

// surelyTakesNext reports whether the argument after a flag is its value. A
// search is left out, since its pattern counts the same with or without -e.
func (c call) surelyTakesNext(flag string) bool {
	if isCluster(flag) {
		return !like(c.name, "*grep|rg") && strings.IndexAny(flag, c.valuedLetters()) == len(flag)-1
	}
	return like(flag, namingOptions)
}
