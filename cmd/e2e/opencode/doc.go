// Package opencode tests the adapter in bridge/opencode, and its plugin, against
// each pinned version of the real OpenCode. The tests take the place of the bridge.
package opencode
