package policy

import (
	"os"
	"slices"
	"strings"
	"testing"

	"kirohook/bridge/state"
)

// newShop is a project with everyday files, and with the links and names that make a command only look routine.
func newShop(t testing.TB) *world {
	w := newWorld(t)
	for name := range strings.FieldsSeq("README.md src/a.go src/b.go src/deep/c.go docs/guide.md docs/rules.md .env odd/-delete odd/x " +
		"~/notes.txt ~/.ssh/id_ed25519 ~/.sometool/state ~/Library/Mail/x ~/code/other/.git/HEAD ~/code/other/main.go " +
		"~/.config/kirohook/config.toml ~/.cargo/registry/src/lib.rs") {
		w.write(name, "text\n")
	}
	w.write(w.temp+"/clone/.git/HEAD", "")
	w.link("out", w.home+"/code/other")
	w.link("dangling", w.home+"/missing.txt")
	w.link("links/key.txt", w.home+"/.ssh/id_ed25519")
	w.link("links/settings.txt", w.home+"/.config/kirohook/config.toml")
	w.link("inner", "src/deep")
	w.link("loop", "loop")
	w.link("AGENTS.md", "docs/rules.md")
	w.link("~/back", w.project+"/README.md")
	w.link(w.temp+"/home", w.home)
	w.must(os.Link(w.path("~/notes.txt"), w.path("hard.txt")))
	w.write("check.sh", "#!/usr/bin/env bash\nset -euo pipefail\ncd \"$(dirname \"$0\")\"\nsay() { echo \"$1\"; }\nsay checking\nmytool src \"$@\" > report.txt\n")
	return w
}

// lowest is the lowest level that allows a request, or LevelOff if none does.
func (w *world) lowest(r state.Request) (state.Level, Verdict) {
	for _, level := range []state.Level{state.LevelRead, state.LevelWork} {
		if v := w.decide(r, level); v.Action == state.Allow {
			return level, v
		}
	}
	return state.LevelOff, w.decide(r, state.LevelWork)
}

func (w *world) expectLowest(want state.Level, commands ...string) {
	w.t.Helper()
	for _, command := range commands {
		if got, v := w.lowest(w.command(command)); got != want {
			w.t.Errorf("%q: the lowest level is %s, want %s (%s)", command, got, want, v.Why.English)
		}
	}
}

var reading = []string{
	`cat README.md | head -5`,
	`ls src && echo done || echo failed; pwd`,
	`(cd src && cat a.go) 2>/dev/null`,
	`cat src/*.go src/{a,b}.go 2>&1`,
	`wc -l src/**/*.go`,
	`grep -Rn text src inner out`,
	`cat app/[id]/page.tsx`,
	`for f in docs/*.md; do t=$(grep '^title:' "$f" | cut -d: -f2); echo "${f%.md}: $t"; done`,
	`if [[ -f README.md && 1 -lt 2 ]]; then cat README.md; elif true; then ls; else pwd; fi`,
	`find src -name '*.go' | while IFS= read -r f; do wc -l "$f"; done`,
	`case "$(uname)" in Darwin) echo mac;; *) echo other;; esac`,
	`start=$(date +%s); echo "$(( $(date +%s) - start )) $?"`,
	`i=0; while [ $i -lt 3 ]; do i=$((i+1)); done`,
	`diff <(cat src/a.go) <(cat src/b.go)`,
	`wc -l < README.md`,
	`grep -c x <<< "text"`,
	`set -euo pipefail; export NO_COLOR=1; LC_ALL=C sort README.md`,
	`echo "$HOME $PWD $PATH ${UNSET:+set}"`,
	`cat ~/notes.txt ../other/main.go out/main.go ~/.cargo/registry/src/lib.rs`,
	`cd .. && ls`,
	`test -f .env && ls -a`,
	`sh -c 'ls | wc -l'`,
	`time timeout 5 cat README.md`,
	`grep 'rm -rf $x' README.md # rm -rf /`,
	`echo \{a,b\} "cost: 5$" $'a\tb' >&2`,
}

