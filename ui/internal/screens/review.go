package screens

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/solo/puzzle"
	"spellcast/internal/solo/replay"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

const (
	// mistakeRows is how many mistakes the review has room for.
	mistakeRows = 3
	// badgeSide is the diameter of the disc that bears a mistake's number.
	badgeSide = 20

	verdictHeading = "What decided it"
)

// Review is the dialog that shows the archmage's analysis of one wizard's play: what decided the duel, a graph of his
// chance of winning, and his worst mistakes. It can be shown while the analysis is still running.
type Review struct {
	// Rules is the rule set of the duel.
	Rules *rulesets.Ruleset
	// Review is the analysis so far.
	replay.Review
	// Name is the wizard's name.
	Name string
	// Progress is the fraction of the duel that has been analysed, from 0 to 1.
	Progress float64
	// Sets is the number of sets of gestures in the whole duel.
	Sets int
	// Err is why the analysis failed, or nil.
	Err error

	// Watch opens a replay of the duel, after the given number of sets of gestures, with the review's advice beside
	// it. The mistake is the one to show first, or nil.
	Watch func(set int, mistake *replay.Mistake)
	// Retry starts a new duel from just before a mistake. It is nil if the duel cannot be played on.
	Retry func(replay.Mistake)
	// MissedWin is a position in which the wizard could have forced a win, or nil if none has been found.
	MissedWin *puzzle.Position
	// SolveMissedWin starts that position as a puzzle.
	SolveMissedWin func()
	Back           func()

	sheet widget.Sheet
}

// Build implements [widget.Screen].
func (d *Review) Build(gui *widget.GUI) {
	gameui.UseRules(gui, d.Rules)
	title := "Review of " + d.Name + "'s duel"
	if gui.IsPortrait() {
		d.buildSheet(gui, title)
		return
	}
	body := widget.DrawDialog(gui, title, 1040, 640)
	d.DrawNote(gui, DrawFooter(gui, &body, d.buttons()...))

	rowHeight := min(84, math.Floor(body.H*0.215))
	list := body.CutBottom(mistakeRows * rowHeight)
	d.drawVerdict(gui, body.CutLeft(math.Round(body.W*0.42)))
	body.CutLeft(20)
	d.buildGraph(gui, body)
	d.drawStatus(gui, list)
	for i, mistake := range d.Mistakes {
		card := list.CutTop(rowHeight).Inset(0, 3)
		drawCard(gui, card)
		d.buildMistake(gui, card.Inset(12, 4), i, mistake)
	}
}

// buttons returns the dialog's buttons, with the offer of a puzzle if the wizard missed a forced win.
func (d *Review) buttons() []widget.Button {
	buttons := []widget.Button{
		{Label: "Done", Primary: true, Click: d.Back},
		{Label: "Replay", Click: func() { d.Watch(0, nil) }},
	}
	if d.MissedWin != nil {
		buttons = append(buttons, widget.Button{Label: "Find the win", Chosen: true, Click: d.SolveMissedWin})
	}
	return buttons
}

// judgingNote explains the review's figures.
const judgingNote = "A move is judged by all that the opponent might have done, and not by luck."

// DrawNote draws a line that names the forced win that the wizard missed, or else explains the review's figures.
func (d *Review) DrawNote(gui *widget.GUI, r scene.Rect) {
	note, font, colour := judgingNote, scene.Regular.At(13), gui.Colours.Quiet
	if missed := d.MissedWin; missed != nil {
		note = fmt.Sprintf("In turn %d there was a forced %s.", missed.Turn, strings.ToLower(missed.Goal.Title()))
		font, colour = scene.Bold.At(16), gui.Colours.Accent
	}
	gui.Text(r, note, widget.ShrinkToFit(gui, note, font, r.W, minTextSize), colour, widget.Left)
}

// Key implements [widget.Screen].
func (d *Review) Key(_ *widget.GUI, event input.Event) bool {
	return HandleDialogKey(event, d.Back, d.Back)
}

