package risk

import "strings"

// Patterns for code in lower case, with its spaces, strings and comments gone.
const (
	treeCalls = "*rmtree*|*remove_tree*|*rm_rf*|*rm_r(*|*fileutils.rm_r*|*remove_dir*|*remove_entry*|*removedirs(*|*rimraf*|*removesync(*|*emptydir*|" +
		"*rmsync(*recursive*|*rmdirsync(*recursive*|*.rm(*recursive*|*.rmdir(*recursive*|*.remove(*recursive*|*unlink(*recursive*|*remove-item*-r*"
	removingCalls = "*os.remove(*|*unlink*|*rmsync(*|*file.delete*|*fileutils.rm*|*os.truncate(*|*truncatesync(*"
	listingCalls  = "*glob*|*listdir(*|*.walk(*|*iterdir(*|*scandir(*|*readdir*|*dir[*|*unlink<*"
	shellCalls    = "*system*|*popen*|*subprocess*|*exec*|*spawn*|*passthru*|*getoutput(*|*check_output(*|*shellscript*|*doscript*|*deno.command*|*deno.run*|*qx*|*%x*|*$`*"
	evalCalls     = "*eval*|*function(``*|*newfunction(*|*runinthiscontext*|*runinnewcontext*|*pickle.loads*|*marshal.loads*|*invoke-expression*|iex*|*)iex*"
	decodingCalls = "*b64decode*|*b32decode*|*b85decode*|*base64*|*atob(*|*fromhex*|*unhexlify*|*decompress*|*codecs.decode*|*fromcharcode*|*gzinflate*|*rot13*|*rot_13*|*pack(*|*chr(*|*[::-1]*"
	fetchingCalls = "*urlopen*|*requests.*|*httpx.*|*fetch(*|*.get(`*|*http.client*|*net::http*|*uri.open*|*lwp*|*downloadstring*|*invoke-webrequest*|*iwr*|*axios*|*.request(*"
	openingCalls  = "*open*|*read*|*write*|*copy*|*file_*_contents*|*append*|*load*|*rename*|*.move(*|*chmod*"
	writingCalls  = "*write*|*append*file*|*file_put_contents*|*.dump(*|*rename*|*chmod*"
	queryCalls    = "*execute*|*.query(*|*.exec(*|*.run(*|*.raw(*|*.sql(*|*.prepare(*|*->do(*|*->exec(*|*->query(*|*::statement(*"
)

// code rates a program in another language. It is not parsed: its calls are
// looked for outside its strings, and its strings are rated as what those
// calls would take them for.
func (s *scan) code(c call, source string) {
	if source == "" || !s.spend(8*len(source)) {
		return
	}
	for line := range strings.Lines(source) {
		if strings.TrimSpace(certain(line)) == "" {
			s.foreign(line)
		}
	}
	code, texts := separate(source, c.name)
	code = strings.NewReplacer("platform.system(", "(", "sys.executable", "", "filesystem", "", "systemexit", "").Replace(code)
	lower := strings.ToLower(source)
	evals := like(code, evalCalls) && !like(code, "*literal_eval*|*.eval()*|*evaluat*") || callsBare(code, "exec(")
	runs := like(code, shellCalls) || like(c.name, "perl|ruby|php") && strings.Contains(source, "`")
	switch {
	case like(code, treeCalls):
		s.high(deletesTree)
	case like(code, removingCalls) && like(code, listingCalls):
		s.high(deletesMany)
	case like(code, destructiveCalls):
		s.high(losesData)
	case like(lower, "*socket*|*fsockopen*|*net.connect*|*'net'*|*\"net\"*") && like(lower, "*dup2*|*/bin/sh*|*/bin/bash*|*pty.spawn*"):
		s.high(opensShell)
	case evals && (like(code, fetchingCalls) || like(lower, "*http://*|*https://*") || has(c.stdin+source, downloaded)):
		s.high(runsDownload)
	case evals && (like(lower, decodingCalls) || has(c.stdin+source, decoded)), runs && like(code, "*system(*decode*|*exec*(*base64*|*exec*(atob*|*exec*(buffer.from*"):
		s.high(runsHidden)
	case like(code, fetchingCalls) && like(code, "*(os.environ)*|*=os.environ)*|*(process.env)*"):
		s.high(sendsSecrets)
	case like(code, "*chmod*777*|*setuid(0*"):
		s.high(changesAccess)
	case like(code, "*whiletrue:os.fork(*|*while1:os.fork(*|*forkwhilefork*"):
		s.high(stopsMachine)
	case like(code, "*keyring.get_password(*"), like(code, "*print(os.environ*|*print(os.getenv(*|*console.log(process.env*") && (anyLike(texts, secretNames) || like(code, "*env.*_token)*|*env.*api_key)*|*env.*secret*")):
		s.high(readsSecrets)
	case like(code, "*.terminate_instances(*|*.delete_bucket(*|*.delete_db_*|*.delete_table(*|*.delete_objects(*|*.delete_stack(*"):
		s.high(deletesRemote)
	}
	if c.name == "osascript" {
		s.appleScript(code)
	}
	if like(c.name, "pwsh|powershell") {
		s.salvage(strings.ReplaceAll(source, "\n", ";"))
	}
	s.literals(c, code, texts, runs, evals)
}

