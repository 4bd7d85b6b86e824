// Package setup tests set-up, doctor and uninstall in the built binary, against
// the real OpenCode and OpenClaw.
package setup
