package scene_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"spellcast/ui/internal/scene"
)

var window = scene.Rect{W: 1000, H: 1000}

func randomMark(rng *rand.Rand) scene.Mark {
	centre := scene.Point{X: rng.Float64() * window.W, Y: rng.Float64() * window.H}
	return scene.Mark{Rect: centre.Square(10 + rng.Float64()*60), Clip: window}
}

// editRandomly returns a copy of the marks in which a few have been swapped, deleted or inserted.
func editRandomly(rng *rand.Rand, marks []scene.Mark) []scene.Mark {
	marks = slices.Clone(marks)
	for range 1 + rng.IntN(4) {
		i, j := rng.IntN(len(marks)-1), rng.IntN(len(marks)-1)
		marks[i], marks[j] = marks[j], marks[i]
		marks = slices.Delete(marks, j, j+rng.IntN(2))
		marks = slices.Insert(marks, i, randomMark(rng))
	}
	return marks
}

// marksAt returns the marks that cover a point, in the order of drawing.
func marksAt(marks []scene.Mark, point scene.Point) []scene.Mark {
	return slices.DeleteFunc(slices.Clone(marks), func(mark scene.Mark) bool { return !mark.Rect.Contains(point) })
}

func TestChangesCoverEveryDifference(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 60 {
		var before []scene.Mark
		for range 300 {
			before = append(before, randomMark(rng))
		}
		if changes := scene.Changes(before, before); changes != nil {
			t.Fatalf("a frame differs from itself in %v", changes)
		}

		after := editRandomly(rng, before)
		changes := scene.Changes(before, after)
		for _, mark := range slices.Concat(before, after) {
			point := mark.Rect.Centre()
			isCovered := slices.ContainsFunc(changes, func(r scene.Rect) bool { return r.Contains(point) })
			if window.Contains(point) && !isCovered && !slices.Equal(marksAt(before, point), marksAt(after, point)) {
				t.Fatalf("%v has changed, but is not in %v", point, changes)
			}
		}
	}
}
