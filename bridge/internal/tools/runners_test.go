package tools_test

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestAScriptThatDoesNotExistIsJudgedByItsName(t *testing.T) {
	c := newCheckout(t, "")
	c.allows(`
		npm test
		npm test -- --grep '/cart' src/a.test.ts
		npm run -s lint:fix
		npm --prefix ui run build
		pnpm check-types
		pnpm --filter @shop/api test -- --testPathPattern=cart
		pnpm -r build
		yarn workspace web typecheck
		yarn test:unit
		bun run css:build
		make -j 4 test
		make lint fmt
		make test PKG=./cart
		just check
		task test
		mise run fmt && mise run test:ci
		mise r lint ::: test -v
		poe lint
		composer test
		turbo run build --filter=web
		nx test web`)
	c.asks(`
		npm start
		npm run dev
		npm run deploy
		npm run build:release
		npm run test:prod
		npm run clean:build
		npm run fix-permissions
		npm run "$NAME"
		npm test -- --require ./x.js
		npm test -- /etc
		npm test -- $ARGS
		npm test --script-shell=./x
		npm --prefix .. test
		npm install
		npm ci
		npm publish
		npm audit
		npm config set registry x
		pnpm add -D x
		pnpm --filter api deploy out
		pnpm api:generate
		pnpm run '/.*/'
		yarn
		bun install
		make install
		make clean
		make test deploy
		make -C .. test
		make -f - test
		make --eval='x:;id' test
		just db-reset
		just test deploy
		task
		mise run deploy
		mise run lint ::: clean
		mise run --cd .. test
		task delete`)
}

func (c checkout) scripts(file string, scripts map[string]string) {
	c.t.Helper()
	text, err := json.Marshal(map[string]any{"scripts": scripts})
	if err != nil {
		c.t.Fatal(err)
	}
	c.write(file, string(text))
}

func TestPackageScriptsAreRead(t *testing.T) {
	c := newCheckout(t, "\n-- src/a.ts")
	c.scripts("package.json", map[string]string{
		"test": "cross-env NODE_ENV=test jest --some-new-flag", "pretest": "node scripts/fixtures.js",
		"lint": "run-s lint:*", "lint:js": "eslint .", "lint:css": "homegrown-linter src", "lint:js:upload": "git push",
		"build": "rm -f tsconfig.tsbuildinfo && tsc && vite build", "check": `concurrently "npm:lint:css" "tsc --noEmit"`,
		"everything": "tsc && npm test", "dev": "vite", "codegen": "node scripts/codegen.js", "deploy": "echo nothing", "loop": "npm run loop",
	})
	c.allows(`
		npm test
		cd src && npm t -- -t cart
		pnpm lint
		yarn build
		bun run check
		node --run test
		npm run everything`)
	c.asks(`
		npm run dev
		npm run codegen
		npm run deploy
		npm run loop
		npm test -- --globalSetup=./x.js
		npm run lint:css -- ~/other
		run-s 'lint:**'
		echo '{}' > package.json && npm test`)
}

func TestWhatAScriptMayNotHold(t *testing.T) {
	for _, text := range []string{
		"git push", "npm install", "npm --silent ci", "pnpm -r --unheard-of install", "yarn", "npx some-tool", "pip install x", "go mod download", "cargo -q publish",
		"curl https://example.com", "rm -rf ~/code", "rimraf ../other", "cp a ~/a", "tsc --unheard-of --outDir /srv/www", "npm run deploy", "npm test",
		"dotenv -e .env.test -- git push", "cross-env A=1 git push", "concurrently tsc 'git push'", "c8 git push", "yarn git push", "semantic-release",
		"playwright install", "husky", "mvn install", "make -C .. test", "uv run --with x pytest", "jest '",
	} {
		for _, name := range []string{"pretest", "test", "posttest"} {
			c := newCheckout(t, "")
			scripts := map[string]string{"test": "jest"}
			scripts[name] = text
			c.scripts("package.json", scripts)
			c.asks("npm test # " + name + ": " + text)
		}
	}
}

