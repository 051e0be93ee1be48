package board

import (
	"math"

	"spellcast/duel"
	"spellcast/ui/internal/scene"
)

// A Layout is where each part of the board lies.
type Layout struct {
	// Small says that the arena is a strip and the log a drawer.
	Small bool
	// Header is above the lanes, and Buttons beside it.
	Header, Buttons, Arena, PlanBar, Log scene.Rect
	// Coach is empty, except in a lesson.
	Coach scene.Rect
	// Lanes is in seat order, but with the player's own last.
	Lanes []Lane
}

// A Lane is where one wizard's gestures lie.
type Lane struct {
	Wizard duel.ID
	Rect   scene.Rect
	// Info is for his name and health, History for his gestures, and Hints for what they can finish.
	Info, History, Hints scene.Rect
	// Roomy says that there is room to name his spells and number the turns.
	Roomy   bool
	Columns int
	// tile is the side of a gesture, pitch the step between columns, and under the room below each hand.
	tile, pitch, under float64
}

const fullLane = 176

// Arrange lays the board out in a window of 900×480 points or more.
func Arrange(window scene.Rect, wizards int, you duel.ID) Layout {
	return arrange(window, wizards, you, false)
}

func arrange(window scene.Rect, wizards int, you duel.ID, coached bool) Layout {
	l := Layout{Small: window.W < 1120 || window.H < 680}
	margin, gap, header, bar, arena := 16.0, 10.0, 52.0, 72.0, 176.0
	if l.Small {
		margin, gap, header, bar, arena = 8, 5, 38, 54, 64+(window.H-480)/3
	}
	body := window.Inset(margin, 0)
	body.CutBottom(margin)
	l.Header = body.CutTop(header)
	l.Buttons = l.Header.CutRight(300).Inset(0, (header-min(32, header-10))/2)
	if !l.Small {
		l.Log = body.CutRight(math.Round(min(380, max(300, window.W*0.225))))
		body.CutRight(margin)
	}
	if coached && l.Small {
		l.Coach, arena = body.CutTop(70), arena+16
		body.CutTop(gap)
	} else if coached {
		l.Coach = l.Log.CutTop(330)
		l.Log.CutTop(gap)
	}
	l.PlanBar = body.CutBottom(bar)
	body.CutBottom(gap)
	if l.Small {
		l.Log = scene.Rect{X: body.Right() - 320, Y: body.Y, W: 320, H: body.H}
	}

	last := max(you, 1) // an onlooker has the first wizard at the bottom
	others, columns := wizards-1, 1
	if others > 3 {
		columns = 2
	}
	rows := (others + columns - 1) / columns
	room := body.H - arena - float64(rows+1)*gap
	own := math.Floor(min(fullLane, max(room/float64(rows+1)*1.35, 76)))
	each := math.Floor(min(fullLane, (room-own)/float64(rows)))
	if others == 1 {
		own = math.Floor(min(fullLane, room/2))
		each = own
	}

	var row scene.Rect
	for id := duel.ID(1); int(id) <= wizards; id++ {
		if id == last {
			continue
		}
		if len(l.Lanes)%columns == 0 {
			row = body.CutTop(each)
			body.CutTop(gap)
		}
		l.Lanes = append(l.Lanes, arrangeLane(id, row.Column(len(l.Lanes)%columns, columns, gap)))
	}
	l.Lanes = append(l.Lanes, arrangeLane(last, body.CutBottom(own)))
	if columns == 1 {
		for i := range l.Lanes {
			l.Lanes[i].lineUpWith(l.Lanes[others])
		}
	}
	body.CutBottom(gap)
	l.Arena = body
	return l
}

func arrangeLane(wizard duel.ID, r scene.Rect) Lane {
	l := Lane{Wizard: wizard, Rect: r, Roomy: r.H >= 132 && r.W >= 700}
	inner := r.Inset(12, 0)
	info, hints := 166.0, 254.0
	switch {
	case l.Roomy:
		inner.CutLeft(8)
		info, l.under = 158, 24
		if r.H < 160 {
			l.under = 20
		}
		l.Info = inner.CutLeft(info)
		inner.CutTop(l.under - 1)
		inner.CutBottom(1)
	case r.W >= 700:
		l.Info, l.under = inner.CutLeft(info), 7
		inner.CutTop(6)
	default:
		inner, hints = r.Inset(6, 0), math.Round(r.W*0.31)
		inner.CutLeft(4)
		l.Info, l.under = inner.CutLeft(116), 5
		inner.CutTop(4)
	}
	l.tile = math.Floor(inner.H/2 - l.under)
	if spare := l.tile - 24; r.W < 700 && spare > 0 { // smaller tiles show more turns
		l.tile, l.under = l.tile-spare, l.under+spare
		inner.CutTop(math.Floor(spare / 2))
	}
	l.pitch = l.tile + max(2, math.Round(l.tile/10))
	l.Hints = inner.CutRight(hints)
	inner.CutRight(math.Round(hints / 30))
	inner.CutLeft(min(20, hints/12)) // for the hands' letters
	l.Columns = int(inner.W / l.pitch)
	l.History = inner.CutRight(float64(l.Columns) * l.pitch)
	return l
}

// lineUpWith centres the lane's tiles on the columns of a lane whose own are no smaller.
func (l *Lane) lineUpWith(other Lane) {
	l.History.X, l.History.W = other.History.X+math.Floor((other.tile-l.tile)/2), other.History.W-math.Floor((other.tile-l.tile)/2)
	l.pitch, l.Columns = other.pitch, other.Columns
}

// lean is how far a hand's hints sit below the middle of its row, into the room that its captions have.
func (l Lane) lean() float64 {
	if l.Roomy {
		return 4
	}
	return 0
}

// Row returns the band of the lane that one hand's gestures lie in.
func (l Lane) Row(hand duel.Hand) scene.Rect {
	return scene.Rect{X: l.History.X, Y: l.History.Y + float64(hand-duel.Left)*(l.tile+l.under), W: l.History.W, H: l.tile}
}

// Tile returns the place of a hand's gesture, counting columns from the right. Column 0 is the hand's slot.
func (l Lane) Tile(hand duel.Hand, column int) scene.Rect {
	return scene.Rect{X: l.History.X + float64(l.Columns-column-1)*l.pitch, Y: l.Row(hand).Y, W: l.tile, H: l.tile}
}
