// Package cli holds what the command lines of spellcast and spellcast-club have in common.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"spellcast/internal/sys/safetext"
)

// MaxConfigSize is the largest size, in bytes, of the file that --config names.
const MaxConfigSize = 64 << 10

// ErrReported makes a command fail with no further message, since the command has already said what went wrong.
var ErrReported = errors.New("reported")

// Main calls execute with the program's arguments, and with a context that an interrupt or SIGTERM ends.
// If execute fails, Main prints the error after the program's name, and exits with status 1.
func Main(name string, execute func(ctx context.Context, args []string) error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// Stop catching signals after the first, so that a second one ends a command that is slow to stop.
	context.AfterFunc(ctx, stop)
	err := execute(ctx, os.Args[1:])
	stop()
	if err != nil {
		if !errors.Is(err, ErrReported) {
			fmt.Fprintln(os.Stderr, name+":", safetext.Line(err.Error()))
		}
		os.Exit(1)
	}
}

// Version returns what --version prints: the release if there is one, or else the version that Go has recorded.
func Version(release string) string {
	if release != "" {
		return release
	}
	// In a git clone, Go takes the module's version from the tag or the commit, with "+dirty" if files have changed.
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" && build.Main.Version != "(devel)" {
		return build.Main.Version
	}
	return "unknown (built from source, with no commit recorded)"
}
