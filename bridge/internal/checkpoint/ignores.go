package checkpoint

import (
	"context"
	"errors"
	"os/exec"
	"path/filepath"
)

// Ignores reports whether git ignores a path, which is relative to a project
// and has no symlink in it. Each repository on the way to it has a say.
func Ignores(ctx context.Context, project, path string) (bool, error) {
	for folder, entry := path, path; folder != "."; {
		if folder = filepath.Dir(folder); !isRepository(filepath.Join(project, folder)) {
			continue
		}
		name, _ := filepath.Rel(folder, entry)
		// The leading dot keeps git from reading a colon as the start of a pattern.
		_, err := git(ctx, filepath.Join(project, folder), "check-ignore", "--quiet", "--", "./"+name)
		if exit, exited := errors.AsType[*exec.ExitError](err); !exited || exit.ExitCode() != 1 {
			return err == nil, err
		}
		entry = folder
	}
	return false, nil
}
