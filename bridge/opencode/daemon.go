package opencode

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"time"

	"kirohook/bridge"
	"kirohook/bridge/state"
)

// A daemon is version 2's HTTP API.
type daemon struct {
	service
	client *http.Client
}

func (d daemon) request(ctx context.Context, c call) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, c.Method, strings.TrimSuffix(d.URL, "/")+c.URL, nil)
	if err != nil {
		return nil, err
	}
	if c.Body != nil {
		body, err := newPayload(c.Body, c.Enclosures)
		if err != nil {
			return nil, err
		}
		request.ContentLength, request.Body = body.size(), body.reader()
		request.GetBody = func() (io.ReadCloser, error) { return body.reader(), nil }
	}
	request.SetBasicAuth("opencode", d.Password)
	request.Header.Set("Content-Type", "application/json")
	response, err := d.client.Do(request)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errClosed, err)
	}
	return response, nil
}

func (d daemon) call(ctx context.Context, c call) (int, []byte, error) {
	response, err := d.request(ctx, c)
	if err != nil {
		return 0, nil, err
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(io.LimitReader(newClipper(response.Body), maxFrame+1))
	if err != nil {
		return 0, nil, fmt.Errorf("%w: %w", errClosed, err)
	} else if len(body) > maxFrame {
		return 0, nil, errTooLarge
	}
	return response.StatusCode, body, nil
}

var errStarting = errors.New("the daemon is still starting")

// silenceLimit is three of the daemon's heartbeats.
const silenceLimit = 45 * time.Second

func serveDaemon(ctx context.Context, s service, log *slog.Logger, attach func(bridge.Agent)) error {
	// A transport of its own takes no proxy from the environment.
	d := daemon{s, &http.Client{Transport: &http.Transport{
		DisableCompression: true, MaxIdleConnsPerHost: 2, IdleConnTimeout: callTimeout,
	}}}
	defer d.client.CloseIdleConnections()
	var reading sync.WaitGroup
	defer reading.Wait()
	listening, hangUp := context.WithCancel(ctx)
	defer hangUp()
	silence := time.AfterFunc(silenceLimit, hangUp)
	defer silence.Stop()

	response, err := d.request(listening, call{Method: http.MethodGet, URL: "/api/event"})
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode == http.StatusServiceUnavailable {
		return errStarting
	} else if response.StatusCode != http.StatusOK {
		return statusError(response.StatusCode, nil)
	}
	// The first line shows that the subscription stands, so that nothing falls between it and a List.
	stream := bufio.NewReader(newClipper(response.Body))
	if _, err := readLine(stream); err != nil {
		return fmt.Errorf("reading OpenCode's events: %w", err)
	}

	v := &v2{api: d.call}
	v.connection = newConnection(v, log)
	v.missedTurns.Store(true)
	v.info = state.Agent{
		ID: fmt.Sprintf("%d:daemon", s.PID), Version: s.Version, PID: s.PID, WarningTexts: versionWarnings(s.Version),
	}
	reading.Go(func() {
		defer close(v.queue)
		err := v.read(listening, stream, func() { silence.Reset(silenceLimit) })
		if ctx.Err() == nil {
			log.Info("the connection to OpenCode 2 ended", "cause", err)
		}
	})
	v.run(ctx, v, attach)
	hangUp()
	reading.Wait()
	return nil
}

func (v *v2) read(ctx context.Context, stream *bufio.Reader, heard func()) error {
	for {
		line, err := readLine(stream)
		if err != nil {
			return err
		}
		heard()
		data, ok := bytes.CutPrefix(line, []byte("data:"))
		if !ok {
			continue
		}
		s, err := v.decode(data)
		if err != nil {
			v.log.Warn("skipping an event from OpenCode", "error", err)
		} else if s != nil {
			if err := v.enqueue(ctx, s, len(line)); err != nil {
				return err
			}
		}
	}
}