// drawVerdict says what decided the duel, in a paragraph for each sentence if there is room, and otherwise in one.
func (d *Review) drawVerdict(gui *widget.GUI, r scene.Rect) {
	const roomyHeight, paragraphGap = 200, 10
	title := r.CutTop(18).Add(0, -8)
	widget.DrawHeading(gui, title, verdictHeading, 15)
	paragraphs := d.Verdict
	if r.H < roomyHeight {
		paragraphs = []narrate.Phrase{narrate.Join(d.Verdict, " ")}
		r = r.Add(0, -6)
	}
	room := r
	room.H -= paragraphGap * float64(len(paragraphs)-1)
	wrapped, size := gameui.WrapToFit(gui, room, 17, paragraphs...)
	if capacity := int(r.H / (size * widget.LineHeight)); len(wrapped) == 1 && len(wrapped[0]) > capacity {
		wrapped[0] = gameui.CutLines(gui, wrapped[0], capacity)
		gameui.AddPhraseTooltip(gui, r, d.Verdict...)
	}
	for _, lines := range wrapped {
		widget.DrawLines(gui, &r, lines, size, gui.Colours.Text, widget.Left)
		r.CutTop(paragraphGap)
	}
}

// drawStatus draws what stands in for the list of mistakes: an error, a progress bar, or word that there were none.
func (d *Review) drawStatus(gui *widget.GUI, r scene.Rect) {
	switch {
	case d.Err != nil:
		drawError(gui, r, d.Err)
	case d.Progress < 1:
		box := r.Centre().Around(min(360, r.W), 40)
		text := "The archmage is going through the duel: " + formatPercent(d.Progress)
		font := widget.ShrinkToFit(gui, text, scene.Regular.At(15), box.W, minTextSize)
		gui.Text(box.CutTop(30), text, font, gui.Colours.Text, widget.Centre)
		widget.DrawProgressBar(gui, box.Inset(0, 2), d.Progress)
	case len(d.Mistakes) == 0:
		const text = "The archmage finds no turn that was worth playing otherwise."
		drawCentredLines(gui, r, text, gui.Colours.Good)
	}
}

// buildMistake builds the row of the mistake at an index in d.Mistakes.
func (d *Review) buildMistake(gui *widget.GUI, r scene.Rect, index int, mistake replay.Mistake) {
	drawMistakeMoves(gui, &r, index, mistake)
	buttons := r.CutRight(194).Centre().Around(194, 38)
	d.buildMistakeButtons(gui, buttons, 72, index, mistake)
	r.CutRight(10)
	drawReasons(gui, r, mistake)
}

// drawMistakeMoves cuts a mistake's number, its turn, the move that was played and the better move off the left of r.
func drawMistakeMoves(gui *widget.GUI, r *scene.Rect, index int, mistake replay.Mistake) {
	drawMistakeBadge(gui, r.CutLeft(30).Centre().Add(-5, 0), index)
	drawTurnAndCost(gui, r.CutLeft(86).Centre().Around(86, 40), mistake)

	tileSide := min(40, r.H-20)
	moveWidth := 2*tileSide + 22
	moves := r.CutLeft(2 * moveWidth)
	if mistake.IsAboutOrders {
		gui.Text(moves.Add(-6, 0), "Orders to monsters", scene.Regular.At(14), gui.Colours.Quiet, widget.Centre)
	} else {
		drawMove(gui, moves.CutLeft(moveWidth), tileSide, mistake.Made, "Played", gui.Colours.Quiet)
		drawMove(gui, moves, tileSide, mistake.Better, "Better", gui.Colours.Good)
	}
}

// buildMistakeButtons builds the buttons that replay a mistake's turn, and let the player try that turn again.
func (d *Review) buildMistakeButtons(
	gui *widget.GUI, r scene.Rect, watchWidth float64, index int, mistake replay.Mistake,
) {
	retry := widget.Button{ID: widget.ID{Name: "retry", N: index}, Label: "Try it again", Chosen: true}
	if d.Retry != nil {
		retry.Click = func() { d.Retry(mistake) }
	} else {
		const reason = "The server has sent no record of this duel, so it cannot be played on."
		widget.AddTooltip(gui, r, widget.Plain(reason))
	}
	widget.DrawButton(gui, r.CutLeft(watchWidth), widget.Button{
		ID:    widget.ID{Name: "watch", N: index},
		Label: "Watch",
		Click: func() { d.Watch(mistake.Set, &mistake) },
	})
	r.CutLeft(6)
	widget.DrawButton(gui, r, retry)
}

