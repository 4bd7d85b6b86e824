package bridge_test

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"kirohook/bridge/config"
	"kirohook/bridge/state"
)

func picture(width, height int) string {
	var data bytes.Buffer
	_ = png.Encode(&data, image.NewGray(image.Rect(0, 0, width, height)))
	return data.String()
}

// get asks for a file, and returns the one message that answers.
func (w *world) get(path string) *post {
	w.t.Helper()
	asked := w.say("/kiro get " + path)
	i := -1
	w.eventually("an answer to get "+path, func() bool {
		i = slices.IndexFunc(w.chat.posts, func(p *post) bool { return p.ReplyTo == asked.Message })
		return i >= 0
	})
	w.chat.posts[i].read = true
	return w.chat.posts[i]
}

func (p *post) carries(name, data string, photo bool) {
	p.w.t.Helper()
	if p.File == nil {
		p.w.fail("message %d has no file", p.id)
	}
	p.w.equal("the file", []any{p.File.Name, string(p.File.Data), p.Photo}, []any{name, data, photo})
}

func (p *post) labels() (labels []string) {
	for _, button := range slices.Concat(p.Buttons...) {
		labels = append(labels, button.Label)
	}
	return labels
}

func TestFilesOut(t *testing.T) {
	withCheckpoints(t, "a file comes as it is, however its path is written", func(w *world, p tree) {
		const notes = "\ufeff第一行\r\n\t\xd6\xd0\r\n"
		p.write("文档/my notes; $(x).txt", notes)
		must(w.t, os.Symlink("main.go", p.at("link")))
		w.get("文档/my notes; $(x).txt").carries("my notes; $(x).txt", notes, false)
		for _, path := range []string{"./main.go", p.at("main.go"), "`main.go`", "「main.go」", "main.go:12", "data/../main.go", "link"} {
			w.get(path).carries("main.go", "package main", false)
		}
		p.got()
	})
	withCheckpoints(t, "a picture is a photo if Telegram takes it as one", func(w *world, p tree) {
		for _, c := range []struct {
			data  string
			photo bool
		}{{picture(40, 30), true}, {picture(42, 2), false}, {picture(9500, 501), false}, {picture(4, 4) + strings.Repeat("\x00", 10<<20), false}, {"text", false}} {
			p.write("shot.png", c.data)
			w.get("shot.png").carries("shot.png", c.data, c.photo)
		}
	})
	withCheckpoints(t, "what must not leave, or cannot, gets one line", func(w *world, p tree) {
		const secret = "must not leave"
		for _, name := range []string{".env", "examples/app/.env.local", ".npmrc", "keys/id_rsa", "../outside.txt", "../shop-2/a.txt", "lib/.git/config"} {
			p.write(name, secret)
		}
		for link, target := range map[string]string{"out": "../outside.txt", "up": "..", "settings": ".env", "meta": ".git", "loop": "loop", "prod.env": "main.go"} {
			must(w.t, os.Symlink(target, p.at(link)))
		}
		must(w.t, syscall.Mkfifo(p.at("pipe"), 0o600))
		p.write("empty", "")
		p.write("dump.bin", "\x00"+token)
		p.write("huge.bin", "")
		must(w.t, os.Truncate(p.at("huge.bin"), 50<<20+1))
		for why, paths := range map[string][]string{
			"credentials":         {".env", "`.env`", ".ENV", "examples/app/.env.local", ".npmrc", "keys/id_rsa", "settings", "prod.env", "dump.bin"},
			"git's own files":     {".git/config", ".git", "meta/HEAD", "lib/.git/config", "data/../.git/HEAD"},
			"outside the project": {"../outside.txt", "../shop-2/a.txt", "../absent", p.at("../outside.txt"), "out", "up/outside.txt", "loop"},
			"There is no file":    {"absent.txt", "*.go", "main.go/x"},
			"is a folder":         {"data", "."},
			"a pipe":              {"pipe"},
			"is empty":            {"empty"},
			"limit of 50 MB":      {"huge.bin"},
		} {
			for _, path := range paths {
				if answer := w.get(path); answer.File != nil || len(answer.Buttons) > 0 || !strings.Contains(answer.text, why) || strings.Contains(answer.text, "\n") {
					w.fail("%s was answered with %q, want one line with %q", path, answer.text, why)
				}
			}
		}
		w.sent(secret, 0)
	})
	t.Run("home", func(t *testing.T) {
		home := t.TempDir()
		t.Setenv("HOME", home)
		must(t, os.WriteFile(filepath.Join(home, "diary.txt"), []byte("private"), 0o600))
		scenario(t, "is no project", func(w *world) {
			w.openCode(home).session("At home").prompt()
			w.get("diary.txt").becomes("home folder")
			w.get("~/diary.txt").becomes("home folder")
			w.sent("private", 0)
		})
	})
	withCheckpoints(t, "a file that git ignores asks once", func(w *world, p tree) {
		must(w.t, os.Symlink("data/orders.csv", p.at("orders")))
		left := w.get("orders")
		left.press("Leave it")
		left.closes("was not sent")
		question := w.get("data/orders.csv")
		question.becomes("Git ignores data/orders.csv")
		question.press("Send it", byStranger)
		w.sent("the only copy", 0)
		w.restart()
		question.press("Send it")
		question.press("Send it")
		question.closes("You agreed")
		w.sent("the only copy", 1)

		p.write("data/lib/a.txt", "in an ignored repository")
		p.git("init", "-q", "data/lib")
		w.get("data/lib/a.txt").becomes("Git ignores")
	})
	withCheckpoints(t, "agreeing lets no refused file out", func(w *world, p tree) {
		question := w.get("data/orders.csv")
		p.write(".env", "must not leave")
		must(w.t, os.Remove(p.at("data/orders.csv")))
		must(w.t, os.Symlink("../.env", p.at("data/orders.csv")))
		question.press("Send it")
		w.next("may hold credentials")
		w.sent("must not leave", 0)
	})
	withCheckpoints(t, "text is masked, in UTF-16 too", func(w *world, p tree) {
		wide := func(text string) string {
			data := []byte("\xff\xfe")
			for _, r := range text {
				data = append(data, byte(r), byte(r>>8))
			}
			return string(data)
		}
		const text, masked = "db = postgres://me:hunter2@db.example\r\nhook = " + token, "db = postgres://me:•••@db.example\r\nhook = •••"
		p.write("a.ini", text)
		p.write("b.ini", wide(text))
		sent := w.get("a.ini")
		sent.carries("a.ini", masked, false)
		sent.becomes("are masked")
		w.get("b.ini").carries("b.ini", wide(masked), false)
	})
	withCheckpoints(t, "a file waits out an outage, and one that Telegram refuses gets a line", func(w *world, p tree) {
		w.refuse(func(state.Message) error { return &state.Fault{Trouble: state.LinkDown} })
		w.say("/kiro get main.go")
		w.restart()
		w.refuse(nil)
		w.next("package main")
		w.refuse(refusingFiles)
		w.get("main.go").becomes("was not sent", "not enough rights")
	})
	withCheckpoints(t, "an upload that keeps breaking off gets a line, and holds up no report", func(w *world, p tree) {
		w.refuse(func(m state.Message) error {
			if m.File != nil {
				return &state.Fault{Trouble: state.LinkDown, Cause: "connection reset by peer"}
			}
			return nil
		})
		w.say("/kiro get main.go")
		p.finish("All done")
		w.next("was not sent", "connection reset")
		w.next("📋")
	})
	withCheckpoints(t, "a key that was set while the bridge ran is masked too", func(w *world, p tree) {
		w.get("main.go")
		w.set(func(s *config.Settings) { s.TranscribeKey = "plain-words-as-a-key" })
		p.write("notes.txt", "try plain-words-as-a-key")
		w.get("notes.txt").carries("notes.txt", "try •••", false)
	})
	withCheckpoints(t, "a report offers the files that its text names", func(w *world, p tree) {
		p.write("shots/home page.png", picture(8, 8))
		p.write("docs/设计.md", "# Plan")
		p.write(".env", "must not leave")
		p.write("../outside.txt", "must not leave")
		p.finish("I changed main.go:12, .env, ../outside.txt and absent.go, e.g. in data/. 方案见docs/设计.md。\n\n![Home](shots/home%20page.png) and `main.go`")
		report := w.next("📋")
		w.equal("the offers", report.labels(), []string{"📷 home page.png", "📎 main.go", "📎 设计.md"})
		w.project("blog")
		w.restart()
		report.press("home page.png")
		w.next("📎 shots/home page.png · shop").carries("home page.png", picture(8, 8), true)
		report.reply("/kiro get docs/设计.md")
		w.next("# Plan")
	})
	scenario(t, "with no project, get says so", func(w *world) {
		w.get("a.txt").becomes("no session yet")
	})
}

func refusingFiles(m state.Message) error {
	if m.File != nil {
		return &state.Fault{Trouble: state.Refused, Cause: "not enough rights to send documents to the chat"}
	}
	return nil
}
