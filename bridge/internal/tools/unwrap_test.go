package tools

import (
	"strings"
	"testing"
)

func TestUnwrapFindsTheCommandBehindOneWrapper(t *testing.T) {
	for command, want := range map[string]string{
		"sudo -u root -E A=b npm install":     "npm install",
		"/usr/bin/env -i A=b npm install":     "npm install",
		"env -S npm install":                  "npm install",
		"timeout -s KILL 5 nice npm install":  "nice npm install",
		"xargs -n 1 --unheard-of npm install": "npm install",
		"npx -y -p tool tool run":             "tool run",
		"uv run --with x pytest -q":           "pytest -q",
		"pnpm --filter web exec vitest":       "vitest",
		"mise exec node@22 -- npm install":    "npm install",
		"rtk proxy git push":                  "git push",
		"rtk git push":                        "git push",
		"command -v npm":                      "",
		"uv sync":                             "",
		"timeout 5":                           "",
		"git push":                            "",
	} {
		var given []Word
		for field := range strings.FieldsSeq(command) {
			given = append(given, literal(field))
		}
		inner, ok := Unwrap(given)
		var got []string
		for _, word := range inner {
			got = append(got, word.Text)
		}
		if strings.Join(got, " ") != want || ok != (want != "") {
			t.Errorf("%s: got %q, %v, want %q", command, got, ok, want)
		}
	}
}
