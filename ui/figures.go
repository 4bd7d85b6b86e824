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
		return tr("%dms", max(d.Milliseconds(), 1))
	case d < 10*time.Second:
		return tr("%.1fs", d.Seconds())
	case d < 2*time.Minute:
		return units(int64(d.Seconds()), time.Second)
	case d < 2*time.Hour:
		return units(int64(d.Minutes()), time.Minute)
	}
	return units(int64(d.Hours()), time.Hour)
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

// units is so many seconds, minutes, hours or days, in at most four cells below 100.
func units(n int64, unit time.Duration) string {
	switch unit {
	case time.Second:
		return tr("%ds", n)
	case time.Minute:
		return tr("%dm", n)
	case time.Hour:
		return tr("%dh", n)
	}
	return tr("%dd", n)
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
