package risk

const (
	dockerLists = "[-a|-q|-s|-l|-n|-f|--all|--quiet|--size|--latest|--last|--filter|--format|--no-trunc|--digests|--services|--status]"
	dockerLogs  = "[-f|-n|-t|--follow|--tail|--since|--until|--timestamps|--no-color|--no-log-prefix]"
	// A semicolon starts another tmux command, and #(…) in a format runs one in a shell.
	oneTmuxCommand = " !*;*|*#(*|*#{e*|*#{t*"
)

// listingRules are readers too: versions, listings and syntax checks. They are
// kept apart since they say nothing of what else their programs can do.
var listingRules = []rule{
	{"docker|docker-compose|helm|cargo|gh|glab|uv|bazel|hugo|zig|ruff|tofu|kind|minikube|openssl|rclone|golangci-lint version $ [--short]", onlyReads},
	{"docker compose|buildx version $ [--short]", onlyReads},
	{"kubectl version $ --client [--client|--short]", onlyReads},
	{"cargo|rustc|rustup|tmux|ssh|pip|uv|psql|mypy -V $ [-V]", onlyReads},
	{"bun|tsc|docker|lua|nginx|gem|elixir|deno -v $ [-v]", onlyReads},
	{"javac|kotlinc|ffmpeg|xcodebuild -version $ [-version]", onlyReads},

	{"docker ps|images|info|port|top " + dockerLists, onlyReads},
	{"docker container|image|volume|network|context|compose ls|list|ps|images " + dockerLists, onlyReads},
	{"docker-compose ps|images|ls " + dockerLists, onlyReads},
	{"docker system df $ [-v]", onlyReads},
	{"docker stats [-a|--no-stream|--format]", onlyReads},
	{"docker|docker-compose logs " + dockerLogs, onlyReads},
	{"docker compose|container logs " + dockerLogs, onlyReads},
	{"tmux ls|lsp|lsw|lsc|list-sessions|list-windows|list-panes|list-clients|list-keys|has-session|has [-a|-s|-t|-F]" + oneTmuxCommand, onlyReads},
	{"tmux capture-pane|capturep -p [-p|-t|-e|-J|-N]" + oneTmuxCommand, onlyReads},
	{"screen -ls|-list $ [-ls|-list]", onlyReads},
	{"npm|pnpm ls|list|why|explain|root|prefix [-g|-a|-r|--global|--depth|--all|--json|--long|--parseable|--omit|--prod|--dev]", onlyReads},
	{"pip list [-v|-e|--format|--user|--local|--editable|--not-required]", onlyReads},
	{"uv pip list|freeze|show [--format]", onlyReads},
	{"uv|conda|mamba|micromamba|rustup|dotnet tool|env|toolchain|target|component list [--installed|--json|-g]", onlyReads},
	{"brew|gem|pipx|conda|mamba|micromamba|ollama|nvm|fnm|asdf|volta list|ls [-1|--versions|--formula|--cask|--short|--local|--json]", onlyReads},
	{"pyenv|rbenv|nodenv versions|version $ [--bare]", onlyReads},
	{"dotnet --info|--list-sdks|--list-runtimes $ [--info|--list-sdks|--list-runtimes]", onlyReads},

	{"node -c|--check * $ [-c|--check]", onlyReads},
	{"ruby -c * $ [-c|-w]", onlyReads},
	{"php -l * [-l]", onlyReads},
	{"luac -p * [-p]", onlyReads},
	{"shellcheck * [-x|-a|-s|-S|-e|-f|--shell|--severity|--exclude|--format|--external-sources]", onlyReads},
	{"xmllint --noout * [--noout|--nonet] !*:*", onlyReads},
}
