package api

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"mime"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"golang.org/x/sync/errgroup"

	"kirohook/bridge/config"
	"kirohook/bridge/state"
)

var errTooLarge = errors.New("the notice is larger than 1 MB: shorten it")

// Anyone on the machine can connect, so each caller's share is bounded.
const (
	maxNoticeConnections = 128
	noticeTimeout        = 10 * time.Second
)

// ReadNotice reads one notice, as a program sends it or an editor saves it.
func ReadNotice(r io.Reader) (state.Notice, error) {
	data, err := io.ReadAll(io.LimitReader(r, state.MaxNotice+1))
	switch {
	case err != nil:
		return state.Notice{}, fmt.Errorf("the notice broke off: %w", err)
	case len(data) > state.MaxNotice:
		return state.Notice{}, errTooLarge
	case !utf8.Valid(data):
		return state.Notice{}, errors.New("the notice is not UTF-8: save or send it as UTF-8")
	}
	return state.ParseNotice(bytes.TrimPrefix(data, []byte("\ufeff")))
}

// ServeNotices takes POST /notify and /api/notify on a loopback address, such
// as "localhost:3000", and can do nothing but call queue. It returns
// nil when ctx ends.
func ServeNotices(ctx context.Context, address string, queue func(state.Notice) (state.NoticeResult, error)) error {
	listeners, err := listenLoopback(ctx, address)
	if err != nil {
		return err
	}
	var connections atomic.Int32
	server := &http.Server{
		Handler:        noticeHandler(queue),
		ReadTimeout:    noticeTimeout,
		WriteTimeout:   2 * noticeTimeout,
		MaxHeaderBytes: 16 << 10,
		ErrorLog:       log.New(io.Discard, "", 0), // The dashboard may own the terminal.
		ConnState: func(conn net.Conn, now http.ConnState) {
			if now == http.StateClosed {
				connections.Add(-1)
			} else if now == http.StateNew && connections.Add(1) > maxNoticeConnections {
				_ = conn.Close()
			}
		},
	}
	group, ctx := errgroup.WithContext(ctx)
	for _, listener := range listeners {
		group.Go(func() error { return server.Serve(listener) })
	}
	<-ctx.Done()
	_ = server.Close()
	if err := group.Wait(); !errors.Is(err, http.ErrServerClosed) {
		return fmt.Errorf("the listener for notices stopped: %w", err)
	}
	return nil
}

func listenLoopback(ctx context.Context, address string) ([]net.Listener, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil || !config.Loopback(host) {
		return nil, errors.New("KIRO_MCP_SERVER_URL must be a loopback address with a port, such as http://localhost:3000")
	}
	listen := func(host string) (net.Listener, error) {
		return new(net.ListenConfig).Listen(context.WithoutCancel(ctx), "tcp", net.JoinHostPort(host, port))
	}
	named := strings.EqualFold(host, "localhost")
	if named {
		host = "127.0.0.1"
	}
	first, err := listen(host)
	if err != nil {
		return nil, fmt.Errorf("cannot take notices (%w): free the port, or change KIRO_MCP_SERVER_URL", err)
	}
	if named { // Some callers try only IPv6 for this name, and some machines lack it.
		if second, err := listen("::1"); err == nil {
			return []net.Listener{first, second}, nil
		}
	}
	return []net.Listener{first}, nil
}

type noticeHandler func(state.Notice) (state.NoticeResult, error)

func (queue noticeHandler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	result, status, err := queue.take(r)
	var reply any = state.NoticeResult{Status: result.Status, Reason: result.Reason}
	if err != nil {
		reply = failure{Error: err.Error()}
	}
	body, _ := json.Marshal(reply) // Strings always encode.
	if status == http.StatusMethodNotAllowed {
		w.Header().Set("Allow", http.MethodPost)
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(body)
}

func (queue noticeHandler) take(r *http.Request) (result state.NoticeResult, status int, err error) {
	kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	switch {
	case r.Header["Origin"] != nil:
		return result, http.StatusForbidden, errors.New("web pages may not send notices: leave out the Origin header")
	case !config.Loopback((&url.URL{Host: r.Host}).Hostname()):
		return result, http.StatusForbidden, errors.New("the Host header must be localhost or a loopback address")
	case r.URL.Path != "/notify" && r.URL.Path != "/api/notify":
		return result, http.StatusNotFound, errors.New("only /notify and /api/notify are served here")
	case r.Method != http.MethodPost:
		return result, http.StatusMethodNotAllowed, errors.New("send the notice with POST")
	case kind != "application/json":
		return result, http.StatusUnsupportedMediaType, errors.New("send the notice with Content-Type: application/json")
	}
	notice, err := ReadNotice(r.Body)
	switch {
	case errors.Is(err, errTooLarge):
		// A caller that is cut off while it writes sees a reset instead of the reply.
		_, _ = io.CopyN(io.Discard, r.Body, 16*state.MaxNotice)
		return result, http.StatusRequestEntityTooLarge, err
	case err != nil:
		return result, http.StatusBadRequest, err
	case !notice.Known():
		return state.UnknownFormat(), http.StatusOK, nil
	}
	result, err = queue(notice)
	switch {
	case errors.Is(err, state.ErrTooMany):
		return result, http.StatusTooManyRequests, err
	case err != nil:
		return result, http.StatusInternalServerError, err
	}
	return result, http.StatusOK, nil
}
