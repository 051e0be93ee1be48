// Package detach keeps a child process clear of its parent's terminal, and from showing one of its own.
package detach
