package bridge_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"kirohook/bridge/config"
	"kirohook/bridge/state"
)

// tmux is where the bridge starts OpenCode. The story decides when one connects.
type tmux struct {
	started   []string
	refusal   error
	lastWords string
}

func (w *world) Start(_ context.Context, directory string) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.tmux.started = append(w.tmux.started, directory)
	return w.tmux.refusal
}

func (w *world) Ended(context.Context, string) (string, bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.tmux.lastWords, w.tmux.lastWords != ""
}

// started checks the folders in which OpenCode was started, once it has had time to be.
func (w *world) started(want ...string) {
	w.t.Helper()
	w.wait(5 * time.Second)
	w.equal("the list of starts", w.tmux.started, want)
}

// code makes a folder with some children, names it in the setting projects, and returns it.
func (w *world) code(children ...string) string {
	folder, err := filepath.EvalSymlinks(w.t.TempDir())
	must(w.t, err)
	for _, child := range children {
		must(w.t, os.MkdirAll(filepath.Join(folder, child), 0o700))
	}
	w.set(func(s *config.Settings) { s.Projects = append(s.Projects, folder) })
	return folder
}

func TestOpeningAProject(t *testing.T) {
	scenario(t, "a task right after it waits for that project, whatever else runs", func(w *world) {
		shop, blog := w.shop(), w.code("blog")+"/blog"
		shop.finish("ok")
		w.say("/kiro open Blog")
		w.say("write a post")
		w.next("Starting OpenCode in blog")
		w.next("goes to blog as soon as")
		w.started(blog)
		s := w.openCode(blog).opened()
		w.next("OpenCode is running in blog")
		s.got("write a post")
		shop.got()
		w.equal("the count of sessions", len(w.status().Sessions), 2)
	})
	scenario(t, "two projects each get their own task, and the later one stays current", func(w *world) {
		code := w.code("blog", "shop")
		w.say("/kiro open blog")
		w.say("for blog")
		w.say("/kiro open shop")
		w.say("for shop")
		shop := w.openCode(code + "/shop").opened()
		blog := w.openCode(code + "/blog").opened()
		blog.got("for blog")
		shop.finish("ok")
		w.say("more")
		shop.got("for shop", "more")
	})
	scenario(t, "one that runs is only made current", func(w *world) {
		shop, blog := w.shop(), w.project("blog")
		shop.finish("ok")
		w.say("/kiro open shop")
		w.next("OpenCode is running in shop", "shop · shop work")
		w.say("go")
		shop.got("go")
		blog.got()
		w.started()
	})
	scenario(t, "OpenCode 2 works there even if no screen can be started", func(w *world) {
		daemon, blog := w.openCode(""), w.code("blog")+"/blog"
		w.do(func() { w.tmux.refusal = errors.New("tmux is not on PATH") })
		w.say("/kiro open blog")
		w.next("OpenCode is running in blog")
		w.equal("the session's folder", daemon.opened().Directory, blog)
		w.started(blog)
	})
	scenario(t, "but not in a folder that is gone", func(w *world) {
		w.openCode("")
		w.code("blog")
		w.do(func() { w.tmux.refusal = state.ErrNotFound })
		w.say("/kiro open blog")
		w.next("did not start in blog", "is gone")
	})
	scenario(t, "nothing else can be opened", func(w *world) {
		code := w.code("blog/inner", ".hidden")
		must(w.t, os.Symlink(w.t.TempDir(), code+"/link"))
		must(w.t, os.WriteFile(code+"/file", nil, 0o600))
		for _, name := range []string{"nosuch", "..", "/", code, "blog/..", "blog/inner", ".hidden", "link", "file", "blog; touch x", "$(id)", "#{pid}", "lo"} {
			w.say("/kiro open " + name)
			w.next("There is no project")
		}
		w.say("/kiro open blog", byStranger)
		w.started()
	})
	scenario(t, "with no name it offers pages of buttons, which end with the setting", func(w *world) {
		w.say("/kiro open")
		w.next("knows no project yet")
		var names []string
		for i := range 10 {
			names = append(names, fmt.Sprint("p", i))
		}
		code := w.code(names...)
		w.say("/kiro open")
		list := w.next("Projects", "1/2")
		list.press("›")
		list.becomes("2/2")
		list.press("p9")
		w.started(code + "/p9")
		w.set(func(s *config.Settings) { s.Projects = nil })
		list.press("p8")
		w.started(code + "/p9")
	})
	scenario(t, "two of one name are asked about", func(w *world) {
		w.code("app")
		second := w.code("app")
		w.say("/kiro open app")
		w.next("Several projects").press(filepath.Base(second) + "/app")
		w.started(second + "/app")
	})
	scenario(t, "a project is remembered after its sessions", func(w *world) {
		w.openCode("/src/我的 shop").exit()
		w.wait(10 * 24 * time.Hour)
		w.restart()
		w.say("/kiro open 我的 shop")
		w.started("/src/我的 shop")
	})
	scenario(t, "it outlives a restart of the bridge", func(w *world) {
		blog := w.code("blog") + "/blog"
		w.say("/kiro open blog")
		w.next("Starting OpenCode")
		w.restart()
		w.openCode(blog)
		w.next("OpenCode is running in blog")
	})
	scenario(t, "the keyboard's call waits, and the chat is not told", func(w *world) {
		blog := w.code("blog") + "/blog"
		_, err := w.OpenProject(w.ctx, "nosuch")
		w.refused(err, "there is no project")
		w.do(func() { w.tmux.refusal = errors.New("tmux is not on PATH") })
		_, err = w.OpenProject(w.ctx, "blog")
		w.refused(err, "tmux is not on PATH")
		w.openCode(blog)
		_, err = w.OpenProject(w.ctx, blog)
		must(w.t, err)
		listed, err := w.Projects()
		must(w.t, err)
		w.equal("the project", []any{len(listed), listed[0].Name, listed[0].Running, listed[0].Current}, []any{1, "blog", true, true})
		w.sent("blog", 0)
	})
}