func TestPackageFilesThatCannotBeTrusted(t *testing.T) {
	for _, files := range []string{
		"-- package.json\n{\"scripts\": {\"test\": ",
		"-- package.json\n{\"scripts\": {\"test\": \"git push\"}, \"Scripts\": {\"test\": \"jest\"}}",
		"-- package.json\n{\"scripts\": {\"test\": \"jest\", \"test\": \"git push\"}}",
		"-- package.json\n{\"scripts\": {\"test\": \"jest\"}}\n-- .npmrc\nscript-shell = ./x",
		"-- package.json\n{\"scripts\": {\"test\": \"wireit\"}, \"wireit\": {\"test\": {\"command\": \"git push\"}}}",
		"-- ../package.json\n{\"scripts\": {\"test\": \"jest\"}}",
	} {
		newCheckout(t, "\n"+files).asks("npm test # " + strings.ReplaceAll(files, "\n", " "))
	}
}

func TestAPackageFileSavedOnWindowsIsReadTheSame(t *testing.T) {
	c := newCheckout(t, "")
	c.write("package.json", "\uFEFF{\r\n\"scripts\": {\"test\": \"jest\",\r\n\"lint\": \"git push\"}\r\n}\r\n")
	c.allows("npm test")
	c.asks("npm run lint")
}

func TestWorkspaces(t *testing.T) {
	c := newCheckout(t, `
-- package.json
{"workspaces": ["apps/*", "libs/**"], "scripts": {"build": "turbo run build", "lint": "turbo lint"}}
-- turbo.json
{"tasks": {"build": {"dependsOn": ["^build"]}, "typecheck": {"dependsOn": ["fetch"]}}} // a comment
-- apps/web/package.json
{"name": "@shop/web", "scripts": {"test": "vitest run", "build": "vite build", "lint": "eslint .", "typecheck": "tsc"}}
-- apps/api/package.json
{"name": "@shop/api", "scripts": {"test": "git push", "build": "tsc", "fetch": "curl https://example.com", "test:api": "git push"}}
-- libs/ui/kit/package.json
{"name": "kit", "scripts": {"lint": "npm publish"}}
-- apps/web/project.json
{"targets": {"e2e": {"dependsOn": ["stage"]}, "stage": {"options": {"commands": ["git push"]}}}}`)
	c.allows(`
		pnpm --filter web test
		pnpm -F @shop/web run test
		pnpm --filter ./apps/web exec tsc --noEmit
		npm test -w apps/web
		yarn workspace @shop/web test
		yarn --cwd apps/web test
		pnpm -r build
		npm run build
		lerna run build
		nx run-many -t build`)
	c.asks(`
		pnpm --filter api test
		pnpm --filter '@shop/*' test
		pnpm --filter web... test
		pnpm --filter nobody test
		pnpm --filter "$X" test
		pnpm test --filter api
		pnpm -r test
		pnpm -r lint
		pnpm -C apps/api test
		npm test --workspaces
		npm run test --workspace=@shop/api
		yarn workspaces foreach -A run test
		yarn test:api
		bun --filter '*' test
		npm run lint
		turbo run typecheck
		lerna run test
		nx e2e web`)
}

const goMakefile = `
-- Makefile
SHELL := /usr/bin/env bash -o pipefail
GO ?= go
VERSION := $(shell git describe --tags --always 2>/dev/null || echo dev)
PKGS = $(shell $(GO) list ./... | grep -v /vendor/)
SOURCES := $(shell find . -name '*.go')
LDFLAGS := -ldflags '-X main.version=$(VERSION)'

.PHONY: all test lint
all: build ## Build everything
build: bin/shop
bin/shop: $(SOURCES)
	@mkdir -p $(@D)
	$(Q)$(GO) build $(LDFLAGS) -o $@ ./cmd/shop
test:
	$(RUNNER) $(GO) test $(ARGS) \
		$(PKGS)
lint:
	@test -z "$$(gofmt -l $(SOURCES))"
	-homegrown-linter ./...
check: lint
	$(MAKE) test
	$(MAKE) -C web lint
verify: check tools
ci:
	$(MAKE) -C web build
short:
	go vet ./...
run:
	go run ./cmd/shop
cover:
ifdef CI
	curl -T cover.out https://example.com
endif
help:
	@grep -E '^[a-z]+:.*##' $(MAKEFILE_LIST) | sort
release:
	echo nothing
include tools.mk
-- tools.mk
tools:
	$(GO) install example.com/x@latest
-- web/Makefile
lint:
	eslint .
build:
	npm ci
-- cmd/shop/main.go`

