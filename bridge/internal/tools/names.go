package tools

import (
	"slices"
	"strings"
	"unicode"
)

// nameParts splits a script's name into words, at punctuation and at the capitals of camel case.
func nameParts(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func anyAmong(parts []string, list string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return among(part, list) })
}

// isGraveName reports whether a name promises something that no level allows, whatever the script holds.
func isGraveName(name string) bool {
	return anyAmong(nameParts(name), "deploy redeploy undeploy publish unpublish release ship promote rollout rollback provision push upload "+
		"migrate migration migrations seed reset resetdb drop dropdb destroy nuke wipe purge truncate teardown restore "+
		"install reinstall uninstall login")
}

// isRoutineName reports whether a name says that it builds, tests, lints or formats.
func isRoutineName(name string) bool {
	const building = "build compile bundle assemble"
	const routine = building + " test tests testing unittest unittests spec specs e2e unit integration cover coverage cov bench benchmark benchmarks " +
		"lint lints linter check checks typecheck types typing format fmt style vet verify validate analyze analyse precommit " +
		"tsc eslint prettier biome oxlint stylelint jest vitest pytest mypy ruff pyright clippy credo dialyzer shellcheck shfmt staticcheck"
	// These say little, so they count only among themselves: "ci" and "fix:all", but not "fix-permissions".
	const vague = "all ci fix help default qa quality pre commit"
	const otherVerbs = "start stop restart serve dev preview open kill clean clear delete remove rm create init setup send sync update upgrade docker compose up down db"

	parts := nameParts(name)
	switch {
	case len(parts) == 0 || isGraveName(name):
		return false
	case !among(parts[0], building) && anyAmong(parts, "prod production staging live remote"):
		return false
	case anyAmong(parts[1:], "clean delete remove kill setup up down serve server"):
		return false
	case among(parts[0], routine):
		return true
	case among(parts[len(parts)-1], routine):
		return !among(parts[0], otherVerbs)
	}
	return parts[0] != "commit" && !slices.ContainsFunc(parts, func(part string) bool { return !among(part, vague) })
}
