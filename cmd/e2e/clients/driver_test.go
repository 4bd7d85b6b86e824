//go:build e2e

package clients

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"kirohook/cmd/internal/faketelegram"
	"kirohook/cmd/internal/rig"
)

// desk is a machine with a bot of its own, a listener for notices and the project "shop".
type desk struct {
	*rig.Desk
	t               *testing.T
	project, notify string
}

func newDesk(t *testing.T) *desk {
	t.Helper()
	d := &desk{Desk: rig.NewDesk(t), t: t, notify: fmt.Sprint("http://localhost:", rig.FreePort(t))}
	d.project = d.Project("shop")
	d.UseBot(faketelegram.Owner)
	d.Setenv("KIRO_MCP_SERVER_URL", d.notify)
	return d
}

func (d *desk) wantParts(out string, parts ...string) {
	d.t.Helper()
	for _, part := range parts {
		if !strings.Contains(out, part) {
			d.t.Fatalf("no %s in:\n%s", part, out)
		}
	}
}

// callTool speaks to `kirohook mcp` as a client other than OpenCode.
func (d *desk) callTool(notice string) string {
	d.t.Helper()
	client := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil)
	session, err := client.Connect(d.t.Context(), &mcp.CommandTransport{Command: d.Command(d.Binary, "mcp")}, nil)
	if err != nil {
		d.t.Fatal(err)
	}
	defer func() { _ = session.Close() }()
	result, err := session.CallTool(d.t.Context(), &mcp.CallToolParams{Name: "notify_openclaw", Arguments: json.RawMessage(notice)})
	if err != nil {
		d.t.Fatal(err)
	}
	return result.Content[0].(*mcp.TextContent).Text
}

func (d *desk) post(path, body string) int {
	d.t.Helper()
	request, _ := http.NewRequestWithContext(d.t.Context(), http.MethodPost, d.notify+path, strings.NewReader(body))
	request.Header.Set("Content-Type", "application/json")
	reply, err := http.DefaultClient.Do(request)
	if err != nil {
		d.t.Fatal(err)
	}
	_ = reply.Body.Close()
	return reply.StatusCode
}
