package risk

import (
	"slices"
	"strings"
	"sync"
)

type entry struct {
	terms []string
	why   reason
}

// An index holds the rules of some tables by program.
type index map[string][]entry

func indexed(tables ...[]rule) index {
	byProgram := index{}
	for _, r := range slices.Concat(tables...) {
		terms := strings.Fields(r.pattern)
		for program := range strings.SplitSeq(terms[0], "|") {
			byProgram[program] = append(byProgram[program], entry{terms[1:], r.why})
		}
	}
	return byProgram
}

func (x index) find(c call, strict bool) (reason, bool) {
	for _, e := range x[c.name] {
		if c.matches(e.terms, strict) {
			return e.why, true
		}
	}
	return nil, false
}

type tableSet struct{ dangerous, everyday, readers, listings index }

var tables = sync.OnceValue(func() tableSet {
	return tableSet{
		dangerous: indexed(agentRules, secretRules, diskRules, gitRules, databaseRules, containerRules,
			cloudRules, publishRules, tunnelRules, systemRules),
		everyday: indexed(everydayRules),
		readers:  indexed(readerRules),
		listings: indexed(listingRules),
	}
})

// isListed reports whether any table knows the program.
func isListed(name string) bool {
	t := tables()
	return len(t.dangerous[name])+len(t.everyday[name])+len(t.readers[name]) > 0 || like(name, shells)
}

func (s *scan) dangerous(c call) {
	if why, found := tables().dangerous.find(c, false); found && !c.rehearses() {
		s.high(why)
	}
	if anyLike(c.args, blockDevices) && !isReader(c) && !like(c.name, readsDisks) {
		s.high(wipesDisk)
	}
	s.signal(c)
}

func everyday(c call) reason {
	if why, found := tables().everyday.find(c, false); found {
		return why
	}
	return mayChange
}
