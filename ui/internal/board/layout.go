package board

import (
	"math"

	"spellcast/duel"
	"spellcast/ui/internal/scene"
)

const (
	// A window that is narrower or lower than this gets the small layout.
	minFullWidth  = 1120
	minFullHeight = 680

	// smallAdviceWidth is the width of the advice panel in a small window.
	smallAdviceWidth = 270
	// minLogHeight is the least height at which the log is still shown below the advice panel.
	minLogHeight = 130

	maxLaneHeight = 176
	// The player's lane is higher than the others by ownLaneScale, and at least minOwnLaneHeight.
	ownLaneScale     = 1.35
	minOwnLaneHeight = 76
	// maxLanesInOneColumn is how many of the other wizards' lanes fit in one column. More take two columns.
	maxLanesInOneColumn = 3

	// A lane that is narrower than minWideLaneWidth gives less room to everything but the gestures.
	minWideLaneWidth = 700
	// A lane that is narrower than minListingLaneWidth only counts an enemy's threats, in a chip of threatChipWidth.
	minListingLaneWidth = 375
	threatChipWidth     = 32
	// minRoomyLaneHeight is the height at which a wide lane is [Lane.Roomy].
	minRoomyLaneHeight = 132
	// maxNarrowLaneTile is the largest tile in a narrow lane, where smaller tiles show more turns.
	maxNarrowLaneTile = 24
)

// A Layout says where each component of the board lies.
type Layout struct {
	// Small is true in a small window, where the arena is a strip and the log is a drawer.
	Small bool
	// Header holds the title and the status.
	Header scene.Rect
	// HeaderButtons holds the buttons to the right of the header.
	HeaderButtons scene.Rect
	// Arena, PlanBar and Log hold the components of those names.
	Arena, PlanBar, Log scene.Rect
	// Coach holds a lesson's words. It is empty if the duel is not a lesson.
	Coach scene.Rect
	// Advice holds a hint or a review's advice. It is empty if there is none, and overlaps no lane or being.
	Advice scene.Rect
	// Lanes is in seat order, except that the player's own lane is last.
	Lanes []Lane
}

// A Lane says where one wizard's panel and its parts lie. It has a row of tiles for each hand.
type Lane struct {
	Wizard duel.ID
	// Rect is the whole panel.
	Rect scene.Rect
	// Info holds the wizard's name, health and effects.
	Info scene.Rect
	// History holds the wizard's gestures.
	History scene.Rect
	// Prospects holds the spells that each hand can finish.
	Prospects scene.Rect
	// Roomy is true if there is room to name the spells that were cast, and to number the turns.
	Roomy bool
	// Columns is how many sets of gestures are in sight at once.
	Columns int

	// tileSize is the side of one gesture's tile.
	tileSize float64
	// columnStep is the distance from one column to the next.
	columnStep float64
	// rowGap is the room below each hand's row, which holds the underlines of its spells.
	rowGap float64
}

// spacing holds the sizes that differ between the small layout and the full one.
type spacing struct {
	margin, gap                 float64
	headerHeight, planBarHeight float64
	// minArenaHeight is kept for the arena, which also gets any height that the lanes leave.
	minArenaHeight float64
}

// extraPanels says which of the panels that come and go a layout must make room for.
type extraPanels struct {
	coach, advice bool
}

// Arrange lays out a board that has no coach and no advice, in a window of 900×480 points or more.
// The viewer is the player's wizard, or Nobody for a spectator.
func Arrange(window scene.Rect, wizards int, viewer duel.ID) Layout {
	return arrange(window, wizards, viewer, extraPanels{})
}

// arrange is like [Arrange], but can make room for extra panels.
func arrange(window scene.Rect, wizards int, viewer duel.ID, panels extraPanels) Layout {
	l := Layout{Small: window.W < minFullWidth || window.H < minFullHeight}
	space := spacing{margin: 16, gap: 10, headerHeight: 52, planBarHeight: 72, minArenaHeight: 176}
	if l.Small {
		space = spacing{margin: 8, gap: 5, headerHeight: 38, planBarHeight: 54, minArenaHeight: 64 + (window.H-480)/3}
	}

	body := window.Inset(space.margin, 0)
	body.CutBottom(space.margin)
	l.Header = body.CutTop(space.headerHeight)
	buttonHeight := min(32, space.headerHeight-10)
	l.HeaderButtons = l.Header.CutRight(300).Inset(0, (space.headerHeight-buttonHeight)/2)
	if !l.Small {
		l.Log = body.CutRight(math.Round(min(380, max(300, window.W*0.225))))
		body.CutRight(space.margin)
	}
	switch {
	case panels.coach && l.Small:
		l.Coach = body.CutTop(70)
		body.CutTop(space.gap)
		space.minArenaHeight += 16
	case panels.coach:
		l.Coach = l.Log.CutTop(330)
		l.Log.CutTop(space.gap)
	}
	l.PlanBar = body.CutBottom(space.planBarHeight)
	body.CutBottom(space.gap)
	if l.Small {
		l.Log = scene.Rect{X: body.Right() - 320, Y: body.Y, W: 320, H: body.H}
	}
	if panels.advice {
		l.placeAdvice(&body, space)
	}
	l.Lanes, l.Arena = arrangeLanes(body, wizards, nearestWizard(viewer), space)
	return l
}

// placeAdvice gives the advice panel the place of the log. In a small window it takes a column from the body instead.
func (l *Layout) placeAdvice(body *scene.Rect, space spacing) {
	if !l.Small {
		l.Advice = l.Log
		return
	}
	l.Advice = body.CutRight(smallAdviceWidth)
	body.CutRight(space.gap)
}

