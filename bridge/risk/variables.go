package risk

import (
	"slices"
	"strconv"
	"strings"
)

// variables holds every value that each variable may have by now.
type variables struct {
	values  map[string][]string
	earlier []binding // what assignments replaced, for maybe
	choices []choice  // the values in use, for each
}

type binding struct {
	name   string
	values []string
}

type choice struct {
	name      string
	index, of int
}

const secretNames = "TOKEN|*_TOKEN|*SECRET|*SECRET_KEY*|*PASSWORD|*PASSWD|*_PASS|*_PAT|*API_KEY|*APIKEY|*ACCESS_KEY*|" +
	"*PRIVATE_KEY|*SIGNING_KEY|*MASTER_KEY|*ENCRYPTION_KEY|*ROLE_KEY|*_CREDENTIAL"

// usualValues are assumed, since the environment is not read.
var usualValues = map[string]string{
	"HOME": "~", "XDG_CONFIG_HOME": "~/.config", "XDG_STATE_HOME": "~/.local/state", "XDG_DATA_HOME": "~/.local/share",
	"HISTFILE": "~/.bash_history", "TMPDIR": "/tmp/", "PWD": ".", "IFS": " ", "SHELL": "sh", "BASH": "sh", "0": "sh",
}

func (s *scan) possible(name string) []string {
	if values := s.values[name]; len(values) > 0 {
		return values
	}
	if value, ok := usualValues[name]; ok {
		return []string{value}
	}
	if like(name, secretNames) {
		return []string{secret}
	}
	return []string{unknown}
}

func (s *scan) value(name string) string {
	if n, err := strconv.Atoi(name); err == nil && n > 0 {
		return element(s.value("@"), n-1)
	}
	if name == "*" {
		name = "@"
	}
	values := s.possible(name)
	if len(values) == 1 {
		return values[0]
	}
	for _, c := range s.choices {
		if c.name == name {
			return values[c.index%len(values)]
		}
	}
	s.choices = append(s.choices, choice{name, 0, len(values)})
	return values[0]
}

func element(array string, i int) string {
	if items := strings.Split(array, cut); i >= 0 && i < len(items) {
		return items[i]
	}
	return unknown + origins(array)
}

// each calls expand once for every combination of the values that it asks for.
func (s *scan) each(expand func()) {
	defer func(outer []choice) { s.choices = outer }(s.choices)
	s.choices = nil
	for s.spend(wordCost) {
		expand()
		last := len(s.choices) - 1
		for last >= 0 && s.choices[last].index+1 == s.choices[last].of {
			last--
		}
		if last < 0 {
			return
		}
		s.choices = s.choices[:last+1]
		s.choices[last].index++
	}
}

func (s *scan) set(name string, values ...string) {
	s.earlier = append(s.earlier, binding{name, s.possible(name)})
	s.values[name] = s.distinct(values)
}

func (s *scan) distinct(values []string) []string {
	if !s.spend(len(values) * wordCost / 8) {
		return nil
	}
	return slices.Compact(slices.Sorted(slices.Values(values)))
}

// maybe runs a part of the script that the shell might skip, so that each
// variable keeps its old values too. It reports whether one gained a value.
func (s *scan) maybe(run func()) (changed bool) {
	start := len(s.earlier)
	run()
	for _, old := range s.earlier[start:] {
		if !s.spend(wordCost / 8) {
			break
		}
		all := s.distinct(slices.Concat(s.values[old.name], old.values))
		changed = changed || len(all) > len(old.values)
		s.values[old.name] = all
	}
	return changed
}

// apart runs a subshell, whose assignments end with it.
func (s *scan) apart(run func()) {
	start := len(s.earlier)
	run()
	for _, old := range slices.Backward(s.earlier[start:]) {
		s.values[old.name] = old.values
	}
	s.earlier = s.earlier[:start]
}
