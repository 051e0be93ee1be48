package ui

import (
	"image"
	"slices"
	"testing"
)

func TestTilesStayOnTheScreenAndOverlapOnlyIfTheyMust(t *testing.T) {
	for screen, apart := range map[image.Point]int{{1366, 768}: 1, {1920, 1080}: 4, {2560, 1440}: 4, {3840, 2160}: 8, {1080, 1920}: 3} {
		for n := 2; n <= 8; n++ {
			var places []image.Rectangle
			for i := range n {
				place := tile(screen, i, n)
				if !place.In(image.Rectangle{Max: screen}) || place.Dx() < leastWidth || place.Dy() < leastHeight ||
					slices.Contains(places, place) || n <= apart && slices.ContainsFunc(places, place.Overlaps) {
					t.Errorf("on %v, window %d of %d is at %v", screen, i+1, n, place)
				}
				places = append(places, place)
			}
		}
	}
}
