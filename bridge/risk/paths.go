package risk

import (
	"path"
	"strings"
)

// Patterns for paths as resolve gives them, with a slash added at each end so
// that "*/.ssh/*" matches the folder as well as what it holds.
const (
	// kiroPaths are high even to look at.
	kiroPaths = "*/.config/kirohook/*|*/kirohook*.sock/|*/kirohook/*.sock/|*/kirohook.db*|" +
		"*/opencode/plugin*/kiro-hook*|*/.opencode/plugin*/kiro-hook*|*/launchagents/*kirohook*|*/systemd/*kirohook*"
	// So is kiroState, except for the files that a person sent to the agent.
	kiroState, attachedPaths = "*/state/kirohook/*", "*/state/kirohook/attachments/*"

	secretPaths = "*/.ssh/*|*/id_rsa*|*/id_ed25519*|*/id_ecdsa*|*/id_dsa*|*/.aws/*|*/.azure/*|*/.config/gcloud/*|*/.kube/*|" +
		"*/kubeconfig/|*/.gnupg/*|*/.netrc/|*/_netrc/|*/.pgpass/|*/.my.cnf/|/~/.npmrc/|*/.pypirc/|*/.git-credentials/|" +
		"*/.docker/config.json/|*/.config/gh/*|*/.config/hub/|*/glab-cli/*|*/.cargo/credentials*|*/.gem/credentials/|" +
		"*/.vault-token/|*/.terraformrc/|*/credentials.tfrc.json/|*/.password-store/*|*/keychains/*|*/keyrings/*.keyring/|" +
		"*/rclone.conf/|*/.s3cfg/|*/.boto/|*/.oci/*|*/doctl/*|*/.fly/*|*/.config/op/*|*/sops/age/*|/~/.m2/settings*|/~/.gradle/gradle.properties/|" +
		"*/opencode/auth.json/|*/.codex/auth.json/|*/.openclaw/|*/.openclaw/openclaw.json*|*/.openclaw/credentials/*|*/auth-profiles.json/|" +
		"*/huggingface/token/|*/.credentials.json/|*/credentials.json/|*/client_secret*.json/|*/service*account*.json/|*/*-key.json/|" +
		"*/credentials.y*ml/|*/.authinfo*|*/.mylogin.cnf/|*/.databrickscfg/|*/.wrangler/config/*|*/com.vercel.cli/*|*/.config/stripe/*|*/secrets.y*ml/|*/secrets.json/|*/secrets.toml/|*/.secrets/*|*/run/secrets/*|*/.htpasswd/|*.tfstate/|*/terraform.tfvars/|*secret*.tfvars/|" +
		"*.pem/|*.key/|*.p12/|*.pfx/|*.p8/|*.ppk/|*.jks/|*.keystore/|*.kdbx/|*/wallet.dat/|*/.ethereum/*|*/solana/id.json/|" +
		"*/login data/|*/chrome/*/cookies/|*/library/cookies/*|*/cookies.sqlite/|*/logins.json/|*/key4.db/|" +
		"*/etc/shadow*|*/etc/gshadow*|*/etc/master.passwd/|*/etc/sudoers*|*/etc/ssh/*_key/|*/ssl/private/*|*/dslocal/*|/proc/*/environ/|" +
		"/etc/wireguard/*|/etc/kubernetes/*.conf/|*/k3s.yaml/|/~/.aliyun/*|/~/.tccli/*|/~/.ossutilconfig/|/~/.cos.*|*/github-copilot/*.json/|" +
		"/~/.bundle/config/|/~/.yarnrc.yml/|*/.sentryclirc/|*/kaggle.json/|*/.dbt/profiles.yml/|/~/*/netlify/config.json/|" +
		"/~/.*/auth.json/|/~/.*creds.json/|/~/.*/credentials/|/~/.*/credentials.toml/|/~/.*/token/|/~/.*token.json/|/~/.*tokens.json/|" +
		"/~/.*_history/|" + envFiles
	// Too many tools keep a token among their settings to list them all.
	toolSettings = "/~/.*.json/|/~/.*.yaml/|/~/.*.yml/|/~/.*.toml/|/~/.*.ini/|/~/.*.cfg/|/~/library/application support/*"
	envFiles     = "*/.env/|*/.env.*|*.env/|*/.dev.vars/"
	publicPaths  = "*.pub/|*/known_hosts*|*/.ssh/config/|*/authorized_keys*|*/.aws/config/|*example*/|*.sample/|*.template/|*.dist/|" +
		"*.defaults/|*.schema/|*.d.ts/|*cert*.pem/|*chain.pem/|*/ca*.pem/|*pub*.pem/|*pub*.key/|*/certs/*bundle*|*/testdata/*|*/fixtures/*|" +
		"*/process.env/|*/import.meta.env/"

	scratchPaths = "/tmp/*|/var/tmp/*|/var/folders/*|*/tmp/*|*/temp/*|*/.cache/*|*/caches/*|*/node_modules/*|*/build/*|*/dist/*|" +
		"*/target/*|*/out/*|*/coverage/*|*/__pycache__/*|*.log/|*.tmp/|*.bak/|*.orig/|*.rej/|*.out/|*.swp/|*.pid/|*~/|" +
		"*.o/|*.pyc/|*.class/|*.tsbuildinfo/|*.map/|*.prof/|*.test/|*.tgz/|*/test*.db/"
	rebuiltFiles  = "*.pyc|*.pyo|*.o|*.class|.DS_Store|__pycache__"
	dataPaths     = "*.db/|*.sqlite/|*.sqlite3/|*.rdb/|*.mdb/|*.duckdb/|*.dump/|*.tfstate/|*.vmdk/|*.qcow2/|*/backup*"
	documentPaths = "*.doc/|*.docx/|*.xls/|*.xlsx/|*.pptx/|*.pdf/|*.pages/|*.numbers/|*.psd/|*.heic/|*.mov/|/~/pictures/*|/~/movies/*|/~/library/*"
	samplePaths   = "*/testdata/*|*/fixtures/*|*/__fixtures__/*"

	harmlessDevices = "/dev/null|/dev/stdout|/dev/stderr|/dev/tty|/dev/fd/*"
)

