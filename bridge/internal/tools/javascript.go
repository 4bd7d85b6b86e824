package tools

// javaScriptUsage has the checkers of JavaScript and TypeScript. A setting's file, a
// reporter and a plugin are code, so their values must lie in the project.
func javaScriptUsage(name string) usage {
	switch name {
	case "tsc":
		return "-bdfvw --build,force,verbose,dry,clean,watch,noEmitOnError,emitDeclarationOnly,declarationMap,sourceMap,listFiles,listFilesOnly,showConfig,explainFiles,traceResolution,diagnostics,extendedDiagnostics,noErrorTruncation,ignoreConfig " +
			"--noEmit,pretty,skipLibCheck,strict,incremental,composite,declaration,esModuleInterop,allowJs,checkJs,isolatedModules,resolveJsonModule,allowSyntheticDefaultImports,allowImportingTsExtensions,downlevelIteration," +
			"experimentalDecorators,emitDecoratorMetadata,strictNullChecks,noImplicitAny,noUnusedLocals,noUnusedParameters,noUncheckedIndexedAccess=? " +
			"-mt= --target,module,moduleResolution,lib,jsx,types= -p=work --project,outDir,rootDir,baseUrl,declarationDir,tsBuildInfoFile=work --outFile=write work..."
	case "eslint", "next lint":
		return "--fix,fix-dry-run,quiet,cache,no-cache,color,no-color,no-eslintrc,no-config-lookup,no-ignore,no-warn-ignored,no-inline-config,no-error-on-unmatched-pattern,report-unused-disable-directives,stats,debug " +
			"--ext,max-warnings,rule,fix-type,ignore-pattern,cache-strategy,concurrency,env= -cf=work --config,format,cache-location,ignore-path,print-config,file,dir=work -o=write --output-file=write work..."
	case "prettier":
		return "-clwu --check,write,list-different,ignore-unknown,cache,no-config,no-color,no-semi,single-quote,use-tabs,no-error-on-unmatched-pattern " +
			"--log-level,loglevel,parser,tab-width,print-width,trailing-comma,prose-wrap,end-of-line= --config,ignore-path,stdin-filepath,find-config-path,cache-location=work work..."
	case "biome check", "biome lint", "biome format", "biome ci", "ultracite check", "ultracite fix", "ultracite lint", "ultracite format":
		return "--write,fix,unsafe,apply,apply-unsafe,staged,changed,verbose,error-on-warnings,no-errors-on-unmatched " +
			"--max-diagnostics,diagnostic-level,reporter,colors,only,skip,since,log-level,formatter-enabled,linter-enabled,assist-enabled,files-ignore-unknown= --config-path,stdin-file-path=work work..."
	case "oxlint", "oxfmt", "standard", "xo":
		return "--fix,fix-suggestions,check,write,quiet,silent,deny-warnings,type-aware,type-check -ADWf= --allow,deny,warn,format,max-warnings,ignore-pattern= -c=work --config,tsconfig,ignore-path=work work..."
	case "stylelint", "markdownlint", "cspell", "dprint check", "dprint fmt", "knip", "publint", "svelte-check", "astro check", "svelte-kit sync", "nuxi typecheck", "nuxt typecheck", "tsd", "madge", "depcheck", "attw":
		return "-q --fix,quiet,cache,dot,no-progress,production,strict,circular,fail-on-warnings --max-warnings,disable,threshold,output,extensions,include,exclude,ignore= -c=work --config,tsconfig,formatter,reporter,ignore-path=work work..."
	case "vitest", "vitest run", "vitest related", "vitest list", "vitest bench":
		return "-u --run,update,no-coverage,no-color,no-file-parallelism,no-isolate,no-watch,no-cache,no-threads,passWithNoTests,allowOnly,logHeapUsage,hideSkippedTests,disable-console-intercept,disableConsoleIntercept,globals,dom,typecheck " +
			"--coverage,coverage.enabled,coverage.all,watch,silent,changed,isolate,fileParallelism,poolOptions.threads.singleThread,poolOptions.forks.singleFork,sequence.shuffle=? " +
			"-t= --testNamePattern,bail,retry,shard,project,mode,pool,maxWorkers,minWorkers,testTimeout,test-timeout,hookTimeout,exclude,coverage.include,coverage.exclude,coverage.provider= " +
			"-c=work --config,reporter,environment,coverage.reporter,coverage.reportsDirectory=work --outputFile,outputFile.json=write work..."
	case "jest", "react-scripts test":
		return "-biou --runInBand,ci,json,no-coverage,no-cache,no-watchman,no-color,noStackTrace,passWithNoTests,detectOpenHandles,forceExit,listTests,findRelatedTests,runTestsByPath,onlyChanged,onlyFailures,lastCommit,updateSnapshot,showConfig,logHeapUsage,expand " +
			"--coverage,collectCoverage,verbose,silent,watch,watchAll,bail,colors=? " +
			"-tw= --testNamePattern,testPathPattern,testPathPatterns,testPathIgnorePatterns,testMatch,testRegex,testTimeout,maxWorkers,workerIdleMemoryLimit,selectProjects,changedSince,shard,collectCoverageFrom,coverageThreshold,coverageProvider= " +
			"-c=work --config,rootDir,env,reporters,coverageReporters,coverageDirectory=work --outputFile=write work..."
	case "mocha", "ava", "tap", "jasmine", "vscode-test":
		return "-bip --bail,exit,recursive,invert,parallel,serial,verbose,no-color,no-config,full-trace,forbid-only,check-leaks,dry-run -fgjmstu= --grep,fgrep,match,timeout,slow,retries,jobs,extension,ignore,label= -R=work --reporter,config,spec=work work..."
	case "playwright test":
		return "-x --list,headed,quiet,last-failed,fully-parallel,forbid-only,pass-with-no-tests,no-deps --update-snapshots,only-changed=? -u " +
			"-gj= --grep,grep-invert,project,workers,retries,timeout,global-timeout,max-failures,repeat-each,shard,trace,browser= -c=work --config,reporter=work work..."
	case "cypress run":
		return "-q --headless,e2e,component,quiet -s=work --spec=work"
	case "bun test":
		return "-u --coverage,only,todo,update-snapshots,concurrent,randomize,verbose,silent,only-failures,dots --bail=? -t= --test-name-pattern,grep,filter,timeout,rerun-each,reporter,coverage-reporter,seed= --coverage-dir=work work..."
	case "bun build", "esbuild", "tsup", "tsdown", "rollup", "webpack", "webpack build", "rspack build", "unbuild", "parcel build", "swc", "babel":
		return "--bundle,minify,compile,splitting,production,no-bundle --sourcemap,dts=? --target,format,platform,mode,external,log-level= -c=?work --config=?work -d=work --outdir,out-dir=work --outfile=write work..."
	case "vite build", "next build", "astro build", "nuxi build", "nuxt build", "nest build", "ng build", "ng lint", "ng test", "react-scripts build", "react-router build", "react-router typegen", "next typegen", "vitepress build":
		return "--debug,no-lint,turbopack,turbo,webpack,profile --sourcemap,minify,watch,ssr=? -lm= --mode,logLevel,base,configuration= -c=work --config,outDir=work work..."
	case "tailwindcss", "postcss", "sass":
		return "-m --minify,no-source-map --style= -ci=work --config,input=work -o=write --output=write work..."
	case "prisma generate", "prisma validate", "prisma format":
		return "--check,no-hints --schema=work"
	case "deno test", "deno check", "deno lint", "deno fmt", "deno bench":
		return "-AERWq --allow-all,check,no-check,doc,fix,parallel,quiet,no-run,no-lock,frozen --allow-read,allow-write,allow-env,fail-fast=? --coverage=?work --filter,reporter= -c=work --config=work work..."
	}
	return ""
}