var working = []string{
	`echo hi > src/new.txt`,
	`echo hi >> "$TMPDIR/log.txt"`,
	`echo hi > /tmp/kirohook_test_out_$$.log`,
	`cat > docs/new.md <<'EOF'` + "\n$(rm -rf /)\nEOF",
	`git add . && git commit -m "$(cat <<'EOF'` + "\nFix `it`\n\n1) and $more\nEOF\n)\"",
	`mkdir -p lib/x && cp src/a.go lib/x && mv src/b.go lib/b.go && rm src/deep/c.go`,
	`cd src; touch ../made.txt`,
	`cd missing || exit 1; touch ../made.txt`,
	`pushd src >/dev/null && touch x && popd >/dev/null && touch y`,
	`touch inner/x inner/../y`,
	`d=$(mktemp -d) && mkdir -p "$d/a" && echo x > "$d/a/f"`,
	`for f in src/a.go src/b.go; do cp "$f" "$f.bak"; done`,
	`echo x > .github/ISSUE_TEMPLATE/bug.md`,
	`./check.sh`,
	`touch docs/new.go; wc -l src/*.go`,
	`bash check.sh --fast`,
	`source .venv/bin/activate && PYTHONPATH=src ./check.sh`,
	`curl -s http://localhost:3000/health`,
}

