package scripts

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"
)

// files is a disk in memory, with the project at /p.
type files map[string]string

func (f files) Load(name string) ([]byte, error) {
	if text, ok := f[strings.TrimPrefix(path.Clean(name), "/p/")]; ok {
		return []byte(text), nil
	}
	return nil, fs.ErrNotExist
}

func (f files) Glob(pattern string) (matches []string) {
	for _, name := range slices.Sorted(maps.Keys(f)) {
		if ok, _ := path.Match(pattern, "/p/"+name); ok {
			matches = append(matches, "/p/"+name)
		}
	}
	return matches
}

const refused = "refused"

// A reading is a file, the words of a call, and the steps that it gives with " ¶ " between them.
type reading struct{ name, file, call, want string }

func (r reading) check(t *testing.T, plan Plan, err error) {
	t.Helper()
	var steps []string
	for _, step := range plan.Steps {
		text := strings.Join(strings.Fields(step.Text), " ")
		if step.Dir != "/p" {
			text = step.Dir + ": " + text
		}
		steps = append(steps, text)
	}
	got := strings.Join(steps, " ¶ ")
	if err != nil {
		got = refused
	}
	if got != r.want {
		t.Errorf("%s: got %q (%v), want %q", r.name, got, err, r.want)
	}
}

var makefiles = []reading{
	{"the first target is the default", ".PHONY: b\n%.x:\n\tno\na: b\n\t@one\nb:\n\t-two\n", "", "two ¶ one"},
	{"a named default", ".DEFAULT_GOAL := b\na:\n\tone\nb:\n\ttwo\n", "", "two"},
	{"order-only and inline", "a: | b ; one # kept\nb: ; two\n", "a", "two ¶ one # kept"},
	{"double colons", "a::\n\tone\na::\n\ttwo\n", "a", "one ¶ two"},
	{"flavours", "A = $(B)\nC := $(A)x\nB = 1\nB += 2\nB ?= 3\na:\n\techo $(A) ${B} $$B\n", "a", "echo 1 2 1 2 $B"},
	{"the command line wins", "A = 1\noverride B = 1\na:\n\techo $(A) $(B)\n\t$(MAKE) b\n", "a A=2 B=2", "echo 2 1 ¶ make 'A=2' 'B=2' b"},
	{"a target's variable is inherited", "X = 0\na: X = 1\na: b\nb:\n\techo $(X)\nc:\n\techo $(X)\n", "a c", "echo 1 ¶ echo 0"},
	{"patterns", "O = $(patsubst %.c,o/%.o,$(wildcard *.c))\na: $(O)\n\tld $^\no/%.o: %.c\n\t$(CC) $< -o $@ $* $(@D)\n", "a", "cc x.c -o o/x.o x o ¶ ld o/x.o"},
	{"static patterns and suffixes", "a: x.o t-1\nt-1: t-%: ; echo $*\n.c.o:\n\tcc $<\n", "a", "cc x.c ¶ echo 1"},
	{"a catch-all", "Makefile: ;\n%:\n\tdo $@\n", "test", "do test"},
	{"the last resort", ".DEFAULT:\n\tdo $@\nMakefile: ;\n", "test", "do test"},
	{"define, call, foreach and eval", "define T\nt-$(1):\n\trun $(1)\nall: t-$(1)\nendef\n$(foreach n,a b,$(eval $(call T,$(n))))\n", "all", "run a ¶ run b"},
	{"a canned recipe", "define C\n@one\n@two\nendef\na:\n\t$(C)\n", "a", "one ¶ two"},
	{"a known condition", "X = 1\nifeq ($(X),2)\nP = no\nelse ifneq \"$(X)\" \"\"\nP = yes\nelse\nP = never\nendif\na:\n\t$(P)\n", "a", "yes"},
	{"an open condition", "ifeq ($(OS),Windows_NT)\nP = one\nelse\nP = two\nendif\na:\n\t$(P) $(if $(V),-v)\n", "a", "two -v ¶ two ¶ one -v ¶ one"},
	{"shell, now and later", "A := $(shell one)\nB = $(shell two)\nC != three\nD = $(shell never)\na:\n\techo $(B)\n", "a", "one ¶ three ¶ two ¶ echo ${UNKNOWN}"},
	{"exported variables are expanded", "export A = $(shell one)\na:\n\ttwo\n", "a", "one ¶ two"},
	{"the environment", "a:\n\t$(Q)rm $(HOME)/x '$(HOME)/y'\n\t$(BIN)/x\n", "a", `rm ${HOME}/x ''"${HOME}"'/y' ¶ ${BIN}/x`},
	{"one shell", ".ONESHELL:\na:\n\tcd ..\n\t@rm x\n", "a", "cd .. rm x"},
	{"another prefix", ".RECIPEPREFIX = >\na:\n> one\n", "a", "one"},
	{"the Makefile is remade", "a: ; one\nMakefile: x.c\n\ttwo\n", "a", "two ¶ one"},
	{"includes", "-include none.mk\ninclude *.mk\n", "more", "included"},
	{"an absent include", "include none.mk\n", "a", refused},
	{"an include that would be made", "-include gen.mk\ngen.mk: ; one\n", "a", refused},
	{"an include of unknown name", "include $(shell one)\n", "a", refused},
	{"another shell", "SHELL = python3\na: ; one\n", "a", refused},
	{"a target's own shell", "a: SHELL = python3\na: ; one\n", "a", refused},
	{"writing a file", "$(file >x,y)\n", "a", refused},
	{"spaces for a tab", "a:\n    one\n", "a", refused},
	{"a variable that holds itself", "A = $(A)\na: ; $(A)\n", "a", refused},
	{"a variable that doubles", "A := x\n" + strings.Repeat("A := $(A)$(A)\n", 60), "a", refused},
	{"a file that includes itself", "include Makefile\n", "a", refused},
}

