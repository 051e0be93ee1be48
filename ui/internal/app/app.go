// Package app is the whole program behind the window: which screens are up,
// and the duel that is being played. It takes input and time and gives scenes,
// so tests drive it with no display.
package app

import (
	"cmp"
	"context"
	"time"

	"spellcast/duel"
	"spellcast/internal/local"
	"spellcast/internal/settings"
	"spellcast/internal/settings/settingsfile"
	"spellcast/themes"
	"spellcast/ui/internal/board"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/screens"
	"spellcast/ui/internal/spellbook"
	"spellcast/ui/internal/widget"
)

// An App belongs to one goroutine, and none of its methods waits, except Welcome and Close.
type App struct {
	Stage widget.GUI
	Prefs settings.Settings
	// Quit is set when the player has asked to leave.
	Quit     bool
	Frame    Frame
	Override local.Override
	// Noises are those that the window has yet to play.
	Noises []Noise

	desktop *local.Machine
	title   *screens.Title
	// dialogs lie over the board, or over the title if there is no duel. greeting is one that was there from the start.
	dialogs  []widget.Screen
	greeting widget.Screen
	session  *session
	// guided is nil, except in a lesson or a replay. The last lesson has a session too.
	guided guided
	// visit ends when the player leaves any of those, and with it all that is being worked out for them.
	visit    context.Context
	endVisit context.CancelFunc
	errands  errands
	wardrobe wardrobe
	reviewed reviewed
	toast    screens.Toast
	// deaf says that there is no audio device.
	deaf  bool
	saver saver
	stale bool
	// alive ends when the app is closed.
	alive context.Context
	end   context.CancelFunc
}

// guided is a board with a guide round it.
type guided interface {
	widget.Screen
	Board() *board.Board
	// Tick lets time pass, and reports whether that changed anything.
	Tick(now time.Time) bool
}

// A Frame is how the window itself should look.
type Frame struct {
	// Name and Wizard are the player's at a table with other people, or zero.
	Name   string
	Wizard duel.ID
	// The window is one of so many Tiles, counted from 0, unless that is 0.
	Tile, Tiles int
}

// New returns an app that shows the menu.
func New(desktop *local.Machine, measurer widget.Measurer) *App {
	a := &App{Stage: widget.GUI{Measurer: measurer, Now: time.Now()}, Override: desktop.Override, desktop: desktop, stale: true}
	a.alive, a.end = context.WithCancel(context.Background())
	a.visit, a.endVisit = context.WithCancel(a.alive)
	a.errands.done = make(chan func())
	a.title = &screens.Title{
		Prefs:     &a.Prefs,
		Duel:      func() { a.playBots(make([]int, 2)) },
		Tutorial:  a.listLessons,
		Past:      a.listPast,
		SetUp:     a.setUp,
		Host:      a.askToHost,
		Join:      a.askToJoin,
		Spellbook: func() { a.open(spellbook.New(nil, nil, a.close)) },
		Settings:  a.openSettings,
		Quit:      func() { a.Quit = true },
	}
	var notice string
	a.saver.file, a.Prefs, notice = settingsfile.Load(desktop.Home)
	if a.saver.saved = a.Prefs; notice != "" {
		a.notify("Your settings", notice)
		a.greeting = a.dialogs[0]
	}
	a.lookAround(func() {})
	a.Stage.SetTheme(themes.Default())
	a.wearFirst(cmp.Or(a.Override.Theme, a.Prefs.Theme))
	return a
}

// Close leaves any table, and waits for that and for the settings to be written.
func (a *App) Close() error {
	for a.leave(); a.errands.vital > 0 && a.alive.Err() == nil; {
		(<-a.errands.done)()
	}
	a.end()
	return a.saver.flush(a.Prefs)
}

// Board returns the duel screen, or nil if there is no duel.
func (a *App) Board() (b *board.Board) {
	if a.session != nil {
		b = a.session.board
	} else if a.guided != nil {
		b = a.guided.Board()
	}
	if b == nil || !b.Started() {
		return nil
	}
	return b
}

// actions returns those that every board has.
func (a *App) actions() board.Actions {
	return board.Actions{
		PlaySound: a.play,
		Leave:     a.leave,
		Spellbook: func() { a.open(spellbook.New(a.Board().View(), &a.Board().Pins, a.close)) },
		Settings:  a.openSettings,
		Keys:      func() { a.open(&screens.KeyHelp{Done: a.close}) },
	}
}

// Refresh makes the next Step build the scene, though nothing has happened.
func (a *App) Refresh() { a.stale = true }

// Step takes what has happened since the last, and reports whether there is a new scene on the Stage.
func (a *App) Step(now time.Time, bounds scene.Rect, events []input.Event) (built bool) {
	a.stale = a.stale || bounds != a.Stage.Bounds
	a.Stage.Now, a.Stage.Bounds = now, bounds
	a.finishErrands()
	a.watchWardrobe()
	a.follow(now)
	if a.guided != nil && a.guided.Tick(now) {
		a.stale = true
	}
	if err := a.saver.poll(a.Prefs); err != nil {
		a.notify("Your settings", screens.ErrorText(err))
	}
	// Each event meets the screen as the one before it left it.
	for _, e := range events {
		if a.stale {
			a.build()
		}
		a.stale = true
		a.handle(e)
	}
	if built = a.stale || a.Stage.RebuildDue(); built {
		a.build()
	}
	return built
}

func (a *App) handle(e input.Event) {
	switch e.Kind {
	case input.Fullscreen:
		a.Prefs.Fullscreen = !a.Prefs.Fullscreen
	case input.Paste:
		a.paste()
	case input.Blur:
		if b := a.Board(); b != nil {
			b.Blur()
		}
		fallthrough
	default:
		a.Stage.Handle(e)
	}
}

func (a *App) build() {
	if a.stale {
		a.Stage.Invalidate()
	}
	var page widget.Screen = a.title
	if b := a.Board(); b != nil && a.guided != nil {
		page = a.guided
	} else if b != nil {
		page = b
	}
	if n := len(a.dialogs); n > 0 {
		a.Stage.Build(page, a.dialogs[n-1])
	} else {
		a.Stage.Build(page)
	}
	over := a.Stage.Bounds
	if b := a.Board(); b != nil && len(a.dialogs) == 0 {
		over = b.ToastArea(&a.Stage)
	}
	a.toast.Build(&a.Stage, over)
	a.stale = false
}

func (a *App) open(dialog widget.Screen) { a.dialogs, a.stale = append(a.dialogs, dialog), true }

// close closes the dialog on top.
func (a *App) close() { a.dialogs = a.dialogs[:len(a.dialogs)-1] }

func (a *App) notify(title, text string) {
	a.open(&screens.Notice{Title: title, Text: text, Main: widget.Button{Label: "Go on", Click: a.close}})
}

// Toast says something without getting in the way. The empty text says nothing.
func (a *App) Toast(text string) {
	if a.stale = true; text != "" {
		a.toast.Show(text, a.Stage.Now)
	}
}

func (a *App) setUp() {
	a.open(screens.NewSetUp(&a.Prefs, func(teams []int) {
		a.close()
		a.playBots(teams)
	}, a.close))
}
