package opencode

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"kirohook/bridge/state"
)

func running(name, input string) string {
	return fmt.Sprintf(`{"part":{"type":"tool","sessionID":"s","messageID":"m","callID":"c","tool":%q,`+
		`"state":{"status":"running","input":%s}}}`, name, input)
}

func TestWhatARequestShows(t *testing.T) {
	long := strings.Repeat("a", shortText/len(`\u0001`)) // No cut leaves less.
	const bash = `"permission":"bash","patterns":["cat a"]`
	huge := strings.Repeat("x", maxText)
	for _, c := range []struct {
		name, ask string
		// calls come ten seconds after the request.
		calls   []string
		command string
		unseen  bool
	}{
		{"a command that comes late", bash, []string{running("bash", `{"command":"cat a > b"}`)}, "cat a > b", false},
		{"a command that never comes", bash, nil, "cat a", true},
		{"a field that differs in case", bash, []string{running("bash", `{"command":"cat a > b","COMMAND":"cat a"}`)}, "cat a > b", false},
		{"a command that another tool runs", bash, []string{running("execute", `{"command":"ls"}`)}, "cat a", true},
		{"a command at the limit", bash + `,"metadata":{"command":"` + huge + `"}`, nil, huge, false},
		{"a command past the limit", bash + `,"metadata":{"command":"` + huge + `y"}`, nil, huge + "…", true},
		{"a command that was cut", bash + `,"metadata":{"command":"cat ` + long + cutMark + `"}`, nil, "cat " + long + "…", true},
		{"a short command that holds the mark of a cut", bash + `,"metadata":{"command":"cat a` + cutMark + `"}`, nil, "cat a" + cutMark, false},
		{"a diff that was cut", `"permission":"edit","metadata":{"filepath":"/shop/a","diff":"+` + long + cutMark + `"}`, nil, "edit a", true},
		{
			"a patch that moves a file",
			`"permission":"edit","metadata":{"filepath":"a","diff":"+x","files":[{"filePath":"/shop/a","movePath":"/etc/a"}]}`,
			nil, "edit a, /etc/a", false,
		},
		{
			"a folder for a command", `"permission":"external_directory","patterns":["/etc/*"]`,
			[]string{running("bash", `{"command":"cat /etc/a > b"}`)}, "access /etc/* for: cat /etc/a > b", false,
		},
		{"an address", `"permission":"webfetch","patterns":["https://example.com/a"]`, nil, "webfetch https://example.com/a", false},
		{"a tool whose input never comes", `"permission":"db_query","patterns":["*"]`, nil, "db_query", true},
	} {
		t.Run(c.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				p := plugin(t, usualHello)
				p.set("/session/s/message/m", `{"info":{"id":"m"}}`)
				p.event("permission.asked", `{"id":"r","sessionID":"s","tool":{"messageID":"m","callID":"c"},`+c.ask+`}`)
				time.Sleep(10 * time.Second)
				for _, call := range c.calls {
					p.event("message.part.updated", call)
				}
				got := p.settled(state.Asked)[0].Request
				if got.Command != c.command || (got.Unseen != "") != c.unseen {
					t.Errorf("got %.80q, unseen for %q", got.Command, got.Unseen)
				}
			})
		})
	}
}

func TestTheReasonMayEndAfterALateCall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const text = `{"part":{"type":"text","sessionID":"s","messageID":"m",`
		p := plugin(t, usualHello)
		p.set("/session/s/message/m", `{"info":{"id":"m"}}`)
		p.event("permission.asked", `{"id":"r","sessionID":"s","permission":"bash","tool":{"messageID":"m","callID":"c"}}`)
		time.Sleep(time.Second)
		p.event("message.part.updated", text+`"time":{}}}`)
		p.event("message.part.updated", running("bash", `{"command":"ls"}`))
		time.Sleep(briefly)
		p.event("message.part.updated", text+`"time":{"end":1},"text":"Let me look."}}`)
		if got := p.settled(state.Asked)[0].Request; got.Reason != "Let me look." {
			t.Errorf("got %+v", got)
		}
	})
}

func TestThePluginsWordOnACallOutranksOpenCodes(t *testing.T) {
	const changed = `{"tool":"bash","input":{"command":"cat a > c","workdir":"/etc"}}`
	for _, c := range []struct {
		name, ask, running, want string
	}{
		{"a changed call", `"patterns":["cat a"]`, changed, "cat a > c in /etc"},
		{"one that it does not know", `"patterns":["cat a"]`, "{}", "cat a > b in /shop"},
		{"one that the request's command belies", `"metadata":{"command":"cat a > b"}`, changed, "cat a > b in /shop"},
		{"one that the request's parts belie", `"patterns":["cat a > b"]`, changed, "cat a > b in /shop"},
		{"a change that nobody tells of", `"patterns":["sandbox cat a"]`, changed, "unseen: sandbox cat a in /shop"},
	} {
		t.Run(c.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				p := plugin(t, `{"protocol":1,"pid":7,"directory":"/shop","client":true,"running":true}`)
				p.set("", `{"tool":"bash","input":{"command":"cat a > later"}}`)
				p.event("message.part.updated", running("bash", `{"command":"cat a > b"}`))
				p.send(`{"running":` + c.running + `,"event":{"type":"permission.asked","properties":` +
					`{"id":"r","sessionID":"s","permission":"bash","tool":{"messageID":"m","callID":"c"},` + c.ask + `}}}`)
				r := p.settled(state.Asked)[0].Request
				got := r.Command + " in " + r.Directory
				if r.Unseen != "" {
					got = "unseen: " + got
				}
				if got != c.want {
					t.Errorf("got %s", got)
				}
			})
		})
	}
}

