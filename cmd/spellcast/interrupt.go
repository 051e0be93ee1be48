package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"
)

// errInterrupted is the error of a command that Ctrl+C or SIGTERM has cut short.
var errInterrupted = errors.New("interrupted")

// untilInterrupted returns the result of work, or errInterrupted as soon as the context ends. In that case work is
// still running, and ends with the process. It is for work that does not watch a context and has nothing to save.
func untilInterrupted(ctx context.Context, work func() error) error {
	result := make(chan error, 1)
	go func() { result <- work() }()
	select {
	case err := <-result:
		return err
	case <-ctx.Done():
		return errInterrupted
	}
}

// makeInterruptible makes a command run under untilInterrupted.
func makeInterruptible(cmd *cobra.Command) {
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return untilInterrupted(cmd.Context(), func() error { return run(cmd, args) })
	}
}
