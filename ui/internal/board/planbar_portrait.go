package board

import (
	"fmt"
	"math"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/threats"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// This file builds the plan bar of a portrait layout, which has its remarks beside the main button, and no fields.

// portraitButtonHeight is the height of the buttons in a portrait layout's plan bar.
const portraitButtonHeight = 48

// newPortraitBarAreas divides the bar. It has only one row, so its body and its strip are the same rectangle.
func newPortraitBarAreas(panel scene.Rect) planBarAreas {
	inside := panel.Inset(8, 3)
	button := inside.CutRight(min(180, math.Round(panel.W*0.35)))
	inside.CutLeft(4)
	inside.CutRight(7)
	button = button.Centre().Around(button.W, portraitButtonHeight)
	return planBarAreas{panel: panel, strip: inside, body: inside, mainButton: button}
}

// buildPortrait builds the bar for the current mode, or lets an overlay fill it.
func (p *planBar) buildPortrait(gui *widget.GUI, layout *Layout) {
	m, mode := p.model, p.model.mode()
	areas := newPortraitBarAreas(layout.PlanBar)
	if mode == modeConfirmingSurrender {
		areas.panel = areas.panel.Union(layout.Pad)
	}
	widget.FillPanel(gui, areas.panel)
	switch {
	case m.options.hasOverlayBar():
		m.options.Overlay.Bar(gui, areas.panel.Inset(8, 8))
	case m.showsResult():
		p.buildPortraitResult(gui, areas.panel.Inset(8, 8))
	case m.view.You == duel.Nobody:
		p.buildSpectating(gui, areas)
	case mode == modeConfirmingSurrender:
		p.buildPortraitSurrender(gui, areas)
	case m.withholdsPlan():
		p.buildCommitButton(gui, areas.mainButton, "End turn")
		buildPortraitRemarks(gui, areas, []remark{{text: narrate.Text(playingOutText(gui, m))}}, nil)
	case m.warnsOfDeath():
		p.buildPortraitQuestion(gui, areas)
		gui.OutlineBox(areas.panel, widget.PanelShape, 3, gui.Colours.Danger)
		return
	case mode == modePlanning || mode == modeAnswering:
		p.buildPortraitQuestion(gui, areas)
	default:
		p.buildPortraitWaiting(gui, areas)
	}
	widget.DrawPanelFrame(gui, areas.panel)
}

// warnsOfDeath reports whether the plan bar says that the plan risks a death which another plan would avoid.
func (m *model) warnsOfDeath() bool {
	return m.mode() == modePlanning && m.forecast.isAvoidableDeath() && !m.timeline.IsPlaying()
}

// portraitCommitLabel returns the label of the button that sends the plan.
func portraitCommitLabel(m *model) string {
	switch {
	case m.warnsOfDeath():
		return "Risk it"
	case m.mode() == modeAnswering:
		return "Confirm"
	default:
		return "End turn"
	}
}

// buildPortraitQuestion builds the remarks on the plan, and the button that sends it. The coach's pointer has no label
// of its own in a portrait layout, and is explained here.
func (p *planBar) buildPortraitQuestion(gui *widget.GUI, areas planBarAreas) {
	m, commitLabel := p.model, portraitCommitLabel(p.model)
	if m.privacy.hidesPlan() {
		show := widget.Button{Label: "Show", Click: m.privacy.togglePeek, TabOrder: tabFields}
		widget.DrawButton(gui, areas.strip.CutLeft(64).Centre().Around(64, widget.TouchTarget), show)
		areas.strip.CutLeft(8)
		notices := slices.Concat(m.plan.HiddenNotices(), []narrate.Phrase{narrate.Text(hiddenPlanText(m))})
		buildPortraitRemarks(gui, areas, inTone(toneInformation, notices), nil)
		p.buildCommitButton(gui, areas.mainButton, commitLabel)
		return
	}
	remarks := remarksOf(gui, m)
	if label := (&coachPointer{model: m}).portraitLabel(gui); label != "" {
		remarks = slices.DeleteFunc(remarks, func(r remark) bool { return r.tone == toneInformation })
		remarks = slices.Insert(remarks, 0, remark{text: narrate.Phrase{{Text: label, Style: narrate.SpellName}}})
	}
	var blows []threats.Blow
	if !m.timeline.IsPlaying() {
		blows = m.forecast.blows()
	}
	buildPortraitRemarks(gui, areas, remarks, blows)
	p.buildCommitButton(gui, areas.mainButton, commitLabel)
}

// buildPortraitRemarks draws as many of the remarks as fit beside the main button, and counts the rest. A tooltip has
// them all in full, and the blows that the forecast counts.
func buildPortraitRemarks(gui *widget.GUI, areas planBarAreas, remarks []remark, blows []threats.Blow) {
	const maxFontSize = 14
	if len(remarks) == 0 {
		return
	}
	if slices.ContainsFunc(remarks, func(r remark) bool { return r.tone >= toneRisk }) {
		widget.DrawWash(gui, areas.panel, areas.panel.W*0.8, gui.Shades.DangerWash)
	}
	var texts, fullTexts []narrate.Phrase
	for _, r := range remarks {
		texts = append(texts, r.text)
		fullTexts = append(fullTexts, r.inFull())
	}
	paragraph := gameui.FitParagraph(gui, areas.strip, maxFontSize, texts...)
	for shown := len(texts) - 1; shown > 0 && paragraph.Height() > areas.strip.H; shown-- {
		fewer := slices.Clone(texts[:shown])
		count := narrate.Span{Text: fmt.Sprintf(" +%d more", len(texts)-shown), Style: narrate.Harm}
		fewer[shown-1] = slices.Concat(fewer[shown-1], narrate.Phrase{count})
		paragraph = gameui.FitParagraph(gui, areas.strip, maxFontSize, fewer...)
	}
	paragraph.Draw(gui, areas.strip, gui.Colours.Text, widget.Left)
	fullTexts = append(fullTexts, describeBlows(blows)...)
	tooltip := func() { gameui.DrawPhraseTooltip(gui, areas.panel, fullTexts...) }
	gui.AddZone(widget.Zone{ID: warningsID, Rect: areas.strip, TabOrder: tabCommit, Tooltip: tooltip})
}

// buildPortraitSurrender asks the player to confirm a surrender. The safe choice is where End turn was.
func (p *planBar) buildPortraitSurrender(gui *widget.GUI, areas planBarAreas) {
	m := p.model
	question, confirm := surrenderWords(m)
	widget.DrawWash(gui, areas.panel, areas.panel.W, gui.Shades.DangerWash)
	text := areas.panel.Inset(16, 6)
	text.H = areas.mainButton.Y - text.Y - 4
	bold := narrate.Phrase{{Text: question, Style: narrate.SpellName}}
	gameui.FitParagraph(gui, text, 16, bold, narrate.Text(surrenderWarning)).
		Draw(gui, text, gui.Colours.Danger, widget.Left)
	left := areas.mainButton
	left.X = areas.strip.X
	widget.DrawButton(gui, left, widget.Button{Label: confirm, Click: m.commit, TabOrder: tabFields})
	widget.DrawButton(gui, areas.mainButton, goBackButton(m))
}

// buildPortraitWaiting says what the player is waiting for, and offers to take his gestures back.
func (p *planBar) buildPortraitWaiting(gui *widget.GUI, areas planBarAreas) {
	const buttonWidth = 88
	m, body := p.model, areas.body
	if m.canTakeBack() {
		takeBack := widget.Button{Label: "Take back", Click: m.actions.TakeBack, TabOrder: tabFields}
		widget.DrawButton(gui, body.CutLeft(buttonWidth).Centre().Around(buttonWidth, widget.TouchTarget), takeBack)
		body.CutLeft(8)
	}
	gameui.DrawFittedParagraph(gui, body, narrate.Text(waitingMessage(gui, m)), 14, gui.Colours.Quiet)
	p.buildWaitingButton(gui, areas.mainButton)
}

// buildPortraitResult says who won, under the buttons for the end screen, the review and a rematch.
func (p *planBar) buildPortraitResult(gui *widget.GUI, area scene.Rect) {
	const gap = 6
	m, row := p.model, area.CutTop(portraitButtonHeight)
	if m.view.You != duel.Nobody {
		rematch := rematchButton(m, widget.ID{Name: "Rematch", N: 1}, tabCommit)
		widget.DrawButton(gui, row.CutRight(row.W*0.4), rematch)
		row.CutRight(gap)
	}
	result := widget.Button{Label: "The result", Click: m.showEndScreen, TabOrder: tabCommit}
	widget.DrawButton(gui, row.Column(0, 2, gap), result)
	widget.DrawButton(gui, row.Column(1, 2, gap), reviewButton(m, tabCommit))
	area.CutTop(4)
	gameui.DrawFittedParagraph(gui, area.Inset(8, 0), resultPhrase(m), 16, gui.Colours.Text)
}
