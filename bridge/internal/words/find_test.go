package words

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// finders are the functions that look a phrase up by its English.
var finders = []string{"tr", "locale.Say"}

func stringOf(node ast.Node) (string, bool) {
	literal, ok := node.(*ast.BasicLit)
	if !ok || literal.Kind != token.STRING {
		return "", false
	}
	text, err := strconv.Unquote(literal.Value)
	return text, err == nil
}

func TestEveryPhraseThatIsLookedUpIsListedOnceAndTheReverse(t *testing.T) {
	unused := map[string]bool{}
	for _, p := range listed() {
		if unused[p.en] {
			t.Errorf("%q is listed twice: give one a hint, as in \"key|answer\"", p.en)
		}
		unused[p.en] = true
	}
	use := func(file string, literal ast.Node, args int) {
		english, ok := stringOf(literal)
		if !ok {
			return
		}
		delete(unused, english)
		if _, ok := phrasesByEnglish()[english]; !ok {
			t.Errorf("%s says %q, which has no translation: list it in %s", file, english, catalogue)
		} else if want := len(verbs(english)); args != want {
			t.Errorf("%s gives %q %d arguments", file, english, args)
		}
	}
	for _, file := range sources(t, ".go") {
		inspect(t, file, func(call *ast.CallExpr) {
			if slices.Contains(finders, types.ExprString(call.Fun)) {
				use(file, call.Args[0], len(call.Args)-1)
			}
		})
		inspect(t, file, func(spec *ast.ValueSpec) {
			if path.Dir(file) == "ui" && isScope(spec) {
				use(file, spec.Values[0], 0)
			}
		})
	}
	for english := range unused {
		t.Errorf("nothing says %q", english)
	}
}

// isScope reports whether a constant is one of the dashboard's headings, which are translated when drawn.
func isScope(spec *ast.ValueSpec) bool {
	return spec.Type != nil && types.ExprString(spec.Type) == "scope" && len(spec.Values) == 1
}

func TestEveryStateThatIsShownHasAName(t *testing.T) {
	shown, seen := []string{"SessionState", "DeliveryState", "Outcome", "Decision", "Place", "Action", "Origin", "Health"}, 0
	for _, file := range sources(t, ".go") {
		inspect(t, file, func(spec *ast.ValueSpec) {
			if path.Dir(file) != "bridge/state" || spec.Type == nil || !slices.Contains(shown, types.ExprString(spec.Type)) {
				return
			}
			seen++
			if value, _ := stringOf(spec.Values[0]); Named(value).Chinese == value {
				t.Errorf("state.%s has no entry in names", spec.Names[0])
			}
		})
	}
	for name, p := range phrases(t) {
		if strings.HasPrefix(name, "Risk") && !strings.Contains(p.en, "%") && Named(p.en).Chinese != p.zh {
			t.Errorf("%s has no entry in names", name)
		}
	}
	if seen < len(shown) {
		t.Errorf("found only %d states", seen)
	}
}

// sameInChinese are the words of the dashboard that need no translation: keys, names and units.
var sameInChinese = strings.Fields(`enter esc tab space up down left right home end pgup pgdown shift ctrl alt backspace delete wheel
	KiroHook OpenCode tmux skip_after tok`)

// neverShown are the functions whose arguments do not reach the screen as they are.
var neverShown = regexp.MustCompile(`^(tmux|os\.(Getenv|Open)|exec\.\w+|regexp\.\w+|locale\.Name|strings\.(Has|Cut|Trim|Contains)\w*)$`)

func TestTheDashboardHoldsNoEnglishOfItsOwn(t *testing.T) {
	word := regexp.MustCompile(`[A-Za-z_]{2,}`)
	for _, file := range sources(t, ".go") {
		if path.Dir(file) != "ui" {
			continue
		}
		tree, err := parser.ParseFile(token.NewFileSet(), path.Join(repository, file), nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		excused := map[ast.Node]bool{}
		ast.Inspect(tree, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.ImportSpec:
				return false
			case *ast.ValueSpec:
				return !isScope(node)
			case *ast.BinaryExpr:
				if node.Op == token.EQL || node.Op == token.NEQ {
					return false
				}
			case *ast.CaseClause:
				for _, value := range node.List {
					excused[value] = true
				}
			case *ast.CallExpr:
				name := types.ExprString(node.Fun)
				if slices.Contains(finders, name) {
					excused[node.Args[0]] = true
				}
				return !neverShown.MatchString(name)
			}
			if text, ok := stringOf(node); ok && !excused[node] {
				found := word.FindAllString(verbPattern.ReplaceAllString(text, " "), -1)
				if slices.ContainsFunc(found, func(w string) bool { return !slices.Contains(sameInChinese, w) }) {
					t.Errorf("%s holds %q: say it with tr", file, text)
				}
			}
			return true
		})
	}
}
