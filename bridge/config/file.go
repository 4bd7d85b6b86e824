package config

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"kirohook/bridge/internal/spelling"
)

const maxSettings = 256 << 10

// An entry is a key with its value, or a table's header.
type entry struct {
	name   string
	header bool
	line   int
	// start and end enclose a key and its value, or the name in a header.
	start, end int
}

// A document is a settings file that is valid TOML.
type document struct {
	text    []byte
	values  map[string]any
	entries []entry
}

func decode(data []byte) (doc document, err error) {
	if len(data) > maxSettings {
		return doc, fmt.Errorf("is over %d KB, which no settings file needs: is it the right file?", maxSettings>>10)
	}
	if doc.text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
		return doc, fmt.Errorf("is not text: %w", err)
	}
	if err := toml.Unmarshal(doc.text, &doc.values); err != nil {
		return doc, syntaxError(doc.text, err)
	}
	var parser unstable.Parser
	line, counted := 1, 0
	for parser.Reset(doc.text); parser.NextExpression(); {
		node := parser.Expression()
		parts := node.Key()
		parts.Next()
		start := int(parts.Node().Raw.Offset)
		line, counted = line+bytes.Count(doc.text[counted:start], []byte("\n")), start
		doc.entries = append(doc.entries, entry{
			string(parts.Node().Data), node.Kind != unstable.KeyValue, line, start, int(node.Raw.Offset + node.Raw.Length),
		})
	}
	return doc, nil
}

// syntaxError is in our words, because the library's may quote a token.
func syntaxError(text []byte, err error) error {
	fault, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return errors.New("is not valid TOML")
	}
	number, _ := fault.Position()
	lines := strings.Split(string(text), "\n")
	line := lines[min(number, len(lines))-1]
	name, _, _ := strings.Cut(line, "=")
	subject, example := "this line", "name"
	if k, known := new(Settings).key(tidy(name)); known {
		subject, example = k.name, k.name
	} else if isRuleKey(tidy(name)) {
		subject, example = tidy(name), tidy(name)
	}
	switch {
	case strings.HasPrefix(tidy(line), "[rule]") || strings.HasPrefix(tidy(line), "[[rule]"):
		return fmt.Errorf("line %d: begin each rule with [[rule]], on a line of its own", number)
	case strings.Contains(err.Error(), "already") && isRuleKey(subject):
		return fmt.Errorf("line %d: %s is set a second time: keep one, or begin a new rule with [[rule]]", number, subject)
	case strings.Contains(err.Error(), "already"):
		return fmt.Errorf("line %d: %s is set a second time: keep one", number, subject)
	case strings.Contains(err.Error(), "UTF-8"):
		return fmt.Errorf("line %d is not UTF-8: save the file as UTF-8", number)
	case strings.Contains(strings.TrimSuffix(line, "\r"), "\r"):
		return fmt.Errorf("line %d ends in CR alone: save the file with LF line ends", number)
	case strings.HasPrefix(line, "```"):
		return fmt.Errorf("line %d is a Markdown fence: remove it", number)
	case strings.ContainsAny(line, "“”‘’＂＝，\u00a0\u3000"):
		return fmt.Errorf("line %d: %s has a curly quote, a full-width sign or a special space: type the plain one", number, subject)
	}
	return fmt.Errorf(`line %d: %s is not valid TOML: write %s = "value", with the quotes`, number, subject, example)
}

// top returns the entries before the first table.
func (d document) top() []entry {
	if first := slices.IndexFunc(d.entries, func(e entry) bool { return e.header }); first >= 0 {
		return d.entries[:first]
	}
	return d.entries
}

// Parse reads a settings file by itself, without the environment. An error
// reads on from the file's name.
func Parse(data []byte) (Settings, error) {
	settings := Defaults()
	doc, err := decode(data)
	if err != nil {
		return settings, err
	}
	top := len(doc.top())
	var header string
	for i, e := range doc.entries {
		if e.header {
			header = e.name
		}
		k, known := settings.key(e.name)
		switch {
		case (e.header || i < top) && (e.name == "rule" || e.name == "risk"):
		case e.header && spelling.Distance(strings.ToLower(e.name), "rule") <= 1:
			err = fmt.Errorf("%q is not a section: begin each rule with [[rule]]", e.name)
		case e.header:
			err = fmt.Errorf("[%s] is not a section: settings stand at the top of the file, and only [[rule]] and [[risk]] follow", e.name)
		case i >= top && known:
			err = fmt.Errorf("%s stands under [[%s]]: move it to the top of the file", e.name, header)
		case i >= top:
		case isRuleKey(e.name) || e.name == "rules":
			err = fmt.Errorf("%q is not a setting: begin each rule with [[rule]]", e.name)
		case !known:
			meant, _ := nearest(e.name)
			err = fmt.Errorf("%q is not a setting: did you mean %s?", e.name, meant.name)
		default:
			err = k.take(doc.values[e.name])
		}
		if err != nil {
			return settings, fmt.Errorf("line %d: %w", e.line, err)
		}
	}
	if settings.Risk, err = doc.riskRules(); err != nil {
		return settings, err
	}
	settings.Rules, err = doc.rules()
	return settings, err
}

// take reads a TOML value as its variable would have it, so that a number and
// its digits in quotes are the same.
func (k key) take(value any) error {
	items, list := value.([]any)
	if !list {
		items = []any{value}
	} else if reflect.TypeOf(k.field).Elem().Kind() != reflect.Slice {
		return fmt.Errorf("%s takes one value, not a list", k.name)
	}
	var parts []string
	for _, item := range items {
		if number, isFloat := item.(float64); isFloat && reflect.TypeOf(k.field).Elem().Kind() == reflect.Float64 {
			item = strconv.FormatFloat(number, 'f', -1, 64)
		}
		switch item.(type) {
		case string, int64, bool:
			parts = append(parts, fmt.Sprint(item))
		default:
			return fmt.Errorf("%s must be a whole number, or text in quotes", k.name)
		}
	}
	if text := tidy(strings.Join(parts, ",")); text != "" {
		if err := k.set(text); err != nil {
			return fmt.Errorf("%s %w", k.name, err)
		}
	}
	return nil
}
