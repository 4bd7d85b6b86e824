package risk

import (
	"slices"
	"strings"
)

const (
	// namingFlags take a name, which is no verb whatever it says.
	namingFlags = "-o|--output|--out|--name|--title|--label|--tag|--filter|--project|--profile"
	// oftenWrapped are programs whose names are seldom anything else's operand.
	oftenWrapped = "rm|dd|mkfs|shred|git|sudo|sh|bash|zsh|chmod|chown|kubectl|helm|docker|terraform|pulumi|aws|gcloud|az|gh|" +
		"psql|mysql|dropdb|redis-cli|mongosh|npm|npx|pnpm|yarn|cargo|rails|rsync|kirohook"
	runVerbs = "exec|exec-*|execute-command|run-command|run|ssh|shell|enter|foreach|forall"

	removingVerbs = "rm|rmr|del|delete|remove|destroy|purge|drop|wipe|erase|truncate|flush|revoke"
	harmlessVerbs = "help|list|ls|get|show|search|find|grep|test|run|exec"
	// storedThings hold data or access, in whichever tool they are named.
	storedThings = "vault*|item*|document*|secret*|key|keys|kv|token*|user*|account*|group*|role*|org*|team*|stream*|consumer*|topic*|" +
		"queue*|bucket*|object*|blob*|db|database*|table*|index*|indices|collection*|dataset*|snapshot*|backup*|volume*|disk*|" +
		"cluster*|instance*|server*|vm|app|apps|site*|domain*|zone*|record*|project*|repo|repos|repository"
	// localThings are settings and installed parts, which are easily put back.
	localThings = "plugin*|extension*|component*|toolchain*|target*|package*|dep|deps|label*|tag*|alias*|cache|config|hook*|mcp|completion*"
)

// guess rates a program that no table knows in full, by what its arguments
// look like.
func (s *scan) guess(c call) {
	// One rule for a program must not make it safer than an unknown one.
	if t := tables(); len(t.everyday[c.name])+len(t.readers[c.name]) == 0 && !c.rehearses() {
		s.verbs(c, plainVerbs)
	}
	wraps := s.afterRunVerb(c)
	if isListed(c.name) {
		return
	}
	if !wraps {
		s.firstProgram(c)
	}
	if c.name == "" && c.is("* -r|-R -f *") && anyLike(c.args, "-rf|-fr|-Rf|-fR|-r|-R") || anyLike(c.args, "--no-preserve-root") {
		s.high(deletesTree)
	}
	s.verbs(c, likelyVerbs)
}

func (s *scan) verbs(c call, rules []rule) {
	if c.hasFlag("--help|--dry-run", false) || c.matches([]string{"help|new|add|create|generate|g"}, true) {
		return
	}
	c = c.without(namingFlags)
	for _, r := range rules {
		if terms := strings.Fields(r.pattern)[1:]; c.matches(terms, isFlag(terms[0]) || isListed(c.name)) {
			s.high(r.why)
		}
	}
}

// afterRunVerb rates the command in `TOOL exec … COMMAND` and its like, for the
// tools that are not listed as wrappers. It reports whether it found one.
func (s *scan) afterRunVerb(c call) bool {
	verb := slices.IndexFunc(c.args, func(arg string) bool { return like(arg, runVerbs) })
	// What these run is the project's own program, or a prompt.
	if verb < 0 || verb > 2 || like(c.name, "git|npm|go|cargo|make|"+codingAgents) || c.is("gh|glab run|workflow|pr|issue") {
		return false
	}
	// After run, quoted text is as often a prompt or a test's name.
	scripts := c.args[verb] != "run"
	c = c.with(c.args[verb+1:])
	for _, arg := range c.args {
		if first, _, isScript := strings.Cut(arg, " "); scripts && isScript && (like(first, oftenWrapped+"|cd") || len(tables().dangerous[first]) > 0) {
			s.script(arg, "")
		}
	}
	if i := slices.Index(c.args, "--"); i >= 0 && i+1 < len(c.args) && isListed(programName(c.args[i+1])) {
		s.run(c.args[i+1:], c.stdin)
		return true
	}
	return s.firstProgram(c)
}

// firstProgram rates the arguments from the first program among them on.
func (s *scan) firstProgram(c call) bool {
	i := slices.IndexFunc(c.args[:max(0, len(c.args)-1)], func(arg string) bool { return like(programName(arg), oftenWrapped) })
	if i >= 0 {
		s.run(c.args[i:], c.stdin)
	}
	return i >= 0
}

// plainVerbs hold for any program but the everyday ones and the readers.
var plainVerbs = []rule{
	{"* destroy|purge|wipe|nuke|erase|drop|teardown|terminate|obliterate|factory-reset|*:destroy|*:drop|*:wipe|*:purge", destroys},
	{"* --drop|--drop-all|--drop-db|--drop-database|--drop-table*|--drop-schema|--drop-existing|--drop-data|--wipe*|--destroy|" +
		"--delete-all|--reset-db|--purge-all|--nuke|--yes-i-really-*|--accept-data-loss", destroys},
	{"* ..!" + localThings + "|" + harmlessVerbs + " " + storedThings + " " + removingVerbs, destroys},
	{"* db|database|migrate|schema reset|truncate|flush|fresh", losesData},
	{"* deploy|redeploy|*:deploy !list|describe|show|status|logs", deploys},
	{"* publish|unpublish", publishes},
	{"* auth token|print-token|print-access-token", readsSecrets},
	{"* --show-secrets|--show-password|--show-token", readsSecrets},
	{"* --yolo|--dangerously-skip-*|--dangerously-bypass-*", tampers},
}

// likelyVerbs hold only for a program that no table knows.
var likelyVerbs = []rule{
	{"* delete|destroy-*|drop-*|purge-*|wipe-*|delete-*|*-delete|*-destroy|batchdelete|deletevm|*:uninstall", destroys},
	{"* * destroy|purge|wipe|nuke|drop|terminate|delete", destroys},
	{"* * rm|rmr|del|remove|erase|truncate|revoke * !" + localThings + "|" + harmlessVerbs, destroys},
	{"* * * destroy|purge|delete -f|--force|--yes|-y", destroys},
	{"* rm|remove|reset|prune --force|--yes|--all|-y", destroys},
	{"* * deploy", deploys},
	{"* * publish|unpublish", publishes},
	{"* secret|secrets get|show|reveal|export", readsSecrets},
	{"* service|daemon install", changesLogin},
}