func callsBare(code, name string) bool {
	return strings.Count(code, name) > strings.Count(code, "."+name)
}

func (s *scan) appleScript(code string) {
	switch {
	case like(code, "*loginitem*") && like(code, "*make*|*delete*"):
		s.high(changesLogin)
	case like(code, "*shutdown*|*torestart*|*tologout*|*tosleep*"):
		s.high(stopsMachine)
	case like(code, "*administratorprivileges*"):
		s.high(becomesRoot)
	case like(code, "*empty*trash*|*todelete*"):
		s.high(deletesMany)
	case like(code, "*keystroke*|*keycode*"):
		s.high(tampers) // it can type into the dashboard
	case like(code, "*hiddenanswer*"):
		s.high(readsSecrets)
	}
}

func (s *scan) literals(c call, code string, texts []string, runs, evals bool) {
	removes, opens, writes, queries := like(code, removingCalls), like(code, openingCalls), like(code, writingCalls), like(code, queryCalls)
	inHome := like(code, "*home*")
	for i, text := range texts {
		if !s.spend(wordCost) {
			return
		}
		if runs {
			s.script(text, "")
			if isListed(programName(text)) {
				s.run(texts[i:min(i+12, len(texts))], "") // a list of arguments
			}
		}
		if evals && s.enter() {
			s.code(call{name: c.name}, text)
			s.leave()
		}
		if queries {
			s.sql(text)
		}
		if strings.Contains(text, "\n") || !strings.ContainsAny(text, "./") || text == "/" && !removes {
			continue
		}
		if inHome && like(text, ".*|/.*") {
			text = "~/" + text
		}
		s.touch(text)
		if strings.Contains(code, "open(``,``).close()") && anyLike(texts[i+1:min(i+2, len(texts))], "w|wb") {
			s.overwrite(text, true)
		}
		switch {
		case removes:
			s.removeFile(text)
			s.write(text, "")
		case opens && (writes || anyLike(texts[i+1:min(i+2, len(texts))], "w|a|wb|ab|w+|a+")) && like(text, "~*|/*|*opencode.json*"):
			s.write(text, "")
			fallthrough
		case opens && (strings.Contains(text, "/") || like(text, ".env*")) && !like(code, "*dotenv*"):
			s.read(text)
		}
	}
}

// separate returns a program's code without spaces, with “ for each string,
// and the strings.
func separate(source, language string) (string, []string) {
	var code strings.Builder
	var texts []string
	comment := "# "
	if like(language, "node*|ts*|deno|bun|mongo*") {
		comment = "// "
	}
	for source != "" {
		switch first := source[0]; {
		case first == '\'' || first == '"' || first == '`':
			quote := source[:1]
			if triple := strings.Repeat(quote, 3); strings.HasPrefix(source, triple) {
				quote = triple
			}
			var text string
			text, source = cutString(source[len(quote):], quote, true)
			texts = append(texts, unescape(text))
			code.WriteString("``")
		case strings.HasPrefix(source, comment):
			_, source, _ = strings.Cut(source, "\n")
		default:
			if first > ' ' {
				code.WriteByte(first)
			}
			source = source[1:]
		}
	}
	return strings.ToLower(code.String()), texts
}
