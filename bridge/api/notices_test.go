package api

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"kirohook/bridge/state"
)

func TestNoticeReplies(t *testing.T) {
	const good = `{"format":"error","message":"x"}`
	padded := func(size int) string { return good + strings.Repeat(" ", size-len(good)) }
	header := func(name, value string) func(*http.Request) {
		return func(r *http.Request) { r.Header.Set(name, value) }
	}
	for name, c := range map[string]struct {
		body   string
		change func(*http.Request)
		fails  error
		status int
		reply  string
		queued bool
	}{
		"stored":         {body: good, status: 200, reply: `{"status":"queued"}`, queued: true},
		"other path":     {body: good, change: func(r *http.Request) { r.URL.Path = "/api/notify" }, status: 200, queued: true},
		"IPv6 host":      {body: good, change: func(r *http.Request) { r.Host = "[::1]:3000" }, status: 200, queued: true},
		"charset":        {body: good, change: header("Content-Type", "Application/JSON; charset=utf-8"), status: 200, queued: true},
		"BOM":            {body: "\ufeff" + good + "\r\n", status: 200, queued: true},
		"numeric user":   {body: `{"format":"confirm_reply","user_id":123}`, status: 200, queued: true},
		"at the limit":   {body: padded(state.MaxNotice), status: 200, queued: true},
		"unknown format": {body: `{"format":"x"}`, status: 200, reply: `{"status":"ignored","reason":"Unknown format"}`},
		"malformed":      {body: `{"format":`, status: 400, reply: "not valid JSON"},
		"GBK":            {body: "{\"format\":\"error\",\"message\":\"\xb4\xed\"}", status: 400, reply: "not UTF-8"},
		"too large":      {body: padded(state.MaxNotice + 1), status: 413, reply: "1 MB"},
		"web page":       {body: good, change: header("Origin", "null"), status: 403},
		"rebound name":   {body: good, change: func(r *http.Request) { r.Host = "localhost.example:3000" }, status: 403},
		"the local API":  {body: good, change: func(r *http.Request) { r.URL.Path = "/v1/requests/x/answer" }, status: 404},
		"GET":            {change: func(r *http.Request) { r.Method = http.MethodGet }, status: 405},
		"form":           {body: good, change: header("Content-Type", "text/plain"), status: 415},
		"flood":          {body: good, fails: state.ErrTooMany, status: 429, reply: "too many", queued: true},
		"disk full":      {body: good, fails: errors.New("disk full"), status: 500, reply: "disk full", queued: true},
	} {
		request := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "http://localhost:3000/notify", strings.NewReader(c.body))
		request.Header.Set("Content-Type", "application/json")
		if c.change != nil {
			c.change(request)
		}
		queued, reply := false, httptest.NewRecorder()
		noticeHandler(func(state.Notice) (state.NoticeResult, error) {
			queued = true
			return state.NoticeResult{Status: "queued", Request: &state.Request{ID: "private"}}, c.fails
		}).ServeHTTP(reply, request)
		if reply.Code != c.status || !strings.Contains(reply.Body.String(), c.reply) || queued != c.queued {
			t.Errorf("%s: %d %s, queued: %v", name, reply.Code, reply.Body, queued)
		}
	}
}

func TestNoticesAreTakenOnLoopbackOnly(t *testing.T) {
	for _, address := range []string{":3000", "0.0.0.0:3000", "[::]:3000", "a.example:3000", "localhost"} {
		if err := ServeNotices(t.Context(), address, nil); err == nil || !strings.Contains(err.Error(), "must be a loopback") {
			t.Errorf("%s gave %v", address, err)
		}
	}
}

func TestNoticeListenerNamesABusyPortAndEndsWithItsContext(t *testing.T) {
	taken, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address := taken.Addr().String()
	if err := ServeNotices(t.Context(), address, nil); err == nil || !strings.Contains(err.Error(), "free the port") {
		t.Errorf("a busy port gave %v", err)
	}
	_ = taken.Close()

	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	ended := make(chan error, 1)
	go func() { ended <- ServeNotices(ctx, address, nil) }()
	for len(ended) == 0 && ctx.Err() == nil {
		request, _ := http.NewRequestWithContext(ctx, http.MethodPost, "http://"+address+"/notify", strings.NewReader(strings.Repeat(" ", 5<<20)))
		request.Header.Set("Content-Type", "application/json")
		if reply, err := http.DefaultClient.Do(request); err == nil {
			body, _ := io.ReadAll(reply.Body)
			_ = reply.Body.Close()
			if stop(); reply.StatusCode != http.StatusRequestEntityTooLarge {
				t.Errorf("5 MB gave %s %s", reply.Status, body)
			}
		}
	}
	if err := <-ended; err != nil {
		t.Error(err)
	}
}
