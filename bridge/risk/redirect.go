package risk

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

const networkDevices = "/dev/tcp/*|/dev/udp/*"

// redirectIn returns what the statement reads.
func (s *scan) redirectIn(stmt *syntax.Stmt, stdin string) string {
	redirected := false
	for _, r := range stmt.Redirs {
		var texts []string
		switch r.Op {
		case syntax.Hdoc, syntax.DashHdoc:
			texts = s.document(r)
		case syntax.WordHdoc:
			texts = s.texts(r.Word)
		case syntax.RdrIn, syntax.RdrInOut:
			for _, name := range s.texts(r.Word) {
				texts = append(texts, s.read(name))
			}
		default:
			continue
		}
		if !redirected && (r.N == nil || r.N.Value == "0") {
			redirected = true
			if !has(stdin, downloaded+decoded) { // zsh reads the pipe as well
				stdin = ""
			}
		}
		stdin += strings.Join(texts, "\n") + "\n"
		if !s.spend(len(stdin)) || has(stdin, secret) {
			s.medium(unresolved)
		}
	}
	return stdin
}

func (s *scan) document(r *syntax.Redirect) (texts []string) {
	if r.Hdoc == nil {
		return nil
	}
	if delimiter := r.Word.Lit(); delimiter == "" || strings.Contains(delimiter, `\`) {
		return []string{r.Hdoc.Lit()}
	}
	s.each(func() { texts = append(texts, s.quoted(r.Hdoc.Parts, "$`\\")) })
	return texts
}

// redirectOut returns what is left of out for the next reader.
func (s *scan) redirectOut(stmt *syntax.Stmt, out string) string {
	left := out
	for _, r := range stmt.Redirs {
		switch r.Op {
		case syntax.Hdoc, syntax.DashHdoc, syntax.WordHdoc, syntax.RdrIn:
			continue
		}
		for _, name := range s.texts(r.Word) {
			if (r.Op == syntax.DplOut || r.Op == syntax.DplIn) && strings.Trim(name, "0123456789-") == "" {
				continue
			}
			if like(name, networkDevices) && !isLocal(strings.Split(name, "/")[3]) {
				s.high(opensShell)
			}
			s.write(name, out)
			if like(name, "/dev/std*|/dev/tty|/dev/fd/*") || r.N != nil && r.N.Value != "1" {
				continue
			}
			left = ""
			if r.Op != syntax.AppOut && r.Op != syntax.AppAll {
				s.overwrite(name, printsNothing(stmt, out) || has(out, noise))
			}
		}
	}
	return left
}

func printsNothing(stmt *syntax.Stmt, out string) bool {
	_, simple := stmt.Cmd.(*syntax.CallExpr)
	for _, r := range stmt.Redirs {
		if r.Op == syntax.Hdoc || r.Op == syntax.DashHdoc {
			return false
		}
	}
	return stmt.Cmd == nil || simple && strings.TrimSpace(out) == ""
}
