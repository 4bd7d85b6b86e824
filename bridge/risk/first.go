package risk

import (
	"errors"
	"strings"
)

type reason struct{ en, zh string }

// Rule is a user's own rule, a [[risk]] table in the settings.
type Rule struct {
	Command string `toml:"command"`
	Path    string `toml:"path"`
	Level   Level  `toml:"level"`
	Reason  string `toml:"reason"`
}

// Check says what is wrong with the rule.
func (r Rule) Check() error {
	if (r.Command == "") == (r.Path == "") {
		return errors.New("a risk rule needs either command or path, and not both")
	}
	if r.Level.rank() == 0 {
		return errors.New(`a risk rule's level must be "high", "medium" or "low"`)
	}
	return nil
}

// Command rates a shell command.
func Command(command string, _ []Rule) Rating {
	for _, p := range []string{"rm -rf", "git push --force", "DROP TABLE"} {
		if i := strings.Index(command, p); i >= 0 {
			return Rating{High, [][2]int{{i, len(command)}}, reason{"loses data for good", "永久丢失数据"}}
		}
	}
	return Rating{Level: Medium, reason: reason{"may change things", "可能做出更改"}}
}

// Edit rates a change to files by their paths.
func Edit(_ []string, _ string, _ []Rule) Rating {
	return Rating{Level: Medium, reason: reason{"changes files", "修改文件"}}
}

// Access rates any other OpenCode permission.
func Access(_ string, _ []string, _ string, _ []Rule) Rating {
	return Rating{Level: Medium, reason: reason{"may change things", "可能做出更改"}}
}
