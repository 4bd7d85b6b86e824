package stake

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"kirohook/bridge/internal/policy"
	"kirohook/bridge/state"
)

// A standing is how git stands to a file.
type standing int

const (
	// untold is a file of which git said nothing in time.
	untold standing = iota
	committed
	changed
	ignored
	untracked
	outside
)

// counted is a count of files, with the first few of which git has no copy and which it does not ignore.
type counted struct {
	state.Files
	unsaved []string
}

func (c *counted) add(path string, size int64, stands standing) {
	c.Count, c.Bytes = c.Count+1, c.Bytes+size
	if stands == untold {
		return
	}
	*[...]*int{committed: &c.Committed, changed: &c.Changed, ignored: &c.Ignored, untracked: &c.Untracked, outside: &c.Outside}[stands]++
	if (stands == changed || stands == untracked) && len(c.unsaved) < mostItems {
		c.unsaved = append(c.unsaved, path)
	}
}

// mostPathspecs is how many paths are named to git. With more, it is asked about the whole working tree.
const mostPathspecs = 200

// standings has what git says of some paths. A folder's holds for all below it that has none of its own.
type standings map[string]standing

// standingsOf asks git about some paths of its working tree. A file counts as committed only if the index holds it
// and git compares it with the disk, which it does not for one marked assume-unchanged or skip-worktree.
func (r repo) standingsOf(ctx context.Context, paths []string) (standings, error) {
	r.ctx = ctx
	var pathspecs []string
	if len(paths) <= mostPathspecs {
		for _, path := range paths {
			pathspecs = append(pathspecs, ":(literal)"+strings.TrimPrefix(path, r.top+"/"))
		}
	}
	var index string
	var noIndex error
	var listing sync.WaitGroup
	listing.Go(func() { index, noIndex = r.git(r.top, append([]string{"ls-files", "-z", "-v", "--"}, pathspecs...)...) })
	changes, err := r.status(r.top, []string{"--untracked-files=normal", "--ignored=matching"}, pathspecs)
	if listing.Wait(); err != nil {
		return nil, err
	} else if noIndex != nil {
		return nil, noIndex
	}
	all := standings{}
	for _, record := range records(index, "\x00") {
		if all[filepath.Join(r.top, record[2:])] = changed; record[0] == 'H' {
			all[filepath.Join(r.top, record[2:])] = committed
		}
	}
	for _, change := range changes {
		switch change.index {
		case '!':
			all[change.path] = ignored
		case '?':
			all[change.path] = untracked
		default:
			all[change.path] = changed
		}
	}
	return all, nil
}

// above is the standing that a path has from the nearest folder above it.
func (all standings) above(path string) (found standing) {
	anyAbove(path, func(folder string) bool { found = all[folder]; return found != untold })
	return found
}

// count counts the files of some losses. Git has half of the time that is left, so that a slow one still leaves a count.
func (s *survey) count(losses []Loss) {
	losses = slices.DeleteFunc(slices.Clone(losses), func(loss Loss) bool { return loss.How == Moved })
	deadline, _ := s.ctx.Deadline()
	asking, cancel := context.WithTimeout(s.ctx, time.Until(deadline)/2)
	defer cancel()
	paths := map[string][]string{}
	for _, loss := range losses {
		top := topOf(filepath.Dir(loss.Path))
		paths[top] = append(paths[top], loss.Path)
	}
	told := map[string]standings{}
	for top, paths := range paths {
		// A repository that goes with its files holds no copy of them.
		if top != "" && !slices.Contains(paths, filepath.Join(top, ".git")) {
			told[top], _ = s.repo(top).standingsOf(asking, paths) // The files are then untold.
		}
	}
	for _, loss := range losses {
		info, err := os.Lstat(loss.Path)
		if err != nil {
			continue
		}
		top := topOf(filepath.Dir(loss.Path))
		if all, asked := told[top]; asked && !policy.Within(loss.Path, filepath.Join(top, ".git")) {
			s.walk(loss, info, all, all.above(loss.Path))
		} else {
			s.walk(loss, info, nil, outside)
		}
	}
}

func (s *survey) walk(loss Loss, info fs.FileInfo, all standings, stands standing) {
	if own := all[loss.Path]; own != untold {
		stands = own
	}
	if !info.IsDir() {
		s.note(func(f *findings) { f.counted[loss.How].add(loss.Path, info.Size(), stands) })
		return
	}
	if info.Name() == ".git" {
		s.note(func(f *findings) { f.counted[loss.How].Repositories++ })
		return
	}
	// ReadDir would read and sort all of a huge folder before anything is counted.
	folder, err := os.Open(loss.Path)
	if s.failed(err) {
		return
	}
	defer folder.Close()
	// Git says nothing of what is in another repository, and what it tracks there is only a commit's id.
	if _, err := os.Lstat(filepath.Join(loss.Path, ".git")); err == nil && stands != ignored || stands == committed || stands == changed {
		all, stands = nil, outside
	}
	for s.ctx.Err() == nil {
		entries, _ := folder.Readdir(256)
		if len(entries) == 0 {
			return
		}
		slices.SortFunc(entries, func(a, b fs.FileInfo) int { return strings.Compare(a.Name(), b.Name()) })
		for _, entry := range entries {
			s.walk(Loss{filepath.Join(loss.Path, entry.Name()), loss.How}, entry, all, stands)
		}
	}
}
