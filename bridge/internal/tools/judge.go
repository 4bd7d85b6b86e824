package tools

import (
	"path"
	"strings"
)

// systemFolders hold the programs that a bare name would find as well.
const systemFolders = "/bin /sbin /usr/bin /usr/sbin /usr/local/bin /opt/homebrew/bin /usr/local/go/bin"

// Judge tells the shell each effect of a command, whose first word is the program.
func Judge(sh Shell, command []Word) {
	if len(command) == 0 {
		return
	}
	program, args := command[0], command[1:]
	if program.Certainty != Literal {
		sh.Unknown(program.shown())
		return
	}
	name, ok := programName(program.Text)
	if !ok {
		if !developerTool(sh, command) {
			judgeScriptFile(sh, program, args)
		}
		return
	}
	if !systemTool(sh, name, args) && !developerTool(sh, append([]Word{literal(name)}, args...)) {
		sh.Unknown(name)
	}
}

// programName is the name by which the tables know a program. A file outside the system's folders has none.
func programName(program string) (name string, ok bool) {
	folder, name := path.Split(program)
	return name, folder == "" || among(strings.TrimSuffix(folder, "/"), systemFolders)
}

// systemTool judges the programs that belong to no language. It reports nothing for one that it does not know.
func systemTool(sh Shell, name string, args []Word) (known bool) {
	if asksForVersion(name, args) {
		return true
	}
	switch name {
	case "true", "false", "sleep", "expr":
	case "echo":
		judgeEcho(sh, args)
	case "printf":
		judgePrintf(sh, args)
	case "test", "[":
		judgeTest(sh, name, args)
	case "date", "gdate":
		judgeDate(sh, args)
	case "ps":
		judgePs(sh, args)
	case "printenv":
		judgePrintenv(sh, args)
	case "grep", "egrep", "fgrep", "ggrep", "zgrep", "rg", "ag", "ack":
		judgeGrep(sh, name, args)
	case "find", "gfind":
		judgeFind(sh, args)
	case "fd", "fdfind":
		judgeFd(sh, name, args)
	case "sed", "gsed":
		judgeSed(sh, name, args)
	case "awk", "gawk", "mawk", "nawk":
		judgeAwk(sh, name, args)
	case "jq", "gojq":
		judgeJq(sh, name, args)
	case "yq":
		judgeYq(sh, args)
	case "tar", "gtar", "bsdtar":
		judgeTar(sh, name, args)
	case "unzip":
		judgeUnzip(sh, args)
	case "git":
		judgeGit(sh, args)
	case "gh", "glab":
		judgeForge(sh, name, args)
	case "curl":
		judgeCurl(sh, args)
	case "wget":
		judgeWget(sh, args)
	case "docker", "docker-compose", "podman", "nerdctl":
		judgeDocker(sh, name, args)
	case "tmux":
		judgeTmux(sh, args)
	case "sh", "bash", "zsh", "dash", "ksh":
		judgeShell(sh, name, args)
	default:
		if why, ok := reachesOutside(name); ok {
			sh.Ask(why, name)
			return true
		}
		return reader(sh, name, args) || changer(sh, name, args) || wrapper(sh, name, args)
	}
	return true
}
