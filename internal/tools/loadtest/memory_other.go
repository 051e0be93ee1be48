//go:build !linux

package main

// residentBytes returns 0, because the resident set size is measured only on Linux.
func residentBytes() int64 { return 0 }

// peakResidentBytes returns 0, for the same reason.
func peakResidentBytes(int) int64 { return 0 }
