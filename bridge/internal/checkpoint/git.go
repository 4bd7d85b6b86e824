package checkpoint

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"kirohook/bridge/internal/words"
)

// alwaysIgnored is left out of a folder that is not Git's, which often has no .gitignore to say so.
var alwaysIgnored = []string{"--exclude=node_modules/", "--exclude=.venv/", "--exclude=__pycache__/", "--exclude=.DS_Store"}

// git runs a command that only reads. It finds no repository above the folder, and
// starts no file monitor, which is the one program that a project could make it run.
func git(ctx context.Context, folder string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "git", append([]string{"-c", "core.fsmonitor=false"}, args...)...)
	cmd.Dir = folder
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return strings.HasPrefix(variable, "GIT_") && !strings.HasPrefix(variable, "GIT_CONFIG")
	})
	cmd.Env = append(cmd.Env, "GIT_OPTIONAL_LOCKS=0", "GIT_NO_LAZY_FETCH=1", "GIT_CEILING_DIRECTORIES="+filepath.Dir(folder))
	out, err := cmd.Output()
	switch failure, failed := errors.AsType[*exec.ExitError](err); {
	case err != nil && ctx.Err() != nil:
		return "", context.Cause(ctx)
	case errors.Is(err, exec.ErrNotFound):
		return "", words.CheckpointNoGit.Err()
	case failed && len(failure.Stderr) > 0:
		line, _, _ := bytes.Cut(bytes.TrimSpace(failure.Stderr), []byte("\n"))
		return "", words.CheckpointGitFailed.Err(string(line))
	}
	return string(out), err
}

func isRepository(folder string) bool {
	if info, err := os.Stat(filepath.Join(folder, ".git")); err != nil || !info.IsDir() {
		return err == nil
	}
	_, err := os.Lstat(filepath.Join(folder, ".git", "HEAD"))
	return err == nil
}

// ignored lists the files and whole folders that git ignores, in the project or in a repository within it.
func (p project) ignored(ctx context.Context, repository string) (map[string]bool, error) {
	args := []string{"ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"}
	if !isRepository(p.inTree(repository)) {
		empty, err := p.emptyRepository()
		if err != nil {
			return nil, storeError(err)
		}
		args = slices.Concat([]string{"--git-dir", empty}, args, alwaysIgnored)
	}
	out, err := git(ctx, p.inTree(repository), append([]string{"--work-tree=."}, args...)...)
	if err != nil {
		return nil, err
	}
	ignored := map[string]bool{}
	for name := range strings.SplitSeq(out, "\x00") {
		if name = strings.TrimSuffix(name, "/"); name != "" {
			ignored[join(repository, name)] = true
		}
	}
	// Git also lists a folder that merely holds nothing but ignored files, and then lists those too.
	for path := range ignored {
		for above := parent(path); above != ""; above = parent(above) {
			delete(ignored, above)
		}
	}
	return ignored, nil
}

// emptyRepository lets git read the .gitignore files of a folder that is not its own.
func (s *Store) emptyRepository() (string, error) {
	folder := filepath.Join(s.root, "empty.git")
	err := errors.Join(os.MkdirAll(filepath.Join(folder, "objects"), 0o700), os.MkdirAll(filepath.Join(folder, "refs"), 0o700))
	// A link is made in one step, so no other run can find it half written.
	if made := os.Symlink("refs/heads/main", filepath.Join(folder, "HEAD")); !errors.Is(made, fs.ErrExist) {
		err = errors.Join(err, made)
	}
	return folder, err
}

// head returns the branch that is checked out, or else the commit. It is empty for a folder that is not Git's.
func (p project) head(ctx context.Context) (string, error) {
	if !isRepository(p.tree) {
		return "", nil
	}
	out, err := git(ctx, p.tree, "symbolic-ref", "--quiet", "HEAD")
	if _, detached := errors.AsType[*exec.ExitError](err); detached {
		out, err = git(ctx, p.tree, "rev-parse", "HEAD")
		out = out[:min(len(out), 12)]
	}
	return strings.TrimPrefix(strings.TrimSpace(out), "refs/heads/"), err
}
