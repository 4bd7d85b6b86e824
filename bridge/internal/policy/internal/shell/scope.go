package shell

import (
	"maps"
	"slices"

	"kirohook/bridge/internal/policy/internal/places"
	"kirohook/bridge/internal/tools"
)

// inherited stands among a variable's values for the one that it had before the command.
var inherited = tools.Word{Certainty: -1}

// A scope is all the states that the shell could be in at one point. It is
// copied freely, so its maps and slices are never changed in place.
type scope struct {
	// folders are the possible working folders, and there is always at least one.
	folders []places.Folder
	// pushed is the folder that popd goes back to, where that is certain.
	pushed    []places.Folder
	variables map[string][]tools.Word
	// args are $1 and the rest, if hasArgs says that they are known.
	args    []tools.Word
	hasArgs bool
	// forgot says that any variable may have been changed.
	forgot bool
	// dead says that the point is not reached. What follows it is still judged.
	dead bool
}

// A result is how a statement leaves the shell if it succeeds, and if it fails.
type result struct {
	ok, failed scope
	output     tools.Word
}

func (s scope) unchanged() result { return result{s, s, anything} }

func (s scope) silent() result { return result{s, s, literal("")} }

func (r result) either() scope { return r.ok.merge(r.failed) }

func (s scope) unreachable() scope {
	s.dead = true
	return s
}

// lost is the scope after something that may have changed anything.
func (s scope) lost() scope { return scope{folders: []places.Folder{{}}, forgot: true, dead: s.dead} }

// forget is the scope after something that may have changed any variable.
func (s scope) forget() scope {
	s.variables, s.forgot = nil, true
	return s
}

func (s scope) in(folder places.Folder) scope {
	s.folders = []places.Folder{folder}
	return s
}

func (s scope) with(name string, values ...tools.Word) scope {
	variables := make(map[string][]tools.Word, len(s.variables)+1)
	maps.Copy(variables, s.variables)
	variables[name] = union(values, nil, anyWord)
	s.variables = variables
	return s
}

func (s scope) values(name string) []tools.Word {
	if values, ok := s.variables[name]; ok {
		return values
	}
	return []tools.Word{inherited}
}

func (s scope) merge(other scope) scope {
	switch {
	case other.dead && !s.dead, s.equal(other):
		return s
	case s.dead && !other.dead:
		return other
	}
	variables := map[string][]tools.Word{}
	for _, side := range []scope{s, other} {
		for name := range side.variables {
			variables[name] = union(s.values(name), other.values(name), anyWord)
		}
	}
	s.variables, s.forgot = variables, s.forgot || other.forgot
	s.folders = union(s.folders, other.folders, places.Folder{})
	s.hasArgs = s.hasArgs && other.hasArgs && slices.Equal(s.args, other.args)
	if !slices.Equal(s.pushed, other.pushed) {
		s.pushed = nil
	}
	return s
}

func (s scope) equal(other scope) bool {
	return s.forgot == other.forgot && s.hasArgs == other.hasArgs && slices.Equal(s.args, other.args) &&
		slices.Equal(s.folders, other.folders) && slices.Equal(s.pushed, other.pushed) &&
		maps.EqualFunc(s.variables, other.variables, slices.Equal)
}

// union joins two sets of possibilities. Too many of them become the one that stands for any.
func union[T comparable](a, b []T, unknown T) []T {
	var all []T
	for _, item := range slices.Concat(a, b) {
		if !slices.Contains(all, item) {
			if all = append(all, item); len(all) > maxValues {
				return []T{unknown}
			}
		}
	}
	return all
}

// joinOutputs is what is known of the output if either of two may be printed.
func joinOutputs(a, b tools.Word) tools.Word {
	switch {
	case a == b:
		return a
	case isNumber(a) && isNumber(b):
		return anyNumber
	}
	return anything
}
