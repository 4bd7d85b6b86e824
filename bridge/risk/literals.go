package risk

import "strings"

// literals rates the strings of a program as what its calls would take them for.
func (s *scan) literals(c call, code string, texts []string, runs, evals bool) {
	removes, opens, writes, queries := like(code, removingCalls), like(code, openingCalls), like(code, writingCalls), like(code, queryCalls)
	inHome := like(code, "*home*")
	before := strings.Split(code, "``")
	for i, text := range texts {
		if !s.spend(wordCost) {
			return
		}
		// In Perl, Ruby and PHP backticks run a command wherever they stand. What is written may be run later.
		isData := i < len(before) && takesData(before[i]) && !like(c.name, "perl|ruby|php") && (!runs || !like(code, "*write*"))
		if runs && !isData {
			s.script(text, "")
			if isListed(programName(text)) {
				s.run(texts[i:min(i+12, len(texts))], "") // a list of arguments
			}
		}
		if evals && s.enter() {
			s.code(call{name: c.name}, text)
			s.leave()
		}
		if queries && !isData {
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

// takesData reports whether the code before a string only prints it, compares it or reads the file that it names.
func takesData(code string) bool {
	code = strings.TrimSuffix(code, "f") // as in print(f"…")
	return like(code, "*print(|*console.log(|*console.error(|*open(|*readfilesync(|*readfile(|*exists(|*existssync(|"+
		"*.includes(|*.startswith(|*.endswith(|*.count(|*re.search(|*re.findall(|*==|*!=") && !like(code, "*popen(")
}

// separate returns a program's code, in lower case, without spaces or comments
// and with two backticks for each string; and the strings.
func separate(source, language string) (string, []string) {
	var code strings.Builder
	var texts []string
	comment := "# "
	if isJavaScript(language) {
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

func isJavaScript(program string) bool { return like(program, "node*|ts*|zx|deno|bun|mongo*") }
