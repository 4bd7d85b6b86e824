package routes

import (
	"bytes"
	"image"
	"image/png"
	"net/http"
	"slices"
	"testing"

	"kirohook/bridge/state"
	"kirohook/bridge/telegram"
	"kirohook/cmd/internal/faketelegram"
	"kirohook/cmd/internal/rig"
)

func showsPicturesAndColours(t *testing.T, s subject, tg *faketelegram.Server) {
	r := s.open(t, tg, group)
	var data bytes.Buffer
	_ = png.Encode(&data, image.NewGray(image.Rect(0, 0, 8, 8)))
	shot := state.Message{To: group, HTML: "shot", File: &state.File{Name: "shot.png", Data: data.Bytes()}, Photo: true}
	send(t, r, shot)
	if got := tg.Next("shot"); !got.Photo || !bytes.Equal(got.File.Data, data.Bytes()) {
		t.Errorf("a picture went as %+v", got)
	}
	tg.Fail("sendPhoto", 1, http.StatusBadRequest, "Bad Request: IMAGE_PROCESS_FAILED")
	send(t, r, shot)
	if got := tg.Next("shot"); got.Photo || got.File == nil {
		t.Errorf("a picture that was refused as a photo went as %+v", got)
	}

	send(t, r, state.Message{To: group, HTML: "working", Buttons: [][]state.Button{{{Label: "RUN", Data: "r", Style: state.Approving}}}})
	working := tg.Next("working")
	equal(t, "style", working.Buttons[0][0].Style, "success")
	over := state.Message{To: group, HTML: "over", Edit: working.ID, Remove: true}
	tg.Fail("deleteMessage", 1, http.StatusBadRequest, "Bad Request: message can't be deleted")
	send(t, r, over)
	tg.WaitEdit(working, "over")
	send(t, r, over)
	equal(t, "messages left", len(tg.Sent("over")), 0)
	send(t, r, over) // Its first result may have been lost.
}

func TestOwnBotSetsItsCommandMenu(t *testing.T) {
	t.Parallel()
	tg := faketelegram.Start(t)
	listen(t, telegram.New(telegram.Options{Token: faketelegram.Token, API: tg.URL, Chat: group, Lang: "zh", Log: watchedLog(t)}))
	rig.Eventually(t, "the menu", func() bool {
		return slices.Contains(tg.Menu(), faketelegram.Command{Name: "kiro_sessions", Description: "会话列表"})
	})
}
