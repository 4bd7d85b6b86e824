package telegram

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"time"

	"kirohook/bridge/internal/markup"
	"kirohook/bridge/state"
)

const (
	// namespace starts each button's data, since OpenClaw routes a press by it.
	namespace = "kiro:"
	// GeneralTopic is a forum's main chat, which Telegram refuses to be told by number.
	GeneralTopic = 1
	maxTopicName = 128
)

// draft is a message with the repairs that Telegram has asked for so far.
type draft struct {
	state.Message
	plain, caption bool
}

// Send makes one try, with the repairs that Telegram's answers call for.
func (b *Bot) Send(ctx context.Context, message state.Message) (state.Receipt, error) {
	if message.To.Chat == 0 {
		message.To = b.chat
	}
	receipt, err := b.send(ctx, draft{Message: message, caption: message.File != nil})
	if fault, ok := errors.AsType[*state.Fault](err); ok && fault.Trouble == state.LinkDown && fault.After == 0 {
		b.mu.Lock()
		b.sound = false
		b.mu.Unlock()
	}
	return receipt, err
}

func (b *Bot) send(ctx context.Context, d draft) (state.Receipt, error) {
	call := d.call()
	response, err := b.call(ctx, call)
	if fault, ok := errors.AsType[*state.Fault](err); ok && fault.Trouble == state.Refused && d.simplify() {
		return b.send(ctx, d) // A gateway's older plugin makes neither call.
	} else if err != nil {
		return state.Receipt{}, err
	}
	receipt := state.Receipt{Route: b.route, Message: d.Edit, Topic: d.To.Topic, Result: "200 OK"}
	if d.plain {
		receipt.Result += ", as plain text"
	}
	if response.says("message is not modified", "message to delete not found") {
		receipt.Result, receipt.Bot = "400 not modified", b.learnID(response.Bot)
		return receipt, nil
	}
	if d.repair(response) {
		return b.send(ctx, d)
	}
	if !response.OK {
		return state.Receipt{}, b.refusal(call.Method, response)
	}
	// It was delivered even if its description cannot be read, and another try would double it.
	var sent message
	_ = json.Unmarshal(response.Result, &sent)
	receipt.Message, receipt.Date = cmp.Or(d.Edit, sent.ID), time.Unix(sent.Date, 0)
	receipt.Bot = b.learnID(cmp.Or(response.Bot, sent.author()))
	if d.NewTopic != "" {
		receipt.Topic = sent.Thread
	}
	return receipt, nil
}

// repair makes each repair at most once, so that send ends.
func (d *draft) repair(response Response) bool {
	switch {
	case !d.plain && response.says("entities", "entity", "text is too long", "wrong http url"):
		d.plain = true
	case d.To.Topic > GeneralTopic && response.says("thread not found", "topic_closed", "topic_deleted"):
		// A reply would lead back into the topic.
		d.To.Topic, d.ReplyTo = 0, 0
	case d.ReplyTo != 0 && response.says("to be replied not found"):
		d.ReplyTo = 0
	case !d.caption && response.says("no text in the message to edit"):
		d.caption = true
	case response.Code == http.StatusBadRequest, response.Code == http.StatusRequestEntityTooLarge, response.Code == http.StatusNotFound:
		return d.simplify()
	default:
		return false
	}
	return true
}

// simplify turns a photo into a document and a removal into an edit, and reports whether the draft was either.
func (d *draft) simplify() bool {
	was := d.Photo || d.Remove
	d.Photo, d.Remove = false, false
	return was
}

func (d *draft) call() Call {
	params := map[string]any{"chat_id": d.To.Chat}
	if name := []rune(d.NewTopic); len(name) > 0 {
		params["name"] = string(name[:min(len(name), maxTopicName)])
		return Call{Method: "createForumTopic", Params: params}
	}
	if d.Remove && d.Edit != 0 {
		params["message_id"] = d.Edit
		return Call{Method: "deleteMessage", Params: params}
	}
	d.addContent(params)
	if d.Edit != 0 {
		params["message_id"] = d.Edit
		if d.caption {
			return Call{Method: "editMessageCaption", Params: params}
		}
		return Call{Method: "editMessageText", Params: params}
	}
	if d.To.Topic > GeneralTopic {
		params["message_thread_id"] = d.To.Topic
	}
	if d.Silent {
		params["disable_notification"] = true
	}
	if d.ReplyTo != 0 {
		params["reply_parameters"] = map[string]any{"message_id": d.ReplyTo, "allow_sending_without_reply": true}
	}
	if d.File != nil && d.Photo {
		return Call{Method: "sendPhoto", Params: params, File: d.File}
	} else if d.File != nil {
		return Call{Method: "sendDocument", Params: params, File: d.File}
	}
	return Call{Method: "sendMessage", Params: params}
}

func (d *draft) addContent(params map[string]any) {
	text := strings.ToValidUTF8(markup.Flatten(d.HTML), "\uFFFD")
	if d.plain {
		text = markup.Plain(text)
	} else {
		params["parse_mode"] = "HTML"
	}
	if d.caption {
		params["caption"] = text
	} else {
		params["text"] = text
		// For a preview Telegram would fetch a URL from a command that nobody has approved.
		params["link_preview_options"] = map[string]any{"is_disabled": true}
	}
	rows := make([][]map[string]string, len(d.Buttons))
	for i, row := range d.Buttons {
		rows[i] = make([]map[string]string, len(row))
		for j, button := range row {
			rows[i][j] = map[string]string{"text": button.Label, "callback_data": namespace + button.Data}
			if button.Style != "" {
				rows[i][j]["style"] = button.Style
			}
		}
	}
	if len(rows) > 0 {
		params["reply_markup"] = map[string]any{"inline_keyboard": rows}
	}
}
