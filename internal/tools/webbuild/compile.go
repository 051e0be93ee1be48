package webbuild

import (
	"context"
	"os"
	"path/filepath"

	"spellcast/internal/tools/gocmd"
)

// MainPackage is the game's main package for a browser.
const MainPackage = "spellcast/cmd/spellcast-web"

// Compile returns a main package of this module as a WebAssembly program. Its bytes depend only on the source and
// the release of Go.
func Compile(ctx context.Context, mainPackage string) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "spellcast-web-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	overlay, err := writeWeightsOverlay(ctx, scratch)
	if err != nil {
		return nil, err
	}
	return gocmd.Browser.Build(ctx, mainPackage, "-ldflags=-s -w", "-overlay", overlay)
}

// ModuleRoot returns the root of the clone that the working directory is in.
func ModuleRoot(ctx context.Context) (string, error) {
	return gocmd.Browser.Run(ctx, "list", "-m", "-f", "{{.Dir}}")
}

// goSupportScript returns wasm_exec.js, which must come from the same release of Go as the program.
func goSupportScript(ctx context.Context) ([]byte, error) {
	root, err := gocmd.Browser.Run(ctx, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
}

// storageScript returns the script that gives the game a file system. It is kept beside the game's main package.
func storageScript(ctx context.Context) ([]byte, error) {
	dir, err := gocmd.Browser.Run(ctx, "list", "-f", "{{.Dir}}", MainPackage)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(dir, "storage.js"))
}
