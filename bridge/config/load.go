package config

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
)

const maxFile = 256 << 10

// Load reads the settings. A missing file is an empty one, and so is an empty
// value. With an error, which holds no value, come the defaults.
func Load(p Paths) (Settings, error) {
	data, err := read(p.File)
	if err != nil {
		return Defaults(), fmt.Errorf("cannot read the settings: %w", err)
	}
	settings, err := Parse(data)
	if err != nil {
		return Defaults(), fmt.Errorf("%s %w", p.File, err)
	}
	values := Environment()
	for _, k := range settings.keys() {
		if text, ok := values[k.name]; ok {
			if err := k.set(text); err != nil {
				return Defaults(), fmt.Errorf("%s %w", k.variable(), err)
			}
		}
	}
	return settings, nil
}

func read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, maxFile+1))
}

// Environment returns the settings that variables give, by their key in the file.
func Environment() map[string]string {
	values := map[string]string{}
	for _, k := range new(Settings).keys() {
		if text := tidy(os.Getenv(k.variable())); text != "" {
			values[k.name] = text
		}
	}
	return values
}

// Misspelt names the variables that are nearly ours. They are no error, since
// other programs begin theirs with KIRO_ too.
func Misspelt() (hints []string) {
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		if !strings.HasPrefix(name, "KIRO_") {
			continue
		}
		if k, edits := nearest(name); name != k.variable() && (4*edits <= len(k.name) || strings.HasPrefix(name, k.variable()+"_")) {
			hints = append(hints, fmt.Sprintf("%s is not a setting: did you mean %s?", name, k.variable()))
		}
	}
	return hints
}
