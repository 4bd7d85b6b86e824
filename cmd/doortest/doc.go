// Package doortest tests the ways into the bridge other than the chat, with real clients.
package doortest
