package stake

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"kirohook/bridge/internal/policy"
	"kirohook/bridge/internal/tools"
	"kirohook/bridge/state"
)

// How is the way in which a path loses what it holds.
type How int

// The ways.
const (
	// Removed is a file, a symlink, or a folder with all that is below it.
	Removed How = iota
	// Overwritten is a file that is replaced.
	Overwritten
	// Discarded is a tracked file whose uncommitted changes git throws away.
	Discarded
	// Moved is a file or a folder that lives on under another name, perhaps outside the project.
	Moved
)

// A Loss is a path that exists now, and that a command would take away or replace.
type Loss struct {
	// Path is absolute, and only its last name can be a symlink.
	Path string
	How  How
}

// Losses lists what a request's command would remove, overwrite or move: by rm, mv, cp, find,
// a redirection, tee or sed -i, and by git clean, rm, reset --hard, checkout, switch and restore,
// in the command or in a script behind it. folder is the root session's.
//
// whole is false if a path is known only when the command runs, if git or the disk failed, or if
// ctx ended. It says nothing of programs whose effects are not known, such as a build or python.
func Losses(ctx context.Context, r state.Request, folder string) (losses []Loss, whole bool) {
	s := newSurvey(ctx)
	s.pathsOnly = true
	s.follow(policy.Follow(r, folder, nil, false))
	return distinct(s.losses), !s.unresolved && !s.unanswered
}

// Changed lists the paths that a request is about to change by name: an edit's files, or a command's losses.
func Changed(ctx context.Context, r state.Request, folder string) (paths []string) {
	if r.Kind == state.KindEdit {
		for _, target := range r.Targets {
			if !filepath.IsAbs(target) {
				target = cmp.Or(r.Directory, folder) + "/" + target
			}
			paths = append(paths, followed(target))
		}
	} else if Worth(r, folder) {
		losses, _ := Losses(ctx, r, folder)
		paths = pathsOf(losses)
	}
	return paths
}

func pathsOf(losses []Loss) (paths []string) {
	for _, loss := range losses {
		paths = append(paths, loss.Path)
	}
	return paths
}

// distinct keeps the gravest loss of each path, and none that lies in a folder which is removed.
func distinct(losses []Loss) (kept []Loss) {
	gravest := map[string]How{}
	for _, loss := range losses {
		if how, seen := gravest[loss.Path]; !seen || loss.How < how {
			gravest[loss.Path] = loss.How
		}
	}
	for path, how := range gravest {
		if !anyAbove(path, func(folder string) bool { how, lost := gravest[folder]; return lost && how == Removed }) {
			kept = append(kept, Loss{path, how})
		}
	}
	slices.SortFunc(kept, func(a, b Loss) int { return strings.Compare(a.Path, b.Path) })
	return kept
}

// anyAbove reports whether any folder above a clean path matches.
func anyAbove(path string, match func(folder string) bool) bool {
	for at := strings.LastIndexByte(path, '/'); at > 0; at = strings.LastIndexByte(path[:at], '/') {
		if match(path[:at]) {
			return true
		}
	}
	return false
}

// lose notes a loss, if anything is there. What an earlier step has moved there is lost under its present name.
func (s *survey) lose(path string, how How) {
	paths := []string{path}
	for _, m := range slices.Backward(s.moves) {
		for _, path := range paths {
			if how != Moved && policy.Within(m.to, path) {
				paths = append(paths, m.from)
			} else if how != Moved && policy.Within(path, m.to) {
				paths = append(paths, m.from+path[len(m.to):])
			}
		}
	}
	for _, path := range paths {
		if info, err := os.Lstat(path); err == nil && (how == Removed || how == Moved || !info.IsDir()) {
			s.note(func(f *findings) { f.losses = append(f.losses, Loss{path, how}) })
		}
	}
}

// entry is the directory entry that a word names. As for the kernel, a slash at its end follows a symlink.
func (s *survey) entry(folder string, word tools.Word) (path string, ok bool) {
	if word.Certainty != tools.Literal || folder == "" && !filepath.IsAbs(word.Text) {
		s.cannotResolve()
		return "", false
	}
	if path = word.Text; !filepath.IsAbs(path) {
		path = folder + "/" + path
	}
	above, name := filepath.Split(path)
	return filepath.Join(followed(above), name), word.Text != ""
}

// followed is a path with its symlinks followed, as far as it exists.
func followed(path string) string {
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	}
	above, name := filepath.Split(strings.TrimRight(path, "/"))
	if above == "" {
		return "/"
	}
	return filepath.Join(followed(above), name)
}
