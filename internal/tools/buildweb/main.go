// Command buildweb builds the game for a browser, as a folder of static files.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"

	"github.com/spf13/pflag"

	"spellcast/internal/sys/webdir"
	"spellcast/internal/tools/webbuild"
)

const usage = `usage: go tool buildweb [--out FOLDER] [--quick]

Builds the game for a browser. "spellcast serve --web" and any static file host can serve the folder.

`

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:])
	stop()
	if err != nil && !errors.Is(err, pflag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "buildweb:", err)
		os.Exit(1)
	}
}

// run parses the command line, and writes the build that it asks for.
func run(ctx context.Context, args []string) error {
	flags := pflag.NewFlagSet("buildweb", pflag.ContinueOnError)
	outDir := flags.String("out", "", "the `folder` to write to (default "+webdir.InClone+", in the clone)")
	quick := flags.Bool("quick", false, "do not compress, which is quicker but makes the download six times as large")
	flags.Usage = func() { fmt.Print(usage, flags.FlagUsages()) }
	if err := flags.Parse(args); err != nil {
		return err
	}
	if flags.NArg() > 0 {
		return fmt.Errorf("%q is not a flag: name a folder with --out", flags.Arg(0))
	}
	if *outDir == "" {
		root, err := webbuild.ModuleRoot(ctx)
		if err != nil {
			return err
		}
		*outDir = filepath.Join(root, webdir.InClone)
	}
	if err := webbuild.PrepareFolder(*outDir); err != nil {
		return err
	}

	program, err := webbuild.Compile(ctx, webbuild.MainPackage)
	if err != nil {
		return err
	}
	compression := webbuild.Smallest
	if *quick {
		compression = webbuild.Quickest
	}
	site, err := webbuild.NewSite(ctx, program, compression)
	if err != nil {
		return err
	}
	if err := site.Write(*outDir); err != nil {
		return err
	}
	fmt.Printf("%s: %d files, of which a visit downloads %d bytes\n", *outDir, len(site), site.Size())
	return nil
}
