package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"kirohook/bridge/internal/tools"
)

// redirects judges each redirection as a part of its own, and sets the input.
// It reports whether the output is no longer just what the command prints.
func (w *walker) redirects(stmt *syntax.Stmt, s scope) (diverts bool) {
	for _, r := range stmt.Redirs {
		descriptor := ""
		if r.N != nil {
			descriptor = r.N.Value
		}
		// {name}> assigns a variable, and zsh reads only one digit as a descriptor.
		if len(descriptor) > 1 {
			w.unusual()
		}
		switch r.Op {
		case syntax.Hdoc, syntax.DashHdoc:
			w.feed(descriptor, w.hereDocument(r, s))
		case syntax.WordHdoc:
			input := anything
			if values := w.value(r.Word, s); len(values) == 1 && values[0].Certainty == tools.Literal {
				input = values[0]
			}
			w.feed(descriptor, input)
		case syntax.RdrIn:
			w.redirect(r, s, tools.Shell.Read)
			if r.Word.Lit() != "/dev/null" {
				w.feed(descriptor, anything)
			}
		case syntax.DplIn, syntax.DplOut:
			if target := r.Word.Lit(); !listed(target, "1 2 -") || r.Op == syntax.DplIn {
				w.unusual()
				if strings.Trim(target, "0123456789-") != "" || target == "" {
					w.redirect(r, s, tools.Shell.Write)
				}
			}
			diverts = true
		case syntax.AppOut, syntax.AppAll:
			w.redirect(r, s, tools.Shell.Create)
			diverts = diverts || descriptor != "2"
		default:
			w.redirect(r, s, tools.Shell.Write)
			diverts = diverts || descriptor != "2"
		}
		// To a plain sh, &> ends the command, and the words after it are the next one.
		if (r.Op == syntax.RdrAll || r.Op == syntax.AppAll) && stmt.Cmd != nil && stmt.Cmd.End().After(r.Pos()) {
			w.unusual()
		}
	}
	return diverts
}

func (w *walker) feed(descriptor string, input tools.Word) {
	if descriptor != "" && descriptor != "0" {
		w.unusual()
	}
	// Given several inputs, zsh reads them all.
	if w.fed {
		input = anything
	}
	w.input, w.fed = input, true
}

func (w *walker) redirect(r *syntax.Redirect, s scope, access Access) {
	// To zsh, >! overwrites the file that follows, and <1-9> is a glob.
	if text := w.written(r.Word); strings.HasPrefix(text, "!") || r.Op == syntax.RdrIn && strings.Contains(text, "-") && strings.Trim(text, "0123456789-") == "" {
		w.unusual()
	}
	for _, folder := range s.folders {
		for _, targets := range w.fields([]*syntax.Word{r.Word}, s.in(folder)) {
			// Where a glob matches several files, bash fails and zsh takes them all.
			for _, target := range targets {
				if !isStream(target) {
					w.file(folder, target, access)
				}
			}
		}
	}
}

func (w *walker) hereDocument(r *syntax.Redirect, s scope) tools.Word {
	if r.Hdoc == nil {
		return literal("")
	}
	delimiter := w.written(r.Word)
	quoted := strings.ContainsAny(delimiter, `'"\`)
	body := w.written(r.Hdoc)
	// Shells disagree on where the document ends if a line is continued, or if it is the delimiter and a parenthesis.
	if !quoted && strings.Contains(body, "\\\n") || strings.ContainsAny(delimiter, "$`") ||
		strings.Contains("\n"+strings.ReplaceAll(body, "\t", ""), "\n"+strings.Trim(delimiter, `'"\`)+")") {
		w.unusual()
	}
	text := r.Hdoc.Lit()
	if !quoted {
		if w.pieces(r.Hdoc.Parts, s, true); text == "" || strings.Contains(text, `\`) {
			return anything
		}
	}
	if r.Op == syntax.DashHdoc {
		lines := strings.Split(text, "\n")
		for i := range lines {
			lines[i] = strings.TrimLeft(lines[i], "\t")
		}
		text = strings.Join(lines, "\n")
	}
	return literal(text)
}

// onlyDiscards reports whether redirections are of the kinds that cannot fail.
func onlyDiscards(list []*syntax.Redirect) bool {
	return !slices.ContainsFunc(list, func(r *syntax.Redirect) bool { return r.Op != syntax.DplOut && r.Word.Lit() != "/dev/null" })
}

// isStream reports whether a path is one of the devices through which nothing is lost or learnt.
func isStream(path tools.Word) bool {
	return path.Certainty == tools.Literal && listed(path.Text, "/dev/null /dev/stdout /dev/stderr /dev/fd/1 /dev/fd/2 /dev/fd/63")
}