// shrinkAdvice gives the log whatever the advice panel does not need of their column, if that is enough to read.
func (l *Layout) shrinkAdvice(height float64) {
	const gap = 10
	switch {
	case l.Small:
	case l.Log.H-height-gap < minLogHeight:
		l.Log = scene.Rect{}
	default:
		l.Advice = l.Log.CutTop(math.Ceil(height))
		l.Log.CutTop(gap)
	}
}

// nearestWizard returns the wizard whose lane is at the bottom, and who stands at the left of the arena.
// That is the viewer's own wizard, or the first wizard for a spectator.
func nearestWizard(viewer duel.ID) duel.ID {
	if viewer == duel.Nobody {
		return 1
	}
	return viewer
}

// arrangeLanes puts one wizard's lane at the bottom of the body and the others at the top.
// It returns the lanes, and the room that is left between them for the arena.
func arrangeLanes(body scene.Rect, wizards int, own duel.ID, space spacing) (lanes []Lane, arena scene.Rect) {
	others := wizards - 1
	columns := 1
	if others > maxLanesInOneColumn {
		columns = 2
	}
	rows := (others + columns - 1) / columns
	ownHeight, otherHeight := laneHeights(body.H-space.minArenaHeight-float64(rows+1)*space.gap, others, rows)

	var row scene.Rect
	for wizard := duel.ID(1); int(wizard) <= wizards; wizard++ {
		if wizard == own {
			continue
		}
		column := len(lanes) % columns
		if column == 0 {
			row = body.CutTop(otherHeight)
			body.CutTop(space.gap)
		}
		lanes = append(lanes, arrangeLane(wizard, row.Column(column, columns, space.gap)))
	}
	ownLane := arrangeLane(own, body.CutBottom(ownHeight))
	body.CutBottom(space.gap)
	if columns == 1 {
		for i := range lanes {
			lanes[i].alignColumnsWith(ownLane)
		}
	}
	return append(lanes, ownLane), body
}

// laneHeights shares a height between the player's lane and the rows of other lanes. Two wizards share it equally.
func laneHeights(available float64, others, rows int) (own, other float64) {
	if others == 1 {
		own = math.Floor(min(maxLaneHeight, available/2))
		return own, own
	}
	own = math.Floor(min(maxLaneHeight, max(available/float64(rows+1)*ownLaneScale, minOwnLaneHeight)))
	other = math.Floor(min(maxLaneHeight, (available-own)/float64(rows)))
	return own, other
}

// arrangeLane divides a lane's panel into its parts.
func arrangeLane(wizard duel.ID, panel scene.Rect) Lane {
	isWide := panel.W >= minWideLaneWidth
	l := Lane{Wizard: wizard, Rect: panel, Roomy: isWide && panel.H >= minRoomyLaneHeight}
	inside := panel.Inset(12, 0)
	prospectsWidth := 254.0
	switch {
	case l.Roomy:
		l.rowGap = 24
		if panel.H < 160 {
			l.rowGap = 20
		}
		inside.CutLeft(8)
		l.Info = inside.CutLeft(158)
		inside.CutTop(l.rowGap - 1)
		inside.CutBottom(1)
	case isWide:
		l.rowGap = 7
		l.Info = inside.CutLeft(166)
		inside.CutTop(6)
	default:
		l.rowGap = 5
		prospectsWidth = math.Round(panel.W * 0.31)
		if panel.W < minListingLaneWidth {
			prospectsWidth = threatChipWidth
		}
		inside = panel.Inset(6, 0)
		inside.CutLeft(4)
		l.Info = inside.CutLeft(116)
		inside.CutTop(4)
	}

	l.tileSize = math.Floor(inside.H/2 - l.rowGap)
	if excess := l.tileSize - maxNarrowLaneTile; !isWide && excess > 0 {
		l.tileSize -= excess
		l.rowGap += excess
		inside.CutTop(math.Floor(excess / 2))
	}
	l.columnStep = l.tileSize + max(2, math.Round(l.tileSize/10))
	l.Prospects = inside.CutRight(prospectsWidth)
	inside.CutRight(math.Round(prospectsWidth / 30))
	inside.CutLeft(l.handLetterWidth())
	l.Columns = int(inside.W / l.columnStep)
	l.History = inside.CutRight(float64(l.Columns) * l.columnStep)
	return l
}

// showsLog reports whether the layout has the log in sight, given whether its drawer is open.
func (l *Layout) showsLog(drawerOpen bool) bool { return !l.Log.Empty() && (!l.Small || drawerOpen) }

// alignColumnsWith centres the lane's tiles on the columns of another lane, whose tiles must be no smaller.
func (l *Lane) alignColumnsWith(other Lane) {
	indent := math.Floor((other.tileSize - l.tileSize) / 2)
	l.History.X = other.History.X + indent
	l.History.W = other.History.W - indent
	l.columnStep = other.columnStep
	l.Columns = other.Columns
}

// handLetterWidth returns the width to the left of the history that holds the letters L and R.
func (l Lane) handLetterWidth() float64 { return min(20, max(10, l.Prospects.W/12)) }

// Row returns the band of the lane that holds one hand's gestures.
func (l Lane) Row(hand duel.Hand) scene.Rect {
	top := l.History.Y + float64(hand-duel.Left)*(l.tileSize+l.rowGap)
	return scene.Rect{X: l.History.X, Y: top, W: l.History.W, H: l.tileSize}
}

// Tile returns the place of one of a hand's gestures. Columns are counted from the right.
// Unless the lanes are scrolled back, column 0 is the slot for the current set of gestures.
func (l Lane) Tile(hand duel.Hand, column int) scene.Rect {
	left := l.History.X + float64(l.Columns-column-1)*l.columnStep
	return scene.Rect{X: left, Y: l.Row(hand).Y, W: l.tileSize, H: l.tileSize}
}
