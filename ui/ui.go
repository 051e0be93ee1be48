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
	"spellcast/internal/local"
	"spellcast/internal/net/netaddr"
	"spellcast/internal/settings/settingsfile"
	"spellcast/internal/solo/replay/replayfile"
	"spellcast/internal/sys/safetext"
	"spellcast/netclient"
	"spellcast/sound"
	"spellcast/ui/internal/app"
	"spellcast/ui/internal/fonts"
	"spellcast/ui/internal/render"
)

// Options says what the window opens on. With none of Bots, Address, Replay and Handover, that is the menu.
type Options struct {
	// Bots starts a duel against computer players, one for each level named.
	Bots []string
	// Address joins the server there.
	Address string
	// Join says how. If its Name is empty, the one in the settings is used. That name is also for Bots.
	Join netclient.Options
	// Replay shows the saved duel or the script in that file.
	Replay string
	// Handover is what one Spellcast passes to a window that it opens. Its form is private.
	Handover []byte
	// Theme is the name or the path of one to use in place of that in the settings, and Mute keeps the window silent.
	Theme string
	Mute  bool
	// Seed is for the dice and the bots of the first duel here, and each later one's is one more. If it is nil, they are random.
	Seed *uint64
}

// opening checks the options, and returns what they have the app do.
func (o *Options) opening() (func(*app.App), error) {
	if _, err := safetext.Name(o.Join.Name); err != nil && o.Join.Name != "" {
		return nil, err
	}
	switch {
	case o.Handover != nil:
		var h local.Handover
		err := json.Unmarshal(o.Handover, &h)
		o.Theme, o.Mute = h.Override.Theme, h.Override.Mute || h.Deaf
		return func(a *app.App) { a.TakeOver(h) }, err
	case o.Address != "":
		_, err := netaddr.Parse(o.Address)
		return func(a *app.App) {
			o.Join.Name = cmp.Or(o.Join.Name, a.Prefs.Name)
			a.Join(o.Address, o.Join)
		}, err
	case o.Replay != "":
		d, err := replayfile.OpenToWatch(o.Replay, *cmp.Or(o.Seed, new(uint64)))
		return func(a *app.App) { a.Replay(d) }, err
	case len(o.Bots) >= duel.MaxWizards:
		return nil, fmt.Errorf("a duel has room for %d bots, not %d", duel.MaxWizards-1, len(o.Bots))
	case len(o.Bots) > 0:
		places, err := local.Places(len(o.Bots)+1, o.Bots, nil)
		return func(a *app.App) { a.Play(cmp.Or(o.Join.Name, a.Prefs.Name), places) }, err
	default:
		return (*app.App).Welcome, nil
	}
}

// Run opens the window, and returns when the player closes it or the context
// ends. It must be called from the main goroutine, and only once in a process. Hosting and sound
// start the running program again, and so work only in spellcast itself.
func Run(ctx context.Context, options Options) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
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
	home, err := settingsfile.Home()
	if err != nil {
		return nil, err
	}
	library, err := fonts.New(cacheDir(home))
	if err != nil {
		return nil, err
	}
	program, _ := os.Executable() // without it, hosting fails and says so
	desktop := &local.Machine{Home: home, Executable: program, Seeds: local.NewSeeds(options.Seed), Override: local.Override{Theme: options.Theme, Mute: options.Mute}}
	w := &window{
		done: ctx.Done(), desktop: desktop, fonts: library, painter: render.New(library), app: app.New(desktop, library),
		speaker: sound.NewPlayer(ctx, program, cacheDir(home)),
	}
	w.noDevice = w.speaker.NoDevice()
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

	// The class is how a desktop matches the window to spellcast.desktop, and so to its name and icon.
	err := ebiten.RunGameWithOptions(game, &ebiten.RunGameOptions{X11ClassName: "Spellcast", X11InstanceName: "spellcast"})
	if sound.IsDeviceLost(err) { // a process has only one window, so another must take its place
		handover := w.app.HandOver()
		handover.Deaf = true
		return errors.Join(w.app.Close(), w.desktop.OpenWindow(handover))
	}
	if err != nil {
		err = fmt.Errorf("the window cannot be shown: %w", err)
	}
	return errors.Join(err, w.app.Close())
}
