package bridge

import (
	"context"
	"errors"
	"strings"
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/feed"
	"kirohook/bridge/state"
)

// These bound what one call gives, in messages and in bytes.
const (
	mostMessages = 50
	mostSaid     = 32 << 10
	mostOutput   = 16 << 10
	// mostResult is for a tool that is no command. Its result is mostly a file that it has read.
	mostResult = 2 << 10
	mostPatch  = 256 << 10
	mostFiles  = 2000
)

// transcriptReader is an Agent that can give a session's transcript and changes piece by piece.
type transcriptReader interface {
	// Page reads the last messages, or those before a page whose Older is given.
	Page(ctx context.Context, session state.Session, before string, messages int) (state.Page, error)
	ChangedFiles(ctx context.Context, session state.Session) ([]state.FileDiff, error)
	// Patch fills in a file that ChangedFiles listed.
	Patch(ctx context.Context, session state.Session, file state.FileDiff) (state.FileDiff, error)
}

func readWork[T any](ctx context.Context, b *Bridge, session string, read func(context.Context, transcriptReader, state.Session) (T, error)) (T, error) {
	return callAgent(ctx, b, session, "", func(ctx context.Context, t target) (T, error) {
		if reader, ok := t.conn.Agent.(transcriptReader); ok {
			return read(ctx, reader, t.session.Session)
		}
		return *new(T), errors.ErrUnsupported
	})
}

// Feeds has the latest steps of some sessions, at most limit of each.
func (b *Bridge) Feeds(sessions []string, limit int) (state.Feeds, error) {
	return update(b, func(tx *change.Tx) (state.Feeds, error) {
		feeds := state.Feeds{}
		for _, id := range sessions {
			feeds[id] = feed.Latest(tx, id, limit)
		}
		return feeds, nil
	})
}

// Page is a part of a session's transcript, with who allowed each step.
func (b *Bridge) Page(ctx context.Context, session, before string, messages int) (state.Page, error) {
	page, err := readWork(ctx, b, session, func(ctx context.Context, r transcriptReader, s state.Session) (state.Page, error) {
		return r.Page(ctx, s, before, min(messages, mostMessages))
	})
	if err != nil {
		return page, err
	}
	return update(b, func(tx *change.Tx) (state.Page, error) {
		var steps []state.Entry
		for i := range page.Entries {
			e := &page.Entries[i]
			// A token is taken out before the text is cut, or half of it could stay.
			tx.Redact(&e.Text)
			var cut bool
			switch {
			case e.Step == nil:
				e.Text, cut = firstBytes(e.Text, mostSaid)
			case state.IsShell(e.Step.Tool):
				e.Text, cut = lastBytes(e.Text, mostOutput)
			default:
				e.Text, cut = firstBytes(e.Text, mostResult)
			}
			if e.Cut = e.Cut || cut; e.Step != nil {
				tx.Redact(&e.Step.Subject)
				if e.Step.Subject, cut = firstBytes(e.Step.Subject, mostOutput); cut {
					e.Step.Subject += "…"
				}
				steps = append(steps, *e)
			}
		}
		addAnswers(tx, session, steps)
		return page, nil
	})
}

// addAnswers says of each step who decided it, as far as the history still knows.
func addAnswers(tx *change.Tx, session string, steps []state.Entry) {
	if len(steps) == 0 {
		return
	}
	// A call's id may be used again, so its request is the one that settled between
	// its message's start and its own end. The margin is for OpenCode's word of that to arrive.
	during := func(e state.Entry) state.Span {
		const margin = time.Second
		if e.Step.Status == state.CallRunning {
			return state.Span{From: e.At, To: tx.Now}
		}
		return state.Span{From: e.At, To: e.Step.Began.Add(e.Step.Took + margin)}
	}
	whole, calls := during(steps[0]), []string{}
	for _, e := range steps {
		if calls = append(calls, e.Step.ID); during(e).To.After(whole.To) {
			whole.To = during(e).To
		}
	}
	answered, waiting := tx.AnsweredCalls(session, calls, whole), feed.WaitingCalls(tx, session)
	for _, e := range steps {
		s, span := e.Step, during(e)
		s.Waits = waiting[s.ID] && s.Status == state.CallRunning
		for _, r := range answered {
			if r.Call != s.ID || !span.Holds(r.Settled) {
				continue
			}
			// The wait for an answer is no part of the time that a step took.
			if s.Answer = feed.Deciding(s.Answer, r); r.Settled.After(s.Began) {
				s.Began, s.Took = r.Settled, max(s.Took-r.Settled.Sub(s.Began), 0)
			}
		}
	}
}

// ChangedFiles lists the files that a session has changed.
func (b *Bridge) ChangedFiles(ctx context.Context, session string) ([]state.FileDiff, error) {
	files, err := readWork(ctx, b, session, func(ctx context.Context, r transcriptReader, s state.Session) ([]state.FileDiff, error) {
		return r.ChangedFiles(ctx, s)
	})
	return append([]state.FileDiff{}, files[:min(len(files), mostFiles)]...), err
}

// Patch is what a session has changed in one file.
func (b *Bridge) Patch(ctx context.Context, session string, file state.FileDiff) (state.FileDiff, error) {
	file, err := readWork(ctx, b, session, func(ctx context.Context, r transcriptReader, s state.Session) (state.FileDiff, error) {
		return r.Patch(ctx, s, file)
	})
	b.inMemory(func(tx *change.Tx) { tx.Redact(&file.Patch) })
	var cut bool
	file.Patch, cut = firstBytes(file.Patch, mostPatch)
	file.Cut = file.Cut || cut
	return file, err
}

// firstBytes keeps the start of a text, in whole lines if it has any.
func firstBytes(text string, limit int) (kept string, cut bool) {
	if len(text) <= limit {
		return text, false
	}
	if end := strings.LastIndexByte(text[:limit], '\n'); end > limit/2 {
		limit = end
	}
	return strings.ToValidUTF8(text[:limit], ""), true
}

// lastBytes keeps the end of a text, in whole lines if it has any.
func lastBytes(text string, limit int) (kept string, cut bool) {
	if len(text) <= limit {
		return text, false
	}
	text = text[len(text)-limit:]
	if start := strings.IndexByte(text, '\n'); start < limit/2 {
		text = text[start+1:]
	}
	return strings.ToValidUTF8(text, ""), true
}
