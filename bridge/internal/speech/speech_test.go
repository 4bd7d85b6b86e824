package speech

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"kirohook/bridge/config"
	"kirohook/bridge/state"
)

const key = "sk-short"

func ask(t *testing.T, path string, service http.HandlerFunc) (string, error) {
	server := httptest.NewServer(service)
	defer server.Close()
	settings := config.Settings{TranscribeURL: server.URL + path, TranscribeKey: key}
	return Transcribe(t.Context(), settings, state.File{Name: "file_7.oga", Data: []byte("OggS")})
}

func TestTheServiceGetsWhatOpenAIAsksFor(t *testing.T) {
	for _, path := range []string{"", "/v1", "/v1/audio/transcriptions"} {
		text, err := ask(t, path, func(w http.ResponseWriter, r *http.Request) {
			file, header, err := r.FormFile("file")
			if err != nil {
				t.Error(err)
				return
			}
			data, _ := io.ReadAll(file)
			got := strings.Join([]string{r.URL.Path, r.Header.Get("Authorization"), r.FormValue("model"), header.Filename, string(data)}, " ")
			if want := "/v1/audio/transcriptions Bearer sk-short whisper-1 voice.ogg OggS"; got != want {
				t.Errorf("the service got %q, want %q", got, want)
			}
			_, _ = io.WriteString(w, `{"text":"修复登录"}`)
		})
		if text != "修复登录" || err != nil {
			t.Errorf("at %q it heard %q, %v", path, text, err)
		}
	}
}

func TestAFailureIsNamedWithoutTheKey(t *testing.T) {
	for _, c := range []struct {
		status     int
		body, want string
	}{
		{401, `{"error":{"message":"Incorrect key: sk-sh***"}}`, "refused transcribe_key (401 Unauthorized)"},
		{429, `{"error":{"message":"No credit"}}`, "answered 429 Too Many Requests: No credit"},
		{500, `{"error":{"message":"bad sk-short"}}`, "answered 500 Internal Server Error"},
		{307, ``, "answered 307 Temporary Redirect"},
		{200, `<html>`, "is no speech service"},
	} {
		_, err := ask(t, "", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Location", "/elsewhere")
			w.WriteHeader(c.status)
			_, _ = io.WriteString(w, c.body)
		})
		if err == nil || !strings.HasSuffix(err.Error(), c.want) {
			t.Errorf("%d gave %v, want %q", c.status, err, c.want)
		}
	}
}
