// Package sisyphus tests KiroHook beside the real oh-my-opencode, whose agent is Sisyphus.
// Its tests take turns in one OpenCode, each in a session of its own.
package sisyphus
