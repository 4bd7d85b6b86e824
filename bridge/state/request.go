package state

import (
	"strings"
	"time"
)

// The kinds of request that get treatment of their own. Any other OpenCode
// permission keeps OpenCode's name for it.
const (
	KindBash     = "bash"
	KindEdit     = "edit"
	KindQuestion = "question"
	// KindOutside asks for a folder outside the one that OpenCode runs in.
	KindOutside = "external_directory"
	// KindConfirm is a confirm_request notice: no OpenCode request is behind it.
	KindConfirm = "confirm"
)

// Request is something that an agent waits for a person to answer.
type Request struct {
	// ID is the short id that cards show. Source is OpenCode's own.
	ID      string `json:"id"`
	Source  string `json:"source,omitempty"`
	Session string `json:"session"`
	Kind    string `json:"kind"`
	// Command is the whole shell command. For other kinds it is what is
	// asked for, such as "edit src/main.go", or the first question.
	Command string `json:"command"`
	// Targets are the files, folders or addresses that it is about.
	Targets []string `json:"targets,omitempty"`
	// Diff is an edit's unified diff.
	Diff   string `json:"diff,omitempty"`
	Reason string `json:"reason,omitempty"`
	// Always lists the patterns of the rules that "always" would make; empty if it can't be given.
	Always []string `json:"always,omitempty"`
	// Lasting says that "always" outlives this run of OpenCode.
	Lasting   bool       `json:"lasting,omitempty"`
	Questions []Question `json:"questions,omitempty"`
	// Unseen says why KiroHook cannot show all of the request. Such a request
	// can be rejected here, but approved only in OpenCode.
	Unseen string `json:"unseen,omitempty"`
	// Directory is where it would run.
	Directory string `json:"directory,omitempty"`
	// Uncertain says that Directory or Targets may not be the real ones, so that only a person can approve it.
	Uncertain bool `json:"uncertain,omitempty"`
	// Call is the id of the tool call that asks, as ToolCall has it.
	Call string `json:"call,omitempty"`
	// Gated names the tool, if KiroHook's plugin holds the call. OpenCode then shows no dialog for it.
	Gated string `json:"gated,omitempty"`
	// Rewritten says that another plugin changed a gated call's input. Command then has a line for each, and either may run.
	Rewritten bool `json:"rewritten,omitempty"`
	// Behind is the call that needs the folder of a KindOutside request, if that is known.
	// For a gated tool that KiroHook does not know, it is what the input seems to run or change.
	Behind *Behind `json:"behind,omitempty"`
	// Automatic says that OpenCode is expected to approve it by itself, as it does with --auto.
	Automatic bool `json:"automatic,omitempty"`
	// Test says that set-up asks, only to try the chat's buttons.
	Test bool `json:"test,omitempty"`

	// The bridge fills in the rest.

	Agent string `json:"agent,omitempty"`
	// Root is the root session, whose Title and Project name the request.
	Root    string `json:"root,omitempty"`
	Title   string `json:"title,omitempty"`
	Project string `json:"project,omitempty"`
	Risk    string `json:"risk"`
	// Why is the risk's reason in English. Marks are the byte ranges of
	// Command that caused it.
	Why   string    `json:"why,omitempty"`
	Marks [][2]int  `json:"marks,omitempty"`
	Asked time.Time `json:"asked,omitzero"`
	// Uncovered says in a few words why no rule answered it. It is empty while there is no level and no rule.
	Uncovered Text `json:"uncovered,omitzero"`
	// Stake is what it would destroy, publish or run, as it was shown.
	Stake *Stake `json:"stake,omitempty"`
	// Round counts the approvals that did not count because the stake had changed, and Again says how it last did.
	Round int  `json:"round,omitempty"`
	Again Text `json:"again,omitzero"`
	// Answer is the first answer. With no Outcome, OpenCode has yet to confirm it.
	Answer  *Answer   `json:"answer,omitempty"`
	Outcome Outcome   `json:"outcome,omitempty"`
	Settled time.Time `json:"settled,omitzero"`
	// Saved is the folder with copies of the files that a rule let it remove or overwrite.
	Saved string `json:"saved,omitempty"`
	// NoEffect says that OpenCode took an earlier answer and did nothing with it.
	NoEffect bool `json:"no_effect,omitempty"`
}

