package board

// This file lays out the plan's fields under rules that take all orders at once. There can be many more of them than in
// a classic turn, so each takes only the room that it needs, and the rest are listed in a menu.

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/plan"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

const (
	// moreKey stands in for a field's key in the ID of the control that lists the fields which are not in the bar.
	moreKey   = "more"
	moreWidth = 84
	// fieldFrameWidth is the room that a field's margins and its chevron take.
	fieldFrameWidth = 42
)

// buildOrders lays out the fields that fit, and a control that lists the others together with the minor fields.
func (r fieldRow) buildOrders(area scene.Rect) {
	shown, listed := r.chooseFitting(area)
	if len(listed) == 0 {
		r.buildInProportion(area, shown)
		return
	}
	more := area.CutRight(moreWidth)
	area.CutRight(fieldGap)
	shown, listed = r.chooseFitting(area)
	r.buildInProportion(area, shown)
	r.buildMore(more, listed)
}

// chooseFitting divides the fields into those that are shown in an area, and the rest. It gives out the room by rank,
// and the first two fields always get some. Hands with nothing to choose are shown together or not at all, and are
// never listed.
func (r fieldRow) chooseFitting(area scene.Rect) (shown, listed []plan.Field) {
	const alwaysShown = 2
	ranked := slices.Clone(r.model.fields.list)
	slices.SortStableFunc(ranked, func(a, b plan.Field) int { return cmp.Compare(rankOf(a), rankOf(b)) })
	room, isShown := area.W, map[string]bool{}
	for _, field := range ranked {
		if need := r.neededWidth(field, area.H); !field.IsMinor && (need <= room || len(isShown) < alwaysShown) {
			isShown[field.Key] = true
			room -= need + fieldGap
		}
	}
	showsEmptyHands := !slices.ContainsFunc(ranked, func(field plan.Field) bool {
		return rankOf(field) == rankEmptyHand && !isShown[field.Key]
	})
	for _, field := range r.model.fields.list {
		switch {
		case rankOf(field) == rankEmptyHand && !showsEmptyHands:
		case isShown[field.Key]:
			shown = append(shown, field)
		default:
			listed = append(listed, field)
		}
	}
	return shown, listed
}

// A fieldRank says how soon a field gets room in the bar. The lowest comes first.
type fieldRank uint8

const (
	rankRequired fieldRank = iota
	rankCastingHand
	rankLastChance
	rankOptional
	rankEmptyHand
)

// isHandField reports whether a field is for the spell of one of the player's hands.
func isHandField(field plan.Field) bool {
	return field.Key == plan.HandKey(duel.Left) || field.Key == plan.HandKey(duel.Right)
}

func rankOf(field plan.Field) fieldRank {
	switch isHand := isHandField(field); {
	case field.IsRequired:
		return rankRequired
	case isHand && field.Aim != nil:
		return rankCastingHand
	case field.IsLastChance:
		return rankLastChance
	case isHand && len(field.Groups) == 0:
		return rankEmptyHand
	default:
		return rankOptional
	}
}

// markLastChance frames a control, and puts an exclamation mark on its top right corner.
func markLastChance(gui *widget.GUI, control scene.Rect) {
	gui.OutlineBox(control, widget.ControlShape, 2, gui.Colours.Danger)
	drawLastChanceMark(gui, scene.Point{X: control.Right() - 4, Y: control.Y + 4}.Square(13), 11)
}

// buildInProportion fills an area with fields, whose widths are in proportion to those that they need.
func (r fieldRow) buildInProportion(area scene.Rect, fields []plan.Field) {
	total := 0.0
	for _, field := range fields {
		total += r.neededWidth(field, area.H)
	}
	scale := (area.W - fieldGap*float64(len(fields)-1)) / total
	active := r.model.fields.active()
	for i, field := range fields {
		width := math.Round(r.neededWidth(field, area.H) * scale)
		r.buildField(area.CutLeft(width), field, fields[i:i+1], active != nil && field.Key == active.Key)
		area.CutLeft(fieldGap)
	}
}

