package board

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/spells"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

func (b *Board) buildLane(s *widget.GUI, l Lane) {
	w := b.view.Being(l.Wizard)
	widget.DrawPanel(s, l.Rect)
	s.Fill(scene.Rect{X: l.Rect.X, Y: l.Rect.Y + 12, W: 4, H: l.Rect.H - 24}, 2, gameui.SideColour(s, w.ID))
	s.AddZone(widget.Zone{Rect: l.Rect, Wheel: func(turn float64) { b.back += widget.Notches(turn) }})
	if l.Roomy {
		b.buildRoomyInfo(s, l.Info.Inset(0, 10), w)
		b.buildTurnNumbers(s, l)
	} else {
		b.buildCompactInfo(s, l.Info.Inset(0, math.Floor(min(6, l.Rect.H/20))), w)
	}
	hands, covered := hands.StateOf(&b.view, w.ID), b.coversMove(w)
	if covered {
		before := *w
		before.Moves = w.Moves[:len(w.Moves)-1]
		w = &before
	}
	for hand := duel.Left; hand <= duel.Right; hand++ {
		t := track{Board: b, s: s, lane: l, wizard: w, hand: hand}
		if w.State == duel.Alive && !b.view.Over && !covered {
			t.prospects = hands.Prospects(hand)
		}
		t.buildHistory()
		t.buildHints(hands)
	}
}

func (b *Board) buildRoomyInfo(s *widget.GUI, r scene.Rect, w *duel.Being) {
	lines, font := []string{w.Name}, widget.ShrinkToFit(s, w.Name, scene.Caps.At(24), r.W, 16)
	if s.Width(w.Name, font) > r.W {
		lines, font = nameLines(s, w.Name, 15, r.W, true)
	}
	for _, text := range lines {
		s.Text(r.CutTop(32/float64(len(lines))), text, font, gameui.SideColour(s, w.ID), widget.Left)
	}
	tall := r.H >= 120
	if tall {
		role := b.role(w)
		if b.ready(w.ID) {
			role += " · ready"
		}
		s.Text(r.CutTop(20), role, scene.Regular.At(13), s.Colours.Quiet, widget.Left)
		r.CutTop(4)
	}
	line, hp := r.CutTop(36), b.show.HP(w)
	line.CutLeft(s.Text(line, strconv.Itoa(hp), scene.Bold.At(28), s.Colours.Text, widget.Left) + 6)
	s.Text(line.Add(0, 4), fmt.Sprint("/ ", w.Kind.MaxHP()), scene.Regular.At(14), s.Colours.Quiet, widget.Left)
	pips(s, scene.Rect{X: r.X, Y: r.Y + 3, W: 142, H: 12}, hp, w.Kind.MaxHP(), w.ID)
	r.CutTop(21)
	r.H += 6
	b.buildChips(s, r, w, !tall, 18)
}

func (b *Board) buildCompactInfo(s *widget.GUI, r scene.Rect, w *duel.Being) {
	row := min(22, math.Floor(r.H/3))
	r.W -= 4
	lines, font := nameLines(s, w.Name, min(15, row-2), r.W, true)
	pitch := row
	if len(lines) > 1 {
		row = min(row, math.Floor(r.H/4)+1)
		font.Size = min(font.Size, row-3)
		pitch = font.Size + 1
	}
	for _, text := range lines {
		s.Text(r.CutTop(pitch), text, font, gameui.SideColour(s, w.ID), widget.Left)
	}
	line, hp := r.CutTop(row), b.show.HP(w)
	s.Text(line.CutLeft(row+4), strconv.Itoa(hp), scene.Bold.At(max(11, row-3)), s.Colours.Text, widget.Left)
	pips(s, line.Inset(0, math.Floor(row*0.28)), hp, w.Kind.MaxHP(), w.ID)
	b.buildChips(s, r, w, true, min(17, row))
}

// nameLines fits a name to a width, in smaller type and then, if it may, on two lines.
func nameLines(s *widget.GUI, name string, size, width float64, mayBreak bool) ([]string, scene.Font) {
	font := widget.ShrinkToFit(s, name, scene.Bold.At(size), width, 11)
	if s.Width(name, font) <= width || !mayBreak {
		return []string{name}, widget.ShrinkToFit(s, name, font, width, 10)
	}
	// Break at the space nearest the middle, or in the middle if no space will do.
	runes := []rune(name)
	at, wider := len(runes)/2, width
	for i, r := range runes {
		if r != ' ' {
			continue
		}
		if w := max(s.Width(string(runes[:i]), font), s.Width(string(runes[i+1:]), font)); w <= wider {
			at, wider = i, w
		}
	}
	return []string{string(runes[:at]), strings.TrimSpace(string(runes[at:]))}, font
}

// role says what a wizard is to the player.
func (b *Board) role(w *duel.Being) string {
	switch life, _ := b.show.Life(w); {
	case w.State == duel.Dead && life == 0:
		return "Dead"
	case w.State == duel.Surrendered && life == 0:
		return "Surrendered"
	case w.ID == b.view.You:
		return "You"
	case b.view.You == duel.Nobody && w.Team != 0:
		return fmt.Sprint("Team ", w.Team)
	case b.view.You == duel.Nobody:
		return "Wizard"
	case spells.Allies(spells.RosterOf(&b.view), w.ID, b.view.You):
		return "Ally"
	default:
		return opponent
	}
}

const opponent = "Opponent"

// pips draws hit points as a row of marks.
func pips(s *widget.GUI, r scene.Rect, hp, most int, side duel.ID) {
	for i := range most {
		c := s.Colours.Edge
		if i < hp {
			c = gameui.SideColour(s, side)
		}
		s.Fill(r.Column(i, most, min(2, r.W/float64(most)/4)), 2, c)
	}
}

// setAt returns the index of the set of gestures in a column, which is below 0 for one from before the duel.
func (b *Board) setAt(column int) int { return len(b.view.Turns) - 1 - b.back - column }

func (b *Board) buildTurnNumbers(s *widget.GUI, l Lane) {
	for column := 0; column < l.Columns && b.setAt(column) >= 0; column++ {
		turn, c := b.view.Turns[b.setAt(column)], s.Colours.Quiet
		label := strconv.Itoa(turn.Turn)
		if turn.Phase != duel.NormalTurn {
			label = map[duel.Phase]string{duel.HasteTurn: "haste", duel.StoppedTurn: "stop"}[turn.Phase]
		}
		if column+b.back == 0 {
			c = s.Colours.Accent
		}
		tile := l.Tile(duel.Left, column)
		s.Text(scene.Rect{X: tile.X, Y: tile.Y - 18, W: tile.W, H: 14}, label, scene.Regular.At(11), c, widget.Centre)
	}
}
