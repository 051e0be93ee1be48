// Package detach starts a child process independently of its parent's terminal, and without a terminal window of
// its own.
package detach
