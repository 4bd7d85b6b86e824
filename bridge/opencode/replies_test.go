package opencode

import (
	"strconv"
	"testing"
	"testing/synctest"

	"kirohook/bridge/state"
)

func TestARequestThatArrivesAfterItsReplyIsNotPassedOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const (
			answered = `{"id":"r","sessionID":"s","permission":"bash","patterns":["ls"]}`
			open     = `{"id":"other","sessionID":"s","permission":"bash","patterns":["pwd"]}`
		)
		p := plugin(t, usualHello)
		p.event("permission.replied", replyEvent)
		p.event("permission.asked", answered)
		p.event("permission.asked", open)
		if got := p.settled(state.Asked); len(got) != 1 || got[0].Request.Source != "other" {
			t.Errorf("the events gave %+v, want only the open request", got)
		}

		p.set("/permission", "["+answered+","+open+"]")
		p.set("/question", `[]`)
		p.set("/session/status", `{}`)
		p.set("/session?roots=true&limit=5&directory=%2Fshop", `[]`)
		listing, err := p.agent.List(t.Context(), nil)
		if err != nil || len(listing.Requests) != 1 || listing.Requests[0].Source != "other" {
			t.Errorf("the listing gave %+v and %v, want only the open request", listing.Requests, err)
		}
	})
}

func TestOnlyTheOldestReplyIsForgotten(t *testing.T) {
	var r replies
	for i := range maxReplies + 1 {
		r.add(strconv.Itoa(i))
	}
	if r.has("0") || !r.has("1") || !r.has(strconv.Itoa(maxReplies)) {
		t.Errorf("it remembers %s to %s", r.sources[0], r.sources[len(r.sources)-1])
	}
}
