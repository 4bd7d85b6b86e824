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

func TestLaunchdAgents(t *testing.T) {
	h := newHome(t)
	h.system = "darwin"
	// A loaded job is a file that is not empty.
	h.program("launchctl", `job=${3:-$2}; job="$PATH/${job##*/}"; job=${job%.plist}
case $1 in print) test -s "$job";; bootstrap) test ! -s "$job" && echo on > "$job";; bootout) : > "$job";; esac`)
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
	lacks(t, h.calls(), "boot")
	t.Setenv("LANG", "en_US.UTF-8")
	h.must(service)
	has(t, h.calls(), "bootout", "bootstrap")
	h.must(uninstall)
	has(t, h.calls(), "bootout")
	h.unchanged("after uninstall", clean)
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
