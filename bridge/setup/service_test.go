package setup

import (
	"context"
	"encoding/xml"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"kirohook/bridge/config"
)

const oddProject = `代码 <a&b> 100%h $HOME "x"\y`

// service sets up both jobs, with a binary whose path needs quoting.
func (h *home) service() command {
	binary := h.path("my 100% $bin/kirohook")
	check(h.t, os.MkdirAll(h.path(oddProject), 0o700))
	h.write("my 100% $bin/kirohook", "#!/bin/sh\n")
	check(h.t, os.Chmod(binary, 0o700))
	return func(s *Setup, ctx context.Context) error {
		s.run.Binary = binary
		return s.Service(ctx, h.path(oddProject))
	}
}

func TestSystemdUnits(t *testing.T) {
	analyze, missing := exec.LookPath("systemd-analyze")
	h := newHome(t)
	h.program("systemctl", "")
	service := h.service()
	clean := h.files()
	t.Setenv("KIRO_HOOK_TOKEN", "SECRET")
	h.must(service)
	has(t, h.calls(), "systemctl --user daemon-reload\nsystemctl --user enable kirohook.service\nsystemctl --user restart kirohook.service\n", "restart kirohook-up.service")
	const bridge, up = ".config/systemd/user/kirohook.service", ".config/systemd/user/kirohook-up.service"
	has(t, h.read(bridge), "Restart=on-failure", `"serve"`)
	has(t, h.read(up), `代码 <a&b> 100%%h $HOME \"x\"\\y" "--detach"`, "KillMode=process")
	lacks(t, h.read(bridge)+h.read(up), "SECRET")
	has(t, h.read(".config/kirohook/config.toml"), "SECRET")

	t.Run("systemd accepts them", func(t *testing.T) {
		if missing != nil {
			t.Skip(missing)
		}
		verify := exec.CommandContext(t.Context(), analyze, "verify", "--user", h.path(bridge), h.path(up))
		verify.Env = []string{"HOME=" + t.TempDir(), "XDG_RUNTIME_DIR=" + t.TempDir()}
		if out, err := verify.CombinedOutput(); err != nil || strings.Contains(string(out), "kirohook") {
			t.Errorf("systemd-analyze: %v\n%s", err, out)
		}
	})
	installed := h.files()
	h.must(service)
	lacks(t, h.calls(), "restart", "reload")
	h.unchanged("after a second run", installed)
	h.program("systemctl", `case $2 in is-*) exit 1;; esac`)
	h.must(uninstall)
	has(t, h.calls(), "disable --now kirohook.service", "disable --now kirohook-up.service")
	h.unchanged("after uninstall", clean)
}

// newMac has a launchctl whose bootstrap starts nothing. A loaded job is a file
// on the PATH that is not empty, and holds what print says of it.
func newMac(t *testing.T) *home {
	h := newHome(t)
	h.system = "darwin"
	h.program("launchctl", `job=${3:-$2}; job="$PATH/${job##*/}"; job=${job%.plist}
case $1 in
print) test -s "$job" && read -r line < "$job" && printf '{\n\t%s\n}\n' "$line";;
bootstrap) test ! -s "$job" && echo 'state = not running' > "$job";;
kickstart) test -s "$job" && echo 'pid = 42' > "$job";;
bootout) : > "$job";;
esac`)
	return h
}

func TestLaunchdAgents(t *testing.T) {
	h := newMac(t)
	service := h.service()
	clean := h.files()
	h.must(service)
	has(t, h.calls(), fmt.Sprintf("launchctl bootstrap gui/%d %s", os.Getuid(), h.path("Library/LaunchAgents/local.kirohook.plist")))
	for label, want := range map[string][]string{"local.kirohook": {"serve"}, "local.kirohook-up": {"up", h.path(oddProject), "--detach"}} {
		var got struct {
			Keys      []string `xml:"dict>key"`
			Strings   []string `xml:"dict>string"`
			Arguments []string `xml:"dict>array>string"`
		}
		check(t, xml.Unmarshal([]byte(h.read(filepath.Join("Library/LaunchAgents", label+".plist"))), &got))
		if got.Strings[0] != label || !slices.Equal(got.Arguments[1:], want) || slices.Contains(got.Keys, "KeepAlive") != (want[0] == "serve") {
			t.Errorf("%s reads as %q", label, got)
		}
	}
	h.must(service)
	lacks(t, h.calls(), "boot", "kickstart")

	// Both have exited with status 0, which is a fault only for the bridge.
	for _, label := range []string{"local.kirohook", "local.kirohook-up"} {
		check(t, os.WriteFile(filepath.Join(h.bin, label), []byte("state = not running\n"), 0o600))
	}
	has(t, h.must(service), "Start kirohook, which has stopped")
	if calls := h.calls(); strings.Count(calls, "kickstart") != 1 || strings.Contains(calls, "boot") {
		t.Errorf("reviving took:\n%s", calls)
	}

	check(t, os.Remove(h.path("Library/LaunchAgents/local.kirohook.plist")))
	h.must(service)
	has(t, h.calls(), "bootout", "bootstrap", "kickstart")
	t.Setenv("LANG", "en_US.UTF-8")
	h.must(service)
	has(t, h.calls(), "bootout", "bootstrap")
	h.must(uninstall)
	has(t, h.calls(), "bootout")
	h.unchanged("after uninstall", clean)
}

func TestOnlyAPersonKeepsAMacAwake(t *testing.T) {
	for _, c := range []struct {
		answers []string
		awake   bool
	}{{nil, false}, {[]string{"y"}, false}, {[]string{"y", "n"}, false}, {[]string{"", ""}, true}} {
		h := newMac(t)
		h.must(func(s *Setup, ctx context.Context) error { return s.Service(ctx, "") }, c.answers...)
		if saved, err := config.Load(h.paths()); err != nil || saved.KeepAwake != c.awake {
			t.Errorf("after %q, keep_awake is %v: %v", c.answers, saved.KeepAwake, err)
		}
	}
}

func TestGuidedSetupOffersAMacTheService(t *testing.T) {
	h := newMac(t)
	offer := func(s *Setup, ctx context.Context) error { return s.step(ctx, s.offerService) }
	lacks(t, h.must(offer, "y", "y"), "Service") // There is no chat to stay reachable for.
	h.write(settingsFile, "hook_token = 'SECRET'\nchat = 5\nallowed_users = 5\n")
	lacks(t, h.must(offer)+h.must(offer, "n"), "service is on")
	lacks(t, h.calls(), "bootstrap")
	has(t, h.must(offer, "", ""), "The service is on", "stays awake")
	has(t, h.read(settingsFile), "keep_awake = true")
	lacks(t, h.must(offer, "", ""), "?")
}

func TestServiceThatCannotStartSaysWhy(t *testing.T) {
	h := newHome(t)
	h.program("systemctl", "echo Failed to connect to bus; exit 1")
	_, err := h.run(h.service())
	has(t, fmt.Sprint(err), "Failed to connect to bus", "kirohook serve")
}

func TestServiceRestartsABridgeThatDoesNotAnswer(t *testing.T) {
	h := newHome(t)
	h.program("systemctl", "")
	service := h.service()
	h.must(service)
	h.calls()
	// Like a frozen bridge, it takes a connection and says nothing.
	frozen, err := new(net.ListenConfig).Listen(t.Context(), "unix", h.paths().Socket)
	check(t, err)
	defer frozen.Close()
	h.must(service)
	has(t, h.calls(), "restart kirohook.service")
}
