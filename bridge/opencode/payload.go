package opencode

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"os"

	"kirohook/bridge/state"
)

// An enclosure is a picture or a PDF in a call's body. OpenCode takes one only as a data URL, so the
// body holds a mark that no text can guess, and the file's bytes replace it as the call is written.
type enclosure struct {
	state.File
	mark string
}

func enclose(file state.File) enclosure { return enclosure{file, rand.Text()} }

func (e enclosure) url() string { return "data:" + e.MIME + ";base64," + e.mark }

func (e enclosure) encode(w io.Writer) error {
	var from io.Reader = bytes.NewReader(e.Data)
	if e.Spooled != "" {
		file, err := os.Open(e.Path)
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }()
		from = file
	}
	to := base64.NewEncoder(base64.StdEncoding, w)
	_, err := io.CopyN(to, from, int64(e.Len()))
	return errors.Join(err, to.Close())
}

// A payload is JSON with the enclosures that belong in it, in the order of their marks.
type payload struct {
	json       []byte
	enclosures []enclosure
}

func newPayload(value any, enclosures []enclosure) (payload, error) {
	data, err := json.Marshal(value)
	return payload{data, enclosures}, err
}

// size is how many bytes write writes.
func (p payload) size() int64 {
	size := len(p.json)
	for _, e := range p.enclosures {
		size += base64.StdEncoding.EncodedLen(e.Len()) - len(e.mark)
	}
	return int64(size)
}

func (p payload) write(w io.Writer) error {
	if len(p.enclosures) == 0 {
		_, err := w.Write(p.json)
		return err
	}
	// The encoder writes 1 KB at a time. The buffer keeps its first error for Flush.
	buffer, rest := bufio.NewWriterSize(w, 64<<10), p.json
	for _, e := range p.enclosures {
		var before []byte
		before, rest, _ = bytes.Cut(rest, []byte(e.mark))
		_, _ = buffer.Write(before)
		if err := e.encode(buffer); err != nil {
			return err
		}
	}
	_, _ = buffer.Write(rest)
	return buffer.Flush()
}

// reader gives what write writes. It must be closed.
func (p payload) reader() io.ReadCloser {
	if len(p.enclosures) == 0 {
		return io.NopCloser(bytes.NewReader(p.json))
	}
	from, to := io.Pipe()
	go func() { to.CloseWithError(p.write(to)) }()
	return from
}
