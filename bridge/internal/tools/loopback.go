package tools

import (
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"kirohook/bridge/internal/words"
)

// judgeCurl allows GET and HEAD to loopback. It has no -L, since a redirect can lead anywhere.
func judgeCurl(sh Shell, args []Word) {
	const u usage = "-46fgiIkNsSv -mA= -HwX=name -oD=write --output,dump-header=write --header,write-out,request=name " +
		"--url,max-time,connect-timeout,retry,retry-delay,retry-max-time,user-agent,noproxy= " +
		"--silent,show-error,fail,fail-with-body,include,head,insecure,verbose,compressed,globoff,no-buffer,no-progress-meter,retry-connrefused,retry-all-errors,http1.1,ipv4,ipv6"
	c := u.parse("curl", args)
	reads := !slices.ContainsFunc(c.values("-X", "--request"), func(w Word) bool { return !w.is("GET", "HEAD") }) &&
		!slices.ContainsFunc(c.values("-H", "--header"), changesRequest) &&
		!slices.ContainsFunc(c.values("-A", "--user-agent"), func(w Word) bool { return w.Certainty != Literal || strings.ContainsAny(w.Text, "\r\n") }) &&
		!slices.ContainsFunc(c.values("-w", "--write-out"), func(w Word) bool { return strings.HasPrefix(w.Text, "@") || strings.Contains(w.Text, "%output") })
	fetchLoopback(sh, c, slices.Concat(c.operands, c.values("--url")), reads)
}

// judgeWget needs --max-redirect=0, since wget follows redirects unless it is told not to.
func judgeWget(sh Shell, args []Word) {
	c := usage("-qS -tT= -O=write --output-document=write --tries,timeout,max-redirect= --quiet,spider,server-response").parse("wget", args)
	redirects, _ := c.value("--max-redirect")
	fetchLoopback(sh, c, c.operands, redirects.is("0") && c.has("-O", "--output-document", "--spider"))
}

func fetchLoopback(sh Shell, c call, addresses []Word, reads bool) {
	if !reads || c.unknown != "" || len(addresses) == 0 || slices.ContainsFunc(addresses, func(w Word) bool { return !isLoopback(w) }) {
		sh.Ask(words.ToolUsesNetwork, c.name)
		return
	}
	// A dash is the standard output.
	c.flags = slices.DeleteFunc(c.flags, func(f givenFlag) bool { return f.value.is("-") })
	c.reportFlags(sh)
	sh.Fetch()
}

// changesRequest reports whether a header may come from a file, or give the request another host or method.
func changesRequest(header Word) bool {
	name, _, ok := strings.Cut(strings.ToLower(header.Text), ":")
	return !ok || header.Certainty != Literal || strings.ContainsAny(header.Text, "\r\n") ||
		!among(name, "accept accept-language accept-encoding content-type cache-control origin user-agent range authorization cookie x-api-key")
}

// isLoopback reports whether an address is plain HTTP or HTTPS to this machine. It accepts one
// spelling only, and not all that net/url does, because programs disagree on the others.
func isLoopback(address Word) bool {
	// These are the ports of OpenCode, OpenClaw and Docker, and of services where a GET can show secrets or act.
	const guardedPorts = "4096 49374 18789 2375 2376 2019 2379 6379 6443 8200 8500 9222 9229 10250 10255 11211"
	rest, ok := strings.CutPrefix(address.Text, "http://")
	if !ok {
		rest = strings.TrimPrefix(rest, "https://")
	}
	authority, file, hasPath := strings.Cut(rest, "/")
	if address.Certainty != Literal && (address.Certainty != Plain || !hasPath) || strings.ContainsAny(file, " \t\r\n") {
		return false
	}
	// A service that is handed an address may fetch it.
	if strings.Contains(file, "://") {
		return false
	}
	host := authority
	if colon := strings.LastIndex(authority, ":"); colon > strings.LastIndex(authority, "]") {
		port := authority[colon+1:]
		if number, err := strconv.Atoi(port); err != nil || !isNumber(port) || among(strconv.Itoa(number), guardedPorts) {
			return false
		}
		host = authority[:colon]
	}
	ip, err := netip.ParseAddr(host)
	return host == "localhost" || host == "[::1]" || err == nil && ip.Is4() && ip.IsLoopback()
}
