package risk

import (
	"path"
	"strings"
)

const (
	maxPaths      = 4096
	maxPathLength = 4096

	ciPaths = "*/.github/workflows/*|*/.gitlab-ci.yml/|*/.circleci/*|*/jenkinsfile/|*/.ci/*|*/.husky/*"
)

// Edit rates a change to files by their paths, which may be relative to the
// project. Only a user's rule makes an edit low.
func Edit(paths []string, projectDir string, rules []Rule) Rating {
	return ratePaths(paths, projectDir, rules, func(place string, inside bool) (Level, reason) {
		why, isGuarded := guarded(place)
		switch {
		case isGuarded && (why != changesSystem || !inside):
			return High, why
		case isSecret(place):
			return High, changesSecrets
		case !inside:
			return Medium, outside
		case under(place, ciPaths):
			return Medium, changesCI
		}
		return Medium, writesFiles
	})
}

// Secret reports whether a path, absolute or starting with ~, holds a credential.
func Secret(path string) bool { return isSecret(resolve(".", path)) }

// Guarded reports whether a change to a path, absolute or starting with ~, is
// rated high. That includes system folders, where Edit makes an exception for a
// project that lies in one.
func Guarded(path string) bool {
	place := resolve(".", path)
	_, isGuarded := guarded(place)
	return isGuarded || isSecret(place)
}

// Access rates any other OpenCode permission, such as read, external_directory
// or webfetch, by its kind and the paths or addresses that it names.
func Access(kind string, targets []string, projectDir string, rules []Rule) Rating {
	switch kind {
	case "bash", "shell":
		r := Command(strings.Join(targets, "\n"), rules)
		r.raise(Medium, unresolved) // OpenCode's patterns can leave redirections out
		r.Marks = nil
		return r
	case "edit", "write", "patch", "apply_patch", "multiedit":
		return Edit(targets, projectDir, rules)
	case "read", "list", "lsp":
		return ratePaths(targets, projectDir, rules, rateRead)
	case "glob", "grep", "todoread":
		return Rating{Level: Low, reason: onlyReads} // these name a search, not a path
	case "external_directory":
		return ratePaths(targets, projectDir, rules, rateFolder)
	case "webfetch", "websearch", "codesearch":
		r := Rating{Level: Medium, reason: usesNetwork}
		if anyLike(targets, metadataPaths) {
			r.raise(High, readsSecrets)
		}
		if anyLike(targets, agentURLs) {
			r.raise(High, tampers)
		}
		return r
	}
	r := Rating{Level: Medium, reason: mayChange}
	if named := ratePaths(targets, projectDir, rules, rateRead); named.Level == High {
		return named
	}
	return r
}

func rateRead(place string, inside bool) (Level, reason) {
	switch {
	case isKiro(place):
		return High, tampers
	case isSecret(place):
		return High, readsSecrets
	case !inside:
		return Medium, outside
	}
	return Low, onlyReads
}

// rateFolder rates opening a folder to the agent, for reading or for writing.
func rateFolder(place string, _ bool) (Level, reason) {
	place = strings.TrimSuffix(place, "/*")
	if level, why := rateRead(place, false); level == High {
		return level, why
	}
	if why, _ := guarded(place); why == tampers || why == changesLogin {
		return High, why
	}
	return Medium, outside
}

func ratePaths(paths []string, projectDir string, rules []Rule, rate func(place string, inside bool) (Level, reason)) Rating {
	if len(paths) == 0 {
		return Rating{Level: Medium, reason: unresolved}
	}
	var r Rating
	project := path.Clean(projectDir)
	for _, name := range paths {
		if len(paths) > maxPaths || len(name) > maxPathLength {
			return Rating{Level: High, reason: tooLarge, tampers: true}
		}
		if !like(name, "/*|~*") {
			name = path.Join(project, name)
		}
		// Not resolve: it takes every user's home for the same folder.
		inside := path.IsAbs(project) && project != "/" && strings.HasPrefix(path.Clean(name)+"/", project+"/")
		place := resolve(".", name)
		level, why := rate(place, inside)
		var chosen Rule
		for _, user := range rules {
			covered := place
			if inside && !like(user.Path, "/*|~*") {
				covered = resolve(".", "."+path.Clean(name)[len(project):]) // not the folders above the project
			}
			if user.coversPath(covered) {
				chosen = higherRule(chosen, user)
				r.tampers = r.tampers || user.isOwnFolder()
			}
		}
		if chosen.Level != "" && level != High {
			level, why = chosen.Level, chosen.why()
		}
		r.raise(level, why)
	}
	return r
}
