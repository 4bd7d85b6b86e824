package opencode

import (
	"bufio"
	"bytes"
	"io"
)

// shortText is what is left of each string once a line has grown to half of maxFrame.
const shortText = 4096

// A clipper reads JSON and cuts its long strings on the way, as the plugin
// does for version 1, so that a huge reply is never held in memory.
type clipper struct {
	from *bufio.Reader
	// owed is output that did not fit the last Read.
	owed string

	line, text int
	inText     bool
	cutting    bool
	// escape is -1 after a backslash, and then counts the digits left of a \u.
	escape int
}

func newClipper(r io.Reader) *clipper { return &clipper{from: bufio.NewReaderSize(r, 16<<10)} }

func (c *clipper) Read(p []byte) (n int, err error) {
	for n < len(p) {
		if c.owed != "" {
			copied := copy(p[n:], c.owed)
			n, c.owed = n+copied, c.owed[copied:]
			continue
		}
		if n > 0 && c.from.Buffered() == 0 {
			break
		}
		if copied, read := c.plain(p[n:]); read {
			n += copied
			continue
		}
		b, err := c.from.ReadByte()
		if err != nil {
			return n, err
		}
		if c.passes(b) {
			p[n] = b
			n++
			c.line++
		}
	}
	return n, nil
}

// plain copies or skips a run of a string's ordinary bytes at once, and reports whether there was one.
func (c *clipper) plain(p []byte) (copied int, read bool) {
	if !c.inText || c.escape != 0 {
		return 0, false
	}
	run, _ := c.from.Peek(c.from.Buffered())
	for _, special := range []byte{'"', '\\', '\n'} {
		if i := bytes.IndexByte(run, special); i >= 0 {
			run = run[:i]
		}
	}
	if !c.cutting {
		copied = copy(p, run[:min(len(run), c.room())])
		run, c.text, c.line = run[:copied], c.text+copied, c.line+copied
	}
	_, _ = c.from.Discard(len(run))
	return copied, len(run) > 0
}

// room is how much longer the string may grow.
func (c *clipper) room() int {
	if c.line > maxFrame/2 {
		return max(0, shortText-c.text)
	}
	return max(0, maxText-c.text)
}

// passes follows one byte, and reports whether it belongs in the output.
func (c *clipper) passes(b byte) bool {
	switch {
	case b == '\n':
		c.line, c.inText, c.cutting, c.escape = 0, false, false, 0
	case !c.inText:
		c.inText, c.text = b == '"', 0
	case c.escape > 0:
		c.escape--
	case c.escape < 0:
		if c.escape = 0; b == 'u' {
			c.escape = 4
		}
	case b == '"':
		if c.inText = false; c.cutting {
			c.cutting, c.owed = false, cutMark+`"`
			return false
		}
	default:
		if b == '\\' {
			c.escape = -1
		}
		c.cutting = c.cutting || c.room() == 0
		c.text++
	}
	return !c.cutting
}
