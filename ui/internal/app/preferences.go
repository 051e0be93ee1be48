package app

import (
	"cmp"
	"reflect"

	"spellcast/internal/settings"
	"spellcast/ui/internal/backend"
	"spellcast/ui/internal/screens"
)

// Overrides are settings from the command line. Each holds until the player changes that setting, and is never saved.
type Overrides struct {
	// Theme is the ID or the path of a theme, or empty for the theme in the settings.
	Theme string
	Mute  bool
}

// preferences holds the player's settings with their overrides, and saves the settings whenever they change.
type preferences struct {
	*settings.Settings
	overrides Overrides
	store     backend.Settings

	// saved is the value that was last loaded or handed to the store.
	saved settings.Settings
	// saving receives the result of the save in progress. It is nil if there is none.
	saving chan error
	// failureReported is true once the player has been told that a save failed.
	failureReported bool
}

// load reads the stored settings, and returns a notice for the player if something was wrong with them.
func (p *preferences) load() (notice string) {
	*p.Settings, notice = p.store.LoadSettings()
	p.saved = *p.Settings
	return notice
}

func (p *preferences) themeName() string { return cmp.Or(p.overrides.Theme, p.Theme) }

func (p *preferences) setTheme(name string) {
	p.Theme = name
	p.overrides.Theme = ""
}

func (p *preferences) isMuted() bool { return p.Mute || p.overrides.Mute }

func (p *preferences) setMuted(mute bool) {
	p.Mute = mute
	p.overrides.Mute = false
}

// leaveFullscreen turns full screen off for this window, without that change causing a save.
func (p *preferences) leaveFullscreen() {
	p.Fullscreen = false
	p.saved.Fullscreen = false
}

func (p *preferences) hasChanged() bool { return !reflect.DeepEqual(*p.Settings, p.saved) }

// saveIfChanged starts a save in the background if one is due. It returns the error of the first save that
// fails, and nil ever after, so that the player is told only once.
func (p *preferences) saveIfChanged() error {
	var err error
	select {
	case err = <-p.saving:
		p.saving = nil
	default:
	}
	if p.saving == nil && p.hasChanged() {
		snapshot := *p.Settings
		result := make(chan error, 1)
		p.saved = snapshot
		p.saving = result
		go func() { result <- p.store.SaveSettings(snapshot) }()
	}
	if err == nil || p.failureReported {
		return nil
	}
	p.failureReported = true
	return err
}

// flush waits until the store has been given the latest settings. It returns a failure only if the player has not been
// told of one.
func (p *preferences) flush() error {
	var err error
	if p.saving != nil {
		err = <-p.saving
		p.saving = nil
	}
	if p.hasChanged() {
		p.saved = *p.Settings
		err = p.store.SaveSettings(p.saved)
	}
	if p.failureReported {
		return nil
	}
	return err
}

// openSettings opens the settings dialog.
func openSettings(s *services) {
	dialog := &screens.Settings{
		Prefs:       s.prefs.Settings,
		ChooseTheme: s.themeLoader.choose,
		Muted:       s.prefs.isMuted,
		SetMuted:    s.prefs.setMuted,
		PlaySample:  func() { s.audio.play("pick", false) },
		NoDevice:    &s.audio.noDevice,
		IsBrowser:   s.browser != nil,
		Done: func() {
			s.nav.closeTop()
			s.themeLoader.setGallery(nil)
		},
	}
	s.nav.open(dialog)
	s.themeLoader.setGallery(dialog)
}
