package agent

import (
	"testing"

	"kirohook/bridge/setup/internal/mergepatch"
)

func FuzzFrontMatter(f *testing.F) {
	f.Add("---\npermission:\n  bash: &a {\"*\": allow}\n  edit: *a\ntools: [a, {? [b] : c}]\n---\n")
	f.Fuzz(func(t *testing.T, text string) {
		if data := frontMatter([]byte(text)); data != nil && mergepatch.Decode(data) == nil {
			t.Fatalf("%q is not JSON", data)
		}
	})
}
