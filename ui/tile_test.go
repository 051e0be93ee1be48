package ui

import (
	"image"
	"slices"
	"testing"
)

func TestTiledWindowsStayOnTheScreenAndOverlapOnlyIfTheyMust(t *testing.T) {
	maxWithoutOverlap := map[image.Point]int{
		{1366, 768}: 1, {1920, 1080}: 4, {2560, 1440}: 4, {3840, 2160}: 8, {1080, 1920}: 3,
	}
	for screen, maxApart := range maxWithoutOverlap {
		for count := 2; count <= 8; count++ {
			var places []image.Rectangle
			for i := range count {
				place := tileWindow(screen, i, count)
				offScreen := !place.In(image.Rectangle{Max: screen})
				tooSmall := place.Dx() < minWidth || place.Dy() < minHeight
				overlaps := count <= maxApart && slices.ContainsFunc(places, place.Overlaps)
				if offScreen || tooSmall || overlaps || slices.Contains(places, place) {
					t.Errorf("on %v, window %d of %d is at %v", screen, i+1, count, place)
				}
				places = append(places, place)
			}
		}
	}
}
