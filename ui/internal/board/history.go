package board

import (
	"cmp"
	"math"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// A track is one hand's row of one lane, while it is being built.
type track struct {
	*Board
	s      *widget.GUI
	lane   Lane
	wizard *duel.Being
	hand   duel.Hand
	// prospects is what the hand can finish from the gestures that it has made.
	prospects []hands.Prospect
}

// columnOf returns the column of one of the wizard's moves, which may be out of sight.
func (t track) columnOf(move int) int { return t.setAt(0) - t.wizard.Moves[move].Set }

// extent returns the part of the row that a run of moves covers, as far as it is in sight.
func (t track) extent(first, last int) scene.Rect {
	return t.lane.Tile(t.hand, t.columnOf(first)).Union(t.lane.Tile(t.hand, t.columnOf(last))).Intersect(t.lane.Row(t.hand))
}

// counting returns how many of the latest gestures count towards any of the prospects.
func counting(prospects []hands.Prospect) (n int) {
	for _, p := range prospects {
		n = max(n, p.Made)
	}
	return n
}

func (t track) buildHistory() {
	s, row, moves := t.s, t.lane.Row(t.hand), t.wizard.Moves
	label := scene.Rect{X: row.X - min(20, t.lane.Hints.W/12), Y: row.Y, W: 12, H: row.H}
	s.Text(label, map[duel.Hand]string{duel.Left: "L", duel.Right: "R"}[t.hand], scene.Bold.At(min(13, math.Round(row.H/2))), s.Colours.Quiet, widget.Centre)
	for column := range t.lane.Columns {
		tile := t.lane.Tile(t.hand, column)
		s.Fill(tile, gameui.TileRadius(tile.H), scene.Mix(s.Colours.Panel, s.Colours.Field, 0.3))
	}
	t.buildCursor()

	counts := counting(t.prospects)
	for i := len(moves) - 1; i >= 0 && t.columnOf(i) < t.lane.Columns; i-- {
		if t.columnOf(i) >= 0 {
			t.buildTile(i, len(moves)-i > max(counts, 1) && t.back == 0 && !t.view.Over)
		}
	}
	t.buildUnderlines()

	switch slot := t.lane.Tile(t.hand, 0); {
	case t.back > 0 || !views.AwaitsGestures(&t.view, t.wizard.ID):
	case t.wizard.ID == t.view.You && !t.replaying():
		t.buildSlot(slot)
	default:
		if gameui.DrawUnseenTile(s, slot); t.ready(t.wizard.ID) {
			markReady(s, slot)
		}
	}
	if t.back == 0 && t.coversMove(t.view.Being(t.wizard.ID)) {
		gameui.DrawUnseenTile(s, t.lane.Tile(t.hand, 0))
	}
}

func (t track) buildTile(i int, dim bool) {
	s, move, tile := t.s, t.wizard.Moves[i], t.lane.Tile(t.hand, t.columnOf(i))
	s.AddZone(widget.Zone{Rect: tile, Tooltip: func() { t.explain(i) }})
	if flipped := t.show.Flip(t.wizard.ID, move.Set); flipped < 1 {
		edgeOn := tile.Centre().Around(tile.W*math.Abs(2*flipped-1), tile.H)
		if flipped < 0.5 {
			gameui.DrawUnseenTile(s, edgeOn)
		} else {
			gameui.DrawTile(s, edgeOn, move.Gestures.Of(t.hand), t.hand)
		}
		return
	}
	if gameui.DrawTile(s, tile, move.Gestures.Of(t.hand), t.hand); dim {
		gameui.DimTile(s, tile, s.Colours.Panel, 0.4)
	}
	if move.Forced.Includes(t.hand) {
		markForced(s, tile)
	}
	if move.Broken {
		gap := scene.Point{X: tile.X + (tile.W+t.lane.pitch)/2, Y: tile.Centre().Y}
		s.Fill(gap.Around(2, tile.H+4), 1, s.Colours.Danger)
		s.Shape(scene.Disc, gap.Square(math.Round(tile.H*0.56)), s.Colours.Badge)
		s.Picture("disrupted", gap.Square(math.Round(tile.H*0.5)), scene.White)
	}
}

// markForced puts a badge on a gesture that a mind spell made.
func markForced(s *widget.GUI, tile scene.Rect) {
	side := max(9, math.Round(tile.H*0.34))
	badge := scene.Rect{X: tile.Right() - side + 1, Y: tile.Y - 1, W: side, H: side}
	s.Shape(scene.Disc, badge, s.Colours.Badge)
	s.Shape(scene.Spark, badge.Inset(1, 1), scene.Mix(s.Colours.Mind, s.Colours.OnBadge, 0.4))
}

// An underline is a spell that the hand made, from one move to another.
type underline struct {
	spell       duel.Spell
	first, last int
}

// buildUnderlines draws the longest spells first, so that they get the nearest line and their names.
func (t track) buildUnderlines() {
	var lines []underline
	for i := len(t.wizard.Moves) - 1; i >= 0 && t.columnOf(i) < t.lane.Columns; i-- {
		if spell := t.wizard.Moves[i].Spells.Of(t.hand); spell != duel.NoSpell {
			lines = append(lines, underline{spell, max(0, i-spells.Length(spell)+1), i})
		}
	}
	slices.SortStableFunc(lines, func(a, b underline) int { return cmp.Compare(b.last-b.first, a.last-a.first) })

	s, step, font := t.s, 3.0, scene.Regular.At(11)
	if t.lane.under < 7 {
		step = 2
	}
	var taken []scene.Rect
	free := func(r scene.Rect) bool {
		return !slices.ContainsFunc(taken, func(other scene.Rect) bool { return !other.Intersect(r).Empty() })
	}
	for _, line := range lines {
		span := t.extent(line.first, line.last)
		if span.Empty() {
			continue
		}
		bar := scene.Rect{X: span.X + 1, Y: span.Bottom() + 1, W: span.W - 2, H: step - 1}
		levels := 2
		if t.lane.Roomy {
			bar.Y, levels = bar.Y+1, 3
		}
		for level := 1; level < levels && !free(bar); level++ {
			bar.Y += step
		}
		s.Fill(bar, 1, scene.Mix(s.Colours.Outline, s.Colours.Quiet, 0.3))
		taken = append(taken, bar)

		name := spells.Name(line.spell)
		width := s.Width(name, font)
		caption := scene.Rect{X: span.Right() - width, Y: span.Bottom() + t.lane.under - 13, W: width, H: 11}
		if room := caption.Inset(-3, 0).Add(0, t.lane.under); t.lane.Roomy && caption.X >= t.lane.History.X && t.columnOf(line.last) >= 0 && free(room) {
			s.Text(caption, name, font, s.Colours.Quiet, widget.Right)
			gameui.AddSpellTooltip(s, caption, line.spell)
			taken = append(taken, room)
		}
	}
}

// buildCursor lets the keyboard do what hovering does: the arrows walk along the hand's gestures.
func (t track) buildCursor() {
	moves := len(t.wizard.Moves)
	if moves == 0 {
		return
	}
	at := func() int { return max(0, moves-1-t.cursor) }
	t.s.AddZone(widget.Zone{
		ID: widget.ID{Name: "history " + t.hand.String(), N: int(t.wizard.ID)}, Rect: t.lane.Row(t.hand), TabOrder: tabLanes,
		Tooltip: func() {
			if !t.s.UsingMouse() {
				t.explain(at())
			}
		},
		Key: func(e input.Event) bool {
			switch e.Kind {
			case input.Left:
				t.cursor = min(t.cursor+1, moves-1)
			case input.Right:
				t.cursor = max(min(t.cursor, moves-1)-1, 0)
			default:
				t.cursor = 0
				return false
			}
			column := t.columnOf(at()) + t.back
			t.back = max(column-t.lane.Columns+1, min(t.back, column), 0)
			if t.cursor == 0 {
				t.back = 0
			}
			return true
		},
	})
}
