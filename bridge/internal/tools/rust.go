package tools

import (
	"strings"

	"kirohook/bridge/internal/tools/scripts"
	"kirohook/bridge/internal/words"
)

// cargoFlags leaves out --config and -Z, which can name any program as the runner or the linker.
const cargoFlags usage = "-qrv --quiet,verbose,release,workspace,all,lib,bins,tests,examples,benches,all-targets,all-features,no-default-features,locked,frozen,offline,keep-going,future-incompat-report --timings=? " +
	"-Fjp= --package,exclude,features,bin,test,example,bench,profile,jobs,color,message-format= --manifest-path,target,target-dir=work "

func rustUsage(name string) usage {
	switch name {
	case "cargo build", "cargo b", "cargo check", "cargo c":
		return cargoFlags
	case "cargo test", "cargo t", "cargo bench", "cargo llvm-cov", "cargo tarpaulin", "cargo insta test":
		return cargoFlags + "--doc,no-run,no-fail-fast,summary-only,html,lcov,text,accept --output-path=write text..."
	case "cargo test --", "cargo t --", "cargo bench --", "cargo nextest run --", "cargo llvm-cov --":
		return "-q --nocapture,no-capture,show-output,exact,ignored,include-ignored,list,quiet,test --test-threads,skip,format,color= text..."
	case "cargo nextest run", "cargo nextest list":
		return cargoFlags + "--no-fail-fast,fail-fast,no-capture,nocapture,hide-progress-bar -EP= --filterset,filter-expr,test-threads,retries,run-ignored,status-level,final-status-level,failure-output,success-output,no-tests,cargo-profile= text..."
	case "cargo clippy", "cargo fix":
		return cargoFlags + "--fix,allow-dirty,allow-staged,no-deps"
	case "cargo clippy --":
		return "--no-deps -ADFW= --allow,deny,forbid,warn,cap-lints="
	case "cargo fmt", "cargo fmt --", "rustfmt":
		return "-lqv --all,check,quiet,verbose,files-with-diff -p= --package,edition,color,emit,config,message-format= --manifest-path,config-path=work work..."
	case "cargo doc", "cargo d":
		return cargoFlags + "--no-deps,document-private-items"
	case "cargo tree", "cargo metadata", "cargo pkgid", "cargo locate-project", "cargo verify-project", "cargo machete", "cargo expand":
		return cargoFlags + "-d --duplicates,no-deps,no-dedupe -efi= --edges,invert,depth,prefix,format,format-version,prune= text..."
	case "taplo fmt", "taplo format", "taplo check", "taplo lint", "typos":
		return "-w --check,diff,write-changes --format= work..."
	}
	return ""
}

func judgeCargo(sh Shell, args []Word) {
	if len(args) > 0 && strings.HasPrefix(args[0].Text, "+") {
		// A toolchain may also be the path of any compiler.
		channel, _, _ := strings.Cut(args[0].Text[1:], "-")
		if args[0].Certainty != Literal || strings.Contains(args[0].Text, "/") || !among(channel, "stable beta nightly") && !isNumber(strings.ReplaceAll(channel, ".", "")) {
			sh.Unknown("cargo " + args[0].shown())
		}
		args = args[1:]
	}
	for len(args) > 0 && args[0].is("-q", "--quiet", "-v", "--verbose", "--locked", "--frozen", "--offline") {
		args = args[1:]
	}
	// An alias cannot replace a command of cargo's own, but it can replace clippy, fmt and the short forms.
	if len(args) > 0 && !args[0].mayBeFlag() && !args[0].is("build", "check", "test", "bench", "doc", "fix", "run", "tree", "metadata", "version") && knowsFolder(sh, "cargo") {
		line, err := scripts.CargoAlias(sh, sh.Dir(), args[0].Text)
		if line != "" || err != nil {
			name := args[0].Text
			plan := scripts.Plan{Goals: []string{name}, Steps: []scripts.Step{{Name: name, Dir: sh.Dir(), Text: line}}}
			// What follows an alias for "run" chooses what that program does, as in cargo xtask deploy.
			if strings.HasPrefix(line, "cargo 'run'") && len(args) > 1 {
				plan.Reached = []string{args[1].Text}
			}
			judgePlan(sh, "cargo", plan, err, args[1:])
			return
		}
	}
	switch {
	case len(args) > 0 && args[0].is("run", "r"):
		sh.Unknown("cargo run")
	case len(args) > 0 && args[0].is("make", "watch"):
		sh.Ask(words.ScriptNotUnderstood, "cargo", args[0].Text)
	default:
		judgeTabled(sh, "cargo", args)
	}
}
