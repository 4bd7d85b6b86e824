package telegram

import (
	"context"
	"errors"
	"strings"
	"testing"

	"kirohook/bridge/state"
)

func TestARefusalReachesTheLinkInBothLanguages(t *testing.T) {
	for code, want := range map[int]state.Text{
		401: {English: "Telegram refused the bot's token (401 no)", Chinese: "Telegram 拒绝了机器人令牌（401 no）"},
		403: {English: "The bot may not write in the chat (403 no)", Chinese: "机器人无权在此聊天中发言（403 no）"},
		429: {English: "Telegram asked for a pause of 1s (429 no)", Chinese: "Telegram 要求暂停 1s（429 no）"},
		500: {English: "Telegram failed (500 no)", Chinese: "Telegram 出错（500 no）"},
	} {
		bot := NewBot("test", "Mend it", state.Address{Chat: -5}, func(context.Context, Call) (Response, error) {
			return Response{Code: code, Description: "no"}, nil
		})
		link := bot.Health(t.Context())
		if link.Problem.Cause != want || link.Cause != want.English || link.Fix != link.Problem.Fix.English {
			t.Errorf("%d gave %+v", code, link)
		}
	}
}

func TestAnUnreachableTelegramHasItsFixInBothLanguages(t *testing.T) {
	// A proxy that is no URL fails the call before any connection is made.
	link := New(Options{Token: "1:secret", API: "http://127.0.0.1:0", Proxy: "://"}).Check(t.Context())[0]
	if !strings.HasPrefix(link.Problem.Cause.Chinese, "无法连接 Telegram") ||
		!strings.HasPrefix(link.Fix, "Check the network") || !strings.HasPrefix(link.Problem.Fix.Chinese, "请检查网络") {
		t.Errorf("the link is %+v", link)
	}
}

func TestAnErrorWithNoTranslationReadsAsEnglish(t *testing.T) {
	for _, err := range []error{errors.New("it broke"), &state.Fault{Cause: "it broke"}} {
		if link := Down("test", err); link.Cause != "it broke" || link.Problem.Cause.In("zh") != "it broke" {
			t.Errorf("%T gave %+v", err, link)
		}
	}
}