// neededWidth returns the least width at which a field of that height can be read in full.
func (r fieldRow) neededWidth(field plan.Field, height float64) float64 {
	if height >= twoLineFieldHeight {
		value := gameui.PhraseWidth(r.gui, field.Value, minFieldFontSize+1)
		return fieldFrameWidth + max(value, r.gui.Width(field.Label, fieldLabelFont))
	}
	if field.IsLabelOptional {
		return fieldFrameWidth + gameui.PhraseWidth(r.gui, field.Value, minFieldFontSize)
	}
	return fieldFrameWidth + gameui.PhraseWidth(r.gui, labelledValue(field), minFieldFontSize)
}

// buildMore builds the control that lists some fields. It stands out if any of them is left out only for lack of room.
func (r fieldRow) buildMore(area scene.Rect, fields []plan.Field) {
	gui, id := r.gui, fieldID(moreKey, r.model.plan.QuestionID())
	openMenu := func() *widget.Menu { return r.fieldListMenu(id, fields) }
	gui.AddZone(widget.Zone{ID: id, Rect: area, TabOrder: tabFields, Menu: openMenu})
	widget.DrawWell(gui, area, widget.HoverColour(gui, id, gui.Colours.Field))
	inside := area.Inset(10, 0)
	widget.DrawChevron(gui, inside.CutRight(14).Centre().Add(2, 0))
	if slices.ContainsFunc(fields, func(field plan.Field) bool { return field.IsLastChance }) {
		markLastChance(gui, area)
	}
	crowdedOut := len(slices.DeleteFunc(slices.Clone(fields), func(field plan.Field) bool { return field.IsMinor }))
	if crowdedOut == 0 {
		label := "More"
		if gui.IsPortrait() && area.W > moreWidth { // The control has a whole row, and no field says what it is for.
			label = "Optional orders"
		}
		gui.Text(inside, label, scene.Regular.At(13), gui.Colours.Quiet, widget.Left)
		return
	}
	label := fmt.Sprint(crowdedOut, " more")
	font := widget.ShrinkToFit(gui, label, scene.Bold.At(13), inside.W, minFieldFontSize)
	gui.Text(inside, label, font, gui.Colours.Accent, widget.Left)
}

// fieldListMenu returns a menu with a row for each field, which opens that field's own menu at the same control.
func (r fieldRow) fieldListMenu(owner widget.ID, fields []plan.Field) *widget.Menu {
	const labelSize, valueSize, padding = 13, 15, 60
	gui, step := r.gui, r.model.nextOrderStep()
	menu := &widget.Menu{Title: "More orders", Width: 300}
	for i, field := range fields {
		width := gui.Width(field.Label, scene.Regular.At(labelSize)) + gameui.PhraseWidth(gui, field.Value, valueSize)
		menu.Width = max(menu.Width, width+padding)
		menu.Rows = append(menu.Rows, widget.MenuRow{
			Suggested: step.Key == field.Key,
			Choose: func() {
				r.model.fields.selectField(field.Key)
				gui.OpenMenu(owner, r.menu(field.Label, fields[i:i+1], 0))
			},
			Draw: func(row scene.Rect) {
				if gui.IsPortrait() {
					r.drawLabelAndValue(row, field)
					return
				}
				gui.Text(row, field.Label, scene.Regular.At(labelSize), gui.Colours.Quiet, widget.Left)
				gameui.DrawPhrase(gui, row, field.Value, valueSize, gui.Colours.Text, widget.Right)
			},
		})
		if len(field.Groups) == 0 {
			menu.Rows[i].Choose = nil // The field only gives information.
		}
	}
	return menu
}

// labelledValue returns a field's label and value as one line.
func labelledValue(field plan.Field) narrate.Phrase {
	return narrate.Format("{}: {}", narrate.Text(field.Label), field.Value)
}
