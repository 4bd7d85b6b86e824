package shell

import (
	"net/netip"
	"net/url"
	"strings"
)

// Loopback reports whether an address is plainly a web server on this machine.
func Loopback(address string) bool {
	// Parsers of addresses disagree on what a backslash or a user's name does to the host.
	u, err := url.Parse(address)
	if err != nil || u.User != nil || strings.Contains(address, `\`) || u.Scheme != "http" && u.Scheme != "https" {
		return false
	}
	ip, err := netip.ParseAddr(u.Hostname())
	return strings.EqualFold(u.Hostname(), "localhost") || err == nil && ip.IsLoopback()
}
