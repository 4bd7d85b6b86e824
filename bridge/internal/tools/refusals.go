package tools

import (
	"strings"

	"kirohook/bridge/internal/words"
)

// refusedCommands lists a developer tool's subcommands that install, that publish, that
// use the network and that act outside the project. A star is every call of the program.
// A project's script may hold what is not known, so these have to be named.
func refusedCommands(program string) (installs, publishes, network, outside string) {
	switch program {
	case "npm", "pnpm", "yarn", "bun":
		return "install i in ins inst isntall add a ci clean-install install-test it cit install-ci-test update up upgrade upgrade-interactive uninstall un unlink " +
				"remove rm r link ln rebuild rb dedupe ddp prune import fetch patch patch-commit dlx create init self-update setup env global set plugin focus approve-builds autoclean",
			"publish unpublish deprecate dist-tag owner access version deploy tag npm",
			"audit outdated view v info show search login logout adduser whoami ping token star team org profile doctor docs repo bugs",
			"config c cache store pm explore edit server"
	case "deno":
		return "install i add remove uninstall upgrade cache outdated", "publish deploy", "", ""
	case "go":
		return "get install download vendor", "", "bug", "clean telemetry"
	case "cargo":
		return "install uninstall add remove rm update upgrade fetch vendor binstall install-update generate-lockfile", "publish yank owner release", "login logout search info audit outdated deny", ""
	case "rustup":
		return "install uninstall update add remove self", "", "check", "default override set"
	case "pip":
		return "install uninstall download wheel lock", "", "search index", "config cache"
	case "uv", "poetry", "pipenv", "pdm", "hatch", "rye":
		return "install uninstall add remove sync update upgrade lock tool self venv", "publish", "search", "config cache"
	case "setup.py":
		return "install develop easy_install", "upload register", "", ""
	case "gem", "bundle", "composer":
		return "install i uninstall update u upgrade add remove require req reinstall create-project global self-update", "push yank", "outdated audit search", "config"
	case "mix":
		return "deps.get deps.update local.hex local.rebar archive.install escript.install igniter.install", "hex.publish hex.retire hex.owner", "hex.outdated hex.audit hex.info hex.search hex.user deps.audit", "ecto.drop ecto.reset ecto.rollback"
	case "dotnet":
		return "add remove tool workload", "nuget publish", "", ""
	case "swift", "dart", "pod":
		return "install update resolve upgrade get add activate", "publish push", "", ""
	case "mise", "asdf", "pyenv", "rbenv", "nvm", "fnm", "volta", "sdk", "corepack":
		return "install i uninstall use upgrade up add enable prepare global", "", "", ""
	case "playwright", "cypress", "puppeteer", "pre-commit", "lefthook":
		return "install install-deps install-hooks uninstall autoupdate", "", "", ""
	case "cmake":
		return "--install", "", "", ""
	case "changeset", "vsce", "ovsx", "jsr", "twine", "flit", "maturin", "buf", "eas", "expo", "electron-builder", "electron-forge", "goreleaser", "lerna", "nx", "turbo":
		return "add bootstrap", "publish unpublish upload push release submit --publish", "login connect link", ""
	case "prisma", "drizzle-kit", "typeorm", "knex", "sequelize":
		return "", "", "", "push deploy reset seed drop schema:drop"
	case "uvx", "pipx", "conda", "mamba", "micromamba", "easy_install", "ensurepip", "cpan", "cpanm", "luarocks", "patch-package":
		return "*", "", "", ""
	case "semantic-release", "release-it", "np", "gh-pages", "surge", "codecov", "coveralls", "chromatic", "sentry-cli", "sonar-scanner", "fastlane":
		return "", "*", "", ""
	case "govulncheck", "pip-audit", "pip_audit", "safety", "snyk", "ncu", "npm-check-updates", "bundler-audit", "lychee", "http.server":
		return "", "", "*", ""
	case "husky", "simple-git-hooks", "pm2", "kill-port":
		return "", "", "", "*"
	}
	return "", "", "", ""
}

// refuseTool asks about a call that no table has, if it holds a refused subcommand.
// Flags may come before that, and may have values, so any of the first words counts.
func refuseTool(sh Shell, program string, args []Word) (refused bool) {
	installs, publishes, network, outside := refusedCommands(program)
	reasons := []words.Phrase{words.ToolInstalls, words.ToolPushes, words.ToolUsesNetwork, words.ToolActsOutside}
	own, _ := cutAtDashes(args)
	for _, arg := range prepend(own, "*") {
		for i, list := range []string{installs, publishes, network, outside} {
			if among(arg.Text, list) {
				sh.Ask(reasons[i], strings.TrimSuffix(program+" "+arg.Text, " *"))
				return true
			}
		}
	}
	return false
}

// isRefused reports whether a word is one of a program's refused subcommands.
func isRefused(program, subcommand string) bool {
	installs, publishes, network, outside := refusedCommands(program)
	return among(subcommand, installs+" "+publishes+" "+network+" "+outside)
}
