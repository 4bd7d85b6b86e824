package policy

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"kirohook/bridge/state"
)

var (
	transcripts = flag.String("transcripts", "", "a file of sessions, one JSON object a line, for TestRoutineShare")
	reasons     = flag.Int("reasons", 0, "print this many of the commonest reasons for asking")
	sample      = flag.Int("sample", 0, "print a seeded sample of this many allowed commands")
	askedFor    = flag.String("asked", "", "print the requests whose reason for asking holds this text")
)

// A session is one line of a transcripts file. Its commands are judged, and never run.
type session struct {
	Cwd   string
	Calls []struct {
		Command, Workdir string
		Paths            []string
	}
}

// requests moves a session to a world: its folder becomes the project, and its user's home the world's.
func (s session) requests(w *world) (all []state.Request) {
	home := strings.Join(strings.SplitN(s.Cwd+"//", "/", 4)[:3], "/")
	move := strings.NewReplacer(s.Cwd, w.project, home, w.home).Replace
	for _, call := range s.Calls {
		r := w.command(move(call.Command))
		if call.Command == "" {
			r = w.edit()
			for _, path := range call.Paths {
				r.Targets = append(r.Targets, w.path(move(path)))
			}
			r.Command = "edit " + strings.Join(r.Targets, " ")
		} else if call.Workdir != "" {
			r.Directory = w.path(move(call.Workdir))
		}
		all = append(all, r)
	}
	return all
}

// TestRoutineShare measures how many cards the level work removes. Nothing is
// run, so the one empty project serves for every session.
func TestRoutineShare(t *testing.T) {
	if *transcripts == "" {
		t.Skip("give -transcripts FILE")
	}
	text, err := os.ReadFile(filepath.Clean(*transcripts))
	w := newWorld(t)
	w.must(err)
	seen, allowed, why := map[string]int{}, map[string]int{}, map[string]int{}
	var commands []string
	for line := range strings.Lines(string(text)) {
		var s session
		w.must(json.Unmarshal([]byte(line), &s))
		for _, r := range s.requests(w) {
			v := w.decide(r, state.LevelWork)
			shown := strings.NewReplacer(w.project, "PROJECT", w.home, "~").Replace(r.Command)
			if seen[r.Kind]++; v.Action == state.Allow {
				if allowed[r.Kind]++; r.Kind == state.KindBash {
					commands = append(commands, shown)
				}
			} else if why[v.Why.English]++; *askedFor != "" && strings.Contains(v.Why.English, *askedFor) {
				fmt.Printf("ask (%s): %.300q\n", v.Why.English, shown)
			}
		}
	}
	if len(seen) == 0 {
		t.Fatal("the file holds no calls")
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(commands), func(i, j int) { commands[i], commands[j] = commands[j], commands[i] })
	for _, command := range commands[:min(*sample, len(commands))] {
		fmt.Printf("allow: %.300q\n", command)
	}
	commonest := slices.SortedFunc(maps.Keys(why), func(a, b string) int { return cmp.Or(why[b]-why[a], strings.Compare(a, b)) })
	for _, reason := range commonest[:min(*reasons, len(commonest))] {
		fmt.Printf("%5d %s\n", why[reason], reason)
	}
	share := func(name string, part, whole int) {
		fmt.Printf("%-8s %d of %d (%.1f%%)\n", name, part, whole, 100*float64(part)/float64(max(whole, 1)))
	}
	share("commands", allowed[state.KindBash], seen[state.KindBash])
	share("edits", allowed[state.KindEdit], seen[state.KindEdit])
	share("all", allowed[state.KindBash]+allowed[state.KindEdit], seen[state.KindBash]+seen[state.KindEdit])
}
