package tools

import (
	"bytes"
	"os"
	"slices"
	"strings"

	"kirohook/bridge/internal/words"
)

const goBuildFlags usage = "+a,n,v,x,race,msan,asan,trimpath,cover +buildvcs,json=? +p,tags,mod,covermode,coverpkg,buildmode,ldflags,gcflags= "

func goUsage(name string) usage {
	switch name {
	case "go build":
		return goBuildFlags + "+o=work work..."
	case "go test":
		return goBuildFlags + "+args,v,short,failfast,benchmem,fullpath,update,c,test.v=? +run,skip,bench,benchtime,fuzz,fuzztime,list,count,timeout,parallel,cpu,shuffle,vet,test.run,testify.m,ginkgo.focus= " +
			"+o,coverprofile,cpuprofile,memprofile,blockprofile,mutexprofile,trace=write work..."
	case "go vet", "go fmt", "go fix":
		return goBuildFlags + "+all,diff +composites,copylocks,printf,shadow,unusedresult,structtag,unreachable=? work..."
	case "go list":
		return goBuildFlags + "+m,e,deps,test,find,compiled,export +f= work..."
	case "go doc":
		return "+all,c,cmd,short,src,u text..."
	case "go mod tidy", "go mod verify", "go mod graph", "go mod why":
		return "+diff,m,v,vendor text..."
	case "go mod edit -json":
		return "work..."
	case "go tool cover":
		return "+func,html=read +o=write"
	case "gofmt", "gofumpt", "goimports", "golines":
		return "+d,e,l,s,w,extra +r,local,m,max-len= work..."
	case "golangci-lint run", "golangci-lint fmt", "golangci-lint linters", "golangci-lint config verify":
		return "-dnv --fix,fast,fast-only,new,diff,verbose,no-config,disable-all,enable-all,allow-parallel-runners,whole-files --tests,show-stats,uniq-by-line=? " +
			"-DEj= --enable,disable,enable-only,default,timeout,build-tags,concurrency,color,new-from-rev,new-from-merge-base,max-issues-per-linter,max-same-issues,issues-exit-code,modules-download-mode= -c=work --config,out-format=work work..."
	case "staticcheck", "revive", "errcheck", "ineffassign", "deadcode", "gosec", "gocyclo", "golint", "unparam", "misspell":
		return "+test,tests,quiet,blank,set_exit_status=? +checks,tags,f,fmt,formatter,go,over,top,exclude,severity= +config=work work..."
	case "gotestsum":
		return "-f= --format,packages= --rerun-fails=? --junitfile,jsonfile=write work..."
	case "gotestsum --":
		return goUsage("go test")
	case "ginkgo":
		return "+r,v,p,race,cover +focus,skip,timeout,label-filter,tags= work..."
	case "sqlc generate", "sqlc compile", "templ generate", "templ fmt", "buf lint", "buf format", "buf build":
		return "-dw -f=work work..."
	}
	return ""
}

func judgeGo(sh Shell, args []Word) {
	switch {
	case len(args) > 2 && args[0].is("-C"):
		sh.In(args[1], func() { judgeGo(sh, args[2:]) })
	case len(args) > 3 && args[1].is("-C"):
		sh.In(args[2], func() { judgeGo(sh, slices.Concat(args[:1], args[3:])) })
	case len(args) > 1 && args[0].is("tool") && !args[1].is("cover") && args[1].Certainty == Literal:
		// The tools that go.mod declares run this way.
		if sh.Work(); !namedTool(sh, args[1].Text, args[2:]) {
			sh.Unknown("go tool " + args[1].Text)
		}
	case len(args) > 1 && args[0].is("env") && slices.ContainsFunc(args, func(w Word) bool { return w.is("-w", "--w", "-u", "--u") }):
		sh.Ask(words.ToolReconfigure, "go env")
	case len(args) > 1 && args[0].is("run"):
		c := (goBuildFlags + "stop").parse("go run", args[1:])
		if len(c.operands) > 0 && strings.Contains(c.operands[0].Text, "@") {
			sh.Ask(words.ToolInstalls, "go run "+c.operands[0].Text)
		}
		sh.Unknown("go run")
	case len(args) > 0 && args[0].is("clean") && !slices.ContainsFunc(args, func(w Word) bool { return w.is("-cache", "-modcache", "-i", "-fuzzcache") }):
		// -testcache only marks the cached results as old.
		judgeChecker(sh, "go clean", "+testcache,x,n work...", args[1:])
	default:
		judgeTabled(sh, "go", args)
		if len(args) > 0 && args[0].is("build") {
			judgeGoOutput(sh, args[1:])
		}
		// Import paths are no files, but like the files below this folder they are plain words that lead nowhere else.
		if len(args) == 2 && args[0].is("list") && args[1].is("./...") {
			sh.Prints(Word{Text: ".", Certainty: Below})
		}
		if len(args) == 2 && args[0].is("env") {
			sh.Prints(goFolder(args[1]))
		}
	}
}

// goFolder is what go env prints for the folders in which agents look up a dependency or a
// tool. It is known only while they are in their usual place, with no setting that moves them.
func goFolder(variable Word) Word {
	home, err := os.UserHomeDir()
	config, _ := os.UserConfigDir()
	settings, _ := os.ReadFile(config + "/go/env")
	for _, name := range []string{"GOPATH", "GOMODCACHE", "GOENV"} {
		if value := os.Getenv(name); err != nil || value != "" && value != home+"/go" || bytes.Contains(settings, []byte(name+"=")) {
			return Word{Certainty: Unknown}
		}
	}
	switch {
	case variable.is("GOPATH"):
		return literal(home + "/go")
	case variable.is("GOMODCACHE"):
		return literal(home + "/go/pkg/mod")
	}
	return Word{Certainty: Unknown}
}

// judgeGoOutput reports go build's -o, which is a file to replace or a folder to fill.
func judgeGoOutput(sh Shell, args []Word) {
	if output, ok := goUsage("go build").parse("go build", args).value("-o"); ok && output.Certainty == Literal && !output.is(".") && !strings.HasSuffix(output.Text, "/") {
		sh.Write(output)
	}
}

// harmlessGoFlags reports whether flags for Go's linker or compiler only strip, set a variable or explain.
func harmlessGoFlags(text string) bool {
	fields := strings.Fields(strings.TrimPrefix(text, "all="))
	for i, field := range fields {
		field = strings.Trim(field, `"'`)
		if !among(field, "-s -w -X -N -l -m -m=2 -e") && !strings.HasPrefix(field, "-X=") && (i == 0 || fields[i-1] != "-X" || strings.HasPrefix(field, "-")) {
			return false
		}
	}
	return true
}
