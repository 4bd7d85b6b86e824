// Package projects knows the folders in which OpenCode may be started from afar,
// and keeps the wishes to start it. What a person types only ever chooses among those folders.
package projects

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"kirohook/bridge/internal/agents"
	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/sessions"
	"kirohook/bridge/internal/shortid"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// mostSeen bounds the projects that are remembered after their sessions.
const mostSeen = 200

var (
	// seen has each folder that an OpenCode has worked in, and when.
	seen = store.Note[map[string]time.Time]{Name: "projects"}
	// children has, by each folder of the setting, its children when the disk was last read.
	children change.Memory[string, []string]
)

// See remembers that an OpenCode works in a folder.
func See(tx *change.Tx, directory string) {
	all, _ := seen.Get(tx.Tx)
	// The sessions tell the exact time for as long as it matters, so one write a day is enough.
	if directory == "" || tx.Now.Sub(all[directory]) < 24*time.Hour {
		return
	}
	if all == nil {
		all = map[string]time.Time{}
	}
	if all[directory] = tx.Now; len(all) > mostSeen {
		delete(all, slices.MinFunc(slices.Collect(maps.Keys(all)), func(a, b string) int { return all[a].Compare(all[b]) }))
	}
	seen.Put(tx.Tx, all)
}

// SetChildren records the projects that were found in a folder of the setting.
func SetChildren(tx *change.Tx, folder string, found []string) {
	if !slices.Equal(children.Get(tx, folder), found) {
		children.Put(tx, folder, found)
	}
}

// List returns the projects, the last used first, and then the unused by name.
func List(tx *change.Tx) []state.Workspace {
	used, running := map[string]time.Time{}, map[string]bool{}
	for _, folder := range tx.Settings.Projects {
		for _, child := range children.Get(tx, folder) {
			used[child] = time.Time{}
		}
	}
	remembered, _ := seen.Get(tx.Tx)
	maps.Copy(used, remembered)
	for _, s := range tx.Sessions.Where(func(s store.Session) bool { return s.Parent == "" }) {
		if !s.Updated.Before(used[s.Directory]) {
			used[s.Directory] = s.Updated
		}
	}
	for _, p := range sessions.Places(tx) {
		running[p.Directory], used[p.Directory] = agents.Connected(tx, p.Agent), cmp.Or(used[p.Directory], tx.Now)
	}
	delete(used, "")
	list, current := []state.Workspace{}, sessions.CurrentFolder(tx)
	for directory, at := range used {
		list = append(list, state.Workspace{
			Name: state.Project(directory), Directory: directory, Used: at,
			Running: running[directory], Starting: Starting(tx, directory), Current: directory == current,
		})
	}
	slices.SortFunc(list, func(a, b state.Workspace) int {
		return cmp.Or(b.Used.Compare(a.Used), cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), cmp.Compare(a.Directory, b.Directory))
	})
	return list
}

// ID is what a button calls a project, since a path may not fit in one.
func ID(directory string) string { return shortid.Of(directory) }

// Find lists the projects that have a name, an id or a path. The end of a
// path will do, and another letter case if none has it as written.
func Find(tx *change.Tx, wanted string) []state.Workspace {
	wanted = strings.TrimRight(strings.Trim(wanted, "\"'“”‘’「」 "), "/")
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(wanted, "~/") {
		wanted = filepath.Join(home, wanted[2:])
	}
	all := List(tx)
	for _, fold := range []func(string) string{strings.Clone, strings.ToLower} {
		if found := slices.DeleteFunc(slices.Clone(all), func(p state.Workspace) bool {
			path, name := fold(p.Directory), fold(wanted)
			return path != name && !strings.HasSuffix(path, "/"+name) && ID(p.Directory) != name
		}); len(found) > 0 {
			return found
		}
	}
	return nil
}
