package tools

import (
	"os"
	"path"
	"slices"
	"strings"
)

// developerTool judges language tools, package managers and runners. It reports nothing for a program that it does not know.
func developerTool(sh Shell, command []Word) (known bool) {
	folder, name := path.Split(command[0].Text)
	switch {
	case folder == "" || isUsersToolFolder(folder):
		return namedTool(sh, name, command[1:])
	case !isProjectsTool(folder, name):
		return false
	}
	// The folder is judged and not the file, since an environment's python is a link out of the project.
	sh.Work(literal(folder))
	if !namedTool(sh, name, command[1:]) {
		sh.Unknown(command[0].Text)
	}
	return true
}

// isProjectsTool reports whether a path is where a project keeps a tool, or its own starter for one.
func isProjectsTool(folder, name string) bool {
	above, last := path.Split(strings.TrimSuffix(folder, "/"))
	above = path.Base(above)
	return last == ".bin" && above == "node_modules" ||
		last == "bin" && (above == "vendor" || strings.Contains(above, "venv") || among(above, "env .env")) ||
		last == "bin" && among(name, "rails rake rspec rubocop phpunit bats golangci-lint staticcheck") ||
		among(name, "mvnw gradlew manage.py")
}

// isUsersToolFolder reports whether a folder is where go install or rustup puts the user's programs.
func isUsersToolFolder(folder string) bool {
	home, err := os.UserHomeDir()
	return err == nil && (folder == home+"/go/bin/" || folder == home+"/.cargo/bin/")
}

func namedTool(sh Shell, name string, args []Word) (known bool) {
	name = usualName(name)
	if len(args) == 1 && printsVersion(name, args[0]) {
		return true
	}
	switch name {
	case "npm":
		judgeNpm(sh, args)
	case "pnpm", "yarn", "bun":
		judgePackageManager(sh, name, args)
	case "npx", "bunx", "pnpx":
		judgeNpx(sh, name, args)
	case "node", "tsx":
		judgeNode(sh, name, args)
	case "turbo", "lerna":
		judgeMonorepo(sh, name, args)
	case "nx":
		judgeNx(sh, args)
	case "npm-run-all", "npm-run-all2", "run-s", "run-p":
		judgeRunAll(sh, name, args)
	case "make":
		judgeMake(sh, args)
	case "just":
		judgeJust(sh, args)
	case "task":
		judgeTask(sh, args)
	case "mise":
		if len(args) == 0 || !args[0].is("run", "r") {
			return developerWrapper(sh, name, args) || tabledTool(sh, name, args)
		}
		judgeMiseRun(sh, args[1:])
	case "go":
		judgeGo(sh, args)
	case "cargo":
		judgeCargo(sh, args)
	case "python":
		judgePython(sh, args)
	case "uv", "poetry", "pipenv", "pdm", "hatch", "rye":
		judgePythonRunner(sh, name, args)
	case "poe", "tox", "composer", "deno":
		judgeManifestRunner(sh, name, args)
	case "mvn":
		judgeMaven(sh, args)
	case "gradle":
		judgeGradle(sh, args)
	case "mix":
		judgeMix(sh, args)
	case "ruby", "php":
		judgeInterpreter(sh, name, args)
	case "coverage":
		if len(args) == 0 || !args[0].is("run") {
			return tabledTool(sh, name, args)
		}
		judgeCoverageRun(sh, args[1:])
	default:
		return developerWrapper(sh, name, args) || tabledTool(sh, name, args)
	}
	return true
}

// usualName is the one name for a program that goes by several.
func usualName(name string) string {
	for _, versioned := range []string{"python", "pip"} {
		if version, ok := strings.CutPrefix(name, versioned); ok && strings.Trim(version, "0123456789.") == "" {
			return versioned
		}
	}
	for pair := range strings.FieldsSeq("gmake=make go-task=task mvnw=mvn mvnd=mvn gradlew=gradle py.test=pytest django-admin=manage.py " +
		"vue-tsc=tsc tsgo=tsc basedpyright=pyright gcc=cc g++=cc c++=cc clang=cc clang++=cc standardrb=rubocop pest=phpunit " +
		"markdownlint-cli2=markdownlint rslint=oxlint flutter=dart") {
		if other, usual, _ := strings.Cut(pair, "="); other == name {
			return usual
		}
	}
	return name
}

// printsVersion reports whether a program's only argument asks for its version or its help.
func printsVersion(name string, arg Word) bool {
	const untabled = "npm pnpm yarn bun npx node tsx deno turbo nx lerna make just task go cargo rustc rustup python pip uv poetry pdm hatch pipenv tox " +
		"java kotlinc mvn gradle mix elixir ruby bundle gem php composer swift dotnet mise playwright golangci-lint biome ruff coverage vite next"
	switch {
	case arg.is("--version", "--help"):
		return among(name, untabled) || checkerUsage(name) != "" || queryUsage(name) != ""
	case arg.is("-v"):
		return among(name, "node npm pnpm yarn bun tsc eslint make mvn gradle elixir mix ruby php")
	case arg.is("-V"):
		return among(name, "python pip cargo rustc uv")
	}
	return arg.is("-version") && among(name, "java javac mvn kotlinc")
}

// checkerUsage has the builds, tests, linters and formatters, by program and subcommand.
// A flag that runs a program or reaches the network is left out, and so is not known.
func checkerUsage(name string) usage {
	for _, table := range []func(string) usage{javaScriptUsage, goUsage, pythonUsage, rustUsage, mixUsage, otherUsage} {
		if u := table(name); u != "" {
			return u
		}
	}
	return ""
}

// tabledTool judges a call by the longest of its leading words that a table has.
func tabledTool(sh Shell, program string, args []Word) (known bool) {
	names := []string{program}
	for _, arg := range args[:min(2, len(args))] {
		if arg.Certainty != Literal || arg.Text == "" || strings.Contains(arg.Text, " ") || arg.is("--") {
			break
		}
		names = append(names, names[len(names)-1]+" "+arg.Text)
	}
	for taken, name := range slices.Backward(names) {
		if u := queryUsage(name); u != "" {
			(u + " --help").judge(sh, name, args[taken:])
			return true
		}
		if u := checkerUsage(name); u != "" {
			judgeChecker(sh, name, u, args[taken:])
			return true
		}
	}
	return refuseTool(sh, program, args)
}

// judgeTabled is tabledTool for a program that is known, though its subcommand may not be.
func judgeTabled(sh Shell, program string, args []Word) {
	if !tabledTool(sh, program, args) {
		sh.Unknown(withFirst(program, args))
	}
}

// withFirst names a program with its first argument.
func withFirst(program string, args []Word) string {
	if len(args) == 0 {
		return program
	}
	return program + " " + args[0].shown()
}

// cutAtDashes splits arguments at the first "--".
func cutAtDashes(args []Word) (before, after []Word) {
	if i := slices.Index(args, literal("--")); i >= 0 {
		return args[:i], args[i+1:]
	}
	return args, nil
}

func prepend(args []Word, texts ...string) (command []Word) {
	for _, text := range texts {
		command = append(command, literal(text))
	}
	return append(command, args...)
}
