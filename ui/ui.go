// Package ui is the game's window.
//
// This package only joins Ebitengine to the program in ui/internal/app, which holds every screen and runs without
// a display. What differs between systems is in the platform files.
package ui

import (
	"cmp"
	"context"
	"fmt"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/net/netaddr"
	"spellcast/internal/sys/safetext"
	"spellcast/netclient"
	"spellcast/ui/internal/app"
	"spellcast/ui/internal/backend"
)

// Options says what the window shows first. If Bots, Address, Replay and Handover are all empty, it shows the menu.
type Options struct {
	// Bots starts a duel against computer players, one for each level named.
	Bots []string
	// Rules names the rule set of that duel. It is empty for the classic rules.
	Rules duel.Rules
	// Address joins the server at that address.
	Address string
	// Join says how to join that server. Its Name is also the player's name in a duel against Bots. If the Name
	// is empty, the name in the settings is used.
	Join netclient.Options
	// Replay shows the saved duel or the script in that file.
	Replay string
	// Handover is what one Spellcast process passes to a window that it opens. Its format is private.
	Handover []byte
	// Theme is the name or the path of a theme to use instead of the theme in the settings.
	Theme string
	// Mute keeps the window silent.
	Mute bool
	// Seed is the seed of the dice and the bots in this window's first duel. Each later duel adds one to it.
	// If Seed is nil, every duel gets a random seed.
	Seed *uint64
}

// Run opens the window, and returns when the player closes it or the context ends. It must be called from the
// main goroutine, and only once in a process. Hosting and sound start the running program again as a child
// process, so they work only in the spellcast command itself.
func Run(ctx context.Context, options Options) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	w, err := newWindow(ctx, options)
	if err != nil {
		return err
	}
	return w.run(gameFor(w))
}

// A platform is what the window needs from the system that it runs on. Each platform file has a newPlatform.
type platform struct {
	backend   backend.Backend
	overrides app.Overrides
	// executable is the path of this program, which sound runs again to probe the audio device.
	executable string
	// cacheDir holds the index of the system's fonts, and the locks by which windows share the audio device.
	cacheDir string
	// takeOver carries on from the process that opened this window. It is nil without Options.Handover.
	takeOver func(*app.App)
	// reopenSilently opens a window with no sound, which carries on from a suspended app.
	reopenSilently func(app.Suspended) error
}

// firstAction checks the options, and returns the function that opens the app on the screen that they ask for.
func firstAction(options Options, p *platform) (func(*app.App), error) {
	if options.Join.Name != "" {
		if _, err := safetext.Name(options.Join.Name); err != nil {
			return nil, err
		}
	}
	playerName := func(a *app.App) string { return cmp.Or(options.Join.Name, a.Prefs.Name) }
	switch {
	case p.takeOver != nil:
		return p.takeOver, nil

	case options.Address != "":
		if _, err := netaddr.Parse(options.Address); err != nil {
			return nil, err
		}
		return func(a *app.App) {
			join := options.Join
			join.Name = playerName(a)
			a.Join(options.Address, join)
		}, nil

	case options.Replay != "":
		var seed uint64
		if options.Seed != nil {
			seed = *options.Seed
		}
		d, err := p.backend.OpenDuel(options.Replay, seed)
		if err != nil {
			return nil, err
		}
		return func(a *app.App) { a.Replay(d) }, nil

	case len(options.Bots) >= duel.MaxWizards:
		return nil, fmt.Errorf("a duel has room for %d bots, not %d", duel.MaxWizards-1, len(options.Bots))

	case len(options.Bots) > 0:
		seats, err := p.backend.ParseBots(options.Bots)
		if err != nil {
			return nil, err
		}
		ruleset, err := rulesets.Parse(options.Rules)
		if err != nil {
			return nil, err
		}
		return func(a *app.App) { a.Play(playerName(a), duel.Terms{Seats: seats, Rules: ruleset.Name()}) }, nil

	default:
		return (*app.App).StartAtMenu, nil
	}
}
