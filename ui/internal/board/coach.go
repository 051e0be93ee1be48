package board

import (
	"image/color"

	"spellcast/internal/game/narrate"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// coachID is the ID of the zone that the card takes.
var coachID = widget.ID{Name: "coach"}

// coachCard is the component that shows what a lesson has to say.
// It is a card above the log, or where the log is a drawer a strip above the lanes.
type coachCard struct {
	model *model
}

// build builds the card, unless the duel is not a lesson.
func (c *coachCard) build(gui *widget.GUI, layout *Layout) {
	coach := c.model.options.coach()
	if coach == nil {
		return
	}
	gui.AddZone(widget.Zone{ID: coachID, Rect: layout.Coach, RepelsMenus: !layout.IsPortrait})
	drawRaisedPanel(gui, layout.Coach, outcomeColour(gui, coach.Outcome))
	switch {
	case layout.IsPortrait:
		buildPortraitCoach(gui, layout.Coach, coach)
	case layout.HasDrawer:
		buildWideCoach(gui, layout.Coach.Inset(14, 5), coach)
	default:
		buildTallCoach(gui, layout.Coach.Inset(16, 12), coach)
	}
}

// buildTallCoach arranges the coach's words from top to bottom.
func buildTallCoach(gui *widget.GUI, area scene.Rect, coach *Coach) {
	gui.Text(area.CutTop(18), coach.Position, scene.Regular.At(12), gui.Colours.Quiet, widget.Left)
	titleFont := widget.ShrinkToFit(gui, coach.Title, scene.Caps.At(21), area.W, 14)
	gui.Text(area.CutTop(30), coach.Title, titleFont, gui.Colours.Accent, widget.Left)
	drawGoal(gui, &area, coach, 13)
	widget.DrawRule(gui, area.CutTop(21), widget.Left)
	if coach.ShowSolution != nil {
		widget.DrawButton(gui, area.CutBottom(34).Add(0, -4), showSolutionButton(coach))
	}
	if coach.Outcome != InProgress {
		gui.Text(area.CutTop(28), coach.Verdict, scene.Bold.At(17), outcomeColour(gui, coach.Outcome), widget.Left)
	}
	wrapped, fontSize := gameui.WrapToFit(gui, area, 16, coach.Message)
	widget.DrawLines(gui, &area, wrapped[0], fontSize, gui.Colours.Text, widget.Left)
}

// buildWideCoach arranges the coach's words from left to right. There is no room for the verdict.
func buildWideCoach(gui *widget.GUI, area scene.Rect, coach *Coach) {
	heading := area.CutLeft(280)
	area.CutLeft(16)
	drawCoachTitle(gui, heading.CutTop(22), coach)
	drawGoal(gui, &heading, coach, 12)
	if coach.ShowSolution != nil {
		widget.DrawButton(gui, area.CutRight(96).Inset(0, 14), showSolutionButton(coach))
		area.CutRight(10)
	}
	wrapped, fontSize := gameui.WrapToFit(gui, area, 13, coach.Message)
	lines := wrapped[0]
	area = area.Centre().Around(area.W, linesHeight(lines, fontSize))
	widget.DrawLines(gui, &area, lines, fontSize, gui.Colours.Text, widget.Left)
}

// drawCoachTitle draws the lesson's title and its position in one line.
func drawCoachTitle(gui *widget.GUI, title scene.Rect, coach *Coach) {
	positionWidth := gui.Text(title, coach.Position, scene.Regular.At(11), gui.Colours.Quiet, widget.Right)
	title.CutRight(positionWidth + 6)
	titleFont := widget.ShrinkToFit(gui, coach.Title, scene.Caps.At(16), title.W, 11)
	gui.Text(title, coach.Title, titleFont, gui.Colours.Accent, widget.Left)
}

// goalPhrase says what the player must do, and in how many turns.
func goalPhrase(coach *Coach) narrate.Phrase {
	label := "Goal"
	if coach.Turns > 0 {
		label += ", in " + narrate.Count(coach.Turns, "turn")
	}
	return narrate.Format(label+": {}", coach.Goal)
}

// drawGoal draws a lesson's goal, and cuts its lines from the top of the area.
func drawGoal(gui *widget.GUI, area *scene.Rect, coach *Coach, maxFontSize float64) {
	wrapped, fontSize := gameui.WrapToFit(gui, *area, maxFontSize, goalPhrase(coach))
	widget.DrawLines(gui, area, wrapped[0], fontSize, gui.Colours.Quiet, widget.Left)
}

func showSolutionButton(coach *Coach) widget.Button {
	return widget.Button{Label: "Show me", Click: coach.ShowSolution, TabOrder: tabCommit}
}

func outcomeColour(gui *widget.GUI, outcome Outcome) color.NRGBA {
	switch outcome {
	case Passed:
		return gui.Colours.Good
	case Failed:
		return gui.Colours.Danger
	default:
		return gui.Colours.Accent
	}
}
