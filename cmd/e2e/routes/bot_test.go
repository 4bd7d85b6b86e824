package routes

import (
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"kirohook/bridge/state"
	"kirohook/bridge/telegram"
	"kirohook/cmd/internal/faketelegram"
)

func dialBot(t *testing.T, url, token string, chat state.Address) route {
	return telegram.New(telegram.Options{Token: token, API: url, Chat: chat, Log: watchedLog(t)})
}

func ownBot(t *testing.T, tg *faketelegram.Server, chat state.Address) route {
	return dialBot(t, tg.URL, faketelegram.Token, chat)
}

func TestOwnBotKeepsTheContract(t *testing.T) {
	t.Parallel()
	contract(t, subject{
		name: "telegram", dial: dialBot, token: faketelegram.Token,
		telegram: func(t *testing.T) *faketelegram.Server { t.Parallel(); return faketelegram.Start(t) },
		url:      func(tg *faketelegram.Server) string { return tg.URL },
	})
}

func startBot(t *testing.T, chat state.Address) (*faketelegram.Server, route, *inbox) {
	t.Parallel()
	tg := faketelegram.Start(t)
	r := ownBot(t, tg, chat)
	in := listen(t, r)
	in.waitLink(state.Up, "")
	tg.WaitIdle()
	return tg, r, in
}

func TestPressShowsItsToast(t *testing.T) {
	tg, r, _ := startBot(t, group)
	send(t, r, state.Message{HTML: "card", Buttons: runOrReject})
	owner, card := tg.Person(faketelegram.Owner, faketelegram.Group), tg.Next("card")
	equal(t, "toast", owner.Presses(card, "REJECT").Toast(), "toast for n:k3x9")
	equal(t, "a long toast", len([]rune(owner.PressesData(card, strings.Repeat("字", 300)).Toast())), 200)
}

func TestSecondPollerIsNamedAndOutlived(t *testing.T) {
	tg, _, in := startBot(t, group)
	rival := listen(t, ownBot(t, tg, group))
	in.waitLink(state.Down, "Another program is polling")
	rival.stop()
	tg.Person(faketelegram.Owner, faketelegram.Group).Says("back")
	equal(t, "text", in.next().Text, "back")
	in.waitLink(state.Up, "")
}

func TestWebhookOfAnotherProgramIsNamedAndKept(t *testing.T) {
	t.Parallel()
	tg := faketelegram.Start(t)
	tg.Webhook("https://example.invalid/hook")
	r := ownBot(t, tg, group)
	equal(t, "the check", failedChecks(t, r), "bot token down")
	equal(t, "polls of a check", len(tg.Calls("getUpdates")), 0)
	listen(t, r).waitLink(state.Down, "deleteWebhook")
	equal(t, "calls of deleteWebhook", len(tg.Calls("deleteWebhook")), 0)
}

func TestPollingOutlivesAnOutage(t *testing.T) {
	tg, r, in := startBot(t, group)
	tg.Outage(true)
	in.waitLink(state.Down, "cannot be reached")
	wantFailure(t, r, state.Message{HTML: "hello"}, state.LinkDown, "proxy")
	tg.Person(faketelegram.Owner, faketelegram.Group).Says("sent meanwhile")
	tg.Outage(false)
	equal(t, "text", in.next().Text, "sent meanwhile")
	in.waitLink(state.Up, "")
}

func TestHangingSendGivesUp(t *testing.T) {
	tg, r, _ := startBot(t, group)
	tg.Hang("sendMessage", 1)
	wantFailure(t, r, state.Message{HTML: "hello"}, state.Passing, "in time")
	send(t, r, state.Message{HTML: "hello"})
}

func TestSlowDownloadHoldsNoPress(t *testing.T) {
	tg, r, in := startBot(t, group)
	send(t, r, state.Message{HTML: "card", Buttons: runOrReject})
	owner := tg.Person(faketelegram.Owner, faketelegram.Group)
	tg.Hang("download", 1)
	owner.SendsPhoto([]byte("picture"), "slow")
	tg.WaitCalls("download", 1)
	owner.Presses(tg.Next("card"), "RUN").Toast()
	equal(t, "first", in.next().Kind, state.Pressed)

	in.stop()
	in = listen(t, r)
	if got := in.next(); got.Text != "slow" || len(got.Files) != 1 {
		t.Errorf("the photo, which was never confirmed, came as %+v", got)
	}
}

