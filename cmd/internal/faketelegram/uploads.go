package faketelegram

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	_ "image/jpeg" // A photo's size is read in both formats.
	_ "image/png"
	"maps"
	"net/http"
	"strings"
)

func (m *Message) readFile(field string, p params) *refusal {
	file, ok := p.files[strings.TrimPrefix(p.values[field], "attach://")]
	if !ok {
		file, ok = p.files[field]
	}
	switch {
	case !ok:
		return badRequest("there is no " + field + " in the request")
	case len(file.Data) == 0:
		return badRequest("file must be non-empty")
	case len(file.Data) > 50<<20, field == "photo" && len(file.Data) > 10<<20:
		return &refusal{Code: http.StatusRequestEntityTooLarge, Description: "Request Entity Too Large"}
	case field == "photo" && !fitsPhoto(file.Data):
		return badRequest("PHOTO_INVALID_DIMENSIONS")
	}
	m.File, m.Photo = &file, field == "photo"
	return nil
}

// fitsPhoto lets through a picture in a format that it cannot measure.
func fitsPhoto(data []byte) bool {
	size, _, err := image.DecodeConfig(bytes.NewReader(data))
	return err != nil || size.Width+size.Height <= 10000 && max(size.Width, size.Height) <= 20*min(size.Width, size.Height)
}

// sendAlbum posts all of an album's files, or none.
func (s *Server) sendAlbum(chat int64, p params) (any, *refusal) {
	var items []json.RawMessage
	if !p.decode("media", &items) || len(items) < 2 || len(items) > 10 {
		return nil, badRequest("an album must hold 2 to 10 items")
	}
	var album []*Message
	for _, item := range items {
		one := params{values: maps.Clone(p.values), files: p.files}
		if one.readJSON(bytes.NewReader(item)) != nil {
			return nil, badRequest("can't parse InputMedia")
		}
		one.values[one.values["type"]] = one.values["media"]
		m, refused := s.compose(chat, one.values["type"], one)
		if refused != nil {
			return nil, refused
		}
		m.extra = object{"media_group_id": fmt.Sprint("album", s.lastID)}
		album = append(album, m)
	}
	var sent []object
	for _, m := range album {
		s.add(m)
		sent = append(sent, s.messageJSON(m, true))
	}
	return sent, nil
}
