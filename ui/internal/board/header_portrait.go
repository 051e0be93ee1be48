package board

import (
	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rulesets"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// This file builds the header of a portrait layout: two square buttons at each end, and the turn between them.

// buildPortrait builds the header. A tap on its middle shows the rules, or the goals of a campaign's duel.
func (h *header) buildPortrait(gui *widget.GUI, layout *Layout) {
	const side, gap = widget.TouchTarget, 3
	m := h.model
	if player := m.player(); player != nil && m.options.SharedDesktop {
		gui.Outline(gui.Bounds, 0, 3, gameui.SideColour(gui, player.ID))
	}
	row := layout.Header.Centre().Around(layout.Header.W, side)
	menu := widget.Button{ID: menuButtonID, Menu: func() *widget.Menu { return h.menu(gui) }}
	buildIconButton(gui, row.CutLeft(side), menu, "Menu", drawMenuIcon)
	row.CutLeft(gap)
	hintPlace := row.CutLeft(side)
	if hint, ok := h.portraitHintButton(gui); ok {
		buildIconButton(gui, hintPlace, hint, "The archmage's advice", drawBulbIcon)
	} else if m.presence.table.Rated {
		drawPortraitRatedPlate(gui, hintPlace)
	}
	toggle := func() { m.logDrawerOpen = !m.logDrawerOpen }
	chronicle := widget.Button{ID: chronicleButtonID, Chosen: m.logDrawerOpen, Click: toggle}
	chroniclePlace := row.CutRight(side)
	buildIconButton(gui, chroniclePlace, chronicle, "Chronicle", drawPageIcon)
	if m.unreadChat > 0 {
		drawUnreadCount(gui, chroniclePlace.Add(-2, 1), m.unreadChat)
	}
	row.CutRight(gap)
	spellbook := widget.Button{ID: widget.ID{Name: "Spellbook"}, Click: m.actions.OpenSpellbook}
	buildIconButton(gui, row.CutRight(side), spellbook, "Spellbook", drawBookIcon)
	h.buildPortraitStatus(gui, row.Inset(gap, 0))
}

// portraitHintButton returns the button that opens the hint, or a review's advice in a replay. It reports false if
// there is never either.
func (h *header) portraitHintButton(gui *widget.GUI) (widget.Button, bool) {
	m, button := h.model, widget.Button{ID: hintButtonID}
	if advice := m.advice(); advice != nil && !advice.isHint {
		button.Chosen = m.dismissedAdvice != advice.Title
		button.Click = m.toggleReviewAdvice
		return button, true
	}
	if m.offersHint() {
		button.Chosen = m.isHintVisible()
		button.Click = func() { m.toggleHint(gui.Now) }
	}
	return button, m.areHintsAllowed()
}

// portraitStatusText is like statusText, but also follows the player through the picking of his gestures.
func portraitStatusText(m *model) string {
	hasOverlayStatus := m.options.Overlay != nil && m.options.Overlay.Status != ""
	isPicking := m.mode() == modePlanning && !hasOverlayStatus
	switch filled := m.plan.FilledHands(); {
	case m.timeline.IsPlaying():
		return "The spells fly"
	case m.mode() == modeConfirmingSurrender:
		return "Confirm, or go back"
	case isPicking && filled == duel.BothHands:
		return "Both hands are ready"
	case isPicking && filled != duel.NoHand:
		return "Now your " + filled.Other().String() + " hand"
	default:
		return statusText(m)
	}
}

// buildPortraitStatus draws the turn above its status.
func (h *header) buildPortraitStatus(gui *widget.GUI, area scene.Rect) {
	whole, status := area, portraitStatusText(h.model)
	paragraph := gameui.WrapParagraph(gui, 13, area.W, narrate.Text(status))
	statusHeight := 18.0
	if gui.Width(status, scene.Regular.At(13)) > area.W {
		paragraph = gameui.WrapParagraph(gui, 11, area.W, narrate.Text(status))
		statusHeight = min(28, max(statusHeight, paragraph.Height()))
	}
	paragraph.Draw(gui, area.CutBottom(statusHeight), gui.Colours.Text, widget.Centre)
	h.drawPortraitTurn(gui, area)
	details := append(h.portraitDetails(), narrate.Text(status+"."))
	tooltip := func() { gameui.DrawPhraseTooltip(gui, whole, details...) }
	gui.AddZone(widget.Zone{ID: widget.ID{Name: "status"}, Rect: whole, TabOrder: tabHeader, Tooltip: tooltip})
}

// drawPortraitTurn draws the turn's name. After it comes the clock, or else the stars of a campaign's duel, or else the
// name of the rules.
func (h *header) drawPortraitTurn(gui *widget.GUI, line scene.Rect) {
	const gap, starSide = 7, 15
	turn := narrate.TurnName(h.model.shownView().Now())
	var goals []Goal
	var note narrate.Phrase
	noteSize := 15.0
	switch clock := h.clock(gui); {
	case clock != nil && h.model.isSlow():
		noteSize = 11
		note = narrate.Format("Slow · {}", clock)
	case clock != nil:
		note = clock
	case h.campaign != nil:
		goals = h.campaign.Goals
	case h.namesRules():
		noteSize = 11
		room := line.W - gap - gui.Width(turn, scene.Caps.At(15))
		fits := func(text string) bool { return gui.Width(text, scene.Regular.At(noteSize)) <= room }
		if name := narrate.RulesSummaryThatFits(rulesets.Of(&h.model.view).Options(), fits); fits(name) {
			note = narrate.Text(name)
		}
	}
	extra := gameui.PhraseWidth(gui, note, noteSize) + float64(len(goals))*starSide
	if extra > 0 {
		extra += gap
	}
	font := widget.ShrinkToFit(gui, turn, scene.Caps.At(min(20, line.H-2)), line.W-extra, 10)
	line = line.Centre().Around(min(line.W, gui.Width(turn, font)+extra), line.H)
	after := line.CutRight(extra)
	after.CutLeft(gap)
	gui.Text(line, turn, font, gui.Colours.Accent, widget.Left)
	gameui.DrawPhrase(gui, after, note, noteSize, gui.Colours.Text, widget.Left)
	for _, goal := range goals {
		drawGoalStar(gui, after.CutLeft(starSide).Centre().Square(starSide), goal)
	}
}

// portraitDetails returns the paragraphs that a landscape header shows on its plate and in its status line.
func (h *header) portraitDetails() []narrate.Phrase {
	var details []narrate.Phrase
	switch {
	case h.campaign != nil:
		details = describeGoals(h.campaign)
	case h.namesRules():
		details = narrate.RulesInFull(rulesets.Of(&h.model.view).Options())
	}
	details = append(details, describeClubTerms(h.model.presence.table)...)
	if audience := audienceText(h.model); audience != "" {
		details = append(details, narrate.Text(audience))
	}
	return details
}
