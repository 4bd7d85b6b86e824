package words

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"kirohook/bridge/state"
)

// Errors are made in English, with errors.New and fmt.Errorf, since the packages that hold the rules
// may word nothing and some errors are stored. Each one's format is listed with its Chinese.
func failures() []Phrase {
	return slices.Concat(settingsFailures, setupFailures, bridgeFailures, commandFailures, cobraFailures)
}

const (
	// longestRecognised bounds the work on a message that quotes someone else's text.
	longestRecognised = 2000
	shortestAfterName = len("line %d: %w")
)

var formatVerb = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%[0-9.]*(?:\[(\d+)\])?[a-z]`) })

// A shape is a listed failure, with its English cut at the verbs.
type shape struct {
	Phrase
	fixed, verbs []string
}

// shapes has those with the most words first, since "line %d: %w" also fits every message that starts so.
var shapes = sync.OnceValue(func() (all []shape) {
	for _, p := range failures() {
		all = append(all, shape{p, formatVerb().Split(p.en, -1), formatVerb().FindAllString(p.en, -1)})
	}
	slices.SortStableFunc(all, func(a, b shape) int { return len(strings.Join(b.fixed, "")) - len(strings.Join(a.fixed, "")) })
	return all
})

// Recognise translates a message that was made from listed formats, line by line. What it does not know stays English.
func Recognise(message string) state.Text {
	if len(message) > longestRecognised {
		return Verbatim(message)
	}
	lines := strings.Split(message, "\n")
	for i, line := range lines {
		lines[i] = translate(line)
	}
	return state.Text{English: message, Chinese: strings.Join(lines, "\n")}
}

// translate passes over the first words if it must, since an error often reads on from a file's or a setting's name.
func translate(message string) string {
	for rest, more := message, true; more; _, rest, more = strings.Cut(rest, " ") {
		for _, s := range shapes() {
			// A short one, such as "refused", is too easily the end of someone else's sentence.
			if rest != message && len(s.en) < shortestAfterName {
				continue
			}
			// One that starts with a name leaves a line's number to the shape that has it.
			if args, ok := s.match(rest); ok && (s.fixed[0] != "" || s.verbs[0] == "%w" || !strings.Contains(args[0], ": ")) {
				return message[:len(message)-len(rest)] + s.chinese(args)
			}
		}
	}
	return message
}

// match finds what stands for each verb.
func (s shape) match(message string) (args []string, ok bool) {
	rest, ok := strings.CutPrefix(message, s.fixed[0])
	for i := 0; ok && i < len(s.verbs); i++ {
		var arg string
		if next := s.fixed[i+1]; i+1 < len(s.verbs) {
			arg, rest, ok = strings.Cut(rest, next)
		} else {
			arg, ok = strings.CutSuffix(rest, next)
			rest = ""
		}
		if _, err := strconv.Atoi(arg); err != nil && s.verbs[i] == "%d" {
			return nil, false
		}
		args = append(args, arg)
	}
	return args, ok && rest == ""
}

func (s shape) chinese(args []string) string {
	at := 0
	return formatVerb().ReplaceAllStringFunc(s.zh, func(verb string) string {
		if index, err := strconv.Atoi(formatVerb().FindStringSubmatch(verb)[1]); err == nil {
			at = index - 1
		}
		arg := args[at]
		at++
		if strings.HasSuffix(verb, "w") {
			return translate(arg)
		}
		// Other arguments are mostly the person's own names, which are never taken apart.
		if i := slices.IndexFunc(shapes(), func(s shape) bool { return s.en == arg }); i >= 0 && strings.HasSuffix(verb, "s") {
			return shapes()[i].zh
		}
		return arg
	})
}
