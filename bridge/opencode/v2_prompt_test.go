package opencode

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"kirohook/bridge/state"
)

func TestAFirstSessionOpensOnlyInTheOneOpenProject(t *testing.T) {
	t.Setenv("HOME", "/home/user")
	synctest.Test(t, func(t *testing.T) {
		p := stream(t)
		p.set("/api/session/active", `{"data":{}}`)
		p.set("/api/session", `{"data":{"id":"ses_1"}}`)
		open := func(loaded string) error {
			p.set("/api/debug/location", `[{"directory":"/home/user"}`+loaded+`]`)
			_, err := p.agent.Open(t.Context(), "")
			return err
		}
		err := open("")
		if none, ok := errors.AsType[*state.ProjectsError](err); !ok || len(none.Directories) != 0 || !strings.Contains(err.Error(), "no project open yet") {
			t.Errorf("before a screen has loaded its project, it gave %v and not a reason to wait", err)
		}
		if err := open(`,{"directory":"/shop"}`); err != nil {
			t.Error(err)
		}
		several, ok := errors.AsType[*state.ProjectsError](open(`,{"directory":"/shop"},{"directory":"/blog"}`))
		if !ok || !slices.Equal(several.Directories, []string{"/blog", "/shop"}) {
			t.Errorf("with two projects it gave %v", several)
		}
	})
}
