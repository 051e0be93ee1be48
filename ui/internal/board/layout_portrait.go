package board

import (
	"cmp"
	"math"
	"slices"

	"spellcast/duel"
	"spellcast/ui/internal/plan"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// This file lays the board out for a window that is held upright. From the top there are the header, any coach, the
// other wizards' lanes, the arena, any orders, the player's lane, the gesture pad and the plan bar.

const (
	// wantedPortraitArena is the height that the arena keeps, if closer spacing or one row of gestures allows.
	wantedPortraitArena = 190
	// minPortraitArena is the height that the arena keeps even if a coach's words are then cut short.
	minPortraitArena = 72
	// coachAllowance is how much more room the arena must have in a lesson, where the coach shares that room.
	// The spacing does not depend on the coach's words, so that the controls stay in their places.
	coachAllowance = 90
	// tallBarHeight is the height of a plan bar that has two rows.
	tallBarHeight = 110
	tabsHeight    = 48
	// maxPadTile is the side of the largest tile in the gesture pad.
	maxPadTile = 52
	// padCaptionHeight is the height of the line above a row of the gesture pad.
	padCaptionHeight = 18
)

// portraitSpacing holds the sizes of one of the ways to lay out a portrait window.
type portraitSpacing struct {
	gap, headerHeight, planBarHeight float64
	// otherRowHeight and ownRowHeight are the heights of one hand in another wizard's lane and in the player's.
	laneHeadHeight, otherRowHeight, ownRowHeight float64
	// padRows is 2 if each hand has its own row of gestures, and 1 if they take turns.
	padRows int
}

// portraitSpacings lists the ways to lay out a portrait window, from the roomiest to the closest.
var portraitSpacings = []portraitSpacing{
	{gap: 6, headerHeight: 56, planBarHeight: 76, laneHeadHeight: 46, otherRowHeight: 46, ownRowHeight: 50, padRows: 2},
	{gap: 4, headerHeight: 50, planBarHeight: 64, laneHeadHeight: 36, otherRowHeight: 36, ownRowHeight: 44, padRows: 2},
	{gap: 4, headerHeight: 50, planBarHeight: 64, laneHeadHeight: 36, otherRowHeight: 36, ownRowHeight: 44, padRows: 1},
}

// A portraitArranger holds what a portrait layout depends on.
type portraitArranger struct {
	window  scene.Rect
	wizards int
	own     duel.ID
	options layoutOptions
	space   portraitSpacing
	// usesTabs is true if only one of the other wizards' lanes is in sight at a time.
	usesTabs bool
}

// arrangePortrait is [arrange] for a portrait window.
func arrangePortrait(window scene.Rect, wizards int, viewer duel.ID, options layoutOptions) Layout {
	options.isWatching = options.isReplay || viewer == duel.Nobody
	options.lacksPad = options.lacksPad || options.isWatching
	a := portraitArranger{window: window, wizards: wizards, own: nearestWizard(viewer), options: options}
	a.chooseSpacing()
	return a.arrange()
}

// chooseSpacing takes the roomiest spacing that leaves the arena its height, with every lane in sight if that can be.
// If none does, it takes the closest. It ignores the parts that come and go during a duel.
func (a *portraitArranger) chooseSpacing() {
	wanted := float64(wantedPortraitArena)
	if a.options.coach {
		wanted += coachAllowance
	}
	isWatching := a.options.isWatching
	lasting := layoutOptions{isWatching: isWatching, lacksPad: isWatching, hasTallBar: a.options.isReplay}
	for _, usesTabs := range []bool{false, a.wizards > 2} {
		for _, space := range portraitSpacings {
			a.space, a.usesTabs = space, usesTabs
			trial := *a
			trial.options = lasting
			if trial.arrange().Arena.H >= wanted {
				return
			}
		}
	}
}

// portraitMargin returns the space at each side of the board. It shrinks if the gesture pad's tiles would otherwise be
// too narrow for a finger.
func portraitMargin(window scene.Rect) float64 {
	return min(6, math.Floor((window.W-float64(len(plan.Gestures))*widget.TouchTarget)/2))
}

func (a *portraitArranger) arrange() Layout {
	space := a.space
	l := Layout{IsPortrait: true, Small: true, HasDrawer: true}
	body := a.window.Inset(portraitMargin(a.window), 0)
	body.CutBottom(space.gap)
	l.Header = body.CutTop(space.headerHeight)
	a.placeControls(&l, &body)
	l.Log = body
	ownLane := a.lane(a.own, body.CutBottom(a.laneHeight(a.own)))
	body.CutBottom(space.gap)
	if a.options.hasOrderRow && l.padRows == 2 {
		l.Orders = body.CutBottom(widget.TouchTarget)
		body.CutBottom(space.gap)
	}
	if a.options.coach {
		spare := body
		a.placeOthers(&Layout{}, &spare)
		l.Coach = body.CutTop(min(a.options.coachHeight, spare.H-minPortraitArena-space.gap))
		body.CutTop(space.gap)
	}
	a.placeOthers(&l, &body)
	l.Lanes = append(l.Lanes, ownLane)
	l.Arena = body
	if a.options.advice {
		l.Advice = l.Arena.Union(ownLane.Rect)
		if !a.options.isReplay {
			l.Advice = l.Advice.Union(l.Lanes[0].Rect).Union(l.Tabs)
		}
	}
	return l
}

// placeControls cuts the plan bar and the gesture pad from the bottom of the body.
func (a *portraitArranger) placeControls(l *Layout, body *scene.Rect) {
	barHeight := a.space.planBarHeight
	if a.options.hasTallBar {
		barHeight = tallBarHeight
	}
	l.PlanBar = body.CutBottom(barHeight)
	body.CutBottom(a.space.gap)
	if a.options.lacksPad {
		return
	}
	l.padRows = a.space.padRows
	if a.options.hasOneField {
		l.padRows = 1
	}
	rowHeight := max(widget.TouchTarget, min(maxPadTile, math.Floor(body.W/float64(len(plan.Gestures)))))
	l.Pad = body.CutBottom(float64(l.padRows) * (padCaptionHeight + rowHeight))
	body.CutBottom(a.space.gap - 2)
}

// placeOthers cuts the other wizards' lanes, and their tabs if they have any, from the top of the body.
func (a *portraitArranger) placeOthers(l *Layout, body *scene.Rect) {
	var others []duel.ID
	for wizard := duel.ID(1); int(wizard) <= a.wizards; wizard++ {
		if wizard != a.own {
			others = append(others, wizard)
		}
	}
	if a.usesTabs {
		l.Tabs = body.CutTop(tabsHeight)
		body.CutTop(2)
		others = []duel.ID{cmp.Or(a.options.selected, others[0])}
	}
	for _, wizard := range others {
		l.Lanes = append(l.Lanes, a.lane(wizard, body.CutTop(a.laneHeight(wizard))))
		body.CutTop(a.space.gap)
	}
}

// isCollapsed reports whether a wizard's lane is a strip. A lane that a tab has opened never is.
func (a *portraitArranger) isCollapsed(wizard duel.ID) bool {
	return a.options.collapsed[wizard] && (wizard == a.own || !a.usesTabs)
}

// hasSlots reports whether a wizard's lane has a column for the gestures that the player is choosing.
func (a *portraitArranger) hasSlots(wizard duel.ID) bool {
	return wizard == a.own && !a.options.isWatching
}

func (a *portraitArranger) laneHeight(wizard duel.ID) float64 {
	const footHeight = 3
	switch {
	case a.isCollapsed(wizard):
		return widget.TouchTarget
	case a.hasSlots(wizard):
		return a.space.laneHeadHeight + 2*a.space.ownRowHeight + footHeight
	default:
		return a.space.laneHeadHeight + 2*a.space.otherRowHeight + footHeight
	}
}

// lane divides a lane's panel into a head, which holds the wizard's details, and a row for each hand.
func (a *portraitArranger) lane(wizard duel.ID, panel scene.Rect) Lane {
	const minColumns, tileGap, prospectsGap = 4, 2, 8
	l := Lane{Wizard: wizard, Rect: panel, Collapsed: a.isCollapsed(wizard), isPortrait: true}
	if l.Collapsed {
		return l
	}
	l.isTabbed = a.usesTabs && wizard != a.own
	l.Info = panel.CutTop(a.space.laneHeadHeight)
	rowHeight := a.space.otherRowHeight
	slotStep := 0.0
	if a.hasSlots(wizard) {
		rowHeight = a.space.ownRowHeight
		l.slotSize = math.Round(rowHeight * 0.8)
		slotStep = l.slotSize + 6
	}
	rows := panel.CutTop(2*rowHeight).Inset(7, 0)
	rows.CutLeft(l.handLetterWidth())
	l.tileSize = min(a.space.otherRowHeight-6, 36, math.Floor(panel.W/12))
	l.columnStep = l.tileSize + tileGap
	l.rowGap = rowHeight - l.tileSize
	prospectsWidth := 250.0
	if a.options.listsNoSpells {
		prospectsWidth = 0
	}
	l.Columns = max(minColumns, int((rows.W-prospectsWidth-slotStep)/l.columnStep))
	l.History = rows.CutLeft(float64(l.Columns)*l.columnStep+slotStep).Add(0, math.Floor(l.rowGap/2))
	if l.slotSize > 0 {
		l.Columns++
	}
	rows.CutLeft(prospectsGap)
	l.Prospects = rows
	return l
}

// fitPortraitAdvice gives the advice panel a height. The panel takes it from the arena, if the arena can spare it.
// Otherwise the panel covers the arena and as few other parts as it can, but never the coach or the controls.
func (l *Layout) fitPortraitAdvice(height float64) {
	const gap, minSharedArena = 6, 120
	if l.Arena.H-height-gap >= minSharedArena {
		l.Advice = l.Arena.CutBottom(math.Ceil(height))
		l.Arena.CutBottom(gap)
		return
	}
	own := l.Lanes[len(l.Lanes)-1]
	cover := l.Arena
	for _, next := range []scene.Rect{l.Orders, own.Info, own.Rect, l.Lanes[0].Rect, l.Advice} {
		if cover.H >= height {
			break
		}
		cover = cover.Union(next)
	}
	l.Advice = cover
}

// padRow returns the caption and the row of tiles with which a hand's gesture is picked.
func (l Layout) padRow(hand duel.Hand) (caption, tiles scene.Rect) {
	tiles = l.Pad
	if l.padRows == 2 {
		tiles.H /= 2
		tiles.Y += float64(hand-duel.Left) * tiles.H
	}
	caption = tiles.CutTop(padCaptionHeight)
	return caption, tiles
}

// GestureTile returns the place in a portrait layout's gesture pad that picks a gesture for a hand. Where the hands
// take turns at one row, it is the same for both.
func (l Layout) GestureTile(hand duel.Hand, gesture duel.Gesture) scene.Rect {
	_, tiles := l.padRow(hand)
	return tiles.Column(slices.Index(plan.Gestures, gesture), len(plan.Gestures), 0)
}

// MainButton returns the place of the button that ends the turn.
func (l Layout) MainButton() scene.Rect {
	if l.IsPortrait {
		return newPortraitBarAreas(l.PlanBar).mainButton
	}
	return newPlanBarAreas(l.PlanBar, true).mainButton
}
