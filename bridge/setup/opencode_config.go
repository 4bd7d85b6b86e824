package setup

import (
	"encoding/json"
	"fmt"
	"slices"

	"kirohook/bridge/config"
	"kirohook/bridge/setup/internal/jsonc"
)

// blankConfig has the member that OpenCode writes into any config that lacks it.
const blankConfig = "{\n  \"$schema\": \"https://opencode.ai/config.json\"\n}\n"

// A configFile is one of OpenCode's.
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
		return configFile{}, fmt.Errorf("%s %w. The file was left alone", path, err)
	}
	return configFile{path, file}, nil
}

// readConfigs reads the global configs in OpenCode's order, where a later one
// wins. With none, it gives the one that set-up would make.
func (s *Setup) readConfigs() (configs []configFile, err error) {
	paths := []string{s.openCodePath("config.json"), s.openCodePath("opencode.json"), s.openCodePath("opencode.jsonc")}
	paths = slices.DeleteFunc(paths, func(path string) bool { return !exists(path) })
	if len(paths) == 0 {
		paths = []string{s.openCodePath("opencode.json")}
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

// holder is the last config that has a member, or else the last one.
func holder(configs []configFile, path ...string) configFile {
	for _, file := range slices.Backward(configs) {
		if file.Get(path...) != nil {
			return file
		}
	}
	return configs[len(configs)-1]
}

// setMember reads the file again, since OpenCode or the person may have saved
// it while the question stood.
func (s *Setup) setMember(name string, path []string, value json.RawMessage, first bool) error {
	file, err := readConfig(name)
	if err != nil {
		return err
	}
	set := func(path []string, value json.RawMessage) error {
		was := file.Get(path...)
		if err := file.Set(path, value, first); err != nil {
			return fmt.Errorf("%s %w. The file was left alone", name, err)
		}
		s.record.OpenCode = remember(s.record.OpenCode, member{name, path, value, was})
		return nil
	}
	for depth := 1; depth < len(path) && err == nil; depth++ {
		switch parent := file.Get(path[:depth]...); {
		case parent == nil:
			err = set(path[:depth], json.RawMessage("{}"))
		case parent[0] == '"' && path[depth-1] == "permission":
			// A lone action is short for a rule on everything.
			err = set(path[:depth], encode(map[string]any{"*": parent}))
		}
	}
	if err != nil {
		return err
	}
	if err := set(path, value); err != nil {
		return err
	}
	if err := s.backUp(name); err != nil {
		return err
	}
	if err := s.writeRecord(); err != nil {
		return err
	}
	return s.put(name, file.Bytes(), 0)
}
