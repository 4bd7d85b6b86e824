package api

import (
	"context"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"

	"kirohook/bridge/state"
)

// replay is a bridge that sends a watcher some states, and ends.
type replay struct {
	Bridge
	states []state.Status
}

func (r replay) Watch(_ context.Context, send func(state.Status) error) error {
	for _, status := range r.states {
		if err := send(status); err != nil {
			return err
		}
	}
	return nil
}

func TestAWatchSendsADiffOnceAndLosesNothing(t *testing.T) {
	first, second := state.Request{ID: "a", Diff: "+first diff"}, state.Request{ID: "b", Diff: "+second diff"}
	answered := second
	answered.Answer = &state.Answer{Decision: state.Once}
	var bridge replay
	for _, pending := range [][]state.Request{{first}, {first}, {first, second}, {second}, {answered}, {answered}, {}} {
		bridge.states = append(bridge.states, state.Status{Pending: pending})
	}
	server := routes(bridge, nil)
	for path, want := range map[string][2]int{"/v1/watch?lean": {1, 2}, "/v1/watch": {3, 4}} {
		reply := httptest.NewRecorder()
		server.ServeHTTP(reply, httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil))
		if got := [2]int{strings.Count(reply.Body.String(), first.Diff), strings.Count(reply.Body.String(), second.Diff)}; got != want {
			t.Errorf("%s sent the diffs %v times, want %v", path, got, want)
		}
	}
	older := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.URL.RawQuery = ""
		server.ServeHTTP(w, r)
	})
	for name, handler := range map[string]http.Handler{"today's": server, "an older": older} {
		var got []state.Status
		_ = (&Client{http: http.Client{Transport: direct{handler}}}).Watch(t.Context(), func(status state.Status) { got = append(got, status) })
		if !reflect.DeepEqual(got, bridge.states) {
			t.Errorf("%s bridge gave %+v", name, got)
		}
	}
}
