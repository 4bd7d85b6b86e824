//go:build e2e

package sisyphus

import (
	"slices"
	"testing"
)

func TestItsBashAsksOnce(t *testing.T) {
	s := begin(t)
	s.Model.Script("Count the orders", "run echo 1 >> orders.txt", "say Counted.")
	s.Owner.Says("Count the orders")
	s.Owner.Presses(s.next("🔴 RUN:", "orders.txt"), "RUN")
	s.next("📋", "Counted.")
	s.Holds("shop/orders.txt", "1\n")
	if tools := s.ModelHears("user", "Count the orders").Tools; !slices.Contains(tools, "interactive_bash") {
		t.Errorf("oh-my-opencode is not loaded: the model has only %v", tools)
	}
}
