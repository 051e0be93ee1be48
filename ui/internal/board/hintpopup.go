package board

import (
	"fmt"
	"strconv"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// hintPopup is the component that lists the archmage's suggestions.
// It floats just above the player's lane, so that the player's hands stay in sight.
type hintPopup struct {
	model *model
}

// build builds the popup while the hint is visible. Until the archmage answers, it says that it is thinking.
func (p *hintPopup) build(gui *widget.GUI, layout *Layout) {
	const titleHeight, rowHeight, padding = 38, 44, 6
	if !p.model.isHintVisible() {
		return
	}
	suggestions := p.model.hint.suggestions
	lane := layout.ownLane().Rect
	box := scene.Rect{W: 620, H: titleHeight + rowHeight*float64(max(1, len(suggestions))) + padding}
	box.X = lane.Right() - box.W
	box.Y = lane.Y - box.H - 6
	box = box.Within(gui.Bounds.Inset(8, 8))
	widget.DrawPopup(gui, box)
	gui.AddZone(widget.Zone{Rect: box, BlocksPointer: true})

	title := box.CutTop(titleHeight).Inset(16, 4).Add(0, 2)
	title.CutLeft(gui.Text(title, "The archmage would play", scene.Caps.At(16), gui.Colours.Accent, widget.Left))
	gui.Text(title, "Click or type a number · H to close", scene.Regular.At(12), gui.Colours.Quiet, widget.Right)
	if suggestions == nil {
		gui.Text(box.CutTop(rowHeight).Inset(16, 0), "Thinking…", scene.Regular.At(15), gui.Colours.Quiet, widget.Left)
	}
	for i := range suggestions {
		p.buildRow(gui, box.CutTop(rowHeight).Inset(padding, 0), i)
	}
}

// choose makes the suggestion at that index the plan, if it is on the screen.
func (p *hintPopup) choose(gui *widget.GUI, index int) {
	adopted := p.model.adoptSuggestion(index)
	if adopted {
		gui.ClearFocus() // Enter then ends the turn.
	}
}

// buildRow builds the suggestion at that index: its number, its gestures, its share and its reason.
func (p *hintPopup) buildRow(gui *widget.GUI, row scene.Rect, index int) {
	id := widget.ID{Name: "suggestion", N: index}
	gui.AddZone(widget.Zone{ID: id, Rect: row, TabOrder: tabCommit, Click: func() { p.choose(gui, index) }})
	if gui.IsHovered(id) {
		gui.Fill(row, 8, gui.Colours.Highlight)
	}

	suggestion := p.model.hint.suggestions[index]
	row = row.Inset(10, 0)
	gui.Text(row.CutLeft(18), strconv.Itoa(index+1), scene.Bold.At(13), gui.Colours.Quiet, widget.Left)
	made, _ := p.model.plan.Binding().Apply(suggestion.Gestures)
	for hand := duel.Left; hand <= duel.Right; hand++ {
		gameui.DrawTile(gui, row.CutLeft(40).Centre().Square(36), made.Of(hand), hand)
	}
	drawSuggestionShare(gui, row.CutLeft(62).Inset(9, 7), suggestion.Share)
	buildSuggestionReason(gui, row, suggestion.reason)
}

// drawSuggestionShare draws how often the archmage would make a move, as a percentage above a bar.
func drawSuggestionShare(gui *widget.GUI, area scene.Rect, share float64) {
	text := fmt.Sprintf("%.0f%%", 100*share)
	if share == 0 {
		text = "<5%" // The archmage rounds any smaller share down to zero.
	}
	bar := area.CutBottom(4)
	gui.Text(area, text, scene.Bold.At(15), gui.Colours.Text, widget.Left)
	widget.DrawProgressBar(gui, bar, share)
}

// buildSuggestionReason draws a reason. One that is too long is cut short, and given in full in a tooltip.
func buildSuggestionReason(gui *widget.GUI, area scene.Rect, reason narrate.Phrase) {
	const fontSize, maxLines = 14, 2
	lines := gameui.WrapPhrase(gui, reason, fontSize, area.W)
	if len(lines) > maxLines {
		lines = lines[:maxLines]
		gameui.AddPhraseTooltip(gui, area, reason)
	}
	area = area.Centre().Around(area.W, linesHeight(lines, fontSize))
	widget.DrawLines(gui, &area, lines, fontSize, gui.Colours.Text, widget.Left)
}
