package board

import (
	"image/color"
	"math"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/threats"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/plan"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// planBar is the component along the bottom of the board. It has a main button at the right, which usually ends the
// turn, and a body, which usually holds the plan's fields. The mode decides what both show.
type planBar struct {
	model *model
}

// planBarAreas are the parts of the plan bar.
type planBarAreas struct {
	// panel is the whole bar.
	panel scene.Rect
	// strip is the band along the top, for remarks on the plan.
	strip scene.Rect
	// body is the row of controls, apart from the main button.
	body       scene.Rect
	mainButton scene.Rect
}

// newPlanBarAreas divides the bar. Without a strip, the controls lie in the middle of its height.
func newPlanBarAreas(panel scene.Rect, hasStrip bool) planBarAreas {
	areas := planBarAreas{panel: panel}
	padding := math.Round(panel.H/10) - 1
	inside := panel
	strip := inside.CutTop(math.Round(panel.H * 0.36))
	inside = inside.Inset(padding+5, 0)
	inside.CutTop(math.Floor(padding / 2))
	inside.CutBottom(padding)
	if hasStrip {
		areas.strip = strip
	} else {
		inside = panel.Centre().Around(inside.W, max(inside.H, 38))
	}
	areas.mainButton = inside.CutRight(min(200, math.Round(panel.H*2.4)+20))
	inside.CutRight(padding + 5)
	areas.body = inside
	return areas
}

// build builds the bar for the current mode, or lets an overlay fill it.
func (p *planBar) build(gui *widget.GUI, layout *Layout) {
	if layout.IsPortrait {
		p.buildPortrait(gui, layout)
		return
	}
	m, mode := p.model, p.model.mode()
	overlay := m.options.Overlay
	isOverlaid := m.options.hasOverlayBar()
	isWithheld := m.withholdsPlan()
	isSpectator := m.view.You == duel.Nobody
	isOver := m.showsResult()
	areas := newPlanBarAreas(layout.PlanBar, !isOverlaid && !isSpectator && !isOver)
	widget.FillPanel(gui, areas.panel)
	switch {
	case isOverlaid:
		overlay.Bar(gui, areas.body.Union(areas.mainButton))
	case isOver:
		p.buildResult(gui, areas)
	case isSpectator:
		p.buildSpectating(gui, areas)
	case isWithheld:
		p.buildPlayingOut(gui, areas)
	case mode == modePlanning && m.forecast.isAvoidableDeath() && !m.timeline.IsPlaying():
		p.buildQuestion(gui, areas, "Risk it")
		gui.OutlineBox(areas.panel, widget.PanelShape, 3, gui.Colours.Danger)
		return
	case mode == modePlanning:
		p.buildQuestion(gui, areas, "End turn")
	case mode == modeAnswering:
		p.buildQuestion(gui, areas, "Confirm")
	case mode == modeConfirmingSurrender:
		p.buildSurrender(gui, areas)
	default:
		p.buildWaiting(gui, areas)
	}
	widget.DrawPanelFrame(gui, areas.panel)
}

// buildPlayingOut fills the bar while a turn plays out. It looks the same however that turn will end.
func (p *planBar) buildPlayingOut(gui *widget.GUI, areas planBarAreas) {
	m := p.model
	if m.seemsToHaveNextTurn() {
		for i, label := range []string{"Left hand", "Right hand"} {
			field := plan.Field{Label: label, Value: narrate.Text("Choose a gesture")}
			fieldRow{model: m, gui: gui}.buildField(areas.body.Column(i, 2, fieldGap), field, nil, false)
		}
	}
	buildStrip(gui, areas, []remark{{text: narrate.Text(playingOutText(gui, m))}}, nil)
	p.buildCommitButton(gui, areas.mainButton, "End turn")
}

// seemsToHaveNextTurn reports whether the player is told that he can plan while a turn plays out.
func (m *model) seemsToHaveNextTurn() bool {
	isMidTurn := !m.view.Over && len(m.view.Turns) == len(m.shownView().Turns) && !m.plan.AwaitsGestures()
	return m.shownView().Being(m.view.You).State == duel.Alive && !isMidTurn
}

// playingOutText says what the player can do while a turn plays out.
func playingOutText(gui *widget.GUI, m *model) string {
	text := gameui.ByDevice(gui, "Space skips ahead.", "Tap the stage to skip ahead.")
	if m.seemsToHaveNextTurn() {
		text += " You can plan the next turn meanwhile."
	}
	return text
}

// buildQuestion builds the player's decisions, unless they are hidden, and the button that sends them.
func (p *planBar) buildQuestion(gui *widget.GUI, areas planBarAreas, commitLabel string) {
	if p.model.privacy.hidesPlan() {
		buildStrip(gui, areas, inTone(toneQuestion, p.model.plan.HiddenNotices()), nil)
		p.buildHiddenPlan(gui, areas.body)
	} else {
		p.buildPlan(gui, areas)
	}
	p.buildCommitButton(gui, areas.mainButton, commitLabel)
}

func (p *planBar) buildCommitButton(gui *widget.GUI, area scene.Rect, label string) {
	m := p.model
	button := widget.Button{ID: commitButtonID(m.plan.QuestionID()), Label: label, Primary: true, TabOrder: tabCommit}
	if m.plan.CanCommit() {
		button.Click = m.commit
	}
	widget.DrawButton(gui, area, button)
}

// buildPlan builds the remarks and the fields. The forecast waits until the turn before has played out.
func (p *planBar) buildPlan(gui *widget.GUI, areas planBarAreas) {
	m := p.model
	var blows []threats.Blow
	if !m.timeline.IsPlaying() {
		blows = m.forecast.blows()
	}
	if !m.plan.TakesOrders() || m.nextOrderStep().Key == "" {
		buildStrip(gui, areas, remarksOf(gui, m), blows)
	} else {
		buildStrip(gui, areas, nil, nil) // The coach's pointer needs the strip for its label.
	}
	fieldRow{model: m, gui: gui}.build(areas.body)
}

// buildHiddenPlan says that the plan is hidden from onlookers, and offers to show it.
func (p *planBar) buildHiddenPlan(gui *widget.GUI, body scene.Rect) {
	label := gameui.ByDevice(gui, "Show (V)", "Show")
	show := widget.Button{Label: label, Click: p.model.privacy.togglePeek, TabOrder: tabFields}
	widget.DrawButton(gui, body.CutRight(120), show)
	colour := gui.Colours.Quiet
	if p.model.mode() == modeAnswering {
		colour = gui.Colours.Accent
	}
	drawBarMessage(gui, body, hiddenPlanText(p.model), colour)
}

func hiddenPlanText(m *model) string {
	if m.mode() == modeAnswering {
		return "You have a choice to make. It is hidden."
	}
	return "Your plan is hidden."
}

const surrenderWarning = "A surrender cannot be taken back."

// surrenderWords returns the question before a surrender, and the label of the button that confirms it.
func surrenderWords(m *model) (question, confirm string) {
	if m.plan.SurrenderRisk(m.plan.Picked()) == plan.Possible {
		return "You may end up showing both palms, which is surrender. Will you risk it?", "Risk it"
	}
	return "Both palms at once is surrender. Do you mean to give up?", "Surrender"
}

func goBackButton(m *model) widget.Button {
	return widget.Button{Label: "Go back", Primary: true, Click: m.cancelSurrender, TabOrder: tabCommit}
}

// buildSurrender asks the player to confirm a surrender.
// The safe choice is where End turn was, so that a double click costs nothing.
func (p *planBar) buildSurrender(gui *widget.GUI, areas planBarAreas) {
	m, body := p.model, areas.body
	question, confirm := surrenderWords(m)
	buildStrip(gui, areas, []remark{{text: narrate.Text(surrenderWarning), tone: toneWarning}}, nil)
	widget.DrawButton(gui, body.CutRight(140), widget.Button{Label: confirm, Click: m.commit, TabOrder: tabFields})
	widget.DrawButton(gui, areas.mainButton, goBackButton(m))
	font := widget.ShrinkToFit(gui, question, scene.Bold.At(16), body.W-16, 12)
	gui.Text(body.Inset(8, 0), question, font, gui.Colours.Danger, widget.Left)
}

// buildWaiting says what the player is waiting for.
// Take back is not where End turn was, so that a double click costs nothing.
func (p *planBar) buildWaiting(gui *widget.GUI, areas planBarAreas) {
	m, body := p.model, areas.body
	buildStrip(gui, areas, nil, nil)
	if m.canTakeBack() {
		takeBack := widget.Button{Label: "Take back", Click: m.actions.TakeBack, TabOrder: tabFields}
		widget.DrawButton(gui, body.CutRight(120), takeBack)
	}
	if len(m.closedWindows()) > 0 {
		body.CutRight(8)
		widget.DrawButton(gui, body.CutRight(220), reopenButton(m, tabFields))
	}
	drawBarMessage(gui, body, waitingMessage(gui, m), gui.Colours.Quiet)
	p.buildWaitingButton(gui, areas.mainButton)
}

// buildWaitingButton builds the main button for a player who has nothing to answer. If he may stop waiting for
// somebody, it offers that, and asks him first. In a slow duel, it leads away from the table.
func (p *planBar) buildWaitingButton(gui *widget.GUI, r scene.Rect) {
	if p.model.isSlow() {
		widget.DrawButton(gui, r, onwardButton(p.model))
		return
	}
	if p.model.overdueName() != "" {
		widget.DrawButton(gui, r, stopWaitingButton(p.model))
		return
	}
	p.buildCommitButton(gui, r, "End turn")
}

func (p *planBar) buildSpectating(gui *widget.GUI, areas planBarAreas) {
	drawBarMessage(gui, areas.body, "You are watching, and see only what every wizard sees.", gui.Colours.Quiet)
	leave := widget.Button{Label: "Stop watching", Ornate: true, Click: p.model.actions.Leave, TabOrder: tabCommit}
	widget.DrawButton(gui, areas.mainButton, leave)
}

// buildResult says who won, and offers the review and a rematch.
func (p *planBar) buildResult(gui *widget.GUI, areas planBarAreas) {
	m, body := p.model, areas.body
	widget.DrawButton(gui, body.CutRight(110), reviewButton(m, tabCommit))
	gameui.DrawPhrase(gui, body.Inset(8, 0), resultPhrase(m), 16, gui.Colours.Text, widget.Left)
	if m.isClubSpectator() {
		widget.DrawButton(gui, areas.mainButton, onwardButton(m))
		return
	}
	widget.DrawButton(gui, areas.mainButton, rematchButton(m, widget.ID{Name: "Rematch", N: 1}, tabCommit))
}

// resultPhrase says who won, and who wants a rematch.
func resultPhrase(m *model) narrate.Phrase {
	return narrate.Format("{} {}", m.narrator().Result(m.view.Winners), narrate.Text(rematchText(m)))
}

func drawBarMessage(gui *widget.GUI, body scene.Rect, text string, colour color.NRGBA) {
	if gui.IsPortrait() {
		gameui.DrawFittedParagraph(gui, body, narrate.Text(text), 14, colour)
		return
	}
	gui.Text(body.Inset(8, 0), text, scene.Regular.At(15), colour, widget.Left)
}
