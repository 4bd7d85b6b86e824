package chat

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/sessions"
	"kirohook/bridge/internal/watchdog"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

const (
	// listedDays are shown one by one, and summedDays as a total.
	listedDays, summedDays = 7, 30
	listedSpenders         = 6
)

func dollars(amount float64) string {
	if amount > 0 && amount < 0.01 {
		return fmt.Sprintf("$%.4f", amount)
	}
	return fmt.Sprintf("$%.2f", amount)
}

// ShowSpend lists what was spent on each of the last days, by project.
func ShowSpend(tx *change.Tx, from store.Posted) {
	blocks, total := []string{HTML(tx, words.SpendHeading)}, 0.0
	for back := range summedDays {
		day := tx.Now.Local().AddDate(0, 0, -back)
		spent, projects := watchdog.Spend(tx, day)
		if total += spent; back >= listedDays || back > 0 && spent == 0 {
			continue
		}
		head := HTML(tx, words.SpendDay, day.Format("01-02"), dollars(spent))
		if back == 0 {
			head = HTML(tx, words.SpendDay, words.SpendToday.Text(), dollars(spent))
		}
		if back == 0 && tx.Settings.BudgetDay > 0 {
			head += HTML(tx, words.SpendBudget, dollars(tx.Settings.BudgetDay))
		}
		dearestFirst := slices.SortedFunc(maps.Keys(projects), func(a, b string) int { return cmp.Or(cmp.Compare(projects[b], projects[a]), cmp.Compare(a, b)) })
		blocks = append(blocks, lines(head, firstLines(tx, dearestFirst, listedSpenders, func(directory string) string {
			return "• " + message.Line(state.Project(directory), 60) + " " + dollars(projects[directory])
		})))
	}
	totals := HTML(tx, words.SpendTotal, summedDays, dollars(total))
	if s, _ := sessions.Current(tx); s.Cost > 0 {
		// OpenCode's total for a session leaves out its subagents.
		for _, sub := range tx.Sessions.Where(func(sub store.Session) bool { return sub.Parent != "" && sessions.Root(tx, sub).ID == s.ID }) {
			s.Cost += sub.Cost
		}
		totals += "\n" + HTML(tx, words.SpendSession, Name(s), dollars(s.Cost))
	}
	Reply(tx, from, "", strings.Join(append(blocks, totals), "\n\n"))
}
