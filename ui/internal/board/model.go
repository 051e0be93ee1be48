package board

import (
	"time"

	"spellcast/duel"
	"spellcast/internal/game/damage"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/views"
	"spellcast/internal/settings"
	"spellcast/netclient"
	"spellcast/ui/internal/anim"
	"spellcast/ui/internal/plan"
)

// A model is the state of a duel as one viewer knows it, together with the state that components share.
// It draws nothing, and refers to no component.
type model struct {
	options *Options
	actions Actions
	prefs   *settings.Settings

	// view is always up to date, even while the timeline is still animating the latest events.
	view       duel.View
	timeline   anim.Timeline
	transcript transcript
	dialogue   dialogue
	presence   presence
	link       link
	toast      toast
	// forcedBy holds the mind spell behind each move that one has forced. The view forgets a spell once it has ended.
	forcedBy map[moveKey]duel.Spell
	// hasForfeited is true for each wizard who has given up his seat.
	hasForfeited [duel.MaxWizards + 1]bool
	// tally holds the shields, damage and healing of the current set of gestures.
	tally damage.Tally
	// ledger holds the damage of the whole duel, and how each wizard fell. Like view, it runs ahead of the stage.
	ledger damage.Ledger

	plan     *plan.Plan
	fields   planFields
	privacy  privacy
	forecast planForecast
	// hint is replaced for each set of gestures and each later question, so that a late reply can be recognised.
	hint *hint
	// rejection is the server's reason for refusing the latest answer, or empty.
	rejection string
	// unsaved holds the IDs of the questions in a slow duel whose answers the club has yet to save.
	unsaved []int
	// artWait is nil unless a turn that the player has missed is about to be played.
	artWait *artWait

	// surrenderRequested, endScreenDismissed and isTypingChat are inputs to the mode. Components read the mode instead.
	surrenderRequested, endScreenDismissed, isTypingChat bool

	// scrollback is how many sets of gestures the lanes are scrolled into the past.
	scrollback int
	// logDrawerOpen is true if the log is open. It matters only where the layout makes the log a drawer.
	logDrawerOpen bool
	// dismissedAdvice is the title of the review's advice that the player has closed, in a portrait layout.
	dismissedAdvice string
	// unreadChat is how many lines of chat have come since the log was last in sight.
	unreadChat int
}

// A moveKey identifies a move by its wizard, and by the index of its set of gestures in the view's turns.
type moveKey struct {
	wizard duel.ID
	set    int
}

// A link is the state of the connection to the table.
type link struct {
	// outage explains why the link is down. It is nil while the link is up.
	outage narrate.Phrase
	// catchingUp is true while the table is sending past events, which are neither animated nor heard.
	catchingUp bool
	// animatesPast is true once the rest of those events are to be animated after all.
	animatesPast bool
	// hasMissedTurns is true if a turn has begun among those events. The past chat follows them all, so it is then not
	// known in which turn a line was said.
	hasMissedTurns bool
}

func (l link) isDown() bool { return l.outage != nil }

// toastDuration is how long a toast stays in sight.
const toastDuration = 7 * time.Second

// A toast is a message that floats over the board for a short time.
type toast struct {
	text    narrate.Phrase
	expires time.Time
	// speaker is set for a line of chat, which is not shown as a toast while the log is in sight.
	speaker string
}

func newToast(text narrate.Phrase, now time.Time) toast {
	return toast{text: text, expires: now.Add(toastDuration)}
}

func newModel(options *Options, actions Actions, prefs *settings.Settings) *model {
	m := &model{options: options, actions: actions, prefs: prefs, hint: &hint{}}
	m.timeline.OnShown = m.transcribe
	m.plan = plan.New(&m.view, m.sendReply)
	m.presence = presence{view: &m.view}
	m.privacy = privacy{options: options, view: &m.view, plan: m.plan}
	return m
}

// player returns the player's own wizard, or nil for a spectator.
func (m *model) player() *duel.Being { return m.view.Being(m.view.You) }

// shownView returns the duel as far as the stage has played it.
func (m *model) shownView() *duel.View { return m.timeline.Shown() }

// hasLeft reports whether a wizard is dead or has surrendered, and the turn in which he fell has played out.
func (m *model) hasLeft(wizard duel.ID) bool { return m.timeline.HasLeft(wizard) }

