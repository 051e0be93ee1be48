package app

import (
	"context"
	"errors"
	"time"

	"spellcast/duel"
	"spellcast/netclient"
	"spellcast/ui/internal/backend"
	"spellcast/ui/internal/screens"
	"spellcast/ui/internal/widget"
)

// lobbyRefreshInterval is how often an open lobby asks its server for the tables again.
const lobbyRefreshInterval = 2 * time.Second

// failedStartTitle heads the notice that says why a duel did not begin.
const failedStartTitle = "The duel cannot begin"

// A connector runs the dialogs that lead to a table: playing against bots, hosting, joining and resuming.
type connector struct {
	*services
	activity   *activity
	unfinished *unfinishedDuels
}

// play starts a duel against bots, with the player in the first seat.
func (c *connector) play(name string, seats []duel.Place) {
	connect := func(context.Context) (backend.TableConn, error) { return c.backend.Play(name, seats) }
	c.activity.startSession("", connect, c.reportFailedStart)
}

func (c *connector) reportFailedStart(err error) { c.nav.notifyError(failedStartTitle, err) }

// playQuickDuel starts a duel against one bot of the level that the player last chose.
func (c *connector) playQuickDuel() { c.playAgainstChosenLevel([]int{0, 0}) }

// playAgainstChosenLevel starts a duel with one seat for each element of teams. Every seat but the first gets a
// bot of the level that the player last chose.
func (c *connector) playAgainstChosenLevel(teams []int) {
	seats := make([]duel.Place, len(teams))
	for i, team := range teams {
		seats[i].Team = team
		if i > 0 {
			seats[i].Bot = screens.ChosenLevel(c.prefs.Settings).Level
		}
	}
	c.play(c.prefs.Name, seats)
}

func (c *connector) openSetUpDialog() {
	start := func(teams []int) {
		c.nav.closeTop()
		c.playAgainstChosenLevel(teams)
	}
	c.nav.open(screens.NewSetUp(c.prefs.Settings, start, c.nav.closeTop))
}

// openHostDialog asks for the terms of a table on this machine. If the table cannot be opened, the same dialog
// comes back with the reason.
func (c *connector) openHostDialog() {
	dialog := c.newTableDialog(c.prefs.Name, "", false)
	dialog.NetworkAddress = c.backend.NetworkAddress()
	dialog.Start = func(options backend.TableOptions) {
		connect := func(ctx context.Context) (backend.TableConn, error) { return c.backend.Host(ctx, options) }
		c.activity.startSession("Opening the table…", connect, func(err error) {
			dialog.Err = err
			c.nav.open(dialog)
		})
	}
	c.nav.open(dialog)
}

// newTableDialog returns the dialog for a new table, which is in a server's lobby if remote is true.
func (c *connector) newTableDialog(name, password string, remote bool) *screens.TableDialog {
	dialog := screens.NewTableDialog(name, password, remote, c.backend.DefaultSeatNames())
	dialog.Validate = c.backend.ValidateTable
	dialog.Back = c.nav.closeTop
	return dialog
}

// join asks a server for a seat, or to watch. If that fails, the join dialog opens with the reason.
func (c *connector) join(addr string, options netclient.Options) {
	connect := func(ctx context.Context) (backend.TableConn, error) { return c.backend.Join(ctx, addr, options) }
	s := c.activity.startSession("Calling the server…", connect, func(err error) {
		retry := options
		if !canRetrySameTable(err) {
			retry.Table = 0
			retry.Make = nil
		}
		c.openJoinDialogWith(addr, retry, err)
	})
	s.address = addr
	s.options = options
	s.rejoin = func() { c.join(addr, options) }
}

// canRetrySameTable reports whether another name, another password or watching could get past a refusal.
func canRetrySameTable(err error) bool {
	return errors.Is(err, netclient.ErrNameInUse) ||
		errors.Is(err, netclient.ErrPassword) ||
		errors.Is(err, netclient.ErrTableFull)
}

// openJoinDialog asks for a server's address, and suggests the one that was last joined.
func (c *connector) openJoinDialog() {
	var latest string
	if len(c.prefs.Recent) > 0 {
		latest = c.prefs.Recent[0]
	}
	c.openJoinDialogWith(latest, netclient.Options{Name: c.prefs.Name}, nil)
}

// openJoinDialogWith opens the join dialog with its fields filled in. If lastErr is not nil, it is why the last
// attempt with those values failed.
func (c *connector) openJoinDialogWith(addr string, options netclient.Options, lastErr error) {
	rememberName := func(name string) {
		// A name that the player picked only because his own was taken does not replace his own.
		if !errors.Is(lastErr, netclient.ErrNameInUse) {
			c.prefs.Name = name
		}
	}
	dialog := screens.NewJoin(addr, options, lastErr)
	dialog.Recent = c.prefs.Recent
	dialog.Back = c.nav.closeTop
	dialog.Connect = func(addr string, options netclient.Options) {
		rememberName(options.Name)
		c.join(addr, options)
	}
	dialog.Browse = func(addr string, options netclient.Options) {
		rememberName(options.Name)
		c.openLobby(addr, options)
	}
	c.nav.open(dialog)
}

// openLobby lists a server's tables, and lets the player join one, watch one or make a new one.
func (c *connector) openLobby(addr string, options netclient.Options) {
	options.Table = 0
	options.Make = nil
	lobby := &screens.Lobby{Back: c.nav.closeTop}
	lobby.Enter = func(table int, watch bool) {
		chosen := options
		chosen.Table = table
		chosen.Watch = watch
		c.join(addr, chosen)
	}
	lobby.NewTable = func() {
		dialog := c.newTableDialog(options.Name, options.Password, true)
		dialog.Start = func(table backend.TableOptions) {
			chosen := options
			chosen.Name = table.Windows[0]
			chosen.Make = &table.Terms
			chosen.Password = table.Password
			c.join(addr, chosen)
		}
		c.nav.open(dialog)
	}
	c.nav.open(lobby)
	c.refreshLobby(lobby, addr, options.Password, true)
}

// refreshLobby fetches a lobby's tables, and goes on doing so at intervals for as long as the lobby is open.
// The first fetch starts at once, and adds the server to the recent addresses if it succeeds.
func (c *connector) refreshLobby(lobby *screens.Lobby, addr, password string, first bool) {
	c.tasks.start(func() callback {
		if !first {
			time.Sleep(lobbyRefreshInterval)
		}
		listing, err := c.backend.ListTables(c.tasks.ctx, addr, password)
		return func() {
			if !c.nav.isOpen(lobby) {
				return
			}
			lobby.Listing = &listing
			lobby.Err = err
			if first && err == nil {
				c.prefs.AddRecent(addr)
			}
			c.refreshLobby(lobby, addr, password, false)
		}
	})
}

// resume takes back the player's seat in an unfinished duel. If that fails, he may choose to forget the duel.
func (c *connector) resume(d backend.UnfinishedDuel) {
	c.activity.startSession("Finding your seat…", d.Resume, func(err error) {
		notice := &screens.Notice{
			Title: "The duel cannot go on",
			Text:  screens.ErrorText(err),
			Main:  widget.Button{Label: "Back to the menu", Click: c.nav.closeTop},
		}
		if !errors.Is(err, backend.ErrDuelGone) {
			notice.Other = widget.Button{Label: "Forget this duel", Click: func() {
				c.nav.closeTop()
				c.unfinished.refreshAfter(d.Forget)
			}}
		}
		c.nav.open(notice)
	})
}
