package message

import "testing"

func TestAsks(t *testing.T) {
	for reply, want := range map[string]bool{
		"Done. Shall I push it?":                     true,
		"改好了。要我提交吗？\n":                               true,
		"**Which one do you want?** 🙂":               true,
		"Delete them? (y/n)":                         true,
		"Which one?\n\n1. Postgres\n2. SQLite":       true,
		"用哪个？\r\n1、Postgres\r\n2、SQLite":             true,
		"Two things:\n- Keep the old API?\n- A name": true,
		"":                                     false,
		"Why did it fail? A typo.":             false,
		"Why?\n\nA typo.\n\n- Fixed\n- Tested": false,
		"The query:\n```sql\nSELECT * WHERE id = ?\n```": false,
		"The pattern is `colou?`":                        false,
	} {
		if got := Asks(reply); got != want {
			t.Errorf("Asks(%q) = %v", reply, got)
		}
	}
}
