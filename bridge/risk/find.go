package risk

import (
	"slices"
	"strings"
)

// find returns stand-ins for the paths found, which keep their folder and the
// name asked for: so `find ~/.ssh -exec cat {} +` reads credentials.
func (s *scan) find(c call) string {
	var roots, names []string
	args := c.args
	for len(args) > 0 && like(args[0], "-H|-L|-P|-E|-x|-s") {
		args = args[1:]
	}
	for ; len(args) > 0 && !isFlag(args[0]) && !like(args[0], "(|!"); args = args[1:] {
		roots = append(roots, args[0])
		s.touch(args[0])
	}
	if len(roots) == 0 {
		roots = []string{"."}
	}
	for i := 1; i < len(args); i++ {
		if like(args[i-1], "-name|-iname") && (i < 2 || !like(args[i-2], "!|-not")) && !anyLike(args[i:min(i+2, len(args))], "-prune") {
			names = append(names, secretSample(args[i]))
		}
	}
	rebuilt := len(names) > 0 && !anyLike(args, "-o|-or|!|-not|,") && anyLike(names, rebuiltFiles)
	if len(names) == 0 {
		names = []string{""}
	}
	var found []string
	for _, root := range roots {
		for _, name := range names {
			if !s.spend(len(root) + len(name) + wordCost) {
				return unknown
			}
			found = append(found, root+"/"+listed+"/"+name)
		}
	}

	out := strings.Join(found, "\n") + "\n"
	if has(strings.Join(c.args, ""), unknown+downloaded+decoded) {
		s.medium(unresolved)
	}
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case like(arg, "-name|-iname|-path|-ipath|-regex"):
			i++
		case arg == "-delete" && rebuilt && slices.Index(args, "-name") < i:
			s.medium(removes)
		case arg == "-delete":
			s.removeTrees(roots, deletesMany)
		case like(arg, "-fprint*|-fls") && i+1 < len(args):
			s.write(args[i+1], out)
		case like(arg, "-exec|-execdir|-ok|-okdir"):
			command := args[i+1:]
			if end := slices.IndexFunc(command, func(a string) bool { return a == ";" || a == "+" }); end >= 0 {
				command = command[:end]
			}
			i += len(command)
			s.medium(mayChange)
			out += s.forEach(command, "{}", found)
		}
	}
	return out
}

func (s *scan) fd(c call) string {
	i := slices.IndexFunc(c.args, func(a string) bool {
		return like(a, "--exec*") || isCluster(a) && strings.ContainsAny(a, "xX")
	})
	if i < 0 {
		if !known(strings.Join(c.args, "")) {
			s.medium(unresolved)
		}
		return listed
	}
	s.medium(mayChange)
	command := slices.Clone(c.args[i+1:])
	if _, program, attached := strings.Cut(c.args[i], "="); attached {
		command = slices.Insert(command, 0, program)
	}
	return s.run(append(command, listed), "")
}

// forEach rates a command once for each item put in its placeholder.
func (s *scan) forEach(command []string, placeholder string, items []string) string {
	if slices.ContainsFunc(command, func(w string) bool { return w != placeholder && strings.Contains(w, placeholder) }) {
		s.run(command, "") // inside a longer word, not every find replaces it
	}
	var out strings.Builder
	for _, item := range items {
		words := make([]string, len(command))
		for i, word := range command {
			if !s.spend(strings.Count(word, placeholder)*len(item) + 1) {
				return unknown
			}
			words[i] = strings.ReplaceAll(word, placeholder, item)
		}
		out.WriteString(s.run(words, ""))
	}
	return out.String()
}

func (s *scan) xargs(c call) string {
	own, command := c.split("-I|-J|-n|-P|-L|-s|-d|-E|-a|-R|-S|-j|--max-args|--max-procs|--delimiter|--arg-file|--jobs")
	input := c.stdin
	for _, name := range own.values("-a|--arg-file") {
		input += s.read(name)
	}
	if c.name == "parallel" {
		s.medium(mayChange)
		if i := slices.Index(command, ":::"); i >= 0 {
			command, input = command[:i], strings.Join(command[i+1:], "\n")
		}
		if len(command) == 0 {
			return s.script(input, "")
		}
		s.script(strings.Join(command, " ")+" "+listed, "")
	}
	if len(command) == 0 {
		return input
	}
	if !known(strings.Join(own.args, "")) {
		s.medium(unresolved)
	}
	input = strings.TrimSpace(input)
	if input == "" || has(input, unknown) {
		input += listed
	}
	placeholders := own.values("-I|-J")
	if own.flag("-i|--replace") || c.name == "parallel" && anyLike(command, "*{}*") {
		placeholders = append(placeholders, "{}")
	}
	if len(placeholders) > 0 && placeholders[0] != "" {
		return s.forEach(command, placeholders[0], strings.Split(input, "\n"))
	}
	if anyLike(command[len(command)-1:], "-c") {
		s.run(append(slices.Clip(command), input), "")
	}
	bare := s.run(command, c.stdin) // with -a, or no input, it may run as it stands
	out := s.run(slices.Concat(command, strings.Fields(input)), "")
	if c.stdin == "" {
		return bare
	}
	return bare + out
}