// looksReady reports whether a wizard is shown as having sent his gestures. Nobody is while a turn plays out, since the
// one wizard who is not ready would be the one who is about to fall.
func (m *model) looksReady(wizard duel.ID) bool {
	return m.presence.isReady(wizard) && !m.timeline.IsPlaying()
}

func (m *model) narrator() narrate.Narrator { return narrate.Narrator{View: &m.view} }

// isFighting reports whether the player has a duel to lose. A dead wizard has, since the dead can be raised.
func (m *model) isFighting() bool {
	player := m.player()
	return player != nil && player.State != duel.Surrendered && !m.view.Over && !m.hasForfeited[player.ID]
}

// hasUnconfirmedTurn reports whether the player has sent gestures that the server still says are missing.
func (m *model) hasUnconfirmedTurn() bool {
	you := m.view.You
	return m.presence.sitter(you).Pending && views.AwaitsGestures(&m.view, you) && m.plan.QuestionID() == 0
}

// closedWindows returns the names of the wizards whose windows the player can reopen.
func (m *model) closedWindows() []string {
	if !m.options.IsHostedHere || m.link.isDown() {
		return nil
	}
	var names []string
	for _, sitter := range m.presence.table.Seats {
		if sitter.ClosedWindow != "" {
			names = append(names, sitter.ClosedWindow)
		}
	}
	return names
}

// runningDeadline returns when the player's time runs out. It reports false if there is no clock,
// or if the link is down, since the table may then be paused.
func (m *model) runningDeadline() (time.Time, bool) {
	deadline := m.plan.Deadline()
	return deadline, !deadline.IsZero() && !m.link.isDown()
}

// shownDeadline returns when time runs out for the player or, if he has nothing to answer, for those who have yet to
// gesture. A slow duel has only the table's clock. It reports false if no such clock is running.
func (m *model) shownDeadline() (time.Time, bool) {
	if m.plan.QuestionID() != 0 && !m.isSlow() {
		return m.runningDeadline()
	}
	deadline, running := m.presence.gesturesDeadline()
	return deadline, running && !m.link.isDown()
}

// applyUpdate takes an update from the table.
func (m *model) applyUpdate(update netclient.Update, now time.Time) {
	m.applySettings()
	m.trackSaving(update)
	switch update := update.(type) {
	case netclient.Happened:
		animated := !m.link.catchingUp || m.link.animatesPast
		m.applyEvent(update.Event, animated, now)
		m.hearEvent(update.Event, now)
	case netclient.Asked:
		m.rejection = update.Rejection
		m.plan.Ask(update.Question, update.Deadline, update.Rejection != "")
		if m.canHint() && !m.plan.AwaitsGestures() {
			m.hint = &hint{}
		}
	case netclient.Withdrawn:
		m.plan.Withdraw(update.ID)
	case netclient.Seated:
		m.link.catchingUp = true
		m.presence.seat = update.Wizard
	case netclient.Submitted:
		m.plan.Restore(update)
	case netclient.CaughtUp:
		if m.link.animatesPast {
			m.timeline.Hold(maxWaitForArt)
			m.artWait = &artWait{}
		}
		m.link = link{}
		m.dialogue.takePast()
	case netclient.Interrupted:
		m.link.outage = narrate.Format("{} Trying again…", narrate.ErrorSentence(update.Cause))
	case netclient.Standing:
		m.presence.setTable(update.Table, now)
	case netclient.Heard:
		m.receiveChat(update.Chat, now)
	case netclient.Notice:
		m.transcript.addNote(narrate.Phrase{{Text: update.Text, Style: narrate.SpellName}})
		if m.presence.table.Stage != duel.Filling {
			m.toast = newToast(narrate.Text(update.Text), now)
		}
	}
}

// applyEvent adds an event to the timeline, which passes it to the transcript once it is seen, and then to the view.
func (m *model) applyEvent(event duel.Event, animated bool, now time.Time) {
	switch event := event.(type) {
	case duel.Started:
		m.beginDuel()
	case duel.TurnBegan:
		m.beginSet()
		m.link.hasMissedTurns = m.link.catchingUp
	case duel.Gestured:
		if event.Forced != duel.NoHand {
			mindSpell := rulesets.MindSpellNow(&m.view, m.view.Being(event.Wizard))
			m.forcedBy[moveKey{wizard: event.Wizard, set: len(m.view.Turns) - 1}] = mindSpell.Spell
		}
	case duel.Forfeited:
		if event.Wizard.IsWizard() {
			m.hasForfeited[event.Wizard] = true
		}
	}
	m.tally.Add(event, &m.view)
	m.ledger.Add(event, &m.view)
	// The timeline needs the view as it was before the event.
	m.timeline.Add(event, &m.view, animated, now)
	_ = m.view.Apply(event) // It cannot fail: the sender has already applied the event to a view like this one.
}

