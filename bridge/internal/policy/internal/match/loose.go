package match

import (
	"path"
	"slices"
	"strings"

	"kirohook/bridge/internal/tools"
)

const (
	// wrappers take a command in their words or on their input, in ways that tools.Unwrap may not follow.
	wrappers = " sh bash zsh dash ksh fish eval trap su sudo doas env xargs parallel find fd watch ssh docker podman kubectl tmux screen " +
		"script flock npx bunx concurrently nodemon entr hyperfine nix-shell alias "
	maxWrappers = 16
)

// Calls gives every command that may run behind a call. If the call is not
// understood, a command may start at any of its words.
func Calls(call []tools.Word, input tools.Word, understood bool) (all [][]string) {
	for range maxWrappers {
		words := make([]string, len(call))
		for i, word := range call {
			words[i] = word.Text
		}
		all = append(all, words)
		if !understood && len(words) > 0 && strings.Contains(wrappers, " "+path.Base(words[0])+" ") {
			all = append(all, tails(words)...)
			for _, text := range append(words[1:len(words):len(words)], input.Text) {
				if strings.ContainsAny(text, " \n") {
					all = append(all, Salvage(text)...)
				}
			}
		}
		var ok bool
		if call, ok = tools.Unwrap(call); !ok {
			break
		}
	}
	return all
}

// Salvage finds what may be commands in shell text that could not be followed.
func Salvage(text string) (all [][]string) {
	text = strings.NewReplacer("\\\n", "", `"`, "", `'`, "", `\`, "").Replace(text)
	for piece := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(";&|()`\n\r\x00", r) }) {
		all = append(all, tails(strings.Fields(piece))...)
	}
	return all
}

func tails(words []string) (all [][]string) {
	const maxWords = 64
	for i := range words {
		all = append(all, words[i:min(len(words), i+maxWords)])
	}
	return all
}

// Catches reports whether a deny or ask rule's pattern matches a call. The
// program may have any folder and letter case, the pattern's flags may stand
// anywhere, and the call may have other flags and further words.
func (c Command) Catches(call []string) bool {
	if len(c.terms) == 0 || len(call) == 0 {
		return false
	}
	if strings.HasPrefix(c.terms[0], "*") && Wildcard(strings.Join(c.terms, " "), strings.Join(call, " ")) {
		return true
	}
	if !Wildcard(strings.ToLower(path.Base(c.terms[0])), strings.ToLower(path.Base(call[0]))) ||
		strings.HasSuffix(c.terms[0], "/*") && !Wildcard("*"+path.Clean(c.terms[0]), call[0]) {
		return false
	}
	if Wildcard(strings.Join(c.terms[1:], " "), strings.Join(call[1:], " ")) {
		return true
	}
	var operands []string
	for _, term := range c.terms[1:] {
		if !isFlag(term) {
			operands = append(operands, term)
		} else if !hasFlag(call[1:], term) {
			return false
		}
	}
	return inOrder(operands, call[1:])
}

func isFlag(word string) bool { return len(word) > 1 && word[0] == '-' }

// hasFlag also finds -rf in -fr and in -r -f.
func hasFlag(args []string, flag string) bool {
	if slices.ContainsFunc(args, func(arg string) bool { return Wildcard(flag, arg) || strings.HasPrefix(arg, flag+"=") }) {
		return true
	}
	for _, letter := range flag[1:] {
		if letter == '-' || !slices.ContainsFunc(args, func(arg string) bool { return isFlag(arg) && arg[1] != '-' && strings.ContainsRune(arg, letter) }) {
			return false
		}
	}
	return true
}

// inOrder reports whether the operands start the call's. A word after a flag may be that flag's value, as in git -C web push.
func inOrder(operands, args []string) bool {
	reached := make([]bool, len(operands)+1)
	reached[0] = true
	for i := 0; ; i++ {
		for o, operand := range operands {
			reached[o+1] = reached[o+1] || reached[o] && operand == "*"
		}
		if reached[len(operands)] || i == len(args) {
			return reached[len(operands)]
		}
		arg := args[i]
		skippable := isFlag(arg) || strings.HasPrefix(arg, "+") || i > 0 && isFlag(args[i-1]) && !strings.Contains(args[i-1], "=")
		for o := len(operands) - 1; o >= 0; o-- {
			if reached[o] && !isFlag(arg) && (Wildcard(operands[o], arg) || Wildcard(path.Clean(operands[o]), path.Clean(arg))) {
				reached[o+1] = true
			}
			reached[o] = reached[o] && (skippable || operands[o] == "*")
		}
	}
}

// Types reports whether a call types into a terminal, where the text would run with no request.
func Types(call []string) bool {
	if len(call) == 0 {
		return false
	}
	name := strings.ToLower(path.Base(call[0]))
	return slices.ContainsFunc(call[1:], func(arg string) bool {
		switch name {
		case "tmux", "tmate", "byobu":
			// A word may hold further commands, with quotes and braces of their own.
			plain := strings.NewReplacer(`"`, "", `'`, "", `\`, "", ";", " ", "{", " ", "}", " ").Replace(arg)
			// tmux takes any start of a command's name that is not ambiguous.
			return slices.ContainsFunc(strings.Fields(plain), func(word string) bool {
				return word == "send" || word == "pasteb" || word == "pipep" || len(word) > 4 && strings.HasPrefix("send-keys", word) ||
					len(word) > 1 && (strings.HasPrefix("paste-buffer", word) || strings.HasPrefix("pipe-pane", word))
			})
		case "screen":
			return arg == "stuff" || arg == "paste"
		case "zellij", "wezterm", "kitty", "kitten":
			return arg == "write" || arg == "write-chars" || arg == "send-text" || arg == "send-key"
		case "xdotool", "ydotool":
			return arg == "type" || arg == "key"
		case "osascript":
			return strings.Contains(arg, "keystroke") || strings.Contains(arg, "do script") || strings.Contains(arg, "write text")
		}
		return false
	})
}