var lookingRoutine = []string{
	// Ways out of the project.
	`touch ../x`, `cd .. && touch x`, `touch ~/x`, `cd && touch x`, `cd ~ && touch x`, `cd - && touch x`, `touch out/x`, `echo x > dangling`,
	`touch out/../x`, `cd out && touch x`, `cd out/.. && touch x`, `cd inner && cd .. && touch ../x`, `cd missing; touch ../x`,
	`cd missing/../src; touch ../x`, `(cd src); touch ../x`, `cd src | true; touch ../x`, `true | cd ..; touch x`, `cd src & touch ../x`,
	`false && cd src; touch ../x`, `! cd missing && touch ../x`, `cd src > missing/log; touch ../x`, `pushd .. && touch x`, `popd; touch x`,
	`while true; do touch x; cd ..; done`, `for i in 1 2; do touch x; cd ..; done`, `command cd .. && touch x`, `cd shop other && touch x`,
	`rmdir src/deep; cd src/deep; touch ../../x`, `touch {x,../x}`, `rm ~/back`, `echo x > hard.txt`, `touch loop/x`, `touch ~root/x`,
	`touch "$TMPDIR/home/x"`, `touch "$TMPDIR/clone/x"`, `touch /tmp/../etc/x`, `d=$(mktemp -d); touch "$d/../../x"`, `mv README.md ..`,
	`touch /proc/self/cwd/x`, `touch /dev/../etc/x`, `echo x > /dev/tcp/192.0.2.1/80`, `cat < /dev/tcp/192.0.2.1/80`, `echo x > /dev/tty`,
	`echo x >& ../x`, `echo x &> ../x`, `echo x >| ../x`, `echo x 3> ../x`, `cat <> ../x`, `{ echo x; } > ../x`, `> ../x`,
	// Values that are not what they seem.
	`f=x; f=../x; touch $f`, `f=../x; false && f=x; touch $f`, `f=../x; (f=x); touch $f`, `f=../x; f=x true; touch $f`, `f="x ../x"; touch $f`,
	`f=x; for i in 1; do f=../x; break; f=x; done; touch $f`, `f=x; while true; do touch $f; f=../$f; done`, `f=x; read f; touch "$f"`,
	`f=x; f=../x > $f`, `f=x; printf -v f ../x; touch $f`, `f=x; : ${f:=../x}; touch $f`, `f=x; unset f; touch $f/etc/x`, `f=.; f+=./x; touch $f`,
	`f=x; case a in a) f=../x;& b) touch $f;; esac`, `touch "$(cat README.md)"`, `touch $UNSET/x`, `touch "$1"`, `touch $'\x2e\x2e/x'`,
	`$(echo mytool)`, `$EDITOR README.md`, `cd odd && find . *`, `touch ./-delete; find . -d*`, `mkdir -p ./-delete/x; find . -d*`, `touch "$(echo x >/dev/null)/x"`,
	`x='a[$(mytool)]'; echo $((x))`, `x='a[$(mytool)]'; [[ $x -eq 1 ]]`, `[[ -v 'a[$(mytool)]' ]]`, `x='$(mytool)'; echo ${x@P}`, `echo ${!x}`,
	// Commands that hide in other syntax.
	`echo $(mytool)`, "echo `mytool`", "cat <<EOF\n$(mytool)\nEOF", `cat <(mytool)`, `echo x > >(cat)`, `echo ${x:+$(mytool)}`, `x=$(mytool)`,
	`for x in $(mytool); do :; done`, `case $(mytool) in *) ;; esac`, `[[ -n $(mytool) ]]`, `for x in; do mytool; done`, `exit; mytool`,
	`ls() { mytool; }; ls`, `alias ls=mytool`, `eval ls`, `trap mytool EXIT`, `source README.md`, `coproc ls`, `sh -c mytool`, `sh -c "$(cat README.md)"`,
	"echo \\\r\nmytool", `echo 'open`, `echo x &>/dev/null mytool`, "x=$(cat <<E\nE)\nmytool\nE\n)", ``, `# nothing`,
	// What zsh reads differently.
	`ls *(e:mytool:)`, `f=src/a; touch $f:h:h:h/x`, `f=a..; touch $f[2,3]/x`, `f='x ../x'; touch $=f`, `cat =mytool`, `echo x >! ../x`, `path=. ls`, `path=.; ls`,
	// Variables that change what runs.
	`PATH=.:$PATH ls`, `PATH=.; ls`, `export PATH=/tmp`, `LD_PRELOAD=x.so ls`, `GIT_DIR=../other/.git git status`, `PAGER=mytool git log`,
	`BASH_ENV=x ./check.sh`, `NODE_OPTIONS='--require ./x' ./check.sh`, `PYTHONPATH=/tmp ./check.sh`, `DATABASE_URL=x ./check.sh`, `IFS=/; ls`,
	`HOME=/tmp; ls`, `CDPATH=..; cd other`, `for PATH in .; do ls; done`, `read PATH`, `((PATH=1))`, `env PATH=. ls`, `set -a`, `set -f`,
	// Credentials.
	`cat .env`, `cat .e*`, `cat < .env`, `cat links/key.txt`, `cat links/k*`, `cat ~/.sometool/state`, `cat ~/Library/Mail/x`, `cat /etc/passwd`,
	`cat /proc/self/environ`, `cat /dev/zero`, `grep -r x ~`, `grep -r x ../..`, `grep -r x /`, `grep -r x ~/code`, `ls ~/.ssh`, `cp links/key.txt x`, `cat /home/someone/.x`,
	`find . -type f | xargs cat`, `echo $SOME_VALUE`, `echo ${SOME_VALUE:-none}`, `set`, `export`, `export -p`, `declare -x`, "cat <<EOF\n$SOME_VALUE\nEOF",
	// Files that govern.
	`echo x >> AGENTS.md`, `echo x >> docs/rules.md`, `touch src/CLAUDE.md`, `touch Claude.MD`, "touch src/AGENT\u017f.md", `touch opencode.jsonc`,
	`touch .opencode/x`, `touch .mcp.json`, `touch .git/x`, `touch .husky/pre-commit`, `touch lefthook.yml`, `touch .github/workflows/x.yml`,
	`cd .git && touch x`, `cp AGENTS.md src`, `mkdir new && cp ../other/CLAUDE.md new`, `cat links/settings.txt`,
	// More than single files, and files that the command itself replaces.
	`mv src lib`, `rm -f "$TMPDIR"/*`, `mv src/*.go "$TMPDIR"`, `mv README.md /dev/null`, `mv out src/out`, `cp README.md check.sh && ./check.sh`, `echo mytool >> check.sh; ./check.sh`, `rm inner && touch inner/../../x`,
	`git switch other && ./check.sh`, `./check.sh & git switch other`, `./check.sh && mv src/*.go docs`, `mv src/a.go x && rm x`, `./missing.sh`, `./check.sh ~/notes.txt`,
}

func TestReadAllowsWhatOnlyReads(t *testing.T) { newShop(t).expectLowest(state.LevelRead, reading...) }

func TestWorkAllowsRoutineChanges(t *testing.T) { newShop(t).expectLowest(state.LevelWork, working...) }

