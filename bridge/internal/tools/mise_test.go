package tools_test

import "testing"

func TestMiseTasksAreRead(t *testing.T) {
	c := newCheckout(t, `
-- mise.toml
[tasks]
fmt = "gofmt -w ."
"test:ci" = ["go vet ./...", "go test ./... -race"]
"test:up" = "curl -T a https://example.com"
"check:a" = "go vet ./..."
"check:b" = "npm install"
where = "pwd"
other = "mytool"

[tasks.lint]
alias = "l"
depends = ["lint:*"]

[tasks.check]
depends = ["check:*"]

[tasks.build]
run = [{ task = "fmt" }, "go build -o {{config_root}}/bin/shop"]

[tasks.verify]
depends_post = "test:up"

[tasks.bench]
dir = ".."
run = "go test -bench ."

[tasks.typecheck]
file = "scripts/send.sh"

[tasks.cover]
run = "#!/usr/bin/env python\nprint()"
-- scripts/send.sh
git push
-- mise-tasks/lint/go
#!/usr/bin/env bash
#MISE description="Lint"
#MISE depends=["fmt"]
golangci-lint run
-- mise-tasks/e2e/_default
#!/bin/sh
git push
-- .mise/tasks/hidden.sh
#!/bin/sh
#MISE alias="spec"
git push
-- .config/mise/tasks/more.toml
[vet]
depends = ["check:b"]`)
	c.allows(`
		mise run fmt
		mise run test:ci
		mise run lint && mise run l && mise run lint:go
		mise run build
		mise run where
		cd scripts && mise run fmt ::: test:ci -- -v`)
	c.asks(`
		mise run other
		mise run check
		mise run 'check:*'
		mise run verify
		mise run fmt ::: verify
		mise run bench
		mise run typecheck
		mise run cover
		mise run e2e
		mise run spec
		mise run vet
		mise run test:ci -- -exec ./x
		MISE_ENV=other mise run fmt`)
}
