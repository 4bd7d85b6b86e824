// Package faults kills and freezes the real programs, cuts their network and
// fills their disk, and checks that nothing is lost. A plain run takes a sample,
// and the flag -all runs every fault.
package faults
