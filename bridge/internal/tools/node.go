package tools

import (
	"path"
	"strings"
)

// judgeNode allows Node's test runner, a check of syntax, a test's file and an installed tool.
func judgeNode(sh Shell, name string, args []Word) {
	const flags usage = "-c --check,test,test-only,test-force-exit,test-update-snapshots,no-warnings,no-deprecation,trace-warnings,enable-source-maps,expose-gc," +
		"experimental-vm-modules,experimental-strip-types,experimental-transform-types,experimental-test-coverage,experimental-test-module-mocks " +
		"--max-old-space-size,test-name-pattern,test-skip-pattern,test-timeout,test-concurrency,disable-warning= " +
		"--test-reporter=work --test-reporter-destination=work --run=name -r=name --import,require,loader=name"
	c := (flags + " stop").parse(name, args)
	if c.has("--test") {
		c = flags.parse(name, args)
	}
	c.reportFlags(checkerShell{sh, name})
	for _, module := range c.values("-r", "--import", "--require", "--loader") {
		if !module.is("tsx", "tsx/esm", "tsx/cjs", "ts-node/register", "ts-node/esm") {
			sh.Unknown(name + " " + module.shown())
		}
	}
	script, runs := c.value("--run")
	switch {
	case runs:
		packageRun{manager: name}.script(sh, script, c.operands)
	case c.has("--test"):
		sh.Work()
		c.reportOperands(checkerShell{sh, name}, "work...")
	case len(c.operands) == 0 || c.unknown != "":
		sh.Unknown(name)
	case c.has("-c", "--check"):
		sh.Read(c.operands[0])
	default:
		judgeProgramFile(sh, name, c.operands[0], c.operands[1:])
	}
}

// judgeProgramFile judges a file that an interpreter runs. Only a test of the project, or
// an installed tool, is part of its checks. What any other program does is not known.
func judgeProgramFile(sh Shell, interpreter string, file Word, args []Word) {
	folder, base := path.Split(file.Text)
	stem := strings.TrimSuffix(base, path.Ext(base))
	installed := ""
	if nested := strings.Split("/"+folder, "/node_modules/"); len(nested) > 1 {
		installed = nested[len(nested)-1]
	}
	switch {
	case file.Certainty != Literal:
		sh.Unknown(interpreter + " " + file.shown())
	case among(installed, ".bin/ typescript/bin/ "+stem+"/ "+stem+"/bin/") || base == "manage.py" || strings.HasSuffix(folder, "vendor/bin/"):
		if sh.Work(file); base == "manage.py" {
			stem = base
		}
		if !namedTool(sh, stem, args) {
			sh.Unknown(interpreter + " " + file.Text)
		}
	case base == "setup.py" || base == "artisan":
		judgeTabled(sh, base, args)
	case isTestFile(stem) && within(sh.Project(), sh.Dir()) && (within(sh.Project(), file.Text) || !path.IsAbs(file.Text)) && !climbs(file.Text) && len(sh.Glob(escapeGlob(absoluteIn(sh.Dir(), file.Text)))) > 0:
		sh.Work(file)
		judgePassed(sh, interpreter, args)
	default:
		sh.Unknown(interpreter + " " + file.Text)
	}
}

func isTestFile(stem string) bool {
	return strings.HasPrefix(stem, "test_") || strings.HasSuffix(stem, "_test") || among(path.Ext(stem), ".test .spec") || among(stem, "runtests run_tests")
}

func absoluteIn(dir, file string) string {
	if path.IsAbs(file) {
		return file
	}
	return dir + "/" + file
}
