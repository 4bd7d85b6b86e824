package risk

import (
	"slices"
	"strings"
)

// printers show or pass on the text of the files that they are given.
const printers = "cat|" + filters + "|" + rewriters + "|" + coders + "|ag|ack|zgrep|diff|cmp|comm|join|view|vi|vim|nvim|nano|emacs|" +
	"code|open|pbcopy|xclip|xsel|tar|zip|7z|7za|ditto|cpio|cp|mv|ln|install|split|expand|fmt|pr|look|shuf|plutil|sqlite3|dd|sdiff|batcat"

// arguments rates the paths among a program's arguments, and returns the text
// of those that it reads.
func (s *scan) arguments(c call) string {
	if like(c.name, "echo|printf|print|:|true|false|basename|dirname|which|type") {
		return ""
	}
	paths := c.paths()
	for _, name := range paths {
		s.touch(name)
	}
	if !like(c.name, printers) {
		if !isListed(c.name) || like(c.name, uploaders) {
			s.secretOperands(c)
		}
		return ""
	}
	if like(c.name, "cp|mv|ln|install") && len(paths) > 1 {
		target := resolve(".", paths[len(paths)-1])
		paths = paths[:len(paths)-1]
		if under(target, envFiles) && !like(target, "/tmp/*") &&
			!slices.ContainsFunc(paths, func(p string) bool { return isSecret(resolve(".", p)) && !under(resolve(".", p), envFiles) }) {
			return "" // from one .env to another
		}
	}
	var text strings.Builder
	for _, name := range paths {
		if like(name, standardInput) {
			continue
		}
		text.WriteString(s.read(name))
		if like(c.name, "tar|zip|7z|ditto") && like(resolve(".", name), "~|~/documents|~/desktop|~/library|~/.config|/etc|/") {
			text.WriteString(secret)
		}
		if c.is("grep|rg|ag .. *password*|*secret*|*token*|*api*key*|*private*key*|akia*") && like(resolve(".", name), "~|/|/etc|/home|/users|~/.config") {
			s.high(readsSecrets)
		}
	}
	return text.String()
}

// paths returns the arguments that may be files, leaving out patterns, scripts
// and messages.
func (c call) paths() (paths []string) {
	switch {
	case like(c.name, "grep|egrep|fgrep|zgrep|rg|ag|ack|sed|awk|jq|yq"):
		valued, given := "-e|-f|-A|-B|-C|-m|-g|--regexp|--glob|--iglob|--include|--exclude*|--type", "-e|--regexp|--expression"
		switch c.name {
		case "sed":
			valued = "-e|-f|--expression"
		case "awk":
			valued = "-F|-v|-f"
		case "jq", "yq":
			valued, given = "-f|--indent", ""
			c = c.with(withoutBindings(c.args))
		case "rg":
			valued += "|-t|-T|--color|--max-*"
		}
		paths = slices.DeleteFunc(c.operands(valued), func(o string) bool { return o == "" })
		if len(paths) > 0 && len(c.values(given+"|-f")) == 0 {
			paths = paths[1:]
		}
		return slices.Concat(paths, c.values("-f"), c.includedNames())
	case c.name == "tr":
		return nil
	case c.name == "openssl":
		if c.is("openssl rsa|pkey|ec|pkcs12|pkcs8|base64|enc !-pubout !-pubin !-noout") {
			return c.values("-in")
		}
		return nil
	case c.name == "zip" && slices.Contains(c.args, "-x"):
		return c.with(c.args[:slices.Index(c.args, "-x")]).operands("")
	case like(c.name, "tar|zip|rsync"):
		return c.operands("--exclude")
	case like(c.name, "git|gh|glab"):
		return c.operands("-m|--message|--body|--title|--grep|-S|-G")
	case like(c.name, "head|tail|cut"):
		return c.operands("-n|-c|-d")
	}
	for _, arg := range c.args {
		if _, value, ok := strings.Cut(arg, "="); ok && (isFlag(arg) || c.name == "dd") {
			paths = append(paths, value)
		} else if !isFlag(arg) {
			paths = append(paths, arg)
		}
	}
	return paths
}

// includedNames returns the files that a search is narrowed to, with one level of braces expanded.
func (c call) includedNames() (names []string) {
	for _, filter := range c.values("--include|--glob|--iglob|-g") {
		before, rest, _ := strings.Cut(filter, "{")
		choices, after, _ := strings.Cut(rest, "}")
		if like(filter, "!*") {
			continue
		}
		if len(filter) > 256 {
			before, choices, after = filter, "", ""
		}
		for choice := range strings.SplitSeq(choices, ",") {
			names = append(names, secretSample(before+choice+after))
		}
	}
	return names
}

// uploaders send the files that they are given elsewhere.
const uploaders = "aws|gsutil|gcloud|az|azcopy|rclone|s3cmd|mc|gh|glab|docker|kubectl"

// secretOperands rates handing credentials to a program as an operand. After a
// flag, as in --env-file or -i, the program only uses them.
func (s *scan) secretOperands(c call) {
	for i, arg := range c.args {
		place := resolve(".", arg)
		if isFlag(arg) || strings.ContainsAny(arg, " \n=") || !isSecret(place) {
			continue
		}
		switch {
		case like(c.name, uploaders):
			if anyLike(c.args[:i], "cp|sync|copy|mv|put|upload|gist|snippet|rsync") {
				s.high(sendsSecrets)
			}
		case (i == 0 || !mayTakeValue(c.args[i-1])) && like(place, "~/.*|/etc/*"):
			s.high(readsSecrets)
		}
	}
}

// withoutBindings drops what comes before the filter of jq or yq.
func withoutBindings(args []string) (rest []string) {
	for i := 0; i < len(args); i++ {
		switch {
		case like(args[i], "--arg|--argjson"):
			i += 2
		case i > 0 || !like(args[i], "e|ea|eval|eval-all"):
			rest = append(rest, args[i])
		}
	}
	return rest
}
