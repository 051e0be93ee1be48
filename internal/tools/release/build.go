package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const mainPackage = "spellcast/cmd/spellcast"

// buildProgram compiles the game for a target, and returns the executable. Its bytes depend only on the source, the
// version and the release of Go.
func buildProgram(ctx context.Context, v version, t target) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "spellcast-release-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	program := filepath.Join(scratch, "program")
	ldflags := "-ldflags=-s -w -X main.release=" + string(v)
	cmd := goCommand(ctx, t, "build", "-trimpath", ldflags, "-o", program, mainPackage)
	cmd.Env = append(cmd.Env, "GOTMPDIR="+scratch) // An interrupted build does not remove its own temporary files.
	if _, err := commandOutput(cmd); err != nil {
		return nil, err
	}
	return os.ReadFile(program)
}

// goCommand returns a go command that builds for a target. It overrides the flags, the workspace and the processor
// level in the user's environment, since those would change the program.
func goCommand(ctx context.Context, t target, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Env = append(os.Environ(), "GOOS="+t.system.goos, "GOARCH="+t.arch, "CGO_ENABLED=0",
		"GOAMD64=v1", "GOARM64=v8.0", "GOFLAGS=-buildvcs=false", "GOWORK=off")
	return cmd
}

// commandOutput runs a command, and returns its standard output without surrounding space. If the command fails, the
// error includes its standard error.
func commandOutput(cmd *exec.Cmd) (string, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", strings.Join(cmd.Args, " "), err, bytes.TrimSpace(stderr.Bytes()))
	}
	return strings.TrimSpace(string(out)), nil
}
