// Package filelock has exclusive locks that are named by paths, and that end with the process that holds them. In a
// browser, each tab counts as a process.
package filelock
