package gateway

import (
	"net/url"
	"runtime"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"kirohook/bridge/locale"
)

const remoteArguments = " setup openclaw --remote"

// showRemoteSteps prints the commands that take this binary to the gateway's user, and run it there.
func (in *Installer) showRemoteSteps() {
	// The copy stays off PATH, where it would hide this user's own binary after an upgrade.
	shared := "/var/tmp/kirohook"
	if in.OS == "darwin" {
		shared = "/Users/Shared/kirohook"
	}
	where, note := locale.Say("this machine"), locale.Say("If that address is a tunnel to another machine, copy the binary with scp and log in with ssh.")
	// A login shell has that user's PATH, and so finds their openclaw and node.
	steps := []string{"install -m 755 " + shellWord(in.Binary) + " " + shared, "sudo -iu GATEWAY_USER", shared + remoteArguments}
	if address, err := url.Parse(in.Settings.Current.OpenClawURL); err == nil && !isLocal(address.String()) {
		where = address.Hostname()
		host := where
		if strings.Contains(host, ":") {
			host = "[" + host + "]" // scp needs the brackets around an IPv6 address, and ssh takes none.
		}
		steps = []string{"scp " + shellWord(in.Binary) + " " + shellWord("GATEWAY_USER@"+host+":kirohook"), "ssh " + shellWord("GATEWAY_USER@"+where), "./kirohook" + remoteArguments}
		note = locale.Say("This binary runs on %s/%s. For another system, copy one from `make dist`.", in.OS, runtime.GOARCH)
	}
	in.Term.Item("→", locale.Say("In a second terminal, run these one by one. GATEWAY_USER is whoever runs OpenClaw on %s.", where))
	in.Term.Command(steps...)
	in.Term.Note(locale.Say("The last one installs the plugin, pairs a chat, and prints a ticket."))
	in.Term.Note(note)
}

func shellWord(text string) string {
	quoted, _ := syntax.Quote(text, syntax.LangBash) // It fails only on a zero byte, which no path or host has.
	return quoted
}
