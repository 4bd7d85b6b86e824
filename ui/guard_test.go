package ui

import (
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestGuardKeepsItsTimesToTheMillisecond(t *testing.T) {
	const none = -1
	for _, c := range []struct {
		name string
		// Milliseconds before and after the answering key.
		keyBefore, changeBefore, keyAfter, changeAfter int
		counts                                         bool
	}{
		{"alone", none, none, none, none, true},
		{"key 399 before", 399, none, none, none, false},
		{"key 400 before", 400, none, none, none, true},
		{"change 399 before", none, 399, none, none, false},
		{"change 400 before", none, 400, none, none, true},
		{"key at once after", none, none, 0, none, false},
		{"key 199 after", none, none, 199, none, false},
		{"change 199 after", none, none, none, 199, false},
	} {
		at := func(ms int) time.Time { return noon().Add(time.Duration(ms) * time.Millisecond) }
		var g guard
		if c.keyBefore != none {
			g.press(at(-c.keyBefore), free)
		}
		if c.changeBefore != none {
			g.change(at(-c.changeBefore))
		}
		g.press(at(0), alone)
		if c.keyAfter != none {
			g.press(at(c.keyAfter), free)
		}
		if c.changeAfter != none {
			g.change(at(c.changeAfter))
		}
		if early, got, again := g.release(at(199)), g.release(at(200)), g.release(at(201)); early || got != c.counts || again {
			t.Errorf("%s: counted at 199, 200 and 201 ms: %v %v %v", c.name, early, got, again)
		}
	}
}

func TestGuardReadsQueuedKeysAfterAStall(t *testing.T) {
	var g guard
	g.press(noon(), alone)
	late := noon().Add(3 * time.Second)
	if g.release(late) {
		t.Fatal("the key counted before those typed during the stall were read")
	}
	if calm := g; !calm.release(late.Add(catchUp)) {
		t.Error("a key that stood alone was lost in the stall")
	}
	if g.press(late, stray); g.release(late.Add(catchUp)) {
		t.Error("a key that was followed by another counted")
	}
}

// The rule is restated here over a whole timeline, which the guard never sees.
func TestGuardCountsExactlyTheKeysThatStandAlone(t *testing.T) {
	type event struct {
		at     time.Time
		change bool
		care   care
	}
	rapid.Check(t, func(t *rapid.T) {
		now, events := noon(), []event{}
		for range rapid.IntRange(1, 30).Draw(t, "events") {
			now = now.Add(time.Duration(rapid.SampledFrom([]int{0, 30, 199, 200, 201, 399, 400, 401, 900}).Draw(t, "ms")) * time.Millisecond)
			events = append(events, event{now, rapid.IntRange(0, 4).Draw(t, "kind") == 0, rapid.SampledFrom([]care{alone, alone, free, deliberate, stray}).Draw(t, "care")})
		}
		events = append(events, event{at: now.Add(time.Hour)})
		var g guard
		for i, e := range events[:len(events)-1] {
			if e.change {
				g.change(e.at)
			} else {
				g.press(e.at, e.care)
			}
			due := e.at.Add(200 * time.Millisecond)
			quiet := !events[i+1].at.Before(due)
			want := !e.change && e.care == alone && quiet && (i == 0 || e.at.Sub(events[i-1].at) >= 400*time.Millisecond)
			if got := quiet && g.release(due); got != want {
				t.Fatalf("event %d counted: %v", i, got)
			}
		}
	})
}
