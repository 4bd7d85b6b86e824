package risk

import (
	"slices"
	"strings"
	"sync"
)

type entry struct {
	terms []string
	why   reason
}

type index map[string][]entry

func indexed(tables ...[]rule) index {
	byProgram := index{}
	for _, r := range slices.Concat(tables...) {
		terms := strings.Fields(r.pattern)
		for program := range strings.SplitSeq(terms[0], "|") {
			byProgram[program] = append(byProgram[program], entry{terms[1:], r.why})
		}
	}
	return byProgram
}

func (x index) find(c call, strict bool) (reason, bool) {
	for _, e := range x[c.name] {
		if c.matches(e.terms, strict) {
			return e.why, true
		}
	}
	return "", false
}

type tableSet struct{ dangerous, everyday, readers index }

var (
	tablesOnce  sync.Once
	builtTables tableSet
)

func tables() *tableSet {
	tablesOnce.Do(func() {
		builtTables = tableSet{
			dangerous: indexed(agentRules, secretRules, diskRules, gitRules, databaseRules, containerRules,
				cloudRules, publishRules, systemRules),
			everyday: indexed(everydayRules),
			readers:  indexed(readerRules),
		}
	})
	return &builtTables
}

// isListed reports whether any table knows the program.
func isListed(name string) bool {
	t := tables()
	return len(t.dangerous[name])+len(t.everyday[name])+len(t.readers[name]) > 0 || like(name, shells)
}

func (s *scan) dangerous(c call) {
	if why, found := tables().dangerous.find(c, false); found && !c.rehearses() {
		s.high(why)
	}
	if anyLike(c.args, blockDevices) && !isReader(c) && !like(c.name, readsDisks) {
		s.high(wipesDisk)
	}
	s.signal(c)
}

func everyday(c call) reason {
	if why, found := tables().everyday.find(c, false); found {
		return why
	}
	return mayChange
}

const (
	// Other programs may ignore the flag, or take it for a file's name.
	honoursDryRun = "git|kubectl|helm|npm|pnpm|yarn|bun|cargo|poetry|uv|aws|rsync|rclone|wrangler|docker|docker-compose|" +
		"apt|apt-get|restic|borg|semantic-release|release-it|deno|jsr|dart|flutter|mix|netlify|firebase|make|just|eksctl"
	honoursHelp = honoursDryRun + "|gh|glab|gcloud|az|terraform|pulumi|cdk|vercel|fly|flyctl|heroku|prisma|kirohook|" +
		"opencode|openclaw|doctl|twine|gem|supabase|systemctl|serverless|sam|alembic"
)

// rehearses reports whether the call only says what it would do.
func (c call) rehearses() bool {
	for i, arg := range c.args {
		switch {
		case arg == "--":
			return false
		case i > 0 && like(c.args[i-1], "-e|-o|-m|--exclude|--message|--push-option|--tag"):
		case arg == "--help" && i == len(c.args)-1, arg == "help" && c.name == "aws" && c.is("aws !s3 * * help $"):
			return like(c.name, honoursHelp)
		case like(arg, "--dry-run|--dry-run=client|--dry-run=server|--dry-run=true|--dryrun"):
			return like(c.name, honoursDryRun) && !anyLike(c.args, "--no-dry-run|--dry-run=none|--dry-run=false")
		}
	}
	return false
}
