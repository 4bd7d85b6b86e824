package config

import (
	"bytes"
	"fmt"
	"os"
)

// Load reads the settings. A missing file is an empty one, and so is an empty
// value. With an error, which holds no value, come the defaults.
func Load(p Paths) (Settings, error) {
	data, err := ReadFile(p.File)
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

// Lang is the language that the person has chosen, even if other settings are broken and they must be told so.
func Lang(p Paths) string {
	if settings, err := Load(p); err == nil {
		return settings.Lang
	}
	if chosen := Environment()["lang"]; chosen != "" {
		if lang, err := parseLang(chosen); err == nil {
			return lang
		}
	}
	data, _ := ReadFile(p.File) // A file that cannot be read chooses nothing.
	for line := range bytes.Lines(data) {
		if bytes.HasPrefix(bytes.TrimLeft(line, "\ufeff \t"), []byte("lang")) {
			if alone, err := Parse(line); err == nil {
				return alone.Lang
			}
		}
	}
	return localeLang()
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