func readMakefile(text, call string) (Plan, error) {
	c := MakeCall{Dir: "/p"}
	for word := range strings.FieldsSeq(call) {
		if strings.Contains(word, "=") {
			c.Variables = append(c.Variables, word)
		} else {
			c.Goals = append(c.Goals, word)
		}
	}
	return Make(files{"Makefile": text, "x.c": "", "more.mk": "more: ; included"}, c)
}

func TestMake(t *testing.T) {
	for _, r := range makefiles {
		plan, err := readMakefile(r.file, r.call)
		r.check(t, plan, err)
	}
}

func TestMakeDryRun(t *testing.T) {
	plan, err := Make(files{"GNUmakefile": "a:\n\tone\n\t+two\n\t$(MAKE) b\n\techo $(shell three)\n", "Makefile": "a: ; +never"}, MakeCall{Dir: "/p", DryRun: true})
	reading{want: "three ¶ two ¶ make b"}.check(t, plan, err)
}

var justfiles = []reading{
	{"the first recipe, and those around it", "a: b && c\n  @one\nb:\n  two\n\n  -three\nc:\n\tfour\n", "", "two ¶ three ¶ one ¶ four"},
	{"parameters", "a x y='2' *z:\n  echo {{x}} {{ y }} {{z}} {{{{\nb: (a \"3\")\n", "b", "echo 3 2 {{"},
	{"arguments, then another recipe", "a x:\n  echo {{x}}\nb:\n  two\nalias c := b\n", "a 1 c", "echo 1 ¶ two"},
	{"variables", "export a := 'x' + \"y\"\nb := a / c # note\nc := 'z'\nt:\n  echo {{b}}\n", "c=w t", "echo xy/w"},
	{"backticks run on any call", "v := `one`\nt:\n  two\n", "t", "one ¶ two"},
	{"an open condition", "p := if os() == 'macos' { 'one' } else { 'two' }\nt:\n  {{p}}\n", "t", "two ¶ one"},
	{"a shell script", "t:\n  #!/usr/bin/env bash\n  cd ..\n  one\n", "t", "#!/usr/bin/env bash cd .. one"},
	{"folders", "set working-directory := 'a'\n[working-directory: 'b']\n[group('x')]\nt:\n  one\n", "t", "/p/a/b: one"},
	{"systems", "[unix]\nt:\n  one\n[windows]\nt:\n  two\n", "t", "one"},
	{"keywords as names", "set:\n  one\nimport x='1':\n  two\n", "set import", "one ¶ two"},
	{"an import", "import 'sub/mod.just'\nimport? 'none'\n", "inner", "deep"},
	{"a module", "mod sub\n", "sub inner", "/p/sub: deep"},
	{"another language", "t:\n  #!/usr/bin/env python3\n  one\n", "t", refused},
	{"another shell", "set shell := ['nu', '-c']\nt:\n  one\n", "t", refused},
	{"a fallback", "set fallback\n", "t", refused},
	{"a circle", "a: b\nb: a\n", "a", refused},
}

