package main

import (
	"fmt"
	"os"
)

// residentBytes returns the resident set size of this process, or 0 if it cannot be read.
func residentBytes() int64 {
	var totalPages, residentPages int64
	text, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(text), &totalPages, &residentPages)
	return residentPages * int64(os.Getpagesize())
}
