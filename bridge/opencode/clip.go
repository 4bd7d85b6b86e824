package opencode

import (
	"bufio"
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
		c.text++
		c.cutting = c.cutting || c.text > maxText || c.text > shortText && c.line > maxFrame/2
	}
	return !c.cutting
}
