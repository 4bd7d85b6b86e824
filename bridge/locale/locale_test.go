package locale_test

import (
	"testing"

	"kirohook/bridge/locale"
	"kirohook/bridge/state"
)

func TestADeliverysErrorIsTranslatedWhileItIsTheRoutes(t *testing.T) {
	defer locale.Set("en")
	problem := state.Problem{Cause: state.Text{English: "No connection", Chinese: "无法连接"}, Fix: state.Text{English: "Check it", Chinese: "请检查"}}
	for _, c := range []struct{ lang, stored, want string }{
		{"en", "No connection. Check it", "No connection. Check it"},
		{"zh", "No connection. Check it", "无法连接。请检查"},
		{"zh", "something later", "something later"},
	} {
		locale.Set(c.lang)
		if got := locale.DeliveryError(state.Delivery{Error: c.stored, Problem: problem}); got != c.want {
			t.Errorf("%q in %s is %q, want %q", c.stored, c.lang, got, c.want)
		}
	}
}
