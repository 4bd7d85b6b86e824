package routetest

import (
	"context"
	"net"
	"slices"
	"strings"
	"sync"
	"testing"
)

// line is the network between a laptop and one server.
type line struct {
	URL string

	mu          sync.Mutex
	connections []*connection
}

type connection struct{ dead, awaitsReply bool }

func newLine(t *testing.T, server string) *line {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	l := &line{URL: "http://" + listener.Addr().String()}
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			l.connect(t.Context(), near, strings.TrimPrefix(server, "http://"))
		}
	}()
	return l
}

// sleep kills the open connections with no word to either end. New ones work.
func (l *line) sleep() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, c := range l.connections {
		c.dead = true
	}
}

func (l *line) awaitsReply() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.ContainsFunc(l.connections, func(c *connection) bool { return c.awaitsReply })
}

func (l *line) connect(ctx context.Context, near net.Conn, server string) {
	far, err := new(net.Dialer).DialContext(ctx, "tcp", server)
	if err != nil {
		_ = near.Close()
		return
	}
	context.AfterFunc(ctx, func() { _, _ = near.Close(), far.Close() })
	c := &connection{}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.connections = append(l.connections, c)
	go l.carry(c, near, far, true)
	go l.carry(c, far, near, false)
}

func (l *line) carry(c *connection, from, to net.Conn, outward bool) {
	for buffer := make([]byte, 4096); ; {
		n, err := from.Read(buffer)
		l.mu.Lock()
		c.awaitsReply = outward && err == nil
		dead := c.dead
		l.mu.Unlock()
		switch {
		case err != nil && dead:
			return
		case err != nil:
			_ = to.Close()
			return
		case !dead:
			_, _ = to.Write(buffer[:n])
		}
	}
}
