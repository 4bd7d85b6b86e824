// Package routetest tests the three routes to Telegram, and that any report is
// fit to take them: against the Bot API stand-in, and with the tag e2e through
// a real OpenClaw gateway.
package routetest
