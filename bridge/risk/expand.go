package risk

import (
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// variants returns each list of arguments that the words may turn into.
func (s *scan) variants(words []*syntax.Word) (all [][]string) {
	s.each(func() {
		var args []string
		for _, word := range words {
			args = append(args, s.fields(word)...)
		}
		all = append(all, args)
	})
	return all
}

// texts returns each text that a word may turn into where it is not split.
func (s *scan) texts(word *syntax.Word) (all []string) {
	s.each(func() { all = append(all, s.text(word)) })
	return all
}

func (s *scan) text(word *syntax.Word) string {
	if word == nil {
		return ""
	}
	var b strings.Builder
	for _, part := range word.Parts {
		b.WriteString(s.part(part))
	}
	return strings.ReplaceAll(b.String(), cut, " ")
}

func isCut(r rune) bool { return string(r) == cut }

func (s *scan) fields(word *syntax.Word) (fields []string) {
	if word == nil {
		return nil
	}
	braces := 0
	for _, part := range word.Parts {
		if lit, ok := part.(*syntax.Lit); ok {
			braces += strings.Count(lit.Value, "{")
		}
	}
	if braces > maxDepth {
		s.spend(maxWork + 1)
		return nil
	}
	split := *word // SplitBraces changes its word, and loops come back to it
	if braces > 0 {
		syntax.SplitBraces(&split)
	}
	for _, text := range s.alternatives(split.Parts) {
		if _, quoted := word.Parts[0].(*syntax.DblQuoted); text == "" && (quoted || isSingleQuoted(word)) {
			fields = append(fields, "")
		}
		fields = append(fields, strings.FieldsFunc(text, isCut)...)
	}
	return fields
}

func isSingleQuoted(word *syntax.Word) bool {
	_, ok := word.Parts[0].(*syntax.SglQuoted)
	return ok
}

// alternatives expands braces. Of a sequence it takes the two ends.
func (s *scan) alternatives(parts []syntax.WordPart) []string {
	texts := []string{""}
	for _, part := range parts {
		var endings []string
		switch p := part.(type) {
		case *syntax.BraceExp:
			for _, elem := range p.Elems {
				endings = append(endings, s.alternatives(elem.Parts)...)
			}
		case *syntax.ParamExp:
			endings = []string{s.splitWords(s.part(p))}
		case *syntax.CmdSubst:
			text := s.part(p)
			if len(parts) == 1 && certain(text) == "" && text != "" {
				text += listed // as in rm $(cat list)
			}
			endings = []string{s.splitWords(text)}
		default:
			endings = []string{s.part(p)}
		}
		var longer []string
		for _, text := range texts {
			for _, ending := range endings {
				if !s.spend(len(text) + len(ending) + wordCost/8) {
					return nil
				}
				longer = append(longer, text+ending)
			}
		}
		texts = longer
	}
	return texts
}

func (s *scan) splitWords(text string) string {
	separators := " \t\n" + certain(s.value("IFS"))
	s.spend(len(text) * (1 + len(separators)/wordCost))
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(separators, r) {
			return []rune(cut)[0]
		}
		return r
	}, text)
}

func (s *scan) part(part syntax.WordPart) (text string) {
	if !s.enter() {
		return unknown
	}
	defer s.leave()
	switch p := part.(type) {
	case *syntax.Lit:
		text = unquote(p.Value, "")
	case *syntax.SglQuoted:
		text = p.Value
		if p.Dollar {
			text = unescape(text)
		}
	case *syntax.DblQuoted:
		text = s.quoted(p.Parts, "$`\\\"")
	case *syntax.ParamExp:
		text = s.parameter(p)
	case *syntax.CmdSubst:
		s.maybe(func() { text = strings.TrimRight(s.stmts(p.Stmts, ""), "\n") })
	case *syntax.ProcSubst:
		text = s.process(p)
	case *syntax.ArithmExp:
		s.expression(p)
		text = unknown
	case *syntax.ExtGlob:
		// To zsh, *(e:code:) is not a pattern but code to run.
		s.medium(unresolved)
		s.salvage(strings.ReplaceAll(p.Pattern.Value, ":", ";"))
		text = "*"
	default:
		s.medium(unresolved)
		text = unknown
	}
	if !s.spend(len(text)) {
		return unknown
	}
	return text
}

func (s *scan) quoted(parts []syntax.WordPart, escapable string) string {
	var b strings.Builder
	for _, part := range parts {
		if lit, ok := part.(*syntax.Lit); ok {
			s.spend(len(lit.Value))
			b.WriteString(unquote(lit.Value, escapable))
		} else {
			b.WriteString(s.part(part))
		}
	}
	return b.String()
}

// process stands a file in for <(…) and >(…).
func (s *scan) process(p *syntax.ProcSubst) string {
	name := "/dev/fd/" + strconv.Itoa(100+len(s.files))
	s.files[fileKey(name)] = ""
	s.maybe(func() { s.files[fileKey(name)] = s.stmts(p.Stmts, unknown) })
	if p.Op == syntax.CmdOut {
		s.medium(mayChange)
		name = pipeToCode + name
		s.functions[name] = p.Stmts
	}
	return name
}

// pipeToCode starts the name of a >(…), whose statements read what is written.
const pipeToCode = "/dev/fd/.."
