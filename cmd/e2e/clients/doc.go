// Package clients tests how other programs reach the bridge: notices, MCP and ACP.
// It uses real clients.
package clients
