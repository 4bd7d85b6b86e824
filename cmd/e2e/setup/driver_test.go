//go:build e2e

package setup

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"kirohook/cmd/internal/faketelegram"
	"kirohook/cmd/internal/rig"
)

// A user is a new account whose only outside addresses are the test's own.
type user struct {
	*rig.Home
	t *testing.T
}

func newUser(t *testing.T, telegram *faketelegram.Server) user {
	t.Helper()
	u := user{rig.NewHome(t), t}
	u.Setenv("KIRO_TELEGRAM_API", telegram.URL)
	u.Setenv("KIRO_OPENCLAW_URL", fmt.Sprint("http://127.0.0.1:", rig.FreePort(t)))
	u.Setenv("PATH", u.searchPath(rig.OpenCodeBinary(t, rig.OpenCode1)))
	return u
}

func (u user) searchPath(programs ...string) (path string) {
	for _, program := range programs {
		path += filepath.Dir(program) + ":"
	}
	return path + filepath.Join(rig.Tool("node"), "bin") + ":" + os.Getenv("PATH")
}

func (u user) try(args ...string) (string, error) {
	out, err := u.Command(rig.Binary(u.t), args...).CombinedOutput()
	for _, token := range []string{faketelegram.Token, rig.HookToken} {
		if strings.Contains(string(out), token) {
			u.t.Errorf("kirohook %s printed a token:\n%s", args[0], out)
		}
	}
	return string(out), err
}

func (u user) run(args ...string) string {
	u.t.Helper()
	out, err := u.try(args...)
	if err != nil {
		u.t.Fatalf("kirohook %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return out
}

func (u user) read(name string) string {
	u.t.Helper()
	data, err := os.ReadFile(u.Path(name))
	check(u.t, err)
	return string(data)
}

func (u user) serve() (stop func()) {
	u.t.Helper()
	bridge := u.Command(rig.Binary(u.t), "serve")
	check(u.t, bridge.Start())
	stop = func() {
		_ = bridge.Process.Signal(os.Interrupt)
		_ = bridge.Wait()
	}
	u.t.Cleanup(stop)
	rig.Eventually(u.t, "the bridge", func() bool {
		_, err := u.try("status")
		return err == nil
	})
	return stop
}

// doctorNames checks that doctor marks a link, gives a fix, and fails if the mark is a cross.
func (u user) doctorNames(mark, link string) {
	u.t.Helper()
	out, err := u.try("doctor")
	if !regexp.MustCompile(mark+" "+link+" +\\S.*\n +Fix: \\S").MatchString(out) || (err != nil) != (mark == "✕") {
		u.t.Errorf("doctor should say %s %s: %v\n%s", mark, link, err, out)
	}
}

// awaitDoctor runs doctor until its output matches, because a running program takes
// a while to notice a change.
func (u user) awaitDoctor(pattern string) {
	u.t.Helper()
	wanted := regexp.MustCompile(pattern)
	rig.Eventually(u.t, "doctor to say "+pattern, func() bool {
		out, _ := u.try("doctor")
		return wanted.MatchString(out)
	})
}

// A dialogue is an interactive command that runs in tmux.
type dialogue struct {
	*rig.Pane
	t       *testing.T
	answers int
}

func (u user) start(args ...string) *dialogue {
	command := append([]string{"sh", "-c", `trap : INT; "$@"; echo "exit $?"; stty -a`, "sh", rig.Binary(u.t)}, args...)
	return &dialogue{Pane: rig.NewTmux(u.t, u.Home).Start(u.Dir, 140, 100, command...), t: u.t}
}

// answer waits until the question is the last line on the screen, and types the text.
func (d *dialogue) answer(question, text string) {
	d.t.Helper()
	d.Until(question, func(screen string) bool {
		return strings.Contains(screen[strings.LastIndex(screen, "\n")+1:], question)
	})
	before := d.Screen()
	d.Type(text + "\n")
	d.Until("the next step", func(screen string) bool { return strings.Count(screen, "\n") > strings.Count(before, "\n") })
	d.answers++
}

// copy waits for text that the person is to take elsewhere.
func (d *dialogue) copy(pattern string) string {
	d.t.Helper()
	wanted := regexp.MustCompile(pattern)
	d.Until(pattern, wanted.MatchString)
	return wanted.FindString(d.Screen())
}

// pressTestCard shows that the chat works both ways.
func (d *dialogue) pressTestCard(telegram *faketelegram.Server, owner faketelegram.Person) {
	d.t.Helper()
	d.WaitFor("Press RUN")
	owner.Presses(telegram.Next("Test card", "nothing will run"), "RUN")
	d.WaitFor("works both ways")
}

// end waits for a guided set-up to end. Pairing and pressing count as answers too.
func (d *dialogue) end() {
	d.t.Helper()
	d.WaitFor("exit 0")
	d.t.Log(d.said())
	if d.answers+2 > 7 || strings.Contains(d.Screen(), faketelegram.Token) {
		d.t.Errorf("it took %d answers, or shows the token", d.answers+2)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// said is the screen up to the command's end.
func (d *dialogue) said() string {
	said, _, _ := strings.Cut(d.Screen(), "\nexit ")
	return "\n" + said
}
