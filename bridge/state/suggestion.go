package state

// Suggestion is a rule that the history speaks for.
type Suggestion struct {
	// Rule has an ID that stays the same for as long as it is suggested.
	Rule Rule `json:"rule"`
	// Presses counts the approvals that it would have saved.
	Presses int `json:"presses"`
	// Commands are what it would have covered, the most frequent first. More counts those that are left out.
	Commands []Covered `json:"commands"`
	More     int       `json:"more,omitempty"`
}

// Covered is a command that a person approved so many times.
type Covered struct {
	Command string `json:"command"`
	Times   int    `json:"times"`
}