// drawMistakeBadge draws the number of the mistake at an index, which links its row to its place on the graph.
func drawMistakeBadge(gui *widget.GUI, centre scene.Point, index int) {
	badge := centre.Square(badgeSide)
	gui.Shape(scene.Disc, badge, gui.Shades.Alarm)
	gui.Text(badge, strconv.Itoa(index+1), scene.Bold.At(12), gui.Shades.OnAlarm, widget.Centre)
}

func drawTurnAndCost(gui *widget.GUI, r scene.Rect, mistake replay.Mistake) {
	turn := narrate.TurnName(mistake.Turn)
	font := widget.ShrinkToFit(gui, turn, scene.Bold.At(16), r.W-4, 10)
	gui.Text(r.CutTop(22), turn, font, gui.Colours.Text, widget.Left)
	gui.Text(r, "cost "+formatPercent(mistake.Cost), scene.Regular.At(13), gui.Colours.Danger, widget.Left)
}

// drawMove draws the two gestures of a move under a caption, with the reason for the move as their tooltip.
func drawMove(
	gui *widget.GUI, r scene.Rect, tileSide float64, move replay.ExplainedMove, caption string, colour color.NRGBA,
) {
	box := r.Centre().Around(2*tileSide+4, tileSide+17).Add(-6, 0)
	gameui.AddPhraseTooltip(gui, box, move.Reason)
	gui.Text(box.CutTop(17).Add(0, -2), caption, scene.Regular.At(11), colour, widget.Centre)
	for column, hand := range []duel.Hand{duel.Left, duel.Right} {
		tile := box.Column(column, 2, 4)
		gameui.DrawTile(gui, tile, move.Gestures.Of(hand), hand)
		gui.Outline(tile, gameui.TileRadius(tileSide), 1, gui.Colours.Edge)
	}
}

// reasons returns what a mistake's better move does, and what the move that was played did.
func reasons(mistake replay.Mistake) (better, played narrate.Phrase) {
	better = narrate.Format("Better: {}", mistake.Better.Reason)
	played = narrate.Format("Played: {}", narrate.Text(mistake.Made.Reason.String()))
	return better, played
}

// drawReasons says what the better move does and, if that leaves room, what the move that was played did. Whatever
// does not fit is given in a tooltip.
func drawReasons(gui *widget.GUI, r scene.Rect, mistake replay.Mistake) {
	better, played := reasons(mistake)
	wrapped, size := gameui.WrapToFit(gui, r, 14, better, played)
	capacity := int(r.H / (size * widget.LineHeight))
	betterLines, playedLines := wrapped[0], wrapped[1]
	if len(betterLines)+len(playedLines) > capacity {
		gameui.AddPhraseTooltip(gui, r, better, played)
		playedLines = nil
	}
	if len(betterLines) > capacity {
		betterLines = gameui.CutLines(gui, betterLines, capacity)
	}
	box := r.Centre().Around(r.W, float64(len(betterLines)+len(playedLines))*size*widget.LineHeight)
	widget.DrawLines(gui, &box, betterLines, size, gui.Colours.Text, widget.Left)
	widget.DrawLines(gui, &box, playedLines, size, gui.Colours.Quiet, widget.Left)
}

// formatPercent formats a fraction from 0 to 1 as a whole percentage.
func formatPercent(fraction float64) string { return fmt.Sprintf("%.0f%%", 100*fraction) }

// ReviewButton returns a button that calls open with the wizard whose play is to be reviewed. If several of the
// viewers are wizards, the button asks which with a menu. It is disabled if none is, or the duel cannot be reviewed.
func ReviewButton(gui *widget.GUI, past *replay.Duel, viewers []duel.ID, open func(wizard duel.ID)) widget.Button {
	isBarred := func(viewer duel.ID) bool { return !viewer.IsWizard() || !past.CanReview() }
	return reviewButton(gui, past.Header.Seats, slices.DeleteFunc(slices.Clone(viewers), isBarred), open)
}
