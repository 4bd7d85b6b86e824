package rules

import (
	"cmp"
	"time"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/indexed"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// A standing is what the rules in force say about an open request.
type standing struct {
	stage stage
	// denial is the answer that a deny rule gives.
	denial state.Answer
	rules  []state.Rule

	// These are the request's, and put standings in its order.
	id, source string
	asked      time.Time
}

type stage int

const (
	// asks is the stage of a request that has no standing. So there are
	// few standings, however many requests wait for a person.
	asks stage = iota
	unjudged
	judging
	// behind would be allowed, but is judged again once the disk has stopped changing.
	behind
	denied
)

var (
	standings change.Rows[standing]
	toJudge   = indexed.Index[standing]{Compare: byAge, Key: func(s *standing) (string, bool) { return "", s.stage == unjudged || s.stage == behind }}
	toRefuse  = indexed.Index[standing]{Key: func(s *standing) (string, bool) { return "", s.stage == denied }}
)

func byAge(a, b *standing) int {
	return cmp.Or(a.asked.Compare(b.asked), cmp.Compare(a.source, b.source))
}

func setStanding(tx *change.Tx, r store.Request, s standing) {
	s.id, s.source, s.asked = r.ID, r.Source, r.Asked
	standings.Put(tx, r.ID, s)
}

func judgeAgain(tx *change.Tx, r store.Request) { setStanding(tx, r, standing{stage: unjudged}) }
