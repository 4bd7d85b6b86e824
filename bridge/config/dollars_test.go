package config

import (
	"strings"
	"testing"
	"time"
)

func TestBudgetsAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string]float64{
		"5": 5, "2.50": 2.5, "0.00001": 0.00001, "1_000": 1000, `"$5"`: 5, `"＄２．５"`: 2.5, `"5 USD"`: 5, `"US$ .5"`: 0.5, `"none"`: 0, "0": 0, "false": 0,
	} {
		if got, err := load(t, "budget_turn = "+text); err != nil || got.BudgetTurn != want {
			t.Errorf("%s: got %v, %v", text, got.BudgetTurn, err)
		}
	}
	for _, text := range []string{"-1", "-0.5", "nan", "inf", "true", `"2,50"`, `"¥30"`, `"0x10"`, `"$"`, `"5 a day"`} {
		if _, err := load(t, "budget_day = "+text); err == nil || !strings.Contains(err.Error(), "line 1: budget_day must be an amount in US dollars") {
			t.Errorf("%s: got %v", text, err)
		}
	}
	got, err := load(t, "budget_turn = 1\nstall = '1h'", "KIRO_BUDGET_TURN=0.5", "KIRO_BUDGET_DAY=$20", "KIRO_STALL=90s")
	if err != nil || got.BudgetTurn != 0.5 || got.BudgetDay != 20 || got.Stall != 90*time.Second {
		t.Errorf("the variables gave %+v, %v", got, err)
	}
}
