package opencode

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"kirohook/bridge/state"
)

// resolve makes a path from a tool's input absolute, as Node's path.resolve does.
// Only version 2 takes ~ for the home folder. It is empty if that is not known.
func (a ask) resolve(path string) string {
	if rest, inHome := strings.CutPrefix(path+"/", "~/"); inHome && a.version2 {
		home, err := os.UserHomeDir()
		if err != nil {
			return ""
		}
		return filepath.Join(home, rest)
	}
	if path = absolute(a.Directory, path); !filepath.IsAbs(path) {
		return ""
	}
	return filepath.Clean(path)
}

// file is resolve for a file tool's path. Version 1 opens an absolute path as
// it is written, so that a ".." after a symlink leads elsewhere than it seems to.
func (a ask) file(path string) string {
	if filepath.IsAbs(path) && !a.version2 {
		return path
	}
	return a.resolve(path)
}

// workdir is the folder in which a shell call runs.
func (a ask) workdir(call toolCall) string {
	given := call.fields().first("workdir")
	// OpenCode 1.1, whose requests lack the command, hands the folder to the system as it is written.
	if a.version2 || a.Command != "" || !slices.Contains(strings.Split(given, "/"), "..") {
		return a.resolve(given)
	}
	if filepath.IsAbs(given) {
		return given
	}
	return a.Directory + "/" + given
}

// reach says what one of OpenCode's own file tools does, and to which absolute
// paths. It gives no kind for any other tool, or if a path is not certain.
func (a ask) reach(call toolCall) (kind string, paths []string) {
	input, fileField := call.fields(), "filePath"
	if a.version2 {
		fileField = "path"
	}
	switch call.name {
	case "read":
		kind, paths = call.name, []string{a.file(input.first(fileField))}
	case "edit", "write", "multiedit":
		kind, paths = state.KindEdit, []string{a.file(input.first(fileField))}
	case "list", "glob", "grep":
		kind, paths = call.name, []string{a.file(input.first("path"))}
	case "patch", "apply_patch":
		kind, paths = state.KindEdit, a.patched(input.first("patchText"))
	}
	if len(paths) == 0 || slices.Contains(paths, "") || slices.ContainsFunc(paths, isCut) {
		return "", nil
	}
	return kind, paths
}

// patched lists the files that a patch adds, changes, deletes, and moves from or to.
func (a ask) patched(patch string) (paths []string) {
	if isCut(patch) {
		return nil
	}
	for line := range strings.Lines(patch) {
		header, path, _ := strings.Cut(strings.TrimSpace(line), ":")
		if !slices.Contains([]string{"*** Add File", "*** Update File", "*** Delete File", "*** Move to"}, header) {
			continue
		}
		if strings.Contains(path, ":") {
			return nil // The versions disagree on where such a name ends.
		}
		paths = append(paths, a.resolve(strings.TrimSpace(path)))
	}
	return paths
}

// behind is the call that needs the folders of an ask, or nil if that is not certain.
func (a ask) behind(call toolCall) *state.Behind {
	if isShell(call.name) {
		command := call.fields().first("command")
		if command == "" || a.workdir(call) == "" || isCut(command) || !a.fits(command) {
			return nil
		}
		return &state.Behind{Kind: state.KindBash, Command: command}
	}
	// The folders are OpenCode's own word. A call that does not account for them is not the one that runs.
	kind, paths := a.reach(call)
	for _, pattern := range a.Targets {
		folder := filepath.Dir(pattern)
		if !slices.ContainsFunc(paths, func(path string) bool { return filepath.Clean(path) == folder || filepath.Dir(path) == folder }) {
			return nil
		}
	}
	if kind == "" {
		return nil
	}
	return &state.Behind{Kind: kind, Targets: paths}
}

// files are the absolute paths of an ask to read or change files. Version 1 may
// give them relative to a worktree that it does not name, and then only the call can tell.
func (a ask) files(call toolCall) (paths []string, uncertain bool) {
	if a.version2 {
		for _, target := range a.Targets {
			paths = append(paths, absolute(a.Directory, target))
		}
	} else {
		paths = a.Targets
	}
	if len(paths) > 0 && !slices.ContainsFunc(paths, func(path string) bool { return !filepath.IsAbs(path) }) {
		return paths, false
	}
	kind, paths := a.reach(call)
	for _, target := range a.Targets {
		if !slices.ContainsFunc(paths, func(path string) bool { return filepath.Base(path) == filepath.Base(target) }) {
			return a.Targets, true
		}
	}
	if kind != a.Kind {
		return a.Targets, true
	}
	return paths, false
}

func absolute(directory, path string) string {
	if filepath.IsAbs(path) || directory == "" {
		return path
	}
	return filepath.Join(directory, path)
}

// relative lists paths, without the directory where they are inside it.
func relative(directory string, paths []string) string {
	short := make([]string, len(paths))
	for i, path := range paths {
		short[i] = path
		if inside, err := filepath.Rel(directory, path); err == nil && filepath.IsLocal(inside) {
			short[i] = inside
		}
	}
	return strings.Join(short, ", ")
}
