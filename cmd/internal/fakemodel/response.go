package fakemodel

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"
)

func (s *Server) complete(w http.ResponseWriter, r *http.Request) {
	request, tools, err := readRequest(r.Body)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	time.Sleep(time.Duration(s.pause.Load()))
	finish, calls, said := "stop", 0, false
	for _, l := range s.plan(request) {
		switch l.verb {
		case "say":
			said = true
			chunk(w, object{"content": unescape(l.rest)}, nil)
		case "think":
			chunk(w, object{"reasoning_content": l.rest}, nil)
		case "stream":
			said = true
			megabytes, _ := strconv.Atoi(l.rest)
			piece := strings.Repeat(strings.Repeat("words. ", 9)+"\n", 1024)
			for range megabytes << 20 / len(piece) {
				chunk(w, object{"content": piece}, nil)
			}
		case "hold":
			if !s.hold(r.Context(), l.rest) {
				return
			}
		case "fail":
			if !released(s.gate("fail")) {
				fail(w, l.rest, "1")
				return
			}
		case "limit":
			seconds, message, _ := strings.Cut(l.rest, " ")
			fail(w, "429 "+message, seconds)
			return
		case "finish":
			finish, said = l.rest, true
		default:
			name, input := l.call(tools)
			chunk(w, object{"tool_calls": []object{{
				"index": calls, "id": s.callID(), "type": "function", "function": object{"name": name, "arguments": input},
			}}}, nil)
			finish, calls = "tool_calls", calls+1
		}
	}
	if !said && calls == 0 {
		chunk(w, object{"content": "Done."}, nil)
	}
	prompt := 1000 + request.Step*int(s.growth.Load())
	chunk(w, object{}, &ending{finish, object{"prompt_tokens": prompt, "completion_tokens": 100, "total_tokens": prompt + 100}})
	_, _ = fmt.Fprint(w, "data: [DONE]\n\n")
}

// plan records a request and returns the lines of its response.
func (s *Server) plan(request Request) []line {
	if request.wantsTitle() {
		task := request.Task
		if _, quoted, ok := strings.Cut(task, "<message>"); ok {
			task = quoted
		}
		title, _, _ := strings.Cut(strings.ReplaceAll(strings.TrimSpace(task), " ;; ", "\n"), "\n")
		return []line{{"say", fmt.Sprintf("%.50s", title)}}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, request)
	script, longest := request.Task, 0
	for phrase, lines := range s.scripts {
		if len(phrase) > longest && strings.Contains(request.Task, phrase) {
			script, longest = lines, len(phrase)
		}
	}
	if all := steps(script); request.Step < len(all) {
		return all[request.Step]
	}
	return nil
}

func (s *Server) callID() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.calls++
	return "call_" + strconv.Itoa(s.calls)
}

// An ending closes a response.
type ending struct {
	reason string
	usage  object
}

func chunk(w http.ResponseWriter, delta object, end *ending) {
	delta["role"] = "assistant"
	choice := object{"index": 0, "delta": delta, "finish_reason": nil}
	body := object{"id": "scripted", "object": "chat.completion.chunk", "created": 1, "model": "m", "choices": []object{choice}}
	if end != nil {
		choice["finish_reason"], body["usage"] = end.reason, end.usage
	}
	data, _ := json.Marshal(body)
	_, _ = fmt.Fprintf(w, "data: %s\n\n", data)
	_ = http.NewResponseController(w).Flush()
}

func fail(w http.ResponseWriter, how, retryAfter string) {
	code, message, _ := strings.Cut(how, " ")
	status, err := strconv.Atoi(code)
	if err != nil {
		status, message = http.StatusBadRequest, how
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Retry-After", retryAfter)
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(object{"error": object{"message": message, "type": "scripted"}})
}
