package words

import (
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"
)

const (
	repository = "../../.."
	catalogue  = "bridge/internal/words"
	// pluginGenerator copies phrases into the gateway's plugin, which counts as using them.
	pluginGenerator = "bridge/openclaw/words_test.go"
)

// mayHoldChinese matches the source files whose Chinese is not something that KiroHook says.
var mayHoldChinese = []string{
	"bridge/message/clock.go",                     // A person may type a time in Chinese.
	"bridge/setup/internal/terminal/questions.go", // A person may type yes or no in Chinese.
	"bridge/openclaw/plugin/intake.js",            // A person may type "stop" in Chinese.
	"bridge/openclaw/plugin/words.js",             // This is generated from the catalogue.
	"cmd/demo/*.go",                               // The screenshots show a session in Chinese.
}

// sources lists the repository's files that end in suffix, apart from tests and their data.
func sources(t *testing.T, suffix string) (files []string) {
	t.Helper()
	err := fs.WalkDir(os.DirFS(repository), ".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && file != "." && (entry.Name() == "testdata" || entry.Name()[0] == '.'):
			return fs.SkipDir
		case strings.HasSuffix(file, suffix) && !strings.HasSuffix(file, "_test.go"):
			files = append(files, file)
		}
		return nil
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("found %d %s files: %v", len(files), suffix, err)
	}
	return files
}

// inspect calls visit for each node of type N in a Go file.
func inspect[N ast.Node](t *testing.T, file string, visit func(N)) {
	t.Helper()
	tree, err := parser.ParseFile(token.NewFileSet(), path.Join(repository, file), nil, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	for node := range ast.Preorder(tree) {
		if node, ok := node.(N); ok {
			visit(node)
		}
	}
}

// phrases reads every variable of the catalogue that is a Phrase, by its name.
func phrases(t *testing.T) map[string]Phrase {
	t.Helper()
	all := map[string]Phrase{}
	for _, file := range sources(t, ".go") {
		if path.Dir(file) != catalogue {
			continue
		}
		inspect(t, file, func(spec *ast.ValueSpec) {
			for i, value := range spec.Values {
				if literal, ok := value.(*ast.CompositeLit); ok && types.ExprString(literal.Type) == "Phrase" {
					all[spec.Names[i].Name] = readPhrase(t, spec.Names[i].Name, literal)
				}
			}
		})
	}
	if all["TasksWait"] != TasksWait {
		t.Fatalf("TasksWait was read as %q", all["TasksWait"])
	}
	return all
}

// readPhrase accepts only constants, since anything else would be computed at start-up.
func readPhrase(t *testing.T, name string, literal *ast.CompositeLit) Phrase {
	t.Helper()
	fields := map[string]string{}
	for _, element := range literal.Elts {
		field, ok := element.(*ast.KeyValueExpr)
		if !ok {
			t.Fatalf("%s does not name its fields", name)
		}
		text, err := types.Eval(token.NewFileSet(), nil, token.NoPos, types.ExprString(field.Value))
		if err != nil || text.Value == nil {
			t.Fatalf("%s holds something other than string literals: %v", name, err)
		}
		fields[types.ExprString(field.Key)] = constant.StringVal(text.Value)
	}
	return Phrase{en: fields["en"], zh: fields["zh"], one: fields["one"]}
}

var verbPattern = regexp.MustCompile(`%([-+# 0-9.]*)(?:\[(\d+)\])?(.?)`)

// verbs gives the verb that a format applies to each argument, counted from 1.
func verbs(format string) map[int]string {
	found, argument := map[int]string{}, 0
	for _, match := range verbPattern.FindAllStringSubmatch(format, -1) {
		if match[3] == "%" {
			continue
		}
		argument++
		if index, err := strconv.Atoi(match[2]); err == nil {
			argument = index
		}
		found[argument] = match[1] + match[3]
	}
	return found
}

func TestVerbsFollowExplicitIndexes(t *testing.T) {
	want := map[int]string{1: "d", 2: "s", 3: ".8q"}
	if got := verbs("100%% %[2]s %.8q %[1]d"); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEveryPhraseTakesTheSameArgumentsInEachForm(t *testing.T) {
	all := phrases(t)
	for _, p := range slices.Concat(listed(), names, failures()) {
		all[strconv.Quote(p.en)] = p
	}
	for name, p := range all {
		english := verbs(p.en)
		if p.en == "" || p.zh == "" {
			t.Errorf("%s lacks a language", name)
		} else if chinese := verbs(p.zh); !maps.Equal(english, chinese) {
			t.Errorf("%s takes %v in English and %v in Chinese", name, english, chinese)
		}
		if p.one == "" {
			continue
		}
		if singular := verbs(p.one); !maps.Equal(english, singular) {
			t.Errorf("%s takes %v in the plural and %v in the singular", name, english, singular)
		}
		if !slices.Contains(slices.Collect(maps.Values(english)), "d") {
			t.Errorf("%s has a singular but no count", name)
		}
	}
}

func TestEveryPhraseIsUsed(t *testing.T) {
	unused := phrases(t)
	for _, file := range append(sources(t, ".go"), pluginGenerator) {
		inspect(t, file, func(selector *ast.SelectorExpr) {
			switch owner := types.ExprString(selector.X); {
			case owner == "words":
				delete(unused, selector.Sel.Name)
			case path.Dir(file) == catalogue:
				delete(unused, owner)
			}
		})
	}
	for name := range unused {
		t.Errorf("nothing says %s", name)
	}
}

func TestOnlyTheCatalogueHoldsChinese(t *testing.T) {
	check := func(file, text string) {
		excused := slices.ContainsFunc(mayHoldChinese, func(pattern string) bool {
			matched, _ := path.Match(pattern, file)
			return matched
		})
		if !excused && path.Dir(file) != catalogue && strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
			t.Errorf("%s holds %s: make it a Phrase", file, strings.TrimSpace(text))
		}
	}
	for _, file := range sources(t, ".go") {
		inspect(t, file, func(literal *ast.BasicLit) { check(file, literal.Value) })
	}
	for _, file := range sources(t, ".js") {
		code, err := os.ReadFile(path.Join(repository, file))
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(code)) {
			check(file, line)
		}
	}
}
