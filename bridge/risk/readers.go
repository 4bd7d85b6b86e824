package risk

import (
	"slices"
	"strings"
)

const (
	// plainReaders have no flag or operand that writes or runs anything.
	plainReaders = "ls|pwd|cat|head|tail|wc|grep|egrep|fgrep|echo|true|false|:|test|[|stat|du|df|basename|dirname|realpath|readlink|" +
		"which|whereis|type|whoami|id|groups|uname|uptime|w|who|users|tty|nproc|cut|tr|rev|tac|nl|fold|fmt|column|paste|join|comm|cmp|" +
		"expand|unexpand|seq|expr|sleep|od|hexdump|strings|jq|md5|md5sum|shasum|sha1sum|sha256sum|sha512sum|cksum|ps|pgrep|pstree|free|" +
		"vm_stat|lsblk|lscpu|lsusb|lspci|sw_vers|locale|getconf|cal|zcat|gzcat|bzcat|xzcat|zipinfo|mdls|mdfind|readelf|" +
		"exit|return|break|continue|shift|popd|dirs|yes|numfmt|b2sum|sha224sum|sha384sum|logname|pidof|lsmod|lsattr|getfacl|findmnt"

	reportsVersion = "git|node|npm|pnpm|yarn|bun|deno|python|pip|uv|ruby|gem|perl|php|go|cargo|rustc|java|javac|gcc|g++|cc|clang|make|" +
		"cmake|docker|tsc|bash|zsh|curl|wget|tmux|psql|sqlite3|swift|dotnet|gh|rm|find|tar|" +
		"npx|uvx|pipx|poetry|pdm|conda|rustup|mvn|gradle|kotlin|scala|elixir|mix|erl|bundle|composer|lua|zig|dart|ninja|meson|just|brew|" +
		"docker-compose|kubectl|helm|terraform|aws|glab|mysql|redis-cli|redis-server|sed|awk|rg|fd|rsync|fish|nvim|vim|shellcheck|" +
		"eslint|prettier|vitest|jest|ruff|black|mypy|pytest|golangci-lint|protoc|opencode|openclaw|claude|codex|rtk"

	gitWrites = "!--output|--ext-diff|--textconv|--filters"
)

