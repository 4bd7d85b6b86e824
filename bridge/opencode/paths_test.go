package opencode

import (
	"encoding/json"
	"reflect"
	"testing"

	"kirohook/bridge/state"
)

// requestFor completes a request of the OpenCode in /shop, for a session that began in another folder.
func requestFor(t *testing.T, version int, wire string, calls ...string) state.Request {
	t.Helper()
	t.Setenv("HOME", "/home/lin")
	var one v1Ask
	var two v2Permission
	text := []byte(`{"tool":{"callID":"c"},"source":{"id":"c"},` + wire + `}`)
	if json.Unmarshal(text, &one) != nil || json.Unmarshal(text, &two) != nil {
		t.Fatalf("%s is no request", text)
	}
	var now step
	for i := 0; i < len(calls); i += 2 {
		now.begin(toolCall{"c", calls[i], []byte(calls[i+1])})
	}
	if version == 2 {
		return two.ask("/shop").complete(now, "/elsewhere")
	}
	return one.ask("/shop").complete(now, "/elsewhere")
}

func TestWhereACommandRuns(t *testing.T) {
	const old, one, two = `"permission":"bash"`, `"permission":"bash","metadata":{"command":"ls"}`, `"action":"shell"`
	in := func(workdir string) string { return `{"command":"ls","workdir":"` + workdir + `"}` }
	for _, c := range []struct {
		version int
		wire    string
		calls   []string
		want    string
	}{
		{1, one, []string{"bash", `{"command":"ls"}`}, "/shop"},
		{1, one, []string{"bash", in("link/../a")}, "/shop/a"},
		{1, one, []string{"bash", in("/shop/link/..")}, "/shop"},
		{1, one, []string{"bash", in("~/a")}, "/shop/~/a"},
		{1, old, []string{"bash", in("link/../a")}, "/shop/link/../a"},
		{2, two, []string{"shell", in("~")}, "/home/lin"},
		{2, two, []string{"shell", in("~/a")}, "/home/lin/a"},
		{2, two, []string{"shell", in("~a")}, "/shop/~a"},
		{1, one, []string{"bash", `{"command":"pwd"}`, "bash", in("a")}, "/shop/a"},
		{1, one, []string{"bash", in("a"), "bash", in("b")}, "uncertain"},
		{1, one, []string{"bash", `{"command":"pwd"}`}, "uncertain"},
		{1, one, nil, "uncertain"},
	} {
		r := requestFor(t, c.version, c.wire, c.calls...)
		if r.Uncertain {
			r.Directory = "uncertain"
		}
		if r.Directory != c.want || r.Call != "c" {
			t.Errorf("version %d, %s: call %q runs in %s, want %s", c.version, c.calls, r.Call, r.Directory, c.want)
		}
	}
}

const patch = `{"patchText":"*** Begin Patch\n*** Update File: a\n*** Move to: /srv/b\n@@\n-x\n+y\n*** Delete File: ../c\n*** End Patch"}`

func TestTheCallBehindAFolder(t *testing.T) {
	const one, two = `"permission":"external_directory","patterns":["/srv/*"]`, `"action":"external_directory","resources":["/srv/*"]`
	files := func(kind string, paths ...string) *state.Behind { return &state.Behind{Kind: kind, Targets: paths} }
	for _, c := range []struct {
		version int
		wire    string
		calls   []string
		want    *state.Behind
	}{
		{1, one, []string{"bash", `{"command":"cat /srv/a > b"}`}, &state.Behind{Kind: state.KindBash, Command: "cat /srv/a > b"}},
		{1, one, []string{"read", `{"filePath":"../srv/a","path":"/srv/b"}`}, files("read", "/srv/a")},
		{2, two, []string{"write", `{"filePath":"/srv/a","path":"/srv/b"}`}, files(state.KindEdit, "/srv/b")},
		{2, two, []string{"grep", `{"pattern":"x","path":"/srv"}`}, files("grep", "/srv")},
		{1, one, []string{"apply_patch", patch}, files(state.KindEdit, "/shop/a", "/srv/b", "/c")},
		{1, one, []string{"apply_patch", `{"patchText":"*** Add File: /srv/a:b"}`}, nil},
		{1, one, []string{"read", `{"filePath":"/tmp/a"}`}, nil},
		{1, one, []string{"look_at", `{"filePath":"/srv/a"}`}, nil},
		{1, one, []string{"bash", `{"command":"ls /srv"}`, "bash", `{"command":"rm /srv/a"}`}, nil},
		{1, one + `,"metadata":{"command":"rm /srv/a"}`, []string{"bash", `{"command":"ls /srv"}`}, nil},
		{1, one + `,"metadata":{"command":"ls /srv"}`, nil, nil},
	} {
		if got := requestFor(t, c.version, c.wire, c.calls...).Behind; !reflect.DeepEqual(got, c.want) {
			t.Errorf("version %d, %s: behind it is %+v, want %+v", c.version, c.calls, got, c.want)
		}
	}
}

func TestTheFilesOfARequest(t *testing.T) {
	for _, c := range []struct {
		version int
		wire    string
		calls   []string
		want    []string // nil for uncertain
	}{
		{
			1, `"permission":"edit","metadata":{"diff":"+","filepath":"a, c","files":[{"filePath":"/shop/a","movePath":"/srv/b"},{"filePath":"/c"}]}`,
			nil, []string{"/shop/a", "/srv/b", "/c"},
		},
		{1, `"permission":"edit","metadata":{"diff":"+","filepath":"/shop/link/../a"}`, nil, []string{"/shop/link/../a"}},
		{1, `"permission":"edit","patterns":["shop/a"]`, []string{"write", `{"filePath":"a"}`}, []string{"/shop/a"}},
		{1, `"permission":"edit","patterns":["shop/a"]`, []string{"write", `{"filePath":"b"}`}, nil},
		{1, `"permission":"edit","patterns":["*"]`, []string{"rename_symbol", `{}`}, nil},
		{1, `"permission":"read","patterns":["shop/.env"]`, []string{"read", `{"filePath":".env"}`}, []string{"/shop/.env"}},
		{2, `"action":"edit","resources":["a","/srv/b","../c"]`, []string{"patch", patch}, []string{"/shop/a", "/srv/b", "/c"}},
		{2, `"action":"edit","resources":["trees/a"]`, []string{"worktree_remove", `{"directory":"trees/a"}`}, nil},
	} {
		r := requestFor(t, c.version, c.wire, c.calls...)
		if r.Uncertain != (c.want == nil) || !r.Uncertain && !reflect.DeepEqual(r.Targets, c.want) {
			t.Errorf("%s: %q, uncertain %t; want %q", c.wire, r.Targets, r.Uncertain, c.want)
		}
	}
}
