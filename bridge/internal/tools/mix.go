package tools

import (
	"slices"
	"strings"

	"kirohook/bridge/internal/tools/scripts"
	"kirohook/bridge/internal/words"
)

func mixUsage(name string) usage {
	switch name {
	case "mix compile", "mix deps.compile":
		return "--force,verbose,warnings-as-errors,warning-as-errors,all-warnings,no-deps-check,no-optional-deps,return-errors name..."
	case "mix test", "mix coveralls", "mix coveralls.html", "mix coveralls.json", "mix coveralls.detail", "mix test.coverage":
		return "--trace,failed,stale,cover,color,no-color,force,raise,no-start,no-compile,no-deps-check,warnings-as-errors,all-warnings,umbrella " +
			"--only,include,exclude,seed,max-failures,max-cases,timeout,slowest,slowest-modules,partitions,repeat-until-failure,filter= work..."
	case "mix format":
		return "--check-formatted,check-equivalent,dry-run,force,migrate --dot-formatter=work work..."
	case "mix credo", "mix credo suggest", "mix credo list", "mix credo explain", "mix credo diff", "mix sobelow":
		return "-aA --strict,all,all-priorities,verbose,mute-exit-status,config,skip,exit,quiet --format,only,ignore,checks,ignore-checks,min-priority= work..."
	case "mix dialyzer", "mix docs":
		return "--quiet,plt,no-check,no-compile,halt-exit-status,ignore-exit-status,list-unused-filters,warnings-as-errors --format="
	case "mix deps", "mix deps.tree", "mix app.tree", "mix help", "mix phx.routes", "mix ecto.migrations", "mix xref":
		return "--all,only-nodes --format,only,label,sink,source,fail-above= text..."
	case "mix deps.unlock --unused", "mix deps.unlock --check-unused", "mix assets.build", "mix gettext.extract":
		return "--merge,check-up-to-date"
	}
	return ""
}

func judgeMix(sh Shell, args []Word) { judgeMixTask(sh, args, nil) }

// judgeMixTask judges a task, or the alias of that name. open has the aliases that led
// here. Within one of them its own name means the task, as in test: ["ecto.create", "test"].
func judgeMixTask(sh Shell, args []Word, open []string) {
	if len(args) == 0 || args[0].Certainty != Literal {
		sh.Ask(words.ScriptNotUnderstood, "mix", withFirst("mix", args))
		return
	}
	name := args[0].Text
	var tasks []string
	if !slices.Contains(open, name) && knowsFolder(sh, "mix") {
		var err error
		if tasks, err = scripts.MixAlias(sh, sh.Dir(), name); !understood(sh, "mix "+name, err) {
			return
		}
	}
	switch {
	case len(tasks) > 0:
		judgeMixAlias(sh, name, tasks, args[1:], append(slices.Clip(open), name))
	case name == "do":
		for rest := args[1:]; len(rest) > 0; {
			end := slices.IndexFunc(rest, func(w Word) bool { return w.is("+") || strings.HasSuffix(w.Text, ",") })
			if end < 0 {
				judgeMixTask(sh, rest, open)
				break
			}
			task := slices.Clone(rest[:end])
			if last := rest[end]; !last.is("+", ",") {
				task = append(task, Word{strings.TrimSuffix(last.Text, ","), last.Certainty})
			}
			judgeMixTask(sh, task, open)
			rest = rest[end+1:]
		}
	case name == "cmd":
		if line, ok := texts(sh, "mix cmd", args[1:]); ok && len(line) > 0 && !args[1].mayBeFlag() {
			sh.Inline(literal(strings.Join(line, " ")))
		} else {
			sh.Ask(words.ToolRunsProgram, "mix cmd")
		}
	case mixUsage("mix "+name) == "" && among(name, "lint check precommit ci quality"):
		// No such task comes with Mix, so this is an alias that is defined elsewhere, or nothing.
		judgePlan(sh, "mix", scripts.Plan{Missing: []string{name}}, nil, args[1:])
	default:
		judgeTabled(sh, "mix", args)
	}
}

// judgeMixAlias judges an alias's tasks. Its arguments go to the last of them.
func judgeMixAlias(sh Shell, name string, tasks []string, args []Word, open []string) {
	sh.Work()
	if isGraveName(name) {
		sh.Ask(words.ScriptGraveName, "mix "+name)
	}
	for i, task := range tasks {
		command, within := prepend(nil, strings.Fields(task)...), sh
		if isRoutineName(name) {
			within = aliasShell{sh, "mix " + name}
		}
		// The last task is judged strictly if it has arguments from the command.
		if i == len(tasks)-1 && len(args) > 0 {
			command, within = append(command, args...), sh
		}
		judgeMixTask(within, command, open)
	}
}

// An aliasShell judges tasks as parts of a project's script, which may hold what is not known.
type aliasShell struct {
	Shell
	name string
}

func (aliasShell) Unknown(string) {}

func (sh aliasShell) Inline(text Word) { sh.Script(sh.name, text.Text, nil) }
