package reading

import (
	"slices"

	"spellcast/duel"
)

// Gesturing reports whether a wizard takes the current set of gestures, and has yet to be seen making it.
func Gesturing(v *duel.View, wizard duel.ID) bool {
	b := v.Being(wizard)
	if n := len(b.Moves); v.Over || len(v.Turns) == 0 || n > 0 && b.Moves[n-1].Set == len(v.Turns)-1 {
		return false
	}
	return Acts(v, wizard)
}

// Acts reports whether a being takes part in the current set of gestures.
func Acts(v *duel.View, id duel.ID) bool {
	now := v.Now()
	return v.Being(id).State == duel.Alive && (now.Phase == duel.NormalTurn || slices.Contains(now.Actors, id))
}

// Snapshot returns a copy of a view that later events leave alone.
func Snapshot(v *duel.View) *duel.View {
	c := *v
	c.Turns, c.Casts, c.Beings = slices.Clone(v.Turns), slices.Clone(v.Casts), slices.Clone(v.Beings)
	for i := range c.Beings {
		b := &c.Beings[i]
		b.Moves, b.Effects = slices.Clone(b.Moves), slices.Clone(b.Effects)
	}
	return &c
}
