package risk

import (
	"slices"
	"strings"
)

// permissions rates chmod, chown and chgrp.
func (s *scan) permissions(c call) {
	mode, names := "", c.operands("")
	if i := slices.IndexFunc(c.args, func(a string) bool { return like(a, "-x|-w|-r|-rw*|-wx") }); i >= 0 && c.name == "chmod" {
		mode = c.args[i]
	} else if len(names) > 0 {
		mode, names = names[0], names[1:]
	}
	broad := c.flag("-R|--recursive") || has(strings.Join(names, ""), listed)
	switch {
	case c.name != "chmod" && (broad || like(mode, "root|root:*|0|0:*")):
		s.high(changesAccess)
	case c.name == "chmod" && (opensUp(mode) || c.flag("-R|--recursive") && !like(mode, "+x|u+*")):
		s.high(changesAccess)
	}
	for _, name := range names {
		for _, place := range s.places(name) {
			why, isGuarded := guarded(place)
			private := like(mode, "600|700|400|0600|0700|0400|go-*|og-*") || mode == "644" && under(place, publicPaths)
			switch {
			case isGuarded && why == tampers:
				s.high(why)
			case private && !like(place, "/|~|/etc*|/usr*|/bin*"), why == plantsCode && mode == "+x":
			case isGuarded, isSecret(place), place == "~":
				s.high(changesAccess)
			}
		}
	}
}

// opensUp reports whether a mode lets everyone write, shuts everyone out, or
// makes a program run as its owner.
func opensUp(mode string) bool {
	if mode != "" && strings.Trim(mode, "01234567") == "" {
		digits := strings.TrimLeft(mode, "0")
		return digits == "" || like(digits, "*2|*3|*6|*7") || len(digits) == 4 && digits[0] != '1'
	}
	for clause := range strings.SplitSeq(mode, ",") {
		if i := strings.IndexAny(clause, "+="); i >= 0 {
			who, what := clause[:i], clause[i+1:]
			if strings.Contains(what, "s") || strings.Contains(what, "w") && strings.ContainsAny(who, "ao") {
				return true
			}
		}
	}
	return false
}
