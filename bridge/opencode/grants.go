package opencode

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"golang.org/x/sync/errgroup"

	"kirohook/bridge/state"
)

// A grant is an "always" from OpenCode 2's own dialog, which it saves for a project.
type grant struct {
	ID, Action, Resource string
	Time                 struct{ Created int64 }
	// project is the folder of the project's main worktree.
	project string
}

// shortID is a hash, since OpenCode's own ids are long and all begin alike.
func (g grant) shortID() string {
	sum := sha256.Sum256([]byte(g.ID))
	return fmt.Sprintf("oc%x", sum[:3])
}

func (g grant) rule() state.Rule {
	r := state.Rule{
		ID: g.shortID(), Action: state.Allow, Scope: state.ForProject, Project: g.project,
		End: "never", Origin: state.FromOpenCode, Made: moment(g.Time.Created),
	}
	switch kind, pattern := v2Kind(g.Action), shorten(g.Resource, maxText); kind {
	case state.KindBash:
		r.Command = pattern
	case state.KindEdit:
		r.Path = pattern
	default:
		r.Kind, r.Target = kind, pattern
	}
	return r
}

// grants asks project by project, since the daemon lists only one project's at a time.
func (v *v2) grants(ctx context.Context) ([]grant, error) {
	var projects []struct{ ID, Canonical string }
	if err := v.get(ctx, "/api/project?archived=true", &projects); err != nil {
		return nil, err
	}
	found := make([][]grant, len(projects))
	var group errgroup.Group
	group.SetLimit(parallelCalls)
	for i, project := range projects {
		group.Go(func() error {
			err := v.get(ctx, "/api/permission/saved?projectID="+url.QueryEscape(project.ID), data(&found[i]))
			for j := range found[i] {
				found[i][j].project = project.Canonical
			}
			return err
		})
	}
	err := group.Wait()
	return slices.Concat(found...), err
}

// Grants lists the saved grants of every project, oldest first.
func (v *v2) Grants(ctx context.Context) ([]state.Rule, error) {
	grants, err := v.grants(ctx)
	if err != nil {
		return nil, err
	}
	rules := make([]state.Rule, len(grants))
	for i, g := range grants {
		rules[i] = g.rule()
	}
	slices.SortStableFunc(rules, func(a, b state.Rule) int { return a.Made.Compare(b.Made) })
	return rules, nil
}

// Revoke takes back a saved grant. If it is gone already, the error is state.ErrNotFound.
func (v *v2) Revoke(ctx context.Context, rule state.Rule) error {
	grants, err := v.grants(ctx)
	if err != nil {
		return err
	}
	// Two short ids may be equal, so the pattern and the project must match too.
	i := slices.IndexFunc(grants, func(g grant) bool {
		listed := g.rule()
		return listed.ID == rule.ID && listed.Pattern() == rule.Pattern() && listed.Project == rule.Project
	})
	if i < 0 {
		return fmt.Errorf("%w: OpenCode has no saved grant %s", state.ErrNotFound, rule.ID)
	}
	return v.do(ctx, call{Method: http.MethodDelete, URL: route("/api/permission/saved/%s", grants[i].ID)}, nil)
}
