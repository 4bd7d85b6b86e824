// An empty Go program, to compare start-up times with.
package main

func main() {}
