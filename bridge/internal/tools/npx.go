package tools

import (
	"path"
	"slices"
	"strings"

	"kirohook/bridge/internal/tools/scripts"
	"kirohook/bridge/internal/words"
)

func judgeNpx(sh Shell, name string, args []Word) {
	c := usage("-bqy --yes,quiet,silent,bun,no,no-install,offline,prefer-offline stop").parse(name, args)
	if c.unknown != "" || name == "pnpx" {
		sh.Ask(words.ToolInstalls, withFirst(name, args))
		return
	}
	judgeFetched(sh, name, c.operands, c.has("--no", "--no-install", "--offline"))
}

// judgeFetched judges a runner that downloads a package if the project lacks it.
// That is an install, however well known the tool is. A package that the project
// declares is let through, as the dependencies that cargo or go fetch for a build are.
func judgeFetched(sh Shell, runner string, command []Word, offline bool) {
	if len(command) == 0 || !knowsFolder(sh, runner) {
		sh.Unknown(runner)
		return
	}
	spec := command[0]
	program := path.Base(spec.Text)
	if spec.Text == "@playwright/test" {
		program = "playwright"
	}
	scoped := strings.HasPrefix(spec.Text, "@")
	isName := spec.Certainty == Literal && !strings.ContainsAny(strings.TrimPrefix(spec.Text, "@"), "@:#") && (scoped || program == spec.Text)
	// Only the tool's own scope is that tool. Anyone can publish @someone/eslint.
	if !isName || scoped && !among(spec.Text, "@biomejs/biome @playwright/test") || !offline && !hasPackage(sh, spec.Text, scoped) {
		sh.Ask(words.ToolInstalls, runner+" "+spec.shown())
		return
	}
	sh.Work()
	runOutside(sh, runner, prepend(withoutDashes(command[1:]), program))
}

// hasPackage reports whether a program is installed for the working folder, or its package declared.
func hasPackage(sh Shell, name string, scoped bool) bool {
	installed := "/node_modules/.bin/"
	if scoped {
		installed = "/node_modules/"
	}
	for _, folder := range scripts.Upwards(sh.Dir()) {
		if len(sh.Glob(escapeGlob(folder+installed+name))) > 0 {
			return true
		}
		if folder == sh.Project() {
			break
		}
	}
	p, _ := scripts.NearestPackage(sh, sh.Dir())
	return p != nil && slices.Contains(p.Dependencies, name)
}
