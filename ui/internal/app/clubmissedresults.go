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

// resultCheck says whether the club is to be asked for the results that the player has missed.
type resultCheck struct {
	// isResultCheckDue is true from a sign-in or a reconnection until the club is asked.
	isResultCheckDue bool
	// checkResultsFrom is the player's ResultsUntil at that sign-in or reconnection.
	checkResultsFrom time.Time
}

// scheduleResultCheck has the window look for missed results, once the player's account has come.
func (c *club) scheduleResultCheck() {
	c.resultCheck = resultCheck{isResultCheckDue: true, checkResultsFrom: c.remembered.ResultsUntil}
}

// checkResultsIfDue asks for the player's latest finished duels, and passes on those that he has not been told of.
// The first check on a machine only notes the time of the latest duel, since older ones are no news.
func (c *club) checkResultsIfDue() {
	if !c.isResultCheckDue || c.duels.account == nil {
		return
	}
	c.isResultCheckDue = false
	session, from := c.remembered.Session, c.checkResultsFrom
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
			c.duels.onEnded(slices.DeleteFunc(page.Duels, isOld)...)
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
