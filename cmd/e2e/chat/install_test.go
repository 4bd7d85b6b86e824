//go:build e2e

package chat

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"kirohook/cmd/internal/faketelegram"
	"kirohook/cmd/internal/rig"
)

func TestAnInstalledBinaryRunsTheLoop(t *testing.T) {
	t.Parallel()
	for name, install := range map[string]func(t *testing.T, clone, into string) string{"archive": fromArchive, "clone": fromClone} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := story{Desk: rig.NewDesk(t), t: t}
			clone := filepath.Join(t.TempDir(), "kirohook")
			run(t, s.Dir, "git", "clone", "-q", "file://"+rig.Root(), clone)
			s.Binary = install(t, clone, s.Path("my programs"))
			if err := os.RemoveAll(clone); err != nil {
				t.Fatal(err)
			}
			if version := s.Run("--version"); version != "kirohook version v9.9.9\n" {
				t.Errorf("the version is %q", version)
			}
			s.UseBot(faketelegram.Owner)
			s.Serve()
			s.OpenCode(rig.OpenCode1, "shop")
			s.Connected(1)
			s.Owner.Says("run echo yes > installed.txt")
			s.answerNextCard("installed.txt", "RUN", "✅")
			s.Telegram.Next("📋")
			s.Holds("shop/installed.txt", "yes\n")
		})
	}
}

func fromClone(t *testing.T, clone, into string) string {
	run(t, clone, "make", "install", "VERSION=v9.9.9", "PREFIX="+into)
	if _, err := os.Stat(filepath.Join(into, "share/zsh/site-functions/_kirohook")); err != nil {
		t.Error(err)
	}
	return filepath.Join(into, "bin/kirohook")
}

func fromArchive(t *testing.T, clone, into string) string {
	run(t, clone, "make", "dist", "VERSION=v9.9.9", "DIST="+into, "PLATFORMS="+runtime.GOOS+"/"+runtime.GOARCH)
	name := "kirohook_v9.9.9_" + runtime.GOOS + "_" + runtime.GOARCH + ".tar.gz"
	archive, _ := os.ReadFile(filepath.Join(into, name))
	if sums, _ := os.ReadFile(filepath.Join(into, "checksums.txt")); string(sums) != fmt.Sprintf("%x  %s\n", sha256.Sum256(archive), name) {
		t.Errorf("the checksums are %q", sums)
	}
	run(t, into, "tar", "-xzf", name)
	return filepath.Join(into, "kirohook")
}

func run(t *testing.T, dir string, command ...string) {
	t.Helper()
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", strings.Join(command, " "), err, out)
	}
}
