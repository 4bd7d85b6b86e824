package opencode

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"kirohook/bridge/state"
)

// A v2Form is the question tool's, or one that an MCP server or a plugin made.
type v2Form struct {
	ID, SessionID, Title string
	Metadata             struct {
		Tool struct{ MessageID, ID string }
	}
	Fields []v2Field
	State  struct{ Status string }
}

type v2Field struct {
	Key, Type, Title, Description string
	Hidden, Custom                bool
	When                          []json.RawMessage
	Options                       []v2Option
}

type v2Option struct {
	Value              any
	Label, Description string
}

func (f v2Field) options() []v2Option {
	if f.Type == "boolean" {
		return []v2Option{{Value: true, Label: "Yes"}, {Value: false, Label: "No"}}
	}
	return f.Options
}

func (f v2Form) shown() []v2Field {
	return slices.DeleteFunc(slices.Clone(f.Fields), func(field v2Field) bool { return field.Hidden })
}

func (f v2Form) ask() ask {
	a := ask{message: f.Metadata.Tool.MessageID, call: f.Metadata.Tool.ID, Request: state.Request{
		Source: f.ID, Session: f.SessionID, Kind: state.KindQuestion,
	}}
	if a.call == "" {
		a.Reason = f.Title
	}
	for _, field := range f.shown() {
		q := state.Question{
			Header: field.Title, Text: cmp.Or(field.Description, field.Title, field.Key),
			Several: field.Type == "multiselect", Custom: field.Custom || len(field.options()) == 0,
		}
		for _, option := range field.options() {
			q.Options = append(q.Options, state.Option{Label: option.Label, Description: option.Description})
		}
		if a.Questions = append(a.Questions, q); field.Type == "external" || len(field.When) > 0 {
			a.Unseen = "the form has a field that only OpenCode can show"
		}
	}
	return a
}

// values turns the labels that a person chose into the form's answer.
func (f v2Form) values(answer state.Answer) object {
	values := object{}
	for i, field := range f.shown() {
		list := []any{}
		for _, label := range chosen(answer, i) {
			list = append(list, field.value(label))
		}
		if field.Type == "multiselect" {
			values[field.Key] = list
		} else if len(list) > 0 {
			values[field.Key] = list[0]
		}
	}
	return values
}

func (f v2Field) value(label string) any {
	for _, option := range f.options() {
		if option.Label == label {
			return option.Value
		}
	}
	if number, err := strconv.ParseFloat(label, 64); err == nil && (f.Type == "number" || f.Type == "integer") {
		return number
	}
	return label
}

// choices is the reverse of values.
func (f v2Form) choices(values object) (all [][]string) {
	fields := f.shown()
	if f.Fields == nil {
		for _, key := range slices.Sorted(maps.Keys(values)) {
			fields = append(fields, v2Field{Key: key})
		}
	}
	for _, field := range fields {
		list, several := values[field.Key].([]any)
		if !several && values[field.Key] != nil {
			list = []any{values[field.Key]}
		}
		labels := []string{}
		for _, value := range list {
			label := fmt.Sprint(value)
			if i := slices.IndexFunc(field.options(), func(o v2Option) bool { return fmt.Sprint(o.Value) == label }); i >= 0 {
				label = field.options()[i].Label
			}
			labels = append(labels, label)
		}
		all = append(all, labels)
	}
	return all
}
