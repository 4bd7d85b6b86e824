package opencode

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/aymanbagabas/go-udiff"

	"kirohook/bridge/risk"
	"kirohook/bridge/state"
)

// lineEdit describes a call of oh-my-opencode's own edit tool, which changes a file by
// line numbers, and can also delete or move it. Nothing checks the input's types before the tool runs.
func (a ask) lineEdit(call toolCall) state.Request {
	r, input := a.Request, call.fields()
	r.Kind, r.Targets = state.KindEdit, []string{a.opened(input.first("filePath"))}
	if to := input.first("rename"); to != "" {
		r.Targets = append(r.Targets, a.opened(to))
	}
	r.Command = "edit " + a.short(r.Targets[0]) + " with " + string(call.input)
	for name, value := range input {
		_, isText := value.(string)
		_, isFlag := value.(bool)
		known := name == "edits" || value == nil || name == "delete" && isFlag || (name == "filePath" || name == "rename") && isText
		// The runtime takes an address such as s3://bucket/key in place of a path.
		r.Uncertain = r.Uncertain || !known || strings.Contains(input.first(name), "://")
	}
	if r.Uncertain {
		return r
	}
	if input["delete"] == true {
		r.Command = "delete " + a.short(r.Targets[0])
	} else if diff, ok := previewEdits(r.Targets[0], input["edits"]); ok && len(r.Targets) > 1 {
		r.Command, r.Diff = "move "+a.short(r.Targets[0])+" to "+a.short(r.Targets[1]), diff
	} else if ok && diff != "" {
		r.Command, r.Diff = "edit "+a.short(r.Targets[0]), diff
	}
	return r
}

// short is a path without the call's folder. Unlike relative, it keeps any "..".
func (a ask) short(path string) string { return strings.TrimPrefix(path, a.Directory+"/") }

// A splice puts lines in the place of those from start up to end, counted from zero.
type splice struct {
	start, end int
	lines      []string
}

// previewEdits is the diff that the edits ask for. The tool may tidy their indentation and drop
// a line that repeats its neighbour. There is no preview of edits that the tool may read in another way.
func previewEdits(path string, input any) (diff string, ok bool) {
	edits, isList := input.([]any)
	before, readable := readForPreview(path)
	if !isList || !readable {
		return "", false
	}
	var lines []string
	if before != "" {
		lines = strings.Split(before, "\n")
	}
	splices := make([]splice, len(edits))
	for i, edit := range edits {
		given, _ := edit.(map[string]any)
		if splices[i], ok = spliceOf(given, len(lines)); !ok {
			return "", false
		}
	}
	slices.SortFunc(splices, func(a, b splice) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	var after []string
	done := 0
	for i, s := range splices {
		// Edits that overlap, or insert at one place, depend on the order in which the tool applies them.
		if s.start < done || i > 0 && s.end == splices[i-1].end && s.start == splices[i-1].start {
			return "", false
		}
		after, done = append(append(after, lines[done:s.start]...), s.lines...), s.end
	}
	diff = udiff.Unified(path, path, before, strings.Join(append(after, lines[done:]...), "\n"))
	return diff, !isCut(diff)
}

// readForPreview reads a text file with the line ends that the tool counts by. One that does not exist is empty.
func readForPreview(path string) (text string, ok bool) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", true
	} else if err != nil || !info.Mode().IsRegular() || info.Size() > maxText || risk.Secret(path) {
		return "", false
	}
	data, err := os.ReadFile(path)
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(string(data), "\uFEFF")), err == nil
}

func spliceOf(edit fields, count int) (s splice, ok bool) {
	switch lines := edit["lines"].(type) {
	case nil:
	case string:
		s.lines = strings.Split(lines, "\n")
	case []any:
		if s.lines = edit.list("lines"); len(s.lines) != len(lines) {
			return s, false
		}
	default:
		return s, false
	}
	anchor := edit.first("pos", "end")
	first, last := anchoredLine(anchor), anchoredLine(edit.first("end", "pos"))
	switch op := edit.first("op"); {
	case anchor == "" && op == "append":
		s.start, s.end = count, count
	case anchor == "" && op == "prepend":
	case first < 1 || last < first || last > count:
		return s, false
	case op == "append":
		s.start, s.end = first, first
	case op == "prepend":
		s.start, s.end = first-1, first-1
	case op == "replace":
		s.start, s.end = first-1, last
	default:
		return s, false
	}
	return s, true
}

var anchorPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\s*(\d{1,9})#[ZPMQVRWSNKTXJBYH]{2}\s*(\|.*)?$`)
})

// anchoredLine is the line that an anchor such as "12#VK" names, or zero. The letters are a
// hash of the line, by which the tool refuses an edit if the file has changed since the model read it.
func anchoredLine(anchor string) int {
	found := anchorPattern().FindStringSubmatch(anchor)
	if found == nil {
		return 0
	}
	line, _ := strconv.Atoi(found[1])
	return line
}
