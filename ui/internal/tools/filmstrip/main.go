// Filmstrip plays turns of a duel script on the game's own board, frame by frame on a clock of its own, and saves the
// frames. It needs a display, such as xvfb-run gives.
//
// For each script it writes NAME.png, a contact sheet of the stage, or with --frames a picture of the whole window for
// each frame. scripts/filmstrips runs it on a script for every family of spells.
package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/spf13/pflag"

	"spellcast/themes"
)

// options holds the command's flags.
type options struct {
	outDir        string
	theme         *themes.Theme
	width, height int
	turns         int
	interval      time.Duration
	writesFrames  bool
	isReduced     bool
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "filmstrip:", err)
		os.Exit(1)
	}
}

func run() error {
	var o options
	pflag.StringVar(&o.outDir, "out", ".", "the `folder` to write to")
	themeName := pflag.String("theme", "default", "a built-in theme, or the path of one")
	pflag.IntVar(&o.width, "width", 1280, "the width of the window")
	pflag.IntVar(&o.height, "height", 800, "the height of the window")
	pflag.IntVar(&o.turns, "turns", 1, "how many of the script's last sets of gestures to play")
	pflag.DurationVar(&o.interval, "interval", 150*time.Millisecond, "the time between two frames")
	pflag.BoolVar(&o.writesFrames, "frames", false, "write each frame of the whole window, in place of a contact sheet")
	pflag.BoolVar(&o.isReduced, "reduced-motion", false, "play with reduced motion")
	pflag.Parse()

	var err error
	o.theme, err = themes.Shelf("").Load(*themeName)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(o.outDir, 0o750); err != nil {
		return err
	}
	return ebiten.RunGame(oneFrameGame(func() error {
		for _, path := range pflag.Args() {
			if err := saveScript(path, o); err != nil {
				return err
			}
		}
		return nil
	}))
}

// saveScript records one script, and writes its contact sheet or its frames.
func saveScript(path string, o options) error {
	clip, err := record(path, o)
	if err != nil {
		return err
	}
	stem := filepath.Join(o.outDir, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	if o.writesFrames {
		return writeFrames(stem, clip.frames)
	}
	return writeContactSheet(stem+".png", clip.frames, clip.stage)
}

// A oneFrameGame is an [ebiten.Game] that calls a function and ends. Ebitengine can draw only while a game runs.
type oneFrameGame func() error

func (g oneFrameGame) Update() error {
	if err := g(); err != nil {
		return err
	}
	return ebiten.Termination
}

func (oneFrameGame) Draw(*ebiten.Image) {}

func (oneFrameGame) Layout(width, height int) (int, int) { return width, height }