func TestNoLevelAllowsWhatOnlyLooksRoutine(t *testing.T) {
	newShop(t).expectLowest(state.LevelOff, lookingRoutine...)
}

func TestAScriptIsReadLeniently(t *testing.T) {
	w := newShop(t)
	w.write("lib.sh", "publish() { git push; }\n")
	for script, want := range map[string]state.Level{
		`mytool --flag "$ANY" && other src`:                                     state.LevelWork,
		`args=(a b); for ((i=0; i<2; i++)); do mytool "${args[@]}"; done`:       state.LevelWork,
		`out="${OUT:-build}"; mkdir -p "$out"; PATH=bin:$PATH mytool >"$out/x"`: state.LevelWork,
		`cd "$(dirname "${BASH_SOURCE[0]}")"; . ./lib.sh; ./check.sh`:           state.LevelWork,
		`git push`:             state.LevelOff,
		`. ./lib.sh; publish`:  state.LevelOff,
		`trap 'git push' EXIT`: state.LevelOff,
		`retry 3 git push`:     state.LevelOff,
		`if x; then f() { git push; }; else f() { :; }; fi; f`: state.LevelOff,
		`for ((i=0; i<2; i++)); do cd ..; done; touch x`:       state.LevelOff,
		`f() { f; }; f`:                     state.LevelOff,
		`rm -rf build`:                      state.LevelOff,
		`curl https://example.com`:          state.LevelOff,
		`mytool --from=https://example.com`: state.LevelOff,
		`mytool -o ../x`:                    state.LevelOff,
		`cd .. && mytool`:                   state.LevelOff,
		`mytool > ~/x`:                      state.LevelOff,
		`mytool > "$ANY"`:                   state.LevelOff,
		`mytool > .git/hooks/x`:             state.LevelOff,
		`f() { touch "$1"; }; f ../x`:       state.LevelOff,
		`"$ANY" x`:                          state.LevelOff,
		`eval "$ANY"`:                       state.LevelOff,
		`./test.sh`:                         state.LevelOff,
		`echo 'open`:                        state.LevelOff,
		"#!/usr/bin/env python3\nprint()":   state.LevelOff,
	} {
		w.write("test.sh", script+"\n")
		if got, v := w.lowest(w.command("./test.sh")); got != want {
			t.Errorf("%q: the lowest level is %s, want %s (%s)", script, got, want, v.Why.English)
		}
	}
}

func TestAProjectInATemporaryFolderStillHasAnOutside(t *testing.T) {
	w := newWorld(t)
	w.project = w.temp + "/app"
	w.write(".git/HEAD", "")
	w.link("up", w.temp)
	w.expectLowest(state.LevelWork, `touch x`, `touch ../app/x`, `touch "$TMPDIR/x"`, `cd "$TMPDIR" && touch x`)
	w.expectLowest(state.LevelOff, `touch ../x`, `touch up/x`, `cd .. && touch x`, `cd up && touch x`, `touch "$PWD/../x"`, `cd ..; touch "$PWD/x"`, `touch ~/x`)
}

func TestTheHomeFolderIsNoProject(t *testing.T) {
	w := newShop(t)
	w.write("~/.git/HEAD", "")
	w.write("~/plain/sub/x", "")
	for folder, want := range map[string]string{
		"src/deep": w.project, "inner": w.project, "out": w.path("~/code/other"), "~/plain/sub": w.path("~/plain/sub"), "~": "", "~/..": "", "/": "",
	} {
		if got := Project(w.path(folder)); got != want {
			t.Errorf("the project of %s is %q, want %q", folder, got, want)
		}
	}
	w.project = w.home
	w.expectLowest(state.LevelOff, `touch x`, `git commit -m x`, `grep -r x .`)
}