func TestAStartThatFailsSaysSoAndLosesNoTask(t *testing.T) {
	for cause, broken := range map[string]tmux{
		"tmux is not on PATH":   {refusal: errors.New("tmux is not on PATH")},
		"Config <b> is invalid": {lastWords: "Config <b> is invalid"},
		"did not connect":       {},
	} {
		scenario(t, cause, func(w *world) {
			shop, blog := w.shop(), w.code("blog")+"/blog"
			shop.finish("ok")
			w.do(func() { w.tmux = broken })
			w.say("/kiro open blog")
			failure := w.next("did not start in blog", cause)
			w.say("write a post")
			w.next("The task is stored")
			w.do(func() { w.tmux = tmux{} })
			failure.press("Start OpenCode in blog")
			w.started(blog)
			w.openCode(blog).opened().got("write a post")
			shop.got()
		})
	}
}

func TestRecoveringFromACrash(t *testing.T) {
	scenario(t, "two presses start one OpenCode, and the session goes on", func(w *world) {
		blog, shop := w.project("blog"), w.shop()
		blog.finish("ok")
		shop.o.exit()
		crash := w.next("exited in the middle")
		crash.press("Start OpenCode")
		crash.press("Start OpenCode")
		w.next("already starting")
		w.started("/src/shop")
		w.openCode("/src/shop")
		back := w.next("OpenCode is running in shop", "shop work", "cut short")
		shop.got()
		back.press("Carry on")
		back.press("Carry on")
		shop.got("OpenCode exited in the middle of your last task. Check how far it got, and carry on from there.")
		crash.press("Start OpenCode")
		w.started("/src/shop")
	})
	scenario(t, "a task after it goes to no other project, and offers the start", func(w *world) {
		blog, shop := w.project("blog"), w.shop()
		blog.finish("ok")
		shop.o.exit()
		w.next("exited in the middle")
		w.say("try again")
		w.next("The task is stored").press("Start OpenCode in shop")
		w.started("/src/shop")
		w.openCode("/src/shop")
		shop.got("try again")
		blog.got()
	})
	scenario(t, "a task with no OpenCode at all offers the projects", func(w *world) {
		code := w.code("blog", "shop")
		w.say("hello")
		w.next("The task is stored").press("Start OpenCode in shop")
		w.started(code + "/shop")
		w.openCode(code + "/shop").opened().got("hello")
	})
	scenario(t, "an OpenCode that only lost its connection is not started twice", func(w *world) {
		shop := w.shop()
		shop.o.disconnect()
		w.say("/kiro open shop")
		w.wait(time.Second)
		shop.o.reconnect()
		w.next("OpenCode is running in shop")
		w.started()
	})
}

func TestNewWithAProjectsName(t *testing.T) {
	scenario(t, "that runs", func(w *world) {
		blog, shop := w.project("blog"), w.shop()
		w.say("/kiro new blog")
		w.next("Opened a new session in blog")
		w.say("write a post")
		blog.o.opened().got("write a post")
		shop.got()
	})
	scenario(t, "and a task after it asks which is meant", func(w *world) {
		blog, shop := w.project("blog"), w.shop()
		w.say("/kiro new blog post about carts")
		w.next("blog is also a project").press("In shop: blog post")
		shop.o.opened().got("blog post about carts")
		w.say("/kiro new blog：写一篇文章")
		question := w.next("blog is also a project")
		question.press("In blog")
		question.closes("写一篇文章")
		blog.o.opened().got("写一篇文章")
	})
	scenario(t, "that has to be started", func(w *world) {
		blog := w.project("blog")
		blog.finish("ok")
		blog.o.exit()
		shop := w.shop()
		w.say("/kiro new blog")
		w.started("/src/blog")
		s := w.openCode("/src/blog").opened()
		w.say("write a post")
		s.got("write a post")
		w.equal("the other OpenCode's new session", shop.o.lastOpened, (*session)(nil))
		w.equal("the state of the old session", blog.State, state.Idle)
	})
}
