package faketelegram

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"
	"strings"
)

// params are a call's arguments as text, which is how Telegram reads them
// from a query, a form or JSON alike.
type params struct {
	values map[string]string
	files  map[string]File
}

func readParams(r *http.Request) (params, error) {
	p := params{values: map[string]string{}, files: map[string]File{}}
	for key, values := range r.URL.Query() {
		p.values[key] = values[0]
	}
	switch kind := r.Header.Get("Content-Type"); {
	case strings.HasPrefix(kind, "application/json"):
		return p, p.readJSON(r.Body)
	case strings.HasPrefix(kind, "multipart/"):
		return p, p.readParts(r)
	}
	err := r.ParseForm()
	for key, values := range r.PostForm {
		p.values[key] = values[0]
	}
	return p, err
}

func (p params) readJSON(body io.Reader) error {
	data, err := io.ReadAll(body)
	if err != nil || len(data) == 0 {
		return err
	}
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(data, &fields); err != nil {
		return err
	}
	for key, raw := range fields {
		var text string
		if json.Unmarshal(raw, &text) != nil {
			text = string(raw)
		}
		p.values[key] = text
	}
	return nil
}

func (p params) readParts(r *http.Request) error {
	parts, err := r.MultipartReader()
	if err != nil {
		return err
	}
	for {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		data, err := io.ReadAll(part)
		if err != nil {
			return err
		}
		if part.FileName() == "" {
			p.values[part.FormName()] = string(data)
		} else {
			p.files[part.FormName()] = File{Name: part.FileName(), MIME: part.Header.Get("Content-Type"), Data: data}
		}
	}
}

func (p params) number(key string) int64 {
	n, _ := strconv.ParseInt(p.values[key], 10, 64)
	return n
}

// decode reads an argument that is itself JSON. A missing one is no fault.
func (p params) decode(key string, into any) bool {
	return p.values[key] == "" || json.Unmarshal([]byte(p.values[key]), into) == nil
}
