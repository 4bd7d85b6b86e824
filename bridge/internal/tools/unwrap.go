package tools

import (
	"path"
	"slices"
	"strings"
)

// Unwrap returns the command behind one wrapper, such as sudo, xargs or npx. It
// is for matching deny rules, so it passes over flags that it does not know, and
// it says nothing of whether the wrapper is harmless.
func Unwrap(command []Word) (inner []Word, ok bool) {
	if len(command) < 2 || command[0].Certainty != Literal {
		return nil, false
	}
	name, args := path.Base(command[0].Text), command[1:]
	flags, skip, subcommands, ok := wrapperShape(name)
	if !ok {
		return nil, false
	}
	c := (flags + " stop").parse(name, args)
	if subcommands != "" {
		if len(c.operands) > 0 && among(c.operands[0].Text, subcommands) {
			c = (flags + " stop").parse(name, c.operands[1:])
		} else if !among(name, "rtk pnpm yarn bun") {
			return nil, false
		}
	}
	if name == "command" && c.has("-v", "-V") {
		return nil, false
	}
	inner = c.operands
	if split, ok := c.value("-S", "--split-string"); ok && name == "env" {
		inner = nil
		for field := range strings.FieldsSeq(split.Text) {
			inner = append(inner, literal(field))
		}
		inner = append(inner, c.operands...)
	}
	if dashes := slices.Index(inner, literal("--")); dashes >= 0 && among(name, "mise dotenv dotenvx op doppler") {
		inner = inner[dashes+1:]
	}
	inner = inner[min(skip, len(inner)):]
	for len(inner) > 0 && (inner[0].is("-", "--") || isAssignment(inner[0])) {
		inner = inner[1:]
	}
	return inner, len(inner) > 0
}

func isAssignment(word Word) bool { return strings.Index(word.Text, "=") > 0 }

// wrapperShape says how to find a wrapper's command: past its flags, one of its
// subcommands if it has any, and skip operands of its own.
func wrapperShape(name string) (flags usage, skip int, subcommands string, ok bool) {
	switch name {
	case "sudo", "doas", "pkexec", "run0":
		flags = "-AbEHiknPSs -CDghpRrTtUu= --user,group,host,prompt,chdir,chroot,role,type,close-from,command-timeout="
	case "env":
		flags = "-0iv -uCPSa= --unset,chdir,split-string,argv0="
	case "xargs", "gxargs":
		flags = "-0oprtx -adEIJLnPRSs= -eil=? --arg-file,delimiter,max-args,max-procs,max-chars,process-slot-var="
	case "timeout", "gtimeout":
		flags, skip = "-fpv -ks= --kill-after,signal=", 1
	case "flock":
		flags, skip = "-enosuxF -wE= --timeout,wait,conflict-exit-code=", 1
	case "chroot", "taskset", "chrt":
		skip = 1
	case "time", "gtime":
		flags = "-ahlpqv -fo= --format,output="
	case "nice", "ionice":
		flags = "-t -cn= --adjustment,class,classdata="
	case "stdbuf", "gstdbuf":
		flags = "-eio= --input,output,error="
	case "command", "builtin", "exec":
		flags = "-clpvV -a="
	case "watch":
		flags = "-bcdegptwx -nq= --interval="
	case "caffeinate":
		flags = "-dimsu -tw="
	case "strace", "ltrace":
		flags = "-cfqrtTvy -eEopPsu="
	case "nohup", "setsid", "unbuffer", "chronic", "busybox", "noglob", "nocorrect", "arch", "xcrun", "cross-env", "proxychains", "proxychains4", "torsocks", "corepack":
	case "dotenv":
		flags = "-ev="
	case "npx", "bunx", "pnpx":
		flags = "-qy -pw= --package,workspace,prefix,registry="
	case "uvx":
		flags = "-pw= --from,with,python="
	case "rtk":
		flags, subcommands = "-uv", "proxy err test summary"
	case "npm", "pnpm", "yarn", "bun":
		flags, subcommands = "-ry -CF= --package,workspace,prefix,filter,dir,cwd=", "exec x dlx"
	case "uv":
		flags, subcommands = "-q -pw= --with,python,project,directory,package,extra,group,env-file,with-requirements=", "run"
	case "poetry", "pipenv", "pdm", "hatch", "rye", "pixi", "pipx", "conda", "mamba", "micromamba", "dotenvx", "op", "doppler":
		flags, subcommands = "-Cenp= --name,prefix,directory,environment,spec=", "run"
	case "bundle", "mise", "asdf", "rbenv", "pyenv":
		subcommands = "exec x"
	case "direnv":
		skip, subcommands = 1, "exec"
	case "rustup":
		skip, subcommands = 1, "run"
	default:
		return "", 0, "", false
	}
	return flags, skip, subcommands, true
}