func readJust(text, call string) (Plan, error) {
	return Just(files{"justfile": text, "sub/mod.just": "inner:\n  deep\n"}, JustCall{Dir: "/p/src", Words: strings.Fields(call)})
}

func TestJust(t *testing.T) {
	for _, r := range justfiles {
		plan, err := readJust(r.file, r.call)
		r.check(t, plan, err)
	}
}

var taskfiles = []reading{
	{"the default, and what it needs", "tasks: {default: {deps: [b], cmds: [one, {defer: three}, {task: c}]}, b: two, c: [four]}", "", "two ¶ one ¶ three ¶ four"},
	{"variables", "vars: {A: '{{.B}}x', B: y, C: {sh: one}}\ntasks: {t: {cmd: 'echo {{.A}} {{.C}} {{.D | default \"d\"}}', aliases: [u]}}", "u", "one ¶ echo yx ${UNKNOWN} d"},
	{"passed variables", "tasks: {t: {cmds: [{task: u, vars: {P: one}}]}, u: '{{.P}}'}", "t", "one"},
	{"conditions", "tasks: {t: {preconditions: [{sh: one}], status: [two], cmd: '{{if .X}}three{{else}}four{{end}}'}}", "t", "one ¶ two ¶ four ¶ three"},
	{"a folder", "tasks: {t: {dir: web, cmd: one}}", "t", "/p/web: one"},
	{"an include", "includes: {s: {taskfile: sub, dir: sub}}", "s:inner", "/p/sub: deep"},
	{"a remote include", "includes: {s: 'https://example.com/x.yml'}", "t", refused},
	{"a circle", "tasks: {t: {deps: [t]}}", "t", refused},
	{"not YAML", "tasks: [", "t", refused},
}

func readTaskfile(text, call string) (Plan, error) {
	return Task(files{"Taskfile.yml": text, "sub/Taskfile.yaml": "tasks: {inner: deep}"}, TaskCall{Dir: "/p", Goals: strings.Fields(call)})
}

func TestTask(t *testing.T) {
	for _, r := range taskfiles {
		plan, err := readTaskfile(r.file, r.call)
		r.check(t, plan, err)
	}
}

// FuzzReaders checks that no text crashes a reader, and that no gap reaches a step unwritten.
func FuzzReaders(f *testing.F) {
	for _, r := range slices.Concat(makefiles, justfiles, taskfiles) {
		f.Add(r.file, r.call)
	}
	f.Fuzz(func(t *testing.T, text, call string) {
		for _, read := range []func(text, call string) (Plan, error){readMakefile, readJust, readTaskfile} {
			plan, _ := read(text, call)
			for _, step := range plan.Steps {
				if hasGap(step.Text) {
					t.Errorf("a gap is left in %q", step.Text)
				}
			}
		}
	})
}
