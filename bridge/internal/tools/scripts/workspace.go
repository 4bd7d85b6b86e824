package scripts

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// maxPackages limits the size of a workspace.
const maxPackages = 500

// A Workspace is a root package and its members. Root is nil if there is no package.json.
type Workspace struct {
	Root    *Package
	Members []*Package
}

// NearestWorkspace finds the workspace that a folder is in, looking no higher than the
// project's folder. Where none is declared, the members are the packages below the folder,
// as pnpm has it.
func NearestWorkspace(disk Disk, dir, project string) (w Workspace, err error) {
	defer catch(&err)
	root, patterns := dir, []string{"**"}
	for _, folder := range Upwards(dir) {
		var here *Package
		var declared []string
		if file, text := first(disk, folder, "package.json"); file != "" {
			here = decodePackage(file, text)
			declared = here.Members
		}
		if file, text := first(disk, folder, "pnpm-workspace.yaml"); file != "" {
			declared = append(declared, textsAt(decodeYAML(file, text), "packages")...)
		}
		if file, text := first(disk, folder, "lerna.json"); file != "" {
			declared = append(declared, textsAt(decodeJSON(file, text), "packages")...)
		}
		if w.Root == nil {
			w.Root = here
		}
		if len(declared) > 0 {
			w.Root, root, patterns = here, folder, declared
			break
		}
		if folder == project {
			break
		}
	}
	for _, file := range memberFiles(disk, root, patterns, "package.json") {
		if text, found := load(disk, file); found {
			w.Members = append(w.Members, decodePackage(file, text))
		}
	}
	return w, nil
}

// memberFiles lists a file in each folder that the patterns match. A pattern that
// excludes is passed over, which can only add packages.
func memberFiles(disk Disk, root string, patterns []string, name string) (files []string) {
	for _, pattern := range patterns {
		if strings.HasPrefix(pattern, "!") {
			continue
		}
		if strings.ContainsAny(pattern, "{(") {
			refuse("the pattern %s is not followed", pattern)
		}
		above, _, deep := strings.Cut(pattern, "**")
		if deep {
			above += "*"
		}
		folders := glob(disk, root, above)
		for ; len(folders) > 0; folders = folders[1:] {
			folder := folders[0]
			if base := filepath.Base(folder); base == "node_modules" || deep && strings.HasPrefix(base, ".") {
				continue
			}
			for _, entry := range glob(disk, folder, "*") {
				switch {
				case filepath.Base(entry) == name && folder != root:
					addOnce(&files, entry)
				// A name with a dot is nearly always a file, and looking into each would be slow.
				case deep && !strings.Contains(filepath.Base(entry), "."):
					folders = append(folders, entry)
				}
			}
			if len(files) > maxPackages || len(folders) > 10*maxPackages || strings.Count(folder, "/") > maxDepth {
				refuse("the workspace is too large")
			}
		}
	}
	return files
}

// All gives the root and the members.
func (w Workspace) All() []*Package {
	if w.Root == nil {
		return w.Members
	}
	return append([]*Package{w.Root}, w.Members...)
}

// Select gives the packages that a filter may mean, by name or by a path from dir.
// A filter that is not understood, or matches none, means all the members.
func (w Workspace) Select(filter, dir string) (chosen []*Package) {
	if !strings.ContainsAny(filter, "![]{}^") && !strings.Contains(filter, "...") && !strings.Contains(filter, "**") {
		folder := filepath.Clean(resolve(dir, filter))
		chosen = slices.DeleteFunc(slices.Clone(w.All()), func(p *Package) bool {
			// A star in a name matches a slash too.
			named, _ := path.Match(strings.ReplaceAll(filter, "/", " "), strings.ReplaceAll(p.Name, "/", " "))
			unscoped, _ := path.Match(filter, path.Base(p.Name))
			placed, _ := filepath.Match(folder, p.Dir)
			return !named && !unscoped && !placed && !strings.HasPrefix(p.Dir+"/", folder+"/")
		})
	}
	if len(chosen) == 0 {
		return w.Members
	}
	return chosen
}

// TurboTasks gives the tasks that turbo may run for some tasks, in any package. A
// task of the root package starts with "//#".
func (w Workspace) TurboTasks(disk Disk, tasks []string) (all []string, err error) {
	defer catch(&err)
	needs := map[string][]string{}
	for _, p := range w.All() {
		file, text := first(disk, p.Dir, "turbo.json", "turbo.jsonc")
		if file == "" {
			continue
		}
		settings := decodeJSON(file, text)
		for _, key := range []string{"tasks", "pipeline"} {
			for name, task := range objectAt(settings, key) {
				bare := name[strings.LastIndex(name, "#")+1:]
				needs[bare] = slices.Concat(needs[bare], textsAt(task, "dependsOn"), textsAt(task, "with"))
				if strings.HasPrefix(name, "//#") {
					needs[bare] = append(needs[bare], name)
				}
			}
		}
	}
	for tasks = slices.Clone(tasks); len(tasks) > 0; tasks = tasks[1:] {
		task := strings.TrimPrefix(tasks[0], "^")
		bare := task[strings.LastIndex(task, "#")+1:]
		if !strings.HasPrefix(task, "//#") {
			task = bare
		}
		if !strings.HasPrefix(task, "$") && !slices.Contains(all, task) {
			all, tasks = append(all, task), append(tasks, needs[bare]...)
		}
	}
	slices.Sort(all)
	return all, nil
}
