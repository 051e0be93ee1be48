// Package detach starts a child process independently of its parent's terminal, and without a terminal window of
// its own. It exists only for Unix and Windows.
package detach
