package tools

import (
	"strings"
	"unicode"

	"kirohook/bridge/internal/words"
)

func judgeJq(sh Shell, name string, args []Word) {
	const u usage = "-acCejMnrRsS --indent= --raw-output,compact-output,slurp,null-input,raw-input,sort-keys,exit-status,join-output " +
		"--ascii-output,color-output,monochrome-output,tab,stream,seq,unbuffered text read..."
	// A usage has no notation for the flags that take two values.
	var rest []Word
	for i := 0; i < len(args); i++ {
		if i+2 >= len(args) || !args[i].is("--arg", "--argjson", "--slurpfile", "--rawfile") || !args[i+1].single() || !args[i+2].single() {
			rest = append(rest, args[i])
			continue
		}
		if args[i].is("--slurpfile", "--rawfile") {
			sh.Read(args[i+2])
		}
		i += 2
	}
	if c := u.judge(sh, name, rest); len(c.operands) > 0 {
		judgeFilter(sh, name, c.operands[0])
	}
}

// judgeYq covers both programs of that name: the one in Go, and the one that wraps jq.
func judgeYq(sh Shell, args []Word) {
	const u usage = "-cCeiMnNPryY -Iop= --output-format,input-format,indent= --inplace,in-place,prettyPrint,no-colors,no-doc,null-input,raw-output,exit-status text read..."
	if len(args) > 0 && args[0].is("e", "eval", "ea", "eval-all") {
		args = args[1:]
	}
	c := u.judge(sh, "yq", args)
	for i, operand := range c.operands {
		// The expression may be left out, and then the first operand is a file.
		if i == 0 {
			judgeFilter(sh, "yq", operand)
			if len(c.operands) == 1 || !strings.HasPrefix(operand.Text, ".") || exists(sh, operand) {
				sh.Read(operand)
			}
		}
		if c.has("-i", "--inplace", "--in-place") && (i > 0 || len(c.operands) == 1) {
			sh.Write(operand)
		}
	}
}

// judgeFilter refuses a jq or yq program that reaches the environment, other files or other programs.
func judgeFilter(sh Shell, name string, filter Word) {
	const refused = "env ENV strenv envsubst import include modulemeta eval system load load_str load_xml load_props load_base64 strload loadstr"
	if filter.Certainty != Literal {
		sh.Unknown(name + " " + filter.shown())
		return
	}
	// A name straight after a dot is a field, so the dot stays with it.
	apart := func(r rune) bool { return r != '_' && r != '.' && !unicode.IsLetter(r) }
	for token := range strings.FieldsFuncSeq(filter.Text, apart) {
		if function, _, _ := strings.Cut(strings.TrimPrefix(token, ".."), "."); among(function, refused) {
			sh.Ask(words.ToolShowsSecret, name+" "+function)
		}
	}
}
