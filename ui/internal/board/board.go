package board

import (
	"time"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/settings"
	"spellcast/netclient"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// A Board is the screen for one duel, as one player or spectator sees it. It implements [widget.Screen].
type Board struct {
	Options

	model *model

	header       header
	arena        arena
	lanes        lanes
	tabs         laneTabs
	pad          gesturePad
	planBar      planBar
	chat         chatBox
	log          logPanel
	advice       advicePanel
	coachCard    coachCard
	coachPointer coachPointer
	endScreen    endScreen
	banner       banner
	sounds       sounds
	danger       dangerCache

	// layout is where the components lie.
	layout Layout
	// guiVersion is the GUI's version at the latest build. While it stays the same, nothing but time has changed.
	guiVersion int
	// wasPlaying is true if a turn was playing out at the latest tick.
	wasPlaying bool
	// hasOrderRow is true if the latest plan in sight had fields that belong to no hand. A portrait layout keeps their
	// row until the next plan, so that the stage does not change its size in every turn.
	hasOrderRow bool
	// stillPanels caches the panels that no animation touches.
	stillPanels widget.Cache[struct{}]
	// logCache caches the log for as long as the transcript has the same number of items.
	logCache widget.Cache[int]
}

// New returns a board that waits for its duel's first event. The board reads prefs afresh in every frame.
func New(actions Actions, prefs *settings.Settings) *Board {
	b := &Board{}
	m := newModel(&b.Options, actions, prefs)
	b.model = m
	b.header = header{model: m}
	b.arena = arena{model: m}
	b.lanes = lanes{model: m, selector: gestureSelector{model: m}}
	b.tabs = laneTabs{model: m}
	b.pad = gesturePad{model: m}
	b.planBar = planBar{model: m}
	b.chat = newChatBox(m)
	b.log = logPanel{model: m, chat: &b.chat}
	b.advice = advicePanel{model: m}
	b.coachCard = coachCard{model: m}
	b.coachPointer = coachPointer{model: m}
	b.endScreen = endScreen{model: m}
	b.banner = banner{model: m}
	b.sounds = sounds{model: m}
	return b
}

// View returns what the viewer knows of the duel.
func (b *Board) View() *duel.View { return &b.model.view }

// Table returns the server's latest description of the table. It is the zero Table until the server has sent one.
func (b *Board) Table() duel.Table { return b.model.presence.table }

// Layout returns where the components lay at the latest build.
func (b *Board) Layout() Layout { return b.layout }

// HasStarted reports whether there is a duel to show yet.
func (b *Board) HasStarted() bool { return len(b.model.view.Beings) > 0 }

// IsPlanning reports whether the player is being asked for gestures.
func (b *Board) IsPlanning() bool { return b.model.plan.AwaitsGestures() }

// IsFighting reports whether the player has a duel to lose.
func (b *Board) IsFighting() bool { return b.model.isFighting() }

// HasUnconfirmedTurn reports whether the player has sent gestures that the server has not said that it has.
func (b *Board) HasUnconfirmedTurn() bool { return b.model.hasUnconfirmedTurn() }

// IsTypingChat reports whether the chat box had the keyboard at the latest build.
func (b *Board) IsTypingChat() bool { return b.model.isTypingChat }

// IsAnimating reports whether a turn is still playing out.
func (b *Board) IsAnimating() bool { return b.model.timeline.IsPlaying() }

// Apply takes an update from the table.
func (b *Board) Apply(update netclient.Update, now time.Time) {
	b.model.applyUpdate(update, now)
	switch update := update.(type) {
	case netclient.Happened:
		b.resetIfStarted(update.Event)
	case netclient.CaughtUp:
		b.sounds.skipPast()
	}
}

// Disconnect tells the board that no more updates will come, so that it stops saying that it is reconnecting.
func (b *Board) Disconnect() { b.model.link.outage = nil }

// ShowEvents applies a replay's next events. If animated is false, they take effect at once and in silence.
func (b *Board) ShowEvents(events []duel.Event, animated bool, now time.Time) {
	b.model.applyReplayEvents(events, animated, now)
	for _, event := range events {
		b.resetIfStarted(event)
	}
	b.log.followLatest()
	if !animated {
		b.sounds.skipPast()
	}
}

// Rewind takes a replay back to the start of an earlier set of gestures.
// The events must be all those from the start of the duel up to that point.
func (b *Board) Rewind(events []duel.Event) {
	b.model.rewind(events)
	b.log.rewind()
	b.sounds.rewind()
}

// resetIfStarted makes the components forget the previous duel if the event starts a duel, as in a rematch.
func (b *Board) resetIfStarted(event duel.Event) {
	if _, started := event.(duel.Started); started {
		b.arena.reset()
		b.lanes.reset()
		b.tabs.chosen = duel.Nobody
		b.endScreen.scroll = widget.ScrollArea{}
		b.log.reset()
		b.sounds.reset()
	}
}

// Blur tells the board that its window has lost the focus, as it does when the next player takes the mouse.
func (b *Board) Blur() {
	b.model.privacy.blur()
	if b.HidePlan {
		b.model.cancelSurrender() // The question would give a palm away.
	}
}

// SetFocused tells the board whether its window has the focus, and reports whether that is news to it.
func (b *Board) SetFocused(hasFocus bool) bool {
	hadFocus := !b.model.privacy.unfocused
	b.model.privacy.unfocused = !hasFocus
	return hasFocus != hadFocus
}

// Tick lets time pass. It plays the sounds that are due, and answers from the plan if time is about to run out.
// It reports whether the screen has changed.
func (b *Board) Tick(now time.Time) bool {
	b.model.advanceAnimation(now)
	b.sounds.play(now)
	hasStartedOrStopped := b.wasPlaying != b.IsAnimating()
	b.wasPlaying = b.IsAnimating()
	return b.model.tickClocks(now) || hasStartedOrStopped
}

// Build implements [widget.Screen].
func (b *Board) Build(gui *widget.GUI) {
	gameui.UseRules(gui, rulesets.Of(&b.model.view))
	b.prepareFrame(gui)

	layout := &b.layout
	if b.model.mode() == modeEndScreen {
		b.endScreen.build(gui, b.arena.stage.Scenery)
		b.banner.build(gui, layout)
		return
	}
	b.header.build(gui, layout)
	b.arena.build(gui, layout)
	b.tabs.build(gui, layout)
	b.lanes.build(gui, layout)
	b.stillPanels.Build(gui, struct{}{}, func() {
		b.pad.build(gui, layout)
		b.planBar.build(gui, layout)
		b.advice.build(gui, layout)
		b.coachCard.build(gui, layout)
	})
	b.logCache.Build(gui, len(b.model.transcript.items), func() { b.log.build(gui, layout) })
	b.coachPointer.build(gui, layout)
	b.banner.build(gui, layout)
}

// prepareFrame moves the animation on. If anything but the time has changed, it also lays the board out again.
func (b *Board) prepareFrame(gui *widget.GUI) {
	m := b.model
	m.advanceAnimation(gui.Now)
	m.startMissedTurnIfReady(gui)
	if b.guiVersion == gui.Version() {
		return
	}
	b.guiVersion = gui.Version()
	if b.chat.isOpeningDue {
		b.chat.isOpeningDue = false
		openChat(m, gui)
	}
	m.fields.update(m.plan.Fields(), m.view.You)
	b.advice.update(gui)
	options := layoutOptions{coach: b.coach() != nil, advice: b.advice.advice != nil, collapsed: b.lanes.collapsed()}
	if gui.IsPortrait() {
		b.addPortraitOptions(gui, &options)
	}
	b.layout = arrange(gui.Bounds, len(m.view.Wizards()), m.view.You, options)
	if options.advice {
		b.advice.place(gui, &b.layout)
	}
	m.isTypingChat = b.chat.hasFocus(gui) && b.layout.showsLog(m.logDrawerOpen)
	if b.layout.showsLog(m.logDrawerOpen) {
		m.unreadChat = 0
	}
	m.refresh(b.layout.visibleSets())
}

// addPortraitOptions sets the options that only a portrait layout has.
func (b *Board) addPortraitOptions(gui *widget.GUI, options *layoutOptions) {
	m := b.model
	if m.mode() == modePlanning && m.showsPlan() {
		b.hasOrderRow = len(m.fieldsOutsideLane()) > 0
	}
	isAnswering := m.mode() == modeAnswering && m.showsPlan()
	options.hasOrderRow = b.hasOrderRow && !isAnswering
	options.hasOneField = isAnswering && len(m.fields.list) == 1
	options.selected = b.tabs.selected()
	options.listsNoSpells = b.HasShownResult() && len(m.view.Wizards()) == 2
	options.isReplay = b.isReplay()
	options.hasTallBar = b.hasOverlayBar() || m.showsResult()
	options.lacksPad = options.hasTallBar || m.mode() == modeWaiting && m.hasLeft(m.view.You)
	if options.coach {
		options.coachHeight = portraitCoachHeight(gui, b.coach())
	}
}

// ToastArea returns the part of the board over which a floating message hides nothing that matters.
func (b *Board) ToastArea(gui *widget.GUI) scene.Rect { return b.banner.area(gui, &b.layout) }

// ReviewButton returns the button that opens the duel's review, for an overlay to draw.
func (b *Board) ReviewButton(tabOrder int) widget.Button { return reviewButton(b.model, tabOrder) }
