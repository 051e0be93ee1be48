// Command gobot is a bot for tests, to be built for WASI. It stabs at every turn. Its arguments can tell it to do
// something else after its first answer:
//
//	allocate    take memory until there is none
//	sleep       sleep for an hour
//	probe PATH  try to reach a file, the environment and sockets, and report the results on standard error
package main

import (
	"encoding/json"
	"fmt"
	"os"
	"syscall"
	"time"
)

type request struct {
	Question struct {
		ID    int
		Ask   struct{ Type string }
		Usual json.RawMessage
	}
}

func main() {
	requests := json.NewDecoder(os.Stdin)
	for first := true; ; first = false {
		var r request
		if requests.Decode(&r) != nil {
			return
		}
		answer := r.Question.Usual
		if r.Question.Ask.Type == "gestures" {
			answer = []byte(`{"gestures": {"left": "K", "right": "-"}}`)
		}
		fmt.Printf("{\"id\": %d, \"answer\": %s}\n", r.Question.ID, answer)
		if first && len(os.Args) > 1 {
			misbehave(os.Args[1], os.Args[2:])
		}
	}
}

func misbehave(mode string, args []string) {
	switch mode {
	case "allocate":
		var held [][]byte
		for {
			held = append(held, make([]byte, 16<<20))
		}
	case "sleep":
		time.Sleep(time.Hour)
	case "probe":
		probe(args[0])
	}
}

func probe(path string) {
	_, err := os.ReadFile(path)
	fmt.Fprintln(os.Stderr, "read:", err == nil)
	fmt.Fprintln(os.Stderr, "write:", os.WriteFile(path, nil, 0o600) == nil)
	_, err = os.ReadDir(".")
	fmt.Fprintln(os.Stderr, "list:", err == nil)
	fmt.Fprintln(os.Stderr, "environment:", os.Environ())
	// WASI cannot make a socket. A module can use only the sockets and folders that it is given as descriptors.
	var descriptors, sockets []int
	for fd := range 100 {
		if syscall.Fstat(fd, &syscall.Stat_t{}) == nil {
			descriptors = append(descriptors, fd)
		}
		if _, _, err := syscall.Accept(fd); err == nil {
			sockets = append(sockets, fd)
		}
	}
	fmt.Fprintln(os.Stderr, "descriptors:", descriptors)
	fmt.Fprintln(os.Stderr, "sockets:", sockets)
}
