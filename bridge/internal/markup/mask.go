package markup

import (
	"regexp"
	"sync"
)

var shapes = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(sk-|gh[pousr]_)[A-Za-z0-9_-]{20,}`)
})

// Mask hides literals that are shaped like secrets.
func Mask(s string) string { return shapes().ReplaceAllString(s, "${1}•••") }
