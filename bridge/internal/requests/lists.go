package requests

import (
	"cmp"
	"iter"
	"slices"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/indexed"
	"kirohook/bridge/store"
)

// The workers look for work after every write, so what they ask for has an index.
var (
	bySession = indexed.Index[store.Request]{Compare: ByAge, Key: func(r *store.Request) (string, bool) { return r.Session, true }}
	answered  = indexed.Index[store.Request]{Compare: ByAge, Key: func(r *store.Request) (string, bool) { return "", r.Phase == phaseAnswered }}
	quiet     = indexed.Index[store.Request]{Compare: ByAge, Key: func(r *store.Request) (string, bool) { return "", r.Quiet && r.Answer == nil }}
	shown     = indexed.Index[store.Request]{
		Key:     func(r *store.Request) (string, bool) { return "", !r.Quiet && Answerable(*r) },
		Compare: func(a, b *store.Request) int { return cmp.Or(a.Shown().Compare(b.Shown()), ByAge(a, b)) },
	}
)

// ByAge orders requests, oldest first.
func ByAge(a, b *store.Request) int {
	return cmp.Or(a.Asked.Compare(b.Asked), cmp.Compare(a.Source, b.Source), cmp.Compare(a.ID, b.ID))
}

// Open lists the open requests that match, or all for nil, oldest first.
func Open(tx *change.Tx, match func(store.Request) bool) []store.Request {
	found := tx.Requests.Where(match)
	slices.SortFunc(found, func(a, b store.Request) int { return ByAge(&a, &b) })
	return found
}

// Unanswered lists the requests that wait for a person, oldest first.
func Unanswered(tx *change.Tx) []store.Request {
	return Open(tx, func(r store.Request) bool { return r.Answer == nil && !r.Quiet })
}

// Answered lists the requests whose answer is yet to be handed to OpenCode, oldest first.
func Answered(tx *change.Tx) []store.Request { return slices.Collect(tx.Requests.Under(&answered, "")) }

// Quiet yields the requests that have no answer and that no person has been shown, oldest first. No request may change meanwhile.
func Quiet(tx *change.Tx) iter.Seq[store.Request] { return tx.Requests.Under(&quiet, "") }

// InSession yields a session's open requests, oldest first. No request may change meanwhile.
func InSession(tx *change.Tx, session string) iter.Seq[store.Request] {
	return tx.Requests.Under(&bySession, session)
}

// Shown yields the Answerable requests that a person has been shown, in that order. No request may change meanwhile.
func Shown(tx *change.Tx) iter.Seq[store.Request] { return tx.Requests.Under(&shown, "") }
