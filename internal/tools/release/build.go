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

// build returns the program. Its bytes depend only on the source, the version and the release of Go.
func build(ctx context.Context, v version, t target) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "spellcast-release-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	program := filepath.Join(scratch, "program")
	cmd := goFor(ctx, t, "build", "-trimpath", "-ldflags=-s -w -X main.release="+string(v), "-o", program, mainPackage)
	cmd.Env = append(cmd.Env, "GOTMPDIR="+scratch) // an interrupted build leaves its work behind
	if _, err := output(cmd); err != nil {
		return nil, err
	}
	return os.ReadFile(program)
}

// goFor returns the go command for a target, without the builder's own flags or his choice of processor.
func goFor(ctx context.Context, t target, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Env = append(os.Environ(), "GOOS="+t.system.goos, "GOARCH="+t.arch, "CGO_ENABLED=0",
		"GOAMD64=v1", "GOARM64=v8.0", "GOFLAGS=-buildvcs=false", "GOWORK=off")
	return cmd
}

// output returns what a command prints. Its error holds the command's own complaint.
func output(cmd *exec.Cmd) (string, error) {
	var complaint bytes.Buffer
	cmd.Stderr = &complaint
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", strings.Join(cmd.Args, " "), err, bytes.TrimSpace(complaint.Bytes()))
	}
	return strings.TrimSpace(string(out)), nil
}
