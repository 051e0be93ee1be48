package app

import (
	"spellcast/internal/net/clubclient"
	"spellcast/internal/net/clubwire"
)

// clubDuels opens a club's duels on the board: to play, to watch or to replay.
type clubDuels struct {
	*services
	// showHall shows the club's hall.
	showHall func()
	// client is nil unless the window is connected to a club.
	client *clubclient.Client
}

func newClubDuels(a *App) *clubDuels { return &clubDuels{services: a.services} }

func (c *clubDuels) setClient(client *clubclient.Client) { c.client = client }
func (c *clubDuels) onUpdate(clubclient.Update)          {}
func (c *clubDuels) onSignedOut()                        {}
func (c *clubDuels) play(clubwire.Duel)                  {}
func (c *clubDuels) watch(clubwire.Duel)                 {}
func (c *clubDuels) replay(int)                          {}
func (c *clubDuels) saveAll()                            {}
func (c *clubDuels) tick()                               {}
