//go:build !js

package yield

// Point lets the page run, if computations have had its thread for a few milliseconds.
func Point() {}

// Iteration is [Point] for a loop whose iterations are too short for a look at the clock in each. It takes the count of
// the iterations so far.
func Iteration(int) {}
