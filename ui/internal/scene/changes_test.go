package scene_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"spellcast/ui/internal/scene"
)

// Wherever two frames would look different, Changes must say so.
func TestChangesCoverEveryDifference(t *testing.T) {
	rng, window := rand.New(rand.NewPCG(1, 1)), scene.Rect{W: 1000, H: 1000}
	point := func() scene.Point { return scene.Point{X: rng.Float64() * 1000, Y: rng.Float64() * 1000} }
	mark := func() scene.Mark { return scene.Mark{Rect: point().Square(10 + rng.Float64()*60), Clip: window} }
	over := func(marks []scene.Mark, p scene.Point) []scene.Mark {
		return slices.DeleteFunc(slices.Clone(marks), func(m scene.Mark) bool { return !m.Rect.Contains(p) })
	}
	for range 60 {
		var before []scene.Mark
		for range 300 {
			before = append(before, mark())
		}
		if changes := scene.Changes(before, before); changes != nil {
			t.Fatalf("a frame differs from itself in %v", changes)
		}
		after := slices.Clone(before)
		for range 1 + rng.IntN(4) {
			i, j := rng.IntN(len(after)-1), rng.IntN(len(after)-1)
			after[i], after[j] = after[j], after[i]
			after = slices.Insert(slices.Delete(after, j, j+rng.IntN(2)), i, mark())
		}
		changes := scene.Changes(before, after)
		for _, m := range slices.Concat(before, after) {
			p := m.Rect.Centre()
			covered := slices.ContainsFunc(changes, func(r scene.Rect) bool { return r.Contains(p) })
			if window.Contains(p) && !covered && !slices.Equal(over(before, p), over(after, p)) {
				t.Fatalf("%v has changed, but is not in %v", p, changes)
			}
		}
	}
}
