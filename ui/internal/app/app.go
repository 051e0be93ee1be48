// Package app is the whole program behind the window: which screens are up,
// and the duel that is being played. It takes input and time and gives scenes,
// so tests drive it with no display.
package app

import (
	"slices"
	"time"

	"spellcast/internal/settings"
	"spellcast/themes"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/kit"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/screens"
	"spellcast/ui/internal/spellbook"
)

// An App belongs to one goroutine, and none of its methods waits, except Close.
type App struct {
	Stage kit.Stage
	Prefs settings.Settings
	// Quit is set when the player has asked to leave.
	Quit bool

	title *screens.Title
	// dialogs lie over the board, or over the title if there is no duel.
	dialogs []kit.Screen
	session *session
	// address is the one that was last typed, and seed that of the next duel against bots.
	address string
	seed    uint64
	saver   saver
	stale   bool
}

// New returns an app that shows the menu. It keeps its settings in home.
func New(home string, palette *themes.Palette, measurer kit.Measurer, seed uint64) *App {
	a := &App{Stage: kit.Stage{Colours: palette, Measurer: measurer}, seed: seed, stale: true}
	a.title = &screens.Title{
		Duel:      func() { a.Play(a.Prefs.Name, apprentices(1), nil) },
		SetUp:     a.setUp,
		Join:      func() { a.askAddress(a.Prefs.Name, false, nil) },
		Spellbook: func() { a.open(spellbook.New(nil, nil, a.close)) },
		Settings:  a.openSettings,
		Quit:      func() { a.Quit = true },
	}
	var notice string
	a.saver.file, a.Prefs, notice = settings.Load(home)
	if a.saver.saved = a.Prefs; notice != "" {
		a.notify("Your settings", notice)
	}
	return a
}

// Close leaves any duel, and waits for the settings to be written.
func (a *App) Close() error {
	a.leave()
	return a.saver.flush(a.Prefs)
}

// Refresh makes the next Step build the scene, though nothing has happened.
func (a *App) Refresh() { a.stale = true }

// Step takes what has happened since the last, and reports whether there is a new scene on the Stage.
func (a *App) Step(now time.Time, bounds scene.Rect, events []input.Event) (built bool) {
	a.stale = a.stale || bounds != a.Stage.Bounds
	a.Stage.Now, a.Stage.Bounds = now, bounds
	a.follow(now)
	if err := a.saver.poll(a.Prefs); err != nil {
		a.notify("Your settings", screens.Sentence(err))
	}
	// Each event meets the screen as the one before it left it.
	for _, e := range events {
		if a.stale {
			a.build()
		}
		if a.stale = true; e.Kind == input.Fullscreen {
			a.Prefs.Fullscreen = !a.Prefs.Fullscreen
		} else {
			a.Stage.Handle(e)
		}
	}
	if built = a.stale || a.Stage.Due(); built {
		a.build()
	}
	return built
}

func (a *App) build() {
	if a.stale {
		a.Stage.Changed()
	}
	var page kit.Screen = a.title
	if a.session != nil && a.session.board.Started() {
		page = a.session.board
	}
	if n := len(a.dialogs); n > 0 {
		a.Stage.Build(page, a.dialogs[n-1])
	} else {
		a.Stage.Build(page)
	}
	a.stale = false
}

func (a *App) open(dialog kit.Screen) { a.dialogs, a.stale = append(a.dialogs, dialog), true }

// close closes the dialog on top.
func (a *App) close() { a.dialogs = a.dialogs[:len(a.dialogs)-1] }

func (a *App) dismiss(dialog kit.Screen) {
	a.dialogs = slices.DeleteFunc(a.dialogs, func(d kit.Screen) bool { return d == dialog })
}

func (a *App) notify(title, text string) {
	a.open(&screens.Notice{Title: title, Text: text, Main: kit.Button{Label: "Go on", Click: a.close}})
}

func (a *App) openSettings() { a.open(&screens.Settings{Prefs: &a.Prefs, Done: a.close}) }

func (a *App) setUp() {
	a.open(screens.NewSetUp(&a.Prefs, func(teams []int) {
		a.close()
		a.Play(a.Prefs.Name, apprentices(len(teams)-1), teams)
	}, a.close))
}

func (a *App) askAddress(name string, hackfest bool, trouble error) {
	a.open(screens.NewJoin(a.address, name, trouble, func(addr, name string) {
		a.close()
		if trouble == nil { // a name picked only because his own was taken is not his name from now on
			a.Prefs.Name = name
		}
		a.Join(addr, name, hackfest)
	}, a.close))
}
