package app

import (
	"spellcast/internal/solo/profile"
	"spellcast/ui/internal/backend"
	"spellcast/ui/internal/screens"
)

// profileStore holds the window's copy of the player's profile, and saves each change to it in the background.
// Code may read the embedded Profile freely, but every change to it must go through update or save.
type profileStore struct {
	*profile.Profile
	store backend.Backend
	tasks *tasks
	nav   *navigator

	// waiting holds the changes that the store has not been given yet.
	waiting []profile.Change
	// isSyncing is true while the store is at work in the background.
	isSyncing bool
	// failureReported is true once the player has been told that a save failed.
	failureReported bool
}

func newProfileStore(store backend.Backend, t *tasks, nav *navigator) *profileStore {
	return &profileStore{Profile: &profile.Profile{}, store: store, tasks: t, nav: nav}
}

// load reads the stored profile, and returns a notice for the player if something was wrong with it.
func (s *profileStore) load() (notice string) {
	*s.Profile, notice = s.store.LoadProfile()
	s.store.SetFigure(s.Figure)
	return notice
}

// update applies a change to the window's copy at once, and to the stored profile in the background.
func (s *profileStore) update(change profile.Change) {
	change(s.Profile)
	s.save(change)
}

// save is like update, for a change that the window's copy has already had.
func (s *profileStore) save(change profile.Change) {
	s.waiting = append(s.waiting, change)
	s.sync()
	s.store.SetFigure(s.Figure)
}

// sync gives the waiting changes to the store, and takes up whatever other windows have saved.
func (s *profileStore) sync() {
	if s.isSyncing {
		return
	}
	changes := s.waiting
	s.waiting = nil
	s.isSyncing = true
	s.tasks.startRequired(func() callback {
		stored, err := s.store.UpdateProfile(changes...)
		return func() { s.finishSync(stored, err) }
	})
}

// finishSync replaces the window's copy with the stored profile, plus any changes that were made meanwhile.
func (s *profileStore) finishSync(stored profile.Profile, err error) {
	s.isSyncing = false
	*s.Profile = stored
	for _, change := range s.waiting {
		change(s.Profile)
	}
	if len(s.waiting) > 0 {
		s.sync()
	}
	if err != nil && !s.failureReported {
		s.failureReported = true
		s.nav.notifyError("Your profile", err)
	}
	s.store.SetFigure(s.Figure)
}

// openProfile opens the profile's dialog.
func openProfile(s *services) {
	dialog := screens.NewProfile(s.profile.Profile, s.prefs.Settings)
	dialog.PickFigure = func(name string) { s.profile.update(func(p *profile.Profile) { p.Figure = name }) }
	dialog.Back = s.nav.closeTop
	s.nav.open(dialog)
}
