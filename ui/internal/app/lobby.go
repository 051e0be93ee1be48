package app

import (
	"errors"
	"slices"
	"time"

	"spellcast/duel"
	"spellcast/netclient"
	"spellcast/ui/internal/backend"
	"spellcast/ui/internal/screens"
)

// lobbyRefreshInterval is how often an open lobby asks its server for the tables again.
const lobbyRefreshInterval = 2 * time.Second

// A lobbyVisit is one opening of a server's lobby, in which the player can join a table, watch one or make one.
type lobbyVisit struct {
	*connector
	addr string
	// options hold the player's name and password, and name no table.
	options netclient.Options
	screen  *screens.Lobby
	// hasListed is true once the server has listed its tables.
	hasListed bool
	// serverHasPassword says that the password in options is the server's own. It is known once hasListed is true.
	serverHasPassword bool
}

// openLobby opens a server's lobby, and starts to fetch its tables.
func (c *connector) openLobby(addr string, options netclient.Options) {
	options.Table = 0
	v := &lobbyVisit{connector: c, addr: addr, options: options}
	v.screen = &screens.Lobby{Enter: v.enter, NewTable: v.openNewTableDialog, Back: c.nav.closeTop}
	c.nav.open(v.screen)
	v.refreshAfter(0)
}

// enter joins or watches the table with that number.
func (v *lobbyVisit) enter(table int, watch bool) {
	chosen := v.options
	chosen.Table = table
	chosen.Watch = watch
	v.join(v.addr, chosen)
}

// openNewTableDialog asks for the terms of a table on the server. If the table cannot be made, the same dialog
// comes back with the reason.
func (v *lobbyVisit) openNewTableDialog() {
	dialog := v.newTableDialog(v.options.Name, v.options.Password, true)
	dialog.ServerHasPassword = v.serverHasPassword
	dialog.ServerBots = v.screen.Listing.Bots
	if len(v.screen.Listing.KnownRules) == 0 {
		dialog.Rules = nil
	}
	dialog.Start = func(table backend.TableOptions) {
		chosen := v.options
		chosen.Name = table.Windows[0]
		chosen.Make = &table.Terms
		chosen.Password = table.Password
		v.acceptName(chosen.Name)
		v.callServer(v.addr, chosen, func(err error) {
			dialog.Err = err
			v.openJoinDialogWith(v.addr, v.options, nil)
			v.openLobby(v.addr, v.options)
			v.nav.open(dialog)
		})
	}
	v.nav.open(dialog)
}

// refreshAfter fetches the tables after a delay, and goes on doing so at intervals for as long as the lobby is open.
// The first fetch that succeeds adds the server to the recent addresses.
func (v *lobbyVisit) refreshAfter(delay time.Duration) {
	isFirst := !v.hasListed
	v.tasks.start(func() callback {
		time.Sleep(delay)
		listing, err := v.backend.ListTables(v.tasks.ctx, v.addr, v.options.Password)
		needsPassword := isFirst && err == nil && v.askIfServerHasPassword()
		return func() {
			if !v.nav.isOpen(v.screen) {
				return
			}
			v.screen.Listing = &listing
			v.screen.Err = err
			v.screen.Continue = v.ownTables(listing.Tables)
			if isFirst && err == nil {
				v.hasListed = true
				v.serverHasPassword = needsPassword
				v.prefs.AddRecent(v.addr)
			}
			v.refreshAfter(lobbyRefreshInterval)
		}
	})
}

// ownTables returns, by table number, a function that resumes each of the listed duels that the player has left.
// A server uses its numbers again, so the table must also have a seat whose player is away.
func (v *lobbyVisit) ownTables(tables []duel.Table) map[int]func() {
	resume := map[int]func(){}
	isAway := func(sitter duel.Sitter) bool { return sitter.Away }
	for _, unfinished := range slices.Backward(v.unfinished.latest) {
		number := unfinished.TableAt(v.addr)
		isOwn := func(table duel.Table) bool { return table.ID == number && slices.ContainsFunc(table.Seats, isAway) }
		if slices.ContainsFunc(tables, isOwn) {
			resume[number] = func() { v.resume(unfinished) }
		}
	}
	return resume
}

// askIfServerHasPassword reports whether a server that has accepted the player's password needed it. A server with no
// password accepts any, since that may be meant for one of its tables. The method waits for the server.
func (v *lobbyVisit) askIfServerHasPassword() bool {
	if v.options.Password == "" {
		return false
	}
	_, err := v.backend.ListTables(v.tasks.ctx, v.addr, "")
	return errors.Is(err, netclient.ErrPassword)
}
