package message

import (
	"strings"
	"testing"

	"kirohook/bridge/internal/markup"
	"kirohook/bridge/state"
)

func TestACardWithALongStakeFitsItsMessage(t *testing.T) {
	for count := range 15 {
		r := request()
		r.Command, r.Always, r.Stake = strings.Repeat("make x; ", 70), []string{strings.Repeat("a", 900)}, &state.Stake{Undo: state.UndoNo}
		for range count {
			long := strings.Repeat("s", 150)
			r.Stake.Lines = append(r.Stake.Lines, state.StakeLine{Text: state.Text{English: long}, Items: []string{strings.Repeat("i", 120)}, More: 3})
		}
		r.Stake.Lines = append(r.Stake.Lines, state.StakeLine{Text: state.Text{English: "Cannot be undone"}})
		for _, askAlways := range []bool{false, true} {
			parts := English.Card(Card{Request: r, AskAlways: askAlways})
			var all string
			for _, part := range parts {
				if all += part.HTML; max(markup.Len(part.HTML), markup.Len(part.OneWay)) > state.MaxText {
					t.Fatalf("with %d lines, a message has %d characters", count, markup.Len(part.HTML))
				}
			}
			if shown := strings.Count(all, strings.Repeat("s", 150)); shown != count || !strings.Contains(parts[len(parts)-1].HTML, "Cannot be undone") {
				t.Errorf("%d of %d lines are shown, and the card is %s", shown, count, parts[len(parts)-1].HTML)
			}
		}
	}
}