// transcribe adds an event to the transcript, which is never covered. So it leaves a banked spell's subject out if the
// player hides his plan.
func (m *model) transcribe(event duel.Event, view *duel.View) {
	if banked, ok := event.(duel.Banked); ok && m.options.HidePlan {
		banked.Subject = duel.Nobody
		event = banked
	}
	m.transcript.addEvent(event, view)
}

// beginDuel forgets the previous duel at this table, apart from its latest chat.
func (m *model) beginDuel() {
	m.timeline.Skip()
	m.transcript.reset()
	m.forcedBy = map[moveKey]duel.Spell{}
	clear(m.hasForfeited[:])
	m.endScreenDismissed = false
	m.scrollback = 0
}

// beginSet forgets the player's choices for the previous set of gestures.
func (m *model) beginSet() {
	m.plan.Reset()
	m.fields.deselect()
	m.privacy.reset()
	m.hint = &hint{}
	m.forecast = planForecast{}
	m.surrenderRequested = false
	if m.scrollback > 0 {
		m.scrollback++ // The lanes gain a column, and the gestures that the player is reading must not move.
	}
}

// receiveChat adds a line of chat to the transcript, and announces it unless it is old, muted or the player's own.
func (m *model) receiveChat(chat duel.Chat, now time.Time) {
	if m.link.hasMissedTurns {
		m.transcript.addEarlierChat(chat)
	} else {
		m.transcript.addChat(chat)
	}
	isOwn := chat.Wizard == m.presence.seat && chat.Wizard != duel.Nobody
	if isOwn || m.link.catchingUp || m.options.isMuted(chat.Name) {
		return
	}
	m.actions.PlaySound(cueChat, true)
	if m.presence.table.Stage == duel.Filling {
		return // The table's room shows the line.
	}
	m.unreadChat++
	m.toast = newToast(narrate.ChatLine(chat), now)
	m.toast.speaker = chat.Name
}

// applyReplayEvents cuts any animation short, and applies a replay's next events.
func (m *model) applyReplayEvents(events []duel.Event, animated bool, now time.Time) {
	m.applySettings()
	m.timeline.Skip()
	m.scrollback = 0
	for _, event := range events {
		m.applyEvent(event, animated, now)
	}
}

// rewind goes back to the start of an earlier set of gestures, given every event up to that point.
func (m *model) rewind(events []duel.Event) {
	m.timeline.Skip()
	m.timeline = anim.Timeline{Speed: m.timeline.Speed} // The transcript has these events already.
	m.scrollback = 0
	for _, event := range events {
		m.ledger.Add(event, &m.view)
		m.timeline.Add(event, &m.view, false, time.Time{})
		_ = m.view.Apply(event) // It cannot fail: the view has taken these events before.
	}
	m.timeline.OnShown = m.transcribe
	m.transcript.rewind(&m.view)
}

// applySettings passes the player's current settings on to the plan and the timeline.
func (m *model) applySettings() {
	m.plan.AskEverything = m.prefs.AskEverything
	m.timeline.Speed = m.prefs.Animation.Speed()
}

// advanceAnimation moves the timeline on to that time, at the speed that the settings ask for.
func (m *model) advanceAnimation(now time.Time) {
	m.applySettings()
	m.timeline.Advance(now)
}

// tickClocks runs the player's clock and the countdowns of absent players, and reports whether the screen has
// changed. If the player's time is about to run out, it answers from the plan. It does not do so while the link
// is down, since the table may be paused.
func (m *model) tickClocks(now time.Time) bool {
	changed := m.presence.tick(now)
	if m.link.isDown() {
		return changed
	}
	answered := m.plan.Tick(now)
	return changed || answered
}

// refresh brings derived state up to date after anything but the time has changed.
// visibleSets is how many sets of gestures a lane has room for.
func (m *model) refresh(visibleSets int) {
	m.forecast.update(m)
	if !m.mustConfirmSurrender() {
		m.surrenderRequested = false
	}
	m.scrollback = max(0, min(m.scrollback, len(m.view.Turns)-visibleSets))
}
