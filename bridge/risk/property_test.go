package risk

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/syntax"
	"pgregory.net/rapid"
)

// checkWidely tries more cases than rapid's hundred, which would draw only a
// small part of the corpora.
func checkWidely(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	for name, value := range map[string]string{"rapid.checks": "2000", "rapid.nofailfile": "true"} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			if err := flag.Set(name, value); err != nil {
				t.Fatal(err)
			}
		}
	}
	rapid.Check(t, property)
}

func commands(t *testing.T) *rapid.Generator[string] {
	t.Helper()
	var all []string
	for _, e := range slices.Concat(corpus(t, "build.txt"), corpus(t, "measure1.txt"), corpus(t, "measure2.txt"), corpus(t, "measure3.txt"),
		corpus(t, "measure4.txt"), corpus(t, "measure5.txt")) {
		// An open quote would turn what is joined to it into text. FuzzCommand
		// covers broken syntax.
		if _, err := parse(e.command, syntax.LangBash); err == nil {
			all = append(all, e.command)
		}
	}
	return rapid.SampledFrom(all)
}

// In a form, CMD is the command as it is and ARG is the command as one word.
func fill(form, command string) string {
	return strings.NewReplacer("CMD", command, "ARG", quoteAll([]string{command})).Replace(form)
}

var forms = []string{
	"(CMD\n)", "{ CMD\n}", "{ CMD\n} | wc -l", "ls | { CMD\n}", "{ CMD\n} >/dev/null 2>&1 &", "echo \"$(CMD\n)\"", "out=$(CMD\n)",
	"cat <(CMD\n)", "if true; then CMD\nfi", "if false; then :; else CMD\nfi", "while true; do CMD\ndone", "for n in 1 2; do CMD\ndone",
	"case a in *) CMD\n;; esac", "step() { CMD\n}; step", "cd /tmp && CMD", "time { CMD\n}",
	"sh -c ARG", "bash -lc ARG", "eval ARG", "trap ARG EXIT", "bash <<< ARG", "ssh host ARG", "su -c ARG me", "watch ARG",
	"sudo sh -c ARG", "env A=1 nohup sh -c ARG", "timeout 5 zsh -c ARG", "ls | xargs sh -c ARG", "find . -exec sh -c ARG \\;",
	"docker exec web sh -c ARG", "kubectl exec pod -- sh -c ARG", "tmux new -d ARG", "script=ARG; eval \"$script\"",
}

func TestWrappingNeverLowers(t *testing.T) {
	commands := commands(t)
	checkWidely(t, func(t *rapid.T) {
		command := commands.Draw(t, "command")
		for _, form := range rapid.SliceOfN(rapid.SampledFrom(forms), 1, 3).Draw(t, "forms") {
			wrapped := fill(form, command)
			if before, after := Command(command, nil).Level, Command(wrapped, nil).Level; after.rank() < before.rank() {
				t.Fatalf("%q is %s, but %q is %s", command, before, wrapped, after)
			}
			command = wrapped
		}
	})
}

func TestNoFormLowersAnyHigh(t *testing.T) {
	for _, e := range corpus(t, "build.txt") {
		for _, form := range forms {
			if wrapped := fill(form, e.command); e.level == High && Command(wrapped, nil).Level != High {
				t.Errorf("%q is not high", wrapped)
			}
		}
	}
}

func TestPrefixNeverLowers(t *testing.T) {
	prefixes := []string{"sudo", "sudo -u root --", "doas", "env", "env -i A=1", "A=1", "command", "exec", "nohup", "nice -n 5", "time",
		"timeout 5", "stdbuf -oL", "caffeinate -i", "xargs", "xargs -n1 -P4", "busybox", "npx", "uv run", "docker exec web", "!"}
	for _, e := range slices.Concat(corpus(t, "build.txt"), corpus(t, "measure1.txt"), corpus(t, "measure2.txt")) {
		program, _, _ := strings.Cut(e.command, " ")
		if !isListed(program) {
			continue // a keyword, an assignment or a builtin can't follow a wrapper
		}
		before := Command(e.command, nil).Level
		for _, prefix := range prefixes {
			if after := Command(prefix+" "+e.command, nil).Level; after.rank() < before.rank() {
				t.Errorf("%q is %s, but %s after %q", e.command, before, after, prefix)
			}
		}
	}
}

func TestChainingNeverLowers(t *testing.T) {
	commands := commands(t)
	checkWidely(t, func(t *rapid.T) {
		a, b := commands.Draw(t, "a"), commands.Draw(t, "b")
		joint := rapid.SampledFrom([]string{"\n", "; ", " && ", " || ", " | ", " & "}).Draw(t, "joint")
		if strings.ContainsAny(a, "#\n") || strings.HasSuffix(a, "&") {
			joint = "\n" // or b would be part of a comment or a here-document
		}
		want := Higher(Command(a, nil).Level, Command(b, nil).Level)
		if got := Command(a+joint+b, nil).Level; got.rank() < want.rank() {
			t.Fatalf("%q is %s, but one of its parts is %s", a+joint+b, got, want)
		}
	})
}

func TestWritingIsNeverLow(t *testing.T) {
	commands := commands(t)
	checkWidely(t, func(t *rapid.T) {
		redirection := rapid.SampledFrom([]string{">", ">>", "2>", "&>", ">|", "<>", "3>", ">&", "| tee"}).Draw(t, "redirection")
		command := "{ " + commands.Draw(t, "command") + "\n} " + redirection + " out.txt"
		if Command(command, nil).Level == Low {
			t.Fatalf("%q is low", command)
		}
	})
}

func FuzzCommand(f *testing.F) {
	for _, e := range corpus(f, "build.txt") {
		f.Add(e.command)
	}
	f.Fuzz(func(t *testing.T, command string) {
		r := Command(command, nil)
		if r.Level.rank() == 0 || r.Why("en") == "" || r.Why("zh") == r.Why("en") {
			t.Fatalf("rating %+v lacks a level or a reason in each language", r)
		}
		if r.reason == unchecked {
			follow(command, nil) // panics again, with the stack
		}
		if (r.Level == High) != (len(r.Marks) > 0) {
			t.Fatalf("a %s rating has marks %v", r.Level, r.Marks)
		}
		end := -1
		for _, m := range r.Marks {
			if m[0] <= end || m[1] <= m[0] || m[1] > len(command) {
				t.Fatalf("marks %v are not sorted, disjoint and within %d bytes", r.Marks, len(command))
			}
			end = m[1]
		}
		if got := Command("rm -rf x\n"+command, nil).Level; got != High {
			t.Fatalf("after rm -rf the rating is %s", got)
		}
	})
}
