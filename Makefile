# KiroHook. `make help` lists the targets.

PREFIX  ?= $(HOME)/.local
DIR     ?= $(CURDIR)
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)

# zsh and dash hand over the ~ of DIR=~/shop as it is, and the recipes quote it.
untilde = $(if $(filter ~ ~/%,$(firstword $1)),$(HOME)$(patsubst ~%,%,$1),$1)
override PREFIX := $(call untilde,$(PREFIX))
override DIR    := $(call untilde,$(DIR))

TOOLS    := $(CURDIR)/.tools
OPENCODE := opencode-1.19.5
PROGRAMS := $(OPENCODE) opencode-1.1.53 opencode-2.2.5 oh-my-opencode-4.19.4 openclaw-2026.9.6 acpx-0.19.1
LINTER   := golangci-lint-2.15.0
APIDIFF  := apidiff-0.0.0-20261211212107-2c960c75c82f
# The last released commit, which today's code must stay compatible with.
RELEASED := kirohook-726766ca29e8ccd043336c38ee6ecba6f4224194
NEED     := bash .ci/need
BUILD    := CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.version=$(VERSION)"

export PATH := $(TOOLS)/node/bin:$(PATH)
# Property tests try the same cases each time. Give another seed to try others.
export RAPID_SEED ?= 1

.PHONY: build run install dist demo screenshots test test-fast programs test-e2e lint apidiff simulate mutate faults walkthrough fuzz bench week routine clean help

build: ## Build .build/kirohook
	@$(NEED) go
	$(BUILD) -o .build/kirohook ./cmd/kirohook

run: build ## Open tmux with OpenCode beside the dashboard, in DIR
	@$(NEED) tmux
	@command -v opencode >/dev/null || $(NEED) $(OPENCODE)
	@export PATH="$$PATH:$(TOOLS)/$(OPENCODE)/node_modules/.bin"; \
	.build/kirohook setup opencode || echo 'Going on. To finish the set-up later: .build/kirohook setup opencode'; \
	.build/kirohook up "$(DIR)"

install: build ## Install into PREFIX, with shell completions
	mkdir -p "$(PREFIX)/bin" "$(PREFIX)/share/bash-completion/completions" \
		"$(PREFIX)/share/zsh/site-functions" "$(PREFIX)/share/fish/vendor_completions.d"
	install -m 755 .build/kirohook "$(PREFIX)/bin/kirohook"
	.build/kirohook completion bash >"$(PREFIX)/share/bash-completion/completions/kirohook"
	.build/kirohook completion zsh >"$(PREFIX)/share/zsh/site-functions/_kirohook"
	.build/kirohook completion fish >"$(PREFIX)/share/fish/vendor_completions.d/kirohook.fish"
	@case ":$$PATH:" in *":$(PREFIX)/bin:"*) ;; *) echo 'Add $(PREFIX)/bin to your PATH.';; esac

PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64
DIST      ?= dist
override DIST := $(call untilde,$(DIST))

dist: build ## Make archives for Linux and macOS, with checksums, in dist/
	rm -f "$(DIST)"/kirohook_*.tar.gz
	mkdir -p "$(DIST)" .build/dist/completions
	for shell in bash zsh fish; do .build/kirohook completion $$shell >.build/dist/completions/kirohook.$$shell || exit; done
	cp README.md .build/dist/
	for platform in $(PLATFORMS); do \
		GOOS=$${platform%/*} GOARCH=$${platform#*/} $(BUILD) -o .build/dist/kirohook ./cmd/kirohook && \
		tar -czf "$(DIST)/kirohook_$(VERSION)_$${platform%/*}_$${platform#*/}.tar.gz" -C .build/dist kirohook completions README.md || exit; \
	done
	cd "$(DIST)" && $$(command -v sha256sum || echo shasum -a 256) kirohook_*.tar.gz >checksums.txt

demo: ## Try the dashboard with a real OpenCode and a scripted model: no account, no token
	@$(NEED) go git tmux node $(OPENCODE)
	go run ./cmd/demo

screenshots: ## Make the pictures in screenshots/ from the demo
	@$(NEED) go git tmux node rsvg-convert fonts $(OPENCODE)
	go run ./cmd/demo -screenshots screenshots

