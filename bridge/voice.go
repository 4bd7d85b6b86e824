package bridge

import (
	"context"
	"os"
	"time"

	"kirohook/bridge/config"
	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/inbox"
	"kirohook/bridge/internal/speech"
	"kirohook/bridge/state"
)

// speechTimeout is long enough for a model on a laptop to hear some minutes of speech.
const speechTimeout = 2 * time.Minute

// transcriber is a route with a speech service of its own.
type transcriber interface {
	Transcribe(context.Context, state.File) (string, error)
}

// hearVoices gets the words of each stored voice note. It works apart from the
// route's listener, so that a slow service holds up no press and no stop.
func (b *Bridge) hearVoices(ctx context.Context, route Chat) {
	var recording state.File
	var settings config.Settings
	for b.await(ctx, func(tx *change.Tx) (found bool) {
		recording, found = inbox.NextVoice(tx)
		settings = tx.Settings
		return found
	}) {
		files := b.spool().Locate([]state.File{recording})
		text, err := transcribe(ctx, route, settings, files[0])
		if ctx.Err() != nil {
			return // The note is still stored, and the next route tries again.
		}
		if b.updateWithRetry(ctx, func(tx *change.Tx) { inbox.Transcribed(tx, text, err) }) {
			b.spool().Remove(files)
		}
	}
}

func transcribe(ctx context.Context, route Chat, settings config.Settings, recording state.File) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, speechTimeout)
	defer cancel()
	if recording.Path != "" {
		data, err := os.ReadFile(recording.Path)
		if err != nil {
			return "", err
		}
		recording = state.File{Name: recording.Name, MIME: recording.MIME, Data: data}
	}
	if settings.TranscribeURL != "" {
		return speech.Transcribe(ctx, settings, recording)
	}
	if own, has := route.(transcriber); has {
		return own.Transcribe(ctx, recording)
	}
	return "", speech.ErrNoService
}
