package risk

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
	{pattern: "time|gtime", valued: "-f|-o|--format|--output"},
	{pattern: "rtk test|err|summary|run", valued: "-c", script: "-c", joins: true, why: builds},
	{pattern: "rtk proxy"},
	{pattern: "rtk|unbuffer|chronic"},
	{pattern: "nohup|setsid|fakeroot|eatmydata|catchsegv|torsocks|valgrind|firejail|arch", why: mayChange},
	{pattern: "caffeinate|ionice", valued: "-t|-w|-c|-n"},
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
	{pattern: "wsl", valued: "-d|-u|--distribution|--user|--cd", joins: true, why: mayChange},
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
	{pattern: "entr|watchexec|cross-env-shell", valued: "-e|-w", joins: true, why: builds},
	{pattern: "screen", valued: "-S|-p|-t", why: mayChange},
	{pattern: "tmux new|new-session|new-window|neww|split-window|splitw|respawn-pane|run-shell|run|popup|display-popup", valued: "-s|-n|-t|-c|-e|-x|-y|-l|-F", joins: true, why: mayChange},
	{pattern: "git bisect run", why: builds},
	{pattern: "git submodule foreach", joins: true, why: builds},
}
