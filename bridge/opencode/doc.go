// Package opencode connects to running OpenCodes and turns what they say into
// state's values. Version 1 dials in through the plugin kiro-hook.js; version
// 2 is found by its service file and reached over HTTP.
package opencode
