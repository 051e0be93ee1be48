// Package board is the duel screen. It draws from one player's View and from
// package reading, and knows nothing of the referee or the server.
package board

import (
	"time"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
	"spellcast/internal/settings"
	"spellcast/netclient"
	"spellcast/ui/internal/anim"
	"spellcast/ui/internal/plan"
	"spellcast/ui/internal/widget"
)

// Actions is what the board can ask of the window round it.
type Actions struct {
	Answer func(id int, a duel.Answer)
	Say    func(text string)
	// PlaySound plays a cue, which is shared if every window at the table has it too.
	PlaySound func(cue string, shared bool)
	// RequestHint asks the archmage about a view that nothing else touches, and calls then in a later frame.
	RequestHint func(view *duel.View, then func([]Suggestion))
	// Leave goes back to the menu.
	TakeBack, Resign, Leave, Rematch func()
	Spellbook, Settings, Keys        func()
}

// The order in which Tab visits the controls.
const (
	tabSlots = iota + 1
	tabFields
	tabCommit
	tabHeader
	tabLanes
	tabLog
)

// A Board is one duel as its player sees it.
type Board struct {
	// Capabilities says what the server offers. It is the zero value in a replay or a scripted lesson.
	Capabilities netclient.Capabilities
	// Pins holds the spell that the player has pinned to each hand.
	Pins spells.Pair
	// Alone says that there is nobody to talk to. SharedDesktop says that other players have windows on this desktop.
	Alone, SharedDesktop bool
	// HidePlan covers the plan once it is made.
	HidePlan bool
	// Overlay is nil, except in a lesson or a replay. Review is nil until a duel that is over can be looked back on.
	Overlay *Overlay
	Review  *ReviewLink

	actions Actions
	prefs   *settings.Settings
	view    duel.View
	plan    *plan.Plan
	show    anim.Timeline
	log     log
	arena   arena
	company company
	talk    talk
	cover   cover
	advice  *advice
	sounded sounded
	// catchingUp says that what comes is the past, and forfeited that the player has.
	catchingUp, forfeited bool

	// These are kept for as long as nothing but time passes.
	edition int
	layout  Layout
	fields  []plan.Field
	lanes   [duel.MaxWizards]widget.Cache[anim.Moment]
	rest    widget.Cache[struct{}]

	// back is how many sets of gestures the lanes are scrolled into the past, and
	// cursor how far from the latest the keyboard has gone in one hand's history.
	back, cursor int
	// aiming is the key of the field that a click in the arena sets.
	aiming string
	// rejection is why the server did not take the last answer.
	rejection string
	// surrendering says that the player is being asked whether he means it.
	surrendering bool
	// drawer says that the log is open in a small window, and lingering that the end screen has been put away.
	drawer, lingering bool
}

// New returns a board that waits for its duel's first event.
func New(actions Actions, prefs *settings.Settings) *Board {
	b := &Board{actions: actions, prefs: prefs, advice: &advice{}}
	b.plan = plan.New(&b.view, actions.Answer)
	return b
}

// View returns what the player knows.
func (b *Board) View() *duel.View { return &b.view }

// Started reports whether there is a duel to show yet.
func (b *Board) Started() bool { return len(b.view.Beings) > 0 }

// Planning reports whether the player is asked for his gestures.
func (b *Board) Planning() bool { return b.plan.AwaitsGestures() }

// Apply takes news from the table.
func (b *Board) Apply(update netclient.Update, now time.Time) {
	b.obeySettings()
	switch u := update.(type) {
	case netclient.Happened:
		b.happen(u.Event, now)
	case netclient.Asked:
		b.rejection = u.Rejection
		b.plan.Ask(u.Question, u.Deadline, u.Rejection != "")
	case netclient.Withdrawn:
		b.plan.Withdraw(u.ID)
	case netclient.Seated:
		b.catchingUp = true
	case netclient.CaughtUp:
		b.catchingUp, b.talk.outage = false, nil
		b.hush()
	case netclient.Interrupted:
		b.talk.outage = narrate.Format("{} Trying again…", narrate.ErrorSentence(u.Cause))
	case netclient.Standing:
		b.company = company{table: u.Table, since: now}
	case netclient.Heard:
		b.hear(u.Chat, now)
	case netclient.Notice:
		b.notice(u.Text, now)
	case nil: // the client has ended
		b.talk.outage = nil
	}
}

