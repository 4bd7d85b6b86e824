package config

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"mvdan.cc/sh/v3/syntax"

	"kirohook/bridge/internal/shortid"
	"kirohook/bridge/state"
)

// maxPattern bounds the work of matching a rule against each request.
const maxPattern = 4096

func isRuleKey(name string) bool {
	return slices.Contains([]string{"action", "command", "path", "project", "message"}, name)
}

// rules reads the [[rule]] tables. A pattern that could never match is an error,
// because a deny rule that does nothing would go unnoticed.
func (d document) rules() (rules []state.Rule, err error) {
	tables, err := d.tables("rule", "rule")
	taken := map[string]bool{}
	copies := map[string]int{}
	for _, t := range tables {
		rule, key, err := parseRule(t.values)
		if line, ok := t.keyLines[key]; err != nil && ok {
			return nil, fmt.Errorf("line %d: the rule that begins on line %d %w", line, t.line, err)
		} else if err != nil {
			return nil, fmt.Errorf("line %d: the rule %w", t.line, err)
		}
		content := strings.Join([]string{string(rule.Action), rule.Command, rule.Path, rule.Project, rule.Message}, "\x00")
		for rule.ID == "" || taken[rule.ID] {
			rule.ID = shortid.Of(fmt.Sprint(copies[content], "\x00", content))
			copies[content]++
		}
		taken[rule.ID], rule.Line = true, t.line
		rules = append(rules, rule)
	}
	return rules, err
}

// parseRule also returns the key that is at fault. Its error reads on from "the rule".
func parseRule(table map[string]any) (rule state.Rule, key string, err error) {
	texts := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(table)) {
		text, ok := table[name].(string)
		if !isRuleKey(name) {
			return rule, name, fmt.Errorf("has the unknown key %q: a rule takes action, command or path, project and message", name)
		} else if !ok {
			return rule, name, fmt.Errorf("needs one text in quotes as its %s", name)
		}
		texts[name] = tidy(text)
		if name != "message" && strings.ContainsFunc(texts[name], func(r rune) bool { return !unicode.IsPrint(r) }) {
			return rule, name, fmt.Errorf("has a line end, a special space or an invisible character in its %s: type it again, on one line", name)
		} else if len(text) > maxPattern {
			return rule, name, fmt.Errorf("has more than %d bytes in its %s: shorten it", maxPattern, name)
		}
	}
	rule = state.Rule{
		Action: state.Action(plain(texts["action"])), Command: texts["command"], Path: texts["path"], Message: texts["message"],
		Scope: state.Everywhere, End: "never", Origin: state.FromSettings,
	}
	switch {
	case rule.Action != state.Allow && rule.Action != state.Ask && rule.Action != state.Deny:
		return rule, "action", errors.New(`needs the action "allow", "ask" or "deny"`)
	case rule.Command == "" && rule.Path == "":
		return rule, "", errors.New(`needs a command or a path, such as command = "make *" or path = "docs/*"`)
	case rule.Command != "" && rule.Path != "":
		return rule, "path", errors.New("has both a command and a path: write a rule for each")
	}
	if rule.Command != "" {
		if err := checkPattern(rule.Command); err != nil {
			return rule, "command", err
		}
	}
	if texts["project"] != "" {
		rule.Scope = state.ForProject
		rule.Project, err = parseProject(texts["project"])
	}
	return rule, "project", err
}

// checkPattern accepts one program with its words, since a rule is matched against one part of a command at a time.
func checkPattern(pattern string) error {
	// In POSIX's grammar, words such as export and time are plain programs.
	file, err := syntax.NewParser(syntax.Variant(syntax.LangPOSIX), syntax.KeepComments(true)).Parse(strings.NewReader(pattern), "")
	if err != nil {
		return errors.New(`has a command that a shell could not read: write a program and its words, such as "npm install *", and close each quote`)
	}
	statements := 0
	for node := range syntax.Preorder(file) {
		switch node := node.(type) {
		case *syntax.Comment:
			return errors.New("has a # comment inside its command: move it after the closing quote")
		case *syntax.Redirect:
			return errors.New("has a redirection in its command: leave it out, and write a path rule for the file")
		case *syntax.Stmt:
			if _, call := node.Cmd.(*syntax.CallExpr); !call && node.Cmd != nil || node.Semicolon.IsValid() || node.Negated || statements > 0 {
				return errors.New("has more than one plain command: write a rule for each program")
			}
			statements++
		}
	}
	return nil
}

func parseProject(folder string) (string, error) {
	if folder == "~" || strings.HasPrefix(folder, "~/") {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", errors.New("has ~ in its project, and the home folder is not known: set HOME")
		}
		folder = home + folder[1:]
	}
	if !filepath.IsAbs(folder) || strings.Contains(folder, "*") {
		return "", errors.New(`needs one folder as its project, from / or ~ and with no *, such as "~/code/shop"`)
	}
	return filepath.Clean(folder), nil
}
