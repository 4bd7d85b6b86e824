package inbox

import (
	"kirohook/bridge/internal/chat"
	"kirohook/bridge/internal/controls"
	"kirohook/bridge/internal/sessions"
	"kirohook/bridge/internal/watchdog"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
)

// pausePressed handles a button that names a pause, and returns its toast. An old button ends no later pause.
func (in incoming) pausePressed(press message.Press) words.Phrase {
	p, found := watchdog.Find(in.tx, press.ID)
	switch {
	case !found:
		return in.say(words.PauseIsOver)
	case press.Verb == message.StopAll:
		in.stopAll()
	default:
		if watchdog.Resume(in.tx, p); !chat.IsAlert(in.tx, p.ID, in.here) {
			in.say(words.PauseWentOn) // The message that rang says so itself.
		}
	}
	return words.Taken
}

func (in incoming) stopAll() {
	stopped := false
	for _, s := range sessions.Roots(in.tx) {
		if s.Busy() {
			in.control(controls.Stop, s.ID, "")
			stopped = true
		}
	}
	if !stopped {
		in.say(words.NothingRuns)
	}
}
