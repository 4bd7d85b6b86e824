package state

import "time"

// PauseCause is what the watchdog saw.
type PauseCause string

// The causes. OverDayBudget pauses every session, and the tasks that wait.
const (
	InLoop         PauseCause = "loop"
	OverTurnBudget PauseCause = "budget_turn"
	OverDayBudget  PauseCause = "budget_day"
)

// Pause is a time in which the level and the allow rules let nothing go ahead.
type Pause struct {
	ID    string     `json:"id"`
	Cause PauseCause `json:"cause"`
	// Session is the root session, and is empty for a pause of all.
	Session string    `json:"session,omitempty"`
	Since   time.Time `json:"since"`
	// Calls are the different calls of a loop, and Count is how many it had made in all.
	Calls []string `json:"calls,omitempty"`
	Count int      `json:"count,omitempty"`
	// Spent is the dollars of the turn or the day when it began, and Budget the setting then.
	Spent  float64 `json:"spent,omitempty"`
	Budget float64 `json:"budget,omitempty"`
	// Unheld says that OpenCode does not ask before these steps, so that they go on.
	Unheld bool `json:"unheld,omitempty"`
	// Why says the cause in a sentence. Only a status has it.
	Why Text `json:"why,omitzero"`
}
