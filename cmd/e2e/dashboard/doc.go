// Package dashboard tests the built dashboard and `kirohook up` in real tmux.
package dashboard
