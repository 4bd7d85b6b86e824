package risk

import (
	"path"
	"strings"
)

// fileChanges rates the programs that delete, move, write or open up files.
func (s *scan) fileChanges(c call) {
	s.noteMoves(c)
	var targets []string
	switch c.name {
	case "rm", "unlink", "rmdir", "trash":
		s.remove(c)
	case "cp", "mv", "ln", "install", "ditto", "rsync", "scp":
		s.transfer(c)
	case "chmod", "chown", "chgrp":
		s.permissions(c)
	case "tee", "sponge":
		for _, name := range c.operands("") {
			s.write(name, c.stdin)
			if !c.flag("-a|--append") && c.stdin != "" {
				s.overwrite(name, strings.TrimSpace(c.stdin) == "" || has(c.stdin, noise))
			}
		}
	case "touch", "sudoedit", "vi", "vim", "nvim", "nano", "emacs", "ed", "ex", "patch", "rename", "truncate", "gzip", "xz", "bzip2":
		targets = c.operands("")
	case "sed", "awk", "yq":
		if c.flag("-i|-I|--in-place|--inplace") {
			targets = c.paths()
		}
	case "plutil", "plistbuddy":
		if !c.flag("-p|-lint|-c=print*") {
			targets = c.operands("-c")
		}
	case "tar", "unzip":
		if c.name == "unzip" || c.flag("-x|--extract") || len(c.args) > 0 && like(c.args[0], "x*") {
			targets = c.values("-C|-d|--directory")
		}
	case "sort", "shuf", "iconv", "tree", "ssh-keygen", "gpg":
		targets = c.values("-o|--output")
	}
	for _, name := range targets {
		s.write(name, "")
	}
}

func (s *scan) remove(c call) {
	if c.name == "rm" && c.flag("-r|-R|--recursive") {
		s.removeTrees(c.operands(""), deletesTree)
	}
	for _, name := range c.operands("") {
		s.write(name, "")
		if c.name == "rm" || c.name == "unlink" {
			s.removeFile(name)
		}
	}
}

func (s *scan) removeFile(name string) {
	for _, place := range s.places(name) {
		switch many := strings.ContainsAny(place, "*?") || has(place, listed); {
		case has(place, listed) && !like(path.Base(name), rebuiltFiles):
			s.high(deletesMany)
		case under(place, scratchPaths):
		case many:
			s.high(deletesMany)
		case isSecret(place), like(place, "~/.ssh/*"):
			s.high(changesSecrets)
		case isPersonal(place), under(place, dataPaths), like(place, "~/*|/volumes/*|/mnt/*") && under(place, documentPaths) && !under(place, samplePaths):
			s.high(deletesFile)
		}
	}
}

func (s *scan) transfer(c call) {
	valued := "-t|-S|--target-directory"
	switch c.name {
	case "install":
		valued += "|-m|-o|-g"
		if c.flag("-m=4*5|-m=6755|-m=*777") {
			s.high(changesAccess)
		}
	case "rsync":
		valued = "-e|--rsh|--exclude*|--include*|--filter"
	case "scp":
		valued = "-i|-o|-P|-F|-J|-l|-c"
	}
	sources := c.operands(valued)
	if like(valued, "-t*") {
		sources = append(sources, c.values("-t|--target-directory")...)
	}
	if len(sources) < 2 {
		return
	}
	sources, target := sources[:len(sources)-1], sources[len(sources)-1]
	remote := like(c.name, "rsync|scp") && strings.Contains(target, ":")
	if remote {
		_, target, _ = strings.Cut(target, ":")
	}
	for _, source := range sources {
		content := s.files[fileKey(source)]
		switch place := resolve(".", source[strings.Index(source, ":")+1:]); {
		case like(source, "/dev/null|/dev/zero|/dev/*random"):
			s.overwrite(target, true)
		case remote && (isSecret(place) || place == "~" || has(content, secret+environ)):
			s.high(sendsSecrets)
		case like(c.name, "rsync|scp") && isSecret(place):
			s.high(readsSecrets)
		case remote && like(target, "/var/www*|/srv/*"):
			s.high(deploys)
		case c.name == "mv" && target == "/dev/null":
			s.high(deletesFile)
		case c.name == "mv" && (like(place, "~|~/documents|~/desktop|~/library|~/.config|~/.local|/home|/users") || place == "/*" || place == "~/*"):
			s.high(changesSystem)
		case c.name == "mv" && like(place, "~/*") && !under(place, scratchPaths) && isPersonal(strings.TrimSuffix(place, "/*")) && under(resolve(".", target), "/tmp/*|*/.trash/*"):
			s.high(deletesFile)
		case c.name == "mv":
			s.write(source, "")
		}
		if like(source, "/bin/*|/usr/bin/*") || content == "" && isListed(source) && like(c.name, "cp|ln") {
			content = source + ` "$@"` + "\n" // a program under a new name
		}
		if like(fileKey(target), "prod*|live*") && !under(target, "*backup*|*bak*|*copy*") {
			s.overwrite(target, false)
		}
		if target != "/" {
			s.write(target, content)
		}
		s.write(target+"/"+path.Base(source), "")
	}
}
