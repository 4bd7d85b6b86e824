package bridge_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"kirohook/bridge"
	"kirohook/bridge/state"
)

// The stand-ins of a long run remember nothing, so that all memory in use is the bridge's.

// phone is a chat in which the person presses RUN two minutes after each card.
type phone struct {
	presses chan state.Inbound

	mu             sync.Mutex
	last           int64
	cards, reports int
}

func (p *phone) counts() (cards, reports int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.cards, p.reports
}

func (p *phone) Send(_ context.Context, m state.Message) (state.Receipt, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if m.Edit != 0 {
		return state.Receipt{Message: m.Edit}, nil
	}
	p.last++
	if strings.Contains(m.HTML, "The work is done.") {
		p.reports++
	} else if len(m.Buttons) > 0 && strings.Contains(m.Buttons[0][0].Label, "RUN") {
		p.cards++
		press := state.Inbound{
			Key: fmt.Sprint("update-", p.last), Kind: state.Pressed, From: m.To, User: owner, Name: "Lin", Message: p.last, Data: m.Buttons[0][0].Data,
		}
		time.AfterFunc(2*time.Minute, func() { p.presses <- press })
	}
	return state.Receipt{Message: p.last}, nil
}

func (p *phone) Listen(ctx context.Context, inbox state.Inbox) {
	inbox.Report(state.Link{Name: "telegram", Health: state.Up})
	for {
		select {
		case press := <-p.presses:
			_, _ = inbox.Receive(press) // A press that is lost shows as a request with no answer.
		case <-ctx.Done():
			return
		}
	}
}

// coder is an OpenCode that works in a Git project of 500 files, each of 6 KB.
type coder struct {
	bridge.Agent
	t       *testing.T
	root    string
	random  *rand.Rand
	events  chan state.Event
	replies chan state.Answer
	session string
	turns   int
	calls   int
}

const projectFiles = 500

func newCoder(t *testing.T, root string, random *rand.Rand) *coder {
	c := &coder{t: t, root: root, random: random, events: make(chan state.Event), replies: make(chan state.Answer, 1)}
	project := tree{session: &session{w: &world{t: t}}, root: root}
	project.write("go.mod", "module shop\n")
	for n := range projectFiles {
		project.write(sourceName(n), c.prose(6000))
	}
	project.git("init", "-q", "-b", "main")
	project.git("add", "-A")
	project.git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-qm", "Start")
	return c
}

func sourceName(n int) string { return fmt.Sprintf("pkg%d/file%d.go", n/20, n) }

func (c *coder) prose(size int) string {
	var text strings.Builder
	for text.Len() < size {
		fmt.Fprintf(&text, "order%d has %d items in it\n", c.random.IntN(1000), c.random.IntN(100))
	}
	return text.String()
}

func (c *coder) Info() state.Agent          { return state.Agent{ID: filepath.Base(c.root), Directory: c.root} }
func (c *coder) Events() <-chan state.Event { return c.events }
func (c *coder) Stream(bool)                {}

func (c *coder) List(context.Context, []state.Session) (state.Listing, error) {
	return state.Listing{}, nil
}

func (c *coder) Reply(_ context.Context, _ state.Request, answer state.Answer) error {
	c.replies <- answer
	return nil
}

func (c *coder) emit(event state.Event) {
	event.Session = c.session
	c.events <- event
}

// turn reads, edits, tests and tidies up. Every second turn ends with a push, and every fifth begins a new session.
func (c *coder) turn() {
	if c.turns%5 == 0 {
		c.session = fmt.Sprint("ses_", filepath.Base(c.root), "_", c.turns)
		c.emit(state.Event{Kind: state.SessionSeen, Info: &state.Session{Title: c.session, Directory: c.root}})
	}
	c.turns++
	c.emit(state.Event{Kind: state.Prompted})
	c.emit(state.Event{Kind: state.TurnStarted})
	c.write("scratch.txt")
	c.shell("rm scratch.txt", func() error { return os.Remove(filepath.Join(c.root, "scratch.txt")) })
	for step := 3; step < stepsPerTurn; step++ {
		switch file := sourceName(c.random.IntN(projectFiles)); step % 4 {
		case 0:
			c.write(file)
		case 1:
			c.shell("go test ./"+filepath.Dir(file)+" 2>&1 | tail -20", nil)
		case 2:
			c.shell("git diff --stat && git status --short", nil)
		default:
			c.shell("grep -n order "+file+" | head -40", nil)
		}
	}
	c.shell([]string{"git push origin main", "git log --oneline -5"}[c.turns%2], nil)
	c.emit(state.Event{Kind: state.TurnEnded, Turn: &state.Turn{
		ID: fmt.Sprint(c.session, "_", c.turns), Result: state.TurnFinished, Reply: "The work is done.\n\n" + c.prose(1500), Cost: 0.2,
	}})
}

func (c *coder) shell(command string, effect func() error) {
	c.call(state.Request{Kind: state.KindBash, Command: command}, effect)
}

func (c *coder) write(name string) {
	path, text := filepath.Join(c.root, name), c.prose(6000)
	diff := "@@ -0,0 +1,40 @@\n+" + strings.ReplaceAll(text[:1200], "\n", "\n+")
	c.call(state.Request{Kind: state.KindEdit, Command: "edit " + name, Targets: []string{path}, Diff: diff}, func() error {
		return os.WriteFile(path, []byte(text), 0o644)
	})
}

// call is one tool call, which asks and has its effect once it is allowed.
func (c *coder) call(r state.Request, effect func() error) {
	c.calls++
	r.Session, r.Directory, r.Source, r.Call = c.session, c.root, fmt.Sprint("per_", c.session, c.calls), fmt.Sprint("call_", c.calls)
	time.Sleep(time.Duration(2+c.random.IntN(20)) * time.Second)
	c.emit(state.Event{Kind: state.ToolCalled, Tool: &state.ToolCall{ID: r.Call, Name: r.Kind, Subject: r.Command, Status: "running"}})
	c.emit(state.Event{Kind: state.Asked, Request: &r})
	select {
	case answer := <-c.replies:
		if answer.Decision != state.Once {
			c.t.Errorf("%s was answered %q", r.Command, answer.Decision)
		}
		c.emit(state.Event{Kind: state.Replied, Source: r.Source, Answer: &state.Answer{Decision: answer.Decision}})
	case <-time.After(5 * time.Minute):
		c.t.Errorf("%s got no answer", r.Command)
		return
	}
	if effect != nil {
		if err := effect(); err != nil {
			c.t.Error(err)
		}
	}
	c.emit(state.Event{Kind: state.ToolCalled, Tool: &state.ToolCall{
		ID: r.Call, Name: r.Kind, Subject: r.Command, Status: "completed", Output: c.prose(300), Digest: r.Call,
	}})
}
