// Package app is the whole program behind the window: which screens are up, and the duel that is being played.
// It takes input and time, and produces scenes, so tests drive it with no display. It reaches the machine only
// through a [backend.Backend].
//
// [App] wires these parts together:
//
//   - navigator: the stack of dialogs, and the toast
//   - tasks: work on other goroutines
//   - preferences, profileStore, themeLoader, audio, clipboard: the player's settings, progress and devices
//   - activity: the duel, lesson or replay that is on show, and session: its connection to a table
//   - connector, unfinishedDuels, campaignFlow, puzzles, pastDuels, reviewer, tutorial: the flows that the title screen
//     leads to
//   - club: the connection to a club, with its entrance and its hall
//   - scorekeeper: what each duel earns in the profile
//   - clubDuels: playing, watching and replaying the duels of a club
//   - browserTab: links and reloads, in a web page
//
// The comment of package screens says how to add a screen.
package app

import (
	"cmp"
	"context"
	"time"

	"spellcast/duel"
	"spellcast/internal/settings"
	"spellcast/internal/solo/replay"
	"spellcast/netclient"
	"spellcast/themes"
	"spellcast/ui/internal/backend"
	"spellcast/ui/internal/board"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/screens"
	"spellcast/ui/internal/spellbook"
	"spellcast/ui/internal/widget"
)

// An App belongs to one goroutine. None of its methods waits, except StartAtMenu, Suspend and Close.
type App struct {
	// GUI holds the scene that the latest BuildScene built.
	GUI widget.GUI
	// Prefs are the player's settings. A change is saved in the background.
	Prefs settings.Settings

	*services
	title      *screens.Title
	activity   *activity
	connector  *connector
	unfinished *unfinishedDuels
	pastDuels  *pastDuels
	tutorial   *tutorial
	campaign   *campaignFlow
	puzzles    *puzzles
	clubDuels  *clubDuels
	club       *club
	// tab is nil on a desktop.
	tab *browserTab

	quitRequested bool
	// isUnfocused is true while another window has the keyboard.
	isUnfocused bool
}

// services are the parts of the app that every flow uses.
type services struct {
	backend backend.Backend
	// browser is nil on a desktop.
	browser     backend.Browser
	tasks       *tasks
	nav         *navigator
	prefs       *preferences
	profile     *profileStore
	themeLoader *themeLoader
	audio       *audio
	clipboard   *clipboard
}

// New returns an app that shows the title screen. It waits for the settings, and briefly for the theme.
func New(machine backend.Backend, overrides Overrides, measurer widget.Measurer) *App {
	a := &App{GUI: widget.GUI{Measurer: measurer, Now: time.Now()}}
	s := &services{backend: machine, tasks: newTasks(), nav: newNavigator(&a.GUI)}
	s.browser, _ = machine.(backend.Browser)
	s.prefs = &preferences{Settings: &a.Prefs, overrides: overrides, store: machine}
	s.profile = newProfileStore(machine, s.tasks, s.nav)
	s.themeLoader = &themeLoader{store: machine, gui: &a.GUI, tasks: s.tasks, nav: s.nav, prefs: s.prefs}
	s.audio = &audio{prefs: s.prefs}
	s.clipboard = &clipboard{system: machine, tasks: s.tasks, nav: s.nav}
	a.services = s

	a.unfinished = &unfinishedDuels{services: s, reported: map[string]bool{}}
	a.activity = newActivity(s, a.unfinished)
	a.connector = &connector{services: s, activity: a.activity, unfinished: a.unfinished}
	a.campaign = &campaignFlow{services: s, activity: a.activity, connector: a.connector}
	a.tutorial = &tutorial{services: s, activity: a.activity, connector: a.connector, campaign: a.campaign}
	a.pastDuels = newPastDuels(s, a.activity, a.unfinished, a.tutorial)
	a.puzzles = newPuzzles(s, a.activity)
	a.clubDuels = newClubDuels(a)
	a.club = newClub(a)
	a.title = a.newTitle()
	// These fields lead back to parts that were built later, so the constructors could not be given them.
	a.activity.onRecord = a.pastDuels.reviewer.reviewFinishedDuel
	a.activity.scorekeeper = &scorekeeper{services: s, campaign: a.campaign}
	a.connector.clubDuels = a.clubDuels
	a.unfinished.onChange = a.offerToContinue

	if notice := s.prefs.load(); notice != "" {
		s.nav.notifyAtStart("Your settings", notice)
	}
	if notice := s.profile.load(); notice != "" {
		s.nav.notifyAtStart("Your profile", notice)
	}
	if s.browser != nil {
		a.tab = newBrowserTab(a)
	}
	a.unfinished.refresh()
	a.GUI.SetTheme(themes.Default())
	s.themeLoader.loadAtStart(s.prefs.themeName())
	return a
}

