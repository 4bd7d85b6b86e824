// Package speech turns a recording into words through an OpenAI-compatible service.
package speech

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"net/textproto"
	"net/url"
	"strings"

	"kirohook/bridge/config"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
)

const (
	endpoint     = "/audio/transcriptions"
	defaultModel = "whisper-1"
	maxAnswer    = 1 << 20
)

// ErrNoService says that neither the settings nor the route have a speech service.
var ErrNoService = words.SpeechUnset.Err()

// Transcribe asks the service that the settings name. No error of it holds the key.
func Transcribe(ctx context.Context, settings config.Settings, recording state.File) (string, error) {
	body, contentType := form(cmp.Or(settings.TranscribeModel, defaultModel), recording)
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address(settings.TranscribeURL), body)
	if err != nil {
		return "", words.SpeechGarbled.Err()
	}
	request.Header.Set("Content-Type", contentType)
	if settings.TranscribeKey != "" {
		request.Header.Set("Authorization", "Bearer "+settings.TranscribeKey)
	}
	client := http.Client{
		// A redirect could take the key and the recording somewhere else.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Transport:     &http.Transport{Proxy: proxy(settings.Proxy), DisableKeepAlives: true},
	}
	response, err := client.Do(request)
	if err != nil {
		return "", unreachable(err)
	}
	defer func() { _ = response.Body.Close() }()
	answer, err := io.ReadAll(io.LimitReader(response.Body, maxAnswer))
	if err != nil {
		return "", unreachable(err)
	}
	return read(response, answer, settings.TranscribeKey)
}

// address takes a host, the base of an API, or the endpoint itself.
func address(base string) string {
	if u, err := url.Parse(base); err == nil && u.Path == "" {
		base += "/v1"
	}
	return strings.TrimSuffix(base, endpoint) + endpoint
}

// form names the file by its format, which services go by. Some refuse Telegram's own ".oga".
func form(model string, recording state.File) (body *bytes.Buffer, contentType string) {
	extensions := map[string]string{"video/mp4": "mp4", "audio/mp4": "m4a", "audio/x-m4a": "m4a", "audio/mpeg": "mp3"}
	extension, known := extensions[recording.MIME]
	if !known {
		extension, recording.MIME = "ogg", "audio/ogg"
	}
	body = &bytes.Buffer{}
	writer := multipart.NewWriter(body)
	// Writes to a buffer cannot fail.
	_ = writer.WriteField("model", model)
	file, _ := writer.CreatePart(textproto.MIMEHeader{
		"Content-Disposition": {multipart.FileContentDisposition("file", "voice."+extension)}, "Content-Type": {recording.MIME},
	})
	_, _ = file.Write(recording.Data)
	_ = writer.Close()
	return body, writer.FormDataContentType()
}

// proxy is the one that the settings give for Telegram, since a network that needs it there needs it here too.
func proxy(setting string) func(*http.Request) (*url.URL, error) {
	return func(request *http.Request) (*url.URL, error) {
		if setting == "" || config.Loopback(request.URL.Hostname()) {
			return http.ProxyFromEnvironment(request)
		}
		return url.Parse(setting)
	}
}

func unreachable(err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return words.SpeechSilent.Err()
	}
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	return words.SpeechUnreachable.Err(err.Error())
}

func read(response *http.Response, body []byte, key string) (string, error) {
	var answer struct {
		Text  *string
		Error struct{ Message string }
	}
	_ = json.Unmarshal(body, &answer) // What cannot be read stays empty.
	switch status := response.StatusCode; {
	case status == http.StatusOK && answer.Text != nil:
		return *answer.Text, nil
	case status == http.StatusOK:
		return "", words.SpeechGarbled.Err()
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		// Its message is left out, because services repeat a part of the key in it.
		return "", words.SpeechWrongKey.Err(response.Status)
	case answer.Error.Message == "" || key != "" && strings.Contains(answer.Error.Message, key):
		return "", words.SpeechRefused.Err(response.Status)
	default:
		return "", words.SpeechRefused.Err(response.Status + ": " + answer.Error.Message)
	}
}
