package message

import (
	"testing"
	"time"
)

func TestReadTime(t *testing.T) {
	now := time.Date(2030, 3, 4, 13, 20, 30, 0, time.FixedZone("", 8*3600))
	for text, want := range map[string]string{
		"02:00 run the tests": "05 02:00 run the tests",
		"14:05 go":            "04 14:05 go",
		"13:20 go":            "05 13:20 go",
		"２：００　跑测试（全部）":        "05 02:00 跑测试（全部）",
		"02:00跑测试":            "05 02:00 跑测试",
		"3pm go":              "04 15:00 go",
		"3:15 PM go":          "04 15:15 go",
		"12am go":             "05 00:00 go",
		"2:00 amend the docs": "05 02:00 amend the docs",
		"下午3点，跑测试":            "04 15:00 跑测试",
		"晚上10点半 跑测试":          "04 22:30 跑测试",
		"晚上12点 跑测试":           "05 00:00 跑测试",
		"凌晨2点15分跑测试":          "05 02:15 跑测试",
		"45m a\nb":            "04 14:05 a\nb",
		"1h30m go":            "04 14:50 go",
		"24:00 go":            "",
		"2:75 go":             "",
		"2:000 go":            "",
		"02:00:30 go":         "",
		"13am go":             "",
		"2 things":            "",
		"tomorrow go":         "",
		"-5m go":              "",
		"900h go":             "",
		"":                    "",
	} {
		got := ""
		if at, rest, ok := ReadTime(text, now); ok {
			got = at.Format("02 15:04 ") + rest
		}
		if got != want {
			t.Errorf("%q is read as %q, want %q", text, got, want)
		}
	}
}
