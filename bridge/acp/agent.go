// Package acp is an Agent Client Protocol agent in front of the OpenCode that
// is on the screen. It never asks its client for a permission, since a client
// may approve by itself: requests go to the dashboard and the chat as always.
package acp

import (
	"context"
	"io"
	"sync"

	sdk "github.com/coder/acp-go-sdk"

	"kirohook/bridge/state"
)

// Bridge is all that a client may do. Nothing here answers a request.
type Bridge interface {
	Open(ctx context.Context, directory string) (state.Session, error)
	Load(ctx context.Context, session, directory string) (state.Session, error)
	Choices(ctx context.Context, directory string) (state.Choices, error)
	Choose(ctx context.Context, session, model, mode string) (state.Session, error)
	Transcript(ctx context.Context, session string, limit int) ([]state.Line, error)
	Follow(ctx context.Context, session string) (read func(each func(state.Event)) error, err error)
	Send(ctx context.Context, task state.Task) (state.Sent, error)
	Stop(ctx context.Context, session string) error
}

// Serve speaks ACP on in and out until the client hangs up or ctx ends.
// A turn that is under way then goes on in OpenCode.
func Serve(ctx context.Context, bridge Bridge, version string, in io.Reader, out io.Writer) {
	connected := make(chan *sdk.AgentSideConnection, 1)
	a := &agent{bridge: bridge, version: version, sessions: map[sdk.SessionId]session{}}
	// The SDK starts to call the agent before it returns the connection.
	a.client = sync.OnceValue(func() *sdk.AgentSideConnection { return <-connected })
	connected <- sdk.NewAgentSideConnection(a, out, in)
	select {
	case <-ctx.Done():
	case <-a.client().Done():
	}
}

type agent struct {
	bridge  Bridge
	version string
	client  func() *sdk.AgentSideConnection

	mu       sync.Mutex
	sessions map[sdk.SessionId]session
}

func (a *agent) Initialize(context.Context, sdk.InitializeRequest) (sdk.InitializeResponse, error) {
	return sdk.InitializeResponse{
		ProtocolVersion: sdk.ProtocolVersionNumber,
		AgentInfo:       &sdk.Implementation{Name: "kirohook", Title: new("KiroHook"), Version: a.version},
		AuthMethods:     []sdk.AuthMethod{},
		AgentCapabilities: sdk.AgentCapabilities{
			LoadSession:        true,
			PromptCapabilities: sdk.PromptCapabilities{Image: true, EmbeddedContext: true},
			SessionCapabilities: sdk.SessionCapabilities{
				Resume: &sdk.SessionResumeCapabilities{},
				Close:  &sdk.SessionCloseCapabilities{},
			},
		},
	}, nil
}

func (a *agent) Authenticate(context.Context, sdk.AuthenticateRequest) (sdk.AuthenticateResponse, error) {
	return sdk.AuthenticateResponse{}, nil
}

func (a *agent) Logout(context.Context, sdk.LogoutRequest) (sdk.LogoutResponse, error) {
	return sdk.LogoutResponse{}, sdk.NewMethodNotFound(sdk.AgentMethodLogout)
}

func (a *agent) ListSessions(context.Context, sdk.ListSessionsRequest) (sdk.ListSessionsResponse, error) {
	return sdk.ListSessionsResponse{}, sdk.NewMethodNotFound(sdk.AgentMethodSessionList)
}

func (a *agent) DeleteSession(context.Context, sdk.DeleteSessionRequest) (sdk.DeleteSessionResponse, error) {
	return sdk.DeleteSessionResponse{}, sdk.NewMethodNotFound(sdk.AgentMethodSessionDelete)
}

// tell drops a failure, which means that the client is gone and its calls are ending.
func (a *agent) tell(ctx context.Context, id sdk.SessionId, update sdk.SessionUpdate) {
	_ = a.client().SessionUpdate(context.WithoutCancel(ctx), sdk.SessionNotification{SessionId: id, Update: update})
}

// Clients show an error's message and seldom its data, where the SDK would put the cause.

func failure(err error) error { return sdk.NewRequestError(-32603, err.Error(), nil) }
func invalid(err error) error { return sdk.NewRequestError(-32602, err.Error(), nil) }
