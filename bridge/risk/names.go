package risk

import "strings"

// otherNames lists programs that go by another's rules, and npm packages whose
// program has another name.
var otherNames = []struct{ names, program string }{
	{"mkfs.*|newfs_*", "mkfs"},
	{"podman|nerdctl|finch", "docker"},
	{"oc|k|kubecolor", "kubectl"},
	{"tofu|terragrunt|tf", "terraform"},
	{"mawk|nawk", "awk"},
	{"bsdtar", "tar"},
	{"awslocal|aws2", "aws"},
	{"bfg*.jar", "bfg"},
	{"opencode-ai", "opencode"},
	{"firebase-tools", "firebase"},
	{"netlify-cli", "netlify"},
	{"aws-cdk", "cdk"},
	{"eas-cli", "eas"},
}

// programName reduces a word to the name that the tables use. Letter case does
// not count, as on a Mac's disk.
func programName(word string) string {
	if scope, isScoped := strings.CutPrefix(word, "@"); isScoped && like(word, "*/cli|*/cli@*") {
		word, _, _ = strings.Cut(scope, "/")
	}
	name := strings.ToLower(certain(word[strings.LastIndexByte(word, '/')+1:]))
	name = strings.TrimSuffix(strings.TrimPrefix(name, "="), ".exe") // to zsh, =rm is rm's path
	if at := strings.IndexByte(name, '@'); at > 0 {
		name = name[:at]
	}
	switch {
	case like(name, "python*|pypy*|pip*|perl*|ruby*|php*|lua*"):
		return strings.TrimRight(name, "0123456789.")
	case like(name, "grm|gsed|gfind|gxargs|gdd|gcp|gmv|gchmod|gchown|gshred|gtruncate|gtar|gtimeout|gawk|gmake|genv"):
		return name[1:]
	}
	for _, other := range otherNames {
		if like(name, other.names) {
			return other.program
		}
	}
	return name
}
