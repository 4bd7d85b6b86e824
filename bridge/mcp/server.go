// Package mcp is the MCP server kiro-notify. Its one tool, notify_openclaw,
// lets an agent send a notice or put a question to the person.
package mcp

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"io"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"kirohook/bridge/api"
	"kirohook/bridge/internal/wait"
	"kirohook/bridge/state"
)

// OpenCode 1 gives up on a call after 60 s. Version 1.19 asks for progress,
// and each report starts that time again; 1.1 does not ask. OpenCode 2 asks,
// and waits 12 hours.
const (
	shortWait     = 45 * time.Second
	longWait      = time.Hour
	progressEvery = 15 * time.Second
)

// sessionKey is where OpenCode 2 names the calling session in a call's _meta.
const sessionKey = "ai.opencode/sessionID"

//go:embed tool.json
var toolJSON []byte

// Bridge is all that the server may do. Nothing here answers a request.
type Bridge interface {
	Tell(ctx context.Context, notice state.Notice, patience int) (state.NoticeResult, error)
}

// Serve speaks MCP on in and out until the client hangs up or ctx ends.
func Serve(ctx context.Context, bridge Bridge, version string, in io.ReadCloser, out io.WriteCloser) error {
	var tool sdk.Tool
	if err := json.Unmarshal(toolJSON, &tool); err != nil {
		return err
	}
	server := sdk.NewServer(&sdk.Implementation{Name: "kiro-notify", Version: version}, nil)
	server.AddTool(&tool, func(callCtx context.Context, call *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		// The SDK waits for running calls before it stops, and a question may wait long.
		callCtx, cancel := context.WithCancel(callCtx)
		defer cancel()
		defer context.AfterFunc(ctx, cancel)()
		return notify(callCtx, bridge, call).result(), nil
	})
	err := server.Run(ctx, &sdk.IOTransport{Reader: in, Writer: out})
	if ctx.Err() != nil || errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func notify(ctx context.Context, bridge Bridge, call *sdk.CallToolRequest) reply {
	notice, err := api.ReadNotice(bytes.NewReader(call.Params.Arguments))
	if err != nil {
		return failed(err.Error())
	}
	if !notice.Known() {
		ignored := state.UnknownFormat()
		return reply{Status: ignored.Status, Reason: ignored.Reason, Next: "Set format to confirm_request, confirm_reply, phase_complete or error."}
	}
	// A model can only guess its session's id, and a wrong one would take the answer elsewhere.
	if session, _ := call.Params.Meta[sessionKey].(string); session != "" {
		notice.SessionID = session
	}
	patience := shortWait
	if token := call.Params.GetProgressToken(); token != nil && notice.Format == state.ConfirmRequest {
		patience = longWait
		defer reportProgress(ctx, call.Session, token)()
	}
	result, err := bridge.Tell(ctx, notice, int(patience.Seconds()))
	if err != nil {
		return failed(err.Error())
	}
	return replyTo(result)
}

func reportProgress(ctx context.Context, session *sdk.ServerSession, token any) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	done := make(chan struct{})
	go func() {
		defer close(done)
		for waited := progressEvery; wait.For(ctx, progressEvery); waited += progressEvery {
			// A client that is gone ends the call, so a failure needs nothing here.
			_ = session.NotifyProgress(ctx, &sdk.ProgressNotificationParams{
				ProgressToken: token, Progress: waited.Seconds(), Message: "Waiting for the user's answer",
			})
		}
	}()
	return func() { cancel(); <-done }
}
