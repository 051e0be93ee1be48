// Package ui is the game's window.
package ui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"

	"github.com/hajimehoshi/ebiten/v2"

	"spellcast/duel"
	"spellcast/internal/address"
	"spellcast/internal/bot"
	"spellcast/internal/plain"
	"spellcast/internal/settings"
	"spellcast/themes"
	"spellcast/ui/internal/app"
	"spellcast/ui/internal/fonts"
	"spellcast/ui/internal/paint"
)

// Options says what the window opens on. With neither Bots nor Address, that is the menu.
type Options struct {
	// Bots starts a duel against computer players, one for each level named.
	Bots []string
	// Address joins the server there, in the hackfest dialect if Hackfest is set.
	Address  string
	Hackfest bool
	// Name is the player's in that duel. If it is empty, the one in the settings is used.
	Name string
	// Seed is for the dice and the bots of the first duel on this desktop. Each later one's is one more.
	Seed uint64
}

func (o Options) check() (levels []bot.Level, err error) {
	if len(o.Bots) >= duel.MaxWizards {
		return nil, fmt.Errorf("a duel has room for %d bots, not %d", duel.MaxWizards-1, len(o.Bots))
	}
	for _, name := range o.Bots {
		level, levelErr := bot.ParseLevel(name)
		levels, err = append(levels, level), cmp.Or(err, levelErr)
	}
	if err == nil && o.Name != "" {
		_, err = plain.Name(o.Name)
	}
	if err == nil && o.Address != "" {
		_, err = address.Parse(o.Address)
	}
	return levels, err
}

// Run opens the window, and returns when the player closes it or the context
// ends. It must be called from the main goroutine, and only once in a process.
func Run(ctx context.Context, options Options) error {
	w, err := newWindow(ctx, options)
	if err != nil {
		return err
	}
	return w.run(w)
}

func newWindow(ctx context.Context, options Options) (*window, error) {
	levels, err := options.check()
	if err != nil {
		return nil, err
	}
	home, err := settings.Home()
	if err != nil {
		return nil, fmt.Errorf("there is nowhere to keep the settings; set SPELLCAST_HOME: %w", err)
	}
	library, err := fonts.New(cacheDir(home))
	if err != nil {
		return nil, err
	}
	theme := themes.Default()
	w := &window{done: ctx.Done(), theme: theme, fonts: library, painter: paint.New(theme, library), app: app.New(home, &theme.Palette, library, options.Seed)}
	switch name := cmp.Or(options.Name, w.app.Prefs.Name); {
	case options.Address != "":
		w.app.Join(options.Address, name, options.Hackfest)
	case len(levels) > 0:
		w.app.Play(name, levels, nil)
	}
	return w, nil
}

func cacheDir(home string) string {
	if cache, err := os.UserCacheDir(); err == nil && os.Getenv("SPELLCAST_HOME") == "" {
		return filepath.Join(cache, "spellcast")
	}
	return filepath.Join(home, "cache")
}

// run shows the window, with game standing in for it so that a benchmark can time its frames.
func (w *window) run(game ebiten.Game) error {
	ebiten.SetWindowTitle("Spellcast")
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowSizeLimits(leastWidth, leastHeight, -1, -1)
	ebiten.SetWindowSize(usualWidth, usualHeight)
	if monitor := ebiten.Monitor(); monitor != nil {
		// Leave room for the desktop's own bars, on a screen that has little.
		if width, height := monitor.Size(); width > 0 {
			ebiten.SetWindowSize(max(leastWidth, min(usualWidth, width)), max(leastHeight, min(usualHeight, height-80)))
		}
	}
	if icon, err := w.theme.Picture("wizard-1", 64, 64); err == nil {
		ebiten.SetWindowIcon([]image.Image{icon})
	}
	ebiten.SetScreenClearedEveryFrame(false)

	err := ebiten.RunGame(game)
	if err != nil {
		err = fmt.Errorf("the window cannot be shown: %w", err)
	}
	return errors.Join(err, w.app.Close())
}
