package places

import (
	"os"
	"path"
	"strings"
)

// Each list holds names in lower case, with spaces between them.
const (
	agentNames = "opencode.json opencode.jsonc .opencode oh-my-open*.json* agents.md agents.*.md agent.md claude.md claude.*.md " +
		"gemini.md qwen.md crush.md .claude .claude.json .claude-plugin .agents .agent .codex .gemini .qwen .cursor .cursorrules " +
		".windsurf .windsurfrules .clinerules .roo .roorules .roomodes .kiro .kilocode .continue .junie .amazonq .augment .trae " +
		".aider* .goosehints .crush.json crush.json .mcp.json mcp.json copilot-instructions.md .openclaw openclaw.json .kirohook* kiro-hook.js"
	gitNames = ".git .gitconfig .gitmodules .husky .huskyrc* husky.config.* .githooks .git-hooks githooks .hooks lefthook*.y*ml " +
		".lefthook* lefthook*.toml lefthook*.json .pre-commit-config.y*ml .pre-commit-hooks.y*ml prek.toml .overcommit.yml " +
		".simple-git-hooks.* simple-git-hooks.* .lintstagedrc* lint-staged.config.* .cargo-husky"
	ciNames = ".gitlab-ci.y*ml *.gitlab-ci.y*ml .gitlab .circleci .ci .buildkite .travis.yml .drone.y*ml .woodpecker* .gitea .forgejo " +
		"jenkinsfile jenkinsfile.* azure-pipelines*.y*ml .azure-pipelines bitbucket-pipelines.yml appveyor.yml .appveyor.yml " +
		".cirrus.yml .semaphore .teamcity .tekton cloudbuild.y*ml buildspec.y*ml codemagic.yaml bitrise.yml"
	// A shell runs these as soon as someone enters the folder.
	shellNames = ".envrc .direnv"
	// proseOnGitHub is all in .github that no program acts on.
	proseOnGitHub = "issue_template* pull_request_template* discussion_template readme* contributing* code_of_conduct* security.md support.md funding.yml"

	oftenLinked = "AGENTS.md CLAUDE.md opencode.json opencode.jsonc .opencode .claude .mcp.json .husky .git/hooks .github"

	publicAtHome = ".cargo/registry .cargo/git/checkouts .rustup .m2/repository .gradle/caches/modules-2 .nvm/versions .pyenv/versions " +
		".rbenv/versions .asdf/installs .sdkman/candidates .local/lib .local/share/mise/installs .local/share/uv/python " +
		".bun/install/cache .hex/packages .pub-cache/hosted .nuget/packages .cache/go-build .local/share/opencode/tool-output"
	publicHidden = ".venv .pnpm .bin .github .gitignore .gitattributes .editorconfig .golangci.y*ml .eslintrc* .prettierrc* .nvmrc .tool-versions"
	publicSystem = "/etc/os-release /etc/lsb-release /etc/debian_version /etc/alpine-release /etc/shells /etc/timezone /proc/cpuinfo " +
		"/proc/meminfo /proc/loadavg /proc/uptime /proc/version /library/developer /library/frameworks /library/java"
	privateSystem = "/etc /proc /sys /dev /var /run /root /boot /library /system/volumes /cores /usr/local/var /opt/homebrew/var"
)

func governing(folded string) bool {
	names := strings.Split(folded, "/")
	for i, name := range names {
		if name == ".github" && (i+1 == len(names) || !among(names[i+1], proseOnGitHub)) ||
			among(name, agentNames) || among(name, gitNames) || among(name, ciNames) || among(name, shellNames) {
			return true
		}
	}
	return false
}

// holdsHooks reports whether a path is in the folder that the project's core.hooksPath names.
func (m *Map) holdsHooks(real string) bool {
	if m.hooks == nil {
		m.hooks = new(m.hooksPath())
	}
	return Within(Fold(real), Fold(*m.hooks))
}

func (m *Map) hooksPath() string {
	settings := m.Resolve(Folder{Path: m.Project}, ".git/config")
	if !settings.IsFile() || settings.Info.Size() > 1<<20 {
		return ""
	}
	text, _ := os.ReadFile(settings.Real)
	for line := range strings.Lines(string(text)) {
		if key, value, _ := strings.Cut(line, "="); strings.EqualFold(strings.TrimSpace(key), "hooksPath") {
			return m.Resolve(Folder{Path: m.Project}, strings.Trim(strings.TrimSpace(value), `"`)).Real
		}
	}
	return ""
}

func among(name, patterns string) bool {
	for pattern := range strings.FieldsSeq(patterns) {
		if pattern == name {
			return true
		}
		if strings.Contains(pattern, "*") {
			if matched, _ := path.Match(pattern, name); matched {
				return true
			}
		}
	}
	return false
}
