package markup

import (
	"strings"
	"testing"
)

func TestMaskWidelyHidesMore(t *testing.T) {
	fill := strings.NewReplacer("KEYBODY", keyBody, "LINE", strings.Repeat(keyBody, 2)[:64], "PK", "PRIVATE KEY", "SLACK", "hooks.slack"+".com/services").Replace
	for _, c := range [][2]string{
		{`{"k": "-----BEGIN PK-----\nLINE\nLINE\nLINE\n-----END PK-----\n"}`, `{"k": "-----BEGIN PK-----\n•••\n•••\n•••\n-----END PK-----\n"}`},
		{`"-----BEGIN PK-----\\r\\nLINE\\r\\nLINE==\\r\\n-----END"`, `"-----BEGIN PK-----\\r\\n•••\\r\\n•••\\r\\n-----END"`},
		{"-----BEGIN RSA PK----- LINE LINE -----END", "-----BEGIN RSA PK----- ••• ••• -----END"},
		{"+k = \"-----BEGIN PK-----\" +\n+  \"LINE\" +\n+LINE\n", "+k = \"-----BEGIN PK-----\" +\n+  \"•••\" +\n+•••\n"},
		{"-----BEGIN PGP PK BLOCK-----\nVersion: 2\n\nLINE\n", "-----BEGIN PGP PK BLOCK-----\nVersion: 2\n\n•••\n"},
		{`api_key    = "KEYBODY"`, `api_key    = "•••"`},
		{"-api_key\t= \"abcd1234efgh\"", "-api_key\t= \"•••\""},
		{`'api_key' => 'KEYBODY',`, `'api_key' => '•••',`},
		{`secret := "KEYBODY"; env["AUTH_TOKEN"] = 'KEYBODY.KEYBODY'`, `secret := "•••"; env["AUTH_TOKEN"] = '•••'`},
		{`"{\"password\": \"p@ss!w0rd\"}"`, `"{\"password\": \"•••\"}"`},
		{"  password: hunter2\n  user: lin", "  password: •••\n  user: lin"},
		{`password = "letmein"`, `password = "•••"`},
		{"Use Bearer ya29.KEYBODY-KEYBODY.", "Use Bearer ya29.•••."},
		{"Bearer v1.KEYBODY", "Bearer •••"},
		{"post to https://SLACK/T00000000/B00000000/XXXXXXXXXXXXXXXXXXXXXXXX now", fill("post to https://SLACK/••• now")},
		{"密钥是SG.KEYBODY.KEYBODY，和 shpat_KEYBODY", "密钥是SG.•••，和 shpat_•••"},
		{`token = "ghp_KEYBODY"`, `token = "ghp_•••"`},
	} {
		got := MaskWidely(fill(c[0]))
		if got != fill(c[1]) || MaskWidely(got) != got {
			t.Errorf("%q:\n got %q, then %q\nwant %q", c[0], got, MaskWidely(got), c[1])
		}
	}
}

func TestMaskWidelyKeepsCode(t *testing.T) {
	for _, code := range []string{
		`api_key = os.environ["API_KEY"]`, `password = "$(cat /run/pw)"`, `password: "${DB_PASSWORD}"`, `password = "a; rm -rf ~"`, `"password": "Password"`,
		"token = sha256sum(body)", "password = password2", "password = form.field2\n", `key = "user_profile_2024"`, `secret_key = "/srv/keys/" + name`,
		`auth = "https://login.example/oauth2/v1"`, `api_key = "your-api-key"`, "token: string;", "a Bearer token, or Bearer authentication",
		"SG.add_edges_from(pairs)", "dapi_client_configuration_loader", "https://hooks.slack.com/services/", "The password: see above",
		"# -----BEGIN PRIVATE KEY-----\n/Users/lin/Projects/CustomerOrdersService/scripts/wipeEverything\nreboot\n",
	} {
		if got := MaskWidely(code); got != code {
			t.Errorf("%q became %q", code, got)
		}
	}
}
