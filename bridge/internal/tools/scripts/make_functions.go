package scripts

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// function calls one of make's functions, if name is one.
func (m *maker) function(name, text string, bracket byte) (string, bool) {
	split := func(count int) []string {
		args := splitArguments(text, bracket, count)
		return append(args, make([]string, max(0, count-len(args)))...)
	}
	expanded := func(count int) []string {
		args := split(count)
		for i := range args {
			args[i] = m.expand(args[i])
		}
		return args
	}
	switch name {
	case "shell":
		return m.shell(m.expand(text)), true
	case "eval":
		m.parse(m.expand(text))
		return "", true
	case "info", "warning", "error":
		m.expand(text)
		return "", true
	case "if":
		args := split(3)
		if m.isTrue(m.expand(args[0])) {
			return m.expand(args[1]), true
		}
		return m.expand(args[2]), true
	case "or", "and":
		value := ""
		for _, arg := range split(-1) {
			if value = strings.TrimSpace(m.expand(arg)); !m.isTrue(value) {
				value = ""
			}
			if (value != "") == (name == "or") {
				break
			}
		}
		return value, true
	case "foreach":
		args := split(3)
		each := strings.TrimSpace(m.expand(args[0]))
		return eachWord(m.expand(args[1]), func(word string) string {
			defer m.bind(map[string]string{each: word})()
			return m.expand(args[2])
		}), true
	case "call":
		args, numbered := expanded(-1), map[string]string{}
		for i, arg := range append(args, make([]string, max(0, 10-len(args)))...) {
			numbered[strconv.Itoa(i)] = arg
		}
		if _, ok := m.variables[strings.TrimSpace(args[0])]; !ok {
			refuse("it calls %s, which it does not define", m.gaps.shell(args[0]))
		}
		defer m.bind(numbered)()
		return m.value(strings.TrimSpace(args[0])), true
	case "value":
		if known, ok := m.variables[m.expand(text)]; ok {
			return known.text, true
		}
		return unknown, true
	case "wildcard":
		return strings.Join(m.wildcards(m.expand(text), false), " "), true
	case "abspath", "realpath":
		return eachWord(m.expand(text), func(word string) string {
			if hasGap(word) {
				return unknown
			}
			return filepath.Clean(resolve(m.Dir, word))
		}), true
	case "patsubst":
		args := expanded(3)
		return m.substitute(strings.TrimSpace(args[0]), args[1], args[2]), true
	case "subst":
		args := expanded(3)
		m.spend((strings.Count(args[2], args[0])) * len(args[1]))
		return strings.ReplaceAll(args[2], args[0], args[1]), true
	case "addprefix", "addsuffix", "filter", "filter-out", "findstring", "word":
		args := expanded(2)
		m.spend(len(args[0]) * len(strings.Fields(args[1])))
		return binaryFunction(name, args[0], args[1]), true
	case "strip", "sort", "dir", "notdir", "basename", "suffix", "firstword", "lastword", "words":
		return unaryFunction(name, m.expand(text)), true
	case "wordlist":
		args := expanded(3)
		from, _ := strconv.Atoi(strings.TrimSpace(args[0]))
		to, err := strconv.Atoi(strings.TrimSpace(args[1]))
		if words := strings.Fields(args[2]); err == nil && from > 0 && to >= 0 && !hasGap(args[2]) {
			to = min(to, len(words))
			return strings.Join(words[min(from-1, to):to], " "), true
		}
		return unknown, true
	case "origin", "flavor", "join":
		m.expand(text)
		return unknown, true
	case "file", "guile", "let", "intcmp":
		refuse("the function %s is not followed", name)
	}
	return "", false
}

func (m *maker) isTrue(value string) bool {
	if value = strings.TrimSpace(value); hasGap(value) {
		return !m.world.choose(value + "=")
	}
	return value != ""
}

// substitute is patsubst. A word that ends in a gap is taken to match.
func (m *maker) substitute(from, to, list string) string {
	return eachWord(list, func(word string) string {
		stem, ok := matchPattern(from, word)
		if last, _ := utf8.DecodeLastRuneInString(word); !ok && isGap(last) {
			stem, ok = unknown, true
		}
		if !ok {
			return word
		}
		m.spend(len(to))
		return strings.Replace(to, "%", stem, 1)
	})
}

func binaryFunction(name, left, right string) string {
	switch {
	case name == "addprefix":
		return eachWord(right, func(word string) string { return left + word })
	case name == "addsuffix":
		return eachWord(right, func(word string) string { return word + left })
	case hasGap(left), hasGap(right) && (name == "findstring" || name == "word"):
		return unknown
	case name == "findstring":
		if strings.Contains(right, left) {
			return left
		}
		return ""
	case name == "word":
		n, _ := strconv.Atoi(strings.TrimSpace(left))
		if words := strings.Fields(right); n > 0 && n <= len(words) {
			return words[n-1]
		}
		return ""
	}
	return eachWord(right, func(word string) string {
		if hasGap(word) {
			return unknown
		}
		matches := slices.ContainsFunc(strings.Fields(left), func(pattern string) bool { _, ok := matchPattern(pattern, word); return ok })
		if matches == (name == "filter") {
			return word
		}
		return ""
	})
}

func unaryFunction(name, list string) string {
	words := strings.Fields(list)
	switch {
	case name == "strip":
		return strings.Join(words, " ")
	case name == "sort":
		slices.Sort(words)
		return strings.Join(slices.Compact(words), " ")
	case name == "words" && hasGap(list):
		return unknown
	case name == "words":
		return strconv.Itoa(len(words))
	case len(words) == 0:
		return ""
	case name == "firstword":
		return words[0]
	case name == "lastword":
		return words[len(words)-1]
	}
	return eachWord(list, func(word string) string {
		switch {
		case hasGap(fileOf(word)):
			return unknown
		case name == "dir":
			return dirOf(word)
		case name == "notdir":
			return fileOf(word)
		case name == "suffix":
			return filepath.Ext(word)
		}
		return strings.TrimSuffix(word, filepath.Ext(word))
	})
}

// eachWord maps the words of a list, and drops those that become empty.
func eachWord(list string, change func(string) string) string {
	var changed []string
	for _, word := range strings.Fields(list) {
		if word = change(word); word != "" {
			changed = append(changed, word)
		}
	}
	return strings.Join(changed, " ")
}

func dirOf(word string) string {
	if dir, _ := filepath.Split(word); dir != "" {
		return dir
	}
	return "./"
}

func fileOf(word string) string { return word[strings.LastIndex(word, "/")+1:] }

// splitArguments splits at the commas outside brackets, into at most limit parts if that is positive.
func splitArguments(text string, bracket byte, limit int) (args []string) {
	depth, start := 0, 0
	for i := 0; i < len(text) && len(args) != limit-1; i++ {
		switch {
		case text[i] == bracket:
			depth++
		case text[i] == closer(bracket):
			depth--
		case text[i] == ',' && depth == 0:
			args, start = append(args, text[start:i]), i+1
		}
	}
	return append(args, text[start:])
}
