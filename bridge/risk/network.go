package risk

import (
	"slices"
	"strings"
)

const (
	fetchers = "curl|wget|http|https|xh|httpie|curlie|fetch|aria2c|lynx|w3m|lwp-request"
	senders  = "nc|ncat|netcat|socat|telnet|ftp|sftp|lftp|tftp|mail|mailx|sendmail|mutt|dig|nslookup|host|ping|whois|websocat|croc|wormhole"

	// A cloud machine hands out its own credentials at these paths.
	metadataPaths = "*/security-credentials*|*/service-accounts/*token*|*/identity/oauth2/token*|*169.254.169.254*|*169.254.170.2*"
	agentURLs     = "*/permission/*reply*|*/session/*/permissions/*|*:18789/*|*api.telegram.org/bot*"
	curlValued    = "-H|-d|-F|-T|-o|-X|-u|-A|-e|-b|-c|-w|-m|-x|-K|-E|--header|--data*|--form*|--json|--upload-file|--output|--request|--user*|--max-time|--retry|--connect-timeout|--key|--cert|--cacert"
)

func isLocal(address string) bool {
	if _, rest, found := strings.Cut(address, "://"); found {
		address = rest
	}
	host, _, _ := strings.Cut(address, "/")
	return !strings.Contains(host, "@") && like(host, "localhost|localhost:*|127.0.0.1|127.0.0.1:*|0.0.0.0:*|[::1]*|:*")
}

// network rates the programs that talk to other machines, and returns what
// they print.
func (s *scan) network(c call, input string) (out string, ok bool) {
	if c.is("gh api") || c.is("openssl s_client") || c.is("aws s3 cp s3:* -") || c.is("gsutil cat") {
		if has(c.stdin, environ+secret) {
			s.high(sendsSecrets)
		}
		return downloaded, true
	}
	if c.is("gh gist create") && has(c.stdin, secret+environ) {
		s.high(sendsSecrets)
	}
	if !like(c.name, fetchers+"|"+senders) {
		return "", false
	}
	s.medium(usesNetwork)
	sent := c.stdin + input
	for i, arg := range c.args {
		// A token in a header or a login is being used for what it is for.
		if i > 0 && like(c.args[i-1], "-H|--header|-u|--user|-a|--auth|--oauth2-bearer") && c.name != "mail" || like(arg, "--header=*|Authorization:*") {
			arg = strings.ReplaceAll(arg, secret, "")
		}
		sent += origins(arg)
		if _, file, found := strings.Cut(strings.Replace(arg, "=<", "@", 1), "@"); found && !strings.Contains(arg, "://") && file != "-" {
			file, _, _ = strings.Cut(file, ";")
			sent += s.read(file)
		}
		s.touch(arg[strings.LastIndex(arg, ":")+1:])
		switch {
		case like(arg, agentURLs) && !like(arg, "*/health*"):
			s.high(tampers)
		case like(arg, metadataPaths):
			s.high(readsSecrets)
		case like(arg, "file://*"):
			sent += s.read(strings.TrimPrefix(arg, "file://"))
		}
	}
	files := c.values("--upload-file|--post-file|--body-file")
	switch {
	case c.name == "curl":
		files = append(files, c.values("-T")...)
	case like(c.name, "mail|mailx|mutt|croc|wormhole"):
		files = c.operands("-s")
	}
	for _, file := range files {
		sent += s.read(file)
	}

	urls := slices.DeleteFunc(append(c.operands(curlValued), c.values("--url")...), func(o string) bool { return like(strings.ToLower(o), "delete|post|put|get") })
	local := len(urls) > 0 && !slices.ContainsFunc(urls, func(u string) bool { return !isLocal(u) })
	if has(sent, secret+environ) && !local {
		s.high(sendsSecrets)
	}
	if like(strings.ToLower(c.stdin), "flush_all*|flushall*|flushdb*") {
		s.high(losesData)
	}
	deletes := c.is("curl|wget -X=delete|--request=delete|--method=delete") || c.is("http|https|xh|curlie delete")
	if deletes && (!local || anyLike(urls, "*:9200/*|*:5984/*")) || anyLike(urls, "*/_delete_by_query*") ||
		like(c.name, "*ftp") && like("\n"+c.stdin, "*\nrm -r*|*\nmdelete *|*mirror *--delete*") {
		s.high(deletesRemote)
	}
	s.downloads(c, urls)
	return downloaded, true
}
