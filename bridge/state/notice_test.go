package state

import (
	"encoding/json"
	"testing"
)

func FuzzNotice(f *testing.F) {
	for _, seed := range []string{
		`{"format":"error","message":"坏了"}`, `{"format":"confirm_reply","user_id":-7,"timestamp":1.5e9}`,
		`{"user_id":null}`, `{"user_id":[1]}`, `{"command":5}`, `null`, `[]`, `{`, ``,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		n, err := ParseNotice(data)
		if err != nil {
			return
		}
		// The command line passes a notice on to the bridge as JSON.
		written, _ := json.Marshal(n)
		if again, err := ParseNotice(written); !json.Valid(data) || err != nil || again != n {
			t.Errorf("%q gave %+v, and then %+v, %v", data, n, again, err)
		}
	})
}
