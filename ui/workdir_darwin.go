package ui

import (
	"os"
	"path/filepath"
	"strings"
)

// Inside an application bundle, Ebitengine moves to the bundle's Resources folder when its packages are initialised,
// which would break every relative path in a command line. This function runs later, and returns to the shell's folder.
func init() {
	current, _ := os.Getwd()
	shellFolder := os.Getenv("PWD")
	if strings.HasSuffix(current, ".app/Contents/Resources") && filepath.IsAbs(shellFolder) {
		_ = os.Chdir(shellFolder) // If that folder has gone, a relative path fails with an error of its own.
	}
}
