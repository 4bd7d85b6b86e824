package opencode

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"testing/synctest"

	"kirohook/bridge/state"
)

func TestGrantsOfEveryProject(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := stream(t)
		v := p.agent.(*v2)
		p.set("/api/project?archived=true", `[{"id":"a","canonical":"/shop"},{"id":"b","canonical":"/blog"}]`)
		p.set("/api/permission/saved?projectID=a", `{"data":[{"id":"psv_1","action":"shell","resource":"git push *","time":{"created":3}},`+
			`{"id":"psv_2","action":"edit","resource":"*","time":{"created":1}}]}`)
		p.set("/api/permission/saved?projectID=b", `{"data":[{"id":"psv_3","action":"webfetch","resource":"*","time":{"created":2}}]}`)
		rules, err := v.Grants(t.Context())
		var got []string
		for _, r := range rules {
			got = append(got, fmt.Sprint(r.Pattern(), " in ", r.Project))
		}
		if want := []string{"edit * in /shop", "webfetch * in /blog", "git push * in /shop"}; err != nil || !slices.Equal(got, want) {
			t.Fatalf("listed %q, %v", got, err)
		}

		p.set("/api/permission/saved/psv_1", "")
		if err := v.Revoke(t.Context(), rules[2]); err != nil {
			t.Error(err)
		}
		rules[2].Project = "/blog"
		if err := v.Revoke(t.Context(), rules[2]); !errors.Is(err, state.ErrNotFound) {
			t.Errorf("a grant that was not listed: %v", err)
		}
	})
}
