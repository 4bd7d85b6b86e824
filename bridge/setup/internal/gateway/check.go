package gateway

import (
	"slices"

	"kirohook/bridge/internal/words"
	"kirohook/bridge/setup/internal/files"
	"kirohook/bridge/setup/internal/health"
	"kirohook/bridge/state"
)

// Installed reports whether set-up has put KiroHook into this user's gateway, even if its files have gone since.
func (in *Installer) Installed() bool {
	return len(in.Record.OpenClaw) > 0 || files.Exists(in.locate().addons()[0].folder)
}

// Check returns the faults of the gateway that the route's own links do not show.
func (in *Installer) Check(known []state.Link) []state.Link {
	links := in.checkAddons(known)
	if unencrypted(in.Settings.Current.OpenClawURL) {
		links = append(links, health.Limited("gateway", words.DoctorPlainHTTP.Text(in.Settings.Current.OpenClawURL), words.DoctorPlainHTTPFix.Text()))
	}
	return links
}

// checkAddons reports installed files that the gateway will miss at its next
// start, unless a known link already reports that addon.
func (in *Installer) checkAddons(known []state.Link) (links []state.Link) {
	g := in.locate()
	if !isLocal(in.Settings.Current.OpenClawURL) || !files.Exists(g.file) || g.read() != nil {
		return nil
	}
	if token, _ := g.token(); token != in.Settings.Current.HookToken {
		return nil // The gateway in use is not this one.
	}
	for _, p := range g.addons() {
		told := slices.ContainsFunc(known, func(link state.Link) bool { return link.Name == p.name && link.Health != state.Up })
		if !told && !p.current() {
			links = append(links, health.Down(p.name+" files", words.DoctorAddonStale.Text(in.Term.Short(p.folder)), words.DoctorAddonStaleFix.Text()))
		}
	}
	return links
}
