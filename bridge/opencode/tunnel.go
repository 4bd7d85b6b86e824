package opencode

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"sync"
	"time"

	"kirohook/bridge/internal/words"
)

var (
	errClosed   = errors.New("the connection to OpenCode has ended")
	errNoClient = words.AgentNoClient.Err()
)

// hello is the plugin's first line.
type hello struct {
	Protocol              int
	PID                   int
	Directory, Pane, Tmux string
	// Client says that the plugin can call OpenCode, and Running that it can tell of running tool calls.
	Client, Running bool
	// Gate says that it can hold the calls of gated tools.
	Gate bool
}

// A frame is a line from the plugin, which describes the protocol.
type frame struct {
	Hello *hello

	Event *v1Event
	At    int64
	Seq   int64
	Late  bool
	// Running comes with a request.
	Running *runningCall

	Result int64
	Status int
	Body   json.RawMessage
	Error  string
}

// A tunnel is the socket to one plugin, and the calls that wait on it.
type tunnel struct {
	socket net.Conn
	reader *bufio.Reader
	closed chan struct{}

	writing sync.Mutex

	mu      sync.Mutex
	last    int64
	waiting map[int64]chan frame
}

func newTunnel(socket net.Conn) *tunnel {
	return &tunnel{
		socket: socket, reader: bufio.NewReader(socket),
		closed: make(chan struct{}), waiting: map[int64]chan frame{},
	}
}

func (t *tunnel) greeting() (hello, error) {
	_ = t.socket.SetReadDeadline(time.Now().Add(callTimeout))
	line, err := readLine(t.reader)
	if err != nil {
		return hello{}, err
	}
	var f frame
	if json.Unmarshal(line, &f) != nil || f.Hello == nil || f.Hello.PID <= 0 {
		return hello{}, errors.New("its first line is no greeting")
	}
	return *f.Hello, t.socket.SetReadDeadline(time.Time{})
}

// send writes the line that order gives, in the order of the calls to order.
func (t *tunnel) send(order func() any, enclosures ...enclosure) error {
	t.writing.Lock()
	defer t.writing.Unlock()
	line, err := newPayload(order(), enclosures)
	if err != nil {
		return err
	}
	_ = t.socket.SetWriteDeadline(time.Now().Add(callTimeout))
	line.json = append(line.json, '\n')
	if err := line.write(t.socket); err != nil {
		// Half a line would spoil the next one.
		_ = t.socket.Close()
		return fmt.Errorf("%w: %w", errClosed, err)
	}
	return nil
}

func (t *tunnel) call(ctx context.Context, c call) (int, []byte, error) {
	result := make(chan frame, 1)
	t.mu.Lock()
	t.last++
	id := t.last
	t.waiting[id] = result
	t.mu.Unlock()
	defer t.take(id)

	err := t.send(func() any {
		return struct {
			ID int64 `json:"call"`
			call
		}{id, c}
	}, c.Enclosures...)
	if err != nil {
		return 0, nil, err
	}
	select {
	case f := <-result:
		if f.Error != "" {
			return 0, nil, errors.New(f.Error)
		}
		return f.Status, f.Body, nil
	case <-t.closed:
		return 0, nil, errClosed
	case <-ctx.Done():
		return 0, nil, ctx.Err()
	}
}

// take returns the channel of a call that still waits, or nil.
func (t *tunnel) take(id int64) chan frame {
	t.mu.Lock()
	defer t.mu.Unlock()
	result := t.waiting[id]
	delete(t.waiting, id)
	return result
}

// ackDelay gives the bridge time to store an event that it has taken. If it
// is killed sooner, the plugin sends the event to the next one.
const ackDelay = 2 * time.Second

func (t *tunnel) acknowledge(seq int64) {
	time.AfterFunc(ackDelay, func() {
		// On a closed socket the plugin keeps the event, which does no harm.
		_ = t.send(func() any { return object{"ack": seq} })
	})
}
