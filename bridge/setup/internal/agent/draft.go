package agent

import (
	"encoding/json"
	"slices"

	"kirohook/bridge/setup/internal/jsonc"
	"kirohook/bridge/setup/internal/mergepatch"
)

// An edit sets one member of a config.
type edit struct {
	file  string
	path  []string
	value json.RawMessage
	// first puts a new member before the others of its object.
	first bool
	// agent names the agent whose denial the edit restores. It is empty for a global rule.
	agent string
}

// A draft is OpenCode's configuration as it would be after some edits. Nothing in
// it has been written.
type draft struct {
	configs []configFile
	edits   []edit
	// plugin is the text of the denials plugin, or nil for none.
	plugin []byte
}

// current returns the draft that changes nothing.
func (in *Installer) current(configs []configFile) draft {
	plugin, _ := in.installedDenials()
	return draft{configs: configs, plugin: plugin}
}

// original returns the configuration without what set-up has added to it, except
// what the person has changed since.
func (in *Installer) original(configs []configFile) (draft, error) {
	d, err := draft{configs: configs}.with()
	if err != nil {
		return draft{}, err
	}
	for _, file := range d.configs {
		if _, err := in.takeBack(file, func(m mergepatch.Member) bool { return m.Path[0] != "mcp" }); err != nil {
			return draft{}, err
		}
	}
	return d, nil
}

// with returns a copy of the draft that has more edits.
func (d draft) with(edits ...edit) (draft, error) {
	next := draft{edits: slices.Concat(d.edits, edits), plugin: d.plugin}
	for _, old := range d.configs {
		parsed, err := jsonc.Parse(old.Bytes())
		if err != nil {
			return draft{}, err
		}
		file := configFile{old.path, parsed}
		for _, e := range edits {
			if e.file != file.path {
				continue
			}
			if _, err := file.set(e.path, e.value, e.first); err != nil {
				return draft{}, err
			}
		}
		next.configs = append(next.configs, file)
	}
	return next, nil
}

// wrote reports whether a member is still as set-up wrote it.
func (in *Installer) wrote(file configFile, path []string) bool {
	return slices.ContainsFunc(in.Record.OpenCode, func(m mergepatch.Member) bool {
		return m.File == file.path && slices.Equal(m.Path, path) && mergepatch.Equal(file.Get(path...), m.Value)
	})
}
