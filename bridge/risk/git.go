package risk

import (
	"slices"
	"strings"
)

// Settings whose value git runs.
const gitCommandKeys = "alias.*|core.pager|core.editor|core.sshcommand|core.fsmonitor|core.askpass|pager.*|diff.external|" +
	"*.textconv|*.cmd|*.command|filter.*|credential*.helper|sequence.editor|gpg.program"

// git rates git's own options, and returns the call from its subcommand on.
func (s *scan) git(c call) call {
	own, rest := c.split("-C|-c|--git-dir|--work-tree|--namespace|--config-env")
	for i, arg := range own.args {
		s.touch(arg)
		if !like(arg, "-C|-P|--no-pager|--no-optional-locks|--version") && (i == 0 || own.args[i-1] != "-C") {
			s.medium(changesEnv)
		}
	}
	for _, setting := range own.values("-c") {
		key, value, _ := strings.Cut(setting, "=")
		s.gitSetting(key, value, rest[min(1, len(rest)):])
	}
	c = c.with(rest)
	operands := c.operands("")
	if i := slices.IndexFunc(operands, func(o string) bool { return like(strings.ToLower(o), gitCommandKeys) }); c.is("git config") && i >= 0 && i+1 < len(operands) {
		s.gitSetting(operands[i], operands[i+1], nil)
	}
	// After -- come paths, and checking out a path discards its changes.
	if i := slices.Index(rest, "--"); i > 0 && i < len(rest)-1 && rest[0] == "checkout" {
		s.high(discardsWork)
	}
	if c.is("git show|cat-file") {
		for _, operand := range operands {
			if _, file, found := strings.Cut(operand, ":"); found {
				s.read(file)
			}
		}
	}
	for _, name := range c.values("--output") {
		s.write(name, unknown)
	}
	return c
}

func (s *scan) gitSetting(key, value string, args []string) {
	key = strings.ToLower(key)
	script, isShell := strings.CutPrefix(value, "!")
	if like(key, "alias.*") && !isShell {
		script = "git " + script
	}
	if like(key, gitCommandKeys) {
		s.script(script+" "+quoteAll(args), "")
	}
}

var gitRules = []rule{
	{"git push -f|--force|--force-with-lease|--force-if-includes|--mirror|-d|--delete|--prune !-n", rewritesRemote},
	{"git push .. +*|:*", rewritesRemote},
	{"git push heroku|dokku|production|prod", deploys},
	{"git reset --hard|--merge", discardsWork},
	{"git clean !-n", discardsWork},
	{"git checkout|switch -f|--force|--discard-changes", discardsWork},
	{"git checkout .. .|./*|*/|:/|*.go|*.js|*.jsx|*.ts|*.tsx|*.py|*.rs|*.rb|*.java|*.c|*.h|*.cpp|*.json|*.md|*.y*ml|*.toml|*.css|*.html|*.lock|*.txt !--ours !--theirs !-b", discardsWork},
	{"git restore !--staged|-S", discardsWork},
	{"git restore --worktree|-W", discardsWork},
	{"git rm -f|--force !--cached", discardsWork},
	{"git rm -r . !--cached", deletesMany},
	{"git stash drop|clear", discardsWork},
	{"git worktree remove -f|--force", discardsWork},
	{"git submodule deinit -f|--force", discardsWork},
	{"git checkout-index -f|--force", discardsWork},
	{"git read-tree --reset -u", discardsWork},
	{"git branch -D", losesHistory},
	{"git branch -d|--delete -f|--force", losesHistory},
	{"git branch -f|--force", losesHistory},
	{"git filter-branch|filter-repo|prune", losesHistory},
	{"git reflog expire|delete|drop", losesHistory},
	{"git gc --prune=now|--prune=all", losesHistory},
	{"git update-ref -d|--stdin", losesHistory},
	{"git update-ref refs/heads/*|head", losesHistory},
	{"git lfs migrate import|export", losesHistory},
	{"git-filter-repo|bfg", losesHistory},
	{"git credential|credential-* fill|get", readsSecrets},
	{"git config .. credential.helper store*", changesSecrets},
	{"git config --global|--system .. core.hookspath|core.sshcommand|core.fsmonitor|init.templatedir|url.*insteadof *", plantsCode},
	{"git config .. core.hookspath|core.fsmonitor|core.sshcommand /*|~*", plantsCode},
	{"hg strip|purge|rollback|prune", losesHistory},
	{"hg revert|update|up -a|--all|-C|--clean", discardsWork},
	{"hg push -f|--force", rewritesRemote},
	{"svn revert", discardsWork},
	{"svn delete|del|rm *://*", deletesRemote},

	{"gh|glab repo|release|issue|gist|run|secret|variable|ssh-key|gpg-key|codespace|project|label|cache delete|delete-asset|remove", deletesRemote},
	{"gh|glab repo archive|rename|transfer", deletesRemote},
	{"gh repo sync --force", rewritesRemote},
	{"gh|glab api -X=delete|--method=delete", deletesRemote},
	{"gh api -X=put|-X=patch|--method=put|--method=patch *collaborators*|*protection*|*git/refs*", changesAccounts},
	{"gh repo edit --visibility", publishes},
	{"gh repo|gist create --public", publishes},
	{"gh|glab release create|upload", publishes},
	{"gh workflow run *deploy*|*release*|*publish*", deploys},
	{"gh pr merge --admin", rewritesRemote},
	{"gh secret set", changesSecrets},
	{"gh ssh-key add", changesAccounts},
	{"gh repo deploy-key add|delete", changesAccounts},
}
