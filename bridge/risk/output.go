package risk

import "strings"

const (
	// filters print a part of what they read.
	filters = "head|tail|sort|uniq|grep|egrep|fgrep|rg|tac|less|more|bat|nl|jq|yq|column|fold|paste|strings|pv|dos2unix|envsubst|sponge"
	// rewriters can turn harmless text into any other.
	rewriters = "sed|awk|tr|cut|rev|iconv"
	coders    = "base64|base32|basenc|xxd|od|hexdump|openssl|gpg|age|uudecode|gzip|gunzip|zcat|gzcat|bzip2|bunzip2|bzcat|xz|unxz|xzcat|zstd|zstdcat"
)

// output returns what a program prints, given what it read from files.
func (s *scan) output(c call, input string) string {
	if operands := c.operands(""); c.name != "cat" || len(operands) == 0 || anyLike(operands, standardInput) {
		input = c.stdin + input
	}
	if like(c.name, "echo|print|printf|yes") && has(strings.Join(c.args, ""), secret) {
		s.high(readsSecrets)
	}
	switch c.name {
	case "echo", "print", "yes":
		args := c.args
		for len(args) > 0 && like(args[0], "-n|-e|-E|-ne|-en") {
			args = args[1:]
		}
		return unescape(strings.Join(args, " ")) + "\n"
	case "printf":
		own, rest := c.split("-v")
		if len(rest) == 0 {
			return unknown
		}
		text := s.printf(rest[0], rest[1:])
		for _, name := range own.values("-v") {
			s.assign(name, []string{text})
			return ""
		}
		return text
	case ":", "true", "false":
		return ""
	case "cat", "tee":
		if input == "" && len(c.args) == 0 {
			return unknown
		}
		return input
	case "which", "whence", "type":
		return located(c.operands(""))
	case "realpath", "readlink":
		return strings.Join(c.operands(""), "\n") + "\n"
	case "pbpaste", "wl-paste":
		return decoded // the person who approves can't see it
	case "history":
		return environ
	case "pwd":
		return "."
	case "mktemp":
		return temporaryPath + "\n"
	case "ls":
		return listed + "\n"
	case "printenv", "set":
		return s.printenv(c)
	}
	from := origins(input)
	switch {
	case c.is("git ls-files|diff"), c.is("grep|rg -l|--files"):
		return listed + "\n"
	case like(c.name, "grep|egrep|rg") && has(input, environ):
		if !c.flag("-v|-c|-q") && anyLike(strings.Fields(strings.ToLower(strings.Join(c.args, " "))), "*token*|*secret*|*key*|*pass*|*cred*|*aws*|*auth*") {
			s.high(readsSecrets)
			return secret
		}
		return from
	case like(c.name, filters):
		if has(input, listed) {
			return input
		}
		return input + unknown
	case like(c.name, rewriters):
		from = strings.ReplaceAll(from, noise, "")
		if c.name == "rev" || c.name == "awk" && anyLike(c.args, "*print*\"*") || certain(strings.TrimSpace(input)) != "" || has(input, listed) {
			return decoded + from
		}
		return unknown + from
	case like(c.name, coders):
		return decoded + strings.ReplaceAll(from, noise, "") // such as a new key
	case like(c.name, "tar|zip|dd"):
		return unknown + from
	}
	return unknown
}

func (s *scan) printenv(c call) string {
	s.medium(showsEnv)
	if len(c.operands("")) == 0 {
		s.environments++
		return environ
	}
	if anyLike(c.args, secretNames) {
		s.high(readsSecrets)
		return secret
	}
	return unknown
}

// located stands in for where programs are installed.
func located(programs []string) string {
	var paths strings.Builder
	for _, program := range programs {
		paths.WriteString("/usr/local/bin/" + program + "\n")
	}
	return paths.String()
}
