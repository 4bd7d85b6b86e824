package opencode

import (
	"context"
	"time"

	"kirohook/bridge/internal/wait"
	"kirohook/bridge/state"
)

// screenDelay is how long a new OpenCode's screen may take to listen. It misses
// what is shown in the first second or two, and nothing tells when it is ready.
const screenDelay = 5 * time.Second

// Show puts a session on the screen.
func (v *v1) Show(ctx context.Context, session state.Session) { v.show(ctx, session.ID) }

func (v *v1) show(ctx context.Context, session string) {
	v.shown.Store(&session)
	if err := v.post(ctx, "/tui/select-session", object{"sessionID": session}, nil); err != nil {
		v.log.Warn("cannot put a session on OpenCode's screen", "error", err)
	}
}

// showAgain waits for the screen to listen, and then repeats the last thing that it may have missed.
func (v *v1) showAgain(ctx context.Context) {
	if !wait.For(ctx, screenDelay) {
		return
	}
	if session := v.shown.Load(); session != nil {
		v.show(ctx, *session)
	}
}
