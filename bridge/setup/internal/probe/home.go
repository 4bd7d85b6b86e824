package probe

import (
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"kirohook/bridge/config"
	"kirohook/bridge/setup/internal/files"
	"kirohook/bridge/setup/internal/jsonc"
	"kirohook/bridge/setup/internal/mergepatch"
)

// maxDepth is how many levels of folders are copied, which also ends a loop of links.
const maxDepth = 6

// copyOf returns the place of a real path in the temporary folder.
func (p *Probe) copyOf(path string) string { return filepath.Join(p.root, path) }

// copyHome fills the temporary home, and makes the environment that leads there.
// The person's sessions and sign-ins are not in it, so nothing can resume the
// former or renew the latter.
func (p *Probe) copyHome(without []string) error {
	inHome := func(path string) string { return filepath.Join(p.home, path) }
	base := func(variable, standard string) string { return cmp.Or(os.Getenv(variable), inHome(standard)) }
	cache, data, state := base("XDG_CACHE_HOME", ".cache"), base("XDG_DATA_HOME", ".local/share"), base("XDG_STATE_HOME", ".local/state")
	moved := map[string]string{"HOME": p.home, "XDG_CONFIG_HOME": p.configHome, "XDG_CACHE_HOME": cache, "XDG_DATA_HOME": data, "XDG_STATE_HOME": state}
	copied := []string{filepath.Join(p.configHome, "opencode"), inHome(".opencode"), inHome(".claude/agents"), filepath.Join(cache, "oh-my-opencode")}
	for _, variable := range []string{"OPENCODE_CONFIG", "OPENCODE_CONFIG_DIR"} {
		if path, err := filepath.Abs(os.Getenv(variable)); err == nil && os.Getenv(variable) != "" {
			moved[variable], copied = path, append(copied, path)
		}
	}
	p.env = slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "OPENCODE_DB=") })
	for variable, path := range moved {
		p.env = append(p.env, variable+"="+p.copyOf(path))
	}
	p.env = append(p.env, "PWD="+p.copyOf(p.home), "OPENCODE_DISABLE_PROJECT_CONFIG=1", "OPENCODE_DISABLE_AUTOUPDATE=1", "OPENCODE_DISABLE_MODELS_FETCH=1",
		"OPENCODE_DISABLE_DEFAULT_PLUGINS=1", "OMO_DISABLE_PROCESS_CLEANUP=1", "OMO_DISABLE_POSTHOG=1", "OMO_SEND_ANONYMOUS_TELEMETRY=0")

	err := errors.Join(os.MkdirAll(p.copyOf(p.home), 0o700), p.copy(inHome(".omo"), 1, without))
	for _, path := range copied {
		err = errors.Join(err, p.copy(path, maxDepth, without))
	}
	// Plugins from npm are in OpenCode's cache, and "opencode" may be a version manager's launcher.
	for _, path := range []string{
		filepath.Join(cache, "opencode"), inHome(".npmrc"), inHome(".bunfig.toml"), inHome(".tool-versions"), inHome(".asdf"), inHome(".volta"),
		filepath.Join(p.configHome, "mise"), filepath.Join(data, "mise"),
	} {
		err = errors.Join(err, p.link(path))
	}
	return err
}

// copy copies settings and Markdown, and links other files, so that a plugin finds
// the packages beside its real self. Settings must never be links: oh-my-opencode
// would follow one, and move the real file into the temporary home.
func (p *Probe) copy(path string, depth int, without []string) error {
	info, err := os.Stat(path)
	switch {
	case err != nil || slices.Contains(without, path):
		return nil
	case info.IsDir():
		if depth == 0 {
			return nil
		}
		entries, _ := os.ReadDir(path) // OpenCode cannot read such a folder either.
		for _, entry := range entries {
			if !slices.Contains([]string{"node_modules", ".git", "skill", "skills"}, entry.Name()) {
				err = errors.Join(err, p.copy(filepath.Join(path, entry.Name()), depth-1, without))
			}
		}
		return err
	case !info.Mode().IsRegular() || slices.Contains([]string{".gitignore", "bun.lock"}, info.Name()):
		return nil // OpenCode would write to these two through a link.
	case !slices.Contains([]string{".json", ".jsonc", ".md"}, filepath.Ext(path)):
		return p.link(path)
	}
	content, _ := config.ReadFile(path) // A file that cannot be read is left out.
	return p.put(path, content)
}

