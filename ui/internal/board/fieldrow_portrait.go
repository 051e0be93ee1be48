package board

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/threats"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/plan"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// This file places the plan's fields in a portrait layout. A hand's spell is shown beside that hand in the player's
// lane, and the other fields are wrapped into rows.

// showsPlan reports whether the player's plan may be on the screen.
func (m *model) showsPlan() bool { return !m.privacy.hidesPlan() && !m.withholdsPlan() }

// fieldsOutsideLane returns the fields that a portrait layout does not show beside a hand.
func (m *model) fieldsOutsideLane() []plan.Field {
	isInLane := func(field plan.Field) bool { return m.plan.AwaitsGestures() && isHandField(field) }
	return slices.DeleteFunc(slices.Clone(m.fields.list), isInLane)
}

// laneField returns the field that a portrait layout shows beside one of the player's hands. It returns nil if the
// hand has nothing to decide.
func (m *model) laneField(hand duel.Hand) *plan.Field {
	if m.mode() != modePlanning || !m.showsPlan() {
		return nil
	}
	for i, field := range m.fields.list {
		if field.Key == plan.HandKey(hand) && (field.Aim != nil || len(field.Groups) > 0) {
			return &m.fields.list[i]
		}
	}
	return nil
}

// buildWrapped lays fields out in as many rows as the area holds, the most pressing first. One last control lists those
// that do not fit, and the minor ones.
func (r fieldRow) buildWrapped(area scene.Rect, fields []plan.Field) {
	const gap = 4
	rowCount := int((area.H + gap) / (widget.TouchTarget + gap))
	rowHeight := math.Floor((area.H+gap)/float64(rowCount)) - gap
	if field := r.model.fields.soleBinaryChoice(); field != nil && !r.model.plan.TakesOrders() {
		r.buildBinaryChoice(area, field)
		return
	}
	rest := slices.Clone(fields)
	slices.SortStableFunc(rest, func(a, b plan.Field) int { return cmp.Compare(rankOf(a), rankOf(b)) })
	for i := 0; i < rowCount && len(rest) > 0; i++ {
		row := area.CutTop(rowHeight)
		area.CutTop(gap)
		shown, left := r.takeFitting(row, rest)
		if i == rowCount-1 && len(left) > 0 || len(shown) == 0 {
			r.buildLastRow(row, rest)
			return
		}
		r.buildInProportion(row, shown)
		rest = left
	}
}

// buildLastRow builds the fields that fit beside the control which lists the others.
func (r fieldRow) buildLastRow(row scene.Rect, fields []plan.Field) {
	rest := row
	more := rest.CutRight(moreWidth)
	rest.CutRight(fieldGap)
	shown, listed := r.takeFitting(rest, fields)
	if len(shown) == 0 {
		more = row
	}
	r.buildInProportion(rest, shown)
	r.buildMore(more, listed)
}

// takeFitting divides fields into those that fit in a row, and the rest. The first that is not minor always fits.
func (r fieldRow) takeFitting(row scene.Rect, fields []plan.Field) (shown, rest []plan.Field) {
	for _, field := range fields {
		need := r.neededWidth(field, row.H)
		if field.IsMinor || need > row.W && len(shown) > 0 {
			rest = append(rest, field)
			continue
		}
		shown = append(shown, field)
		row.CutLeft(need + fieldGap)
	}
	return shown, rest
}

// buildInLane builds a hand's field beside that hand: its spell, and then the subject. If those take only one line, it
// returns the other, and otherwise an empty rectangle.
func (r fieldRow) buildInLane(area scene.Rect, field plan.Field) (spareLine scene.Rect) {
	const fontSize, lineHeight, burstSide = 13, 18, 19
	gui := r.gui
	inside := area.Inset(5, 0)
	if len(field.Groups) > 0 {
		id := r.addMenuZone(area, field, []plan.Field{field})
		well := area.Inset(0, 2)
		widget.DrawWell(gui, well, widget.HoverColour(gui, id, scene.Fade(gui.Colours.Field, 0.6)))
		if active := r.model.fields.active(); active != nil && active.Key == field.Key {
			gui.OutlineBox(well, widget.ControlShape, 1, gui.Shades.Brass)
		}
		widget.DrawChevron(gui, inside.CutRight(14).Centre())
	}
	spell, subject := splitAfterSpell(field.Value)
	damage := 0
	if field.Aim != nil && field.Aim.Spell != duel.NoSpell {
		damage = threats.Damage(field.Aim.Spell)
	}
	if r.model.plan.IsBoundHandUnknown() {
		subject = narrate.Format("{}, if free", subject)
	}
	lines := inside.Centre().Around(inside.W, 2*lineHeight)
	first := lines.CutTop(lineHeight)
	if spell == "" {
		gameui.DrawFittedParagraph(gui, inside.Inset(0, 3), field.Value, fontSize, gui.Colours.Text)
		return scene.Rect{}
	}
	room := first
	if damage > 0 {
		room.CutRight(burstSide + badgeGap)
	}
	font := widget.ShrinkToFit(gui, spell, scene.Bold.At(fontSize), room.W, 10)
	first.CutLeft(gui.Text(room, spell, font, gui.Colours.Good, widget.Left) + badgeGap)
	if damage > 0 {
		gameui.DrawDamageBurst(gui, first.CutLeft(burstSide).Centre().Square(burstSide), damage)
	} else if gameui.PhraseWidth(gui, subject, fontSize) <= first.W {
		gameui.DrawPhrase(gui, first, subject, fontSize, gui.Colours.Quiet, widget.Left)
		return lines
	}
	gameui.DrawFittedParagraph(gui, lines, subject, fontSize, gui.Colours.Quiet)
	return scene.Rect{}
}

// splitAfterSpell divides the value of a hand's field into the words up to the end of its spell's name, and the rest.
// The former are empty if it names no spell.
func splitAfterSpell(value narrate.Phrase) (spell string, rest narrate.Phrase) {
	end := 1 + slices.IndexFunc(value, func(span narrate.Span) bool { return span.Spell != duel.NoSpell })
	rest = slices.Clone(value[end:])
	if len(rest) > 0 {
		rest[0].Text = strings.TrimLeft(rest[0].Text, " ")
	}
	return value[:end].String(), rest
}
