package ui

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"kirohook/bridge/locale"
	"kirohook/bridge/state"
	"kirohook/theme"
)

const ms = time.Millisecond

// apart gives each request a session of its own, so that a rejection takes no other along.
func apart(commands ...string) (pending []state.Request) {
	for _, command := range commands {
		r := bash(command, command, "medium")
		r.Session = command
		pending = append(pending, r)
	}
	return pending
}

func TestAnAnswerSoonAfterAMoveCounts(t *testing.T) {
	for _, c := range []struct {
		keys string
		gap  time.Duration
		want string
	}{
		{"j y", 300 * ms, "once two"},
		{"down y", 300 * ms, "once two"},
		{"j j k y", 250 * ms, "once two"},
		{"j n", 300 * ms, "reject two"},
		{"j y", 249 * ms, ""},
		{"z j y", 300 * ms, ""},
		{"z down y", 300 * ms, ""},
		{"b j y", 300 * ms, ""},
		{"j y e", 399 * ms, ""},
		{"k n o w", 300 * ms, ""},
	} {
		d := start(t, 44, 24, busy(apart("one", "two", "three")...))
		for key := range strings.FieldsSeq(c.keys) {
			d.send(keyMsg(key))
			d.wait(c.gap)
		}
		d.wait(time.Second)
		d.did(c.want)
	}
}

func TestAMoveDoesNotExcuseARequestThatChangedByItself(t *testing.T) {
	for _, changeAt := range []time.Duration{-50 * ms, 10 * ms, 350 * ms, 650 * ms} {
		d := start(t, 44, 24, busy(apart("one", "two", "three")...))
		changed := apart("one", "two", "three")
		changed[0].Command, changed[1].Command = "other", "another"
		began := d.time.Add(time.Second)
		steps := map[time.Duration]tea.Msg{0: keyMsg("j"), 300 * ms: keyMsg("y"), changeAt: busy(changed...)}
		for _, at := range slices.Sorted(maps.Keys(steps)) {
			d.wait(began.Add(at).Sub(d.time))
			d.send(steps[at])
		}
		d.wait(time.Second)
		d.did()
	}
}

func TestANumberPicksTheOptionThatShows(t *testing.T) {
	d := start(t, 44, 24, busy(question()))
	d.presses("2")
	d.sees("● Postgres")
	d.did()
	d.presses("enter", "1", "enter")
	d.did(`once q1 [["Postgres"] ["lint"]]`)

	d = start(t, 44, 24, busy(question()))
	d.types("2\n1\n", 300*ms)
	d.did()
}

func TestAKeyThatDoesNothingHereSaysWhereItDoes(t *testing.T) {
	d := start(t, 60, 20, busy())
	d.presses("r")
	d.sees("r works only in: Deliveries.")
	before := start(t, 60, 20, busy()).text()
	if d.presses("%"); d.text() != before {
		t.Errorf("a key with no meaning changed the screen:\n%s", d.text())
	}
}

func TestStrayTypingOnTheSessionsSendsNoTask(t *testing.T) {
	for _, pace := range []time.Duration{0, 80 * ms, 199 * ms, 250 * ms, 399 * ms} {
		d := start(t, 60, 20, busy())
		d.presses("2")
		d.types("try it again\n", pace)
		d.did()
	}
	d := start(t, 60, 20, busy())
	d.presses("2", "t")
	d.types("try it again\n", 80*ms)
	d.did("send s1 try it again")
}

func TestARejectionThatTakesOthersAlongSaysSoFirst(t *testing.T) {
	gated, elsewhere := bash("r5", "tmux ls", "low"), bash("r6", "ls", "low")
	gated.Gated, elsewhere.Session = "interactive_bash", "s2"
	status := busy(bash("r1", "a", "low"), bash("r2", "b", "low"), bash("r3", "c", "low"), bash("r4", "d", "low"), gated, elsewhere, question())
	d := start(t, 60, 30, status)
	d.presses("m")
	d.sees("Reject r1 and 3 more")
	d.presses("esc", "n")
	d.sees("3 other requests too")
	d.did()
	d.presses("enter", "j", "j", "j", "j", "n")
	d.did("reject r1", "reject r5")
}

func TestTheInputEditsWholeCharacters(t *testing.T) {
	for _, character := range []string{"好", "👩\u200d👩\u200d👧", "🇨🇳", "👍🏽", "e\u0301", "⚠\ufe0f"} {
		for keys, want := range map[string]string{
			"backspace":                "a" + character,
			"backspace backspace":      "a",
			"left x":                   "a" + character + "x" + character,
			"left left right x":        "a" + character + "x" + character,
			"left left delete":         "a" + character,
			"right delete left left x": "ax" + character + character,
		} {
			p := new(prompt)
			p.insert("a" + character + character)
			for key := range strings.FieldsSeq(keys) {
				p.edit(keyMsg(key))
			}
			if got := string(p.text); got != want {
				t.Errorf("%s gave %+q, want %+q", keys, got, want)
			}
		}
	}
}

func TestTheDashboardSpeaksChinese(t *testing.T) {
	locale.Set("zh")
	defer locale.Set("en")
	d := start(t, 70, 40, busy(bash("r1", "make", "high")))
	d.sees("待处理", "▲ 高", "修改文件", "y 执行", "等待中")
	d.presses("y")
	d.sees("高风险：按回车执行。")
	d.presses("enter")
	d.did("once r1")
}

func TestNoRowOfChineseStartsWithAClosingMark(t *testing.T) {
	for width := 8; width < 40; width++ {
		for _, row := range prose(theme.Text, "没有待处理的请求。常规操作自动放行，其余的（如推送）会响铃。", width) {
			if first := []rune(row[len(row)-1].text)[0]; strings.ContainsRune("，。）", first) {
				t.Errorf("at %d cells a row starts with %c", width, first)
			}
		}
	}
}