func (b *Board) obeySettings() {
	b.plan.AskEverything = b.prefs.AskEverything
	switch b.prefs.Animation {
	case settings.Normal:
		b.show.Speed = 1
	case settings.Fast:
		b.show.Speed = 2
	case settings.Off:
		b.show.Speed = 0
	}
}

func (b *Board) happen(event duel.Event, now time.Time) {
	switch e := event.(type) {
	case duel.Started:
		b.log, b.arena, b.back, b.lingering, b.forfeited = log{}, arena{}, 0, false, false
		b.sounded = sounded{}
		b.show.Skip()
	case duel.Forfeited:
		b.forfeited = b.forfeited || e.Wizard == b.view.You
	case duel.TurnBegan:
		b.plan.Reset()
		b.cover, b.advice = cover{}, &advice{}
		if b.aiming, b.surrendering = "", false; b.back > 0 {
			b.back++ // what the player is reading stays put
		}
	}
	b.log.add(event, &b.view)
	if !b.catchingUp {
		b.show.Add(event, &b.view, now)
	}
	_ = b.view.Apply(event) // the client has applied it already, to a view like this one
}

// Tick lets time pass, and reports whether that changed anything. If time is about to
// run out it answers from the plan, but not while the link is down: the table may be paused.
func (b *Board) Tick(now time.Time) bool {
	b.obeySettings()
	b.sound(now)
	answered := b.talk.outage == nil && b.plan.Tick(now)
	return b.company.tick(now) || answered
}

// Build implements [widget.Screen].
func (b *Board) Build(s *widget.GUI) {
	b.obeySettings()
	if b.show.Advance(s.Now); b.show.Playing() {
		s.WakeAt(s.Now)
	}
	if b.edition != s.Version() {
		b.edition, b.fields = s.Version(), b.plan.Fields()
		b.layout = arrange(s.Bounds, len(b.view.Wizards()), b.view.You, b.coach() != nil)
		b.surrendering = b.surrendering && b.plan.Surrenders()
		b.back = max(0, min(b.back, len(b.view.Turns)-b.layout.Lanes[0].Columns))
	}

	b.buildHeader(s)
	if b.covered() {
		b.buildArena(s, nil)
	} else {
		b.buildArena(s, b.fields)
	}
	for i, lane := range b.layout.Lanes {
		b.lanes[i].Build(s, b.show.Moment(b.view.Being(lane.Wizard)), func() { b.buildLane(s, lane) })
	}
	b.rest.Build(s, struct{}{}, func() {
		b.buildPlanBar(s, b.fields)
		if c := b.coach(); c != nil {
			b.buildCoach(s, c)
		}
		if !b.layout.Small || b.drawer {
			b.buildLog(s)
		}
	})
	b.buildPointer(s)
	if b.advising() {
		b.buildAdvice(s)
	}
	if b.ending() {
		b.buildEnd(s)
	}
	b.buildNews(s)
}

// commit ends the turn or answers the question, unless that would be a surrender that is not yet confirmed.
func (b *Board) commit() {
	if !b.plan.Ready() {
		return
	}
	if b.plan.Surrenders() && !b.surrendering {
		b.surrendering = true
		return
	}
	if b.plan.AwaitsGestures() {
		b.show.Skip()
	}
	b.plan.Commit()
	b.cover.lifted, b.advice.open = false, false
	b.surrendering, b.rejection, b.back, b.aiming = false, "", 0, ""
}
