package app

import (
	"errors"
	"slices"
	"time"

	"spellcast/duel"
	"spellcast/internal/net/netaddr"
	"spellcast/netclient"
	"spellcast/ui/internal/backend"
	"spellcast/ui/internal/screens"
)

// An invitation is one opening of a table's link, which ends when the player has a seat, watches or leaves.
type invitation struct {
	*connector
	// link never asks to watch, since the player chooses that on the screen.
	link   netaddr.Link
	screen *screens.Invitation
	// opening counts the times that the screen has been opened. Only the latest opening goes on fetching the table.
	opening int
	// triedTickets holds the IDs of the tickets that have failed to take a seat back.
	triedTickets []string
	// wasNameRefused is true once a name has been in use. The next only stands in for the player's own.
	wasNameRefused bool
}

// OpenLink shows the table that a link leads to, and lets the player take a seat there or watch. If he has a seat there
// already, he goes straight back to it. A link that names no table, or cannot be read, opens the join dialog.
func (a *App) OpenLink(link string) { a.connector.openLink(link) }

func (c *connector) openLink(text string) {
	link, err := netaddr.ParseLink(text)
	if err != nil || link.Table == 0 && !link.IsReplay() {
		c.openJoinDialogWith(text, netclient.Options{Name: c.chosenName()}, err)
		return
	}
	c.clubDuels.followLink(link, func() { c.openInvitation(link) })
}

func (c *connector) openInvitation(link netaddr.Link) {
	v := &invitation{connector: c, link: link, screen: screens.NewInvitation(link, c.chosenName())}
	v.link.Watch = false
	v.screen.Enter = v.enter
	v.screen.Back = c.nav.closeTop
	if s := c.activity.session; s != nil && s.isAtTableOf(link) {
		return
	}
	c.activity.confirmFollowingLink(func() {
		c.activity.leave()
		c.nav.showPage(nil)
		v.open()
	})
}

// open shows the screen, and starts to fetch the table.
func (v *invitation) open() {
	v.opening++
	v.nav.open(v.screen)
	v.refreshAfter(0)
}

// refreshAfter fetches the table after a delay, and goes on doing so at intervals while the screen is open.
func (v *invitation) refreshAfter(delay time.Duration) {
	opening := v.opening
	v.tasks.start(func() callback {
		time.Sleep(delay)
		listing, err := v.backend.ListTables(v.tasks.ctx, v.link.String(), "")
		unfinished := v.backend.Unfinished()
		return func() {
			if opening != v.opening || !v.nav.isOpen(v.screen) {
				return
			}
			isServerUp := err == nil || errors.Is(err, netclient.ErrPassword) // A ticket needs no password.
			if i := slices.IndexFunc(unfinished, v.isUntriedSeat); i >= 0 && isServerUp {
				v.returnToSeat(unfinished[i])
				return
			}
			v.show(listing, err)
			if !v.screen.IsClosed() && !errors.Is(err, netclient.ErrPassword) {
				v.refreshAfter(lobbyRefreshInterval)
			}
		}
	})
}

// show puts the link's table on the screen, or else the reason why the server has not listed it.
func (v *invitation) show(listing netclient.Lobby, err error) {
	v.screen.ListErr = err
	i := slices.IndexFunc(listing.Tables, func(table duel.Table) bool { return table.ID == v.link.Table })
	switch {
	case i >= 0:
		v.screen.Table = listing.Tables[i]
	case err == nil && listing.Total == len(listing.Tables):
		v.screen.ListErr = netclient.ErrTableClosed
	}
	if v.screen.IsUnreachable() {
		v.screen.Refuse(nil) // An earlier refusal will be out of date by the time that the server is back.
	}
}

func (v *invitation) isUntriedSeat(d backend.UnfinishedDuel) bool {
	return d.TableAt(v.link.String()) == v.link.Table && !slices.Contains(v.triedTickets, d.TicketID())
}

// returnToSeat takes back a seat that the player has left. If it is no longer his, he is invited like anybody else.
func (v *invitation) returnToSeat(d backend.UnfinishedDuel) {
	v.triedTickets = append(v.triedTickets, d.TicketID())
	v.activity.resumeSession(d, func(err error) {
		if !errors.Is(err, netclient.ErrNoSeat) {
			v.screen.Refuse(err)
		}
		v.open()
	})
}

// enter takes a seat or watches, under the name that the player has typed or accepted.
func (v *invitation) enter(options netclient.Options) {
	if v.wasNameRefused {
		v.borrowName(options.Name)
	} else {
		v.acceptName(options.Name)
	}
	options.Table = v.link.Table
	v.joinOrElse(v.link.String(), options, func(_ netclient.Options, err error) {
		v.wasNameRefused = v.wasNameRefused || errors.Is(err, netclient.ErrNameInUse)
		v.screen.Refuse(err)
		v.open()
	})
}
