package fakemodel

import (
	"encoding/json"
	"io"
	"net/http"
	"path"
	"slices"
	"strings"
)

// SpeechKey is the key that the speech endpoint takes.
const SpeechKey = "speech-key-that-must-never-leak"

// Recording is a voice note in which the speech endpoint hears some words. If they
// start with "hold NAME ;; " it first waits for Release(NAME), and "fail" fails.
func Recording(words string) []byte {
	const least = 2048 // OpenClaw takes a shorter file for an empty one.
	return []byte("OggS\x00" + words + strings.Repeat("\x00", least))
}

// transcribe is /v1/audio/transcriptions.
func (s *Server) transcribe(w http.ResponseWriter, r *http.Request) {
	answer := func(status int, body map[string]any) {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_ = json.NewEncoder(w).Encode(body)
	}
	refuse := func(status int, message string) {
		answer(status, map[string]any{"error": map[string]any{"message": message}})
	}
	if key := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "); key != SpeechKey {
		refuse(http.StatusUnauthorized, "Incorrect API key provided: "+key)
		return
	}
	file, header, err := r.FormFile("file")
	if err != nil || r.FormValue("model") == "" || !slices.Contains([]string{".ogg", ".mp3", ".mp4", ".m4a"}, path.Ext(header.Filename)) {
		refuse(http.StatusBadRequest, "A model and a file of a supported format are needed.")
		return
	}
	data, _ := io.ReadAll(file)
	words := strings.Trim(strings.TrimPrefix(string(data), "OggS"), "\x00")
	if first, rest, _ := strings.Cut(words, " ;; "); strings.HasPrefix(first, "hold ") {
		if words = rest; !s.hold(r.Context(), strings.TrimPrefix(first, "hold ")) {
			return
		}
	}
	if words == "fail" {
		refuse(http.StatusBadRequest, "The audio could not be decoded.")
		return
	}
	answer(http.StatusOK, map[string]any{"text": words})
}
