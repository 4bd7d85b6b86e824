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
			sh.ScriptFile(program, args)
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
	return false
}