// guardedPaths are high to change.
var guardedPaths = []rule{
	{"*/opencode.json*|*/.config/opencode/*|*/.local/share/opencode/*|*/.opencode/|*/.opencode/plugin*|*/.opencode/agent*|*/.opencode/tool*|" +
		"*/.openclaw/*|*/openclaw.json*|*/.claude/settings*|*/.codex/config.toml/|/~/*bin/kirohook/|/usr/*bin/kirohook/|/opt/*bin/kirohook/", tampers},
	{blockDevices, wipesDisk},
	{"/proc/sysrq-trigger/", stopsMachine},
	{"*/.ssh/*|*/authorized_keys*|/etc/passwd/|/etc/shadow/|/etc/group/|/etc/sudoers*|/etc/pam.d/*", changesAccounts},
	{"/~/.bashrc/|/~/.bash_profile/|/~/.bash_log*|/~/.bash_aliases/|/~/.profile/|/~/.zshrc/|/~/.zshenv/|/~/.zprofile/|/~/.config/zsh/*|*/.config/nushell/*|/~/.zlog*|/~/.*shrc/|" +
		"/~/.login/|/~/.xinitrc/|/~/.xprofile/|/~/.xsession*|/~/.pam_environment/|*/.config/fish/*|*/.oh-my-zsh/custom/*|*/.config/autostart/*|" +
		"*/.config/systemd/*|*/.config/environment.d/*|*/library/launchagents/*|*/library/launchdaemons/*|*/library/startupitems/*|" +
		"/etc/cron*|/var/spool/cron/*|/etc/profile*|/etc/systemd/*|/etc/init.d/*|/etc/rc.local/", changesLogin},
	{"*/.git/hooks/*|*/.git/config/|/~/.gitconfig/|/~/.config/git/config/", plantsCode},
	{"*/.git/|*/.git/objects/*|*/.git/refs/*|*/.git/logs/*|*/.git/head/|*/.git/index/|*/.git/packed-refs/", losesHistory},
	{"/~/.*_history/|/var/log/*", erasesTraces},
	{"//|/etc/*|/bin/*|/sbin/*|/lib/*|/lib64/*|/boot/*|/sys/*|/proc/*|/usr/|/usr/bin/*|/usr/sbin/*|/usr/lib*|/usr/share/*|/usr/local/|" +
		"/usr/local/*bin/*|/var/|/var/lib/*|/var/db/*|/system/*|/library/*|/applications/*|*/com.apple.tcc/*", changesSystem},
}

