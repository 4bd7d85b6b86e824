package api

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"kirohook/bridge/state"
)

// oldBridge has only the methods of the first release.
type oldBridge struct{ Bridge }

func TestAnOlderBridgeIsToBeRestarted(t *testing.T) {
	client := &Client{http.Client{Transport: direct{routes(oldBridge{}, nil)}}}
	_, auto := client.Auto(t.Context(), state.AutoChange{Level: state.LevelWork})
	_, rules := client.Rules(t.Context())
	_, remove := client.RemoveRule(t.Context(), "k7m2x4")
	_, check := client.Check(t.Context(), state.Check{Subject: "ls"})
	for i, err := range []error{auto, rules, remove, check} {
		if err == nil || !strings.Contains(err.Error(), "older than this command") || !strings.Contains(err.Error(), "restart it") {
			t.Errorf("call %d gave %v", i, err)
		}
	}
}

// direct hands a client's calls to a handler, with no socket between.
type direct struct{ http.Handler }

func (d direct) RoundTrip(r *http.Request) (*http.Response, error) {
	reply := httptest.NewRecorder()
	d.ServeHTTP(reply, r)
	return reply.Result(), nil
}

func TestThePortForNoticesHasNoRouteToTheRules(t *testing.T) {
	for _, route := range []string{"POST /v1/auto", "GET /v1/rules", "DELETE /v1/rules/x", "POST /v1/check", "POST /v1/reload", "POST /notify/../v1/auto"} {
		method, path, _ := strings.Cut(route, " ")
		request := httptest.NewRequestWithContext(t.Context(), method, "http://localhost:3000"+path, strings.NewReader(`{"level":"work"}`))
		request.Header.Set("Content-Type", "application/json")
		reply := httptest.NewRecorder()
		if noticeHandler(nil).ServeHTTP(reply, request); reply.Code != http.StatusNotFound {
			t.Errorf("%s gave %d", route, reply.Code)
		}
	}
}
