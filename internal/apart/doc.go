// Package apart keeps a child process clear of its parent's terminal, and of any console of its own.
package apart
