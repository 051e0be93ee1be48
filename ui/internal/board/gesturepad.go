package board

import (
	"math"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/plan"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// gesturePad is the component of a portrait layout that picks a gesture with one tap. It has a row of tiles for each
// hand or, in a low window, one row at which the hands take turns. It also holds the fields that no lane shows.
type gesturePad struct {
	model *model
}

// build builds the pad, and the row of orders under the stage.
func (p *gesturePad) build(gui *widget.GUI, layout *Layout) {
	m := p.model
	if layout.Pad.Empty() {
		return
	}
	isCovered := m.mode() == modeConfirmingSurrender // The plan bar then grows over the pad.
	var fields []plan.Field
	if m.showsPlan() && !isCovered {
		fields = m.fieldsOutsideLane()
	}
	if !layout.Orders.Empty() {
		p.buildOrderRow(gui, layout.Orders, fields)
	}
	hasPickedBoth := m.plan.FilledHands() == duel.BothHands
	switch {
	case isCovered:
	case len(fields) > 0 && m.mode() == modeAnswering:
		p.buildFields(gui, layout.Pad, "Your choice", fields)
	case layout.padRows == 2:
		p.buildHand(gui, layout, duel.Left)
		p.buildHand(gui, layout, duel.Right)
	case len(fields) > 0 && hasPickedBoth:
		p.buildFields(gui, layout.Pad, "Your other orders", fields)
	default:
		p.buildHand(gui, layout, m.currentHand())
	}
}

// currentHand returns the first hand that has no gesture. Once both have, it returns the hand that was picked for last,
// so that a slip of the finger can be put right.
func (m *model) currentHand() duel.Hand {
	for hand := duel.Left; hand <= duel.Right; hand++ {
		if !m.plan.FilledHands().Includes(hand) {
			return hand
		}
	}
	return m.plan.NextHand().Other()
}

// buildOrderRow builds the fields that go with the gestures. The row keeps its place while a turn plays out.
func (p *gesturePad) buildOrderRow(gui *widget.GUI, row scene.Rect, fields []plan.Field) {
	if len(fields) > 0 {
		fieldRow{model: p.model, gui: gui}.buildWrapped(row, fields)
		return
	}
	widget.DrawWell(gui, row, scene.Fade(gui.Colours.Field, 0.5))
	gui.Text(row.Inset(12, 0), "Your other orders", scene.Regular.At(13), gui.Colours.Quiet, widget.Left)
}

// buildFields puts fields in the place of the tiles.
func (p *gesturePad) buildFields(gui *widget.GUI, area scene.Rect, title string, fields []plan.Field) {
	caption := area.CutTop(padCaptionHeight).Inset(2, 0)
	gui.Text(caption, title, padCaptionFont, gui.Colours.Accent, widget.Left)
	if p.model.mode() == modePlanning {
		advice := gameui.ByDevice(gui, "Click", "Tap") + " a slot to change a gesture"
		gui.Text(caption, advice, scene.Regular.At(12), gui.Colours.Quiet, widget.Right)
	}
	fieldRow{model: p.model, gui: gui}.buildWrapped(area, fields)
}

var padCaptionFont = scene.Caps.At(15)

// buildHand builds the caption and the tiles of one hand.
func (p *gesturePad) buildHand(gui *widget.GUI, layout *Layout, hand duel.Hand) {
	m := p.model
	caption, _ := layout.padRow(hand)
	caption = caption.Inset(2, 0)
	title, colour := narrate.Text(hand.String()+" hand").Capitalised().String(), gui.Colours.Quiet
	if m.plan.AwaitsGestures() {
		title = selectorTitle(m.plan, hand)
		if hand == m.currentHand() && (layout.padRows == 1 || !m.plan.CanCommit()) {
			colour = gui.Colours.Accent
		}
	}
	caption.CutLeft(gui.Text(caption, title, padCaptionFont, colour, widget.Left))
	if hand == duel.Left || layout.padRows == 1 {
		drawCastLegend(gui, caption)
	}
	for _, gesture := range plan.Gestures {
		p.buildTile(gui, layout.GestureTile(hand, gesture), hand, gesture)
	}
}

// drawCastLegend explains the mark of a gesture that casts a spell, at the right of a line, if there is room.
func drawCastLegend(gui *widget.GUI, line scene.Rect) {
	const text, markWidth = "casts a spell", 20
	font := scene.Regular.At(12)
	if gui.Width(text, font)+markWidth > line.W {
		return
	}
	line.CutRight(gui.Text(line, text, font, gui.Colours.Quiet, widget.Right))
	gui.Shape(scene.Spark, line.CutRight(markWidth).Centre().Square(13), gui.Colours.Accent)
}

// buildTile builds the tile that picks one gesture. A long press says what the gesture would do.
func (p *gesturePad) buildTile(gui *widget.GUI, target scene.Rect, hand duel.Hand, gesture duel.Gesture) {
	m, side := p.model, target.H-3
	tile := scene.Rect{X: math.Round(target.Centre().X - side/2), Y: target.Y + 1, W: side, H: side}
	isPicked := m.plan.FilledHands().Includes(hand) && !m.privacy.hidesPlan()
	isCurrent := isPicked && m.plan.Expected().Of(hand) == gesture
	var note gestureNote
	if m.plan.AwaitsGestures() {
		note = p.addTileZone(gui, target, hand, gesture)
	}
	if gesture == duel.Nothing {
		gui.Fill(tile.Inset(-1, -1), gameui.TileRadius(side)+1, gui.Colours.Edge)
	}
	isDimmed := isPicked || !m.plan.AwaitsGestures() || note.kind == noteRuledOut
	if isDimmed && !isCurrent {
		gameui.DrawSpentTile(gui, tile, gesture, hand)
	} else {
		gameui.DrawTile(gui, tile, gesture, hand)
	}
	if isCurrent || gui.IsHovered(gestureTileID(hand, gesture, m.plan.QuestionID())) && m.plan.AwaitsGestures() {
		gui.Outline(tile.Inset(-2, -2), gameui.TileRadius(side)+2, 2.5, gui.Shades.AccentLight)
	}
	drawGestureMark(gui, tile, gesture, note.kind)
}

// addTileZone lets a tile pick its gesture, and returns the note on that gesture. The note is empty while it would give
// away the plan, or how the turn on the stage ends.
func (p *gesturePad) addTileZone(
	gui *widget.GUI, target scene.Rect, hand duel.Hand, gesture duel.Gesture,
) gestureNote {
	m := p.model
	var note gestureNote
	if m.showsPlan() {
		note = noteOnGesture(m, hand, gesture)
	}
	name := narrate.Phrase{{Text: narrate.GestureName(gesture), Style: narrate.SpellName}}
	if note.text != "" {
		name = narrate.Format("{}: {}", name, narrate.Text(note.text))
	}
	gui.AddZone(widget.Zone{
		ID:      gestureTileID(hand, gesture, m.plan.QuestionID()),
		Rect:    target,
		Tooltip: func() { gameui.DrawPhraseTooltip(gui, target, name) },
		Click: func() {
			m.pickGesture(hand, gesture)
			m.scrollback = 0
		},
	})
	return note
}

// drawGestureMark marks the corner of a tile whose gesture casts a spell, continues a pinned one, or surrenders.
func drawGestureMark(gui *widget.GUI, tile scene.Rect, gesture duel.Gesture, kind gestureNoteKind) {
	mark := scene.Point{X: tile.Right() - 7, Y: tile.Y + 7}.Square(16)
	switch {
	case kind == noteCasts && gesture != duel.Knife:
		gui.Shape(scene.Disc, mark, gui.Colours.Badge)
		gui.Shape(scene.Spark, mark.Inset(1, 1), scene.Mix(gameui.StarColour(gui), gui.Colours.OnBadge, 0.4))
	case kind == noteAdvancesPin:
		gui.Shape(scene.Disc, mark, gui.Colours.Badge)
		gui.Shape(scene.Disc, mark.Inset(5, 5), gui.Colours.OnBadge)
	case kind == noteSurrenders:
		drawAlarmMark(gui, mark)
	}
}

// drawAlarmMark draws an exclamation mark on a red disc that fills a square.
func drawAlarmMark(gui *widget.GUI, square scene.Rect) {
	gui.Shape(scene.Disc, square, gui.Shades.Alarm)
	gui.Text(square, "!", scene.Bold.At(12), gui.Shades.OnAlarm, widget.Centre)
}