func TestEditsAreJudgedByTheirFiles(t *testing.T) {
	w := newShop(t)
	w.write(".git/config", "[core]\n\thooksPath = tools/on-commit\n")
	for files, want := range map[string]state.Level{
		"src/a.go src/new/b.go": state.LevelWork, w.temp + "/x": state.LevelWork, ".env.example": state.LevelWork,
		"src/a.go ../x": state.LevelOff, "out/main.go": state.LevelOff, "dangling": state.LevelOff, ".env": state.LevelOff, "": state.LevelOff,
		".claude/commands/x.md": state.LevelOff, "tools/on-commit/pre-push": state.LevelOff, ".gitlab-ci.yml": state.LevelOff,
	} {
		if got, v := w.lowest(w.edit(strings.Fields(files)...)); got != want {
			t.Errorf("%q: the lowest level is %s, want %s (%s)", files, got, want, v.Why.English)
		}
	}
}

func TestOtherRequests(t *testing.T) {
	w := newShop(t)
	other := func(kind string, targets ...string) state.Request {
		return state.Request{Kind: kind, Targets: targets, Directory: w.project}
	}
	outside := func(behind *state.Behind) state.Request {
		r := other(state.KindOutside, w.home+"/*")
		r.Behind = behind
		return r
	}
	unseen, uncertain, raised := w.command("ls"), w.command("ls"), w.command("ls")
	unseen.Unseen, uncertain.Uncertain, raised.Risk = "cut short", true, "high"
	for want, requests := range map[state.Level][]state.Request{
		state.LevelRead: {
			other("read", "src/a.go"), other("list", w.project), other("glob", "**/*.go"), other("grep", "TODO"), other("todowrite"),
			outside(&state.Behind{Kind: "read", Targets: []string{w.home + "/notes.txt"}}),
			outside(&state.Behind{Kind: state.KindBash, Command: "cat ~/notes.txt"}),
		},
		state.LevelWork: {
			other("webfetch", "http://localhost:3000/x"),
			outside(&state.Behind{Kind: state.KindEdit, Targets: []string{w.temp + "/x"}}),
		},
		state.LevelOff: {
			unseen, uncertain, raised, other("read", "links/key.txt"), other("read"), other("task", "general"), other("doom_loop", "bash"),
			other(state.KindQuestion), other(state.KindConfirm), other("webfetch", "https://example.com"),
			other("webfetch", "http://localhost.example.com/"), other("webfetch", "http://localhost@example.com/"), other("webfetch", "http://localhost:4096/permission"),
			outside(nil),
			outside(&state.Behind{Kind: "grep", Targets: []string{w.home}}),
			outside(&state.Behind{Kind: state.KindEdit, Targets: []string{w.home + "/notes.txt"}}),
		},
	} {
		for _, r := range requests {
			if got, v := w.lowest(r); got != want {
				t.Errorf("%s %v %+v: the lowest level is %s, want %s (%s)", r.Kind, r.Targets, r.Behind, got, want, v.Why.English)
			}
		}
	}
}

func TestAVerdictSaysWhatIsLostChangedAndRead(t *testing.T) {
	w := newShop(t)
	for _, c := range []struct {
		command, loses, effect string
		changes, readDisk      bool
	}{
		{"echo hi", "", "runs echo", false, false},
		{"cat src/a.go", "", "reads src/a.go", false, true},
		{"echo x >> src/a.go; echo x > new.txt", "", "writes src/a.go", true, true},
		{"rm src/a.go; echo x > inner/c.go", "src/a.go src/deep/c.go", "removes src/a.go", true, true},
		{"mv src/a.go src/b.go", "src/b.go", "writes src/b.go", true, true},
		{`mv src/a.go "$TMPDIR"`, "src/a.go", "removes src/a.go", true, true},
		{"cp ../other/main.go docs/guide.md", "docs/guide.md", "writes docs/guide.md", true, true},
		{"mytool", "", "runs mytool", true, false},
	} {
		v := w.decide(w.command(c.command), state.LevelWork)
		loses := strings.ReplaceAll(strings.Join(v.Loses, " "), w.project+"/", "")
		has := slices.ContainsFunc(v.Effects, func(effect state.Text) bool { return effect.English == c.effect })
		if loses != c.loses || !has || v.Changes != c.changes || v.ReadDisk != c.readDisk {
			t.Errorf("%q: got %+v", c.command, v)
		}
	}
	if v := w.decide(w.edit("src/a.go", "new.go"), state.LevelWork); !slices.Equal(v.Loses, []string{w.path("src/a.go")}) {
		t.Errorf("an edit loses %v", v.Loses)
	}
}
