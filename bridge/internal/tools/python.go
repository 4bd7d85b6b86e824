package tools

import (
	"slices"
	"strings"

	"kirohook/bridge/internal/tools/scripts"
	"kirohook/bridge/internal/words"
)

// pythonUsage leaves out pytest's --basetemp, which empties the folder that it is given.
func pythonUsage(name string) usage {
	switch name {
	case "pytest":
		return "-lqsvx --quiet,verbose,exitfirst,showlocals,lf,last-failed,ff,failed-first,nf,sw,stepwise,co,collect-only,fixtures,markers,setup-show,no-header,no-summary,disable-warnings,disable-pytest-warnings," +
			"strict,strict-markers,strict-config,full-trace,runxfail,cache-clear,continue-on-collection-errors,doctest-modules,no-cov,cov-branch,cov-append,reuse-db,no-migrations,nomigrations,snapshot-update,benchmark-only,benchmark-skip,benchmark-disable,runslow " +
			"-kmnoprW= --tb,maxfail,durations,durations-min,capture,show-capture,color,timeout,timeout-method,numprocesses,dist,reruns,count,log-level,log-cli-level,import-mode,asyncio-mode,override-ini,deselect,ignore-glob,cov-fail-under,hypothesis-seed,randomly-seed,ds= " +
			"--cov=?work -c=work --rootdir,ignore,cov-report,cov-config=work --junitxml,junit-xml,html=write work..."
	case "unittest", "unittest discover", "doctest":
		return "-bcfqv --verbose,quiet,failfast,buffer,locals -kp= --pattern,durations= -st=work --start-directory,top-level-directory=work work..."
	case "py_compile", "compileall":
		return "-fq -jx= work..."
	case "ruff check", "ruff format":
		return "-enqsv --fix,no-fix,fix-only,unsafe-fixes,diff,check,quiet,silent,verbose,statistics,show-fixes,show-files,show-settings,preview,no-cache,isolated,force-exclude,exit-zero,exit-non-zero-on-fix,add-noqa " +
			"--select,ignore,extend-select,extend-ignore,fixable,unfixable,per-file-ignores,exclude,extend-exclude,line-length,target-version,output-format,range= --config,stdin-filename=work -o=write --output-file=write work..."
	case "black", "isort", "autoflake", "autopep8", "yapf", "docformatter", "pyupgrade":
		return "-CSdiqrv --check,check-only,diff,quiet,verbose,fast,color,preview,in-place,recursive,skip-string-normalization,remove-all-unused-imports,remove-unused-variables " +
			"-lt= --line-length,max-line-length,target-version,profile,exclude,extend-exclude,include,skip= --config,settings-path=work work..."
	case "mypy":
		return "-v --strict,pretty,ignore-missing-imports,no-error-summary,show-error-codes,hide-error-codes,show-error-context,show-column-numbers,show-traceback,no-color-output,no-incremental,check-untyped-defs,disallow-untyped-defs," +
			"warn-unused-ignores,warn-return-any,explicit-package-bases,namespace-packages,no-strict-optional,no-implicit-optional,verbose -mp= --module,package,python-version,follow-imports,exclude,disable-error-code,enable-error-code= --config-file,cache-dir=work work..."
	case "pyright", "ty check", "pyrefly check":
		return "--outputjson,stats,verbose,warnings --level,pythonversion,python-version,output-format= -p=work --project=work work..."
	case "flake8", "pycodestyle", "pydocstyle", "pyflakes", "pylint", "bandit", "vulture", "codespell", "yamllint", "deptry", "lint-imports":
		return "-Elqrv --count,statistics,show-source,quiet,verbose,exit-zero,errors-only,strict -dej= --select,ignore,extend-select,extend-ignore,exclude,max-line-length,max-complexity,disable,enable,score,fail-under,min-confidence,skip= " +
			"-cf=work --config,rcfile,format,output-format=work work..."
	case "coverage report", "coverage html", "coverage xml", "coverage json", "coverage lcov", "coverage combine", "coverage erase":
		return "-imq --show-missing,skip-covered,skip-empty,ignore-errors --include,omit,fail-under,sort,precision,format= -d=work --directory,rcfile=work -o=write work..."
	case "manage.py test", "manage.py check", "manage.py makemigrations", "manage.py migrate":
		return "-b --check,dry-run,plan,keepdb,failfast,noinput,no-input,buffer,reverse,timing,no-color,deploy --parallel,shuffle=? -kpv= --verbosity,pattern,tag,exclude-tag,settings,fail-level= work..."
	case "pre-commit run":
		return "-av --all-files,files,verbose,show-diff-on-failure --color,from-ref,to-ref= work..."
	case "manage.py showmigrations":
		return "-lp --list,plan name..."
	case "sphinx-build":
		return "-ETWanqv --keep-going -bj= work..."
	case "mkdocs build":
		return "-qsv --strict,quiet,verbose -f=work --config-file=work"
	case "uv build", "uv tree", "uv lock --check", "poetry check", "poetry build", "poetry show", "hatch build", "hatch fmt", "hatch test", "pdm build", "pdm list":
		return "-q --quiet,wheel,sdist,tree,lock,check,cover,frozen,locked,no-dev,invert --depth,package= work..."
	}
	return ""
}

