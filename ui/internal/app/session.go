package app

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/host"
	"spellcast/netclient"
	"spellcast/ui/internal/board"
	"spellcast/ui/internal/kit"
	"spellcast/ui/internal/screens"
	"spellcast/ui/internal/spellbook"
)

// updatesPerStep keeps a flood of news from holding up the window.
const updatesPerStep = 400

// A session is one seat at one table.
type session struct {
	board   *board.Board
	waiting *screens.Waiting
	// failed is called if the duel cannot begin.
	failed func(error)

	stop context.CancelFunc
	// dialled gives the client, which is nil until then and again after its connection ends.
	dialled chan dialled
	client  *netclient.Client
}

type dialled struct {
	client *netclient.Client
	err    error
}

func apprentices(n int) []bot.Level { return slices.Repeat([]bot.Level{bot.Apprentice}, n) }

// Play starts a duel against bots.
func (a *App) Play(name string, levels []bot.Level, teams []int) {
	seed := a.seed
	a.seed++
	a.begin(
		func(context.Context) (*netclient.Client, error) { return host.Local(name, levels, teams, seed) },
		func() { a.Play(name, levels, teams) },
	).failed = func(err error) { a.notify("The duel cannot begin", screens.Sentence(err)) }
}

// Join asks a server for a seat.
func (a *App) Join(addr, name string, hackfest bool) {
	s := a.begin(
		func(ctx context.Context) (*netclient.Client, error) {
			return netclient.Dial(ctx, addr, netclient.Options{Name: name, Hackfest: hackfest})
		},
		func() { a.Join(addr, name, hackfest) },
	)
	a.address, s.failed = addr, func(err error) { a.askAddress(name, hackfest, err) }
	s.waiting = &screens.Waiting{Status: "Calling the server…", Cancel: a.leave}
	a.dialogs = slices.Insert(a.dialogs, 0, kit.Screen(s.waiting))
}

// Board returns the duel screen, or nil if there is no duel.
func (a *App) Board() *board.Board {
	if a.session == nil || !a.session.board.Started() {
		return nil
	}
	return a.session.board
}

func (a *App) begin(dial func(context.Context) (*netclient.Client, error), rematch func()) *session {
	a.leave()
	ctx, stop := context.WithCancel(context.Background())
	s := &session{stop: stop, dialled: make(chan dialled, 1)}
	s.board = board.New(board.Actions{
		Answer: func(id int, answer duel.Answer) {
			if s.client != nil {
				s.client.Answer(id, answer)
			}
		},
		Leave:     a.confirmLeaving,
		Rematch:   rematch,
		Spellbook: func() { a.open(spellbook.New(s.board.View(), &s.board.Pins, a.close)) },
		Settings:  a.openSettings,
		Keys:      func() { a.open(&screens.Keys{Done: a.close}) },
	}, &a.Prefs)
	go func() {
		client, err := dial(ctx)
		if err == nil {
			context.AfterFunc(ctx, client.Close)
		}
		s.dialled <- dialled{client, err}
	}()
	a.session, a.stale = s, true
	return s
}

// leave ends the session, if there is one, with all its dialogs.
func (a *App) leave() {
	if a.session != nil {
		a.session.stop()
		a.session, a.dialogs, a.stale = nil, nil, true
	}
}

func (a *App) confirmLeaving() {
	if a.session.board.View().Over || a.session.client == nil {
		a.leave()
		return
	}
	a.open(&screens.Notice{
		Title: "Give up the duel?", Text: "If you leave now, your wizard forfeits.",
		Main: kit.Button{Label: "Fight on", Click: a.close}, Other: kit.Button{Label: "Give up", Click: a.leave},
	})
}

// follow takes the news from the table.
func (a *App) follow(now time.Time) {
	s := a.session
	if s == nil {
		return
	}
	select {
	case d := <-s.dialled:
		if s.client, a.stale = d.client, true; d.err != nil {
			a.lose(d.err)
		} else if s.waiting != nil {
			s.waiting.Status = "Waiting for the other wizards…"
		}
	default:
	}
	for n := 0; s.client != nil && n < updatesPerStep && a.take(s, now); n++ {
		a.stale = true
	}
	if s.board.Tick(now) {
		a.stale = true
	}
}

// take takes one update, and reports whether there was one.
func (a *App) take(s *session, now time.Time) bool {
	select {
	case update, connected := <-s.client.Updates():
		if table, ok := update.(netclient.Waiting); ok && s.waiting != nil {
			s.waiting.Table = table
		} else if connected {
			s.board.Take(update, now)
		} else if err := s.client.Err(); !s.board.View().Over {
			a.lose(cmp.Or(err, errors.New("the connection was closed")))
		}
		if s.board.Started() && s.waiting != nil {
			a.dismiss(s.waiting)
			s.waiting = nil
		}
		if !connected {
			s.client = nil
		}
		return true
	default:
		return false
	}
}

// lose tells the player that there will be no duel, or no more of it.
func (a *App) lose(err error) {
	if s := a.session; !s.board.Started() {
		a.leave()
		s.failed(err)
		return
	}
	a.open(&screens.Notice{
		Title: "The duel is broken off", Text: screens.Sentence(err),
		Main: kit.Button{Label: "Back to the menu", Click: a.leave},
	})
}
