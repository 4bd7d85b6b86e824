package opencode

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"kirohook/bridge/state"
)

// recording returns a real OpenCode's answers and events, as cmd/e2e/opencode recorded them.
func recording(t testing.TB, version string) (answers string, events []string) {
	data, err := os.ReadFile("testdata/" + version + ".jsonl")
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSpace(string(data)), "\n")
	return lines[0], lines[1:]
}

func story(events []state.Event) string {
	var lines []string
	names := map[string]string{}
	for _, e := range events {
		var line string
		switch e.Kind {
		case state.SessionSeen:
			if names[e.Session] == "" {
				names[e.Session] = strings.TrimPrefix(fmt.Sprintf("%s/%d", names[e.Info.Parent], len(names)+1), "/")
			}
			continue
		case state.Asked:
			line = fmt.Sprintf("%s %q in %s %s", e.Request.Kind, e.Request.Command, e.Request.Directory, e.Request.Unseen)
		case state.Replied:
			line = fmt.Sprint(e.Answer.Decision, " ", e.Answer.Choices)
		case state.TurnEnded:
			line = fmt.Sprintf("%s %q %v", e.Turn.Result, e.Turn.Reply+e.Turn.Error, e.Turn.Files)
		default:
		}
		lines = append(lines, strings.TrimSpace(fmt.Sprint(names[e.Session], " ", e.Kind, " ", line)))
	}
	return strings.Join(lines, "\n")
}

func TestEveryVersionTellsTheSameStory(t *testing.T) {
	const want = `1 prompted
1 asked bash "(echo hi) > a.txt" in /home/user/shop
1 replied once []
1 asked edit "edit b.txt" in /home/user/shop
1 replied once []
1 ended finished "All done" [{a.txt 1 0} {b.txt 1 0}]
1 prompted
1 asked bash "touch no" in /home/user/shop
1 replied reject []
1 ended rejected "" []
1 prompted
1 asked bash "touch never" in /home/user/shop
1 ended aborted "" []
1 prompted
1 ended failed "boom" []
2 prompted
2 asked question "Colour?" in /home/user/shop
2 replied once [[red]]
2/3 asked bash "touch sub" in /home/user/shop
2/3 replied once []
2/3 ended finished "Done." [{sub 0 0}]
2 ended finished "Done." [{sub 0 0}]`
	for _, version := range []string{"1.19.5", "1.1.53", "2.2.5"} {
		// In a burst, a request's step is gone by the time that it is looked at.
		for _, pace := range []string{"one by one", "in a burst"} {
			t.Run(version+" "+pace, func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					p := stream(t)
					if version[0] == '1' {
						p = plugin(t, strings.Replace(usualHello, "/shop", "/home/user/shop", 1))
					}
					answers, events := recording(t, version)
					if err := json.Unmarshal([]byte(answers), &p.answers); err != nil {
						t.Fatal(err)
					}
					if pace == "in a burst" {
						events = []string{strings.Join(events, "\n")}
					}
					for _, line := range events {
						p.send(line)
						synctest.Wait()
					}
					got := story(p.settled(state.SessionSeen, state.Prompted, state.Asked, state.Replied, state.TurnEnded))
					if got != want || p.logged.Len() > 0 {
						t.Errorf("got:\n%s\nwant:\n%s\nlogged: %s", got, want, &p.logged)
					}
				})
			})
		}
	}
}

func FuzzEvent(f *testing.F) {
	var kinds []string
	for _, version := range []string{"1.19.5", "1.1.53", "2.2.5"} {
		_, events := recording(f, version)
		for _, line := range events {
			_, kind, _ := strings.Cut(line, `"type":"`)
			if kind, _, _ = strings.Cut(kind, `"`); strings.HasPrefix(kind, "message.part") || !slices.Contains(kinds, version+kind) {
				kinds = append(kinds, version+kind)
				f.Add(strings.TrimPrefix(line, "data:"))
			}
		}
	}
	f.Fuzz(func(t *testing.T, line string) {
		log := slog.New(slog.DiscardHandler)
		one, two := &v1{connection: &connection{log: log}}, &v2{connection: &connection{log: log}}
		one.streaming.Store(true)
		two.Stream(true)
		clipped, _ := io.ReadAll(newClipper(bufio.NewReader(strings.NewReader(line))))
		if len(line) < maxText && string(clipped) != line {
			t.Errorf("a short line was changed to %q", clipped)
		}
		signals := make([]*signal, 2)
		signals[0], _ = two.decode(clipped)
		if f := (frame{}); json.Unmarshal(clipped, &f) == nil && f.Event != nil {
			signals[1], _ = one.decode(f)
		}
		for _, s := range signals {
			if s == nil {
				continue
			}
			if s.Session == "" {
				t.Error("an event with no session was taken")
			}
			if s.ask != nil {
				if r := s.ask.complete(step{}, "/shop"); r.Kind == state.KindBash && r.Command == "" && r.Unseen == "" {
					t.Error("a command that is unknown could be approved")
				}
			}
		}
		sides(line)
	})
}
