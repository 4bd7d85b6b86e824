package telegram

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
)

const (
	// MaxDownload is the largest file that Telegram lets a bot fetch.
	MaxDownload = 20 << 20
	// downloadTime is under the 150 s for which Telegram keeps a press.
	downloadTime = 2 * time.Minute
)

// fetcher is an inbox that says which files it wants.
type fetcher interface {
	Fetching(state.Inbound) bool
}

// Fetching tells an inbox that a message's file is about to be fetched, and
// reports whether it wants that file. One with no Fetching method wants them all.
func Fetching(inbox state.Inbox, in state.Inbound) bool {
	asked, has := inbox.(fetcher)
	return !has || asked.Fetching(in)
}

// attach fetches a message's own file, or else the one that it points at.
func (l *listener) attach(ctx context.Context, in *state.Inbound, own, quoted *attachment) {
	// A command, which may be a stop, must not wait for a file that it does not need.
	if own == nil && (quoted == nil || in.Kind != state.Typed || strings.HasPrefix(in.Text, "/")) || !Fetching(l.inbox, *in) {
		return
	}
	switch file, err := l.fetchFile(ctx, *cmp.Or(own, quoted)); {
	case errors.Is(err, context.DeadlineExceeded):
		in.Problem = "the download took more than 2 minutes"
	case err != nil:
		in.Problem = err.Error()
	case own != nil:
		in.Files = []state.File{file}
	case in.Quote != nil:
		in.Quote.File = &file
	}
}

// fetchFile downloads a file, and meanwhile handles the presses behind it.
func (l *listener) fetchFile(ctx context.Context, file attachment) (fetched state.File, err error) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		ctx, cancel := context.WithTimeout(ctx, downloadTime)
		defer cancel()
		fetched, err = backoff.Retry(ctx, func() (state.File, error) { return l.download(ctx, file) }, backoff.WithMaxTries(4))
	}()
	for {
		select {
		case <-done:
			return fetched, err
		case <-time.After(time.Second):
			l.takePresses(ctx)
		}
	}
}

// takePresses looks ahead without confirming. What fails here comes again in its turn.
func (l *listener) takePresses(ctx context.Context) {
	updates, _ := l.poll(ctx, 0)
	for _, u := range updates {
		if u.Press != nil && l.handle(ctx, u) == nil {
			l.early[u.ID] = true
		}
	}
}

func (l *listener) download(ctx context.Context, file attachment) (state.File, error) {
	tooLarge := backoff.Permanent(errors.New("the file is over the 20 MB that Telegram lets a bot fetch"))
	if file.Size > MaxDownload {
		return state.File{}, tooLarge
	}
	var found struct {
		Path string `json:"file_path"`
	}
	if err := l.bot.ask(ctx, "getFile", map[string]any{"file_id": file.ID}, &found); err != nil {
		if fault, ok := errors.AsType[*state.Fault](err); ok && fault.Trouble == state.Refused {
			err = backoff.Permanent(err)
		}
		return state.File{}, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, l.options.API+"/file/bot"+l.options.Token+"/"+found.Path, nil)
	if err != nil { // It would repeat the address, and so the token.
		return state.File{}, words.TelegramBadURL.Err()
	}
	fetched, reply, err := l.client.Download(request, l.inbox)
	switch {
	case err != nil:
		return state.File{}, err
	case reply.Status != http.StatusOK:
		return state.File{}, errors.New("the download failed: " + http.StatusText(reply.Status))
	case fetched.Len() > MaxDownload:
		return state.File{}, tooLarge
	}
	fetched.Name, fetched.MIME = path.Base(cmp.Or(file.Name, found.Path)), cmp.Or(file.MIME, fetched.MIME)
	return fetched, nil
}
