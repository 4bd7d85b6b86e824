//go:build e2e

package faults

import "testing"

func fillDisk(t *testing.T, _ int) (free func()) {
	t.Skip("only Linux can limit the files of a running process")
	return nil
}
