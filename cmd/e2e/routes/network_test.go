package routes

import (
	"context"
	"net"
	"slices"
	"strings"
	"sync"
	"testing"
)

// network is a TCP relay between a laptop and one server, whose connections a test can kill.
type network struct {
	URL string

	mu          sync.Mutex
	connections []*connection
}

type connection struct{ dead, awaitsReply bool }

func newNetwork(t *testing.T, server string) *network {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	n := &network{URL: "http://" + listener.Addr().String()}
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			n.connect(t.Context(), near, strings.TrimPrefix(server, "http://"))
		}
	}()
	return n
}

// sleep kills the open connections with no word to either end. New ones work.
func (n *network) sleep() {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, c := range n.connections {
		c.dead = true
	}
}

func (n *network) awaitsReply() bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.ContainsFunc(n.connections, func(c *connection) bool { return c.awaitsReply })
}

func (n *network) connect(ctx context.Context, near net.Conn, server string) {
	far, err := new(net.Dialer).DialContext(ctx, "tcp", server)
	if err != nil {
		_ = near.Close()
		return
	}
	context.AfterFunc(ctx, func() { _, _ = near.Close(), far.Close() })
	c := &connection{}
	n.mu.Lock()
	defer n.mu.Unlock()
	n.connections = append(n.connections, c)
	go n.carry(c, near, far, true)
	go n.carry(c, far, near, false)
}

func (n *network) carry(c *connection, from, to net.Conn, outward bool) {
	for buffer := make([]byte, 4096); ; {
		size, err := from.Read(buffer)
		n.mu.Lock()
		c.awaitsReply = outward && err == nil
		dead := c.dead
		n.mu.Unlock()
		switch {
		case err != nil && dead:
			return
		case err != nil:
			_ = to.Close()
			return
		case !dead:
			_, _ = to.Write(buffer[:size])
		}
	}
}
