// Package ui is the game's window.
package ui

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/hajimehoshi/ebiten/v2"

	"spellcast/duel"
	"spellcast/internal/address"
	"spellcast/internal/host"
	"spellcast/internal/plain"
	"spellcast/internal/settings"
	"spellcast/netclient"
	"spellcast/themes"
	"spellcast/ui/internal/app"
	"spellcast/ui/internal/fonts"
	"spellcast/ui/internal/paint"
)

// Options says what the window opens on. With none of Bots, Address and Ticket, that is the menu.
type Options struct {
	// Bots starts a duel against computer players, one for each level named.
	Bots []string
	// Address joins the server there.
	Address string
	// Join says how. If its Name is empty, the one in the settings is used. That name is also for Bots.
	Join netclient.Options
	// Ticket takes a seat at a table on this desktop. Only the Spellcast that hosts it can make one.
	Ticket []byte
	// Seed is for the dice and the bots of the first duel here, and each later one's is one more. If it is nil, they are random.
	Seed *uint64
}

// opening checks the options, and returns what they have the app do.
func (o Options) opening() (func(*app.App), error) {
	if _, err := plain.Name(o.Join.Name); err != nil && o.Join.Name != "" {
		return nil, err
	}
	switch {
	case o.Ticket != nil:
		var ticket host.Ticket
		err := json.Unmarshal(o.Ticket, &ticket)
		return func(a *app.App) { a.Take(ticket) }, err
	case o.Address != "":
		_, err := address.Parse(o.Address)
		return func(a *app.App) {
			o.Join.Name = cmp.Or(o.Join.Name, a.Prefs.Name)
			a.Join(o.Address, o.Join)
		}, err
	case len(o.Bots) >= duel.MaxWizards:
		return nil, fmt.Errorf("a duel has room for %d bots, not %d", duel.MaxWizards-1, len(o.Bots))
	case len(o.Bots) > 0:
		places, err := host.Places(len(o.Bots)+1, o.Bots, nil)
		return func(a *app.App) { a.Play(cmp.Or(plain.Line(o.Join.Name), a.Prefs.Name), places) }, err
	default:
		return func(*app.App) {}, nil
	}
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
	open, err := options.opening()
	if err != nil {
		return nil, err
	}
	home, err := settings.Home()
	if err != nil {
		return nil, err
	}
	library, err := fonts.New(cacheDir(home))
	if err != nil {
		return nil, err
	}
	theme := themes.Default()
	program, _ := os.Executable() // without it, hosting fails and says so
	desktop := &host.Desktop{Home: home, Program: program, Dice: host.NewDice(options.Seed)}
	w := &window{done: ctx.Done(), theme: theme, fonts: library, painter: paint.New(theme, library), app: app.New(desktop, &theme.Palette, library)}
	open(w.app)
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
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowSizeLimits(leastWidth, leastHeight, -1, -1)
	ebiten.SetWindowSize(usualWidth, usualHeight)
	if monitor := ebiten.Monitor(); monitor != nil {
		// Leave room for the desktop's own bars, on a screen that has little.
		if width, height := monitor.Size(); width > 0 {
			ebiten.SetWindowSize(max(leastWidth, min(usualWidth, width)), max(leastHeight, min(usualHeight, height-80)))
		}
	}
	w.dress()
	ebiten.SetScreenClearedEveryFrame(false)

	err := ebiten.RunGame(game)
	if err != nil {
		err = fmt.Errorf("the window cannot be shown: %w", err)
	}
	return errors.Join(err, w.app.Close())
}
