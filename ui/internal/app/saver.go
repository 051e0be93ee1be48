package app

import (
	"reflect"

	"spellcast/internal/settings"
	"spellcast/internal/settings/settingsfile"
)

// A saver writes the settings in the background whenever they change.
type saver struct {
	file  *settingsfile.File
	saved settings.Settings
	// writing is not nil while a write is under way.
	writing chan error
	failed  bool
}

// poll starts a write if one is due. It returns the first failure, and none after it.
func (s *saver) poll(prefs settings.Settings) (err error) {
	select {
	case err = <-s.writing:
		s.writing = nil
	default:
	}
	if s.writing == nil && !reflect.DeepEqual(prefs, s.saved) {
		writing := make(chan error, 1)
		s.writing, s.saved = writing, prefs
		go func() { writing <- s.file.Save(prefs) }()
	}
	if err == nil || s.failed {
		return nil
	}
	s.failed = true
	return err
}

// flush waits until the settings are written.
func (s *saver) flush(prefs settings.Settings) (err error) {
	if s.writing != nil {
		err, s.writing = <-s.writing, nil
	}
	if !reflect.DeepEqual(prefs, s.saved) {
		s.saved, err = prefs, s.file.Save(prefs)
	}
	if s.failed {
		return nil // the player has been told
	}
	return err
}
