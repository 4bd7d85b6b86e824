package opencode

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"kirohook/bridge/state"
)

type object = map[string]any

// A call is one request to OpenCode's API.
type call struct {
	Method string `json:"method"`
	URL    string `json:"url"`
	Body   any    `json:"body,omitempty"`
	// Enclosures are the files whose marks are in Body.
	Enclosures []enclosure `json:"-"`
	// Drop lists dotted paths that the plugin leaves out of the answer.
	Drop []string `json:"drop,omitempty"`
	// Running asks the plugin itself, and not OpenCode, about a tool call.
	Running object `json:"running,omitempty"`
	// Held asks the plugin for the calls that it holds, and Release answers one of them.
	Held    bool     `json:"held,omitempty"`
	Release *release `json:"release,omitempty"`
}

// An api carries calls to OpenCode and brings back the status and the body.
type api func(ctx context.Context, c call) (int, []byte, error)

func (a api) get(ctx context.Context, path string, out any, drop ...string) error {
	return a.do(ctx, call{Method: http.MethodGet, URL: path, Drop: drop}, out)
}

func (a api) post(ctx context.Context, path string, body, out any) error {
	return a.do(ctx, call{Method: http.MethodPost, URL: path, Body: body}, out)
}

func (a api) do(ctx context.Context, c call, out any) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	status, body, err := a(ctx, c)
	switch {
	case err != nil:
	case status >= http.StatusMultipleChoices:
		err = statusError(status, body)
	case out != nil:
		err = json.Unmarshal(body, out)
	}
	if err != nil {
		path, _, _ := strings.Cut(c.URL, "?")
		return fmt.Errorf("asking OpenCode to %s %s: %w", c.Method, path, err)
	}
	return nil
}

// A failure is an error as either version writes it.
type failure struct {
	Name    string
	Type    string
	Message string
	Data    struct{ Message string }
}

func (f *failure) kind() string { return cmp.Or(f.Name, f.Type) }

func (f *failure) text() string {
	return shorten(cmp.Or(f.Data.Message, f.Message, f.kind()), 4096)
}

// errorMessage finds OpenCode's message in the body of a failed call. An error
// that no handler caught may be plain text, which the plugin passes on as a JSON string.
func errorMessage(body []byte) string {
	var f failure
	switch {
	case json.Unmarshal(body, &f) == nil, json.Unmarshal(body, &f.Message) == nil:
	case !json.Valid(body):
		f.Message = string(body)
	}
	return strings.TrimSpace(f.text())
}

func statusError(status int, body []byte) error {
	cause := cmp.Or(errorMessage(body), http.StatusText(status))
	switch status {
	case http.StatusNotFound, http.StatusGone:
		return fmt.Errorf("%w: %s", state.ErrNotFound, cause)
	case http.StatusBadRequest, http.StatusConflict, http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity:
		return fmt.Errorf("%w: %s", state.ErrRefused, cause)
	}
	return fmt.Errorf("status %d: %s", status, cause)
}

// route fills each %s of a path with an id, which stays one segment.
func route(pattern string, ids ...string) string {
	escaped := make([]any, len(ids))
	for i, id := range ids {
		escaped[i] = url.PathEscape(id)
	}
	return fmt.Sprintf(pattern, escaped...)
}
