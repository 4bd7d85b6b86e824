// Package routes tests the three routes to Telegram, and that Telegram accepts
// any report. The tests that need a real OpenClaw gateway or Node have the build
// tag e2e. The others need only the fake Telegram, and run with the fast tests.
package routes
