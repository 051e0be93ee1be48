package app

import (
	"spellcast/internal/solo/profile"
	"spellcast/ui/internal/backend"
)

// profileStore holds the window's copy of the player's profile, and saves each change to it in the background.
// Code may read the embedded Profile freely, but must change it only through update.
type profileStore struct {
	*profile.Profile
	store backend.Profile
	tasks *tasks
	nav   *navigator
	// onChange is called whenever the profile may have changed.
	onChange func()

	// waiting holds the changes that the store has not been given yet.
	waiting []profile.Change
	// isSyncing is true while the store is at work in the background.
	isSyncing bool
	// failureReported is true once the player has been told that a save failed.
	failureReported bool
}

func newProfileStore(store backend.Profile, t *tasks, nav *navigator) *profileStore {
	return &profileStore{Profile: &profile.Profile{}, store: store, tasks: t, nav: nav, onChange: func() {}}
}

// load reads the stored profile, and returns a notice for the player if something was wrong with it.
func (s *profileStore) load() (notice string) {
	*s.Profile, notice = s.store.LoadProfile()
	s.onChange()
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
	s.onChange()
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
	s.onChange()
}