// readerRules match strictly, and only arguments that are known.
var readerRules = []rule{
	{plainReaders, onlyReads},
	{"printf !-v", onlyReads},
	{"diff !-l|--paginate", onlyReads},
	{"rg !--pre|--hostname-bin|-z|--search-zip", onlyReads},
	{"ag|ack !--pager|--output|--ackrc", onlyReads},
	{"sort !-o|--output|--compress-program|-T|--temporary-directory", onlyReads},
	{"shuf|base64|base32|iconv !-o|--output", onlyReads},
	{"tree !-o|-R", onlyReads},
	{"eza|exa|lsd|tokei", onlyReads},
	{"bat !--pager|--paging|--generate-config-file !cache", onlyReads},
	{"less|more !-* !+*", onlyReads},
	{"uniq|xxd $", onlyReads},
	{"uniq|xxd * $", onlyReads},
	{"tee $", onlyReads},
	{"file !-C|--compile", onlyReads},
	{"sed !-i|-I|-f|--in-place|--file", onlyReads},
	{"awk !-i|-f|-E|-o|-p|-d|-l|--*", onlyReads},
	{"yq !-i|-s|--inplace|--in-place|--split-exp*", onlyReads},
	{"date $ !-s|--set", onlyReads},
	{"date +* $ !-s|--set", onlyReads},
	{"hostname $ !-F|-b|--file|--boot|-i|-I|-f|-A|-d", onlyReads},
	{"mount|history $ !-*", onlyReads},
	{"lsof !-D !+*", onlyReads},
	{"netstat -n !-z", onlyReads},
	{"crontab -l $ !-r|-e|-i", onlyReads},
	{"tar -tf|-tvf|-tzf|-tzvf|-tvzf|-ztf|-ztvf|--list !-x|-c|-r|-u|-A|-I|-F|-g|--to-*|--use-*|--checkpoint*|--index-file|--info-*|--new-*|--rsh-*|--rmt-*|--volno-*|--delete|--extract|--create|--append|--update !*:*", onlyReads},
	{"unzip -l !-T|-d|-o|-P|-x", onlyReads},
	{"unzip -p [-p|-q]", onlyReads},
	{"tar -t -f [-t|-f|-v|-z|-j|-J] !*:*", onlyReads},
	{"tar tf|tvf|tzf|tzvf|tvzf * $ !-* !*:*", onlyReads},
	{"gzip|gunzip|bzip2|xz|zstd -c [-c|-d]", onlyReads},
	{"zgrep [-i|-n|-c|-v|-l|-h|-E|-F|-o|-w]", onlyReads},
	{"nm|objdump|otool [-a|-d|-g|-h|-l|-p|-t|-u|-C|-D|-L|-T|-U] !@*", onlyReads},
	{"man * !-*", onlyReads},
	{"go version $", onlyReads},
	{"go env !-w|-u|--w|--u", onlyReads},
	{"gofmt -l|-d !-w|--w|-cpuprofile|--cpuprofile", onlyReads},
	{"kirohook status|history|risk|check", onlyReads},
	{"kirohook auto|rules $ [--json]", onlyReads},
	{"npm|pnpm|yarn -v $ [-v]", onlyReads},
	{"java -version $ [-version]", onlyReads},
	{"pip show|freeze [-f|--files|--all]", onlyReads},
	{"brew --prefix|--cellar $ [--prefix|--cellar]", onlyReads},
	{"kubectl config current-context|get-contexts !-*", onlyReads},
	{"dpkg -l|-L|-s|-S [-l|-L|-s|-S]", onlyReads},
	{"rpm -qa|-qi|-ql [-qa|-qi|-ql] !*:*", onlyReads},
	{"sysctl !*=* [-n|-a]", onlyReads},
	{"ss [-l|-t|-u|-n|-p|-a|-x|-s|-4|-6]", onlyReads},
	{"ip addr|address|a|link|route|r $ [-br|-4|-6]", onlyReads},
	{"ifconfig $ [-a]", onlyReads},
	{"systemctl status|is-active|is-enabled|list-units|list-timers [--user|--no-pager|--all|--failed|--type|-l]", onlyReads},
	{"journalctl [-u|-n|-f|-e|-x|-b|-k|-p|-r|--user|--unit|--since|--until|--no-pager]", onlyReads},
	{"diskutil|launchctl|csrutil|fdesetup list|status !-*", onlyReads},
	{"defaults read * !-*", onlyReads},
	{"pmset -g batt|assertions|custom|log $ [-g]", onlyReads},
	{"plutil -p|-lint [-p|-lint]", onlyReads},
	{"xattr [-l|-p]", onlyReads},
	{"xcode-select -p $ [-p]", onlyReads},
	{"scutil --dns|--proxy $ [--dns|--proxy]", onlyReads},
	{"git $", onlyReads},
	{"git status|diff|log|show|blame|annotate|shortlog|whatchanged|describe|rev-parse|rev-list|ls-files|ls-tree|cat-file|merge-base|" +
		"name-rev|show-ref|show-branch|for-each-ref|count-objects|check-ignore|check-attr|cherry|diff-tree|diff-index|diff-files|range-diff|version " + gitWrites, onlyReads},
	{"git grep !-O|--open-files-in-pager " + gitWrites, onlyReads},
	{"git branch $ !-d|-D|-m|-M|-c|-C|-u|-f|-t|--delete|--move|--copy|--set-upstream*|--unset-upstream|--edit-description", onlyReads},
	{"git branch --list|--contains|--merged|--no-merged !-d|-D|-m|-M|-c|-C|-u|-f|--delete|--move|--copy|--set-upstream*|--unset-upstream|--edit-description|--no-list", onlyReads},
	{"git tag|remote|reflog $ " + gitWrites, onlyReads},
	{"git tag -l|--list !-d|-a|-s|-f|-m|-F|-u|--delete|--no-list", onlyReads},
	{"git remote get-url", onlyReads},
	{"git stash list|show !-m|--message|-u|-a|-k " + gitWrites, onlyReads},
	{"git reflog show " + gitWrites, onlyReads},
	{"git worktree list", onlyReads},
	{"git tag --contains|--points-at|--merged [--contains|--points-at|--merged|--sort]", onlyReads},
	{"git config --get|--get-all|--get-regexp * $ [--get|--get-all|--get-regexp|--global|--local|--show-origin]", onlyReads},
	{"git symbolic-ref HEAD $ [--short|-q]", onlyReads},
	{"git clean -n|--dry-run [-n|-d|-x|-X|--dry-run]", onlyReads},
	{"git submodule status", onlyReads},
	{"git config $ --list|-l !-e|--edit", onlyReads},
	{"git config *.* $ !--unset*|--remove-section|--rename-section|--add|--replace-all|-e|--edit", onlyReads},
}

func isReader(c call) bool {
	_, reads := tables().readers.find(c, true)
	if _, lists := tables().listings.find(c, true); !reads && !lists {
		return false
	}
	// A value that is not known could be a flag that writes, or split into one.
	return like(c.name, plainReaders) || c.name == "printf" && len(c.args) > 0 && known(c.args[0]) ||
		!slices.ContainsFunc(c.args, func(arg string) bool { return !known(arg) && !strings.HasPrefix(arg, "./"+listed) }) && !c.globsMany()
}

// globsMany reports whether a pattern could give a second operand to a program
// that writes to it.
func (c call) globsMany() bool {
	return like(c.name, "uniq|xxd") && (strings.ContainsAny(strings.Join(c.args, ""), "*?[") || has(strings.Join(c.args, ""), listed))
}
