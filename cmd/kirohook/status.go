package main

import (
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"kirohook/bridge/api"
	"kirohook/bridge/message"
	"kirohook/bridge/state"
	"kirohook/bridge/visible"
)

func statusCommand() *cobra.Command {
	var asJSON, forTmux bool
	cmd := &cobra.Command{
		Use:   "status",
		Short: "Show sessions, waiting requests and deliveries",
		Long:  "Show sessions, waiting requests and deliveries. It fails if no bridge answers.",
		Example: `  kirohook status
  kirohook status --json
  tmux set -g status-right '#(kirohook status --tmux)'`,
		Args: cobra.NoArgs,
		RunE: withClient(func(cmd *cobra.Command, client *api.Client, _ []string) error {
			ctx, cancel := context.WithTimeout(cmd.Context(), 5*time.Second)
			defer cancel()
			if forTmux {
				summary, err := client.Summary(ctx)
				fmt.Fprintln(cmd.OutOrStdout(), segment(summary, err == nil))
				return err
			}
			status, err := client.Status(ctx)
			if err != nil {
				return err
			}
			if asJSON {
				return printJSON(cmd.OutOrStdout(), status)
			}
			printStatus(cmd.OutOrStdout(), status)
			return nil
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.Flags().BoolVar(&forTmux, "tmux", false, "print a short segment for tmux's status line")
	cmd.MarkFlagsMutuallyExclusive("json", "tmux")
	return cmd
}

// segment holds only numbers and our own words, so nothing in it can be read as a tmux format.
func segment(s state.Summary, running bool) string {
	if !running {
		return "kiro ○ off"
	}
	var parts []string
	if s.High > 0 {
		parts = append(parts, fmt.Sprintf("#[reverse,bold] ▲ %d waiting, %d high #[noreverse,nobold]", s.Waiting, s.High))
	} else if s.Waiting > 0 {
		parts = append(parts, fmt.Sprintf("#[reverse,bold] ▲ %d waiting #[noreverse,nobold]", s.Waiting))
	}
	if s.Paused > 0 {
		parts = append(parts, fmt.Sprintf("▲ %d paused", s.Paused))
	}
	if s.Working > 0 {
		parts = append(parts, fmt.Sprintf("● %d working", s.Working))
	}
	if s.Trouble > 0 {
		parts = append(parts, "✕ link down")
	}
	if len(parts) == 0 {
		parts = append(parts, "✓")
	}
	if s.Auto.Known() && s.Auto != state.LevelOff {
		parts = append(parts, "» auto "+string(s.Auto))
	}
	return "kiro " + strings.Join(parts, " ")
}

func printStatus(w io.Writer, status state.Status) {
	row := func(cells ...string) {
		fmt.Fprintln(w, " ", strings.TrimSpace(visible.Line(strings.Join(cells, "  "))))
	}
	fmt.Fprintf(w, "Waiting (%d)\n", len(status.Pending))
	for _, r := range status.Pending {
		row(r.ID, fmt.Sprintf("%-6s", r.Risk), r.Project, message.Duration(time.Since(r.Asked)))
		for line := range strings.Lines(visible.Text(r.Command) + "\n" + visible.Text(r.Diff)) {
			fmt.Fprintln(w, "    │", strings.TrimSuffix(line, "\n"))
		}
		fmt.Fprint(w, message.Terminal("en").Stake(r.Stake, "    "))
		if r.Uncovered.English != "" {
			row("  asks:", r.Uncovered.English)
		}
		if r.Answer != nil {
			row("answered", string(r.Answer.Decision)+", which OpenCode has yet to confirm")
		}
	}
	if len(status.Pauses) > 0 {
		fmt.Fprintf(w, "Paused (%d): `kirohook resume ID` ends a pause\n", len(status.Pauses))
	}
	for _, p := range status.Pauses {
		row(p.ID, pausedIn(status, p), p.Why.English)
		for _, call := range p.Calls {
			fmt.Fprintln(w, "    │", visible.Line(call))
		}
		if p.Unheld {
			row("  OpenCode does not ask before these steps, so they go on until the turn is stopped.")
		}
	}
	fmt.Fprintf(w, "Sessions (%d)\n", len(status.Sessions))
	for _, s := range status.Sessions {
		row(fmt.Sprintf("%-8s", s.State), state.Project(s.Directory), s.Title, message.Clip(s.Tool+s.Problem, 100))
	}
	if status.Auto.Level != "" {
		fmt.Fprintln(w, "Auto")
		for line := range strings.Lines(message.Terminal("en").Levels(status.Auto, time.Now())) {
			fmt.Fprint(w, "  ", line)
		}
	}
	for _, gap := range status.Gaps {
		row("no checkpoint in", gap.Project+":", gap.Why.English)
	}
	if status.SpentToday > 0 {
		fmt.Fprintln(w, "Spent today:", message.Dollars(status.SpentToday))
	}
	fmt.Fprintln(w, "Links")
	if bridge := api.BridgeLink(status, version, nil); bridge.Health != state.Up {
		row(fmt.Sprintf("%-8s", bridge.Health), bridge.Name, trouble(bridge))
	}
	for _, agent := range status.Agents {
		link := api.AgentLink(agent)
		row(fmt.Sprintf("%-8s", link.Health), "opencode "+agent.Version, agent.Directory, trouble(link))
	}
	if len(status.Agents) == 0 {
		row("No OpenCode is connected. Run `kirohook up`, or start `opencode`.")
	}
	for _, link := range status.Links {
		row(fmt.Sprintf("%-8s", link.Health), link.Name, trouble(link))
	}
	heading := "Not delivered\n"
	for _, d := range status.Deliveries {
		if d.State != state.DeliveryDone && d.State != state.DeliveryDropped {
			fmt.Fprint(w, heading)
			heading = ""
			row(fmt.Sprintf("%-8s", d.State), message.Clip(d.Text, 60), d.Error)
		}
	}
}

// pausedIn names what a pause holds.
func pausedIn(status state.Status, p state.Pause) string {
	for _, s := range status.Sessions {
		if s.ID == p.Session {
			return strings.TrimSuffix(state.Project(s.Directory)+" · "+s.Title, " · ")
		}
	}
	return "all sessions"
}

// trouble is a link's cause and fix on one line, or empty for a link that is up.
func trouble(link state.Link) string {
	if link.Health == state.Up {
		return ""
	}
	return (&state.Fault{Cause: link.Cause, Fix: link.Fix}).Error()
}
