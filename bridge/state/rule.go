package state

import "time"

// Level says how much goes ahead without asking, beside what the person's own rules allow.
type Level string

// The levels, from the one that allows the least.
const (
	LevelOff  Level = "off"
	LevelRead Level = "read"
	LevelWork Level = "work"
)

// Known reports whether the level is one of the three.
func (l Level) Known() bool { return l == LevelOff || l == LevelRead || l == LevelWork }

// Action is what a rule does with a request.
type Action string

// The actions. Deny beats Ask, and Ask beats Allow.
const (
	Allow Action = "allow"
	Ask   Action = "ask"
	Deny  Action = "deny"
)

// Scope says where a rule holds.
type Scope string

// The scopes.
const (
	Everywhere Scope = "all"
	ForProject Scope = "project"
	ForSession Scope = "session"
)

// Origin says where a rule comes from.
type Origin string

// The origins. FromOpenCode is a grant that OpenCode 2 saved and applies by itself.
const (
	FromSettings Origin = "settings"
	FromCard     Origin = "card"
	FromOpenCode Origin = "opencode"
)

// Rule is a standing answer of the person's own.
type Rule struct {
	ID     string `json:"id"`
	Action Action `json:"action"`
	// A rule has one of Command, Path and Kind. Command is a program and the
	// words that follow it. Path is a file to change. In both, * is any text.
	Command string `json:"command,omitempty"`
	Path    string `json:"path,omitempty"`
	// Kind is another of OpenCode's permissions, such as webfetch, and Target is what it may name.
	Kind   string `json:"kind,omitempty"`
	Target string `json:"target,omitempty"`
	// Exact says that the rule holds no pattern, so a * in it stands for itself.
	Exact bool `json:"exact,omitempty"`
	// Message goes to the agent with a deny.
	Message string `json:"message,omitempty"`

	Scope Scope `json:"scope"`
	// Project is an absolute folder, and Session is a root session.
	Project string `json:"project,omitempty"`
	Session string `json:"session,omitempty"`
	// Directory is the only folder in which a rule from a high-risk card holds.
	Directory string `json:"directory,omitempty"`
	// Risk is the highest that a rule from a card covers.
	Risk string `json:"risk,omitempty"`
	// End is "session" for a rule that goes with its session, and else "never".
	End string `json:"end"`

	Origin Origin `json:"origin"`
	// Line is where the rule stands in the settings file.
	Line int       `json:"line,omitempty"`
	Made time.Time `json:"made,omitzero"`
	// User is who made it in the chat, if that is where it was made.
	User int64 `json:"user,omitempty"`
	// Uses counts the requests that the rule has answered.
	Uses int `json:"uses"`
}

// Pattern is what the rule matches, as a person reads it.
func (r Rule) Pattern() string {
	switch {
	case r.Command != "":
		return r.Command
	case r.Path != "":
		return "edit " + r.Path
	case r.Target != "":
		return r.Kind + " " + r.Target
	}
	return r.Kind
}

// Switch is a level that a person chose outside the settings.
type Switch struct {
	Level Level `json:"level"`
	// Project is empty for all projects.
	Project string `json:"project,omitempty"`
	// Until is zero for a switch that does not end by itself.
	Until time.Time `json:"until,omitzero"`
}

// Auto is the levels that are in force.
type Auto struct {
	// Level is for every project that has no switch of its own, and ends at Until unless that is zero.
	Level    Level     `json:"level"`
	Until    time.Time `json:"until,omitzero"`
	Projects []Switch  `json:"projects,omitempty"`
}

// AutoChange asks for a level. An empty Level changes nothing.
type AutoChange struct {
	Level Level `json:"level,omitempty"`
	// Directory is an absolute folder of the one project that is meant, or empty for all.
	Directory string `json:"directory,omitempty"`
	// For is how long the level lasts, or 0 for no end.
	For time.Duration `json:"for,omitempty"`
}

// Check asks what the bridge would do with a command or an edit.
type Check struct {
	// Subject is the command, or the path if Edit is set.
	Subject string `json:"subject"`
	Edit    bool   `json:"edit,omitempty"`
	// Directory is the absolute folder in which it would run.
	Directory string `json:"directory"`
	// Level replaces the one that is in force there, unless it is empty.
	Level Level `json:"level,omitempty"`
}

// Ruling answers a Check.
type Ruling struct {
	Action Action `json:"action"`
	Why    Text   `json:"why"`
	// Risk is the rating, and RiskWhy its reason.
	Risk    string `json:"risk"`
	RiskWhy Text   `json:"risk_why"`
	// Effects say what it would do, a line each.
	Effects []Text `json:"effects,omitempty"`
	Stake   *Stake `json:"stake,omitempty"`
}
