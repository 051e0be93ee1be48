package board

import (
	"math"

	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// This file builds the coach's card of a portrait layout: the title and the goal, with any button beside them, and then
// the message. The header gives the verdict.

const (
	coachPaddingX, coachPaddingY = 12, 6
	coachTitleHeight             = 20
	coachGoalSize                = 12
	coachButtonWidth             = 80
)

// coachMessageSize returns the font size of the coach's message, if there is room for it.
func coachMessageSize(gui *widget.GUI) float64 {
	if gui.Bounds.H >= 800 {
		return 15
	}
	return 13
}

// coachHeading wraps the goal for a card whose contents have that width, and returns it with the size of the heading.
func coachHeading(gui *widget.GUI, coach *Coach, width float64) (goal gameui.Paragraph, heading scene.Rect) {
	heading.W = width
	if coach.ShowSolution != nil {
		heading.W -= coachButtonWidth + 6
		heading.H = widget.TouchTarget
	}
	goal = gameui.WrapParagraph(gui, coachGoalSize, heading.W, goalPhrase(coach))
	heading.H = max(heading.H, coachTitleHeight+math.Ceil(goal.Height())) + 3
	return goal, heading
}

// portraitCoachHeight returns the height that the card asks for.
func portraitCoachHeight(gui *widget.GUI, coach *Coach) float64 {
	width := gui.Bounds.W - 2*portraitMargin(gui.Bounds) - 2*coachPaddingX
	_, heading := coachHeading(gui, coach, width)
	message := gameui.WrapParagraph(gui, coachMessageSize(gui), width, coach.Message)
	return heading.H + math.Ceil(message.Height()) + 2*coachPaddingY
}

func buildPortraitCoach(gui *widget.GUI, card scene.Rect, coach *Coach) {
	area := card.Inset(coachPaddingX, coachPaddingY)
	goal, size := coachHeading(gui, coach, area.W)
	heading := area.CutTop(size.H)
	words := heading.CutLeft(size.W)
	if coach.ShowSolution != nil {
		button := heading.CutRight(coachButtonWidth)
		widget.DrawButton(gui, button.CutTop(widget.TouchTarget), showSolutionButton(coach))
	}
	drawCoachTitle(gui, words.CutTop(coachTitleHeight), coach)
	goal.Draw(gui, words.CutTop(math.Ceil(goal.Height())), gui.Colours.Quiet, widget.Left)
	gameui.DrawFittedParagraph(gui, area, coach.Message, coachMessageSize(gui), gui.Colours.Text)
}
