//go:build !js

package main

import (
	"fmt"
	"os"
)

func main() {
	fmt.Fprintln(os.Stderr, `spellcast-web runs only in a browser. Build it with "go tool buildweb".`)
	os.Exit(1)
}
