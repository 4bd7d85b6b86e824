package telegram

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"mime/multipart"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"kirohook/bridge/state"
)

const (
	routeName = "telegram"
	// maxResponse holds a full batch of the longest updates.
	maxResponse = 16 << 20
	reachFix    = "Check the network. Where Telegram is blocked, set `proxy` in the settings or HTTPS_PROXY"
)

// Options are what a bot of one's own needs.
type Options struct {
	// API is the Bot API's base. An empty Proxy leaves that to HTTPS_PROXY and its kin.
	Token, API, Proxy string
	// Chat is zero before pairing.
	Chat state.Address
	Log  *slog.Logger
}

// Route is a bot of one's own.
type Route struct {
	options Options
	client  *http.Client
	bot     *Bot
}

// New makes a route. It calls nothing yet.
func New(options Options) *Route {
	options.Log = cmp.Or(options.Log, slog.New(slog.DiscardHandler))
	options.API = strings.TrimRight(cmp.Or(options.API, "https://api.telegram.org"), "/")
	proxy := http.ProxyFromEnvironment
	if options.Proxy != "" {
		proxy = func(*http.Request) (*url.URL, error) {
			address, err := url.Parse(options.Proxy)
			if err != nil {
				// The parser's error would quote the proxy's password.
				return nil, errors.New("`proxy` is not a URL")
			}
			return address, nil
		}
	}
	r := &Route{options: options, client: NewClient(proxy)}
	r.bot = NewBot(routeName, "Copy the token from @BotFather into KIRO_TELEGRAM_TOKEN", options.Chat, r.carry)
	return r
}

// NewClient makes an HTTP client for calls that hold a token, so it follows no
// redirect. It speaks HTTP/1, where a call that times out takes its dead
// connection with it.
func NewClient(proxy func(*http.Request) (*url.URL, error)) *http.Client {
	return &http.Client{
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Transport: &http.Transport{
			Proxy: proxy, DialContext: (&net.Dialer{Timeout: 5 * time.Second}).DialContext,
			TLSHandshakeTimeout: 8 * time.Second, IdleConnTimeout: time.Minute, MaxIdleConnsPerHost: 4,
		},
	}
}

// Send implements bridge.Chat.
func (r *Route) Send(ctx context.Context, message state.Message) (state.Receipt, error) {
	return r.bot.Send(ctx, message)
}

// Check tests each link, and sends and consumes nothing.
func (r *Route) Check(ctx context.Context) []state.Link {
	links := r.bot.Check(ctx)
	var webhook struct{ URL string }
	if links[0].Health == state.Up && r.bot.ask(ctx, "getWebhookInfo", map[string]any{}, &webhook) == nil && webhook.URL != "" {
		links[0] = Down(links[0].Name, r.bot.refusal("getUpdates", Response{Code: http.StatusConflict, Description: "webhook is active"}))
	}
	return links
}

func (r *Route) carry(ctx context.Context, call Call) (Response, error) {
	body, contentType := encode(call)
	status, data, err := r.fetch(ctx, "/bot"+r.options.Token+"/"+call.Method, contentType, body, maxResponse)
	if err != nil {
		return Response{}, err
	}
	var response Response
	if json.Unmarshal(data, &response) == nil && (response.OK || response.Code != 0) {
		response.Description = r.redact(response.Description)
		return response, nil
	}
	if status >= http.StatusInternalServerError || status == http.StatusRequestEntityTooLarge || status == http.StatusTooManyRequests {
		return Response{Code: status, Description: http.StatusText(status)}, nil
	}
	result := fmt.Sprintf("%d %s", status, http.StatusText(status))
	return Response{}, &state.Fault{
		Trouble: state.LinkDown, Route: routeName, Result: result,
		Cause: "Something other than Telegram answered (" + result + ")", Fix: "Check KIRO_TELEGRAM_API and the proxy, or sign in to this network",
	}
}

// fetch posts a body, or gets the path if there is none.
func (r *Route) fetch(ctx context.Context, path, contentType string, body []byte, limit int64) (int, []byte, error) {
	method := http.MethodPost
	if body == nil {
		method = http.MethodGet
	}
	request, err := http.NewRequestWithContext(ctx, method, r.options.API+path, bytes.NewReader(body))
	if err != nil {
		return 0, nil, &state.Fault{
			Trouble: state.LinkDown, Route: routeName,
			Cause: "The bot's token or the Bot API's address cannot be part of a URL", Fix: "Check KIRO_TELEGRAM_TOKEN and KIRO_TELEGRAM_API",
		}
	}
	if body != nil {
		request.Header.Set("Content-Type", contentType)
	}
	response, err := r.client.Do(request)
	if err != nil {
		return 0, nil, r.unreachable(err)
	}
	defer func() { _ = response.Body.Close() }()
	data, err := io.ReadAll(io.LimitReader(response.Body, limit))
	if err != nil {
		return 0, nil, r.unreachable(err)
	}
	return response.StatusCode, data, nil
}

func (r *Route) unreachable(err error) *state.Fault {
	// Whatever killed this connection, such as sleep, killed the idle ones too.
	r.client.CloseIdleConnections()
	fault := Unreachable("Telegram", err)
	fault.Route, fault.Cause, fault.Fix = routeName, r.redact(fault.Cause), reachFix
	return fault
}

// Unreachable describes a failed HTTP call to a peer, without its URL.
func Unreachable(peer string, err error) *state.Fault {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	op, _ := errors.AsType[*net.OpError](err)
	connected := op == nil || op.Op == "read" || op.Op == "write"
	if connected && errors.Is(err, context.DeadlineExceeded) {
		return &state.Fault{Trouble: state.Passing, Cause: peer + " did not answer in time"}
	}
	if op != nil && connected {
		// The local port would make each failure look like a new one.
		err = op.Err
	}
	return &state.Fault{Trouble: state.LinkDown, Cause: fmt.Sprintf("%s cannot be reached (%.200s)", peer, err.Error())}
}

func (r *Route) redact(text string) string {
	secret := r.options.Token[strings.IndexByte(r.options.Token, ':')+1:]
	// Anything shorter is no real secret, and would be found in ordinary words.
	if len(secret) < 8 {
		return text
	}
	return strings.ReplaceAll(text, secret, "•••")
}

// encode cannot fail: the values are plain, and the form goes to memory.
func encode(call Call) (body []byte, contentType string) {
	if call.File == nil {
		body, _ = json.Marshal(call.Params)
		return body, "application/json"
	}
	var buffer bytes.Buffer
	form := multipart.NewWriter(&buffer)
	for key, value := range call.Params {
		text, ok := value.(string)
		if !ok {
			data, _ := json.Marshal(value)
			text = string(data)
		}
		_ = form.WriteField(key, text)
	}
	part, _ := form.CreateFormFile("document", cmp.Or(call.File.Name, "file"))
	_, _ = part.Write(call.File.Data)
	_ = form.Close()
	return buffer.Bytes(), form.FormDataContentType()
}
