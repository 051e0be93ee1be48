package board

import (
	"strconv"

	"spellcast/duel"
	"spellcast/internal/game/hands"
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
	caches [duel.MaxWizards]widget.Cache[anim.LaneState]
	// cursor is how many moves back from the latest the arrow keys have gone, in the history that has the focus.
	cursor int
}

func (l *lanes) build(gui *widget.GUI, layout *Layout) {
	for i := range layout.Lanes {
		lane := &layout.Lanes[i]
		wizard := l.model.view.Being(lane.Wizard)
		l.caches[i].Build(gui, l.model.timeline.LaneState(wizard), func() { l.buildLane(gui, lane, wizard) })
	}
}

// buildLane builds one wizard's panel. The wheel over any lane scrolls all the lanes together.
func (l *lanes) buildLane(gui *widget.GUI, lane *Lane, wizard *duel.Being) {
	m := l.model
	widget.DrawPanel(gui, lane.Rect)
	stripe := scene.Rect{X: lane.Rect.X, Y: lane.Rect.Y + 12, W: 4, H: lane.Rect.H - 24}
	gui.Fill(stripe, 2, gameui.SideColour(gui, wizard.ID))
	gui.AddZone(widget.Zone{Rect: lane.Rect, WheelNotches: func(notches int) { m.scrollback += notches }})

	wizardInfo{model: m, gui: gui, wizard: wizard}.build(lane)
	if lane.Roomy {
		l.drawTurnNumbers(gui, lane)
	}
	l.buildHands(gui, lane, wizard)
}

// buildHands builds the history and the prospects of both of a wizard's hands.
func (l *lanes) buildHands(gui *widget.GUI, lane *Lane, wizard *duel.Being) {
	m := l.model
	state := hands.StateOf(&m.view, wizard.ID)
	hidesLatestMove := m.privacy.hidesLatestMove(wizard.ID)
	if hidesLatestMove {
		redacted := *wizard
		redacted.Moves = wizard.Moves[:len(wizard.Moves)-1]
		wizard = &redacted
	}
	for hand := duel.Left; hand <= duel.Right; hand++ {
		row := &handRow{model: m, gui: gui, lane: lane, wizard: wizard, hidesLatestMove: hidesLatestMove, hand: hand}
		if wizard.State == duel.Alive && !m.view.Over && !hidesLatestMove {
			row.prospects = state.Prospects(hand)
		}
		handHistory{handRow: row, selector: &l.selector, cursor: &l.cursor}.build()
		prospectList{handRow: row}.build(state)
	}
}

// drawTurnNumbers labels each column with its turn, and highlights the current one.
func (l *lanes) drawTurnNumbers(gui *widget.GUI, lane *Lane) {
	turns := l.model.view.Turns
	for column := range lane.Columns {
		set := rightmostSet(l.model) - column
		if set < 0 {
			return
		}
		colour := gui.Colours.Quiet
		if set == len(turns)-1 {
			colour = gui.Colours.Accent
		}
		tile := lane.Tile(duel.Left, column)
		label := scene.Rect{X: tile.X, Y: tile.Y - 18, W: tile.W, H: 14}
		gui.Text(label, turnLabel(turns[set]), scene.Regular.At(11), colour, widget.Centre)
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

// rightmostSet returns the index in the view's turns of the set of gestures that the lanes show in column 0.
func rightmostSet(m *model) int { return len(m.view.Turns) - 1 - m.scrollback }
