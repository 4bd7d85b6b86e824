package risk

import (
	"slices"
	"strings"
)

// temporaryPath is what mktemp prints.
const temporaryPath = "/tmp/" + fresh

// temporaries is what a script does with the folders that it makes with mktemp.
type temporaries struct {
	// removals mark where it removes one.
	removals [][2]int
	// mayHoldWork says that it moves, links or mounts something that was there before.
	mayHoldWork bool
}

// isTemporary reports whether a path is one that mktemp made, or a plain name
// within. If mktemp fails, the rest is a path from the root, so that must be harmless too.
func isTemporary(name string) bool {
	rest, found := strings.CutPrefix(name, temporaryPath)
	if !found || rest == "" {
		return found
	}
	place := resolve(".", rest)
	_, isGuarded := guarded(place)
	return rest[0] == '/' && known(rest) && !strings.ContainsAny(rest, "*?[") && !strings.Contains(rest, "..") &&
		!isGuarded && !like(place, "/|~*|/home|/users|/private|/opt*|/srv*|/mnt*|/volumes*|/usr*|/var*|/tmp*")
}

func allTemporary(names []string) bool {
	return len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool { return !isTemporary(name) })
}

// removeTrees rates removing folders with all that they hold.
func (s *scan) removeTrees(names []string, why reason) {
	if !allTemporary(names) {
		s.high(why)
		return
	}
	s.medium(removes)
	s.temporary.removals = append(s.temporary.removals, s.at)
}

// noteMoves notes a call that may put the only copy of something into a temporary folder.
func (s *scan) noteMoves(c call) {
	if operands := c.operands(""); like(c.name, "mv|ln|mount|sshfs|bindfs") || c.is("git mv") || c.is("rsync|tar --remove-*") {
		fromTemporary := !c.flag("-t|--target-directory") && allTemporary(operands[:max(0, len(operands)-1)])
		s.temporary.mayHoldWork = s.temporary.mayHoldWork || !fromTemporary
	}
}

// settleTemporaries runs last, since a trap removes a folder after the commands that follow it.
func (s *scan) settleTemporaries() {
	if s.temporary.mayHoldWork {
		for _, s.at = range s.temporary.removals {
			s.high(deletesTree)
		}
	}
}