// Behind is what a tool call does, where its request is for something else.
type Behind struct {
	// Kind is KindBash with the whole Command, or KindEdit, "read", "list", "glob" or "grep" with absolute Targets.
	Kind    string   `json:"kind"`
	Command string   `json:"command,omitempty"`
	Targets []string `json:"targets,omitempty"`
}

// Hunks is Diff without its header if it is of one file, which Command names.
func (r Request) Hunks() string {
	header, _, found := strings.Cut(r.Diff, "\n@@ ")
	if found && strings.Count(r.Diff, "\n+++ ") == 1 && strings.Count("\n"+header, "\n--- ") == 1 {
		return r.Diff[len(header)+1:]
	}
	return r.Diff
}

// Question is one of the questions in a request of KindQuestion.
type Question struct {
	Header  string   `json:"header,omitempty"`
	Text    string   `json:"text"`
	Options []Option `json:"options,omitempty"`
	// Several allows more than one option. Custom allows free text.
	Several bool `json:"several,omitempty"`
	Custom  bool `json:"custom,omitempty"`
}

// Option is one ready answer to a question.
type Option struct {
	Label       string `json:"label"`
	Description string `json:"description,omitempty"`
}

// Decision is what an answer says.
type Decision string

// The decisions. A question is answered with Once and dismissed with Reject.
const (
	Once   Decision = "once"
	Always Decision = "always"
	Reject Decision = "reject"
)

// Place is where an answer was given.
type Place string

// The places.
const (
	InChat      Place = "chat"
	InDashboard Place = "dashboard"
	InCLI       Place = "cli"
	InOpenCode  Place = "opencode"
	// ByRule is the answer of a level or a rule, and BySkip that of skip_after.
	ByRule Place = "rule"
	BySkip Place = "skip"
)

// Answer is a person's answer to a request.
type Answer struct {
	Decision Decision `json:"decision"`
	// Message goes to the agent with a rejection.
	Message string `json:"message,omitempty"`
	// Scope is ForSession or ForProject with Always. Empty means the project.
	Scope Scope `json:"scope,omitempty"`
	// Choices has, for each question, the labels chosen or the text typed.
	Choices [][]string `json:"choices,omitempty"`
	Place   Place      `json:"place"`
	// By is the person's name, and User their Telegram id.
	By   string    `json:"by,omitempty"`
	User int64     `json:"user,omitempty"`
	At   time.Time `json:"at,omitzero"`
	// Via is the request whose answer OpenCode applied to this one too.
	Via string `json:"via,omitempty"`
	// Rule names what answered ByRule, such as "auto work" or a rule's pattern.
	Rule string `json:"rule,omitempty"`
}

// ByRule reports whether the bridge gave the answer for the person, by a rule or a skip.
func (a Answer) ByRule() bool { return a.Place == ByRule || a.Place == BySkip }

// Outcome is how a request ended.
type Outcome string

// The outcomes.
const (
	Approved Outcome = "approved"
	Rejected Outcome = "rejected"
	// Answered is the outcome of a question that was not dismissed.
	Answered Outcome = "answered"
	// Withdrawn means that its turn ended or its OpenCode is gone.
	Withdrawn Outcome = "withdrawn"
	// Vanished means that OpenCode stopped listing it without saying why.
	Vanished Outcome = "vanished"
	Expired  Outcome = "expired"
)

// Verdict is what came of giving an answer.
type Verdict struct {
	// Late says that the request had been answered or settled before.
	Late bool `json:"late"`
	// Request is as it stands now. With an Answer and no Outcome, the answer
	// is stored and waits for OpenCode. With neither, it had no effect.
	Request Request `json:"request"`
	// Text says the same in one English sentence, and Said in every language. An older bridge leaves Said zero.
	Text string `json:"text"`
	Said Text   `json:"said,omitzero"`
}
