package board

import (
	"math"
	"slices"

	"spellcast/duel"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

const (
	// A window that is narrower or lower than this gets the small layout.
	minFullWidth  = 1120
	minFullHeight = 680

	// drawerWidth is the width of the log where it is a drawer, and adviceWidth that of the advice panel there.
	drawerWidth = 320
	adviceWidth = 270
	// minLogHeight is the least height at which the log is still shown below the advice panel.
	minLogHeight = 150

	// arenaShare is how much of the window's height the arena should have.
	arenaShare = 0.43
	// The lanes shrink to these heights to give the arena its share, and further only to give it its minimum.
	comfortableDuelLaneHeight  = minRoomyLaneHeight
	comfortableCrowdLaneHeight = 70
	minLaneHeight              = 50
	maxLaneHeight              = 176
	// ownLaneScale is how much higher the player's lane is than the others, among three wizards or more.
	ownLaneScale = 1.31
	// maxLanesInOneColumn is how many of the other wizards' lanes fit in one column. More take two columns.
	maxLanesInOneColumn = 3
)

// A Layout says where each component of the board lies.
type Layout struct {
	// IsPortrait is true in a window that is held upright, whose layout is in layout_portrait.go.
	IsPortrait bool
	// Small is true in a small window, where everything is closer together.
	Small bool
	// HasDrawer is true if the log is a drawer, as it is in a small window and among three wizards or more.
	HasDrawer bool
	// Header holds the logo, the status and the buttons.
	Header scene.Rect
	// Arena, PlanBar and Log hold the components of those names.
	Arena, PlanBar, Log scene.Rect
	// Coach holds a lesson's words. It is empty if the duel is not a lesson.
	Coach scene.Rect
	// Advice holds a hint or a review's advice. It is empty if there is none. In a landscape layout it overlaps no
	// lane or being.
	Advice scene.Rect
	// Lanes is in seat order, except that the player's own lane is last.
	Lanes []Lane
	// Tabs, Orders and Pad are empty unless a portrait layout needs them. Tabs chooses the one other wizard who has a
	// lane, Orders holds the fields that belong to no hand, and Pad holds the tiles that pick gestures.
	Tabs, Orders, Pad scene.Rect

	// padRows is how many rows of tiles Pad has.
	padRows int
}

// spacing holds the sizes that depend on the size of the window and on the number of wizards.
type spacing struct {
	margin, gap                 float64
	headerHeight, planBarHeight float64
	collapsedLaneHeight         float64
	// The arena gets wantedArenaHeight if the lanes stay comfortable, and minArenaHeight even if they do not.
	wantedArenaHeight, minArenaHeight float64
}

// layoutOptions says which of the things that come and go a layout must allow for.
type layoutOptions struct {
	coach, advice bool
	// collapsed is true for each wizard whose lane is only a strip.
	collapsed [duel.MaxWizards + 1]bool

	// The remaining options matter only to a portrait layout.

	// coachHeight is the height that the coach's words ask for.
	coachHeight float64
	// selected is the wizard whose tab is selected, or Nobody for the first.
	selected duel.ID
	isReplay bool
	// isWatching is true if the viewer never picks gestures, as in a replay.
	isWatching bool
	// lacksPad leaves out the gesture pad.
	lacksPad bool
	// hasTallBar gives the plan bar two rows.
	hasTallBar bool
	// hasOrderRow asks for a row under the arena, for the fields that belong to no hand.
	hasOrderRow bool
	// hasOneField is true if a single field takes the place of the gesture pad, which then needs only one row.
	hasOneField bool
	// listsNoSpells gives the gestures the whole width of each lane.
	listsNoSpells bool
}

// Arrange lays out a board that has no coach, no advice and no collapsed lane, in a portrait window or in one of
// 900×480 points or more. The viewer is the player's wizard, or Nobody for a spectator.
func Arrange(window scene.Rect, wizards int, viewer duel.ID) Layout {
	return arrange(window, wizards, viewer, layoutOptions{})
}

// arrange is like [Arrange], but takes options.
func arrange(window scene.Rect, wizards int, viewer duel.ID, options layoutOptions) Layout {
	if widget.IsPortrait(window) {
		return arrangePortrait(window, wizards, viewer, options)
	}
	l := Layout{Small: window.W < minFullWidth || window.H < minFullHeight}
	l.HasDrawer = l.Small || wizards > 2
	space := spacingFor(window, l.Small, wizards)

	body := window.Inset(space.margin, 0)
	body.CutBottom(space.margin - 2)
	l.Header = body.CutTop(space.headerHeight)
	if !l.HasDrawer {
		l.Log = body.CutRight(math.Round(min(380, max(260, window.W*0.203))))
		body.CutRight(space.gap + 1)
	}
	switch {
	case options.coach && l.HasDrawer:
		l.Coach = body.CutTop(70)
		body.CutTop(space.gap)
	case options.coach:
		l.Coach = l.Log.CutTop(380)
		l.Log.CutTop(space.gap)
	}
	l.PlanBar = body.CutBottom(space.planBarHeight)
	body.CutBottom(space.gap)
	if l.HasDrawer {
		l.Log = scene.Rect{X: body.Right() - drawerWidth, Y: body.Y, W: drawerWidth, H: body.H}
	}
	if options.advice {
		l.placeAdvice(&body, space)
	}
	stack := newLaneStack(wizards, nearestWizard(viewer), options.collapsed, space)
	l.Lanes, l.Arena = stack.arrange(body)
	return l
}

func spacingFor(window scene.Rect, isSmall bool, wizards int) spacing {
	space := spacing{
		margin:              10,
		gap:                 6,
		headerHeight:        42,
		planBarHeight:       88,
		collapsedLaneHeight: 29,
		wantedArenaHeight:   math.Floor(window.H * arenaShare),
		minArenaHeight:      200,
	}
	if wizards > 2 {
		space.gap = 5
		space.planBarHeight = 78
	}
	if !isSmall {
		return space
	}
	space.margin = 8
	space.gap = 4
	space.headerHeight = 34
	space.planBarHeight = 58
	space.collapsedLaneHeight = 24
	space.minArenaHeight = 96
	if wizards-1 > maxLanesInOneColumn {
		space.minArenaHeight = 66
	}
	space.minArenaHeight += math.Floor((window.H - 480) / 3)
	return space
}

// placeAdvice gives the advice panel the place of the log. If that is a drawer, it takes a column from the body.
func (l *Layout) placeAdvice(body *scene.Rect, space spacing) {
	if !l.HasDrawer {
		l.Advice = l.Log
		return
	}
	l.Advice = body.CutRight(adviceWidth)
	body.CutRight(space.gap)
}

// shrinkAdvice gives the log whatever the advice panel does not need of their column, if that is enough to read.
func (l *Layout) shrinkAdvice(height float64) {
	const gap = 6
	switch {
	case l.IsPortrait:
		l.fitPortraitAdvice(height)
	case l.HasDrawer:
	case l.Log.H-height-gap < minLogHeight:
		l.Log = scene.Rect{}
	default:
		l.Advice = l.Log.CutTop(math.Ceil(height))
		l.Log.CutTop(gap)
	}
}

// showsLog reports whether the layout has the log in sight, given whether its drawer is open.
func (l *Layout) showsLog(drawerOpen bool) bool {
	return !l.Log.Empty() && (!l.HasDrawer || drawerOpen)
}

// visibleSets returns how many sets of gestures the first lane that is not collapsed has in sight.
func (l *Layout) visibleSets() int {
	if i := slices.IndexFunc(l.Lanes, func(lane Lane) bool { return !lane.Collapsed }); i >= 0 {
		return l.Lanes[i].Columns
	}
	return math.MaxInt
}

// nearestWizard returns the wizard whose lane is at the bottom, and who stands at the left of the arena.
// That is the viewer's own wizard, or the first wizard for a spectator.
func nearestWizard(viewer duel.ID) duel.ID {
	if viewer == duel.Nobody {
		return 1
	}
	return viewer
}

// A laneStack puts one wizard's lane below the arena, and the others' in one or two columns above it.
type laneStack struct {
	own duel.ID
	// others is in the order in which the lanes are placed.
	others    []duel.ID
	columns   int
	collapsed [duel.MaxWizards + 1]bool
	space     spacing
}

func newLaneStack(wizards int, own duel.ID, collapsed [duel.MaxWizards + 1]bool, space spacing) laneStack {
	s := laneStack{own: own, columns: 1, collapsed: collapsed, space: space}
	if wizards-1 > maxLanesInOneColumn {
		s.columns = 2
	}
	var strips []duel.ID
	for wizard := duel.ID(1); int(wizard) <= wizards; wizard++ {
		switch {
		case wizard == own:
		case collapsed[wizard] && s.columns > 1: // The strips come last, so that the open lanes stay side by side.
			strips = append(strips, wizard)
		default:
			s.others = append(s.others, wizard)
		}
	}
	s.others = append(s.others, strips...)
	return s
}

// arrange returns the lanes, and the room that is left between them for the arena.
func (s laneStack) arrange(body scene.Rect) (lanes []Lane, arena scene.Rect) {
	panels, arena := s.place(body, s.chooseHeight(body))
	ownLane := arrangeLane(s.own, panels[s.own], s.collapsed[s.own])
	for _, wizard := range slices.Sorted(slices.Values(s.others)) {
		lane := arrangeLane(wizard, panels[wizard], s.collapsed[wizard])
		if s.columns == 1 && !lane.Collapsed && !ownLane.Collapsed {
			lane.alignColumnsWith(ownLane)
		}
		lanes = append(lanes, lane)
	}
	return append(lanes, ownLane), arena
}

// chooseHeight returns the greatest height of the other wizards' lanes that leaves the arena enough of the body.
func (s laneStack) chooseHeight(body scene.Rect) float64 {
	height, comfortable := float64(maxLaneHeight), float64(comfortableDuelLaneHeight)
	if len(s.others) > 1 {
		height, comfortable = math.Floor(maxLaneHeight/ownLaneScale), comfortableCrowdLaneHeight
	}
	for ; height > minLaneHeight; height-- {
		_, arena := s.place(body, height)
		if arena.H >= s.space.wantedArenaHeight || height <= comfortable && arena.H >= s.space.minArenaHeight {
			break
		}
	}
	return height
}

// place returns each wizard's panel and the arena, if the other wizards' open lanes have the given height.
func (s laneStack) place(body scene.Rect, height float64) (panels [duel.MaxWizards + 1]scene.Rect, arena scene.Rect) {
	heightOf := func(wizard duel.ID) float64 {
		switch {
		case s.collapsed[wizard]:
			return s.space.collapsedLaneHeight
		case wizard == s.own && len(s.others) > 1:
			return math.Round(height * ownLaneScale)
		default:
			return height
		}
	}
	var used [2]float64 // the height that each column has so far
	for _, wizard := range s.others {
		column := slices.Index(used[:], slices.Min(used[:s.columns]))
		panel := body.Column(column, s.columns, s.space.gap)
		panels[wizard] = scene.Rect{X: math.Ceil(panel.X), Y: body.Y + used[column], W: math.Floor(panel.W)}
		panels[wizard].H = heightOf(wizard)
		used[column] += heightOf(wizard) + s.space.gap
	}
	body.CutTop(slices.Max(used[:]))
	panels[s.own] = body.CutBottom(heightOf(s.own))
	body.CutBottom(s.space.gap)
	return panels, body
}
