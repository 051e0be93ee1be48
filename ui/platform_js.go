package ui

import (
	"errors"

	"spellcast/internal/local"
	"spellcast/ui/internal/app"
	"spellcast/ui/internal/backend/browser"
)

// newPlatform returns the platform of a web page.
func newPlatform(options Options) (*platform, error) {
	return &platform{
		backend:        browser.New(local.NewSeeds(options.Seed)),
		overrides:      app.Overrides{Theme: options.Theme, Mute: options.Mute},
		reopenSilently: func(app.Suspended) error { return errors.New("the browser's audio has failed") },
	}, nil
}
