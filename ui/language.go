package ui

import "kirohook/bridge/locale"

// tr is the only way for words of our own to reach the screen. Its English must
// be a literal that bridge/internal/words lists, which a test there checks.
func tr(english string, args ...any) string { return locale.Say(english, args...) }
