package telegram

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"net/http"

	"kirohook/bridge/state"
)

// keeper is an inbox that stores a file as it arrives, so that it is never in memory whole.
type keeper interface {
	Keep(io.Reader) (state.File, error)
}

// Download makes a call whose answer is a file, and gives an inbox up to one byte over
// MaxDownload of it. The file is zero unless the status is 200. Its MIME is a guess from its start.
func (c *Client) Download(request *http.Request, inbox state.Inbox) (file state.File, reply Reply, err error) {
	response, err := c.http.Do(request)
	if err != nil {
		return file, reply, c.unreachable(err)
	}
	defer func() { _ = response.Body.Close() }()
	if reply = (Reply{Status: response.StatusCode, Header: response.Header}); reply.Status != http.StatusOK {
		return file, reply, nil
	}
	body := bufio.NewReader(io.LimitReader(response.Body, MaxDownload+1))
	// Peek takes an error out of the reader, so one that is more than the end of a short file must be acted on here.
	start, err := body.Peek(512)
	if err != nil && !errors.Is(err, io.EOF) {
		return file, reply, c.unreachable(err)
	}
	mime := http.DetectContentType(start)
	if to, has := inbox.(keeper); has {
		file, err = to.Keep(body)
	} else {
		file.Data, err = io.ReadAll(body)
	}
	if _, onDisk := errors.AsType[*fs.PathError](err); err != nil && !onDisk {
		err = c.unreachable(err)
	}
	file.MIME = mime
	return file, reply, err
}
