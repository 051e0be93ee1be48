package app

// This file holds how the player learns of the duels that have ended, or have been voided, while his window was closed,
// cut off or signed out.

import (
	"slices"
	"time"

	"spellcast/internal/net/clubwire"
)

// beforeAnyDuel is the ResultsUntil of a player who has finished no duel.
var beforeAnyDuel = time.Unix(0, 0).UTC()

// missedResults holds the state of the search for such duels.
type missedResults struct {
	// isSearchDue is true from a sign-in or a reconnection until the club is asked.
	isSearchDue bool
	// searchFrom is the player's ResultsUntil at that sign-in or reconnection.
	searchFrom time.Time
}

// scheduleResultSearch has the window look for missed results, once the player's account has come.
func (c *club) scheduleResultSearch() {
	c.missedResults = missedResults{isSearchDue: true, searchFrom: c.remembered.ResultsUntil}
}

// searchResultsIfDue asks for the player's latest finished duels, and passes on those that he has not been told of.
// The first search on a machine only notes where they end, since older duels are no news.
func (c *club) searchResultsIfDue() {
	if !c.isSearchDue || c.duels.account == nil {
		return
	}
	c.isSearchDue = false
	session, from := c.remembered.Session, c.searchFrom
	c.request(clubwire.ListFinished{}, func(reply clubwire.Message, _ error) {
		page, isListed := reply.(clubwire.Finished)
		if !isListed || session != c.remembered.Session {
			return
		}
		latest := beforeAnyDuel
		for _, d := range page.Duels {
			if d.SettledAt().After(latest) {
				latest = d.SettledAt()
			}
		}
		c.noteResultsUntil(latest)
		if !from.IsZero() {
			isOld := func(d clubwire.Duel) bool { return !d.SettledAt().After(from) }
			c.duels.onMissedEnds(slices.DeleteFunc(page.Duels, isOld))
		}
	})
}

// noteResultsUntil remembers that the player has been told of the duels that had ended by some time.
func (c *club) noteResultsUntil(until time.Time) {
	if !c.isSignedIn() || !until.After(c.remembered.ResultsUntil) {
		return
	}
	c.remembered.ResultsUntil = until
	session := c.remembered.Session
	c.save(func() error {
		_ = c.backend.RememberResultsUntil(session, until) // At worst, the player is told of a result twice.
		return nil
	})
}
