package board

import (
	"math"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/views"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// handHistory builds one hand's gestures as a row of tiles, with the latest at the right. It lasts for one build.
type handHistory struct {
	*handRow
	selector *gestureSelector
	// cursor points at the lanes' keyboard cursor.
	cursor *int
}

func (h handHistory) build() {
	h.drawRowBackground()
	h.addKeyboardZone()
	h.buildMoves()
	buildUnderlines(h.handRow)
	if h.model.scrollback == 0 {
		h.drawUnplayedTiles()
		if h.hasSlot() {
			h.buildSlot()
		}
	}
	h.drawBreaks()
}

// drawRowBackground draws the hand's letter, and a faint place for each tile.
func (h handHistory) drawRowBackground() {
	gui, row := h.gui, h.lane.Row(h.hand)
	letter := "L"
	if h.hand == duel.Right {
		letter = "R"
	}
	label := scene.Rect{X: row.X - h.lane.handLetterWidth(), Y: row.Y, W: 12, H: row.H}
	gui.Text(label, letter, scene.Bold.At(min(13, math.Round(row.H/2))), gui.Colours.Quiet, widget.Centre)

	colour := scene.Fade(gui.Colours.Field, 0.45)
	for column := range h.lane.Columns {
		tile := h.lane.Tile(h.hand, column)
		gui.Fill(tile, gameui.TileRadius(tile.H), colour)
	}
}

// buildMoves builds the tiles that are in sight. While the duel goes on and the lanes show the present,
// it dims the gestures that no longer count towards a spell. The latest is dimmed only after an Anti-spell.
func (h handHistory) buildMoves() {
	moves := h.wizard.Moves
	mayDim := h.model.scrollback == 0 && !h.model.shownView().Over
	firstCounting := len(moves) - max(1, longestProgress(h.prospects))
	if len(moves) > 0 && moves[len(moves)-1].Broken {
		firstCounting = len(moves)
	}
	for i := len(moves) - 1; i >= 0 && h.columnOf(i) < h.lane.Columns; i-- {
		if h.columnOf(i) >= 0 {
			h.buildTile(i, mayDim && i < firstCounting)
		}
	}
}

// longestProgress returns how many of a hand's latest gestures count towards any of the prospects.
func longestProgress(prospects []hands.Prospect) int {
	longest := 0
	for _, prospect := range prospects {
		longest = max(longest, prospect.Made)
	}
	return longest
}

// buildTile builds the tile of the wizard's move at that index.
func (h handHistory) buildTile(index int, dimmed bool) {
	gui, move := h.gui, h.wizard.Moves[index]
	tile := h.lane.Tile(h.hand, h.columnOf(index))
	gesture := move.Gestures.Of(h.hand)
	row := h.handRow
	gui.AddZone(widget.Zone{Rect: tile, Tooltip: func() { explainMove(row, index) }})

	if progress := h.model.timeline.Flip(h.wizard.ID, move.Set); progress < 1 {
		h.drawFlippingTile(tile, gesture, progress)
		return
	}
	if dimmed {
		gameui.DrawSpentTile(gui, tile, gesture, h.hand)
	} else {
		gameui.DrawTile(gui, tile, gesture, h.hand)
	}
	if move.Forced.Includes(h.hand) {
		drawForcedBadge(gui, tile)
	}
}

// drawFlippingTile draws a tile that is turning over, from face down at progress 0 to face up at 1.
func (h handHistory) drawFlippingTile(tile scene.Rect, gesture duel.Gesture, progress float64) {
	narrowed := tile.Centre().Around(tile.W*math.Abs(2*progress-1), tile.H)
	if progress < 0.5 {
		gameui.DrawUnseenTile(h.gui, narrowed)
	} else {
		gameui.DrawTile(h.gui, narrowed, gesture, h.hand)
	}
}

// drawBreaks marks each break in the history that is in sight. A mark overlaps the tiles or the slot on both sides of
// it, so the marks are drawn last.
func (h handHistory) drawBreaks() {
	moves := h.wizard.Moves
	for i := len(moves) - 1; i >= 0 && h.columnOf(i) < h.lane.Columns; i-- {
		if moves[i].Broken && h.columnOf(i) >= 0 && h.model.timeline.Flip(h.wizard.ID, moves[i].Set) >= 1 {
			h.drawBreakAfter(h.lane.Tile(h.hand, h.columnOf(i)))
		}
	}
}

// drawBreakAfter marks the gap to the right of a tile, to show that no gesture up to there counts towards a spell.
func (h handHistory) drawBreakAfter(tile scene.Rect) {
	gui := h.gui
	gap := scene.Point{X: tile.X + (tile.W+h.lane.columnStep)/2, Y: tile.Centre().Y}
	gui.Fill(gap.Around(2, tile.H+4), 1, gui.Colours.Danger)
	gui.Shape(scene.Disc, gap.Square(math.Round(tile.H*0.56)), gui.Colours.Badge)
	gui.Picture("disrupted", gap.Square(math.Round(tile.H*0.5)), scene.White)
}

// drawUnplayedTiles draws the moves that have been made, but that the stage has yet to show. Only the player's own
// are face up.
func (h handHistory) drawUnplayedTiles() {
	if h.hidesLatestMove {
		return
	}
	for i, move := range h.model.view.Being(h.wizard.ID).Moves[len(h.wizard.Moves):] {
		column := h.columnOf(len(h.wizard.Moves) + i)
		switch {
		case column >= h.lane.Columns:
		case h.isOwn() && !h.model.options.HidePlan:
			gameui.DrawTile(h.gui, h.lane.Tile(h.hand, column), move.Gestures.Of(h.hand), h.hand)
		default:
			gameui.DrawUnseenTile(h.gui, h.lane.Tile(h.hand, column))
		}
	}
}

// buildSlot fills the column of the current set of gestures, if the hand's gesture is not yet to be seen there.
func (h handHistory) buildSlot() {
	m := h.model
	slot := h.lane.Tile(h.hand, 0)
	if h.hidesLatestMove {
		gameui.DrawUnseenTile(h.gui, slot)
		return
	}
	isAwaited := views.AwaitsGestures(&m.view, h.wizard.ID)
	// A wizard whose fall is still to be shown keeps his slot, since the lack of it would give the fall away.
	isLeaving := m.view.Over || m.view.Being(h.wizard.ID).State != duel.Alive
	seemsAwaited := isLeaving && m.timeline.IsPlaying() && h.wizard.State == duel.Alive && !h.hasMovedInLatestSet()
	switch {
	case !isAwaited && !seemsAwaited:
	case h.isOwn() && m.mode() != modeReplaying && isAwaited:
		h.selector.buildSlot(h.gui, slot, h.hand)
	case h.isOwn() && m.mode() != modeReplaying:
		drawEmptySlot(h.gui, slot, h.gui.Colours.Field)
		drawSlotRing(h.gui, slot, h.hand == duel.Left)
	case m.looksReady(h.wizard.ID):
		drawReadyTile(h.gui, slot)
	default:
		gameui.DrawUnseenTile(h.gui, slot)
	}
}

// addKeyboardZone lets the keyboard do what hovering does: while the row has the focus,
// the arrow keys move a cursor along it, and the gesture at the cursor is explained.
func (h handHistory) addKeyboardZone() {
	if len(h.wizard.Moves) == 0 {
		return
	}
	h.gui.AddZone(widget.Zone{
		ID:       widget.ID{Name: "history " + h.hand.String(), N: int(h.wizard.ID)},
		Rect:     h.lane.Row(h.hand),
		TabOrder: tabLanes,
		Key:      h.handleKey,
		Tooltip: func() {
			if !h.gui.IsUsingMouse() {
				explainMove(h.handRow, h.moveAtCursor())
			}
		},
	})
}

// moveAtCursor returns the index of the move that the keyboard's cursor is on.
func (h handHistory) moveAtCursor() int { return max(0, len(h.wizard.Moves)-1-*h.cursor) }

// handleKey moves the cursor for the left and right arrows, and reports whether it did.
// Any other key sends the cursor back to the latest gesture.
func (h handHistory) handleKey(event input.Event) bool {
	oldest := len(h.wizard.Moves) - 1
	switch event.Kind {
	case input.Left:
		*h.cursor = min(*h.cursor+1, oldest)
	case input.Right:
		*h.cursor = max(min(*h.cursor, oldest)-1, 0)
	default:
		*h.cursor = 0
		return false
	}
	h.scrollToCursor()
	return true
}

// scrollToCursor scrolls the lanes just far enough to show the cursor.
// At the latest gesture, it scrolls them all the way to the present.
func (h handHistory) scrollToCursor() {
	m := h.model
	if *h.cursor == 0 {
		m.scrollback = 0
		return
	}
	setsAgo := h.columnOf(h.moveAtCursor()) + m.scrollback
	minScrollback := max(0, setsAgo-h.lane.Columns+1)
	m.scrollback = max(minScrollback, min(m.scrollback, setsAgo))
}
