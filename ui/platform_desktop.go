//go:build !js

package ui

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"

	"spellcast/internal/local"
	"spellcast/internal/settings/settingsfile"
	"spellcast/netclient"
	"spellcast/ui/internal/app"
	"spellcast/ui/internal/backend"
	"spellcast/ui/internal/backend/desktop"
)

// newPlatform returns the platform of Linux, Windows and macOS.
func newPlatform(options Options) (*platform, error) {
	home, err := settingsfile.Home()
	if err != nil {
		return nil, err
	}
	executable, _ := os.Executable() // Without the path, hosting fails later and says so.
	machine := &local.Machine{
		Home:       home,
		Executable: executable,
		Seeds:      local.NewSeeds(options.Seed),
		Override:   local.Override{Theme: options.Theme, Mute: options.Mute},
	}
	p := &platform{
		backend:        desktop.New(machine),
		executable:     executable,
		cacheDir:       cacheDir(home),
		reopenSilently: func(suspended app.Suspended) error { return machine.OpenWindow(silentHandover(suspended)) },
	}
	if options.Handover != nil {
		var handover local.Handover
		if err := json.Unmarshal(options.Handover, &handover); err != nil {
			return nil, err
		}
		machine.Override = handover.Override
		machine.Override.Mute = handover.Override.Mute || handover.AudioLost
		p.takeOver = func(a *app.App) { takeOver(a, machine, handover) }
	}
	p.overrides = app.Overrides(machine.Override)
	return p, nil
}

// cacheDir returns the system's cache directory for the game, unless SPELLCAST_HOME keeps everything in one place.
func cacheDir(home string) string {
	if cache, err := os.UserCacheDir(); err == nil && os.Getenv("SPELLCAST_HOME") == "" {
		return filepath.Join(cache, "spellcast")
	}
	return filepath.Join(home, "cache")
}

// takeOver has the app take the seat, or watch the table, that another process has handed over.
func takeOver(a *app.App, machine *local.Machine, handover local.Handover) {
	if ticket := handover.Ticket; ticket != nil {
		a.TakeSeat(desktop.PlacementOf(*ticket), func(ctx context.Context) (backend.TableConn, error) {
			return desktop.TakeSeat(ctx, machine, *ticket)
		})
	} else if handover.Address != "" {
		watch := netclient.Options{Name: handover.Name, Table: handover.Table, Password: handover.Password, Watch: true}
		a.Join(handover.Address, watch)
	}
	if handover.AudioLost {
		a.DisableAudio("The audio device has gone, so the window has been opened again without sound.")
	}
}

// silentHandover returns what a new window needs to replace a window that has lost its audio device.
func silentHandover(suspended app.Suspended) local.Handover {
	handover := local.Handover{
		Ticket:    desktop.TicketOf(suspended.Conn),
		Override:  local.Override(suspended.Overrides),
		AudioLost: true,
	}
	if suspended.Options.Watch {
		handover.Address = suspended.Address
		handover.Table = suspended.Options.Table
		handover.Name = suspended.Options.Name
		handover.Password = suspended.Options.Password
	}
	return handover
}
