package scene

import "slices"

const (
	// maxSkippedMarks limits the search for the place at which two lists of marks agree again.
	maxSkippedMarks = 160
	// maxDirtyRects is the most rectangles that Changes returns.
	maxDirtyRects = 6
	// mergeDistance is how close two dirty rectangles may be before they are merged.
	mergeDistance = 24
)

// Changes compares the marks of two frames and returns the dirty rectangles: a few rectangles, which do not overlap,
// outside which the frames look the same.
func Changes(before, after []Mark) []Rect {
	var dirty []Rect
	markDirty := func(marks []Mark) {
		for i := range marks {
			dirty = addDirtyRect(dirty, marks[i].Bounds())
		}
	}
	for {
		i, j, found := nextCommonMark(before, after)
		if !found {
			break
		}
		markDirty(before[:i])
		markDirty(after[:j])
		before, after = before[i+1:], after[j+1:]
	}
	markDirty(before)
	markDirty(after)
	return dirty
}

// nextCommonMark returns the indices i and j with the smallest sum for which before[i] equals after[j]. It gives up
// when the sum reaches maxSkippedMarks, which at worst makes the caller repaint more than it needs to.
func nextCommonMark(before, after []Mark) (i, j int, found bool) {
	for sum := range maxSkippedMarks {
		for i := max(0, sum-len(after)+1); i <= min(sum, len(before)-1); i++ {
			a, b := &before[i], &after[sum-i]
			// Most marks differ in X, which is far cheaper to compare than the whole struct.
			if a.Rect.X == b.Rect.X && *a == *b {
				return i, sum - i, true
			}
		}
	}
	return 0, 0, false
}

// addDirtyRect adds r to a list of rectangles that do not overlap. It keeps them so, and keeps the list within
// maxDirtyRects, by merging r with others.
func addDirtyRect(dirty []Rect, r Rect) []Rect {
	if r.Empty() {
		return dirty
	}
	for {
		i := mergeCandidate(dirty, r)
		if i < 0 {
			return append(dirty, r)
		}
		// The union is larger than r, and so may be near rectangles that r was not.
		r = r.Union(dirty[i])
		dirty = slices.Delete(dirty, i, i+1)
	}
}

// mergeCandidate returns the index of the first rectangle that is near r, or else of the last if the list is full.
// It returns -1 if r can be added as it is.
func mergeCandidate(dirty []Rect, r Rect) int {
	for i, other := range dirty {
		if !other.Inset(-mergeDistance, -mergeDistance).Intersect(r).Empty() {
			return i
		}
	}
	if len(dirty) == maxDirtyRects {
		return len(dirty) - 1
	}
	return -1
}
