// Command release builds the archives in which Spellcast is distributed. It must run in the module's root, which
// scripts/release sees to.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/spf13/pflag"
)

const usage = `usage: scripts/release [--out FOLDER] [--version VERSION] [--quick] [--club-only-for TARGET]
                       [TARGET]...

Builds an archive for each target, and SHA256SUMS for those archives.
A target is linux, windows or darwin (macOS), alone or followed by /amd64 or /arm64. With none, all six are built.

`

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	err := run(ctx, os.Args[1:])
	if err != nil && ctx.Err() != nil {
		err = errors.New("interrupted, so no archive was written")
	}
	stop()
	if err != nil && !errors.Is(err, pflag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

// run parses the command line, and builds the archives that it asks for.
func run(ctx context.Context, args []string) error {
	flags := pflag.NewFlagSet("release", pflag.ContinueOnError)
	outDir := flags.String("out", "", "the `folder` to write to (default dist, in the checkout)")
	versionText := flags.String("version", "", "the `version`, such as v1.2.0 (default what git describe says)")
	isQuick := flags.Bool("quick", false, "build sooner, with less compression and optimisation, for a trial")
	clubTarget := flags.String("club-only-for", "", "build spellcast-club only for this `target`, for a quicker trial")
	callerDir := flags.String("called-from", "", "the folder that --out is relative to")
	_ = flags.MarkHidden("called-from") // MarkHidden fails only for a flag that does not exist.
	flags.Usage = func() { fmt.Print(usage, flags.FlagUsages()) }
	if err := flags.Parse(args); err != nil {
		return err
	}
	targets, err := parseTargets(flags.Args())
	if err != nil {
		return err
	}
	if flags.Changed("club-only-for") {
		if err := limitClub(targets, *clubTarget); err != nil {
			return err
		}
	}
	if !flags.Changed("version") {
		*versionText, err = describeCheckout(ctx, ".")
		if err != nil {
			return err
		}
	}
	v, err := parseVersion(*versionText)
	if err != nil {
		return err
	}
	if *outDir == "" {
		*outDir = "dist"
	} else if !filepath.IsAbs(*outDir) {
		*outDir = filepath.Join(*callerDir, *outDir)
	}
	effort := fullEffort
	if *isQuick {
		effort = quickEffort
	}
	return writeRelease(ctx, v, targets, effort, *outDir)
}
