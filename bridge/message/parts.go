package message

import (
	"kirohook/bridge/internal/markup"
	"kirohook/bridge/state"
)

// mostParts is how many messages a text may fill before it goes as a file.
const mostParts = 4

// Parts splits HTML into messages, of which only the first may ring.
func Parts(html string, silent bool) []state.Message {
	var parts []state.Message
	for i, part := range markup.Split(markup.Flatten(html), state.MaxText) {
		parts = append(parts, state.Message{HTML: part, Silent: silent || i > 0})
	}
	return parts
}

// inParts is as Parts, and reports whether they are few enough to send.
func inParts(html string, silent bool) (parts []state.Message, fits bool) {
	if markup.Len(html) > mostParts*state.MaxText {
		return nil, false
	}
	parts = Parts(html, silent)
	return parts, len(parts) <= mostParts
}

// attach is a silent message that carries text as a file.
func attach(name, caption, text string) state.Message {
	return state.Message{HTML: caption, Silent: true, File: &state.File{Name: name, MIME: "text/plain", Data: []byte(text)}}
}
