package app

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"spellcast/duel"
	"spellcast/internal/local"
	"spellcast/internal/net/netaddr"
	"spellcast/netclient"
	"spellcast/ui/internal/backend"
	"spellcast/ui/internal/screens"
	"spellcast/ui/internal/widget"
)

// This file has the ways to a table.

// lobbyTime is how often an open lobby is listed again.
const lobbyTime = 2 * time.Second

// Play starts a duel against bots.
func (a *App) Play(name string, places []duel.Place) {
	a.begin("", func(context.Context) (*local.Seat, error) { return a.desktop.Play(name, duel.Terms{Seats: places}) }, a.cannot("begin"))
}

func (a *App) playBots(teams []int) {
	places, _ := local.Places(len(teams), slices.Repeat([]string{screens.ChosenLevel(&a.Prefs).Level}, len(teams)-1), teams) // the set-up screen keeps to the limits
	a.Play(a.Prefs.Name, places)
}

func (a *App) cannot(what string) func(error) {
	return func(err error) { a.notify("The duel cannot "+what, screens.ErrorText(err)) }
}

// Join asks a server for a seat, or to watch.
func (a *App) Join(addr string, options netclient.Options) {
	s := a.begin("Calling the server…",
		func(ctx context.Context) (*local.Seat, error) { return a.desktop.Join(ctx, addr, "", options) },
		func(err error) {
			if !errors.Is(err, netclient.ErrNameInUse) && !errors.Is(err, netclient.ErrPassword) && !errors.Is(err, netclient.ErrTableFull) {
				options.Table, options.Make = 0, nil
			}
			a.askAddress(addr, options, err)
		})
	s.address, s.options, s.again = addr, options, func() { a.Join(addr, options) }
}

func (a *App) askToJoin() {
	var latest string
	if len(a.Prefs.Recent) > 0 {
		latest = a.Prefs.Recent[0]
	}
	a.askAddress(latest, netclient.Options{Name: a.Prefs.Name}, nil)
}

func (a *App) askAddress(addr string, options netclient.Options, trouble error) {
	d := screens.NewJoin(addr, options, trouble)
	keep := func(options netclient.Options) {
		if !errors.Is(trouble, netclient.ErrNameInUse) { // a name picked only because his own was taken is not his name from now on
			a.Prefs.Name = options.Name
		}
	}
	d.Recent, d.Back = a.Prefs.Recent, a.close
	d.Connect = func(addr string, options netclient.Options) {
		keep(options)
		a.Join(addr, options)
	}
	d.Browse = func(addr string, options netclient.Options) {
		keep(options)
		a.browse(addr, options)
	}
	a.open(d)
}

func (a *App) browse(addr string, options netclient.Options) {
	options.Table, options.Make = 0, nil
	lobby := &screens.Lobby{Back: a.close}
	lobby.Enter = func(table int, watch bool) {
		options.Table, options.Watch = table, watch
		a.Join(addr, options)
	}
	lobby.Make = func() {
		d := screens.NewHost(options.Name, options.Password, true, local.DefaultNames)
		d.Validate = validateHostOptions
		d.Back, d.Start = a.close, func(h backend.HostOptions) {
			options.Name, options.Make, options.Password = h.Windows[0], &h.Terms, h.Password
			a.Join(addr, options)
		}
		a.open(d)
	}
	a.open(lobby)
	a.list(lobby, addr, options.Password, 0)
}

// list fills a lobby after a pause, and again and again while it is open.
func (a *App) list(lobby *screens.Lobby, addr, password string, pause time.Duration) {
	a.send(func() func() {
		time.Sleep(pause)
		listing, err := netclient.List(a.alive, addr, password)
		return func() {
			if !slices.Contains(a.dialogs, widget.Screen(lobby)) {
				return
			}
			if lobby.Listing, lobby.Err = &listing, err; err == nil && pause == 0 {
				a.Prefs.AddRecent(addr)
			}
			a.list(lobby, addr, password, lobbyTime)
		}
	})
}

func localHostOptions(h backend.HostOptions) local.HostOptions {
	options := local.HostOptions{Terms: h.Terms, Windows: h.Windows, Password: h.Password, Listen: netaddr.Loopback}
	if h.OpenToNetwork {
		options.Listen = netaddr.AllInterfaces
	}
	return options
}

// validateHostOptions reports what is wrong with a table, if anything, and cleans the names in it.
func validateHostOptions(h *backend.HostOptions) error {
	options := localHostOptions(*h)
	err := options.Validate()
	h.Windows = options.Windows
	return err
}

func (a *App) askToHost() {
	d := screens.NewHost(a.Prefs.Name, "", false, local.DefaultNames)
	d.Validate = validateHostOptions
	d.NetworkAddress = netaddr.AllInterfaces.Shareable()[0]
	d.Back, d.Start = a.close, func(h backend.HostOptions) {
		a.begin("Opening the table…", func(ctx context.Context) (*local.Seat, error) {
			ticket, err := a.desktop.Host(ctx, localHostOptions(h))
			if err != nil {
				return nil, err
			}
			return a.desktop.TakeSeat(ctx, ticket)
		}, func(err error) {
			d.Err = err
			a.open(d)
		})
	}
	a.open(d)
}

func (a *App) takeSeat(ticket local.Ticket) {
	a.begin("Calling the table…", func(ctx context.Context) (*local.Seat, error) { return a.desktop.TakeSeat(ctx, ticket) }, a.cannot("begin"))
	a.dress(ticket)
}

func (a *App) resume(ticket local.Ticket) {
	a.begin("Finding your seat…", func(ctx context.Context) (*local.Seat, error) { return a.desktop.Resume(ctx, ticket.ID) }, func(err error) {
		notice := &screens.Notice{Title: "The duel cannot go on", Text: screens.ErrorText(err), Main: widget.Button{Label: "Back to the menu", Click: a.close}}
		if !errors.Is(err, local.ErrDuelGone) {
			notice.Other = widget.Button{Label: "Forget this duel", Click: func() {
				a.close()
				a.lookAround(func() { a.desktop.Forget(ticket) })
			}}
		}
		a.open(notice)
	})
}

// lookAround finds the duels that the menu can offer to continue, after doing something that changes them.
func (a *App) lookAround(first func()) {
	earlier, looked := a.errands.looked, make(chan struct{})
	a.title.Unfinished, a.errands.looked = nil, looked
	a.sendVital(func() func() {
		if earlier != nil {
			<-earlier
		}
		first()
		tickets := a.desktop.Unfinished()
		close(looked)
		return func() {
			if looked != a.errands.looked {
				return
			}
			for _, ticket := range tickets {
				about := fmt.Sprintf("%s %s, %s", ticket.Name, ticket.Description, ticket.Issued().Format("2 Jan 15:04"))
				a.title.Unfinished = append(a.title.Unfinished, screens.Unfinished{Description: about, Continue: func() { a.resume(ticket) }})
			}
		}
	})
}
