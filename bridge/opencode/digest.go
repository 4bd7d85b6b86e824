package opencode

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"regexp"
	"sync"
)

// incidental matches what differs between two runs with the same result: how long a
// test took, when vitest started, and OpenCode's ids for a subagent and for the file with a long output.
var incidental = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(?:\d+(?:\.\d+)? ?(?:ms|s|secs?|seconds)|Start at +[\d:]+|(?:ses|tool|sh)_[0-9A-Za-z]{20,})\b`)
})

// maskedBytes bounds the output in which incidental text is looked for. OpenCode's own tools give at most 50 KB.
const maskedBytes = 64 << 10

// digest stands for a call's whole input and result. It is empty if the input is not known.
func (c toolCall) digest(status, output string) string {
	if c.input == nil {
		return ""
	}
	// A model words a call's description anew each time, and may put the fields in another order.
	input := []byte(c.input)
	if all := c.fields(); all != nil {
		if len(all) > 1 && (isShell(c.name) || all["prompt"] != nil) {
			delete(all, "description")
		}
		input, _ = json.Marshal(all) // It has just been read from JSON.
	}
	if len(output) <= maskedBytes {
		output = incidental().ReplaceAllLiteralString(output, "")
	}
	sum := sha256.New()
	for _, part := range [][]byte{[]byte(c.name), input, []byte(status), []byte(output)} {
		sum.Write(part)
		sum.Write([]byte{0})
	}
	return hex.EncodeToString(sum.Sum(nil)[:12])
}
