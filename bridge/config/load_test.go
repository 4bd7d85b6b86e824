package config

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"kirohook/bridge/risk"
	"kirohook/bridge/state"
)

func load(t *testing.T, text string, variables ...string) (Settings, error) {
	t.Helper()
	for _, k := range new(Settings).keys() {
		t.Setenv(k.variable(), "")
	}
	for _, variable := range variables {
		name, value, _ := strings.Cut(variable, "=")
		t.Setenv(name, value)
	}
	file := filepath.Join(t.TempDir(), "我的 config.toml")
	check(t, os.WriteFile(file, []byte(text), 0o600))
	return Load(Paths{File: file})
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func fixture(t testing.TB) string {
	t.Helper()
	data, err := os.ReadFile("testdata/v1.toml")
	check(t, err)
	return string(data)
}

// Every later version must read testdata/v1.toml like this.
func TestFirstVersionsFileHoweverItIsKept(t *testing.T) {
	want := Settings{
		OpenClawURL: "http://localhost:18790", HookToken: "hook-secret", TelegramToken: "123456:bot-secret",
		TelegramAPI: "http://127.0.0.1:8081", Proxy: "socks5://127.0.0.1:1080",
		Chat: state.Address{Chat: -1001234567890, Topic: 7}, AllowedUsers: []int64{1111, 2222},
		NotifyAddress: "localhost:3000", Lang: "zh", Topics: true, Remind: 5 * time.Minute, DeskDelay: 30 * time.Second,
		ConfirmExpiry: 2 * time.Hour, Retention: 720 * time.Hour, KeepAwake: true, Theme: "dark", Auto: state.LevelOff, Stall: 10 * time.Minute,
		Risk: []risk.Rule{{Command: "make deploy", Level: risk.High, Reason: "发布到生产环境"}},
	}
	clean := fixture(t)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	check(t, err)
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	for name, text := range map[string]string{
		"clean": clean, "BOM": "\ufeff" + clean, "UTF-16": wide, "CRLF": swap("\n", "\r\n"),
		"pasted tokens":    swap(`"hook-secret"`, `" hook-secret\n"`, `bot-secret"`, "bot-secret\u200b \""),
		"users as text":    swap("[1111, 2222]", `"1111，２２２２"`),
		"trailing comma":   swap("[1111, 2222]", "[\n'1111', # me\n2222,\n]"),
		"loose addresses":  swap(`"http://localhost:18790"`, `"localhost:18790/"`, ":3000", ":3000/notify"),
		"OpenClaw's chat":  swap(`"-100`, `"telegram:-100`),
		"other spellings":  swap(`"zh"`, `"zh_CN.UTF-8"`, `"dark"`, `"Dark"`, "= true", `= "yes"`, `"high"`, `"HIGH"`),
		"no last line end": strings.TrimSpace(clean),
	} {
		if got, err := load(t, text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

// Every later version must read testdata/v2.toml like this. The rules' ids count too, because their uses are stored by id.
func TestSecondVersionsFile(t *testing.T) {
	t.Setenv("HOME", "/home/mei")
	data, err := os.ReadFile("testdata/v2.toml")
	check(t, err)
	got, err := load(t, string(data))
	check(t, err)
	want := Defaults()
	want.Auto, want.SkipAfter, want.Stall = state.LevelWork, 45*time.Minute, 15*time.Minute
	want.BudgetTurn, want.BudgetDay = 2.5, 20
	want.GatedTools, want.Projects = []string{"interactive_bash", "edit"}, []string{"/home/mei/code", "/srv/客户"}
	want.TranscribeURL, want.TranscribeKey, want.TranscribeModel = "https://speech.example.com/v1", "speech-secret", "whisper-large-v3"
	want.Rules = []state.Rule{
		{ID: "e5h5x4", Line: 13, Action: state.Allow, Command: "bd *", Scope: state.ForProject, Project: "/home/mei/code/shop"},
		{ID: "y7h5r5", Line: 18, Action: state.Ask, Path: "docs/*", Scope: state.Everywhere},
		{ID: "q8d7v9", Line: 22, Action: state.Deny, Command: "npm install *", Scope: state.Everywhere, Message: "改用 pnpm。"},
	}
	for i := range want.Rules {
		want.Rules[i].End, want.Rules[i].Origin = "never", state.FromSettings
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestEverySettingIsInAFixture(t *testing.T) {
	files, err := filepath.Glob("testdata/v*.toml")
	check(t, err)
	var all string
	for _, file := range files {
		data, err := os.ReadFile(file)
		check(t, err)
		all += string(data)
	}
	for _, k := range new(Settings).keys() {
		if !strings.Contains(all, "\n"+k.name+" = ") {
			t.Errorf("no file in testdata sets %s: add it to the one of the next release", k.name)
		}
	}
}

func TestEnvironmentWinsUnlessEmpty(t *testing.T) {
	got, err := load(t, "chat = -5\nlang = 'en'\nhook_token = 'file'", "KIRO_LANG=zh", "KIRO_HOOK_TOKEN= \n", "KIRO_ALLOWED_USERS=1, 2,")
	check(t, err)
	if got.Chat.Chat != -5 || got.Lang != "zh" || got.HookToken != "file" || !reflect.DeepEqual(got.AllowedUsers, []int64{1, 2}) {
		t.Errorf("got %+v", got)
	}
}

func TestErrorsNameTheCauseAndNoToken(t *testing.T) {
	for _, c := range []struct{ file, variable, want string }{
		{"\nallow_users = [1]", "", `line 2: "allow_users" is not a setting: did you mean allowed_users?`},
		{"KIRO_CHAT = 1", "", "did you mean chat?"},
		{"# a\n\ntelegram_token = 123:SECRET", "", "line 3: telegram_token is not valid TOML"},
		{"hook_token = “SECRET”", "", "line 1: hook_token has a curly quote"},
		{"chat = 1\nchat = 2", "", "line 2: chat is set a second time"},
		{"chat = '123:SECRET'", "", "line 1: chat must be a chat id"},
		{"chat = 1\rlang = 'en'\r", "", "line 1 ends in CR alone"},
		{"```toml\nchat = 1\n```", "", "line 1 is a Markdown fence"},
		{"chat = [1, 2]", "", "chat takes one value"},
		{"chat = 1.5", "", "chat must be a whole number"},
		{"remind = 10", "", "remind must be a time with its unit"},
		{"allowed_users = '@me'", "", "numeric Telegram ids"},
		{"proxy = 'ftp://me:SECRET@host'", "", "proxy must be an address"},
		{"[telegram]\ntoken = 'SECRET'", "", "line 1: [telegram] is not a section"},
		{"[[risk]]\ncommand = 'x'\nlevel = 'high'\nchat = 1", "", "line 4: chat stands under [[risk]]"},
		{"[[risk]]\ncommand = 'x'\nlevel = 'high'\n[[risk]]\ncommand = 'y'\nlevel = 'hi'", "", "line 4: a risk rule"},
		{"[risk]\ncommand = 'x'", "", "begin each risk rule with [[risk]]"},
		{"# \xc9\xe8\xd6\xc3", "", "line 1 is not UTF-8"},
		{strings.Repeat("#", maxSettings+1), "", "over 256 KB"},
		{"", "KIRO_MCP_SERVER_URL=http://0.0.0.0:3000", "KIRO_MCP_SERVER_URL must be a loopback"},
		{"", "KIRO_MCP_SERVER_URL=http://localhost.example:3000", "KIRO_MCP_SERVER_URL must be a loopback"},
		{"", "KIRO_TELEGRAM_TOKEN=1:SECRET\nSECRET", "KIRO_TELEGRAM_TOKEN has a character"},
	} {
		_, err := load(t, c.file, strings.FieldsFunc(c.variable, func(r rune) bool { return r == 0 })...)
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "SECRET") {
			t.Errorf("%.40q %s: got %v, want %q", c.file, c.variable, err, c.want)
		}
	}
}

func TestMisspeltVariable(t *testing.T) {
	t.Setenv("KIRO_CHAT_ID", "1")
	t.Setenv("KIRO_API_KEY", "another program's")
	t.Setenv("KIRO_LANG", "zh")
	if got := Misspelt(); !reflect.DeepEqual(got, []string{"KIRO_CHAT_ID is not a setting: did you mean KIRO_CHAT?"}) {
		t.Errorf("got %q", got)
	}
}

func TestEditKeepsTheRest(t *testing.T) {
	values := map[string]string{"chat": "-5", "allowed_users": "1,2", "lang": "zh", "hook_token": ""}
	for before, want := range map[string]string{
		"": "chat = '-5'\nallowed_users = [1, 2]\nlang = 'zh'\n",
		"# mine\r\nchat = -5 # group\r\nallowed_users = [\r\n 9,\r\n] # us\r\n\r\n[[risk]]\r\npath='x'\r\nlevel='high'": "# mine\r\nchat = -5 # group\r\nallowed_users = [1, 2] # us\r\nlang = 'zh'\r\n\r\n[[risk]]\r\npath='x'\r\nlevel='high'",
		"lang = \"en\"\nhook_token = 'old'": "lang = 'zh'\nchat = '-5'\nallowed_users = [1, 2]\n",
	} {
		got, err := Edit([]byte(before), values)
		if err != nil || string(got) != want {
			t.Errorf("%q became %q, %v", before, got, err)
		}
	}
}

func FuzzEdit(f *testing.F) {
	f.Add(fixture(f), "a'b\"c")
	f.Add("\ufeffrisk = [{path = 'x', level = 'high'}]\r\n\"hook_token\" = '''\nx'''", "y")
	f.Add("[[risk]]\npath = 'x'\nlevel = 'high'", "y")
	f.Add("lang = ''", "y")
	f.Add("[[rule]]\naction = 'deny'\ncommand = 'x *'", "y")
	f.Fuzz(func(t *testing.T, text, token string) {
		want, err := Parse([]byte(text))
		if err != nil {
			return
		}
		values := map[string]string{"hook_token": token}
		edited, err := Edit([]byte(text), values)
		if err != nil {
			return
		}
		want.HookToken = tidy(token)
		got, err := Parse(edited)
		for i := range min(len(got.Rules), len(want.Rules)) {
			want.Rules[i].Line = got.Rules[i].Line // A new key moves the tables down.
		}
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%q reads as %+v, %v", edited, got, err)
		}
		if again, err := Edit(edited, values); err != nil || string(again) != string(edited) {
			t.Fatalf("a second edit made %q of %q, %v", again, edited, err)
		}
	})
}