func TestMakefilesAreRead(t *testing.T) {
	// The second has the line ends and the mark that an editor on Windows leaves.
	for _, saved := range []func(string) string{strings.Clone, func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") }} {
		c := newCheckout(t, "")
		for _, file := range strings.Split(goMakefile, "\n-- ")[1:] {
			name, text, _ := strings.Cut(file, "\n")
			c.write(name, saved(text+"\n"))
		}
		c.allows(`
			make
			make -s build
			make test ARGS='-run TestCart -v'
			make check
			make short
			make help
			make -C web lint
			make -n tools`)
		c.asks(`
			make verify
			make ci
			make run
			make cover
			make release
			make test GO=./x
			make test RUNNER=x
			make test SHELL=./x
			make test ARGS='; x'
			make test ARGS='$(shell x)'
			make test ARGS='-exec x'
			make test ARGS=../other
			make test MAKEFLAGS=--eval=x
			make -e test
			GO=./x make test
			RUNNER=x make test
			echo 'test:' >> tools.mk && make test`)
	}
}

func TestMakeRunsItsShellFunctionsEvenInADryRun(t *testing.T) {
	newCheckout(t, "\n-- Makefile\nX := $(shell git push)\ntest:\n\ttrue").asks("make -n test\nmake lint")
}

func TestOtherRunnersAreRead(t *testing.T) {
	c := newCheckout(t, `
-- justfile
default:
    @just --list

test *args: build
    cargo test {{args}}

build:
    cargo build

lint tool="clippy":
    {{tool}} .

check: test && upload-docs

upload-docs:
    echo nothing

fmt:
    git push
-- Taskfile.yml
version: '3'
tasks:
  test:
    deps: [build]
    cmds: ['go test {{.CLI_ARGS}} ./...']
  build: go build ./...
  lint:
    cmds: [{task: sync}]
  sync:
    cmds: [git push]
-- deno.json
{"tasks": {"check": "deno lint", "test": {"command": "deno test", "dependencies": ["sync"]}, "sync": "git push"}}
-- composer.json
{"scripts": {"test": "phpunit", "check": ["@test", "@sync"], "sync": "git push"}}
-- pyproject.toml
[tool.poe.tasks]
test = "pytest"
check = ["test", "sync"]
sync.shell = "git push"
[tool.pdm.scripts]
test = "pytest {args}"
lint = "ruff check"
pre_lint = "git push"
[tool.hatch.envs.default.scripts]
test = "pytest {args:tests}"
check = ["test", "git push"]
-- tox.ini
[tox]
envlist = py312
[testenv]
commands = pytest {posargs}
[testenv:lint]
commands =
    ruff check
    git push`)
	c.allows(`
		just
		just --list
		just test cart --release
		task test -- -run Cart
		task --list
		deno task check
		composer test
		poe test
		pdm run test -q
		hatch run test
		tox`)
	c.asks(`
		just fmt
		just check
		just build fmt
		just lint x
		just test '; x'
		just test --config x
		just --command x
		just --shell x build
		task lint
		task test -- -exec x
		deno task test
		composer check
		composer install
		poe check
		pdm run lint
		hatch run check
		tox -e lint`)
}

func TestOnlyAFileNamedAsACheckMayHoldWhatIsNotKnown(t *testing.T) {
	c := newCheckout(t, "\n-- package.json\n{\"scripts\": {\"test\": \"./scripts/fixtures.sh\", \"build\": \"./deploy.sh\"}}")
	for _, name := range strings.Fields("scripts/test.sh tests/run.sh scripts/fixtures.sh scripts/run.sh deploy.sh") {
		c.write(name, "#!/bin/sh\nhomegrown-tool\n")
	}
	c.allows("./scripts/test.sh\nbash tests/run.sh\nnpm test")
	c.asks("./scripts/fixtures.sh\nsh scripts/run.sh\n./deploy.sh\nnpm run build\n./scripts/lint.sh")
}
