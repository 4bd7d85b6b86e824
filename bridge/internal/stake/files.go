package stake

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"kirohook/bridge/internal/tools"
)

// A move is a path that an earlier step of the command gives another name.
type move struct{ from, to string }

func isFolder(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.IsDir()
}

func (s *survey) rm(folder string, args []tools.Word) {
	a := tools.Parse("-dfiIPrRvWx --force,recursive,dir,verbose,one-file-system,no-preserve-root --interactive,preserve-root=?", args)
	// A flag that is not known may be a short spelling of --recursive.
	recursive := a.Has("-r", "-R", "--recursive") || a.Doubted
	s.note(func(f *findings) { f.triedRemoving = true })
	for _, operand := range a.Operands {
		for _, path := range s.entries(folder, operand) {
			if recursive || !isFolder(path) {
				s.lose(path, Removed)
			}
		}
	}
	// The files of a later operand may have been taken for a flag.
	if a.Doubted && slices.ContainsFunc(args, func(arg tools.Word) bool { return arg.Certainty > tools.Below }) {
		s.cannotResolve()
	}
}

// entries are the paths that a word stands for, which are many if a find has printed them.
func (s *survey) entries(folder string, word tools.Word) []string {
	if word.Certainty == tools.Below && s.lastFind != nil && s.lastFind.feeds(folder) {
		return s.found(s.lastFind, prints)
	}
	if path, ok := s.entry(folder, word); ok {
		return []string{path}
	}
	return nil
}

// overwrite is for a write, which goes through a symlink.
func (s *survey) overwrite(folder string, word tools.Word) {
	for _, path := range s.entries(folder, word) {
		s.replace(followed(path))
	}
}

func (s *survey) replace(path string) {
	if info, err := os.Lstat(path); err != nil || info.Mode().Type()&^fs.ModeSymlink == 0 {
		s.lose(path, Overwritten)
	}
}

// transfer looks at a cp or an mv.
func (s *survey) transfer(folder, program string, args []tools.Word) {
	a := tools.Parse("-abcdfhHiklLnpPrRsTuvxX -St= --force,no-clobber,verbose,recursive,archive,interactive,dereference,no-dereference,"+
		"no-target-directory,remove-destination --target-directory,suffix= --backup,update,preserve,reflink=?", args)
	sources, targets := a.Operands, a.Values("-t", "--target-directory")
	into := len(targets) > 0
	if !into && len(sources) > 1 {
		sources, targets = sources[:len(sources)-1], sources[len(sources)-1:]
	}
	if a.Doubted {
		s.cannotResolve()
	}
	if len(targets) == 0 {
		return
	}
	target, ok := s.entry(folder, targets[0])
	if !ok {
		return
	}
	into = into || !a.Has("-T", "--no-target-directory") && (isFolder(followed(target)) || strings.HasSuffix(targets[0].Text, "/") && !isFolder(filepath.Join(folder, sources[0].Text)))
	keeps := a.Has("-n", "--no-clobber") && !a.Has("-f", "--force")
	for _, source := range sources {
		if source.Certainty != tools.Literal && !into && !keeps {
			s.replace(followed(target))
		}
		for _, from := range s.entries(folder, source) {
			to, name := target, filepath.Base(from)
			if source.Certainty == tools.Literal {
				name = filepath.Base(source.Text)
			}
			if into {
				to = filepath.Join(followed(target), name)
			}
			switch {
			case from == to:
			case program == "mv":
				if !keeps {
					s.replace(to)
				}
				s.lose(from, Moved)
				s.moves = append(s.moves, move{from, to})
			case keeps:
			case !isFolder(followed(from)):
				s.replace(followed(to))
			case a.Has("-a", "-r", "-R", "--recursive", "--archive"):
				// A Mac's cp copies what is in "folder/", where GNU's copies the folder.
				if into && runtime.GOOS == "darwin" && strings.HasSuffix(source.Text, "/") {
					to = followed(target)
				}
				s.merge(followed(from), followed(to))
			}
		}
	}
}

// merge finds the files that a copy of one folder over another replaces.
func (s *survey) merge(from, to string) {
	if !isFolder(to) {
		return
	}
	entries, err := os.ReadDir(from)
	s.failed(err)
	for _, entry := range entries {
		if s.failed(s.ctx.Err()) {
			return
		}
		if target := followed(filepath.Join(to, entry.Name())); entry.IsDir() {
			s.merge(filepath.Join(from, entry.Name()), target)
		} else {
			s.replace(target)
		}
	}
}
