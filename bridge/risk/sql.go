package risk

import (
	"slices"
	"strings"
	"unicode"
)

const (
	sqlClients = "psql|pgcli|mysql|mariadb|mycli|sqlite|sqlite3|litecli|duckdb|sqlcmd|sqlplus|isql|usql|cqlsh|clickhouse|clickhouse-client|" +
		"cockroach|snowsql|snow|bq|trino|presto|beeline|hive|spark-sql|influx|cypher-shell|turso|pscale|dolt|sqlite-utils|ysqlsh"
	documentClients = "mongo|mongosh"
	redisClients    = "redis-cli|valkey-cli|keydb-cli"

	// destructiveCalls are the methods of document stores and ORMs that empty a
	// table, in lower case.
	destructiveCalls = "*dropdatabase(*|*drop_database(*|*.drop()*|*dropcollection(*|*drop_collection(*|*deletemany(*|*delete_many(*|*.remove({*|" +
		"*dropuser(*|*dropallusers(*|*shutdownserver(*|*.destroy_all*|*.delete_all*|*.drop_all(*|*.all().delete(*|*.objects.*.delete(*|" +
		"*::truncate(*|*.flushall(*|*.flushdb(*|*drop_table*|*droptable*(*|*updatemany({},*|*sync({force:true*"
)

// database rates the statements given to a database's client.
func (s *scan) database(c call) {
	texts := []string{c.stdin}
	for _, arg := range c.args {
		if isFlag(arg) {
			if _, value, found := strings.Cut(arg, "="); found && !isCluster(arg) {
				arg = value
			} else {
				arg = arg[2:]
			}
		}
		texts = append(texts, arg, s.files[fileKey(arg)])
	}
	switch {
	case like(c.name, sqlClients), c.is("wrangler|prisma|supabase|heroku|aws|gcloud|rails|manage.py|fly|flyctl d1|db|pg:psql|psql|rds-data|athena|spanner|dbshell|dbconsole|postgres"):
		s.medium(usesData)
		for _, text := range texts {
			s.spend(len(text))
			s.sql(text)
			if like(strings.ToLower(fileKey(text)), "drop*.sql|reset*.sql|wipe*.sql|truncate*.sql|purge*.sql|teardown*.sql") {
				s.high(losesData)
			}
			for line := range strings.Lines(text) {
				for _, escape := range []string{`\!`, ".shell ", ".system ", "system "} {
					if script, found := strings.CutPrefix(strings.TrimSpace(line), escape); found {
						s.script(script, "")
					}
				}
			}
		}
	case like(c.name, documentClients), c.is("rails|manage.py|django-admin|artisan runner|r|shell|shell_plus|tinker|console|c"):
		s.medium(usesData)
		for _, text := range texts {
			s.code(c, text)
		}
	case like(c.name, redisClients):
		s.medium(usesData)
		if like("\n"+strings.ToLower(c.stdin), "*flushall*|*flushdb*|*\ndel *|*\nunlink *") {
			s.high(losesData)
		}
	}
}

func (s *scan) sql(text string) {
	// Dialects disagree on whether a backslash escapes a quote.
	for _, backslashes := range []bool{false, true} {
		for statement := range strings.SplitSeq(sqlCode(text, backslashes), ";") {
			if why, found := sqlDanger(statement); found {
				s.high(why)
			}
		}
	}
}

func sqlDanger(statement string) (reason, bool) {
	words := strings.FieldsFunc(strings.ToLower(statement), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_'
	})
	if len(words) < 2 || words[0] == "explain" && !slices.Contains(words, "analyze") {
		return nil, false
	}
	text := " " + strings.Join(words, " ") + " "
	unbounded := !strings.Contains(outsideBrackets(strings.ToLower(statement)), "where") || like(text, "* where 1 1 |* where true |* where 1 ")
	switch {
	case like(text, "* drop table *|* drop database *|* drop schema *|* drop column *|* drop keyspace *|* drop owned *|* drop partition *|"+
		"* drop measurement *|* drop series *|* drop tablespace *|* drop * cascade *|* detach delete *| truncate *|* truncate table *|* begin truncate *|"+
		"* delete from *| delete * from *| delete * where *| reset master *| purge binary *| insert overwrite *| create or replace table *"),
		like(text, " drop *| restore *") && !like(text, " drop temp*"),
		like(text, " alter table * drop *") && !like(text, "* drop constraint *|* drop not null *|* drop default *|* drop index *|* drop foreign *"),
		like(text, " alter table * delete *") && !like(text, "* on delete *"),
		like(text, " update * set *") && unbounded:
		return losesData, true
	case like(text, " grant all *| revoke *| alter user *| alter role *| create * superuser *| set password *"):
		return changesAccounts, true
	case like(text, " copy * program *| alter system *"):
		return changesSystem, true
	}
	return nil, false
}

// sqlCode blanks the strings and comments of SQL. MySQL runs /*! … */, and
// EXECUTE runs a string.
func sqlCode(text string, backslashes bool) string {
	var code strings.Builder
	for text != "" {
		switch {
		case text[0] == '\'' || text[0] == '"':
			var inside string
			inside, text = cutString(text[1:], text[:1], backslashes)
			before := code.String()
			if like(strings.ToLower(strings.Trim(before[max(0, len(before)-20):], " (")), "*execute|*exec|*immediate|*format") {
				code.WriteString(";" + inside + ";")
			} else {
				code.WriteString(" _")
			}
		case strings.HasPrefix(text, "--"):
			_, text, _ = strings.Cut(text, "\n")
		case strings.HasPrefix(text, "/*") && !strings.HasPrefix(text, "/*!"):
			_, text, _ = strings.Cut(text, "*/")
		default:
			code.WriteByte(text[0])
			text = text[1:]
			continue
		}
		code.WriteByte(' ')
	}
	return code.String()
}

// cutString parts text at the quote that closes a string.
func cutString(text, quote string, backslashes bool) (inside, rest string) {
	for i := 0; i < len(text); i++ {
		if backslashes && text[i] == '\\' {
			i++
		} else if strings.HasPrefix(text[i:], quote) {
			return text[:i], text[i+len(quote):]
		}
	}
	return text, ""
}

// outsideBrackets leaves out subqueries, whose WHERE bounds nothing else.
func outsideBrackets(statement string) string {
	depth := 0
	return strings.Map(func(r rune) rune {
		switch {
		case r == '(':
			depth++
		case r == ')':
			depth--
		case depth <= 0:
			return r
		}
		return -1
	}, statement)
}
