package config

import (
	"fmt"
	"maps"
	"slices"

	"kirohook/bridge/risk"
)

// A table is one [[rule]] or [[risk]] of the file.
type table struct {
	values map[string]any
	// line is that of the header. keyLines is empty for a table that is written in braces.
	line     int
	keyLines map[string]int
}

// tables lists the tables of one name, in the file's order. noun is what errors call one.
func (d document) tables(name, noun string) ([]table, error) {
	var places []table
	top, inside := len(d.top()), false
	for i, e := range d.entries {
		if e.header {
			inside = e.name == name
		}
		if e.name == name && (e.header || i < top) {
			places = append(places, table{line: e.line, keyLines: map[string]int{}})
		} else if inside {
			places[len(places)-1].keyLines[e.name] = e.line
		}
	}
	if len(places) == 0 {
		return nil, nil
	}
	values, ok := d.values[name].([]any)
	var tables []table
	for i := 0; ok && i < len(values); i++ {
		t := places[min(i, len(places)-1)]
		t.values, ok = values[i].(map[string]any)
		tables = append(tables, t)
	}
	if !ok {
		return nil, fmt.Errorf("line %d: begin each %s with [[%s]]", places[0].line, noun, name)
	}
	return tables, nil
}

func (d document) riskRules() (rules []risk.Rule, err error) {
	tables, err := d.tables("risk", "risk rule")
	for _, t := range tables {
		rule, err := parseRiskRule(t.values)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", t.line, err)
		}
		rules = append(rules, rule)
	}
	return rules, err
}

func parseRiskRule(table map[string]any) (rule risk.Rule, err error) {
	var level string
	fields := map[string]*string{"command": &rule.Command, "path": &rule.Path, "level": &level, "reason": &rule.Reason}
	for _, name := range slices.Sorted(maps.Keys(table)) {
		text, ok := table[name].(string)
		if fields[name] == nil {
			return rule, fmt.Errorf("a risk rule has no %q: it takes command or path, level and reason", name)
		} else if !ok {
			return rule, fmt.Errorf("a risk rule's %s must be text in quotes", name)
		}
		*fields[name] = tidy(text)
	}
	rule.Level = risk.Level(plain(level))
	return rule, rule.Check()
}
