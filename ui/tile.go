package ui

import "image"

// The room that a desktop is thought to need, in points: for its own bar, for a window's title, and between windows.
const desktopBar, titleBar, gutter = 48, 32, 16

// tile returns the place of one of n windows on a screen. They overlap only where they could not otherwise have their least size.
func tile(screen image.Point, i, n int) image.Rectangle {
	screen.Y -= desktopBar
	var grid, size image.Point
	best := -1.0
	for columns := 1; columns <= n; columns++ {
		try := image.Pt(columns, (n+columns-1)/columns)
		cell := image.Pt(screen.X/try.X-gutter, screen.Y/try.Y-titleBar)
		if fit := min(float64(cell.X)/leastWidth, float64(cell.Y)/leastHeight); fit > best {
			best, grid, size = fit, try, cell
		}
	}
	size = image.Pt(max(leastWidth, size.X), max(leastHeight, min(size.Y, size.X*3/4)))
	// spread returns where the k-th of so many equal lengths begins, evenly spaced or evenly overlapping.
	spread := func(k, count, length, room int) int {
		if count == 1 || count*length <= room {
			return max(0, k*room/count+(room/count-length)/2)
		}
		return max(0, k*(room-length)/(count-1))
	}
	corner := image.Pt(spread(i%grid.X, grid.X, size.X, screen.X), titleBar+spread(i/grid.X, grid.Y, size.Y+titleBar, screen.Y))
	return image.Rectangle{Min: corner, Max: corner.Add(size)}
}
