// Command screenshots pictures every screen and popup of the real program, at six sizes, on a private X display.
// scripts/screenshots installs what it needs and runs it.
//
// It is under ui/internal, and not with the other tools, because it aims the pointer by the board's own layout.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"time"

	"github.com/spf13/pflag"

	"spellcast/internal/testutil/process"
)

func main() {
	var options pictureOptions
	pflag.StringVar(&options.theme, "theme", "default", "`name` or path of the theme to picture")
	pflag.DurationVar(&options.stillTime, "still", 1500*time.Millisecond,
		"`time` for which a window must be still before it is pictured; a busy machine needs more")
	pflag.DurationVar(&options.keyDelay, "key-delay", 240*time.Millisecond,
		"`time` between two keys; a busy machine needs more")
	pattern := pflag.String("only", "", "`regexp` that picks scenarios by name, such as duel-8/small")
	list := pflag.Bool("list", false, "print the names of the scenarios, and take no pictures")
	pflag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: screenshots [flags] FOLDER")
		pflag.PrintDefaults()
	}
	pflag.Parse()

	chosen, err := chooseScenarios(*pattern)
	switch {
	case err != nil:
	case *list:
		for _, s := range chosen {
			fmt.Println(s.name)
		}
	case pflag.NArg() != 1:
		pflag.Usage()
		os.Exit(2)
	default:
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
		options.dir = pflag.Arg(0)
		err = takePictures(ctx, chosen, options)
		stop()
		process.RemoveBinary()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "screenshots:", err)
		os.Exit(1)
	}
}

// chooseScenarios returns the scenarios whose names match a regular expression.
func chooseScenarios(pattern string) ([]scenario, error) {
	matcher, err := regexp.Compile(pattern)
	if err != nil {
		return nil, err
	}
	var chosen []scenario
	for _, s := range allScenarios() {
		if matcher.MatchString(s.name) {
			chosen = append(chosen, s)
		}
	}
	if len(chosen) == 0 {
		return nil, fmt.Errorf("no scenario matches %q; --list names them all", pattern)
	}
	return chosen, nil
}

// takePictures plays the scenarios one by one, and saves their pictures. A scenario that fails does not stop the
// others.
func takePictures(ctx context.Context, scenarios []scenario, options pictureOptions) error {
	if err := os.MkdirAll(options.dir, 0o750); err != nil {
		return err
	}
	var failures []error
	for _, s := range scenarios {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		fmt.Println(s.name)
		if err := play(ctx, s, options); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", s.name, err))
		}
	}
	return errors.Join(failures...)
}
