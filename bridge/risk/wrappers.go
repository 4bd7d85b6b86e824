package risk

import "strings"

// A wrapper runs the command that follows its own arguments.
type wrapper struct {
	pattern string // the program and its subcommands
	valued  string // its flags that take a value
	skip    int    // its own operands, such as a host
	script  string // its flags whose value is a script
	joins   bool   // it joins the command's words into a script
	why     reason // why it is medium by itself; none if it changes nothing
}

const (
	dockerValued = "-e|-v|-p|-w|-u|-h|-l|-m|--env*|--volume*|--publish|--workdir|--user|--name|--net*|--mount|--entrypoint|" +
		"--platform|--label|--memory|--cpus|--restart|--hostname|--add-host|--cap-*|--device|--gpus|--pid|--pull|--shm-size|--index|--security-opt"
	sshValued = "-b|-B|-c|-D|-E|-e|-F|-I|-i|-J|-L|-l|-m|-O|-o|-p|-Q|-R|-S|-W|-w"
	runValued = "-p|-n|-e|-w|--with*|--python|--project|--directory|--package|--from|--env*|--extra|--group|--name|--prefix|--spec|--filter|--workspace|--gemfile"
)

var wrappers = []wrapper{
	{pattern: "command|builtin|noglob|nocorrect|busybox|toybox|-"},
	{pattern: "exec", valued: "-a"},
	{pattern: "env", valued: "-u|-C|-P|-S|--unset|--chdir|--split-string", script: "-S|--split-string"},
	{pattern: "nice|stdbuf", valued: "-n|-i|-o|-e|--adjustment"},
	{pattern: "timeout", valued: "-s|-k|--signal|--kill-after", skip: 1},
	{pattern: "time|gtime", valued: "-f|-o|--format|--output", why: mayChange},
	{pattern: "nohup|setsid|unbuffer|chronic|fakeroot|eatmydata|catchsegv|torsocks|valgrind|firejail|arch", why: mayChange},
	{pattern: "caffeinate|ionice", valued: "-t|-w|-c|-n", why: mayChange},
	{pattern: "strace|ltrace|dtruss|proxychains|proxychains4|sandbox-exec|xcrun|xvfb-run", valued: "-o|-e|-p|-s|--sdk|-sdk", why: mayChange},
	{pattern: "taskset|chrt|chroot|setarch|faketime|repeat", why: mayChange, skip: 1},
	{pattern: "nsenter|unshare|systemd-run|systemd-inhibit", valued: "-t|--target|--unit|--uid", why: mayChange},
	{pattern: "flock", valued: "-w|-E|-c|--timeout|--command", skip: 1, script: "-c|--command", why: mayChange},
	{pattern: "script", valued: "-c|--command", skip: 1, script: "-c|--command", why: writesFiles},
	{pattern: "watch", valued: "-n|--interval", joins: true},
	{pattern: "sudo|doas|pkexec|run0", valued: "-u|-g|-h|-p|-C|-D|-R|-T|-U|-r|-t|--user|--group|--chdir|--prompt|--host", why: asOtherUser},
	{pattern: "su|sg", valued: "-c|-s|-g|--command|--shell", skip: 1, script: "-c|--command", why: asOtherUser},
	{pattern: "runuser", valued: "-u|-g|-c|-l|--command", script: "-c|--command", why: asOtherUser},
	{pattern: "gosu|su-exec", skip: 1, why: asOtherUser},
	{pattern: "launchctl asuser|bsexec", skip: 1, why: asOtherUser},
	{pattern: "sshpass", valued: "-p|-f|-d", why: usesNetwork},
	{pattern: "ssh|mosh|autossh", valued: sshValued, skip: 1, joins: true, why: usesNetwork},
	{pattern: "pssh|pdsh|parallel-ssh", valued: "-h|-H|-l|-w|-t|-p", joins: true, why: usesNetwork},
	{pattern: "vagrant ssh", valued: "-c|--command", skip: 1, script: "-c|--command", why: usesNetwork},
	{pattern: "gcloud .. ssh", valued: "--command|--zone|--project", skip: 1, script: "--command", joins: true, why: usesNetwork},
	{pattern: "fly|flyctl ssh console", valued: "-C|-a|--command|--app", script: "-C|--command", why: usesNetwork},
	{pattern: "heroku|railway run", valued: "-a|-s|-e|--app", joins: true, why: usesNetwork},
	{pattern: "ansible", valued: "-a|-m|-i|-u|--args", skip: 1, script: "-a|--args", why: usesNetwork},
	{pattern: "adb shell", joins: true, why: mayChange},
	{pattern: "docker|docker-compose exec|run", valued: dockerValued, skip: 1, why: builds},
	{pattern: "docker compose|container exec|run", valued: dockerValued, skip: 1, why: builds},
	{pattern: "kubectl exec|run|debug|rsh", valued: "-n|-c|--namespace|--container|--context|--image", skip: 1, why: usesNetwork},
	{pattern: "lxc|incus|multipass|limactl|direnv|aws-vault exec|shell", skip: 1, why: mayChange},
	{pattern: "npx|bunx|pnpx|uvx", valued: runValued + "|-c|--call", script: "-c|--call", why: builds},
	{pattern: "npm|pnpm|yarn|bun exec|dlx|x", valued: runValued + "|-c|--call", script: "-c|--call", why: builds},
	{pattern: "uv|poetry|pipenv|pdm|hatch|rye|pipx|pixi|conda|mamba|micromamba|devbox|doppler|op|infisical|dotenvx run", valued: runValued, why: builds},
	{pattern: "bundle|rbenv|pyenv|asdf|fnm|nvm|stack|cabal|opam|composer exec", valued: runValued, why: builds},
	{pattern: "dotenv|cross-env|env-cmd|with-env", valued: "-e|-f|-v", why: builds},
	{pattern: "nix-shell|nix", valued: "--run|--command|-c", skip: 1 << 20, script: "--run|--command", why: builds},
	{pattern: "entr|watchexec|hyperfine|concurrently|cross-env-shell", valued: "-e|-w|-n|--warmup|--runs", joins: true, why: builds},
	{pattern: "screen", valued: "-S|-p|-t", why: mayChange},
	{pattern: "tmux new|new-session|new-window|neww|split-window|splitw|respawn-pane|run-shell|run|popup|display-popup", valued: "-s|-n|-t|-c|-e|-x|-y|-l|-F", joins: true, why: mayChange},
	{pattern: "git bisect run", why: builds},
	{pattern: "git submodule foreach", joins: true, why: builds},
}

