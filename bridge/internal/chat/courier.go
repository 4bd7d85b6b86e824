package chat

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"kirohook/bridge/internal/handout"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
)

const (
	mostOffers = 4
	// mostUploads is how often a file is tried while a line of text would get through.
	mostUploads = 2
	// A disk that hangs may hold the outbox for this long.
	offerTime, readTime = time.Second, 20 * time.Second
)

var fileRefusals = map[error]words.Phrase{
	handout.ErrNoProject: words.FileNoProject, handout.ErrOutside: words.FileOutside, handout.ErrGit: words.FileInGit,
	handout.ErrSecret: words.FileSecret, handout.ErrFolder: words.FileFolder, handout.ErrSpecial: words.FileSpecial,
	handout.ErrEmpty: words.FileEmpty, handout.ErrIgnored: words.FileIgnored, handout.ErrMaybeIgnored: words.FileMaybeIgnored,
}

// Courier stands between the outbox and a route. It completes the messages
// that depend on the disk, which no change may read.
type Courier struct {
	Route func(context.Context, state.Message) (state.Receipt, error)
	Lang  string
	// Tokens returns what takes KiroHook's own secrets, as they are now, out of a text.
	Tokens func() *strings.Replacer

	// failures counts the failed uploads of each file that is still to go, by its id.
	failures map[string]int
}

// Send makes one try of a message.
func (c *Courier) Send(ctx context.Context, m state.Message) (state.Receipt, error) {
	if m.Fetch != nil {
		receipt, err := c.sendFile(ctx, m)
		if err == nil {
			delete(c.failures, m.Fetch.ID)
		}
		return receipt, err
	}
	if m.Offer != nil {
		m.Buttons = slices.Concat(m.Buttons, offerButtons(ctx, *m.Offer))
	}
	return c.Route(ctx, m)
}

// sendFile sends the file that a message names, or else one line that says why not.
func (c *Courier) sendFile(ctx context.Context, m state.Message) (state.Receipt, error) {
	wanted, path := *m.Fetch, m.Fetch.Paths[0]
	project, tokens := state.Project(wanted.Directory), c.Tokens()
	file, err := within(ctx, readTime, func(ctx context.Context) (handout.File, error) {
		return handout.Read(ctx, wanted.Directory, path, wanted.Agreed, tokens)
	})
	if ctx.Err() != nil {
		return state.Receipt{}, ctx.Err()
	}
	if err == nil {
		whole := m
		whole.HTML, whole.File, whole.Photo = words.FileCaption.HTML(c.Lang, file.Path, project), &file.File, file.Photo
		if file.Masked {
			whole.HTML += "\n" + words.FileMasked.HTML(c.Lang)
		}
		var receipt state.Receipt
		receipt, err = c.Route(ctx, whole)
		if err == nil || ctx.Err() != nil || !c.givesUp(wanted.ID, err) {
			return receipt, err
		}
	}
	switch phrase, known := fileRefusals[err]; {
	case known:
		m.HTML = phrase.HTML(c.Lang, path)
	case errors.Is(err, handout.ErrMissing):
		m.HTML = words.FileMissing.HTML(c.Lang, path, project)
	case errors.Is(err, handout.ErrTooLarge):
		m.HTML = words.FileTooLarge.HTML(c.Lang, path, handout.MostMegabytes)
	default:
		m.HTML = words.FileFailed.HTML(c.Lang, path, words.TextOf(err))
	}
	if errors.Is(err, handout.ErrIgnored) || errors.Is(err, handout.ErrMaybeIgnored) {
		m.Buttons = [][]state.Button{{
			message.Press{Verb: message.AgreeFile, ID: wanted.ID}.Button(words.FileSendButton.Label(c.Lang)),
			message.Press{Verb: message.LeaveFile, ID: wanted.ID}.Button(words.FileLeaveButton.Label(c.Lang)),
		}}
	}
	return c.Route(ctx, m)
}

// givesUp counts a failed upload, and reports whether a line should go in its place. An upload that always
// breaks off would hold up all replies and reports. In an outage the line fails too, and the file is tried again.
func (c *Courier) givesUp(id string, err error) bool {
	switch fault, ok := errors.AsType[*state.Fault](err); {
	case ok && (fault.Trouble == state.Refused || fault.Trouble == state.Unsupported):
		return true
	case ok && fault.After > 0:
		return false
	case c.failures == nil:
		c.failures = map[string]int{}
	}
	c.failures[id]++
	return c.failures[id] >= mostUploads
}

// offerButtons has a button for each of the first few names that are files of the project, two in a row.
func offerButtons(ctx context.Context, named state.ProjectFiles) [][]state.Button {
	offers, _ := within(ctx, offerTime, func(context.Context) ([]handout.Offer, error) {
		return handout.Offers(named.Directory, named.Paths, mostOffers), nil
	})
	var buttons []state.Button
	for _, offer := range offers {
		mark, name := "📎 ", filepath.Base(offer.Path)
		if handout.IsPicture(name) {
			mark = "📷 "
		}
		if slices.ContainsFunc(offers, func(other handout.Offer) bool { return other != offer && filepath.Base(other.Path) == name }) {
			name = filepath.Join(filepath.Base(filepath.Dir(offer.Path)), name)
		}
		buttons = append(buttons, message.Press{Verb: message.GetFile, ID: named.ID, Option: offer.Index}.Button(message.Label(mark+name)))
	}
	return slices.Collect(slices.Chunk(buttons, 2))
}

// within gives up on a read after a time. A call to a disk that hangs cannot be cancelled, so it is left to end by itself.
func within[T any](ctx context.Context, limit time.Duration, read func(context.Context) (T, error)) (T, error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	var value T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = read(ctx)
		done <- err
	}()
	select {
	case err := <-done:
		return value, err
	case <-ctx.Done():
		return *new(T), words.FileSlow.Err()
	}
}
