// Package api is the bridge's local API, HTTP and JSON on a Unix socket: its
// server, its client, and the loopback listener for notices.
package api

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
)

// ErrNoBridge is the error of any call when nothing answers on the socket.
var ErrNoBridge = errors.New("no bridge is running: start `kirohook` or `kirohook serve`")

// Client calls a running bridge. Its errors are written for people. Any call
// fails within 20 s of the bridge ceasing to answer, and then says that its result is unknown.
type Client struct{ http http.Client }

// Dial returns a client for a socket. It connects at each call, so it
// outlives a change of bridge.
func Dial(socket string) *Client {
	dial := func(ctx context.Context, _, _ string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, "unix", socket)
		if err != nil && ctx.Err() == nil {
			return nil, ErrNoBridge
		}
		return conn, err
	}
	return &Client{http.Client{Transport: &http.Transport{DialContext: dial, DisableKeepAlives: true}}}
}

// Status reads the present state.
func (c *Client) Status(ctx context.Context) (state.Status, error) {
	return call[state.Status](ctx, c, "GET /v1/status", nil)
}

// Summary reads the counts for a status line.
func (c *Client) Summary(ctx context.Context) (state.Summary, error) {
	return call[state.Summary](ctx, c, "GET /v1/summary", nil)
}

// Answer answers a request, by its short id or OpenCode's, and waits a few
// seconds for OpenCode to confirm. The place is the dashboard or the CLI.
func (c *Client) Answer(ctx context.Context, id string, answer state.Answer) (state.Verdict, error) {
	return call[state.Verdict](ctx, c, "POST /v1/requests/"+url.PathEscape(id)+"/answer", answer)
}

// History lists settled requests that contain filter, newest first, without their diffs.
func (c *Client) History(ctx context.Context, filter string, limit int) ([]state.Request, error) {
	query := url.Values{"filter": {filter}, "limit": {strconv.Itoa(limit)}}
	return call[[]state.Request](ctx, c, "GET /v1/history?"+query.Encode(), nil)
}

// Send gives OpenCode a task, and returns when it was taken.
func (c *Client) Send(ctx context.Context, task state.Task) (state.Sent, error) {
	return call[state.Sent](ctx, c, "POST /v1/tasks", task)
}

// Open makes a session in the OpenCode that works in directory.
func (c *Client) Open(ctx context.Context, directory string) (state.Session, error) {
	return call[state.Session](ctx, c, "POST /v1/sessions", state.Task{Directory: directory})
}

// Choices lists what the OpenCode that works in directory offers.
func (c *Client) Choices(ctx context.Context, directory string) (state.Choices, error) {
	return call[state.Choices](ctx, c, "GET /v1/choices?directory="+url.QueryEscape(directory), nil)
}

// Load finds a session, even one that the bridge has not seen, in the
// OpenCode that works in directory.
func (c *Client) Load(ctx context.Context, session, directory string) (state.Session, error) {
	return call[state.Session](ctx, c, "POST "+sessionPath(session)+"/load", state.Task{Directory: directory})
}

// Choose keeps a model or mode for a session's next task, and returns the
// session as that task will find it. An empty one changes nothing.
func (c *Client) Choose(ctx context.Context, session, model, mode string) (state.Session, error) {
	return call[state.Session](ctx, c, "POST "+sessionPath(session)+"/choose", state.Task{Model: model, Mode: mode})
}

// Stop ends a session's turn.
func (c *Client) Stop(ctx context.Context, session string) error {
	_, err := call[none](ctx, c, "POST "+sessionPath(session)+"/stop", nil)
	return err
}

// Transcript reads a session's last messages. With its OpenCode gone, that is the last reply.
func (c *Client) Transcript(ctx context.Context, session string, limit int) ([]state.Line, error) {
	return call[[]state.Line](ctx, c, "GET "+sessionPath(session)+"/transcript?limit="+strconv.Itoa(limit), nil)
}

