package board

import (
	"math"

	"spellcast/duel"
	"spellcast/ui/internal/scene"
)

const (
	// A lane that is narrower than minWideLaneWidth gives less room to everything but the gestures.
	minWideLaneWidth = 700
	// From minVeryWideLaneWidth, a lane lists the spells that each hand can finish in two columns.
	minVeryWideLaneWidth = 1150
	// A lane that is narrower than minPortraitLaneWidth has no portrait.
	minPortraitLaneWidth = 590
	// A lane that is narrower than minListingLaneWidth only counts an enemy's threats, in a chip of threatChipWidth.
	minListingLaneWidth = 400
	threatChipWidth     = 32
	// minRoomyLaneHeight is the height at which a wide lane is [Lane.Roomy].
	minRoomyLaneHeight = 118
	// maxNarrowLaneTile is the largest tile in a narrow lane, where smaller tiles show more turns.
	maxNarrowLaneTile = 24
	// minHistoryColumns is how many columns a lane has at least, for which its tiles shrink if need be.
	minHistoryColumns = 6
)

// A Lane says where one wizard's panel and its parts lie. It has a row of tiles for each hand.
type Lane struct {
	Wizard duel.ID
	// Rect is the whole panel.
	Rect scene.Rect
	// Collapsed is true if the lane is only a strip. It then has none of the parts below.
	Collapsed bool
	// Info holds the wizard's portrait, name, health and effects.
	Info scene.Rect
	// History holds the wizard's gestures.
	History scene.Rect
	// Prospects holds the spells that each hand can finish.
	Prospects scene.Rect
	// Roomy is true if there is room to name the spells that were cast.
	Roomy bool
	// isNumbered is true if there is room above the tiles for the numbers of the turns.
	isNumbered bool
	// Columns is how many sets of gestures are in sight at once.
	Columns int

	// tileSize is the side of one gesture's tile.
	tileSize float64
	// columnStep is the distance from one column to the next.
	columnStep float64
	// rowGap is the room below each hand's row, which holds the underlines of its spells.
	rowGap float64

	// isPortrait is true if Info lies above the two hands, rather than beside them.
	isPortrait bool
	// isTabbed is true if a tab has opened the lane.
	isTabbed bool
	// slotSize is the side of the tiles in column 0 of the player's lane in a portrait layout, and otherwise 0.
	slotSize float64
}

// arrangeLane divides a lane's panel into its parts.
func arrangeLane(wizard duel.ID, panel scene.Rect, isCollapsed bool) Lane {
	l := Lane{Wizard: wizard, Rect: panel, Collapsed: isCollapsed}
	if isCollapsed {
		return l
	}
	l.Roomy = l.isWide() && panel.H >= minRoomyLaneHeight
	inside := panel.Inset(9, 0)
	if l.isWide() {
		inside = panel.Inset(13, 0)
	}
	infoWidth, prospectsWidth := l.partWidths()
	l.Info = inside.CutLeft(infoWidth)
	l.Prospects = inside.CutRight(prospectsWidth).Inset(0, math.Floor(panel.H/20))
	inside.CutLeft(l.handLetterWidth())
	inside.CutRight(l.dividerWidth())

	top, maxTile := 4.0, panel.H
	l.rowGap = 5
	switch {
	case l.Roomy:
		l.rowGap = min(19, math.Floor(panel.H/8)+1)
		top = l.rowGap + 1
		l.isNumbered = true
	case !l.isWide():
		maxTile = maxNarrowLaneTile
	case panel.H >= 85:
		top, l.rowGap = 17, 5
		l.isNumbered = true
	case panel.H < 75:
		top, l.rowGap = 3, 4
	}
	inside.CutTop(top)
	highest := math.Floor(inside.H/2 - l.rowGap)
	l.tileSize = min(highest, maxTile, math.Floor(inside.W/minHistoryColumns)-2)
	inside.CutTop(math.Floor((highest - l.tileSize) * 0.7))
	l.rowGap += math.Floor((highest - l.tileSize) * 0.6)
	l.columnStep = l.tileSize + max(2, math.Round(l.tileSize/10))
	l.Columns = int(inside.W / l.columnStep)
	l.History = inside.CutRight(float64(l.Columns) * l.columnStep)
	return l
}

func (l Lane) isWide() bool { return l.Rect.W >= minWideLaneWidth }

// partWidths returns the widths of the wizard's details and of the lists of spells.
func (l Lane) partWidths() (info, prospects float64) {
	switch width := l.Rect.W; {
	case width >= minVeryWideLaneWidth && !l.Roomy:
		return 250, 556
	case l.Roomy:
		return 184, math.Round(min(280, width*0.29))
	case l.isWide():
		return 214, math.Round(min(290, width*0.29))
	case width >= minPortraitLaneWidth:
		return 172, 230
	case width >= minListingLaneWidth:
		return 110, math.Round(max(156, width*0.35))
	default:
		return 112, threatChipWidth
	}
}

// alignColumnsWith centres the lane's tiles on the columns of another lane, if they are no larger than its tiles.
func (l *Lane) alignColumnsWith(other Lane) {
	if l.Roomy != other.Roomy || l.tileSize > other.tileSize {
		return
	}
	indent := math.Floor((other.tileSize - l.tileSize) / 2)
	l.History.X = other.History.X + indent
	l.History.W = other.History.W - indent
	l.columnStep = other.columnStep
	l.Columns = other.Columns
}

// handLetterWidth returns the width to the left of the history that holds the letters L and R.
func (l Lane) handLetterWidth() float64 {
	if l.isWide() {
		return 20
	}
	return 14
}

// dividerWidth returns the width between the history and the lists of spells.
func (l Lane) dividerWidth() float64 {
	if l.isWide() {
		return 22
	}
	return 4
}

// Row returns the band of the lane that holds one hand's gestures.
func (l Lane) Row(hand duel.Hand) scene.Rect {
	top := l.History.Y + float64(hand-duel.Left)*(l.tileSize+l.rowGap)
	return scene.Rect{X: l.History.X, Y: top, W: l.History.W, H: l.tileSize}
}

// prospectsOf returns the half of Prospects that belongs to one hand.
func (l Lane) prospectsOf(hand duel.Hand) scene.Rect {
	half := l.Prospects
	half.H /= 2
	return half.Add(0, float64(hand-duel.Left)*half.H)
}

// Tile returns the place of one of a hand's gestures. Columns are counted from the right.
// Unless the lanes are scrolled back, column 0 is the slot for the current set of gestures.
func (l Lane) Tile(hand duel.Hand, column int) scene.Rect {
	left := l.History.X + float64(l.Columns-column-1)*l.columnStep
	if column == 0 && l.slotSize > 0 {
		return scene.Rect{X: left + 3, Y: l.Row(hand).Centre().Y - l.slotSize/2, W: l.slotSize, H: l.slotSize}
	}
	return scene.Rect{X: left, Y: l.Row(hand).Y, W: l.tileSize, H: l.tileSize}
}