// wrapped rates a wrapper's command and returns what it prints.
func (s *scan) wrapped(c call) (out string, ok bool) {
	for _, w := range wrappers {
		program, subcommands, _ := strings.Cut(w.pattern, " ")
		if !like(c.name, program) {
			continue
		}
		if start := c.after(strings.Fields(subcommands), false); start >= 0 {
			return s.unwrap(w, c.with(c.args[start:])), true
		}
	}
	return "", false
}

func (s *scan) unwrap(w wrapper, c call) (out string) {
	own, rest := c.split(w.valued)
	for range min(w.skip, len(rest)) {
		if len(rest) > 0 {
			_, rest = c.with(rest[1:]).split(w.valued)
			own = c.with(c.args[:len(c.args)-len(rest)])
		}
	}
	if w.why != "" {
		s.medium(w.why)
	}
	for _, arg := range own.args {
		s.touch(arg)
		if !known(arg) {
			s.medium(unresolved)
		}
	}
	for _, script := range own.values(w.script) {
		s.medium(mayChange)
		if c.name == "env" {
			script += " " + quoteAll(rest)
		}
		out += s.script(script, c.stdin)
	}
	if own.is("command -v|-V") {
		return strings.Join(rest, "\n")
	}
	rest = s.wrapperQuirks(own, rest)

	s.maybe(func() {
		for len(rest) > 0 && !w.joins && strings.Index(rest[0], "=") > 0 {
			s.assignText(rest[0])
			rest = rest[1:]
		}
		switch {
		case len(rest) == 0 && c.name == "env":
			s.medium(showsEnv)
			out += environ
		case len(rest) == 0 && like(c.name, "ssh|su|sudo|doas|chroot"):
			s.script(c.stdin, "")
			out += unknown
		case len(rest) == 0:
			out += unknown
		case w.joins:
			out += s.script(strings.Join(rest, " "), c.stdin)
			if len(rest) > 1 {
				// The words may also go to the program as they are.
				s.run(rest, c.stdin)
			}
		default:
			out += s.invoke(rest, c.stdin)
		}
	})
	return out
}

// wrapperQuirks rates what is particular to one wrapper, and returns the
// command that it runs.
func (s *scan) wrapperQuirks(own call, rest []string) []string {
	switch own.name {
	case "sudo", "doas", "pkexec", "run0":
		inner := call{}
		if len(rest) > 0 {
			inner = call{name: programName(rest[0]), args: rest[1:]}
		}
		switch {
		case own.flag("-u|--user") && !own.flag("-u=root|--user=root"):
		case len(rest) == 0 && own.flag("-i|-s|--login|--shell"), len(rest) == 1 && like(inner.name, shells):
			s.high(becomesRoot)
		case like(inner.name, "rm|unlink"):
			s.high(deletesFile)
		}
		if own.hasFlag("-e|--edit", false) {
			return append([]string{"sudoedit"}, rest...)
		}
	case "su":
		if !own.flag("-c|--command") {
			s.high(becomesRoot)
		}
	case "ssh", "autossh", "mosh":
		if has(own.stdin+strings.Join(rest, ""), environ) {
			s.high(sendsSecrets)
		}
		for _, option := range own.values("-o") {
			if name, value, _ := strings.Cut(option, "="); like(strings.ToLower(name), "*command") {
				s.script(value, "")
			}
		}
	case "docker", "docker-compose":
		for _, volume := range own.values("-v|--volume|--mount") {
			source, _, _ := strings.Cut(volume, ":")
			if like(resolve(".", source), "/|/etc|~|*docker.sock|*source=/,*|*src=/,*") {
				s.high(becomesRoot)
			} else if isSecret(resolve(".", source)) && !like(source, "*.env*") {
				s.high(readsSecrets)
			}
		}
		if entry := own.values("--entrypoint"); len(entry) > 0 {
			return append(entry[:1], rest...)
		}
	}
	return rest
}
