package board

import (
	"slices"

	"spellcast/duel"
	"spellcast/ui/internal/plan"
)

// planFields are the decisions in the player's plan. They also decide which spell or monster a click in the arena
// aims. The zero value has no fields.
type planFields struct {
	list []plan.Field
	// player is the wizard whose plan this is.
	player duel.Target
	// selectedKey is the key of the field that the player touched last, or empty.
	selectedKey string
}

// update replaces the fields, and keeps the selection.
func (f *planFields) update(list []plan.Field, player duel.ID) {
	f.list = list
	f.player = duel.Target{Being: player}
}

func (f *planFields) selectField(key string) { f.selectedKey = key }

func (f *planFields) deselect() { f.selectedKey = "" }

// active returns the field that a click in the arena aims, or nil if nothing can be aimed. That is the selected
// field if it can be aimed, or else the first field that is not aimed at the player, or else the first field.
func (f *planFields) active() *plan.Field {
	var best *plan.Field
	for i := range f.list {
		field := &f.list[i]
		if !canAim(field) {
			continue
		}
		if field.Key == f.selectedKey {
			return field
		}
		if best == nil || best.Aim.To == f.player && field.Aim.To != f.player {
			best = field
		}
	}
	return best
}

// aimedByClickOn returns the field that a click on a target aims at that target, or nil if no field can be.
// It prefers the active field, and then the first.
func (f *planFields) aimedByClickOn(target duel.Target) *plan.Field {
	canReach := func(field *plan.Field) bool { return canAim(field) && slices.Contains(field.Aim.Legal, target) }
	if active := f.active(); active != nil && canReach(active) {
		return active
	}
	for i := range f.list {
		if canReach(&f.list[i]) {
			return &f.list[i]
		}
	}
	return nil
}

// soleBinaryChoice returns the plan's only field if that field is a plain choice between two options, or else nil.
func (f *planFields) soleBinaryChoice() *plan.Field {
	if len(f.list) != 1 {
		return nil
	}
	field := &f.list[0]
	if field.Aim != nil || len(field.Groups) != 1 || len(field.Groups[0].Options) != 2 {
		return nil
	}
	return field
}

// canAim reports whether a field points at a being, and could point at another.
func canAim(field *plan.Field) bool { return field.Aim != nil && len(field.Aim.Legal) > 1 }
