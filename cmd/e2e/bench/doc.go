// Package bench measures the built binary with a real OpenCode, beside a bare
// relay. It reads /proc, so it runs on Linux. `make bench` runs it.
package bench
