package board

import (
	"cmp"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/spells"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// underliner draws lines under the gestures of a hand's spells, and keeps the lines and names from overlapping.
type underliner struct {
	*handRow
	// occupied holds the room that has been taken so far.
	occupied []scene.Rect
}

// buildUnderlines underlines each spell that a hand has cast, and in a roomy lane names it too.
// The longest spells come first, so that they get the nearest lines and the room for their names.
func buildUnderlines(row *handRow) {
	u := underliner{handRow: row}
	casts := u.recentCasts()
	slices.SortStableFunc(casts, func(a, b castSpell) int { return cmp.Compare(b.last-b.first, a.last-a.first) })
	for _, cast := range casts {
		extent := row.extent(cast.first, cast.last)
		if extent.Empty() {
			continue
		}
		u.drawLine(extent)
		if row.lane.Roomy && row.columnOf(cast.last) >= 0 {
			u.buildName(extent, cast.spell)
		}
	}
}

// recentCasts returns the hand's spells, from the latest back to the left edge of the lane.
func (u *underliner) recentCasts() []castSpell {
	var casts []castSpell
	for i := len(u.wizard.Moves) - 1; i >= 0 && u.columnOf(i) < u.lane.Columns; i-- {
		if cast, ok := u.castAt(i); ok {
			casts = append(casts, cast)
		}
	}
	return casts
}

func (u *underliner) isFree(rect scene.Rect) bool {
	return !slices.ContainsFunc(u.occupied, func(other scene.Rect) bool { return overlaps(other, rect) })
}

// drawLine draws a line under some tiles, at the nearest level that is free, or else at the furthest.
func (u *underliner) drawLine(tiles scene.Rect) {
	levelStep := 3.0
	if u.lane.rowGap < 7 {
		levelStep = 2
	}
	line := scene.Rect{X: tiles.X + 1, Y: tiles.Bottom() + 1, W: tiles.W - 2, H: levelStep - 1}
	levels := 2
	if u.lane.Roomy {
		line.Y++
		levels = 3
	}
	for level := 1; level < levels && !u.isFree(line); level++ {
		line.Y += levelStep
	}
	u.gui.Fill(line, 1, scene.Mix(u.gui.Colours.Outline, u.gui.Colours.Quiet, 0.3))
	u.occupied = append(u.occupied, line)
}

// buildName writes a spell's name under the right end of its tiles, unless it would overlap another or leave the lane.
func (u *underliner) buildName(tiles scene.Rect, spell duel.Spell) {
	name, font := spells.Name(spell), scene.Regular.At(11)
	width := u.gui.Width(name, font)
	caption := scene.Rect{X: tiles.Right() - width, Y: tiles.Bottom() + u.lane.rowGap - 13, W: width, H: 11}
	// The room that a name takes is shifted down, clear of the lines, so that only another name can be in its way.
	room := caption.Inset(-3, 0).Add(0, u.lane.rowGap)
	if caption.X < u.lane.History.X || !u.isFree(room) {
		return
	}
	u.gui.Text(caption, name, font, u.gui.Colours.Quiet, widget.Right)
	gameui.AddSpellTooltip(u.gui, caption, spell)
	u.occupied = append(u.occupied, room)
}
