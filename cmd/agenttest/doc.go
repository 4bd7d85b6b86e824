// Package agenttest holds the contract that each real OpenCode must meet
// through package opencode. Its tests need the build tag e2e.
package agenttest
