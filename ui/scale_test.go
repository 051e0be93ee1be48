package ui

import "testing"

func TestScale(t *testing.T) {
	for _, c := range []struct {
		width, height, density float64
		percent                int
		want                   float64
	}{
		{1280, 800, 1, 100, 1},
		{900, 480, 1, 100, 1},
		{900, 480, 1, 200, 1}, // there is no room to grow
		{1280, 800, 1, 125, 1.25},
		{1600, 1000, 1.25, 100, 1.25},
		{1800, 960, 2, 100, 2},
		{3840, 2160, 1, 100, 2.7},
		{450, 400, 1, 100, 0.5},   // a tiling window manager may ignore the minimum size
		{1170, 2532, 3, 100, 3},   // a phone
		{720, 1280, 2, 150, 2},    // the smallest phone has no room to grow
		{360, 560, 1, 100, 0.875}, // the browser's bars take some of its height
		{860, 1688, 1, 100, 2},    // a tablet
		{875, 880, 1, 75, 1.25},   // the portrait layouts are at most 700 points wide
		{900, 1400, 1, 100, 1},    // a tall window that is wide enough keeps the desktop's layouts
	} {
		if got := scaleFor(c.width, c.height, c.density, c.percent); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
