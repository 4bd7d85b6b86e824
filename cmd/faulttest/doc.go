// Package faulttest kills, freezes and starves the real programs, and checks
// that nothing is lost. A plain run takes a sample; -all runs every fault.
package faulttest
