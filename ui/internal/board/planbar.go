package board

import (
	"image/color"
	"math"

	"spellcast/internal/game/narrate"
	"spellcast/ui/internal/gameui"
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
	// body is all of the inside but the main button.
	body       scene.Rect
	mainButton scene.Rect
}

// build builds the bar for the current mode, or lets an overlay fill it.
func (p *planBar) build(gui *widget.GUI, layout *Layout) {
	widget.DrawPanel(gui, layout.PlanBar)
	padding := math.Round(layout.PlanBar.H / 6)
	if layout.Small {
		padding = 5
	}
	inside := layout.PlanBar.Inset(padding, padding)
	if overlay := p.model.options.Overlay; overlay != nil && overlay.Bar != nil {
		overlay.Bar(gui, inside)
		return
	}
	mainButton := inside.CutRight(inside.H*2 + 76)
	inside.CutRight(padding + 4)
	areas := planBarAreas{panel: layout.PlanBar, body: inside, mainButton: mainButton}

	switch p.model.mode() {
	case modePlanning:
		label := "End turn"
		if p.model.forecast.isAvoidableDeath() {
			gui.Outline(layout.PlanBar, 12, 3, gui.Colours.Danger)
			label = "Risk it"
		}
		p.buildQuestion(gui, areas, label)
	case modeAnswering:
		p.buildQuestion(gui, areas, "Confirm")
	case modeConfirmingSurrender:
		p.buildSurrender(gui, areas)
	case modeWaiting:
		p.buildWaiting(gui, areas)
	case modeSpectating:
		p.buildSpectating(gui, areas)
	case modeOver, modeEndScreen:
		p.buildResult(gui, areas)
	case modeReplaying: // A replay's overlay fills the bar.
	}
}

// buildQuestion builds the player's decisions, unless they are hidden, and the button that sends them.
func (p *planBar) buildQuestion(gui *widget.GUI, areas planBarAreas, commitLabel string) {
	if p.model.privacy.hidesPlan() {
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

// buildPlan builds the Hint button, the remarks and the fields.
func (p *planBar) buildPlan(gui *widget.GUI, areas planBarAreas) {
	m, body := p.model, areas.body
	if m.canHint() && m.areHintsAllowed() {
		widget.DrawButton(gui, body.CutRight(64), widget.Button{
			ID:       hintButtonID,
			Label:    "Hint",
			Chosen:   m.isHintVisible(),
			Click:    func() { m.toggleHint(gui.Now) },
			TabOrder: tabCommit,
		})
		body.CutRight(8)
	}
	if remarks := remarksOf(m); len(remarks) > 0 || m.forecast.isOn() {
		// The body grows into the padding, to make room for a line above the fields.
		padding := body.Y - areas.panel.Y - 3
		body = body.Inset(0, -padding*0.6)
		line := body.CutTop(18).Inset(4, 0).Add(0, -1)
		buildRemarks(gui, line, areas.panel, remarks)
	}
	fieldRow{model: m, gui: gui}.build(body)
}

// buildHiddenPlan says that the plan is hidden from onlookers, and offers to show it.
func (p *planBar) buildHiddenPlan(gui *widget.GUI, body scene.Rect) {
	show := widget.Button{Label: "Show (V)", Click: p.model.privacy.togglePeek, TabOrder: tabFields}
	widget.DrawButton(gui, body.CutRight(120), show)
	if p.model.mode() == modeAnswering {
		drawBarMessage(gui, body, "You have a choice to make. It is hidden.", gui.Colours.Accent)
	} else {
		drawBarMessage(gui, body, "Your plan is hidden.", gui.Colours.Quiet)
	}
}

// buildSurrender asks the player to confirm a surrender.
// The safe choice is where End turn was, so that a double click costs nothing.
func (p *planBar) buildSurrender(gui *widget.GUI, areas planBarAreas) {
	const question = "Both palms at once is surrender. Do you mean to give up?"
	m, body := p.model, areas.body
	widget.DrawButton(gui, body.CutRight(140), widget.Button{Label: "Surrender", Click: m.commit, TabOrder: tabFields})
	goBack := widget.Button{Label: "Go back", Primary: true, Click: m.cancelSurrender, TabOrder: tabCommit}
	widget.DrawButton(gui, areas.mainButton, goBack)
	font := widget.ShrinkToFit(gui, question, scene.Bold.At(16), body.W-16, 12)
	gui.Text(body.Inset(8, 0), question, font, gui.Colours.Danger, widget.Left)
}

// buildWaiting says what the player is waiting for.
// Take back is not where End turn was, so that a double click costs nothing.
func (p *planBar) buildWaiting(gui *widget.GUI, areas planBarAreas) {
	m, body := p.model, areas.body
	if m.canTakeBack() {
		takeBack := widget.Button{Label: "Take back", Click: m.actions.TakeBack, TabOrder: tabFields}
		widget.DrawButton(gui, body.CutRight(120), takeBack)
	}
	if len(m.closedWindows()) > 0 {
		body.CutRight(8)
		widget.DrawButton(gui, body.CutRight(220), reopenButton(m, tabFields))
	}
	drawBarMessage(gui, body, statusText(m)+"…", gui.Colours.Quiet)
	p.buildCommitButton(gui, areas.mainButton, "End turn")
}

func (p *planBar) buildSpectating(gui *widget.GUI, areas planBarAreas) {
	drawBarMessage(gui, areas.body, "You are watching, and see only what every wizard sees.", gui.Colours.Quiet)
	leave := widget.Button{Label: "Stop watching", Click: p.model.actions.Leave, TabOrder: tabCommit}
	widget.DrawButton(gui, areas.mainButton, leave)
}

// buildResult says who won, and offers the review and a rematch.
func (p *planBar) buildResult(gui *widget.GUI, areas planBarAreas) {
	m, body := p.model, areas.body
	widget.DrawButton(gui, body.CutRight(110), reviewButton(m, tabCommit))
	result := narrate.Format("{} {}", m.narrator().Result(m.view.Winners), narrate.Text(rematchText(m)))
	gameui.DrawPhrase(gui, body.Inset(8, 0), result, 16, gui.Colours.Text, widget.Left)
	widget.DrawButton(gui, areas.mainButton, rematchButton(m, widget.ID{Name: "Rematch", N: 1}, tabCommit))
}

func drawBarMessage(gui *widget.GUI, body scene.Rect, text string, colour color.NRGBA) {
	gui.Text(body.Inset(8, 0), text, scene.Regular.At(15), colour, widget.Left)
}
