package policy

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"kirohook/bridge/internal/policy/internal/places"
	"kirohook/bridge/internal/policy/internal/shell"
	"kirohook/bridge/internal/tools"
	"kirohook/bridge/risk"
	"kirohook/bridge/state"
)

// A person must be able to read an offer on a card.
const (
	maxOffered    = 8
	maxRuleLength = 1000
)

const (
	// interpreters run whatever their words or their input say, so that a pattern for one would allow everything.
	interpreters = " sh bash zsh dash ksh fish csh tcsh pwsh eval source . exec node nodejs deno tsx ts-node python pypy ipython ruby irb perl php lua " +
		"rscript julia java jshell elixir iex erl osascript awk gawk sed sudo doas su env xargs parallel watch ssh tmux screen " +
		"psql mysql sqlite mongo mongosh redis-cli duckdb "
	// targeted programs take a host, a process or a target where others take a subcommand.
	targeted = " curl wget scp rsync sftp nc ping dig kill pkill killall open make just task rake rm rmdir mv cp ln chmod chown tee dd "
	// runners are followed by the name of what they run.
	runners = " run exec x dlx npx bunx uvx pipx "
	// openEnded subcommands can be followed by anything at all.
	openEnded = " api config eval shell call "
	// After takesThings comes a branch or a package, and no second subcommand.
	takesThings  = " git install add remove uninstall get update "
	subcommanded = " git gh glab go cargo npm npx pnpm yarn bun bunx uv uvx poetry pdm hatch pip pip3 mix mvn mvnw gradle gradlew bundle dotnet swift docker brew "
)

// offer makes the rules for Always, and keeps them only if they do allow the request.
func (s *subject) offer(open []*shell.Part, rules []state.Rule) []state.Rule {
	works := func(offer []state.Rule) bool {
		tooLong := slices.ContainsFunc(offer, func(rule state.Rule) bool { return len(rule.Pattern()) > maxRuleLength })
		if tooLong || len(offer) > maxOffered {
			return false
		}
		_, open := s.cover(slices.Concat(rules, offer))
		return len(open) == 0
	}
	if slices.ContainsFunc(open, func(p *shell.Part) bool { return p.Obstacle == shell.Final }) {
		return nil
	}
	if s.request.Kind != state.KindBash || !slices.ContainsFunc(open, s.isHigh) {
		var offer []state.Rule
		for _, p := range open {
			covered := slices.ContainsFunc(offer, func(rule state.Rule) bool { return s.ruleCovers(rule, p) })
			if rule, ok := s.offerFor(p); !covered && ok && len(offer) <= maxOffered {
				offer = append(offer, rule)
			}
		}
		if works(offer) {
			return offer
		}
	}
	whole := []state.Rule{{
		Action: state.Allow, Command: strings.TrimSpace(s.request.Command), Exact: true,
		Directory: s.request.Directory, Risk: string(s.risk),
	}}
	if s.request.Kind == state.KindBash && works(whole) {
		return whole
	}
	return nil
}

func (s *subject) offerFor(p *shell.Part) (rule state.Rule, ok bool) {
	rule = state.Rule{Action: state.Allow, Risk: string(s.risk)}
	narrow := p.Obstacle >= shell.Strays || s.isHigh(p)
	if s.isHigh(p) {
		rule.Directory = s.request.Directory
	} else if s.riskOf(p) == risk.Low {
		rule.Risk = string(risk.Low)
	}
	target, isOther := s.targets[p]
	switch {
	case isOther:
		rule.Kind = s.request.Kind
		rule.Target, rule.Exact = targetPattern(rule.Kind, target, narrow)
	case p.Target.Real != "":
		rule.Path, rule.Exact = s.pathPattern(p.Target, narrow || s.request.Kind != state.KindEdit)
	case len(p.Words) == 0 || strings.Contains(p.Words[0].Text, "=") || p.Words[0].Text == "export":
		// A variable such as PATH changes what every other rule means.
		return rule, false
	default:
		if head := headOf(p); head != nil && !narrow {
			rule.Command = shell.Quote(head) + " *"
		} else if p.Globbed {
			// The names that a glob matches today are not the command that the person saw.
			return rule, false
		} else {
			rule.Command, rule.Exact = shell.Quote(p.Words), true
		}
	}
	return rule, s.ruleCovers(rule, p)
}

func (s *subject) pathPattern(p places.Place, narrow bool) (pattern string, exact bool) {
	file, inside := places.Below(p.Real, s.places.Project)
	atTop := !strings.Contains(file, "/")
	// Without a look at the disk, the top of the project is not known.
	if !inside || s.terms.idle() || strings.HasPrefix(file, "~") {
		file = p.Real
	}
	if narrow || !inside || atTop || strings.Contains(path.Dir(file), "*") {
		return file, true
	}
	return path.Dir(file) + "/*", false
}

func targetPattern(kind, target string, narrow bool) (pattern string, exact bool) {
	switch u, err := url.Parse(target); {
	case narrow || strings.Contains(target, "*"):
	case kind == "webfetch" && err == nil && u.User == nil && u.Host != "" && strings.HasPrefix(target+"/", u.Scheme+"://"+u.Host+"/"):
		return u.Scheme + "://" + u.Host + "/*", false
	case (kind == "read" || kind == "lsp") && strings.Count(target, "/") > 2:
		return path.Dir(target) + "/*", false
	}
	return target, true
}

// headOf gives the first words of a call that say what it does, or nil if it takes all of them to say so.
func headOf(p *shell.Part) []tools.Word {
	command := p.Words
	program := path.Base(command[0].Text)
	if p.Changes || runsAnything(program) || has(targeted, program) || strings.Contains(command[0].Text, "*") {
		return nil
	}
	// What follows a known program such as grep is an operand, however much it looks like a subcommand.
	if p.Obstacle == shell.None && !has(subcommanded, program) {
		return command[:1]
	}
	n := 1
	for n < len(command) && isSubcommand(command[n]) {
		previous := path.Base(command[n-1].Text)
		if n > 1 && !has(runners, previous) && (n > 2 || has(takesThings, program) || has(takesThings, previous) || strings.ContainsAny(command[n].Text, "0123456789")) {
			break
		}
		if runsAnything(command[n].Text) || has(openEnded, command[n].Text) {
			return nil
		}
		n++
	}
	if n == 1 || has(runners, path.Base(command[n-1].Text)) {
		return nil
	}
	return command[:n]
}

func isSubcommand(word tools.Word) bool {
	return word.Certainty == tools.Literal && word.Text != "" && word.Text[0] >= 'a' && word.Text[0] <= 'z' &&
		strings.Trim(word.Text, "abcdefghijklmnopqrstuvwxyz0123456789:-_") == ""
}

func runsAnything(program string) bool {
	name := strings.ToLower(path.Base(program))
	return has(interpreters, name) || has(interpreters, strings.TrimRight(name, "0123456789."))
}

func has(list, name string) bool { return name != "" && strings.Contains(list, " "+name+" ") }