// newTitle returns the title screen, with each button wired to the flow that it starts.
func (a *App) newTitle() *screens.Title {
	return &screens.Title{
		Prefs:       &a.Prefs,
		NextStep:    a.nextStep,
		Profile:     a.profile.Profile,
		OpenProfile: func() { openProfile(a.services) },
		Campaign:    a.campaign.openMap,
		Puzzles:     a.puzzles.openList,
		Tutorial:    a.tutorial.openLessonList,
		PastDuels:   a.pastDuels.openList,
		QuickDuel:   a.connector.openSetUpDialog,
		Host:        a.connector.openHostDialog,
		Join:        a.connector.openJoinDialog,
		Online:      a.club.open,
		ClubNews:    a.club.news,
		Spellbook:   func() { a.nav.open(spellbook.NewOutsideDuel(a.Prefs.Rules, a.nav.closeTop)) },
		Settings:    func() { openSettings(a.services) },
		Quit:        func() { a.quitRequested = true },
	}
}

// offerToContinue makes the title screen's Continue button lead to these duels.
func (a *App) offerToContinue(duels []backend.UnfinishedDuel) {
	a.title.Unfinished = nil
	for _, d := range duels {
		a.title.Unfinished = append(a.title.Unfinished, screens.Unfinished{
			Summary:     d.Summary(),
			Description: d.Description(),
			Continue:    func() { a.connector.resume(d) },
		})
	}
}

// Close leaves any table, and waits until that is done and the settings are written. It then makes a last attempt to
// write whatever could not be saved earlier.
func (a *App) Close() error {
	a.activity.leave()
	a.tasks.close()
	settingsErr := a.prefs.flush()
	return cmp.Or(a.backend.Close(), settingsErr)
}

// Update advances the app by one tick: it takes the results of background tasks, the news from the table and the
// player's input.
func (a *App) Update(now time.Time, bounds scene.Rect, events []input.Event) {
	if bounds != a.GUI.Bounds {
		a.Refresh()
	}
	a.GUI.Now = now
	a.GUI.Bounds = bounds
	a.GUI.Motion = widget.Motion{Speed: a.Prefs.Animation.Speed(), IsReduced: a.Prefs.ReducedMotion}
	a.GUI.AdvanceIdleClock(!a.isUnfocused, len(events) > 0)

	a.tasks.runCallbacks(a.Refresh) // Any callback may change what is on the screen.
	a.themeLoader.reloadIfChanged()
	if a.activity.tick(now) {
		a.Refresh()
	}
	if b := a.Board(); b != nil && b.SetFocused(!a.isUnfocused) {
		a.Refresh()
	}
	a.activity.scorekeeper.checkAchievements()
	if err := a.prefs.saveIfChanged(); err != nil {
		a.nav.notifyError("Your settings", err)
	}
	// A player who joins from the command line must learn at once why he has not been given his old seat.
	if a.activity.session != nil || a.Board() == nil && !a.nav.hasDialog() {
		a.unfinished.reportUnreadable()
	}
	for _, event := range events {
		// Each event must meet the screen as the previous event left it.
		if a.nav.stale {
			a.build()
		}
		if a.GUI.IsMereHover(event) {
			a.GUI.WakeAt(now)
		} else {
			a.Refresh()
		}
		a.handle(event)
	}
	a.club.tick()
	if a.tab != nil {
		a.tab.update(len(events) > 0)
	}
	if a.GUI.AdvanceTouch() {
		a.Refresh()
	}
}

// BuildScene builds a new scene in the GUI if the latest is out of date, and reports whether it did. Call it once for
// each frame: a slow display has several ticks to a frame, and only the last is seen.
func (a *App) BuildScene() bool {
	if !a.nav.stale && !a.GUI.IsRebuildDue() {
		return false
	}
	a.build()
	return true
}

// SetFocused tells the app whether its window has the focus. Without it, there is no idle motion, and a board that
// hides its plan covers the orders.
// A window that regains the focus reads the profile again, which another window may have changed.
func (a *App) SetFocused(hasFocus bool) {
	if hasFocus && a.isUnfocused {
		a.profile.sync()
		a.club.checkConnection()
	}
	a.isUnfocused = !hasFocus
	a.clubDuels.alerts.isUnfocused.Store(!hasFocus)
}

