package shell

import (
	"errors"
	"runtime"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"kirohook/bridge/internal/words"
)

// text follows shell text.
func (w *walker) text(source string, s scope) result {
	defer func(outer string) { w.source = outer }(w.source)
	w.source = source
	if len(source) > maxLength || !w.spend(1+len(source)/256) {
		w.spend(maxWork)
		w.Unread = append(w.Unread, source[:min(len(source), maxLength)])
		return s.lost().unchanged()
	}
	file, err := syntax.NewParser().Parse(shallowReader{strings.NewReader(source)}, "")
	// The parser drops a carriage return or a zero byte, but a shell does not.
	if err != nil || strings.ContainsAny(source, "\x00\r") {
		w.giveUp(words.PolicySyntax)
		w.Unread = append(w.Unread, source)
		return s.lost().unchanged()
	}
	r := w.stmts(file.Stmts, s)
	if w.work > maxWork {
		w.Unread = append(w.Unread, source)
	}
	return r
}

// shallowReader fails once its caller's stack is very deep, because the parser has no limit of its own.
type shallowReader struct{ source *strings.Reader }

func (r shallowReader) Read(p []byte) (int, error) {
	var frame [1]uintptr
	if runtime.Callers(40*maxDepth, frame[:]) > 0 {
		return 0, errors.New("nested too deeply")
	}
	return r.source.Read(p)
}

// written is a node as it stands in the source.
func (w *walker) written(node syntax.Node) string {
	end := min(int(node.End().Offset()), len(w.source))
	return w.source[min(int(node.Pos().Offset()), end):end]
}

// within follows the statements in a node that is not understood itself, so that deny rules still see them.
func (w *walker) within(node syntax.Node, s scope) {
	syntax.Walk(node, func(inner syntax.Node) bool {
		stmt, ok := inner.(*syntax.Stmt)
		if ok {
			w.stmt(stmt, s)
		}
		return !ok
	})
}
