//go:build e2e

package setup

import (
	"strings"
	"testing"

	"kirohook/cmd/internal/fakemodel"
	"kirohook/cmd/internal/faketelegram"
	"kirohook/cmd/internal/rig"
)

func TestOtherOpenCodesAskAfterSetup(t *testing.T) {
	t.Parallel()
	for _, version := range []string{rig.OpenCode1Old, rig.OpenCode2} {
		t.Run(version, func(t *testing.T) {
			u := newUser(t, faketelegram.Start(t))
			u.Setenv("PATH", u.searchPath(rig.OpenCodeBinary(t, version)))
			u.ConfigureOpenCode(fakemodel.Start(t).URL)
			u.Write(rig.OpenCodeConfig, strings.Replace(u.read(rig.OpenCodeConfig), `{"bash": "ask", "edit": "ask"}`, `"allow"`, 1))
			u.run("setup", "--yes")
			u.serve()
			rig.NewTmux(t, u.Home).StartOpenCode(version, u.Project("shop")).Submit("run mkdir asked")
			rig.Eventually(t, "the request", func() bool { return strings.Contains(u.run("status", "--json"), `"risk"`) })
			if out := u.run("doctor"); strings.Contains(out, "untested") || !strings.Contains(out, "OpenCode "+version) {
				t.Errorf("doctor says:\n%s", out)
			}
		})
	}
}
