package visible

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func TestHiddenCharactersAreSpelledOut(t *testing.T) {
	for in, want := range map[string]string{
		"ls\t-l\n中文 é \ufffd":      "ls\t-l\n中文 é \ufffd",
		"\x1b[2J\a\x7f\u009b":      "⟨U+001B⟩[2J⟨U+0007⟩⟨U+007F⟩⟨U+009B⟩",
		"rm x\rls":                 "rm x⟨U+000D⟩ls",
		"a\u202eb\u2066\u2028":     "a⟨U+202E⟩b⟨U+2066⟩⟨U+2028⟩",
		"r\u200bm\u200dx\ufe0f":    "r⟨U+200B⟩m⟨U+200D⟩x⟨U+FE0F⟩",
		"a\u00a0\u3164\u2800":      "a⟨U+00A0⟩⟨U+3164⟩⟨U+2800⟩",
		"\U000e0041\ufeff\xff\xe4": "⟨U+E0041⟩⟨U+FEFF⟩⟨0xFF⟩⟨0xE4⟩",
	} {
		if text, prose := Text(in), Prose(in); text != want || prose != want {
			t.Errorf("%q gave %q and %q, want %q", in, text, prose, want)
		}
	}
}

func TestOnlyProseKeepsWhatWritingNeeds(t *testing.T) {
	for _, in := range []string{"👩\u200d💻", "❤\ufe0f\u200d🔥", "1\ufe0f\u20e3", "你\u3000好", "می\u200cروم"} {
		if Prose(in) != in || Text(in) == in {
			t.Errorf("%q gave %q as prose and %q as text", in, Prose(in), Text(in))
		}
	}
	if got := Prose("❤\ufe0f\ufe01\r\n"); got != "❤\ufe0f⟨U+FE01⟩\n" {
		t.Errorf("a second selector and CRLF gave %q", got)
	}
}

func TestLongBlanksAreCounted(t *testing.T) {
	if got := Text("ls" + strings.Repeat(" ", 5000) + "\n\nreboot  x"); got != "ls⟨U+0020×5000⟩⟨U+000A×2⟩reboot  x" {
		t.Errorf("got %q", got)
	}
}

func TestLineShowsWhereLinesEnd(t *testing.T) {
	if got := Line(" echo\ta\r\n\n  reboot\x1b\n"); got != "echo a ↵ reboot⟨U+001B⟩" {
		t.Errorf("got %q", got)
	}
}

func TestNoCharacterGetsThroughUnseen(t *testing.T) {
	for r := range rune(unicode.MaxRune) {
		unseen := unicode.IsControl(r) || unicode.IsSpace(r) || unicode.In(r, unicode.Bidi_Control, unicode.Join_Control)
		if in := "a" + string(r) + "b"; utf8.ValidRune(r) && unseen && !strings.ContainsRune(" \t\n", r) && Text(in) == in {
			t.Errorf("%U is left as it is", r)
		}
	}
}
