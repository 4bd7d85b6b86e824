// Package uitest drives the built dashboard and `kirohook up` in real tmux.
// Its tests need the build tag e2e.
package uitest
