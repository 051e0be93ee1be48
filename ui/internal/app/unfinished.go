package app

import (
	"fmt"
	"slices"

	"spellcast/internal/game/narrate"
	"spellcast/internal/sys/safetext"
	"spellcast/ui/internal/backend"
)

// unfinishedDuels keeps track of the duels that the title screen can offer to continue.
type unfinishedDuels struct {
	*services
	// onChange receives the list, which is empty while a refresh is running.
	onChange func([]backend.UnfinishedDuel)
	// latest is the list from the latest refresh that has finished.
	latest []backend.UnfinishedDuel
	// refreshed is closed when the latest refresh has finished. Each refresh waits for the one before it.
	refreshed chan struct{}
	// unreported holds the errors of the unreadable tickets that the player has yet to be told of.
	unreported []error
	// reported holds the texts of the errors that the player has been told of, so that each is shown once in a run.
	reported map[string]bool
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
		unreadable := u.backend.UnreadableTickets()
		close(current)
		return func() {
			if u.refreshed == current {
				u.latest = duels
				u.onChange(duels)
				u.unreported = slices.DeleteFunc(unreadable, func(err error) bool { return u.reported[err.Error()] })
			}
		}
	})
}

// reportUnreadable opens a dialog that names the file of an unreadable ticket, if the player has yet to be told of one.
// Any others are only counted, since they are in the same folder.
func (u *unfinishedDuels) reportUnreadable() {
	if len(u.unreported) == 0 {
		return
	}
	text := safetext.Line(u.unreported[0].Error()) + ". The file is left as it is, and the menu cannot offer its duel."
	if others := len(u.unreported) - 1; others > 0 {
		text += fmt.Sprintf(" The same goes for %s in that folder.", narrate.Count(others, "other file"))
	}
	u.nav.notify("An unfinished duel", text)
	for _, err := range u.unreported {
		u.reported[err.Error()] = true
	}
	u.unreported = nil
}
