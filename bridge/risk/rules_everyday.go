package risk

// everydayRules only choose the reason for a medium. They also tell programs
// that are known from those whose arguments are guessed at.
var everydayRules = []rule{
	{"git push", pushes},
	{"git fetch|pull|clone|ls-remote", usesNetwork},
	{"git", changesRepo},
	{"npm|pnpm|yarn|bun|pip|pipx|uv|poetry|pipenv|conda|mamba|micromamba|gem|bundle|cargo|go|composer|brew|apt|apt-get|dnf|yum|apk " +
		"install|i|ci|add|get|sync|update|upgrade|remove|uninstall|require", installs},
	{"npm|pnpm|yarn|bun|deno|go|cargo|make|just|task|rake|cmake|ninja|meson|bazel|mvn|mvnw|gradle|gradlew|dotnet|swift|xcodebuild|" +
		"gcc|g++|cc|clang|rustc|javac|java|tsc|vite|webpack|next|esbuild|pytest|unittest|jest|vitest|mocha|playwright|cypress|rspec|phpunit|" +
		"tox|nox|eslint|prettier|biome|ruff|black|isort|mypy|pyright|flake8|pylint|gofmt|golangci-lint|rubocop|shellcheck|pre-commit|" +
		"python|node|ruby|perl|php|uvicorn|gunicorn|venv|npx|uvx|nx|turbo|rails", builds},
	{"rm|rmdir|unlink|trash", removes},
	{"mkdir|touch|cp|mv|ln|install|tee|patch|chmod|chown|chgrp|tar|zip|unzip|gzip|gunzip|sed|mktemp|vi|vim|nvim|nano|code|open", writesFiles},
	{fetchers + "|" + senders + "|ssh|scp|rsync|gh|glab|aws|gcloud|az|kubectl|helm", usesNetwork},
	{sqlClients + "|" + documentClients + "|" + redisClients + "|pg_dump|mysqldump|createdb", usesData},
	{"kill|pkill|killall", signals},
	{"man|tldr|help|info|whatis|apropos|say|logger|ssh-add|ssh-keygen|ssh-agent|openssl|sudo|env|find|xargs|eval|unset|wait", mayChange},
}
