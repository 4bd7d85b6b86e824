package ui

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"kirohook/theme"
)

func duration(d time.Duration) string {
	switch {
	case d <= 0:
		return ""
	case d < time.Second:
		return fmt.Sprint(max(d.Milliseconds(), 1), "ms")
	case d < 10*time.Second:
		return fmt.Sprintf("%.1fs", d.Seconds())
	case d < 2*time.Minute:
		return fmt.Sprint(int(d.Seconds()), "s")
	case d < 2*time.Hour:
		return fmt.Sprint(int(d.Minutes()), "m")
	}
	return fmt.Sprint(int(d.Hours()), "h")
}

func tokens(n int64) string {
	switch {
	case n <= 0:
		return ""
	case n < 1000:
		return fmt.Sprint(n, " tok")
	case n < 1_000_000:
		return fmt.Sprint(n/1000, "k tok")
	}
	return fmt.Sprintf("%.1fM tok", float64(n)/1e6)
}

func dollars(cost float64) string {
	if cost <= 0 {
		return ""
	} else if cost < 0.01 {
		return "<$0.01"
	}
	return fmt.Sprintf("$%.2f", cost)
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// sparkline scales values, which must be positive, to the largest.
func sparkline(values []time.Duration) string {
	bars, top := []rune(theme.Bars), slices.Max(values)
	var out []rune
	for _, v := range values {
		out = append(out, bars[int(float64(v)/float64(top)*float64(len(bars)-1))])
	}
	return string(out)
}

func folder(path string) string {
	if home, err := os.UserHomeDir(); err == nil {
		if rest, ok := strings.CutPrefix(path, home); ok && (rest == "" || rest[0] == '/') {
			return "~" + rest
		}
	}
	return path
}