// Follow subscribes to a session's events, its streamed text among them. It
// returns once subscribed; read then calls each until ctx ends, the session's
// OpenCode or the bridge goes away, or the reader falls far behind.
func (c *Client) Follow(ctx context.Context, session string) (read func(each func(state.Event)) error, err error) {
	body, err := c.open(ctx, "GET "+sessionPath(session)+"/events", nil)
	if err != nil {
		return nil, err
	}
	return func(each func(state.Event)) error { return stream(body, each) }, nil
}

// Delivery reads a delivery with its whole text.
func (c *Client) Delivery(ctx context.Context, id int64) (state.Delivery, error) {
	return call[state.Delivery](ctx, c, fmt.Sprint("GET /v1/deliveries/", id), nil)
}

// Retry tries a waiting, failed or dropped delivery now.
func (c *Client) Retry(ctx context.Context, id int64) error {
	_, err := call[none](ctx, c, fmt.Sprint("POST /v1/deliveries/", id, "/retry"), nil)
	return err
}

// Drop gives up on a delivery.
func (c *Client) Drop(ctx context.Context, id int64) error {
	_, err := call[none](ctx, c, fmt.Sprint("POST /v1/deliveries/", id, "/drop"), nil)
	return err
}

// Notify stores a notice and returns at once.
func (c *Client) Notify(ctx context.Context, notice state.Notice) (state.NoticeResult, error) {
	return call[state.NoticeResult](ctx, c, "POST /v1/notices", notice)
}

// Tell stores a notice from an agent's tool call, whose session the bridge
// finds, and waits a few seconds for its delivery. A confirm_request waits for
// its answer for as many seconds as patience. An answer that comes later, or
// after ctx ends, goes to the session as a message.
func (c *Client) Tell(ctx context.Context, notice state.Notice, patience int) (state.NoticeResult, error) {
	return call[state.NoticeResult](ctx, c, "POST /v1/notices?wait="+strconv.Itoa(patience), notice)
}

// Pair waits until someone sends "/kiro pair CODE" in any chat. It fails when
// the code expires, after 10 minutes, or after 5 wrong guesses.
func (c *Client) Pair(ctx context.Context, code string) (state.Pairing, error) {
	return call[state.Pairing](ctx, c, "POST /v1/pairing", code)
}

// Reload makes the bridge read its settings now, and returns when they are in force.
func (c *Client) Reload(ctx context.Context) error {
	_, err := call[none](ctx, c, "POST /v1/reload", nil)
	return err
}

func sessionPath(id string) string { return "/v1/sessions/" + url.PathEscape(id) }

func call[T any](ctx context.Context, c *Client, route string, in any) (out T, err error) {
	body, err := c.open(ctx, route, in)
	if err != nil {
		return out, err
	}
	defer body.Close()
	if err := json.NewDecoder(body).Decode(&out); err != nil {
		return out, fmt.Errorf("the bridge's reply broke off: %w", err)
	}
	return out, nil
}

func stream[T any](body io.ReadCloser, each func(T)) error {
	defer body.Close()
	for decoder := json.NewDecoder(body); ; {
		var next T
		if err := decoder.Decode(&next); err != nil {
			return fmt.Errorf("the bridge stopped sending: %w", err)
		}
		each(next)
	}
}

func (c *Client) send(ctx context.Context, route string, in any) (io.ReadCloser, error) {
	var body bytes.Buffer
	if in != nil {
		encoder := json.NewEncoder(&body)
		encoder.SetEscapeHTML(false) // Escapes would count against a notice's size.
		if err := encoder.Encode(in); err != nil {
			return nil, err
		}
	}
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequestWithContext(ctx, method, "http://kirohook"+path, &body)
	if err != nil {
		return nil, err
	}
	response, err := c.http.Do(request)
	if errors.Is(err, ErrNoBridge) {
		return nil, ErrNoBridge
	} else if err != nil {
		return nil, fmt.Errorf("the bridge did not answer: %w", errors.Unwrap(err))
	}
	if response.StatusCode == http.StatusOK {
		return response.Body, nil
	}
	defer response.Body.Close()
	var failed failure
	if json.NewDecoder(response.Body).Decode(&failed) != nil {
		return nil, fmt.Errorf("the running bridge is older than this command (%s): restart it", response.Status)
	}
	return nil, words.ErrorOf(state.Text{English: failed.Error, Chinese: failed.Chinese})
}
