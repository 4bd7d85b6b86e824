package message

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// mostAhead is how far ahead a task may be held.
const mostAhead = 7 * 24 * time.Hour

// clockTime matches a time of day: a part of the day in Chinese, the hour, then either
// minutes after a colon with am or pm, or the Chinese word for the hour with its minutes.
var clockTime = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(凌晨|早上|上午|下午|晚上)? *(\d{1,2})(?::(\d\d)(?: ?([ap])m\b)?| ?([ap])m\b|点(?:(半)|(\d{1,2})分?|钟)?)`)
})

// ReadTime reads a time from the start of a text, and returns the rest. A time of day
// means its next coming after now, and a length such as 45m counts from now.
func ReadTime(text string, now time.Time) (at time.Time, rest string, ok bool) {
	text = strings.TrimSpace(text)
	first, after := cutSpace(text)
	if d, err := time.ParseDuration(strings.ToLower(width.Fold.String(first))); err == nil {
		return now.Add(d), after, d > 0 && d <= mostAhead
	}
	m := clockTime().FindStringSubmatch(width.Fold.String(text))
	if m == nil {
		return at, text, false
	}
	// Folding keeps the count of characters, and the task must stay as it was written.
	rest = string([]rune(text)[utf8.RuneCountInString(m[0]):])
	hour, _ := strconv.Atoi(m[2])
	minute, _ := strconv.Atoi(cmp.Or(m[3], m[7], strings.Replace(m[6], "半", "30", 1), "0"))
	switch half := strings.ToLower(m[1] + m[4] + m[5]); {
	case hour > 12 && (half == "a" || half == "凌晨" || half == "早上" || half == "上午"):
		return at, text, false
	case hour == 12 && (half == "a" || half == "凌晨" || half == "晚上"):
		hour = 0
	case hour < 12 && (half == "p" || half == "下午" || half == "晚上" && hour > 4):
		hour += 12
	}
	if next, _ := utf8.DecodeRuneInString(width.Fold.String(rest)); hour > 23 || minute > 59 || next == ':' || next >= '0' && next <= '9' {
		return at, text, false
	}
	for day := now.Day(); !at.After(now); day++ {
		at = time.Date(now.Year(), now.Month(), day, hour, minute, 0, 0, now.Location())
	}
	return at, strings.TrimSpace(strings.TrimLeft(rest, ",，、")), true
}

// Clock is a time to come as people say it, with its date if it is a day or more away.
func Clock(at, now time.Time) string {
	if at = at.In(now.Location()); at.Sub(now) >= 24*time.Hour {
		return at.Format("01-02 15:04")
	}
	return at.Format("15:04")
}
