package tools

import (
	"path"
	"slices"
	"strings"
)

// A remote is one that the project's .git/config names.
type remote struct{ name, url string }

// inProject reports whether git, run in the working folder, finds the project's repository and no other.
func inProject(sh Shell) bool {
	if !within(sh.Project(), sh.Dir()) {
		return false
	}
	for folder := sh.Dir(); folder != sh.Project(); folder = path.Dir(folder) {
		if len(sh.Glob(escapeGlob(folder)+"/.git")) > 0 {
			return false
		}
	}
	return true
}

// worktreeOf is the top of the worktree in the working folder, if that is the project's.
func worktreeOf(sh Shell) string {
	if inProject(sh) && len(sh.Glob(escapeGlob(sh.Project())+"/.git")) > 0 {
		return sh.Project()
	}
	return ""
}

func escapeGlob(file string) string {
	return strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`).Replace(file)
}

// gitCommonFolder holds the repository's config. In a linked worktree, .git is a file that leads there.
func gitCommonFolder(sh Shell) string {
	folder := sh.Project() + "/.git"
	if _, err := sh.Load(folder + "/HEAD"); err == nil {
		return folder
	}
	follow := func(base, file, prefix string) string {
		text, _ := sh.Load(file)
		target := strings.TrimSpace(strings.TrimPrefix(string(text), prefix))
		if path.IsAbs(target) {
			return target
		}
		return path.Join(base, target)
	}
	if folder = follow(sh.Project(), folder, "gitdir:"); folder == sh.Project() {
		return ""
	}
	return follow(folder, folder+"/commondir", "")
}

// hasBranch looks only at a branch's own file. One that git has packed is not found.
func hasBranch(sh Shell, name string) bool {
	if climbs(name) || !inProject(sh) {
		return false
	}
	folder := gitCommonFolder(sh)
	if folder == "" {
		return false
	}
	_, err := sh.Load(folder + "/refs/heads/" + name)
	return err == nil
}

// remotes reads the sections that git itself writes. A remote that is spelt another way is not found, and asks.
func remotes(sh Shell) (found []remote) {
	folder := gitCommonFolder(sh)
	if folder == "" {
		return nil
	}
	config, _ := sh.Load(folder + "/config")
	name := ""
	for line := range strings.Lines(string(config)) {
		line = strings.TrimSpace(line)
		if section, ok := strings.CutPrefix(line, `[remote "`); ok {
			name = strings.TrimSuffix(section, `"]`)
		} else if strings.HasPrefix(line, "[") {
			name = ""
		} else if key, value, _ := strings.Cut(line, "="); name != "" && strings.TrimSpace(key) == "url" {
			found = append(found, remote{name, strings.TrimSpace(value)})
		}
	}
	return found
}

// isRemote takes origin on trust. If there is none, git looks for a folder of that name, and stays on this machine.
func isRemote(sh Shell, name string) bool {
	return name == "origin" || slices.ContainsFunc(remotes(sh), func(r remote) bool { return r.name == name })
}

// repository splits a remote's address into its host and its owner/name.
func (r remote) repository() (host, name string) {
	separator := ":"
	address := r.url
	if _, rest, ok := strings.Cut(address, "://"); ok {
		address, separator = rest, "/"
	}
	host, name, _ = strings.Cut(address, separator)
	return host[strings.LastIndex(host, "@")+1:], strings.TrimSuffix(strings.Trim(name, "/"), ".git")
}

// ownsRepository reports whether owner/name, or a web address at or below it, is one of the project's remotes.
func ownsRepository(sh Shell, text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(remotes(sh), func(r remote) bool {
		host, name := r.repository()
		host, name = strings.ToLower(host), strings.ToLower(name)
		return name != "" && !climbs(text) && (text == name || text == host+"/"+name || within("https://"+host+"/"+name, text))
	})
}
