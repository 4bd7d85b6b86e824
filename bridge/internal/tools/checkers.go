package tools

import (
	"slices"
	"strings"

	"kirohook/bridge/internal/words"
)

// judgeChecker judges a build, a test, a linter or a formatter by its usage. What
// follows "--" often goes to another program, so it is parsed for flags as well,
// by the usage of the name with " --" added if there is one.
func judgeChecker(sh Shell, name string, u usage, args []Word) {
	sh.Work()
	own, passed := cutAtDashes(args)
	checkValues(sh, (u+" --help,version").judge(checkerShell{sh, name}, name, own))
	if inner := checkerUsage(name + " --"); inner != "" {
		u = inner
	}
	if len(passed) == 0 {
		return
	}
	passed = slices.DeleteFunc(slices.Clone(passed), func(w Word) bool { return w.is("--") })
	checkValues(sh, u.judge(checkerShell{sh, name}, name, passed))
}

// A checkerShell looks inside the words that a checker works on, which are
// patterns, lists and settings as often as they are paths.
type checkerShell struct {
	Shell
	name string
}

// Write doubts a tilde that the shell has left alone, since some tools expand it themselves.
func (sh checkerShell) Write(path Word) {
	if strings.HasPrefix(path.Text, "~") {
		sh.Unknown(sh.name + " " + path.shown())
	}
	sh.Shell.Write(path)
}

func (sh checkerShell) Work(paths ...Word) {
	for _, word := range paths {
		text := strings.TrimSpace(word.Text)
		isJSON := strings.HasPrefix(text, "{") && strings.Contains(text, ":")
		if isJSON || strings.HasPrefix(text, "@") && !strings.Contains(text, "/") || strings.Contains(text, "data:") && strings.Contains(text, "script") {
			sh.Unknown(sh.name + " " + word.shown())
		}
		// A script may hand a checker what another command printed. That is not known, and no write outside either.
		if word.Certainty == Unknown || word.Certainty == Quoted {
			sh.Unknown(sh.name + " " + word.shown())
			word = literal(word.Text)
		}
		if word.Text != "" {
			sh.Shell.Work(word)
		}
		// A path may follow a name, as in html:/srv/www, or be one of several.
		file, _, _ := strings.Cut(text, "::")
		for piece := range strings.FieldsFuncSeq(file, func(r rune) bool { return strings.ContainsRune(`=:;,{}()|@!"'`, r) }) {
			piece = strings.TrimSpace(piece)
			before, _, _ := strings.Cut(file, piece)
			switch {
			case strings.HasPrefix(piece, "~") && !among(piece, "~"), strings.HasPrefix(piece, "$"):
				// Some tools expand these themselves.
				sh.Unknown(sh.name + " " + word.shown())
			case piece == text, strings.HasSuffix(before, ")") || strings.HasSuffix(before, "}"):
				if climbs(piece) && piece != text {
					sh.Unknown(sh.name + " " + word.shown())
				}
			case strings.HasPrefix(piece, "/") || climbs(piece):
				sh.Shell.Work(literal(piece))
			}
		}
	}
}