func TestFailedDownloadIsTriedAgainAndThenNamed(t *testing.T) {
	tg, _, in := startBot(t, group)
	owner := tg.Person(faketelegram.Owner, faketelegram.Group)
	tg.Fail("download", 1, http.StatusBadGateway, "")
	owner.InAlbum("7").SendsPhoto([]byte("picture"), "")
	if got := in.next(); len(got.Files) != 1 || got.Album != "7" {
		t.Errorf("after one failure the photo came as %+v", got)
	}
	tg.LoseReply("download", 99)
	owner.SendsPhoto([]byte("picture"), "")
	got := in.next()
	noSecret(t, got)
	equal(t, "has a problem", got.Problem != "" && len(got.Files) == 0, true)
}

func TestBeforePairingAllIsHandedOverAndNothingDownloaded(t *testing.T) {
	tg, _, in := startBot(t, state.Address{})
	tg.Person(faketelegram.Stranger, faketelegram.OtherGroup).SendsPhoto([]byte("picture"), "/kiro pair 1234")
	if got := in.next(); got.From.Chat != faketelegram.OtherGroup || got.Text != "/kiro pair 1234" {
		t.Errorf("got %+v", got)
	}
	equal(t, "downloads", len(tg.Calls("getFile")), 0)
}

func TestLowerUpdateIDsAreNotSkipped(t *testing.T) {
	tg, _, in := startBot(t, group)
	owner := tg.Person(faketelegram.Owner, faketelegram.Group)
	owner.Says("one")
	in.next()
	tg.WaitIdle()
	tg.Renumber()
	owner.Says("two")
	equal(t, "text", in.next().Text, "two")
	tg.WaitIdle()
}

func TestGroupThatBecomesSupergroupIsFollowed(t *testing.T) {
	basic := state.Address{Chat: faketelegram.BasicGroup}
	tg, _, in := startBot(t, basic)
	moved := tg.Migrate(basic.Chat)
	in.waitLink(state.Limited, "Set KIRO_CHAT to -1004000000004")
	in.stop()

	tg.Person(faketelegram.Owner, moved).Says("after a restart")
	equal(t, "address", listen(t, ownBot(t, tg, basic)).next().From, basic)
	send(t, ownBot(t, tg, basic), state.Message{To: basic, HTML: "hello"})
	equal(t, "chat", tg.Next("hello").Chat, moved)
}

func TestKickedBotComesBack(t *testing.T) {
	t.Parallel()
	tg := faketelegram.Start(t)
	tg.Kick(faketelegram.Group, true)
	in := listen(t, ownBot(t, tg, group))
	in.waitLink(state.Down, "kicked")
	tg.Kick(faketelegram.Group, false)
	in.waitLink(state.Up, "")
}

func TestPrivacyModeIsNamedUnlessTheBotIsAdmin(t *testing.T) {
	t.Parallel()
	tg := faketelegram.Start(t)
	tg.Privacy(true)
	equal(t, "a member", failedChecks(t, ownBot(t, tg, group)), "privacy mode limited")
	equal(t, "an admin", failedChecks(t, ownBot(t, tg, forum)), "")
	equal(t, "a private chat", failedChecks(t, ownBot(t, tg, state.Address{Chat: faketelegram.Owner})), "")
	listen(t, ownBot(t, tg, group)).waitLink(state.Limited, "/setprivacy")
}

func TestEveryCallUsesTheProxy(t *testing.T) {
	t.Parallel()
	// The fake Telegram also serves as the proxy, and nothing else leads to this address.
	tg := faketelegram.Start(t)
	r := telegram.New(telegram.Options{Token: faketelegram.Token, API: "http://telegram.invalid", Proxy: tg.URL, Chat: group})
	in := listen(t, r)
	owner := tg.Person(faketelegram.Owner, faketelegram.Group)
	send(t, r, state.Message{HTML: "card", Buttons: runOrReject, File: &state.File{Name: "a", Data: []byte("a")}})
	owner.SendsPhoto([]byte("picture"), "")
	equal(t, "files", len(in.next().Files), 1)
	owner.Presses(tg.Next("card"), "RUN").Toast()
	equal(t, "a call went round it", slices.ContainsFunc(tg.Calls(""), func(call faketelegram.Call) bool { return !call.Proxied }), false)
}

// Go reads the proxy variables once, so this test runs itself again with one set.
func TestProxyOfTheEnvironmentIsUsed(t *testing.T) {
	t.Parallel()
	if os.Getenv("PROXY_TEST_CHILD") != "" {
		send(t, telegram.New(telegram.Options{Token: faketelegram.Token, API: "http://telegram.invalid", Chat: group}), hello)
		return
	}
	tg := faketelegram.Start(t)
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = []string{"PROXY_TEST_CHILD=1", "HTTP_PROXY=" + tg.URL}
	if out, err := child.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	equal(t, "messages", len(tg.Sent("hello")), 1)
}
