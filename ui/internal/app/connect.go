package app

import (
	"context"
	"errors"

	"spellcast/duel"
	"spellcast/internal/net/netaddr"
	"spellcast/netclient"
	"spellcast/ui/internal/backend"
	"spellcast/ui/internal/screens"
	"spellcast/ui/internal/widget"
)

// failedStartTitle heads the notice that says why a duel did not begin.
const failedStartTitle = "The duel cannot begin"

// A connector runs the dialogs that lead to a table: playing against bots, hosting, joining and resuming.
type connector struct {
	*services
	activity   *activity
	unfinished *unfinishedDuels
	clubDuels  *clubDuels
	// borrowedName is a name that the player has joined under in this window, and that has not replaced his own.
	borrowedName string
}

// play starts a duel against bots, with the player in the first seat.
func (c *connector) play(name string, terms duel.Terms) {
	connect := func(context.Context) (backend.TableConn, error) { return c.backend.Play(name, terms) }
	c.activity.startSession("", connect, c.reportFailedStart)
}

func (c *connector) reportFailedStart(err error) { c.nav.notifyError(failedStartTitle, err) }

func (c *connector) newRulesChoice() *screens.RulesChoice {
	return screens.NewRulesChoice(c.prefs.Settings, c.nav.open, c.nav.closeTop)
}

func (c *connector) openSetUpDialog() {
	rules := c.newRulesChoice()
	start := func(seats []duel.Place) {
		c.borrowedName = ""
		c.nav.closeTop()
		c.play(c.prefs.Name, duel.Terms{Seats: seats, Rules: rules.Name()})
	}
	dialog := screens.NewSetUp(c.prefs.Settings, rules, start, c.nav.closeTop)
	dialog.Figure = c.profile.Figure
	c.nav.open(dialog)
}

// openHostDialog asks for the terms of a table on this machine. If the table cannot be opened, the same dialog
// comes back with the reason.
func (c *connector) openHostDialog() {
	dialog := c.newTableDialog(c.suggestedName(), "", false)
	dialog.NetworkAddress = c.backend.NetworkAddress()
	c.tasks.start(func() callback {
		command := c.backend.MissingWebBuild()
		return func() { dialog.WebBuildCommand = command }
	})
	dialog.Start = func(options backend.TableOptions) {
		if name := options.Windows[0]; name != "" {
			c.acceptName(name)
		}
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
	dialog.Figure = c.profile.Figure
	dialog.Rules = c.newRulesChoice()
	dialog.Validate = c.backend.ValidateTable
	dialog.Back = c.nav.closeTop
	return dialog
}

// join asks a server for a seat, or to watch. If that fails, the join dialog opens with the reason. A club's link may
// lead to a replay instead.
func (c *connector) join(addr string, options netclient.Options) {
	link, _ := netaddr.ParseLink(addr) // An address that is not a link cannot be a club's.
	link.Watch = link.Watch || options.Watch
	c.clubDuels.followLink(link, func() { c.joinServer(addr, options) })
}

// joinServer is like join, for an address that is known not to be a club's.
func (c *connector) joinServer(addr string, options netclient.Options) {
	c.joinOrElse(addr, options, func(refused netclient.Options, err error) {
		if !canRetrySameTable(err) {
			refused.Table = 0
		}
		c.openJoinDialogWith(addr, refused, err)
	})
}

// joinOrElse is like join, but a failure goes to onFailure, with the options that were tried last. A player who has not
// chosen a name is not refused for sharing the default one: he asks again with a number after it.
func (c *connector) joinOrElse(addr string, options netclient.Options, onFailure func(netclient.Options, error)) {
	c.borrowName(options.Name)
	c.callServer(addr, options, func(err error) {
		retry := options
		retry.Make = nil // The dialog that follows shows no terms, so it must never make a table on any.
		number := defaultNameNumber(options.Name)
		if errors.Is(err, netclient.ErrNameInUse) && number > 0 && number < maxDefaultNameNumber {
			retry.Name = numberedDefaultName(number + 1)
			c.joinOrElse(addr, retry, onFailure)
			return
		}
		onFailure(retry, err)
	})
}

// callServer starts a session at one of a server's tables. If the duel cannot begin, onFailure is told why.
func (c *connector) callServer(addr string, options netclient.Options, onFailure func(error)) {
	connect := func(ctx context.Context) (backend.TableConn, error) { return c.backend.Join(ctx, addr, options) }
	s := c.activity.startSession("Calling the server…", connect, onFailure)
	s.address = addr
	s.options = options
	s.rejoin = func() { c.join(addr, options) }
}

// canRetrySameTable reports whether another name, another password or watching could get past a refusal.
func canRetrySameTable(err error) bool {
	return errors.Is(err, netclient.ErrNameInUse) ||
		errors.Is(err, netclient.ErrRemoved) ||
		errors.Is(err, netclient.ErrPassword) ||
		errors.Is(err, netclient.ErrTableFull)
}

// openJoinDialog asks for a server's address, and suggests the one that was last joined.
func (c *connector) openJoinDialog() {
	var latest string
	if len(c.prefs.Recent) > 0 {
		latest = c.prefs.Recent[0]
	}
	c.openJoinDialogWith(latest, netclient.Options{Name: c.suggestedName()}, nil)
}

// openJoinDialogWith opens the join dialog with its fields filled in. If lastErr is not nil, it is why the last
// attempt with those values failed.
func (c *connector) openJoinDialogWith(addr string, options netclient.Options, lastErr error) {
	rememberName := c.acceptName
	if errors.Is(lastErr, netclient.ErrNameInUse) {
		rememberName = c.borrowName
	}
	dialog := screens.NewJoin(addr, options, lastErr)
	dialog.LinksOnly = c.browser != nil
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
	if finder := c.backend.NewNearbyFinder(); finder != nil {
		dialog.Nearby = &screens.NearbyList{}
		c.searchNearby(finder, dialog)
	}
}

// searchNearby looks for tables on the local network again and again, for as long as the join dialog is open.
func (c *connector) searchNearby(finder backend.NearbyFinder, dialog *screens.Join) {
	c.tasks.start(func() callback {
		found := finder.Search(c.tasks.ctx)
		return func() {
			if c.nav.isOpen(dialog) {
				dialog.Nearby.Tables = found
				c.searchNearby(finder, dialog)
			}
		}
	})
}

// resume takes back the player's seat in an unfinished duel. If that fails, he may choose to forget the duel.
func (c *connector) resume(d backend.UnfinishedDuel) {
	c.activity.resumeSession(d, func(err error) {
		notice := &screens.Notice{
			Title: "The duel cannot go on",
			Text:  screens.ErrorText(err),
			Main:  widget.Button{Label: "Back to the menu", Click: c.nav.closeTop},
		}
		if !errors.Is(err, backend.ErrDuelGone) && !isSentAway(err) {
			notice.Other = widget.Button{Label: "Forget this duel", Click: func() {
				c.nav.closeTop()
				c.unfinished.refreshAfter(d.Forget)
			}}
		}
		c.nav.open(notice)
	})
}
