package api

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"
	"time"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
)

const (
	// maxBody leaves room for a task with attachments.
	maxBody = 64 << 20
	// maxCalls bounds the calls under way, dashboards' watches among them.
	maxCalls = 256
)

// Bridge is what the server serves. Client documents each call.
type Bridge interface {
	Status() (state.Status, error)
	Summary() (state.Summary, error)
	Watch(ctx context.Context, send func(state.Status) error) error
	Answer(ctx context.Context, id string, answer state.Answer) (state.Verdict, error)
	History(filter string, limit int) ([]state.Request, error)
	Send(ctx context.Context, task state.Task) (state.Sent, error)
	Open(ctx context.Context, directory string) (state.Session, error)
	Choices(ctx context.Context, directory string) (state.Choices, error)
	Load(ctx context.Context, session, directory string) (state.Session, error)
	Choose(session, model, mode string) (state.Session, error)
	Stop(ctx context.Context, session string) (state.Session, error)
	Transcript(ctx context.Context, session string, limit int) ([]state.Line, error)
	Follow(ctx context.Context, session string) (<-chan state.Event, error)
	Delivery(id int64) (state.Delivery, error)
	Retry(id int64) (state.Delivery, error)
	Drop(id int64) (state.Delivery, error)
	Notify(notice state.Notice) (state.NoticeResult, error)
	Tell(ctx context.Context, notice state.Notice, patience time.Duration) (state.NoticeResult, error)
	Pair(ctx context.Context, code string) (state.Pairing, error)
}

// Serve answers on listener until ctx ends. reload reads the settings again.
func Serve(ctx context.Context, listener net.Listener, b Bridge, reload func() error) error {
	routes := routes(b, reload)
	calls := make(chan struct{}, maxCalls)
	server := &http.Server{
		ReadHeaderTimeout: 10 * time.Second,
		BaseContext:       func(net.Listener) context.Context { return ctx },
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			select {
			case calls <- struct{}{}:
				defer func() { <-calls }()
				routes.ServeHTTP(w, r)
			default:
				refuse(w, http.StatusServiceUnavailable, fmt.Errorf("the bridge has %d calls under way: close some dashboards or clients", maxCalls))
			}
		}),
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// none is the body of a call that takes or gives nothing.
type none = struct{}

// failure is the body of any reply but 200.
type failure struct {
	Error string `json:"error"`
	// Chinese is left out if Error has no translation.
	Chinese string `json:"zh,omitempty"`
}

