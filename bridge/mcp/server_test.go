package mcp

import (
	"context"
	"io"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"kirohook/bridge/api"
	"kirohook/bridge/state"
)

type tell func(ctx context.Context, notice state.Notice, patience int) (state.NoticeResult, error)

func (f tell) Tell(ctx context.Context, notice state.Notice, patience int) (state.NoticeResult, error) {
	return f(ctx, notice, patience)
}

func connect(t *testing.T, bridge Bridge, options *sdk.ClientOptions) *sdk.ClientSession {
	t.Helper()
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	ended := make(chan error)
	go func() { ended <- Serve(t.Context(), bridge, "test", serverIn, serverOut) }()
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, options).Connect(t.Context(), &sdk.IOTransport{Reader: clientIn, Writer: clientOut}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = session.Close()
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
	return session
}

func call(t *testing.T, session *sdk.ClientSession, meta sdk.Meta, arguments map[string]any) (text string, failed bool) {
	t.Helper()
	result, err := session.CallTool(t.Context(), &sdk.CallToolParams{Meta: meta, Name: "notify_openclaw", Arguments: arguments})
	if err != nil {
		t.Fatal(err)
	}
	return result.Content[0].(*sdk.TextContent).Text, result.IsError
}

func TestTheResultTellsTheTruth(t *testing.T) {
	asked := func(request state.Request) state.NoticeResult {
		return state.NoticeResult{Status: "queued", Request: &request}
	}
	for name, c := range map[string]struct {
		result state.NoticeResult
		err    error
		says   string
		failed bool
	}{
		"delivered":  {result: state.NoticeResult{Status: "delivered"}, says: `{"status":"delivered"}`},
		"queued":     {result: state.NoticeResult{Status: "queued"}, says: `"status":"queued"`},
		"failed":     {result: state.NoticeResult{Status: "failed", Reason: "chat not found"}, says: "chat not found", failed: true},
		"no bridge":  {err: api.ErrNoBridge, says: "kirohook serve", failed: true},
		"approved":   {result: asked(state.Request{Outcome: state.Approved}), says: `"answer":"RUN"`},
		"rejected":   {result: asked(state.Request{Outcome: state.Rejected, Answer: &state.Answer{Message: "use pnpm"}}), says: `"answer":"REJECT","message":"use pnpm"`},
		"expired":    {result: asked(state.Request{Outcome: state.Expired}), says: "not an approval"},
		"unanswered": {result: asked(state.Request{Session: "s"}), says: "will come as a message"},
		"no session": {result: asked(state.Request{}), says: "cannot reach you"},
	} {
		session := connect(t, tell(func(context.Context, state.Notice, int) (state.NoticeResult, error) { return c.result, c.err }), nil)
		text, failed := call(t, session, nil, map[string]any{"format": "confirm_request", "command": "make"})
		if !strings.Contains(text, c.says) || failed != c.failed || strings.Contains(text, "RUN") != (name == "approved") {
			t.Errorf("%s: %s, failed: %v", name, text, failed)
		}
	}
}

func TestArguments(t *testing.T) {
	var got []state.Notice
	session := connect(t, tell(func(_ context.Context, notice state.Notice, _ int) (state.NoticeResult, error) {
		got = append(got, notice)
		return state.NoticeResult{Status: "delivered"}, nil
	}), nil)
	if name := session.InitializeResult().ServerInfo.Name; name != "kiro-notify" {
		t.Errorf("the server is %q", name)
	}
	for says, arguments := range map[string]map[string]any{
		"Unknown format":   {"format": "approve"},
		"must be a string": {"format": "error", "message": []int{1}},
		"1 MB":             {"format": "error", "message": strings.Repeat("x", state.MaxNotice)},
	} {
		if text, failed := call(t, session, nil, arguments); !failed || !strings.Contains(text, says) {
			t.Errorf("got %s, want %s", text, says)
		}
	}
	call(t, session, sdk.Meta{sessionKey: "real"}, map[string]any{"format": "confirm_reply", "user_id": 7000000001, "session_id": "guess"})
	if want := (state.Notice{Format: "confirm_reply", UserID: "7000000001", SessionID: "real"}); len(got) != 1 || got[0] != want {
		t.Errorf("the bridge got %+v", got)
	}
}

func TestAQuestionNeverOutlastsOpenCodesMinute(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var reports atomic.Int64
		session := connect(t, tell(func(_ context.Context, _ state.Notice, patience int) (state.NoticeResult, error) {
			time.Sleep(time.Duration(patience) * time.Second)
			return state.NoticeResult{Status: "delivered", Request: &state.Request{Session: "s"}}, nil
		}), &sdk.ClientOptions{ProgressNotificationHandler: func(context.Context, *sdk.ProgressNotificationClientRequest) { reports.Add(1) }})
		wait := func(meta sdk.Meta) time.Duration {
			began := time.Now()
			call(t, session, meta, map[string]any{"format": "confirm_request"})
			return time.Since(began)
		}
		if took := wait(nil); took >= time.Minute || reports.Load() != 0 {
			t.Errorf("with no token it waited %v and made %d reports", took, reports.Load())
		}
		if took := wait(sdk.Meta{"progressToken": 1}); took != time.Hour || reports.Load() <= 60 {
			t.Errorf("with a token it waited %v and made %d reports", took, reports.Load())
		}
	})
}

func TestHangingUpEndsTheWait(t *testing.T) {
	in, client := io.Pipe()
	replies, out := io.Pipe()
	go func() { _, _ = io.Copy(io.Discard, replies) }()
	go func() {
		_, _ = io.WriteString(client, `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"notify_openclaw","arguments":{"format":"confirm_request"}}}
`)
	}()
	released := false
	err := Serve(t.Context(), tell(func(ctx context.Context, _ state.Notice, _ int) (state.NoticeResult, error) {
		_ = client.Close()
		<-ctx.Done()
		released = true
		return state.NoticeResult{}, ctx.Err()
	}), "test", in, out)
	if err != nil || !released {
		t.Errorf("released: %v, error: %v", released, err)
	}
}