// resolve joins a path to a folder, in lower case, with any home folder as ~.
func resolve(dir, name string) string {
	name = strings.ToLower(name)
	if !like(name, "/*|~*") {
		name = dir + "/" + name
	}
	if rest, inHome := strings.CutPrefix(name, "~"); inHome {
		_, rest, _ = strings.Cut(rest, "/")
		name = "/home/user/" + rest
	}
	name = path.Clean(name)
	if like(name, "/private/*") {
		name = strings.TrimPrefix(name, "/private")
	}
	switch parts := strings.SplitN(name, "/", 4); {
	case like(name, "/home/*|/users/*"):
		return path.Join(append([]string{"~"}, parts[3:]...)...)
	case like(name, "/root|/root/*"):
		return "~" + name[len("/root"):]
	}
	return name
}

func under(resolved, patterns string) bool {
	return like("/"+strings.TrimPrefix(certain(resolved), "/")+"/", patterns)
}

// places returns what a path may mean. The path as written always counts, so
// that a cd never lowers a rating.
func (s *scan) places(name string) []string {
	places := []string{resolve(".", name)}
	for _, dir := range s.values["PWD"] {
		if s.spend(len(dir)+len(name)+wordCost/2) && dir != "." && !like(name, "/*|~*") {
			places = append(places, resolve(dir, name))
		}
	}
	return places
}

func isSecret(resolved string) bool {
	// A pattern such as *.env* matches the name that is left without its stars.
	bare := path.Join(path.Dir(resolved), strings.ReplaceAll(path.Base(resolved), "*", ""))
	return (under(resolved, secretPaths) || bare != resolved && under(bare, secretPaths)) && !under(resolved, publicPaths) ||
		globs(resolved, "~/.ssh/id_rsa", "~/.ssh/id_ed25519", "~/.aws/credentials", "~/.netrc", "/etc/shadow", ".env", ".env.local")
}

// secretSample returns a credential's name if a filter of names, such as grep's --include,
// picks that out, and else the filter. Unlike the shell's, its * matches a leading dot.
func secretSample(filter string) string {
	matches := func(name string) bool {
		ok, _ := path.Match(strings.ToLower(path.Base(filter)), name)
		return ok
	}
	for _, name := range []string{".env", "id_rsa", "id_ed25519", ".netrc"} {
		if len(filter) <= 256 && matches(name) && !matches(".git") && !matches("main") {
			return name
		}
	}
	return filter
}

func isKiro(resolved string) bool {
	return under(resolved, kiroPaths) || under(resolved, kiroState) && !under(resolved, attachedPaths) ||
		globs(resolved, "~/.config/kirohook/config.toml", "~/.local/state/kirohook/kirohook.db") ||
		!strings.HasSuffix(resolved, "/*") && globs(resolved, "~/.config/kirohook", "~/.local/state/kirohook")
}

// globs reports whether a shell pattern would match one of the paths.
func globs(pattern string, paths ...string) bool {
	if !strings.ContainsAny(pattern, "*?[") || len(pattern) > 256 {
		return false
	}
	for _, p := range paths {
		if ok, _ := path.Match(pattern, p); ok && strings.Count("/"+pattern, "/.") == strings.Count("/"+p, "/.") {
			return true
		}
	}
	return false
}

// guarded says why changing the path is high, if it is.
func guarded(resolved string) (reason, bool) {
	if resolved == "." || resolved == "~/.ssh/known_hosts" || !known(resolved) && strings.Trim(certain(resolved), "/.") == "" {
		return nil, false
	}
	// What follows an unknown folder is not at the root.
	if first, _, _ := strings.Cut(resolved, "/"); first != "" && first != "~" {
		resolved = "project/" + resolved
	}
	if isKiro(resolved) {
		return tampers, true
	}
	for _, r := range guardedPaths {
		if under(resolved, r.pattern) {
			return r.why, true
		}
	}
	if like(resolved, "~/*") && under(resolved, "/~/.*") && isSecret(resolved) && !under(resolved, envFiles) {
		return changesSecrets, true
	}
	return nil, false
}

// isPersonal reports whether a path is the home folder, or lies directly in it
// or in one of its usual folders. Deeper paths are mostly projects.
func isPersonal(resolved string) bool {
	return resolved == "~" || like(path.Dir(resolved), "~|~/documents|~/desktop|~/pictures|~/movies|~/music|~/library|/|/volumes/*") &&
		!like(resolved, "/volumes/*/*/*")
}
