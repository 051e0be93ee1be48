// Package priority lets a process give way to the machine's other work.
package priority

// niceness is the priority on Unix. It leaves a process about a tenth of a core that an ordinary process also wants.
const niceness = 10

// Lower lowers the priority of this process, and of those that it starts later. It does nothing if the system refuses.
func Lower() { lower() }
