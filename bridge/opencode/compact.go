package opencode

import (
	"context"
	"errors"
	"time"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
)

// refusesWithin is how long version 1 is given to refuse a compaction. It answers yes only when it has finished.
const refusesWithin = 2 * time.Second

// Compact starts a compaction, which runs as a turn of its own.
func (v *v1) Compact(ctx context.Context, session state.Session) error {
	had, err := v.choice(ctx, session.ID)
	if err != nil {
		return err
	} else if had.model == "" {
		return words.NothingToCompact.Err()
	}
	posting, cancel := context.WithTimeout(ctx, refusesWithin)
	defer cancel()
	err = v.post(posting, route("/session/%s/summarize", session.ID), object{"providerID": had.provider, "modelID": had.model}, nil)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		return nil
	}
	return err
}

// Compact starts a compaction, which runs as a turn of its own.
func (v *v2) Compact(ctx context.Context, session state.Session) error {
	last, err := v.task(ctx, session.ID, "desc")
	if err != nil {
		return err
	} else if last.ID == "" {
		return words.NothingToCompact.Err()
	}
	return v.post(ctx, route("/api/session/%s/compact", session.ID), object{}, nil)
}
