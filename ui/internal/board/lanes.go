package board

import (
	"strconv"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/ui/internal/anim"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// lanes is the component that shows a panel for each wizard. From left to right a lane has the wizard's details
// (wizardInfo), each hand's gestures (handHistory), and the spells that each hand can finish (prospectList).
type lanes struct {
	model    *model
	selector gestureSelector
	// caches holds each lane's marks, which are built again only when the animation changes that lane.
	caches [duel.MaxWizards]widget.Cache[laneKey]
	// cursor is how many moves back from the latest the arrow keys have gone, in the history that has the focus.
	cursor int
	// isExpanded is true for each fallen wizard whose gestures the player has asked to see.
	isExpanded [duel.MaxWizards + 1]bool
}

// A laneKey holds everything in a lane that changes while a turn plays out.
type laneKey struct {
	state      anim.LaneState
	latestMove duel.Move
	sets       int
}

func (l *lanes) reset() { clear(l.isExpanded[:]) }

// canCollapse reports whether a wizard's lane may be a strip. In a duel of two it may not, because the fall ends the
// duel, and the gestures that led to it are then all that there is to read.
func (l *lanes) canCollapse(wizard duel.ID) bool {
	return len(l.model.view.Wizards()) > 2 && l.model.hasLeft(wizard)
}

// collapsed reports for each wizard whether his lane is a strip.
func (l *lanes) collapsed() (collapsed [duel.MaxWizards + 1]bool) {
	for _, wizard := range l.model.view.Wizards() {
		collapsed[wizard.ID] = l.canCollapse(wizard.ID) && !l.isExpanded[wizard.ID]
	}
	return collapsed
}

func (l *lanes) build(gui *widget.GUI, layout *Layout) {
	for i := range layout.Lanes {
		lane := &layout.Lanes[i]
		shown := l.model.shownView()
		wizard := shown.Being(lane.Wizard)
		key := laneKey{state: l.model.timeline.LaneState(wizard), sets: len(shown.Turns)}
		if count := len(wizard.Moves); count > 0 {
			key.latestMove = wizard.Moves[count-1]
		}
		l.caches[i].Build(gui, key, func() { l.buildLane(gui, lane, wizard) })
	}
}

// buildLane builds the panel of one wizard, as far as the stage has shown him. The wheel over any lane scrolls all the
// lanes together.
func (l *lanes) buildLane(gui *widget.GUI, lane *Lane, wizard *duel.Being) {
	m := l.model
	fallen := fallenLane{model: m, gui: gui, wizard: wizard, isExpanded: &l.isExpanded[wizard.ID]}
	if lane.Collapsed {
		fallen.buildStrip(lane.Rect)
		return
	}
	widget.FillPanel(gui, lane.Rect)
	drawLaneWash(gui, lane)
	widget.DrawPanelFrame(gui, lane.Rect)
	gui.AddZone(widget.Zone{
		Rect:            lane.Rect,
		WheelNotches:    func(notches int) { m.scrollback += notches },
		ScrollsSideways: true,
		NotchLength:     lane.columnStep,
	})

	wizardInfo{model: m, gui: gui, wizard: wizard}.build(lane)
	if !lane.isPortrait {
		l.drawCurrentColumn(gui, lane)
	}
	if lane.isNumbered {
		l.drawTurnNumbers(gui, lane)
	}
	l.buildHands(gui, lane, wizard)
	switch {
	case l.canCollapse(wizard.ID) && lane.isTabbed:
		gameui.DrawFittedParagraph(gui, lane.Prospects.Inset(6, 2), fallen.describeFall(), 13, gui.Colours.Quiet)
	case l.canCollapse(wizard.ID):
		fallen.buildCollapseButton(lane.Prospects)
	case wizard.State == duel.Alive && !m.shownView().Over:
		drawDividers(gui, lane)
	}
}

// drawLaneWash tints the part of a lane that holds the wizard's details with his colour.
func drawLaneWash(gui *widget.GUI, lane *Lane) {
	wash := gui.Shades.WizardWashes[lane.Wizard-1]
	if !lane.isPortrait {
		widget.DrawWash(gui, lane.Rect, lane.Info.W+40, wash)
		return
	}
	gui.Clipped(lane.Info, func() {
		gui.GradientBox(lane.Rect, widget.PanelShape, scene.Rightwards, wash, scene.Fade(wash, 0.25))
	})
}

// drawCurrentColumn highlights the column of the set of gestures that is being planned or played out.
func (l *lanes) drawCurrentColumn(gui *widget.GUI, lane *Lane) {
	column := rightmostSet(l.model) - (len(l.model.shownView().Turns) - 1)
	if column < 0 || column >= lane.Columns {
		return
	}
	tile := lane.Tile(duel.Left, column)
	band := scene.Point{X: tile.Centre().X, Y: lane.Rect.Centre().Y}.Around(tile.W+6, lane.Rect.H-4)
	if lane.Roomy {
		band = band.Inset(-1, 2)
	}
	gui.Fill(band, 6, scene.Fade(gui.Colours.Accent, 0.1))
}

// drawDividers draws a line before the lists of spells, and another between the two hands' lists.
func drawDividers(gui *widget.GUI, lane *Lane) {
	if lane.isPortrait && lane.slotSize == 0 {
		gui.Fill(scene.Rect{X: lane.Prospects.X - 5, Y: lane.Prospects.Y + 5, W: 1, H: lane.Prospects.H - 10}, 0,
			gui.Colours.Edge)
		line := scene.Rect{X: lane.Prospects.X + 4, Y: lane.Prospects.Centre().Y, W: lane.Prospects.W - 8, H: 1}
		gui.Fill(line, 0, scene.Fade(gui.Colours.Edge, 0.7))
	}
	if !lane.isWide() {
		return
	}
	lists := lane.Prospects
	gui.Fill(scene.Rect{X: lists.X - 10, Y: lists.Y + 6, W: 1, H: lists.H - 12}, 0, gui.Colours.Edge)
	gui.Fill(lists.Centre().Around(lists.W-8, 1), 0, scene.Fade(gui.Colours.Edge, 0.7))
}

// buildHands builds the history and the prospects of both of a wizard's hands.
func (l *lanes) buildHands(gui *widget.GUI, lane *Lane, wizard *duel.Being) {
	m := l.model
	shown := m.shownView()
	state := rulesets.HandState(shown, wizard.ID).WithoutSurrender()
	isLatestMoveShown := len(wizard.Moves) == len(m.view.Being(wizard.ID).Moves)
	hidesLatestMove := isLatestMoveShown && m.privacy.hidesLatestMove(wizard.ID)
	if hidesLatestMove {
		redacted := *wizard
		redacted.Moves = wizard.Moves[:len(wizard.Moves)-1]
		wizard = &redacted
	}
	for hand := duel.Left; hand <= duel.Right; hand++ {
		row := &handRow{model: m, gui: gui, lane: lane, wizard: wizard, hidesLatestMove: hidesLatestMove, hand: hand}
		if row.listsSpells() {
			row.prospects = state.Prospects(hand)
		}
		handHistory{handRow: row, selector: &l.selector, cursor: &l.cursor}.build()
		prospectList{handRow: row}.build()
	}
}

// drawTurnNumbers labels each column with its turn, and highlights the current one.
func (l *lanes) drawTurnNumbers(gui *widget.GUI, lane *Lane) {
	turns := l.model.shownView().Turns
	for column := range lane.Columns {
		set := rightmostSet(l.model) - column
		if set < 0 {
			return
		}
		if set >= len(turns) {
			continue
		}
		font, colour := scene.Regular.At(11), gui.Colours.Quiet
		if set == len(turns)-1 {
			font.Face = scene.Bold
			colour = gui.Colours.Accent
		}
		tile := lane.Tile(duel.Left, column)
		label := scene.Rect{X: tile.X - 2, Y: lane.Rect.Y + 3, W: tile.W + 4, H: tile.Y - lane.Rect.Y - 5}
		gui.Text(label, turnLabel(turns[set]), font, colour, widget.Centre)
	}
}

// turnLabel returns a turn's number, or a word for the extra set of gestures that Haste or Time Stop gives.
func turnLabel(turn duel.TurnBegan) string {
	switch turn.Phase {
	case duel.HasteTurn:
		return "haste"
	case duel.StoppedTurn:
		return "stop"
	default:
		return strconv.Itoa(turn.Turn)
	}
}

// rightmostSet returns the index in the view's turns of the set of gestures that the lanes show in column 0. While
// the last turn plays out there is a column for one more, since the lack of it would give away the end of the duel.
func rightmostSet(m *model) int {
	latest := len(m.view.Turns) - 1
	if m.view.Over && m.timeline.IsPlaying() {
		latest++
	}
	return latest - m.scrollback
}
