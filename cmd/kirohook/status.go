package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"kirohook/bridge/api"
	"kirohook/bridge/locale"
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
		return locale.Say("kiro ○ off")
	}
	loud := func(text string) string { return "#[reverse,bold] " + text + " #[noreverse,nobold]" }
	var parts []string
	if s.High > 0 {
		parts = append(parts, loud(locale.Say("▲ %d waiting, %d high", s.Waiting, s.High)))
	} else if s.Waiting > 0 {
		parts = append(parts, loud(locale.Say("▲ %d waiting", s.Waiting)))
	}
	if s.Paused > 0 {
		parts = append(parts, locale.Say("▲ %d paused", s.Paused))
	}
	if s.Working > 0 {
		parts = append(parts, locale.Say("● %d working", s.Working))
	}
	if s.Trouble > 0 {
		parts = append(parts, locale.Say("✕ link down"))
	}
	if len(parts) == 0 {
		parts = append(parts, "✓")
	}
	if s.Auto.Known() && s.Auto != state.LevelOff {
		parts = append(parts, locale.Say("» auto %s", string(s.Auto)))
	}
	return "kiro " + strings.Join(parts, " ")
}

func printStatus(w io.Writer, status state.Status) {
	row := func(cells ...string) {
		fmt.Fprintln(w, " ", strings.TrimSpace(visible.Line(strings.Join(cells, "  "))))
	}
	fmt.Fprintln(w, locale.Say("Waiting (%d)", len(status.Pending)))
	for _, r := range status.Pending {
		row(r.ID, locale.Pad(locale.Name(r.Risk), 6), r.Project, message.Duration(time.Since(r.Asked)))
		for line := range strings.Lines(visible.Text(r.Command) + "\n" + visible.Text(r.Diff)) {
			fmt.Fprintln(w, "    │", strings.TrimSuffix(line, "\n"))
		}
		fmt.Fprint(w, message.Terminal(language()).Stake(r.Stake, "    "))
		if r.Uncovered.English != "" {
			row(locale.Say("asks:  %s", locale.Of(r.Uncovered)))
		}
		if r.Answer != nil {
			row(locale.Say("answered  %s, which OpenCode has yet to confirm", locale.Name(r.Answer.Decision)))
		}
	}
	if len(status.Pauses) > 0 {
		fmt.Fprintln(w, locale.Say("Paused (%d): `kirohook resume ID` ends a pause", len(status.Pauses)))
	}
	for _, p := range status.Pauses {
		row(p.ID, pausedIn(status, p), locale.Of(p.Why))
		for _, call := range p.Calls {
			fmt.Fprintln(w, "    │", visible.Line(call))
		}
		if p.Unheld {
			row(locale.Say("OpenCode does not ask before these steps, so they go on until the turn is stopped."))
		}
	}
	fmt.Fprintln(w, locale.Say("Sessions (%d)", len(status.Sessions)))
	for _, s := range status.Sessions {
		row(locale.Pad(locale.Name(s.State), 8), state.Project(s.Directory), cmp.Or(s.Title, locale.Say("new")), message.Clip(s.Tool+s.Problem, 100), s.ID)
	}
	if status.Auto.Level != "" {
		fmt.Fprintln(w, locale.Say("Auto"))
		for line := range strings.Lines(message.Terminal(language()).Levels(status.Auto, time.Now())) {
			fmt.Fprint(w, "  ", line)
		}
	}
	for _, gap := range status.Gaps {
		row(locale.Say("no checkpoint in  %s:  %s", gap.Project, gap.Why))
	}
	if status.SpentToday > 0 {
		fmt.Fprintln(w, locale.Say("Spent today: %s", message.Dollars(status.SpentToday)))
	}
	fmt.Fprintln(w, locale.Say("Links"))
	if bridge := api.BridgeLink(status, version, nil); bridge.Health != state.Up {
		row(locale.Pad(locale.Name(bridge.Health), 8), locale.Name(bridge.Name), trouble(bridge))
	}
	for _, agent := range status.Agents {
		link := api.AgentLink(agent)
		row(locale.Pad(locale.Name(link.Health), 8), "opencode "+agent.Version, agent.Directory, trouble(link))
	}
	if len(status.Agents) == 0 {
		row(locale.Say("No OpenCode is connected. Run `kirohook up`, or start `opencode`."))
	}
	for _, link := range status.Links {
		row(locale.Pad(locale.Name(link.Health), 8), locale.Name(link.Name), trouble(link))
	}
	heading := locale.Say("Not delivered") + "\n"
	for _, d := range status.Deliveries {
		if d.State != state.DeliveryDone && d.State != state.DeliveryDropped {
			fmt.Fprint(w, heading)
			heading = ""
			row(locale.Pad(locale.Name(d.State), 8), message.Clip(d.Text, 60), locale.DeliveryError(d))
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
	return locale.Say("all sessions")
}

// trouble is a link's cause and fix on one line, or empty for a link that is up.
func trouble(link state.Link) string {
	if link.Health == state.Up {
		return ""
	}
	link = locale.Link(link)
	return (&state.Fault{Cause: link.Cause, Fix: link.Fix}).Error()
}