func judgePython(sh Shell, args []Word) {
	// The word after -m ends Python's own flags.
	own, module := args, []Word(nil)
	c := usage("-BEIOPSbqsu -WX= stop").parse("python", args)
	if i := slices.IndexFunc(args, func(w Word) bool { return strings.HasPrefix(w.Text, "-m") }); i >= 0 {
		if before := usage("-BEIOPSbqsu -WX= stop").parse("python", args[:i]); len(before.operands) == 0 {
			if c, own, module = before, args[:i], args[i+1:]; !args[i].is("-m") {
				module = slices.Concat([]Word{args[i].from(2)}, module)
			}
		}
	}
	c.reportFlags(sh)
	for _, option := range c.values("-X") {
		if !option.is("dev", "utf8", "faulthandler", "importtime") {
			sh.Unknown("python -X " + option.shown())
		}
	}
	switch {
	case len(module) > 0:
		judgePythonModule(sh, module[0], module[1:])
	case len(c.operands) > 0 && c.unknown == "":
		judgeProgramFile(sh, "python", c.operands[0], c.operands[1:])
	default:
		sh.Unknown(withFirst("python", own))
	}
}

func judgePythonModule(sh Shell, module Word, args []Word) {
	name := module.Text
	if name == "django" {
		name = "manage.py"
	}
	// Any other module is the project's own program, even if a tool has its name.
	isTool := pythonUsage(name) != "" || among(name, "pip ruff coverage json.tool manage.py mkdocs tox uv poetry pdm hatch pipenv pipx twine ensurepip pip_audit http.server")
	if module.Certainty != Literal || !isTool || !namedTool(sh, name, args) {
		sh.Unknown("python -m " + module.shown())
	}
}

// judgeCoverageRun judges coverage run, which takes the place of python.
func judgeCoverageRun(sh Shell, args []Word) {
	c := usage("-amp --append,branch,parallel-mode --source,include,omit,concurrency,context= --rcfile,data-file=work stop").parse("coverage run", args)
	sh.Work()
	switch c.reportFlags(sh); {
	case len(c.operands) == 0:
		sh.Unknown("coverage run")
	case c.has("-m"):
		judgePythonModule(sh, c.operands[0], c.operands[1:])
	default:
		judgeProgramFile(sh, "coverage run", c.operands[0], c.operands[1:])
	}
}

// judgePythonRunner judges the tools that run a command in the project's environment. uv first
// brings that up to date with what the project declares, as cargo and go do for a build.
func judgePythonRunner(sh Shell, runner string, args []Word) {
	flags := usage("-qv --quiet,verbose,no-ansi stop ")
	switch runner {
	case "uv":
		flags += "-m --module,frozen,locked,offline,no-sync,active,dev,no-dev,all-extras,all-groups,all-packages,no-progress,no-project --extra,group,only-group,no-group,package,color= --project=work --directory=name"
	case "poetry":
		flags += "-n --no-interaction -C=name --directory=name"
	}
	c := flags.parse(runner, args)
	if len(c.operands) == 0 || !c.operands[0].is("run") {
		if runner == "pdm" && len(args) > 0 && isRoutineName(args[0].Text) && !args[0].is("build") {
			judgePythonRunner(sh, runner, prepend(args, "run"))
		} else {
			judgeTabled(sh, runner, args)
		}
		return
	}
	c = flags.parse(runner+" run", slices.Concat(args[:len(args)-len(c.operands)], c.operands[1:]))
	if strings.Contains(c.unknown, " --with") {
		sh.Ask(words.ToolInstalls, c.unknown)
	}
	if !runnerUnderstood(sh, c) || len(c.operands) == 0 {
		sh.Unknown(c.name)
		return
	}
	program := c.operands[0]
	inFolders(sh, lastOf(c.values("-C", "--directory")), func() {
		if sh.Work(); among(runner, "pipenv pdm hatch rye") && knowsFolder(sh, runner) {
			plan, err := scripts.PythonScript(sh, sh.Dir(), runner, program.Text)
			// A name that is no script is a program, unless it is one that only a script would have.
			if err != nil || len(plan.Missing) == 0 || isRoutineName(program.Text) && pythonUsage(program.Text) == "" && !program.is("ruff", "coverage") {
				judgePlan(sh, runner, plan, err, c.operands[1:])
				return
			}
		}
		switch {
		case c.has("-m", "--module"):
			judgePythonModule(sh, program, c.operands[1:])
		case strings.Contains(program.Text, "://"):
			sh.Ask(words.ToolUsesNetwork, c.name)
		case strings.HasSuffix(program.Text, ".py"):
			judgePython(sh, c.operands)
		default:
			runOutside(sh, runner, c.operands)
		}
	})
}
