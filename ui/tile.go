package ui

import "image"

// The room that a desktop is assumed to need, in points.
const (
	taskbarHeight  = 48
	titleBarHeight = 32
	windowGap      = 16
)

// tileWindow returns where window number index goes, of count windows that share a screen. The windows overlap
// only if they could not otherwise have their minimum size.
func tileWindow(screen image.Point, index, count int) image.Rectangle {
	screen.Y -= taskbarHeight
	grid, cell := bestGrid(screen, count)
	size := image.Pt(max(minWidth, cell.X), max(minHeight, min(cell.Y, cell.X*3/4)))
	corner := image.Point{
		X: spreadEvenly(index%grid.X, grid.X, size.X, screen.X),
		Y: titleBarHeight + spreadEvenly(index/grid.X, grid.Y, size.Y+titleBarHeight, screen.Y),
	}
	return image.Rectangle{Min: corner, Max: corner.Add(size)}
}

// bestGrid returns the columns and rows that give count windows the most room, relative to their minimum size,
// and the room that each window then has.
func bestGrid(screen image.Point, count int) (grid, cell image.Point) {
	bestFit := -1.0
	for columns := 1; columns <= count; columns++ {
		rows := (count + columns - 1) / columns
		room := image.Pt(screen.X/columns-windowGap, screen.Y/rows-titleBarHeight)
		if fit := min(float64(room.X)/minWidth, float64(room.Y)/minHeight); fit > bestFit {
			bestFit = fit
			grid = image.Pt(columns, rows)
			cell = room
		}
	}
	return grid, cell
}

// spreadEvenly returns where item number index begins, of count items of one length along a line of length room.
// The items are evenly spaced if they fit, and otherwise overlap evenly.
func spreadEvenly(index, count, length, room int) int {
	if count == 1 || count*length <= room {
		return max(0, index*room/count+(room/count-length)/2)
	}
	return max(0, index*(room-length)/(count-1))
}
