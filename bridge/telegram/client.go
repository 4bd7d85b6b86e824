package telegram

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
)

// Client makes HTTP calls that hold a secret, so it follows no redirect. It
// speaks HTTP/1, where a call that times out takes its dead connection with it.
type Client struct {
	peer   state.Text
	secret string
	http   http.Client
}

// Reply is an HTTP response with its body read.
type Reply struct {
	Status int
	Header http.Header
	Body   []byte
}

// Result is the status as a Fault or a Receipt gives it.
func (r Reply) Result() string { return fmt.Sprintf("%d %s", r.Status, http.StatusText(r.Status)) }

// NewClient makes a Client. peer names the other side at the start of a sentence.
func NewClient(peer, secret string, proxy func(*http.Request) (*url.URL, error)) *Client {
	return NewTranslatedClient(words.Verbatim(peer), secret, proxy)
}

// NewTranslatedClient is NewClient with the peer's name in every language.
func NewTranslatedClient(peer state.Text, secret string, proxy func(*http.Request) (*url.URL, error)) *Client {
	return &Client{peer: peer, secret: secret, http: http.Client{
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Transport: &http.Transport{
			Proxy: proxy, DialContext: (&net.Dialer{Timeout: 5 * time.Second}).DialContext,
			TLSHandshakeTimeout: 8 * time.Second, IdleConnTimeout: time.Minute, MaxIdleConnsPerHost: 4,
		},
	}}
}

// Do makes a call and reads up to limit bytes. A fault's Route and Fix are the caller's to set.
func (c *Client) Do(request *http.Request, limit int64) (Reply, *state.Fault) {
	response, err := c.http.Do(request)
	if err != nil {
		return Reply{}, c.unreachable(err)
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(io.LimitReader(response.Body, limit))
	if err != nil {
		return Reply{}, c.unreachable(err)
	}
	return Reply{response.StatusCode, response.Header, body}, nil
}

// CloseIdle closes the connections that no call is using.
func (c *Client) CloseIdle() { c.http.CloseIdleConnections() }

// Quote makes the other side's words fit to show. The secret goes first, since a cut could leave part of it.
func (c *Client) Quote(text string) string {
	// Anything shorter would be found in ordinary words.
	if len(c.secret) >= 8 {
		text = strings.ReplaceAll(text, c.secret, "•••")
	}
	return fmt.Sprintf("%.200s", text)
}

func (c *Client) unreachable(err error) *state.Fault {
	// Whatever killed this connection, such as sleep, killed the idle ones too.
	c.CloseIdle()
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	op, _ := errors.AsType[*net.OpError](err)
	connected := op == nil || op.Op == "read" || op.Op == "write"
	if connected && errors.Is(err, context.DeadlineExceeded) {
		return words.Fault(state.Passing, "", words.PeerSilent.Text(c.peer), state.Text{})
	}
	if op != nil && connected {
		// The local port would make each failure look like a new one.
		err = op.Err
	}
	return words.Fault(state.LinkDown, "", words.PeerUnreachable.Text(c.peer, c.Quote(err.Error())), state.Text{})
}
