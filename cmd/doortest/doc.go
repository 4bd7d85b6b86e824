// Package doortest tests the ways into the bridge other than the chat, with
// real clients, and that any report is fit for Telegram.
package doortest
