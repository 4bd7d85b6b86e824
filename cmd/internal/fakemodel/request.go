package fakemodel

import (
	"encoding/json"
	"io"
	"strings"
)

// Request is one call to the model.
type Request struct {
	Model string
	// Task is the user's last message, and Step counts the responses since.
	Task string
	Step int
	// Images are the URLs of the task's pictures.
	Images   []string
	Messages []Message
	Tools    []string
}

// Message is one message of a request. Role is "system", "user", "assistant" or "tool".
type Message struct{ Role, Text string }

type tool struct {
	Function struct {
		Name       string
		Parameters struct {
			Properties map[string]json.RawMessage
			Required   []string
		}
	}
}

type content struct {
	text   string
	images []string
}

func (c *content) UnmarshalJSON(data []byte) error {
	if data[0] != '[' {
		return json.Unmarshal(data, &c.text)
	}
	var parts []struct {
		Text  string
		Image struct{ URL string } `json:"image_url"`
	}
	err := json.Unmarshal(data, &parts)
	var texts []string
	for _, part := range parts {
		if part.Image.URL != "" {
			c.images = append(c.images, part.Image.URL)
		} else {
			texts = append(texts, part.Text)
		}
	}
	c.text = strings.Join(texts, "\n")
	return err
}

func readRequest(body io.Reader) (Request, []tool, error) {
	var in struct {
		Model    string
		Tools    []tool
		Messages []struct {
			Role    string
			Content content
		}
	}
	err := json.NewDecoder(body).Decode(&in)
	r := Request{Model: in.Model}
	for _, t := range in.Tools {
		r.Tools = append(r.Tools, t.Function.Name)
	}
	for _, m := range in.Messages {
		r.Messages = append(r.Messages, Message{m.Role, m.Content.text})
		switch {
		case m.Role == "assistant":
			r.Step++
		case m.Role == "user" && !isAddedNote(m.Content.text):
			r.Task, r.Images, r.Step = m.Content.text, m.Content.images, 0
		}
	}
	return r, in.Tools, err
}

// isAddedNote reports whether a user's message is a note that OpenCode, oh-my-opencode or OpenClaw added, and not a task.
func isAddedNote(text string) bool {
	text = strings.TrimSpace(text)
	return strings.HasPrefix(text, "<system-") && !strings.Contains(text, "The user sent") && !strings.Contains(text, "BACKGROUND TASK") ||
		strings.HasPrefix(text, "<<<BEGIN_OPENCLAW_INTERNAL_CONTEXT") || strings.HasPrefix(text, "[internal] Continue")
}

// wantsTitle tells OpenCode's request for a session's title from a turn.
func (r Request) wantsTitle() bool {
	return len(r.Tools) == 0 && len(r.Messages) > 0 && strings.Contains(strings.ToLower(r.Messages[0].Text), "title")
}