// SetSideways tells the app whether its window is wider than high, and so small that everything has been shrunk to fit.
// A player with a touch screen is then told how to get controls that suit a finger.
func (a *App) SetSideways(isSideways bool) {
	const advice = "Hold your phone upright for larger controls."
	if isSideways && a.GUI.IsTouch() {
		a.nav.showToast(advice)
	} else {
		a.nav.removeToast(advice)
	}
	a.Refresh()
}

// Refresh makes the next BuildScene build the scene, even if nothing else has changed.
func (a *App) Refresh() { a.nav.stale = true }

// handle acts on the events that concern the whole window, and passes the rest to the screen on top.
func (a *App) handle(event input.Event) {
	switch event.Kind {
	case input.Fullscreen:
		a.Prefs.Fullscreen = !a.Prefs.Fullscreen
	case input.Paste:
		a.paste()
	case input.Blur:
		if b := a.Board(); b != nil {
			b.Blur()
		}
		a.GUI.Handle(event)
	default:
		a.GUI.Handle(event)
	}
}

// paste gives the clipboard's text to the text field that has the keyboard. The text never reaches the board,
// which would take its letters for gestures.
func (a *App) paste() {
	if !a.GUI.IsEditing() {
		return
	}
	a.clipboard.read(func(text string) {
		a.build() // The field may have gone while the clipboard was read.
		if a.GUI.IsEditing() {
			a.GUI.Handle(input.Event{Kind: input.Pasted, Text: text})
			a.Refresh()
		}
	})
}

// build draws the current page, with the top dialog and the toast over it.
func (a *App) build() {
	switch b := a.Board(); {
	case b != nil:
		a.nav.page = nil // The page has stayed until now so that the title screen does not flash up before the duel.
		a.nav.build(a.activity.page(), b.ToastArea)
	case a.nav.page != nil:
		a.nav.build(a.nav.page, nil)
	default:
		a.nav.build(a.title, nil)
	}
}

// Board returns the duel screen, or nil if no duel is on show.
func (a *App) Board() *board.Board { return a.activity.board() }

// WindowState returns the title, icon and position that the window should have.
func (a *App) WindowState() WindowState { return a.activity.window }

// QuitRequested reports whether the player has pressed Quit.
func (a *App) QuitRequested() bool { return a.quitRequested }

// StartAtMenu prepares for a start at the title screen: the main button offers any unfinished duel from the first frame
// on, and a new player is offered the tutorial. It reads the disk, so call it only before the first frame.
// A web page goes instead to the link in its address bar, or to where it was before a reload, or else to the
// club that has sent it.
func (a *App) StartAtMenu() {
	if a.tab != nil && a.tab.start() {
		return
	}
	duels := a.backend.Unfinished()
	a.offerToContinue(duels)
	if len(duels) == 0 {
		a.tutorial.offer()
	}
	if a.tab != nil {
		a.club.openIfPageIsClubs()
	}
}

// Play starts a duel against bots, with the player in the first seat.
func (a *App) Play(name string, terms duel.Terms) { a.connector.play(name, terms) }

// Join asks a server for a seat, or to watch.
func (a *App) Join(addr string, options netclient.Options) { a.connector.join(addr, options) }

// Replay shows a past duel.
func (a *App) Replay(d *replay.Duel) { a.pastDuels.showReplay(d) }

// Drop takes files that were dropped on the window. A single duel is replayed, and anything else is installed as
// a theme.
func (a *App) Drop(paths []string) {
	switch {
	case a.browser != nil:
		a.nav.showToast("A dropped theme or duel can be opened only in the desktop game.")
	case len(paths) == 1 && a.backend.IsDuel(paths[0]):
		a.pastDuels.replayDroppedFile(paths[0])
	default:
		a.themeLoader.install(paths)
	}
}

// TakeSeat takes a seat that another process has handed to this window. The window moves to its placement at
// once, and calls connect in the background.
func (a *App) TakeSeat(placement backend.Placement, connect func(context.Context) (backend.TableConn, error)) {
	a.activity.startSession("Calling the table…", connect, a.connector.reportFailedStart).place(placement)
}

// Suspended is what a new window needs to carry on from a suspended app.
type Suspended struct {
	// Conn is nil if the player was at no table.
	Conn backend.TableConn
	// Address is the server that the player joined by hand, if any. Options then names the table that he reached.
	Address   string
	Options   netclient.Options
	Overrides Overrides
}

// Suspend disconnects from the table without giving up the seat. Only Close may be called afterwards.
func (a *App) Suspend() Suspended {
	suspended := Suspended{Overrides: a.prefs.overrides}
	if s := a.activity.suspend(); s != nil {
		suspended.Conn = s.conn
		suspended.Address = s.address
		suspended.Options = s.options
		suspended.Options.Table = s.tableID
	}
	return suspended
}
