package openclaw

import (
	"context"
	"errors"

	"kirohook/bridge/internal/speech"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
)

// Transcribe asks the gateway's own speech service for the words of a recording.
func (r *Route) Transcribe(ctx context.Context, recording state.File) (string, error) {
	var answer struct {
		// Unavailable says that the gateway has no such service.
		Unavailable   bool
		Text, Problem string
	}
	err := r.ask(ctx, "transcribe", struct {
		caller
		File state.File `json:"file"`
	}{r.caller(), recording}, &answer)
	switch fault, isFault := errors.AsType[*state.Fault](err); {
	case errors.Is(err, errNoPlugin), answer.Unavailable:
		return "", speech.ErrNoService
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return "", words.SpeechSilent.Err()
	case isFault:
		return "", words.GatewayNoSpeech.Err(fault.Problem.Cause)
	case answer.Problem != "":
		return "", words.GatewayNoSpeech.Err(r.client.Quote(answer.Problem))
	}
	return answer.Text, err
}