// checkValues looks at the flags and operands that are harmless with only some values.
func checkValues(sh Shell, c call) {
	allow := func(values []Word, harmless func(text string) bool) {
		for _, value := range values {
			if value.Certainty != Literal && value.Certainty != Plain || !harmless(value.Text) {
				sh.Unknown(c.name + " " + value.shown())
			}
		}
	}
	targets := func(values []Word) {
		for _, target := range values {
			if isGraveName(target.Text) {
				sh.Ask(words.ScriptGraveName, c.name+" "+target.Text)
			}
		}
		allow(values, func(string) bool { return true })
	}
	switch program, _, _ := strings.Cut(c.name, " "); program {
	case "go":
		allow(c.values("-ldflags", "-gcflags"), harmlessGoFlags)
	case "pytest":
		allow(c.values("-p"), func(plugin string) bool { return strings.HasPrefix(plugin, "no:") })
		allow(c.values("-o", "--override-ini"), func(setting string) bool {
			key, _, _ := strings.Cut(setting, "=")
			return setting == "addopts=" || among(key, "log_cli log_cli_level log_level console_output_style asyncio_mode filterwarnings xfail_strict timeout")
		})
	case "cc":
		// -Wl, and its kin hand flags to other programs.
		allow(c.values("-W"), func(warning string) bool { return !strings.Contains(warning, ",") })
	case "cmake":
		allow(c.values("-D"), isHarmlessProperty)
		targets(c.values("-t", "--target"))
		if c.name == "cmake --build" && len(c.operands) > 0 {
			targets(slices.DeleteFunc(slices.Clone(c.operands), func(w Word) bool { return strings.Contains(w.Text, "/") || w.is("release", "Release") }))
		}
	case "sbt":
		// Each word is a command, and may hold several.
		allow(c.operands, func(command string) bool {
			first, _, _ := strings.Cut(command, " ")
			return !strings.Contains(command, ";") && among(first[strings.LastIndex(first, "/")+1:], "compile test testOnly testQuick scalafmt scalafmtAll scalafmtCheck scalafmtCheckAll")
		})
	case "ninja", "zig":
		targets(c.operands)
	case "dotnet":
		allow(c.values("-p", "--property"), isHarmlessProperty)
	case "manage.py":
		if c.name == "manage.py makemigrations" && !c.has("--check", "--dry-run") || c.name == "manage.py migrate" && !c.has("--check", "--plan") {
			sh.Unknown(c.name)
		}
	}
	if c.name == "go mod tidy" && !c.has("-diff") {
		sh.Ask(words.ToolInstalls, c.name)
	}
	// These take a subcommand where a checker takes a path, also after flags.
	if among(c.name, "vitest tsup esbuild webpack rollup oxlint shellspec") && len(c.operands) > 0 && c.operands[0].is("init", "serve", "dev", "watch") {
		sh.Unknown(withFirst(c.name, c.operands))
	}
}

// isHarmlessProperty reports whether a build's NAME=value names no program, place or server.
func isHarmlessProperty(property string) bool {
	name, value, _ := strings.Cut(strings.ToLower(property), "=")
	if among(name, "test it.test tests groups excludedgroups includes") || strings.Contains(name, "skip") && among(value+".", ". true. false.") {
		return !strings.Contains(value, "${")
	}
	for part := range strings.FieldsSeq("jvm arg exec ext. agent home repo url host proxy path dir file launcher _compiler linker program " +
		"command cmd event script include loader class. init flags toolchain password token deploy publish") {
		if strings.Contains(name, part) && !among(name, "cmake_export_compile_commands spring.profiles.active file.encoding surefire.usefile") {
			return false
		}
	}
	return !strings.ContainsAny(value, "/\\$;&|`~ ") && !strings.Contains(value, "..") && !strings.HasPrefix(value, "prod")
}

// queryUsage has what only reads, and runs none of the project's code.
func queryUsage(name string) usage {
	switch name {
	case "npm ls", "npm list", "npm explain", "npm why", "npm root", "npm prefix", "pnpm ls", "pnpm list", "pnpm why", "pnpm root", "yarn list", "yarn why", "yarn workspaces list", "yarn workspaces info", "bun pm ls", "bun why":
		return "-aglprDP --all,json,long,parseable,global,prod,dev,recursive,workspaces,silent -wF= --depth,omit,include,workspace,filter,pattern= text..."
	case "npm pkg get":
		return "--json,workspaces -w= --workspace= text..."
	case "go version":
		return "+m,v list..."
	case "go env":
		return "+json,changed name..."
	case "go help":
		return "text..."
	case "pip list", "pip freeze", "pip show", "pip check", "uv pip list", "uv pip freeze", "uv pip show", "uv pip check", "uv pip tree", "poetry env info", "poetry env list", "uv python find":
		return "-efpqv --editable,files,verbose,quiet,local,user,not-required,exclude-editable,disable-pip-version-check,path --format,exclude= text..."
	case "rustup show", "rustup toolchain list", "rustup target list", "rustup component list", "rustup which", "cargo version", "cargo --list":
		return "-v --installed,verbose name..."
	case "rustc --explain", "rustc --print", "rustc -vV":
		return "name"
	case "gem list", "bundle list", "mise ls", "mise current", "mise which", "asdf current", "pyenv versions", "pyenv version", "dotnet --info", "dotnet --list-sdks", "golangci-lint version", "ruff rule", "ruff version":
		return "--local name..."
	case "shellcheck":
		return "-ax --check-sourced,external-sources,norc -C=? --color=? -efiosSW= --exclude,format,include,enable,shell,severity,wiki-link-count= -P=list --source-path=list --rcfile=read read..."
	case "json.tool":
		return "--sort-keys,no-ensure-ascii,json-lines,compact,tab,no-indent --indent= read"
	case "javap":
		return "+c,p,v,l,s,private,public,verbose,constants +cp,classpath= text..."
	}
	return ""
}
