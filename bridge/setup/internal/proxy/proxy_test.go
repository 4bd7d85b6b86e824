package proxy

import "testing"

func TestParse(t *testing.T) {
	const (
		https  = "  HTTPSEnable : 1\n  HTTPSPort : 7890\n  HTTPSProxy : 127.0.0.1\n"
		socks  = "  SOCKSEnable : 1\n  SOCKSPort : 1080\n  SOCKSProxy : ::1\n"
		off    = "  HTTPSEnable : 0\n  HTTPSPort : 7890\n  HTTPSProxy : 127.0.0.1\n"
		script = "  ProxyAutoConfigEnable : 1\n  ProxyAutoConfigURLString : http://127.0.0.1:1089/proxy.pac\n"
		scoped = "  __SCOPED__ : <dictionary> {\n    en1 : <dictionary> {\n" + https + "    }\n  }\n"
	)
	for _, c := range []struct {
		keys, address string
		found         bool
	}{
		{https + socks, "http://127.0.0.1:7890", true}, {off + socks, "socks5://[::1]:1080", true},
		{script, "", true}, {off, "", false}, {off + scoped, "", false}, {"", "", false},
	} {
		printed := "<dictionary> {\n  ExceptionsList : <array> {\n    0 : *.local\n  }\n  FTPPassive : 1\n" + c.keys + "}\n"
		if address, found := parse(printed); address != c.address || found != c.found {
			t.Errorf("got %q, %v from:\n%s", address, found, printed)
		}
	}
}
