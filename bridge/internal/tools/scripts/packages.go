package scripts

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
	"go.yaml.in/yaml/v3"
)

// A Package is a folder with a package.json.
type Package struct {
	Dir, Name string
	Scripts   map[string]string
	// Dependencies has the names of the packages that it declares, of every kind.
	Dependencies []string
	// Members are the patterns of its workspace's folders.
	Members []string
}

// object is decoded JSON or YAML. Go's structs would not do, since they take
// "Scripts" for "scripts" and the tools do not.
type object = map[string]any

// at follows keys through nested objects.
func at(value any, keys ...string) any {
	for _, key := range keys {
		within, _ := value.(object)
		value = within[key]
	}
	return value
}

func textAt(value any, keys ...string) string {
	text, _ := at(value, keys...).(string)
	return text
}

func objectAt(value any, keys ...string) object {
	within, _ := at(value, keys...).(object)
	return within
}

// listAt takes a single value as a list of one.
func listAt(value any, keys ...string) []any {
	switch value := at(value, keys...).(type) {
	case nil:
		return nil
	case []any:
		return value
	default:
		return []any{value}
	}
}

func textsAt(value any, keys ...string) (texts []string) {
	for _, item := range listAt(value, keys...) {
		text, ok := item.(string)
		if !ok {
			refuse("%s is not text", strings.Join(keys, "."))
		}
		texts = append(texts, text)
	}
	return texts
}

// decodeJSON allows comments and trailing commas, as bun, deno and turbo do.
func decodeJSON(path, text string) (decoded object) {
	standard, err := hujson.Standardize([]byte(text))
	if err != nil || json.Unmarshal(standard, &decoded) != nil {
		refuse("%s is not a JSON object", filepath.Base(path))
	}
	return decoded
}

func decodeYAML(path, text string) (decoded object) {
	if yaml.Unmarshal([]byte(text), &decoded) != nil {
		refuse("%s is not a YAML mapping", filepath.Base(path))
	}
	return decoded
}

// NearestPackage reads the package.json of a folder or of the nearest one above. It is nil if there is none.
func NearestPackage(disk Disk, dir string) (_ *Package, err error) {
	defer catch(&err)
	path, text := nearest(disk, dir, "package.json", "package.yaml", "package.json5")
	if path == "" {
		return nil, nil
	}
	return decodePackage(path, text), nil
}

func decodePackage(path, text string) *Package {
	decode := decodeJSON
	if strings.HasSuffix(path, ".yaml") {
		decode = decodeYAML
	}
	file := decode(path, text)
	p := &Package{Dir: filepath.Dir(path), Name: textAt(file, "name"), Scripts: map[string]string{}}
	for name, script := range objectAt(file, "scripts") {
		// People keep comments as lists under keys such as "//", which no tool runs.
		if text, ok := script.(string); ok {
			p.Scripts[name] = text
		}
	}
	// With wireit, a script is only that word, and its real command is kept beside it.
	for name, script := range objectAt(file, "wireit") {
		p.Scripts[name] = wireitScript(script)
	}
	for _, kind := range []string{"dependencies", "devDependencies", "optionalDependencies"} {
		for name := range objectAt(file, kind) {
			p.Dependencies = append(p.Dependencies, name)
		}
	}
	if objectAt(file, "workspaces") != nil {
		p.Members = textsAt(file, "workspaces", "packages")
	} else {
		p.Members = textsAt(file, "workspaces")
	}
	return p
}

func wireitScript(script any) string {
	var lines []string
	for _, dependency := range listAt(script, "dependencies") {
		name, ok := dependency.(string)
		if !ok {
			name = textAt(dependency, "script")
		}
		dir := "."
		if strings.HasPrefix(name, ".") {
			dir, name, _ = strings.Cut(name, ":")
		}
		lines = append(lines, "npm --prefix "+Quote(dir)+" run "+Quote(name))
	}
	return strings.Join(append(lines, textAt(script, "command")), "\n")
}

// CheckPackageSettings refuses settings of npm, pnpm, Yarn or Bun under which a
// script is not run by a plain shell. It looks from a folder up to the project's.
func CheckPackageSettings(disk Disk, dir, project string) (err error) {
	defer catch(&err)
	for _, folder := range Upwards(dir) {
		for _, name := range []string{".npmrc", ".yarnrc", "pnpm-workspace.yaml"} {
			text, _ := load(disk, resolve(folder, name))
			for line := range strings.Lines(text) {
				fields := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune("=: \t\n\"'", r) })
				switch {
				case len(fields) < 2:
				case slices.Contains([]string{"script-shell", "script_shell", "scriptShell"}, fields[0]) && !isShell(fields[1:]):
					refuse("%s runs scripts with %s", name, fields[1])
				case name == ".npmrc" && slices.Contains([]string{"workspace", "workspace[]", "workspaces"}, fields[0]) && fields[1] != "false":
					refuse("%s chooses workspaces", name)
				}
			}
		}
		if folder == project {
			break
		}
	}
	return nil
}
