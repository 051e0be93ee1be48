package board

import (
	"cmp"
	"image/color"
	"slices"

	"spellcast/internal/game/spells"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// underliner marks the gestures of a hand's spells, and keeps the lines and names from overlapping.
type underliner struct {
	*handRow
	// lines and names hold the room that has been taken so far.
	lines, names []scene.Rect
}

// buildUnderlines marks each spell that a hand has cast. In a roomy lane that is a bracket with the spell's name, if
// the name has room. The longest spells come first, so that they get the nearest lines and the room for their names.
func buildUnderlines(row *handRow) {
	u := underliner{handRow: row}
	casts := u.recentCasts()
	slices.SortStableFunc(casts, func(a, b castSpell) int { return cmp.Compare(b.last-b.first, a.last-a.first) })
	var named []castSpell
	for _, cast := range casts {
		if row.extent(cast.first, cast.last).Empty() {
			continue
		}
		isNamed := row.lane.Roomy && row.columnOf(cast.last) >= 0 && u.buildName(cast)
		if isNamed {
			named = append(named, cast)
		} else {
			u.drawLine(cast)
		}
	}
	for i, cast := range named {
		u.drawBracket(cast, u.names[i])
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

func overlapsAny(rect scene.Rect, others []scene.Rect) bool {
	return slices.ContainsFunc(others, func(other scene.Rect) bool { return overlaps(other, rect) })
}

// isPlayingOut reports whether a spell was cast in the set of gestures that the stage is playing.
func (u *underliner) isPlayingOut(cast castSpell) bool {
	return u.model.timeline.IsPlaying() && u.wizard.Moves[cast.last].Set == len(u.model.shownView().Turns)-1
}

func (u *underliner) lineColour(cast castSpell) color.NRGBA {
	if u.isPlayingOut(cast) {
		return u.gui.Colours.Accent
	}
	return scene.Mix(u.gui.Colours.Outline, u.gui.Colours.Quiet, 0.3)
}

// drawLine draws a line close under a spell's tiles, and a little lower if another line is in the way.
func (u *underliner) drawLine(cast castSpell) {
	tiles := u.extent(cast.first, cast.last)
	line := scene.Rect{X: tiles.X + 1, Y: tiles.Bottom() + 1, W: tiles.W - 2, H: 1}
	if overlapsAny(line, u.lines) {
		line.Y += 2
	}
	u.gui.Fill(line, 0, u.lineColour(cast))
	u.lines = append(u.lines, line)
}

// buildName writes a spell's name under the right end of its tiles, unless it would overlap another or leave the lane.
// It reports whether it did.
func (u *underliner) buildName(cast castSpell) bool {
	tiles := u.extent(cast.first, cast.last)
	name, font, colour := spells.Name(cast.spell), scene.Regular.At(11), u.gui.Colours.Quiet
	if u.isPlayingOut(cast) {
		font.Face = scene.Bold
		colour = u.gui.Colours.Accent
	}
	width := u.gui.Width(name, font)
	caption := scene.Rect{X: tiles.Right() - width - 2, Y: tiles.Bottom() + 3, W: width, H: 11}
	room := caption.Inset(-3, 0)
	if caption.X < u.lane.History.X-2 || overlapsAny(room, u.names) {
		return false
	}
	u.gui.Text(caption, name, font, colour, widget.Right)
	gameui.AddSpellTooltip(u.gui, caption, cast.spell)
	u.names = append(u.names, room)
	return true
}

// drawBracket draws a line from a spell's first tile to its name. The line passes behind any other name.
func (u *underliner) drawBracket(cast castSpell, name scene.Rect) {
	const minLength = 5
	tiles, colour := u.extent(cast.first, cast.last), u.lineColour(cast)
	left, y := tiles.X+2, name.Centre().Y
	tick := scene.Rect{X: left, Y: y - 4, W: 1, H: 4}
	isStartInSight := u.columnOf(cast.first) < u.lane.Columns
	if isStartInSight && left+minLength <= name.X && !overlapsAny(tick, u.names) {
		u.gui.Fill(tick, 0, colour)
	}
	leftToRight := func(a, b scene.Rect) int { return cmp.Compare(a.X, b.X) }
	for _, obstacle := range slices.SortedFunc(slices.Values(u.names), leftToRight) {
		if obstacle.X > name.X {
			return
		}
		if length := obstacle.X - left; length >= minLength {
			u.gui.Fill(scene.Rect{X: left, Y: y, W: length, H: 1}, 0, colour)
		}
		left = max(left, obstacle.Right())
	}
}
