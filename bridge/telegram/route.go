package telegram

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"mime/multipart"
	"net/http"
	"net/url"
	"strings"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
)

const (
	routeName = "telegram"
	// maxResponse holds a full batch of the longest updates.
	maxResponse = 16 << 20
)

// Options are what a bot of one's own needs.
type Options struct {
	// API is the Bot API's base. An empty Proxy leaves that to HTTPS_PROXY and its kin.
	Token, API, Proxy string
	// Chat is zero before pairing.
	Chat state.Address
	Log  *slog.Logger
	// Lang is the language of the command menu.
	Lang string
}

// Route is a bot of one's own.
type Route struct {
	options Options
	client  *Client
	bot     *Bot
}

// New makes a route. It calls nothing yet.
func New(options Options) *Route {
	options.Log = cmp.Or(options.Log, slog.New(slog.DiscardHandler))
	options.API = strings.TrimRight(cmp.Or(options.API, "https://api.telegram.org"), "/")
	// A token is the bot's public id, a colon and the secret.
	secret := options.Token[strings.IndexByte(options.Token, ':')+1:]
	r := &Route{options: options, client: NewClient("Telegram", secret, proxy(options.Proxy))}
	r.bot = NewTranslatedBot(routeName, words.BotTokenFix.Text(), options.Chat, r.carry)
	return r
}

func proxy(setting string) func(*http.Request) (*url.URL, error) {
	if setting == "" {
		return http.ProxyFromEnvironment
	}
	return func(*http.Request) (*url.URL, error) {
		address, err := url.Parse(setting)
		if err != nil {
			// The parser's error would quote the proxy's password.
			return nil, errors.New("`proxy` is not a URL")
		}
		return address, nil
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
	reply, err := r.fetch(ctx, "/bot"+r.options.Token+"/"+call.Method, contentType, body)
	if err != nil {
		return Response{}, err
	}
	var response Response
	if json.Unmarshal(reply.Body, &response) == nil && (response.OK || response.Code != 0) {
		response.Description, response.Bot = r.client.Quote(response.Description), idInToken(r.options.Token)
		return response, nil
	}
	if status := reply.Status; status >= http.StatusInternalServerError || status == http.StatusRequestEntityTooLarge || status == http.StatusTooManyRequests {
		return Response{Code: status, Description: http.StatusText(status)}, nil
	}
	fault := words.Fault(state.LinkDown, routeName, words.NotTelegram.Text(reply.Result()), words.NotTelegramFix.Text())
	fault.Result = reply.Result()
	return Response{}, fault
}

// fetch posts a body, or gets the path if there is none.
func (r *Route) fetch(ctx context.Context, path, contentType string, body []byte) (Reply, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, r.options.API+path, bytes.NewReader(body))
	if err != nil {
		return Reply{}, words.Fault(state.LinkDown, routeName, words.TelegramBadURL.Text(), words.TelegramBadURLFix.Text())
	}
	request.Header.Set("Content-Type", contentType)
	reply, fault := r.client.Do(request, maxResponse)
	if fault != nil {
		fault.Route = routeName
		words.SetFix(fault, words.TelegramReachFix.Text())
		return Reply{}, fault
	}
	return reply, nil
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
	field := "document"
	if call.Method == "sendPhoto" {
		field = "photo"
	}
	part, _ := form.CreateFormFile(field, cmp.Or(call.File.Name, "file"))
	_, _ = part.Write(call.File.Data)
	_ = form.Close()
	return buffer.Bytes(), form.FormDataContentType()
}
