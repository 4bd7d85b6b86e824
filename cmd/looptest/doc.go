// Package looptest plays whole stories through the built binary, real
// OpenCodes in tmux and a real OpenClaw gateway.
package looptest
