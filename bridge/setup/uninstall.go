package setup

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"kirohook/bridge/api"
	"kirohook/bridge/config"
	"kirohook/bridge/locale"
	"kirohook/bridge/openclaw"
	"kirohook/bridge/setup/internal/files"
	"kirohook/bridge/setup/internal/plan"
)

// Uninstall removes what set-up added, except entries in other programs' configs
// that the person has changed since. With purge, it also deletes the history and
// the whole settings file.
func (s *Setup) Uninstall(ctx context.Context, purge bool) error {
	if err := s.run.Record.Read(); err != nil {
		return err
	}
	s.run.Term.Heading(locale.Say("Uninstall"))
	// If a config cannot be changed, the record is kept so that the next run can try again.
	configs, noConfigs := s.agent.PlanConfigRemoval()
	gateway, noGateway := s.gateway.PlanRemoval()
	leaving, leftElsewhere := s.gateway.PlanLeaving()
	keys, noSettings := s.settings.PlanRemoval()
	if purge {
		noSettings = nil // The whole file goes.
	}
	unfinished := errors.Join(noConfigs, noGateway, noSettings)
	changes := slices.Concat(s.service.PlanRemoval(), s.agent.PlanPluginRemoval(), s.agent.PlanGateRemoval(), configs, keys, leaving, gateway)
	if purge && unfinished == nil {
		changes = append(changes, s.planPurge()...)
	}
	for _, c := range changes {
		s.run.Term.Item("-", c.What, c.Details...)
	}
	for _, left := range leftElsewhere {
		s.run.Term.Warn(left.Cause, left.Fix)
	}
	if err := s.run.Perform(ctx, locale.Say("Go ahead?"), changes); err != nil || s.run.DryRun || unfinished != nil {
		return errors.Join(err, unfinished)
	}
	if err := s.tidy(); err != nil {
		return err
	}
	if len(leftElsewhere) > 0 {
		s.run.Done(locale.Say("Nothing that set-up added is left on this side"))
	} else {
		s.run.Done(locale.Say("Nothing that set-up added is left"))
	}
	if files.Exists(s.run.Paths.Database()) {
		s.run.Term.Note(locale.Say("The history stays in %s. `kirohook uninstall --purge` deletes it.", s.run.Term.Short(s.run.Paths.State)))
	}
	return nil
}

func (s *Setup) planPurge() []plan.Change {
	if !files.Exists(s.run.Paths.State) && !files.Exists(s.run.Paths.File) {
		return nil
	}
	what := locale.Say("Delete the history, the rules, the checkpoints, the saved copies of files, the logs and the settings, for good")
	return []plan.Change{{What: what, Details: []string{s.run.Term.Short(s.run.Paths.State), s.run.Term.Short(s.run.Paths.File)}, Apply: func(ctx context.Context) error {
		if _, err := s.run.BridgeStatus(ctx); !errors.Is(err, api.ErrNoBridge) {
			return errors.New("a bridge still uses the history: quit `kirohook` and `kirohook serve`, and run this again")
		}
		return errors.Join(os.RemoveAll(s.run.Paths.State), files.Remove(s.run.Paths.File))
	}}}
}

// tidy removes the backups that match their files, the folders that are empty
// again, and the record.
func (s *Setup) tidy() error {
	for _, backup := range s.run.Record.Backups {
		now, _ := config.ReadFile(backup.From)
		if then, _ := config.ReadFile(backup.To); then != nil && !bytes.Equal(now, then) && !slices.Contains(s.run.Record.Made, backup.From) {
			s.run.Term.Note(locale.Say("The backup %s stays, since it differs from the file.", s.run.Term.Short(backup.To)))
		} else if err := files.Remove(backup.To); err != nil {
			return err
		}
	}
	// In reverse order, the contents of a folder come before the folder.
	for _, made := range slices.Backward(slices.Sorted(slices.Values(s.run.Record.Made))) {
		files.RemoveIfEmpty(made)
	}
	err := errors.Join(files.Remove(s.run.Record.Path()), openclaw.Machine{State: s.run.Paths.State}.Unpair())
	for _, own := range []string{filepath.Dir(s.run.Paths.File), filepath.Dir(s.run.Paths.Socket), s.run.Paths.State} {
		files.RemoveIfEmpty(own)
	}
	return err
}