func TestARequestWaitsOnlyForWhatItLacks(t *testing.T) {
	const pending = `{"part":{"type":"tool","sessionID":"s","messageID":"m","callID":"c","tool":"bash","state":{"status":"pending"}}}`
	const speaking = `{"part":{"type":"text","sessionID":"s","messageID":"m","time":{}}}`
	for _, c := range []struct {
		name, input string
		before      []string
		waits       bool
	}{
		{"a call with a reason of its own", `{"command":"ls","description":"Look"}`, nil, false},
		{"nothing was said before the call", `{"command":"ls"}`, []string{pending}, false},
		{"something is being said", `{"command":"ls"}`, []string{speaking, pending}, true},
		{"the events have not come to the call", `{"command":"ls"}`, nil, true},
	} {
		t.Run(c.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				p := plugin(t, usualHello)
				for _, part := range c.before {
					p.event("message.part.updated", part)
				}
				p.send(`{"running":{"tool":"bash","input":` + c.input + `},"event":{"type":"permission.asked","properties":` +
					`{"id":"r","sessionID":"s","permission":"bash","tool":{"messageID":"m","callID":"c"}}}}`)
				if atOnce, later := p.sofar(state.Asked), p.settled(state.Asked); (len(atOnce) == 0) != c.waits || later[0].Request.Command != "ls" {
					t.Errorf("at once %+v, and later %+v", atOnce, later)
				}
			})
		})
	}
}

func TestTwoCallsWithOneIDShowNeither(t *testing.T) {
	var now step
	now.begin(toolCall{"c", "bash", []byte(`{"command":"ls"}`)})
	now.begin(toolCall{"c", "bash", []byte(`{"command":"ls > a"}`)})
	a := ask{message: "m", call: "c", Request: state.Request{Kind: state.KindBash, Targets: []string{"ls"}}}
	if got := a.complete(now, "/shop"); got.Unseen == "" {
		t.Errorf("%q can be approved", got.Command)
	}
}

func TestAToolFromAServerShowsItsInput(t *testing.T) {
	call := toolCall{"c", "kiro-notify_notify_openclaw", []byte(`{"format":"error","message":"hi"}`)}
	a := ask{message: "m", call: "c", Request: state.Request{Kind: call.name, Targets: []string{"*"}}}
	if got := a.complete(step{calls: []toolCall{call}}, ""); got.Command != call.name+" "+string(call.input) || got.Unseen != "" {
		t.Errorf("got %+v", got)
	}
	if notice := call.event("s", "running", "").Tool.Notice; notice == nil || notice.Message != "hi" {
		t.Errorf("its notice is %+v", notice)
	}
}

func TestAFormIsAnsweredInItsOwnValues(t *testing.T) {
	var form v2Form
	err := json.Unmarshal([]byte(`{"id":"f","sessionID":"s","title":"Deploy","fields":[
		{"key":"where","type":"string","title":"Where","options":[{"value":"eu-1","label":"Europe"}]},
		{"key":"secret","type":"string","hidden":true},
		{"key":"copies","type":"integer"},
		{"key":"sure","type":"boolean"},
		{"key":"tags","type":"multiselect","custom":true,"options":[{"value":"a","label":"A"}]}]}`), &form)
	if err != nil {
		t.Fatal(err)
	}
	choices := [][]string{{"Europe"}, {"3"}, {"No"}, {"A", "mine"}}
	values := form.values(state.Answer{Choices: choices})
	if want := (object{"where": "eu-1", "copies": 3.0, "sure": false, "tags": []any{"a", "mine"}}); !reflect.DeepEqual(values, want) {
		t.Errorf("the values are %v", values)
	}
	if got := form.choices(values); !reflect.DeepEqual(got, choices) {
		t.Errorf("the choices are %v", got)
	}
	if a := form.ask(); len(a.Questions) != 4 || a.Questions[0].Custom || !a.Questions[1].Custom || a.Unseen != "" {
		t.Errorf("the request is %+v", a.Request)
	}
	form.Fields = append(form.Fields, v2Field{Key: "login", Type: "external"})
	if form.ask().Unseen == "" {
		t.Error("a form with a link to follow can be answered")
	}
}
