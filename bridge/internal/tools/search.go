package tools

import "strings"

const (
	grepUsage usage = "-#abcEFGhHiIlLnoPqrRsUvwxzZ -ABCem= -f=read --file,exclude-from=read --color,colour=? " +
		"--regexp,include,exclude,exclude-dir,max-count,after-context,before-context,binary-files,label= --context=? " +
		"--extended-regexp,fixed-strings,perl-regexp,ignore-case,invert-match,word-regexp,line-regexp,count,files-with-matches,files-without-match " +
		"--only-matching,quiet,silent,no-messages,line-number,with-filename,no-filename,recursive,text,null,line-buffered,byte-offset"
	ripgrepUsage usage = "-.0abcFhHiIlLnNopPqsSuUvwx -ABCdeEgjmMrtT= -f=read --file,ignore-file=read " +
		"--regexp,glob,iglob,type,type-not,type-add,max-count,max-depth,maxdepth,max-columns,max-filesize,after-context,before-context,context= " +
		"--replace,sort,sortr,color,colors,encoding,engine,threads,context-separator= " +
		"--files,files-with-matches,files-without-match,count,count-matches,fixed-strings,ignore-case,smart-case,case-sensitive,invert-match " +
		"--word-regexp,line-regexp,line-number,no-line-number,with-filename,no-filename,heading,no-heading,only-matching,quiet,text,null,json " +
		"--hidden,no-ignore,no-ignore-vcs,follow,multiline,multiline-dotall,pcre2,column,vimgrep,stats,trim,pretty,no-messages,no-config " +
		"--type-list,unrestricted,passthru,sort-files,line-buffered,max-columns-preview"
	silverUsage usage = "-cFHilLnoQrsSuvw -Gm= -ABC=? --ignore,ignore-dir,depth= " +
		"--hidden,literal,ignore-case,count,files-with-matches,nocolor,nogroup,noheading,go,python,js,ts,java,rust,elixir"
)

// judgeGrep judges grep, rg and their kin, whose first operand is the pattern unless a flag gives it.
func judgeGrep(sh Shell, name string, args []Word) {
	u, recursive := grepUsage, false
	switch name {
	case "rg":
		u, recursive = ripgrepUsage, true
	case "ag", "ack":
		u, recursive = silverUsage, true
	}
	c := u.parse(name, args)
	c.reportFlags(sh)
	recursive = recursive || c.has("-r", "-R", "--recursive")
	roots, namesOnly := c.operands, c.has("--files", "--type-list")
	if len(roots) > 0 && !namesOnly && !c.has("-e", "-f", "--regexp", "--file") {
		if !roots[0].single() {
			sh.Unknown(name + " " + roots[0].shown())
		}
		roots = roots[1:]
	}
	if len(roots) == 0 && recursive {
		roots = []Word{literal(".")}
	}
	for _, root := range roots {
		switch {
		case namesOnly:
			sh.List(root)
		case recursive:
			if c.report(sh, "search", root); followsLinks(c) {
				sh.SearchLinked(root)
			}
		default:
			c.report(sh, "read", root)
		}
	}
	if !namesOnly {
		for _, pattern := range c.values("--include", "-g", "--glob", "--iglob", "-G") {
			readMatching(sh, pattern)
		}
	}
	printMatches(sh, c, roots, namesOnly)
}

func followsLinks(c call) bool {
	return c.has("-R", "--follow") || c.name == "rg" && c.has("-L")
}

func printMatches(sh Shell, c call, roots []Word, namesOnly bool) {
	switch {
	case c.unknown != "" || followsLinks(c):
	case len(roots) == 0 && c.has("-c") && c.hasOnly("-c -i -v -E -F -w -e"):
		sh.Prints(Word{Certainty: Plain})
	case len(roots) == 0 && c.hasOnly("-i -v -E -F -w -x -e -m"):
		if lines, ok := someLines(sh.Input()); ok {
			sh.Prints(lines)
		}
	case len(roots) > 0 && (namesOnly || c.has("-l", "--files-with-matches")) && !c.has("-c", "--count", "--json", "--stats", "--type-list"):
		if below, ok := filesBelow(roots); ok {
			sh.Prints(below)
		}
	}
}

// readMatching reports a pattern of file names as a file that is read, so that
// '*.env*' counts as .env. A pattern that leaves files out reads nothing.
func readMatching(sh Shell, pattern Word) {
	if pattern.Certainty != Literal {
		sh.Read(pattern)
		return
	}
	if strings.HasPrefix(pattern.Text, "!") {
		return
	}
	name := strings.NewReplacer("**/", "", "*", "", "?", "", `\`, "", "[", "", "]", "", "$", "").Replace(pattern.Text)
	before, rest, _ := strings.Cut(name, "{")
	choices, after, _ := strings.Cut(rest, "}")
	for choice := range strings.SplitSeq(choices, ",") {
		if file := strings.TrimLeft(before+choice+after, "/"); file != "" {
			sh.Read(literal(file))
		}
	}
}
