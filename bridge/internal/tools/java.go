package tools

import (
	"slices"
	"strings"

	"kirohook/bridge/internal/words"
)

// The build files of Maven and Gradle are programs and not lists of commands, so their goals
// are judged by name. What a build deletes with "clean" it makes again, so that may come first.

func judgeMaven(sh Shell, args []Word) {
	const phases = "validate compile test-compile test package integration-test verify generate-sources process-resources process-classes " +
		"compiler:compile compiler:testCompile resources:resources surefire:test failsafe:integration-test failsafe:verify jacoco:report jacoco:check jacoco:prepare-agent javadoc:javadoc " +
		"spotless:check spotless:apply checkstyle:check checkstyle:checkstyle pmd:check pmd:pmd spotbugs:check fmt:check fmt:format formatter:format formatter:validate " +
		"spring-javaformat:apply spring-javaformat:validate ktlint:check ktlint:format enforcer:enforce license:check " +
		"dependency:tree dependency:list dependency:analyze help:effective-pom help:active-profiles"
	c := usage("+am,amd,ntp,fae,ff,fn,nsu +pl,rf= -BNUVXeoq --batch-mode,quiet,errors,offline,debug,also-make,also-make-dependents,no-transfer-progress,fail-at-end,fail-fast,non-recursive,show-version "+
		"-DPT= --define,activate-profiles,threads,projects,resume-from,color= -f=work --file=work -l=write --log-file=write").parse("mvn", args)
	judgeBuild(sh, c, c.values("-D", "--define"), func(goal string) bool { return among(goal, phases) })
	for _, profiles := range c.values("-P", "--activate-profiles") {
		if profiles.Certainty != Literal || isGraveName(profiles.Text) || anyAmong(nameParts(profiles.Text), "prod production staging") {
			sh.Unknown("mvn -P " + profiles.shown())
		}
	}
}

func judgeGradle(sh Shell, args []Word) {
	c := usage("-Sdimqsw --quiet,info,warn,debug,stacktrace,full-stacktrace,offline,daemon,no-daemon,parallel,no-parallel,continue,dry-run,rerun,rerun-tasks,fail-fast,all,"+
		"build-cache,no-build-cache,configuration-cache,no-configuration-cache,no-scan,profile,status -DPx= --tests,exclude-task,console,warning-mode,max-workers,configuration,dependency,group,task= -p=work --project-dir=work").parse("gradle", args)
	judgeBuild(sh, c, c.values("-D", "-P"), isGradleCheck)
}

func isGradleCheck(task string) bool {
	// Android names its tasks after variants, of which "release" is one.
	parts := slices.DeleteFunc(nameParts(task[strings.LastIndex(task, ":")+1:]), func(part string) bool { return part == "release" })
	name := strings.Join(parts, " ")
	if len(parts) == 0 || isGraveName(name) || anyAmong(parts, "connected device run image docker prod production staging") {
		return false
	}
	return among(parts[0], "build assemble compile test check lint format classes jar javadoc ktlint ktfmt detekt spotless checkstyle pmd spotbugs jacoco kover") ||
		among(parts[len(parts)-1], "test tests classes jar") && !among(parts[0], "start stop delete") ||
		among(strings.Join(parts, ""), "tasks projects dependencies dependencyinsight help apicheck")
}

func judgeBuild(sh Shell, c call, properties []Word, isCheck func(goal string) bool) {
	sh.Work()
	c.reportFlags(checkerShell{sh, c.name})
	for _, property := range properties {
		if property.Certainty != Literal || !isHarmlessProperty(property.Text) {
			sh.Unknown(c.name + " " + property.shown())
		}
	}
	builds := false
	for _, goal := range c.operands {
		switch {
		case goal.Certainty != Literal:
			sh.Ask(words.ScriptNotUnderstood, c.name, goal.shown())
		case goal.is("clean") || strings.HasSuffix(goal.Text, ":clean"):
		case isCheck(goal.Text):
			builds = true
		case isGraveName(goal.Text) || anyAmong(nameParts(goal.Text), "jib sonar wrapper get"):
			sh.Ask(words.ScriptGraveName, c.name+" "+goal.Text)
		default:
			sh.Unknown(c.name + " " + goal.Text)
		}
	}
	if !builds && !c.has("--status") {
		sh.Unknown(withFirst(c.name, c.operands))
	}
}
