package main

import (
	"fmt"
	"os"
	"strings"
)

// residentBytes returns the resident set size of this process, or 0 if it cannot be read.
func residentBytes() int64 {
	var totalPages, residentPages int64
	text, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(text), &totalPages, &residentPages)
	return residentPages * int64(os.Getpagesize())
}

// peakResidentBytes returns the largest resident set size that a process has had, or 0 if it cannot be read.
func peakResidentBytes(pid int) int64 {
	var kibibytes int64
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, value, _ := strings.Cut(string(text), "VmHWM:")
	_, _ = fmt.Sscan(value, &kibibytes)
	return kibibytes << 10
}
