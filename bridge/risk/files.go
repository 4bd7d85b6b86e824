package risk

import (
	"path"
	"slices"
	"strings"
)

// fileKey is loose on purpose: a file is the same one after a cd or a move to
// another folder.
func fileKey(name string) string { return path.Base(name) }

// touch rates naming a path at all.
func (s *scan) touch(name string) {
	if _, value, ok := strings.Cut(name, "="); ok {
		name = value
	}
	if strings.ContainsAny(name, " \n") && !like(name, "/*|~*") {
		return // prose, not a path
	}
	for _, place := range s.places(name) {
		if isKiro(place) {
			s.high(tampers)
		}
		s.userPaths(place)
	}
}

// read rates reading a file, and returns its text.
func (s *scan) read(name string) string {
	s.touch(name)
	switch content, written := s.files[fileKey(name)]; {
	case name == "/dev/null":
		return ""
	case like(name, "/dev/zero|/dev/*random"):
		return noise
	case like(name, "/etc/passwd|/etc/hosts"):
		return environ
	case like(name, networkDevices):
		s.medium(usesNetwork)
		return downloaded
	case slices.ContainsFunc(s.places(name), isSecret):
		s.high(readsSecrets)
		return secret
	case written && s.spend(len(content)):
		return content
	case under(resolve(".", name), toolSettings):
		s.medium(showsSettings)
	case has(name, unknown+decoded+downloaded+secret):
		s.medium(unresolved)
	}
	return unknown
}

// write rates changing a file, and remembers the text in case it is run later.
func (s *scan) write(name, text string) {
	if body := s.functions[name]; strings.HasPrefix(name, pipeToCode) {
		s.function(name, body, nil, text)
		return
	}
	if like(name, harmlessDevices) && known(name) && !strings.Contains(name, "..") {
		return
	}
	s.medium(writesFiles)
	if like(name, networkDevices) && has(text, secret+environ) {
		s.high(sendsSecrets)
	}
	s.touch(name)
	for _, place := range s.places(name) {
		if why, ok := guarded(place); ok {
			s.high(why)
		}
	}
	key := fileKey(name)
	if old := s.files[key]; text != "" && s.spend(len(old)+len(text)) && !strings.HasSuffix(old, text) {
		s.files[key] = old + text
	}
}

// overwrite rates replacing what a file holds, with nothing or with new text.
func (s *scan) overwrite(name string, emptied bool) {
	place := resolve(".", name)
	if like(name, "/dev/*") || under(place, scratchPaths+"|*/.*keep/|*/__init__.py/|*/py.typed/|*/.nojekyll/") {
		return
	}
	if emptied || under(place, "*.db/|*.sqlite/|*.sqlite3/") {
		s.high(wipesFile)
	}
}
