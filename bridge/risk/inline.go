package risk

import "strings"

// Patterns for code in lower case, with its spaces, strings and comments gone.
const (
	treeCalls = "*rmtree*|*remove_tree*|*rm_rf*|*rm_r(*|*fileutils.rm_r*|*remove_dir*|*remove_entry*|*removedirs(*|*rimraf*|*removesync(*|*emptydir*|" +
		"*rmsync(*recursive*|*rmdirsync(*recursive*|*.rm(*recursive*|*.rmdir(*recursive*|*.remove(*recursive*|*unlink(*recursive*|*remove-item*-r*|" +
		"rm(*recursive*|*;rm(*recursive*|*filemanager*.removeitem(*|*.deletedir(*"
	removingCalls = "*os.remove(*|*unlink*|*rmsync(*|*file.delete*|*fileutils.rm*|*os.truncate(*|*truncatesync(*"
	listingCalls  = "*glob*|*listdir(*|*.walk(*|*iterdir(*|*scandir(*|*readdir*|*dir[*|*unlink<*"
	shellCalls    = "*system(*|*system`*|*popen*|*subprocess.*|*fromsubprocess*|*exec(*|*exec`*|*execv*|*execl*|*execsync*|*execfile*|*os.execute(*|*execa*|*spawn*|*passthru*|*getoutput(*|*check_output(*|*shellscript*|*doscript*|*deno.command*|*deno.run*|*qx*|*%x*|*$`*"
	evalCalls     = "*eval*|*function(``*|*newfunction(*|*runinthiscontext*|*runinnewcontext*|*pickle.loads*|*marshal.loads*|*invoke-expression*|iex*|*)iex*|*iex|source(``*"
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
	code = strings.NewReplacer("platform.system(", "(", "sys.executable", "", "filesystem", "", "systemexit", "", "stdout.write(", "print(", "stderr.write(", "print(").Replace(code)
	lower := strings.ToLower(source)
	evals := like(code, evalCalls) && !like(code, "*literal_eval*|*.eval()*|*evaluat*") || callsBare(code, "exec(")
	runs := like(code, shellCalls) || like(c.name, "perl|ruby|php") && strings.Contains(source, "`")
	if isJavaScript(c.name) {
		// Alone, exec is a method of regular expressions and databases.
		runs = like(lower, "*child_process*|*execa*|*shelljs*|*bun.spawn*|*deno.command*|*deno.run*|*$`*")
	}
	if runs && strings.Contains(code, "``+``") {
		s.script(strings.Join(texts, ""), "")
	}
	if runs && like(c.name, "perl|ruby") && like(code, "*q(*|*qx(*|*%x(*") {
		s.salvage(strings.ReplaceAll(source, "\n", ";"))
	}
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
