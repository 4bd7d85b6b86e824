// Package upgrade tests today's code against the last released commit: today's
// binary takes over from the released one, and the check of the Go API works.
package upgrade
