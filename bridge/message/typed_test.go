package message

import (
	"strings"
	"testing"

	"kirohook/bridge/state"
)

func TestReadAnswer(t *testing.T) {
	run, reject := state.Once, state.Reject
	for text, want := range map[string]Typed{
		"RUN": {Decision: run}, " run ": {Decision: run}, "ＲＵＮ": {Decision: run}, "「RUN」": {Decision: run},
		"Run.": {Decision: run}, "RUN。": {Decision: run}, "“ｒｅｊｅｃｔ”": {Decision: reject}, "\u200fRUN\u3000": {Decision: run},
		"RUN k7m2x4":              {Decision: run, ID: "k7m2x4"},
		"run `K7M2X4`.":           {Decision: run, ID: "k7m2x4"},
		"ＲＵＮ　ｋ７ｍ２ｘ４":              {Decision: run, ID: "k7m2x4"},
		"RUNk7m2x4":               {Decision: run, ID: "k7m2x4"},
		"rejectk7m2x4。":           {Decision: reject, ID: "k7m2x4"},
		"RUN k7m2x":               {Decision: run, ID: "k7m2x"},
		"REJECT k7m2x4 use pnpm":  {Decision: reject, ID: "k7m2x4", Words: "use pnpm"},
		"REJECT，改用 pnpm。":         {Decision: reject, Words: "改用 pnpm。"},
		"REJECT ./a.sh is safer":  {Decision: reject, Words: "./a.sh is safer"},
		"REJECT: .env is private": {Decision: reject, Words: ".env is private"},
		"RUN?":                    {Decision: run, Words: "?"},
		"run the tests":           {Decision: run, Words: "the tests"},
		"run a1b2c3.sh":           {Decision: run, Words: "a1b2c3.sh"},
	} {
		if got, ok := ReadAnswer(text); !ok || got != want {
			t.Errorf("%q: got %+v, %v; want %+v", text, got, ok, want)
		}
	}
	for _, text := range []string{"", "running", "rerun", "please RUN", "不要RUN", "/run", "rejected"} {
		if got, ok := ReadAnswer(text); ok {
			t.Errorf("%q was read as %+v", text, got)
		}
	}
}

func TestReadCommand(t *testing.T) {
	for text, want := range map[string]string{
		"/kiro": "|", "/Kiro  USE  shop": "use|shop", "／kiro　ｎｅｗ 修复\n登录": "new|修复\n登录",
		"/kiro /review src": "review|src", "/stop": "stop|", "/tmp/x is broken": "task", "fix /kiro": "task", "/": "task",
		"/kiro_sessions": "sessions|", "/Kiro_get a_b.txt": "get|a_b.txt", "/kiro_own": "kiro_own|",
	} {
		got := "task"
		if name, args, ok := ReadCommand(text); ok {
			got = name + "|" + args
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func FuzzWhatPeopleSend(f *testing.F) {
	f.Add("RUN k7m2x4", uint64(1))
	f.Add("choose:k7m2x4:1:2", uint64(1<<60))
	f.Fuzz(func(t *testing.T, text string, n uint64) {
		if typed, ok := ReadAnswer(text); ok && !strings.Contains(text, typed.Words) {
			t.Errorf("%q has the words %q", text, typed.Words)
		}
		if _, args, ok := ReadCommand(text); ok && !strings.Contains(text, args) {
			t.Errorf("%q has the arguments %q", text, args)
		}
		if press, ok := ReadPress(text); ok && (press.Step < 0 || press.Option < 0) {
			t.Errorf("%q is %+v", text, press)
		}
		if typed, _ := ReadAnswer("RUN " + ID(n)); typed.ID != ID(n) {
			t.Errorf("the id %q is read as %+v", ID(n), typed)
		}
		press := Press{Choose, ID(n) + ID(n), int(n % 1000), 89}
		if got, ok := ReadPress(press.Button("").Data); !ok || got != press || len(press.Button("").Data) > 56 {
			t.Errorf("%+v comes back as %+v", press, got)
		}
	})
}