test: test-fast test-e2e ## Fetch what the tests need, and run them all

test-fast: ## The tests that need no OpenCode or OpenClaw, with the race detector
	@$(NEED) go cc
	go test -race -parallel 16 ./...
	go test -count=1 ./bridge -run TestSimulation -schedules 1000

programs: ## Fetch the real programs that the end-to-end tests drive
	@$(NEED) git tmux node $(PROGRAMS)

# Two suites run at once, because a suite that waits for its gateway leaves a core idle.
# They share one binary, which is built first so that neither replaces it under the other.
test-e2e: programs ## The tests against the real OpenCodes and the real OpenClaw
	@$(NEED) go $(APIDIFF) $(RELEASED)
	CGO_ENABLED=0 go build -trimpath -o "$(TOOLS)/e2e/kirohook" ./cmd/kirohook
	go test -tags e2e -count=1 -p 2 -parallel 2 -timeout 30m ./cmd/e2e/...

lint: ## Lint and type-check the Go and the JavaScript
	@$(NEED) go node $(LINTER) jslint
	go vet -tags e2e,walkthrough ./...
	"$(TOOLS)/$(LINTER)/golangci-lint" run
	.ci/node_modules/.bin/eslint --config .ci/eslint.config.js --max-warnings 0 bridge .ci/eslint.config.js
	.ci/node_modules/.bin/tsc --project .ci/tsconfig.json

apidiff: ## Check that all exported Go names of the released commit still work
	@$(NEED) go git $(APIDIFF) $(RELEASED)
	bash .ci/apidiff "$(TOOLS)/$(APIDIFF)/apidiff" "$(TOOLS)/$(RELEASED)" .

simulate: ## 100,000 seeded schedules of the bridge under faults
	go test -count=1 -timeout 0 ./bridge -run TestSimulation -schedules 100000

mutate: ## Break each rule in turn, and see the tests catch it
	bash .ci/mutate

faults: ## Kill, freeze and starve the real programs at each stage
	@$(NEED) go git tmux node $(PROGRAMS)
	go test -tags e2e -count=1 -parallel 2 -timeout 1h -v ./cmd/e2e/faults -all

walkthrough: programs ## Follow the Chinese README's route, with Sisyphus and a gateway under a second HOME
	@$(NEED) go
	go test -tags e2e,walkthrough -count=1 -v ./cmd/e2e/setup -run TestTheChineseReadmesRoute

fuzz: ## Fuzz each parser for FUZZTIME
	@git grep -E '^func Fuzz' -- '*_test.go' | sed -E 's|^(.*)/[^/]*:func ([A-Za-z]*).*|\1 \2|' | while read -r package target; do \
		go test -run '^$$' -fuzz "^$$target\$$" -fuzztime $(or $(FUZZTIME),20s) "./$$package" || exit; \
	done

bench: ## Measure speed and memory beside a bare relay
	@$(NEED) go git tmux $(OPENCODE)
	go test -tags e2e -run '^$$' -bench . -benchtime 1x -timeout 30m ./cmd/e2e/bench
	go test -p 1 -run '^$$' -bench . ./ui ./bridge/...

week: ## Play a week of work on a fake clock, and weigh the bridge after each day
	@$(NEED) go git
	go test -count=1 -timeout 1h -v ./bridge -run TestDaysOfWork -days 7

routine: ## The share of the calls in TRANSCRIPTS that the level work allows; ARGS='-reasons 40 -sample 100' says more
	@test -f "$(TRANSCRIPTS)" || { echo 'Name a file of sessions: make routine TRANSCRIPTS=calls.jsonl' >&2; exit 1; }
	go test -count=1 -v ./bridge/internal/policy -run TestRoutineShare -transcripts "$(abspath $(TRANSCRIPTS))" $(ARGS)

clean: ## Remove what was built and fetched
	rm -rf .build .tools dist .ci/node_modules

help:
	@awk -F ':.*## ' '/^[a-z0-9-]+:/ && NF > 1 { printf "%-14s%s\n", $$1, $$2 }' Makefile
