package risk

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// assignment follows a=b, a+=b, a[i]=b and a=(b c).
func (s *scan) assignment(a *syntax.Assign) {
	if a.Index != nil {
		s.expression(a.Index)
	}
	if a.Name == nil {
		for _, text := range s.texts(a.Value) {
			s.assignText(text)
		}
		return
	}
	if a.Naked {
		return
	}
	name := a.Name.Value
	var values []string
	s.each(func() {
		value := ""
		if a.Append || a.Index != nil {
			value = s.value(name)
		}
		if a.Array == nil && a.Index == nil {
			values = append(values, value+s.text(a.Value))
			return
		}
		items := strings.FieldsFunc(value, isCut)
		if a.Array == nil {
			items = append(items, s.text(a.Value))
		} else {
			for _, item := range a.Array.Elems {
				if item.Index != nil {
					s.expression(item.Index)
				}
				items = append(items, s.fields(item.Value)...)
			}
		}
		values = append(values, strings.Join(items, cut))
	})
	s.assign(name, values)
}

func (s *scan) assignText(text string) {
	if name, value, ok := strings.Cut(text, "="); ok {
		s.assign(name, []string{value})
	} else if !known(text) {
		s.medium(changesEnv)
	}
}

func (s *scan) declare(c *syntax.DeclClause) string {
	names := false
	for _, a := range c.Args {
		names = names || a.Name != nil
		s.assignment(a)
	}
	if names && c.Variant.Value == "export" || c.Variant.Value == "local" && c.Args != nil && c.Args[0].Name != nil {
		return ""
	}
	// Flags make references and integers, which are not followed.
	s.medium(changesEnv)
	if names {
		return ""
	}
	s.environments++
	return environ
}
