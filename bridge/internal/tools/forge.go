package tools

import (
	"path"
	"slices"
	"strings"

	"kirohook/bridge/internal/words"
)

// forgeUsage has the calls of gh and glab that only read. None has --web, which opens a browser.
func forgeUsage(command string) usage {
	const gh usage = "-qtR= --json,jq,template,repo= "
	const glab usage = "-FpPR= --output,page,per-page,repo= "
	switch command {
	case "gh pr view", "gh issue view":
		return gh + "-c --comments text"
	case "gh pr list", "gh issue list":
		return gh + "-d -aABHlLsS= --draft --assignee,author,base,head,label,limit,state,search,milestone,mention="
	case "gh pr checks":
		return gh + "-i= --watch,required,fail-fast --interval= text"
	case "gh pr diff":
		return gh + "--name-only,patch --color= text"
	case "gh pr status", "gh issue status":
		return gh
	case "gh run list":
		return gh + "-a -bceLsuw= --all --branch,commit,event,limit,status,user,workflow,created="
	case "gh run view", "gh run watch":
		return gh + "-v -aij= --log,log-failed,verbose,exit-status,compact --job,attempt,interval= text"
	case "gh workflow list", "gh release list", "gh label list":
		return gh + "-a -L= --all,exclude-drafts,exclude-pre-releases --limit="
	case "gh workflow view", "gh release view", "gh repo view":
		return gh + "-y -br= --yaml --ref,branch= text"
	case "glab mr view", "glab issue view", "glab mr diff", "glab release view", "glab repo view":
		return glab + "-c --comments,raw --color= text"
	case "glab mr list", "glab issue list", "glab release list", "glab ci list", "glab label list":
		return glab + "-AcM -als= --all,closed,merged --assignee,author,label,search,status,source-branch,target-branch="
	case "glab ci status", "glab ci get", "glab ci trace":
		return glab + "-b= --compact --branch,pipeline-id= text"
	}
	return ""
}

// judgeForge allows calls of gh and glab that read about the project's own repository.
func judgeForge(sh Shell, program string, args []Word) {
	name := program
	for _, arg := range args[:min(2, len(args))] {
		name += " " + arg.shown()
	}
	var c call
	reads := false
	switch u := forgeUsage(name); {
	case name == "gh auth status" && len(args) == 2:
		sh.Fetch()
		return
	case strings.HasPrefix(name, program+" auth"):
		sh.Ask(words.ToolShowsSecret, name)
		return
	case program == "gh" && len(args) > 0 && args[0].is("api"):
		name = "gh api"
		c = usage("-i -fFHXqt= --include,paginate,slurp,silent --field,raw-field,header,method,jq,template,cache=").parse(name, args[1:])
		reads = inProject(sh) && apiOnlyReads(sh, c)
	case u != "" && len(args) >= 2:
		c = u.parse(name, args[2:])
		c.reportOperands(sh, u)
		reads = inProject(sh) && aboutOwnRepository(sh, c)
	}
	if !reads || c.unknown != "" {
		sh.Ask(words.ToolUsesNetwork, name)
		return
	}
	for _, filter := range c.values("-q", "--jq") {
		judgeFilter(sh, name, filter)
	}
	sh.Fetch()
}

func aboutOwnRepository(sh Shell, c call) bool {
	repositories := c.values("-R", "--repo")
	for _, operand := range c.operands {
		// An operand is a number, a branch or a tag, unless it is an address.
		if strings.HasSuffix(c.name, "repo view") || strings.ContainsAny(operand.Text, ":#") || operand.Certainty > Plain {
			repositories = append(repositories, operand)
		}
	}
	return !slices.ContainsFunc(repositories, func(w Word) bool { return w.Certainty != Literal || !ownsRepository(sh, w.Text) })
}

// apiOnlyReads reports whether gh api gets something of the project's own repository.
func apiOnlyReads(sh Shell, c call) bool {
	fields := c.values("-f", "-F", "--field", "--raw-field")
	// A field's value may name a file to send.
	unsafe := slices.ContainsFunc(fields, func(w Word) bool { return w.Certainty > Plain || strings.Contains(w.Text, "=@") }) ||
		slices.ContainsFunc(c.values("-H", "--header"), func(w Word) bool {
			return changesRequest(w) && (w.Certainty != Literal || !strings.HasPrefix(w.Text, "X-GitHub-Api-Version:"))
		})
	if unsafe || len(c.operands) != 1 || c.operands[0].Certainty > Plain {
		return false
	}
	method, chosen := c.value("-X", "--method")
	if c.operands[0].is("graphql") {
		return !chosen && queriesOwnRepository(sh, fields)
	}
	// Fields turn the request into a POST unless a method is given.
	if chosen && !method.is("GET") || !chosen && len(fields) > 0 {
		return false
	}
	endpoint, _, _ := strings.Cut(strings.TrimPrefix(c.operands[0].Text, "/"), "?")
	parts := strings.Split(endpoint, "/")
	if len(parts) < 3 || len(parts) == 3 && c.operands[0].Certainty != Literal || parts[0] != "repos" || strings.ContainsAny(endpoint, `%\`) ||
		strings.Contains(c.operands[0].Text, "://") ||
		slices.ContainsFunc(parts[3:], func(part string) bool { return among(part, ".. secrets variables keys hooks secret-scanning") }) {
		return false
	}
	if len(parts) > 4 && parts[3] == "contents" {
		sh.Read(Word{Text: path.Join(parts[4:]...), Certainty: c.operands[0].Certainty})
	}
	return isOwnRepository(sh, parts[1], parts[2])
}

// isOwnRepository knows the placeholders that gh fills in from the working folder.
func isOwnRepository(sh Shell, owner, name string) bool {
	return among(owner, "{owner} :owner") && among(name, "{repo} :repo") || ownsRepository(sh, owner+"/"+name)
}
