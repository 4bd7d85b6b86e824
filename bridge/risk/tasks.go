package risk

import (
	"path"
	"strings"
)

// namedTask rates a script, a make target or the like, whose text is out of
// sight, by its name.
func (s *scan) namedTask(name string, args []string) {
	if anyLike(args, "--dry-run|--help") {
		return
	}
	name = strings.ToLower(path.Base(name))
	words := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(":-_. ", r) })
	switch {
	case len(words) == 0, words[len(words)-1] == "build", like(name, "*.y*ml|*.json|*.toml|*.md|*.txt|*.log"):
	case anyLike(words, "test|tests|spec|check|lint|dry|dryrun|plan|preview|validate|verify|status|notes|local|diff|help|config|logs"):
	case anyLike(words, "deploy|redeploy"):
		s.high(deploys)
	case anyLike(words, "publish|unpublish"), words[0] == "release":
		s.high(publishes)
	case anyLike(words, "destroy|nuke|wipe|dropdb|resetdb|teardown"):
		s.high(destroys)
	case anyLike(words, "db|database|migrate|schema|tables") && anyLike(words, "drop|reset|purge|truncate|fresh|flush"):
		s.high(losesData)
	}
}

// tasks rates the targets given to a task runner.
func (s *scan) tasks(c call) {
	var names []string
	switch operands := c.operands("-C|-f|--prefix|--filter|-F|-w|--workspace|--cwd|--dir|-x|-pl|-P"); {
	case c.is("make|just -n|--dry-run|--just-print"), len(operands) == 0:
	case c.is("nx build|test|lint|serve|g|generate"): // a project's name follows
	case like(c.name, "make|just|task|rake|mage|invoke|inv|fab|nx|turbo|grunt|gulp"):
		for _, operand := range operands {
			// `make release` is as often an optimised build.
			if !strings.ContainsAny(operand, "=/") && (operand != "release" || like(c.name, "rake|nx")) {
				names = append(names, operand)
			}
		}
	case c.is("npm|pnpm|yarn|bun|composer|deno|mise|pdm|hatch|pipenv|poetry run|run-script|task *") && len(operands) > 1:
		names = operands[1:2]
	case c.is("yarn workspace * *") && len(operands) > 2:
		names = operands[2:min(4, len(operands))]
	case like(c.name, "pnpm|yarn|bun"):
		names = operands[:1]
	}
	for _, name := range names {
		s.namedTask(name, c.args)
	}
}
