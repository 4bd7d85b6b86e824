package api

import (
	"context"
	"errors"
	"net"
	"net/http"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"kirohook/bridge/state"
)

// slowBridge answers pulses until it is frozen. Any other call takes an hour, and a watch starts at once.
func slowBridge(frozen *atomic.Bool) *Client {
	dial := func(context.Context, string, string) (net.Conn, error) {
		ours, theirs := net.Pipe()
		go func() {
			defer theirs.Close()
			head := make([]byte, 4096)
			n, _ := theirs.Read(head)
			gone := make(chan struct{})
			go func() {
				defer close(gone)
				for {
					if _, err := theirs.Read(make([]byte, 4096)); err != nil {
						return
					}
				}
			}()
			const reply = "HTTP/1.1 200 OK\r\n\r\n{}\n"
			switch call := string(head[:min(n, 12)]); {
			case frozen.Load():
				<-gone
			case call == "GET /v1/summ":
				_, _ = theirs.Write([]byte(reply))
			case call == "GET /v1/watc":
				_, _ = theirs.Write([]byte(reply))
				<-gone
			default:
				select {
				case <-gone:
				case <-time.After(time.Hour):
					_, _ = theirs.Write([]byte(reply))
				}
			}
		}()
		return ours, nil
	}
	return &Client{http.Client{Transport: &http.Transport{DialContext: dial, DisableKeepAlives: true}}}
}

func TestACallEndsWhenTheBridgeStopsAnswering(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var frozen atomic.Bool
		client := slowBridge(&frozen)
		if _, err := client.Pair(t.Context(), "123"); err != nil {
			t.Errorf("a long call to a live bridge: %v", err)
		}
		if err := client.Watch(t.Context(), func(state.Status) { frozen.Store(true) }); !errors.Is(err, errFrozen) {
			t.Errorf("a watch ended with %v", err)
		}
		began := time.Now()
		if _, err := client.Send(t.Context(), state.Task{Text: "go"}); !errors.Is(err, errFrozen) || time.Since(began) != 10*time.Second {
			t.Errorf("a task ended after %v with %v", time.Since(began), err)
		}
	})
}
