package app

import "spellcast/ui/internal/backend"

// unfinishedDuels keeps track of the duels that the title screen can offer to continue.
type unfinishedDuels struct {
	*services
	// onChange receives the list, which is empty while a refresh is running.
	onChange func([]backend.UnfinishedDuel)
	// refreshed is closed when the latest refresh has finished. Each refresh waits for the one before it.
	refreshed chan struct{}
}

func (u *unfinishedDuels) refresh() { u.refreshAfter(func() {}) }

// refreshAfter runs change in the background, and then lists the unfinished duels again.
func (u *unfinishedDuels) refreshAfter(change func()) {
	previous := u.refreshed
	current := make(chan struct{})
	u.refreshed = current
	u.onChange(nil)
	u.tasks.startRequired(func() callback {
		if previous != nil {
			<-previous
		}
		change()
		duels := u.backend.Unfinished()
		close(current)
		return func() {
			if u.refreshed == current {
				u.onChange(duels)
			}
		}
	})
}
