package webbuild

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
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
	program := filepath.Join(scratch, "program.wasm")
	_, err = runGo(ctx, "build", "-trimpath", "-ldflags=-s -w", "-overlay", overlay, "-o", program, mainPackage)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(program)
}

// ModuleRoot returns the root of the clone that the working directory is in.
func ModuleRoot(ctx context.Context) (string, error) {
	return runGo(ctx, "list", "-m", "-f", "{{.Dir}}")
}

// goSupportScript returns wasm_exec.js, which must come from the same release of Go as the program.
func goSupportScript(ctx context.Context) ([]byte, error) {
	root, err := runGo(ctx, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
}

// storageScript returns the script that gives the game a file system. It is kept beside the game's main package.
func storageScript(ctx context.Context) ([]byte, error) {
	dir, err := runGo(ctx, "list", "-f", "{{.Dir}}", MainPackage)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(dir, "storage.js"))
}

// runGo runs the go command for a browser, and returns its output. It overrides whatever in the user's environment
// would change the program.
func runGo(ctx context.Context, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Env = append(os.Environ(),
		"GOOS=js", "GOARCH=wasm", "GOWASM=", "CGO_ENABLED=0", "GOFLAGS=-buildvcs=false", "GOWORK=off")
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", strings.Join(cmd.Args, " "), err, bytes.TrimSpace(stderr.Bytes()))
	}
	return strings.TrimSpace(string(out)), nil
}
