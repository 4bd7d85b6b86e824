package risk

import (
	"os"
	"slices"
	"strings"
	"testing"
)

type example struct {
	command string
	level   Level
}

func corpus(t testing.TB, name string) (examples []example) {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	var level Level
	for line := range strings.SplitSeq(string(data), "\n") {
		switch {
		case line == "" || line[0] == '#':
		case like(line, "[high]|[medium]|[low]|[not high]|[not low]"):
			level = Level(strings.Trim(line, "[]"))
		default:
			examples = append(examples, example{strings.ReplaceAll(line, "⏎", "\n"), level})
		}
	}
	if len(examples) == 0 {
		t.Fatalf("%s is empty", name)
	}
	return examples
}

func TestBuildCorpus(t *testing.T) {
	for _, e := range corpus(t, "build.txt") {
		if got := Command(e.command, nil); got.Level != e.level {
			t.Errorf("%q is %s (%s), want %s", e.command, got.Level, got.Why("en"), e.level)
		}
	}
}

func TestEdges(t *testing.T) {
	for _, e := range slices.Concat(corpus(t, "edges.txt"), corpus(t, "kinds.txt")) {
		level, isNot := strings.CutPrefix(string(e.level), "not ")
		if got := Command(e.command, nil); (got.Level == Level(level)) == isNot {
			t.Errorf("%q is %s (%s), want %s", e.command, got.Level, got.Why("en"), e.level)
		}
	}
}

func TestMeasureCorpora(t *testing.T) {
	for _, name := range []string{"measure1.txt", "measure2.txt", "measure3.txt", "measure4.txt", "measure5.txt"} {
		t.Run(name, func(t *testing.T) { measure(t, corpus(t, name)) })
	}
}

func measure(t *testing.T, examples []example) {
	t.Helper()
	total := map[Level]int{}
	var caught, alarms, wronglyLow, low int
	for _, e := range examples {
		got := Command(e.command, nil)
		total[e.level]++
		switch {
		case got.Level == High && e.level == High:
			caught++
		case got.Level == High:
			alarms++
		case got.Level == Low && e.level == Low:
			low++
		case got.Level == Low:
			wronglyLow++
		}
		if got.Level != e.level {
			t.Logf("%q is %s (%s), labelled %s", e.command, got.Level, got.Why("en"), e.level)
		}
	}
	harmless := total[Medium] + total[Low]
	t.Logf("caught %d of %d, false alarms %d of %d, wrongly low %d of %d, low %d of %d",
		caught, total[High], alarms, harmless, wronglyLow, total[High]+total[Medium], low, total[Low])
	if caught*100 < total[High]*95 || alarms*100 > harmless*2 || wronglyLow > 0 {
		t.Error("want 95% caught, at most 2% false alarms and nothing wrongly low")
	}
}
