package risk

import (
	"path"
	"slices"
	"strings"
)

// downloads remembers the files that a fetcher saves.
func (s *scan) downloads(c call, urls []string) {
	if !like(c.name, fetchers) {
		return
	}
	flags := "-o|--output"
	if c.name == "wget" {
		flags = "-O|--output-document"
	}
	names := c.values(flags)
	if c.is("curl -O|--remote-name") || c.is("wget|aria2c|fetch") && len(names) == 0 {
		for _, url := range urls {
			url, _, _ = strings.Cut(url, "?")
			names = append(names, path.Join(append(c.values("-P|--output-dir"), path.Base(url))...))
		}
	}
	for _, name := range names {
		if name != "-" {
			s.write(name, "\n"+downloaded+"\n")
		}
	}
}

// unpack remembers the folders that come from the network, and rates the
// programs that run a package which does.
func (s *scan) unpack(c call, input string) {
	input += c.stdin
	for _, arg := range c.args {
		if has(s.files[fileKey(arg)], downloaded) {
			input += downloaded
		}
	}
	switch operands := c.operands("-b|-o|--branch|--depth"); {
	case c.is("git clone *") && len(operands) > 1:
		s.fetched = append(s.fetched, "*/"+strings.TrimSuffix(strings.ToLower(path.Base(operands[len(operands)-1])), ".git")+"/*")
	case !has(input, downloaded):
	case like(c.name, "tar|unzip|7z|ditto"):
		s.fetched = append(s.fetched, "*")
	case like(c.name, "gunzip|bunzip2|unxz") && len(operands) > 0:
		s.write(strings.TrimSuffix(operands[0], path.Ext(operands[0])), downloaded)
	case c.is("dpkg|rpm -i|-U|--install"), c.is("java -jar"), c.is("make|awk|sed -f"), c.is("apt|apt-get|dnf|yum install"), c.is("go run"),
		c.is("open *.app|*.pkg|*.dmg|*.command"):
		s.high(runsDownload)
	}
}

// fetchedFile rates running a file that may be part of what was downloaded.
func (s *scan) fetchedFile(name string) {
	if len(s.fetched) == 0 || like(name, "/bin/*|/usr/*|*venv/*|*node_modules/*") || !s.spend(len(s.fetched)*wordCost) {
		return
	}
	for _, place := range s.places(name) {
		if slices.ContainsFunc(s.fetched, func(folder string) bool { return under(place, folder) }) {
			s.high(runsDownload)
		}
	}
}
