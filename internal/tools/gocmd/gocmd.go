// Package gocmd runs the go command for the tools that build the game for other platforms.
package gocmd

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// A Platform is what the go command builds for, as its GOOS and GOARCH name it.
type Platform struct{ OS, Arch string }

// Browser is the platform of the browser build.
var Browser = Platform{OS: "js", Arch: "wasm"}

// Command returns a go command for the platform. It overrides the flags, the workspace and the processor level in the
// user's environment, since those would change the program.
func (p Platform) Command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Env = append(os.Environ(), "GOOS="+p.OS, "GOARCH="+p.Arch, "CGO_ENABLED=0",
		"GOAMD64=v1", "GOARM64=v8.0", "GOWASM=", "GOFLAGS=-buildvcs=false", "GOWORK=off")
	return cmd
}

// Run runs a go command for the platform, and returns its [Output].
func (p Platform) Run(ctx context.Context, args ...string) (string, error) {
	return Output(p.Command(ctx, args...))
}

// Build compiles a main package for the platform, and returns the executable. Its bytes depend only on the source, the
// flags and the release of Go.
func (p Platform) Build(ctx context.Context, mainPackage string, flags ...string) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "spellcast-build-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	program := filepath.Join(scratch, "program")
	cmd := p.Command(ctx, "build", "-trimpath", "-o", program)
	cmd.Args = append(cmd.Args, flags...)
	cmd.Args = append(cmd.Args, mainPackage)
	cmd.Env = append(cmd.Env, "GOTMPDIR="+scratch) // An interrupted build does not remove its own temporary files.
	if _, err := Output(cmd); err != nil {
		return nil, err
	}
	return os.ReadFile(program)
}

// Output runs any command, and returns its standard output without surrounding space. If the command fails, the error
// includes its standard error.
func Output(cmd *exec.Cmd) (string, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", strings.Join(cmd.Args, " "), err, bytes.TrimSpace(stderr.Bytes()))
	}
	return strings.TrimSpace(string(out)), nil
}