// link makes a file or folder appear in the temporary home, if it exists and is not there yet.
func (p *Probe) link(path string) error {
	if !files.Exists(path) || files.Exists(p.copyOf(path)) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(p.copyOf(path)), 0o700); err != nil {
		return err
	}
	return os.Symlink(path, p.copyOf(path))
}

// put replaces the copy of a file. A nil content removes it.
func (p *Probe) put(path string, content []byte) error {
	if err := files.Remove(p.copyOf(path)); err != nil || content == nil {
		return err
	}
	var err error
	if slices.Contains([]string{"config.json", "opencode.json", "opencode.jsonc"}, filepath.Base(path)) || path == os.Getenv("OPENCODE_CONFIG") {
		content, err = p.adaptConfig(path, content)
	}
	return errors.Join(err, os.MkdirAll(filepath.Dir(p.copyOf(path)), 0o700), os.WriteFile(p.copyOf(path), content, 0o600))
}

// adaptConfig takes out of a config what must not be started, and links the files
// that the rest of it refers to.
func (p *Probe) adaptConfig(path string, content []byte) ([]byte, error) {
	var references []string
	if file, err := jsonc.Parse(content); err == nil {
		file.Remove([]string{"mcp"})
		var plugins []json.RawMessage
		_ = json.Unmarshal(file.Get("plugin"), &plugins) // A value that is not a list names no plugins.
		for _, entry := range plugins {
			references = append(references, PluginName(entry))
		}
		if kept := slices.DeleteFunc(slices.Clone(plugins), IsNamesake); len(kept) < len(plugins) {
			if err := file.Set([]string{"plugin"}, mergepatch.Encode(kept), false); err != nil {
				return nil, err
			}
		}
		content = file.Bytes()
	}
	for _, match := range regexp.MustCompile(`\{file:([^}]+)\}`).FindAllSubmatch(content, -1) {
		references = append(references, string(match[1]))
	}
	var err error
	for _, reference := range references {
		if rest, found := strings.CutPrefix(reference, "~/"); found {
			err = errors.Join(err, p.copyReferred(filepath.Join(p.home, rest), path))
		} else if reference != "" && !filepath.IsAbs(reference) {
			err = errors.Join(err, p.copyReferred(filepath.Join(filepath.Dir(path), reference), path))
		}
	}
	return content, err
}

// copyReferred brings in a file or a plugin's folder that a config names.
func (p *Probe) copyReferred(path, from string) error {
	if files.Exists(p.copyOf(path)) || strings.HasPrefix(from+"/", path+"/") {
		return nil
	}
	return p.copy(path, maxDepth, []string{from})
}

// skipInstall makes each config folder look as if its packages were installed.
// Version 1 otherwise starts by installing them, and stalls if it is offline.
func (p *Probe) skipInstall() (err error) {
	manifest := mergepatch.Object{"dependencies": mergepatch.Object{"@opencode-ai/plugin": p.version}}
	folders := []string{filepath.Join(p.configHome, "opencode")}
	for _, folder := range []string{filepath.Join(p.home, ".opencode"), os.Getenv("OPENCODE_CONFIG_DIR")} {
		if path, err := filepath.Abs(folder); err == nil && folder != "" && files.Exists(p.copyOf(path)) {
			folders = append(folders, path)
		}
	}
	for _, folder := range folders {
		err = errors.Join(err,
			p.put(filepath.Join(folder, "package.json"), mergepatch.Encode(manifest)),
			p.put(filepath.Join(folder, "package-lock.json"), mergepatch.Encode(mergepatch.Object{"packages": mergepatch.Object{"": manifest}})),
			p.put(filepath.Join(folder, "node_modules/@opencode-ai/plugin/package.json"), mergepatch.Encode(mergepatch.Object{"version": p.version})))
	}
	return err
}

// PluginName returns the package or path that an entry of a config's "plugin" list
// names. The entry is that text, or a pair of it and its options.
func PluginName(entry json.RawMessage) string {
	value := mergepatch.Decode(entry)
	if pair, ok := value.([]any); ok && len(pair) > 0 {
		value = pair[0]
	}
	name, _ := value.(string)
	return name
}

// IsNamesake reports whether an entry of the "plugin" list installs the unrelated
// npm package that has our plugin's name.
func IsNamesake(entry json.RawMessage) bool {
	name, _, _ := strings.Cut(PluginName(entry), "@")
	return name == "kiro-hook"
}
