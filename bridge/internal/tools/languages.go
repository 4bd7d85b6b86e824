package tools

// otherUsage has the checkers of shell, C, Java, Swift, .NET, Ruby, PHP and a few more.
func otherUsage(name string) usage {
	switch name {
	case "shfmt":
		return "+d,l,w,s,f,p,bn,ci,sr,kp,fn,diff,list,write,simplify,case-indent,binary-next-line,space-redirects +i,ln,indent,language-dialect= work..."
	case "bats", "shellspec":
		return "-Tcprtx --tap,pretty,recursive,count,timing,trace,verbose-run,print-output-on-failure,show-output-of-passing-tests -fj= --filter,filter-tags,filter-status,jobs= -F=work --formatter,format=work work..."
	case "checkbashisms", "hadolint", "actionlint", "editorconfig-checker", "stylua", "luacheck", "clang-format", "ktlint", "google-java-format":
		return "+color,no-color,oneline,verbose,check,dry-run,Werror,replace,format,set-exit-if-changed -Fin +style,ignore= work..."
	case "cc":
		return "+pedantic,pthread,shared,static,fPIC,fsyntax-only,fno-omit-frame-pointer,MD,MMD,MP,coverage +std,fsanitize,march= -ESgcvw -OW=? -DILUl= -o=write work..."
	case "clang-tidy", "cppcheck":
		return "+fix,quiet +checks,enable,std,suppress,error-exitcode,header-filter= -I= -p=work work..."
	case "cmake":
		return "+Wno-dev,fresh -DG= --preset,log-level= -BS=work work..."
	case "cmake --build":
		return "-v --verbose,clean-first -j=? --parallel=? -t= --target,config,preset= work..."
	case "ctest":
		return "-NQV --output-on-failure,verbose,rerun-failed,stop-on-failure,progress -j=? --parallel=? -CELR= --preset,timeout,repeat,tests-regex,exclude-regex,build-config= --test-dir=work"
	case "ninja", "meson compile", "meson test":
		return "-nv --verbose,print-errorlogs -jk= -C=work work..."
	case "zig build", "zig test", "zig fmt":
		return "--check --summary,test-filter= work..."
	case "javac":
		return "+g,nowarn,verbose,deprecation,parameters,Werror,Xlint,Xlint:all,Xlint:unchecked,Xlint:deprecation,proc:none,enable-preview +source,target,release,encoding,Xmaxerrs= +d,cp,classpath,class-path,sourcepath=work work..."
	case "sbt":
		return "+batch,no-colors,client text..."
	case "bazel build", "bazel test":
		return "-k --keep_going,verbose_failures,nocache_test_results -cj= --compilation_mode,jobs,test_output,test_filter,test_timeout= name..."
	case "swift build", "swift test":
		return "-qv --verbose,quiet,parallel,no-parallel,build-tests,skip-build,enable-code-coverage,list-tests -cj= --configuration,filter,skip,product,target,jobs= --package-path=work"
	case "swiftlint", "swiftformat", "swift-format", "swift format":
		return "-ir --fix,strict,quiet,lint,in-place,recursive --reporter= --config,configuration=work work..."
	case "dotnet build", "dotnet test", "dotnet format":
		return "+nologo --no-restore,no-build,no-incremental,verify-no-changes,list-tests,blame -cfpv= --configuration,framework,verbosity,property,filter,collect,severity= -lo=work --logger,output,project,results-directory=work work..."
	case "dart analyze", "dart test", "dart format":
		return "--fatal-infos,fatal-warnings,set-exit-if-changed,coverage,no-pub -nr= --name,plain-name,reporter,tags= work..."
	case "rspec":
		return "-b --backtrace,color,no-color,only-failures,next-failure,dry-run --fail-fast,profile=? -et= --example,tag,seed,order,pattern= -f=work --format=work work..."
	case "rubocop", "srb tc", "steep check", "erb_lint":
		return "-ADPax --autocorrect,autocorrect-all,auto-correct,fix,parallel,force-exclusion,no-color --only,except,fail-level= -cf=work --config,format=work work..."
	case "rails test", "rails test:system", "rails routes", "rails zeitwerk:check":
		return "-bfv --verbose,fail-fast,backtrace -cgns= --name,seed= work..."
	case "rake test", "rake spec", "rake rubocop":
		// Any other word would be a further task.
		return "--trace"
	case "phpunit", "artisan test":
		return "-v --testdox,no-coverage,coverage-text,stop-on-failure,stop-on-error,parallel,compact,verbose --colors=? --filter,testsuite,group,exclude-group= -c=work --configuration=work work..."
	case "phpstan", "psalm", "phpcs", "phpcbf", "pint", "php-cs-fixer fix", "php-cs-fixer check", "composer validate", "composer show", "composer dump-autoload":
		return "-oqv --test,dry-run,diff,dirty,strict,no-progress,no-interaction -l= --level,memory-limit,error-format= -c=work --configuration,config,standard=work work..."
	}
	return ""
}

// judgeInterpreter allows a check of syntax or a test under ruby or php.
func judgeInterpreter(sh Shell, name string, args []Word) {
	flags, check := usage("-cw -I=work stop"), "-c"
	if name == "php" {
		flags, check = "-l stop", "-l"
	}
	c := flags.parse(name, args)
	switch c.reportFlags(checkerShell{sh, name}); {
	case len(c.operands) == 0 || c.unknown != "":
		sh.Unknown(name)
	case c.has(check):
		usage("read...").judge(sh, name, c.operands)
	default:
		judgeProgramFile(sh, name, c.operands[0], c.operands[1:])
	}
}
