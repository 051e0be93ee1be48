package main

import (
	"context"
	"fmt"
	"os"

	"spellcast/ui"
)

func main() {
	if err := ui.Run(context.Background(), ui.Options{}); err != nil {
		fmt.Fprintln(os.Stderr, "spellcast:", err)
		os.Exit(1)
	}
}