func routes(b Bridge, reload func() error) *http.ServeMux {
	mux := http.NewServeMux()
	handle(mux, "GET /v1/status", func(*http.Request, none) (any, error) { return b.Status() })
	handle(mux, "GET /v1/summary", func(*http.Request, none) (any, error) { return b.Summary() })
	handle(mux, "GET /v1/history", func(r *http.Request, _ none) (any, error) {
		return b.History(r.FormValue("filter"), number(r, "limit", 100))
	})
	handle(mux, "POST /v1/requests/{id}/answer", func(r *http.Request, answer state.Answer) (any, error) {
		return b.Answer(r.Context(), r.PathValue("id"), answer)
	})
	handle(mux, "POST /v1/tasks", func(r *http.Request, task state.Task) (any, error) { return b.Send(r.Context(), task) })
	if queue, ok := b.(queuer); ok {
		queueRoutes(mux, queue)
	}
	handle(mux, "GET /v1/choices", func(r *http.Request, _ none) (any, error) {
		return b.Choices(r.Context(), r.FormValue("directory"))
	})
	handle(mux, "POST /v1/sessions", func(r *http.Request, in state.Task) (any, error) { return b.Open(r.Context(), in.Directory) })
	handle(mux, "POST /v1/sessions/{id}/load", func(r *http.Request, in state.Task) (any, error) {
		return b.Load(r.Context(), r.PathValue("id"), in.Directory)
	})
	handle(mux, "POST /v1/sessions/{id}/choose", func(r *http.Request, in state.Task) (any, error) {
		return b.Choose(r.PathValue("id"), in.Model, in.Mode)
	})
	handle(mux, "POST /v1/sessions/{id}/stop", func(r *http.Request, _ none) (any, error) { return b.Stop(r.Context(), r.PathValue("id")) })
	handle(mux, "GET /v1/sessions/{id}/transcript", func(r *http.Request, _ none) (any, error) {
		return b.Transcript(r.Context(), r.PathValue("id"), number(r, "limit", 20))
	})
	for pattern, call := range map[string]func(int64) (state.Delivery, error){
		"GET /v1/deliveries/{id}": b.Delivery, "POST /v1/deliveries/{id}/retry": b.Retry, "POST /v1/deliveries/{id}/drop": b.Drop,
	} {
		handle(mux, pattern, func(r *http.Request, _ none) (any, error) {
			id, err := strconv.ParseInt(r.PathValue("id"), 10, 64)
			if err != nil {
				return nil, errors.New("a delivery's id is a number")
			}
			return call(id)
		})
	}
	handle(mux, "POST /v1/notices", func(r *http.Request, notice state.Notice) (any, error) {
		if !r.URL.Query().Has("wait") {
			return b.Notify(notice)
		}
		return b.Tell(r.Context(), notice, time.Duration(number(r, "wait", 0))*time.Second)
	})
	handle(mux, "POST /v1/pairing", func(r *http.Request, code string) (any, error) { return b.Pair(r.Context(), code) })
	handle(mux, "POST /v1/reload", func(*http.Request, none) (any, error) { return none{}, reload() })
	if watched, ok := b.(resumer); ok {
		pauseRoutes(mux, watched)
	}
	if keeper, ok := b.(ruleKeeper); ok {
		ruleRoutes(mux, keeper)
	}
	if able, ok := b.(compacter); ok {
		compactRoute(mux, able)
	}
	if starter, ok := b.(opener); ok {
		projectRoutes(mux, starter)
	}
	if keeper, ok := b.(suggester); ok {
		suggestionRoutes(mux, keeper)
	}
	if keeper, ok := b.(undoer); ok {
		undoRoutes(mux, keeper)
	}

	if reader, ok := b.(workReader); ok {
		workRoutes(mux, reader)
	}

	mux.HandleFunc("GET /v1/watch", func(w http.ResponseWriter, r *http.Request) { serveWatch(w, r, b) })
	mux.HandleFunc("GET /v1/sessions/{id}/events", func(w http.ResponseWriter, r *http.Request) {
		events, err := b.Follow(r.Context(), r.PathValue("id"))
		if err != nil {
			refuse(w, http.StatusConflict, err)
			return
		}
		_ = http.NewResponseController(w).Flush() // The headers tell the client that it is subscribed.
		for event := range events {
			if push(w, event) != nil {
				return
			}
		}
	})
	return mux
}

// handle serves a call whose body, if it takes one, is the JSON of an In.
func handle[In any](mux *http.ServeMux, pattern string, call func(*http.Request, In) (any, error)) {
	mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		var in In
		if _, empty := any(in).(none); !empty {
			// Only a body that was read to its end lets the server notice a caller who leaves.
			body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
			if err == nil {
				err = json.Unmarshal(body, &in)
			}
			if err != nil {
				refuse(w, http.StatusBadRequest, fmt.Errorf("the call's body must be JSON of at most %d MB: %w", maxBody>>20, err))
				return
			}
		}
		if out, err := call(r, in); err != nil {
			refuse(w, http.StatusConflict, err)
		} else {
			_ = json.NewEncoder(w).Encode(out) // A caller who has left needs no reply.
		}
	})
}

func push(w http.ResponseWriter, value any) error {
	if err := json.NewEncoder(w).Encode(value); err != nil {
		return err
	}
	return http.NewResponseController(w).Flush()
}

func refuse(w http.ResponseWriter, status int, err error) {
	w.WriteHeader(status)
	failed := failure{Error: err.Error()}
	if text := words.TextOf(err); text.Chinese != text.English {
		failed.Chinese = text.Chinese
	}
	_ = json.NewEncoder(w).Encode(failed)
}

func number(r *http.Request, name string, otherwise int) int {
	if n, err := strconv.Atoi(r.URL.Query().Get(name)); err == nil && n > 0 {
		return n
	}
	return otherwise
}
