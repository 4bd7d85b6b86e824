package requests

import (
	"slices"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/risk"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// An approval that may change files is held until it is released: the turn's checkpoint must be
// made first, the files that it would lose saved, and its stake looked at once more.

// AskedAgain is the fact that an approval did not count, because the stake has changed since it was
// shown. Before is the request as it stood with that answer.
type AskedAgain struct{ Request, Before store.Request }

type readiness int

const (
	unready readiness = iota
	preparing
	released
)

// readinesses lasts only while a request is answered, and its OpenCode stays connected.
var readinesses change.Memory[string, readiness]

// reading are the kinds of request that change no file.
var reading = []string{state.KindQuestion, "read", "list", "glob", "grep", "webfetch", "websearch", "todoread", "todowrite"}

// MayChange reports whether a request may change files.
func MayChange(r store.Request) bool { return !r.Harmless && !slices.Contains(reading, r.Kind) }

// Held reports whether a request has an approval that may not be handed over yet.
func Held(tx *change.Tx, r store.Request) bool {
	return r.Phase == phaseAnswered && r.Answer.Decision != state.Reject && MayChange(r) && readinesses.Get(tx, r.ID) != released
}

// Prepare reports whether a request is held and nobody has begun to prepare it, and notes that the caller does.
func Prepare(tx *change.Tx, r store.Request) bool {
	if !Held(tx, r) || readinesses.Get(tx, r.ID) != unready {
		return false
	}
	readinesses.Put(tx, r.ID, preparing)
	return true
}

// Preparing returns a request as it stands now, if it still waits with the answer for which it was prepared.
func Preparing(tx *change.Tx, was store.Request) (store.Request, bool) {
	r, _ := tx.Requests.Get(was.ID)
	return r, Held(tx, r) && readinesses.Get(tx, r.ID) == preparing && r.Answer.At.Equal(was.Answer.At) && r.Answer.Place == was.Answer.Place
}

// Release lets a held approval be handed over.
func Release(tx *change.Tx, r store.Request) { readinesses.Put(tx, r.ID, released) }

// TakeBack makes a held request wait for an answer again.
func TakeBack(tx *change.Tx, r store.Request) store.Request {
	r.Answer, r.Handed, r.Typed, r.Saved = nil, false, store.Posted{}, ""
	move(tx, r, phaseOpen)
	r, _ = tx.Requests.Get(r.ID)
	return r
}

// AskAgain takes a person's approval back, and shows the request anew with what is at stake now.
func AskAgain(tx *change.Tx, r store.Request, why state.Text, stake state.Stake, script risk.Rating) {
	before := r
	r = WithStake(tx, r, stake, script)
	r.Round, r.Again, r.Cards, r.ShownAt = r.Round+1, why, nil, tx.Now
	tx.Emit(AskedAgain{TakeBack(tx, r), before})
}

// WithStake is a request with its stake, and with the rating of a script behind it if that is the higher.
func WithStake(tx *change.Tx, r store.Request, stake state.Stake, script risk.Rating) store.Request {
	stake.Lines, stake.Commits = slices.Clone(stake.Lines), slices.Clone(stake.Commits)
	for i := range stake.Lines {
		line := &stake.Lines[i]
		tx.Redact(&line.Text.English, &line.Text.Chinese)
		line.Items = redacted(tx, line.Items)
	}
	for i := range stake.Commits {
		stake.Commits[i].Subjects = redacted(tx, stake.Commits[i].Subjects)
	}
	r.Stake = &stake
	if own := risk.Level(r.Risk); risk.Higher(own, script.Level) != own {
		if r.OwnRisk == "" {
			r.OwnRisk = r.Risk
		}
		r.Risk, r.Why, r.WhyChinese, r.Marks = string(script.Level), script.Why("en"), script.Why("zh"), nil
	}
	return r
}

func redacted(tx *change.Tx, texts []string) []string {
	texts = slices.Clone(texts)
	for i := range texts {
		tx.Redact(&texts[i])
	}
	return texts
}
