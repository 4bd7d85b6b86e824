// Package setuptest drives set-up, doctor and uninstall in the built binary,
// against the real OpenCode and OpenClaw. Its tests carry the build tag e2e.
package setuptest
