//go:build e2e

package sisyphus

import (
	"os"
	"strings"
	"testing"
)

func TestAPlanOfPrometheusIsCarriedOutByItsButton(t *testing.T) {
	s := begin(t)
	s.Owner.Says("/kiro agent prometheus")
	s.Owner.Presses(s.next("The agent for"), "Prometheus")
	s.Telegram.WaitEdit(s.next("The agent for"), "uses")

	s.Owner.Says("say Which door?")
	if interview := s.next("📋", "Which door?"); strings.Contains(interview.String(), "Carry out") {
		t.Errorf("a question before any plan has its button: %v", interview)
	}
	// The plan is done as it stands, or Atlas would be prompted on for ever.
	s.Owner.Says(`write .omo/plans/paint-door.md # Door\n\n## TODOs\n\n- [x] 1. Paint it` + "\nsay The plan is ready")
	report := s.next("📋", "The plan is ready")
	defer os.RemoveAll(s.current().Directory + "/.omo/plans")
	defer os.Remove(s.current().Directory + "/.omo/boulder.json")

	s.Model.Script("<session-context>", "say Atlas is here")
	s.Owner.Presses(report, "Carry out this plan")
	s.next("📋", "Atlas is here")
	if heard := s.ModelHears("user", "<session-context>"); !strings.Contains(heard.Task, "paint-door") {
		t.Errorf("the model was not given the plan's name: %s", heard.Task)
	}
	if s.AtRest(); !strings.Contains(s.current().Mode, "Atlas") {
		t.Errorf("the session's agent is %q, want Atlas", s.current().Mode)
	}
}
