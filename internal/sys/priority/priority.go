// Package priority lets a process give way to the machine's other work. Its functions also affect the processes that
// are started later, and do nothing if the system refuses.
package priority

// niceness is the priority on Unix. It leaves a process about a tenth of a core that an ordinary process also wants.
const niceness = 10

// Lower lowers the priority of this process.
func Lower() { lower() }

// LowerToIdle is like Lower. On Linux the process also gives up its core as soon as another wants it, and so gets
// almost no time while every core is busy.
func LowerToIdle() { lowerToIdle() }
