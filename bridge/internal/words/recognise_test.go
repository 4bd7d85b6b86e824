package words

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// product lists the sources of the program, apart from the catalogue.
func product(t *testing.T) []string {
	return slices.DeleteFunc(sources(t, ".go"), func(file string) bool {
		return strings.HasPrefix(file, catalogue) || !strings.HasPrefix(file, "bridge/") && !strings.HasPrefix(file, "cmd/kirohook/")
	})
}

func constantString(expression ast.Expr) (string, bool) {
	value, err := types.Eval(token.NewFileSet(), nil, token.NoPos, types.ExprString(expression))
	if err != nil || value.Value == nil || value.Value.Kind() != constant.String {
		return "", false
	}
	return constant.StringVal(value.Value), true
}

func TestEveryErrorHasATranslation(t *testing.T) {
	// These errors go to other programs, or never leave their package.
	unread := regexp.MustCompile(`^bridge/(acp|mcp|internal/policy|internal/tools)/`)
	for _, file := range slices.DeleteFunc(product(t), unread.MatchString) {
		inspect(t, file, func(call *ast.CallExpr) {
			if name := types.ExprString(call.Fun); name != "errors.New" && name != "fmt.Errorf" {
				return
			}
			format, ok := constantString(call.Args[0])
			hasWords := ok && strings.Trim(formatVerb().ReplaceAllString(format, ""), " :") != ""
			if hasWords && !slices.ContainsFunc(failures(), func(p Phrase) bool { return p.en == format }) {
				t.Errorf("%s fails with %q: add it to a list in %s/failures_*.go", file, format, catalogue)
			}
		})
	}
}

func TestEveryListedErrorAndHelpTextIsInTheProgram(t *testing.T) {
	var literals strings.Builder
	for _, file := range product(t) {
		inspect(t, file, func(literal *ast.BasicLit) {
			text, _ := stringOf(literal)
			literals.WriteString(text)
		})
	}
	for _, s := range shapes() {
		missing := slices.ContainsFunc(s.fixed, func(part string) bool {
			return !strings.Contains(literals.String(), strings.TrimPrefix(part, " takes "))
		})
		if missing && !slices.Contains(cobraFailures, s.Phrase) {
			t.Errorf("nothing fails with %q", s.en)
		}
	}
	for _, p := range commandHelp {
		if !strings.Contains(literals.String(), p.en) {
			t.Errorf("no command's help says %q", p.en)
		}
	}
}

func TestEveryListedErrorIsRecognisedAsItself(t *testing.T) {
	for _, s := range shapes() {
		message, args := s.fixed[0], []string(nil)
		for i, verb := range s.verbs {
			arg := strconv.Itoa(70 + i)
			if verb != "%d" {
				arg = "/a b/" + arg
			}
			message, args = message+arg+s.fixed[i+1], append(args, arg)
		}
		if got, want := Recognise(message).Chinese, s.chinese(args); got != want {
			t.Errorf("%q became %q, want %q", message, got, want)
		}
	}
}

func TestRecognisingAnErrorThatWasPutTogether(t *testing.T) {
	for english, want := range map[string]string{
		`/my files/config.toml line 3: lang must be "zh" or "en"`:                         `/my files/config.toml 第 3 行：lang 必须是 "zh" 或 "en"`,
		"config.toml line 3: remind takes one value, not a list":                          "config.toml 第 3 行：remind 只能有一个值，不能是列表",
		"config.toml line 9: the rule has more than 500 bytes in its command: shorten it": "config.toml 第 9 行：规则的 command 超过了 500 字节：请缩短",
		"approve takes the request's id, which `kirohook status` shows":                   "approve 需要请求的 ID，可用 `kirohook status` 查看",
		"unknown flag: --jsno: see `kirohook status --help`":                              "没有这个选项：--jsno：请查看 `kirohook status --help`",
		"the task is empty\nsomething else":                                               "任务是空的\nsomething else",
		`OpenCode has no session "the task is empty %s"`:                                  `OpenCode 没有会话 "the task is empty %s"`,
		"dial tcp: connection refused":                                                    "",
		"the upload takes too long":                                                       "",
		"":                                                                                "",
	} {
		if want == "" {
			want = english
		}
		if got := Recognise(english); got.English != english || got.Chinese != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
