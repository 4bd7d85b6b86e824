package agent

import (
	"encoding/json"
	"slices"

	"kirohook/bridge/config"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/setup/internal/files"
	"kirohook/bridge/setup/internal/jsonc"
	"kirohook/bridge/setup/internal/mergepatch"
)

// blankConfig is the text of a new config. It has "$schema" because OpenCode
// writes that member into any config that lacks it.
const blankConfig = "{\n  \"$schema\": \"https://opencode.ai/config.json\"\n}\n"

// A configFile is one of OpenCode's config files, parsed.
type configFile struct {
	path string
	*jsonc.File
}

func readConfig(path string) (configFile, error) {
	data, err := config.ReadFile(path)
	if err != nil {
		return configFile{}, err
	} else if data == nil {
		data = []byte(blankConfig)
	}
	file, err := jsonc.Parse(data)
	if err != nil {
		return configFile{}, words.DoctorFileLeftAlone.Err(path, err)
	}
	return configFile{path, file}, nil
}

// readConfigs reads the global configs in the order in which OpenCode does, where
// a later one wins. If there is none, it returns the blank one that set-up would
// make.
func (in *Installer) readConfigs() (configs []configFile, err error) {
	paths := []string{in.configPath("config.json"), in.configPath("opencode.json"), in.configPath("opencode.jsonc")}
	paths = slices.DeleteFunc(paths, func(path string) bool { return !files.Exists(path) })
	if len(paths) == 0 {
		paths = []string{in.configPath("opencode.json")}
	}
	for _, path := range paths {
		file, err := readConfig(path)
		if err != nil {
			return nil, err
		}
		configs = append(configs, file)
	}
	return configs, nil
}

// configWith returns the last config that has a member at the path, or the last of
// all if none has.
func configWith(configs []configFile, path ...string) configFile {
	for _, file := range slices.Backward(configs) {
		if file.Get(path...) != nil {
			return file
		}
	}
	return configs[len(configs)-1]
}

// set gives a member a value, and makes the objects above it. It returns all that
// it changed, parents first.
func (file configFile) set(path []string, value json.RawMessage, first bool) (changed []mergepatch.Member, err error) {
	set := func(path []string, value json.RawMessage, first bool) error {
		changed = append(changed, mergepatch.Member{File: file.path, Path: path, Value: value, Was: file.Get(path...)})
		return file.Set(path, value, first)
	}
	for depth := 1; depth < len(path) && err == nil; depth++ {
		switch parent := file.Get(path[:depth]...); {
		case parent == nil:
			err = set(path[:depth], json.RawMessage("{}"), false)
		case parent[0] == '"' && path[depth-1] == "permission":
			// A lone action such as "allow" is short for {"*": "allow"}.
			err = set(path[:depth], mergepatch.Encode(map[string]any{"*": parent}), false)
		}
	}
	if err == nil {
		err = set(path, value, first)
	}
	if err != nil {
		return nil, words.DoctorFileLeftAlone.Err(file.path, err)
	}
	return changed, nil
}

// setMember sets one member of a config and records it. It reads the file again,
// because OpenCode or the person may have saved it while set-up waited for an
// answer.
func (in *Installer) setMember(name string, path []string, value json.RawMessage, first bool) error {
	file, err := readConfig(name)
	if err != nil {
		return err
	}
	changed, err := file.set(path, value, first)
	if err != nil {
		return err
	}
	for _, member := range changed {
		in.Record.OpenCode = mergepatch.Remember(in.Record.OpenCode, member)
	}
	if err := in.Record.BackUp(name); err != nil {
		return err
	}
	if err := in.Record.Write(); err != nil {
		return err
	}
	return in.Record.WriteFile(name, file.Bytes(), 0)
}
