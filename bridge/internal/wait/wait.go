// Package wait holds the pause that ends with its context.
package wait

import (
	"context"
	"time"
)

// For waits for d to pass, and is false if the context ended first.
func For(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
