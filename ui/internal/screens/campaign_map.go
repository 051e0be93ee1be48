package screens

// This file draws the campaign's map: the picture, the path up the tower, and a marker for each stop.

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"spellcast/internal/solo/campaign"
	"spellcast/internal/solo/profile"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// These are the size of the map, in its own units.
const (
	mapWidth  = 1280
	mapHeight = 800
)

// A route is the path over the map, in the map's own units.
type route struct {
	// places has the centre of each stop's marker.
	places []scene.Point
	// bends has the points that the path passes on its way to a stop, by the stop's index. It is straight to any other.
	bends map[int][]scene.Point
}

// wideRoute crosses the glade, and then climbs the tower.
var wideRoute = route{
	places: []scene.Point{
		{X: 96, Y: 700}, {X: 236, Y: 644}, {X: 366, Y: 710}, {X: 504, Y: 684},
		{X: 696, Y: 524}, {X: 548, Y: 524}, {X: 548, Y: 396}, {X: 696, Y: 396},
		{X: 776, Y: 232}, {X: 478, Y: 236}, {X: 478, Y: 112}, {X: 622, Y: 76},
	},
	bends: map[int][]scene.Point{
		3:  {{X: 420, Y: 730}, {X: 460, Y: 722}},
		4:  {{X: 560, Y: 712}, {X: 600, Y: 706}, {X: 622, Y: 680}, {X: 630, Y: 620}, {X: 650, Y: 584}},
		6:  {{X: 490, Y: 568}, {X: 450, Y: 568}, {X: 430, Y: 540}, {X: 432, Y: 490}, {X: 460, Y: 448}},
		8:  {{X: 760, Y: 434}, {X: 800, Y: 440}, {X: 832, Y: 412}, {X: 842, Y: 364}, {X: 828, Y: 304}},
		9:  {{X: 700, Y: 252}, {X: 620, Y: 258}, {X: 540, Y: 250}},
		10: {{X: 424, Y: 252}, {X: 400, Y: 236}, {X: 398, Y: 196}, {X: 420, Y: 158}},
		11: {{X: 540, Y: 120}, {X: 580, Y: 108}},
	},
}

// narrowRoute is for a portrait window, which shows only the tower. The glade's four stops stand at the tower's foot.
var narrowRoute = func() route {
	glade := []scene.Point{{X: 446, Y: 690}, {X: 562, Y: 716}, {X: 682, Y: 716}, {X: 796, Y: 668}}
	bends := maps.Clone(wideRoute.bends)
	delete(bends, 3)
	bends[4] = []scene.Point{{X: 790, Y: 590}, {X: 764, Y: 550}}
	return route{places: slices.Concat(glade, wideRoute.places[len(glade):]), bends: bends}
}()

// onMap converts a point from the map's units to the window's.
func (l campaignLayout) onMap(p scene.Point) scene.Point {
	return scene.Point{X: l.picture.X + p.X*l.mapScale, Y: l.picture.Y + p.Y*l.mapScale}
}

// markerRect returns the square of a stop's portrait.
func (l campaignLayout) markerRect(stop *campaign.Stop, isSelected bool) scene.Rect {
	side := 68.0
	if isSelected {
		side = 84
	}
	return l.onMap(l.route.places[stop.Index]).Square(math.Round(side * l.mapScale))
}

// buildStops builds the path and the markers. The selected stop's marker lies on top.
func (c *Campaign) buildStops(gui *widget.GUI, layout campaignLayout) {
	for _, stop := range campaign.Stops()[1:] {
		drawPathTo(gui, layout, stop, c.Progress.IsOpen(stop))
	}
	for _, stop := range campaign.Stops() {
		if stop != c.Selected {
			c.buildMarker(gui, layout, stop)
		}
	}
	c.buildMarker(gui, layout, c.Selected)
}

// drawMapPicture draws the theme's map. Any edge of it that lies inside the window fades into the background.
func drawMapPicture(gui *widget.GUI, picture scene.Rect) {
	const fadeWidth = 40
	window, square := gui.Bounds, scene.Rounded(0)
	opaque, transparent := gui.Colours.Background, scene.Fade(gui.Colours.Background, 0)
	gui.Fill(window, 0, opaque)
	gui.Backdrop(gui.Theme.Art().CampaignMap, picture)
	if edge := picture; picture.X > 0 {
		gui.GradientBox(edge.CutLeft(fadeWidth), square, scene.Rightwards, opaque, transparent)
	}
	if edge := picture; picture.Right() < window.Right() {
		gui.GradientBox(edge.CutRight(2*fadeWidth), square, scene.Rightwards, transparent, opaque)
	}
	if edge := picture; picture.Y > 0 {
		gui.GradientBox(edge.CutTop(fadeWidth/2), square, scene.Downwards, opaque, transparent)
		gui.GradientBox(edge.CutBottom(fadeWidth/2), square, scene.Downwards, transparent, opaque)
	}
}

// drawPathTo draws a line of dots from the previous stop. The dots are lit if the stop is open.
func drawPathTo(gui *widget.GUI, layout campaignLayout, stop *campaign.Stop, isOpen bool) {
	const spacing = 16
	side, colour := 5.0, scene.Mix(gui.Colours.Shine, gui.Colours.Shadow, 0.3)
	if isOpen {
		side, colour = 8, gameui.StarColour(gui)
	}
	from := layout.route.places[stop.Index-1]
	// ahead is how far along the current stretch the next dot lies.
	ahead := 0.0
	for _, to := range append(slices.Clone(layout.route.bends[stop.Index]), layout.route.places[stop.Index]) {
		length := math.Hypot(to.X-from.X, to.Y-from.Y)
		for ; ahead < length; ahead += spacing {
			dot := layout.onMap(from.Towards(to, ahead/length))
			gui.Shape(scene.Disc, dot.Square((side+4)*layout.mapScale), gui.Colours.Shadow)
			gui.Shape(scene.Disc, dot.Square(side*layout.mapScale), colour)
		}
		ahead -= length
		from = to
	}
}

// buildMarker builds the control that selects a stop. An open stop has its opponent's face, name and stars, and any
// other has a silhouette and its number.
func (c *Campaign) buildMarker(gui *widget.GUI, layout campaignLayout, stop *campaign.Stop) {
	id, isSelected := widget.ID{Name: "stop", N: stop.Index}, stop == c.Selected
	marker := layout.markerRect(stop, isSelected)
	zone := marker.Inset(-6, -6)
	zone.H += marker.H * 0.4
	gui.AddZone(widget.Zone{ID: id, Rect: zone, Click: func() { c.selectStop(gui, stop) }})

	if isSelected {
		gui.Shape(scene.Glow, marker.Inset(-marker.W*0.7, -marker.H*0.7), gameui.StarColour(gui))
		gui.Shape(scene.Burst, marker.Inset(-marker.W*0.22, -marker.H*0.22), scene.Fade(gameui.StarColour(gui), 0.75))
	} else if gui.IsHovered(id) {
		gui.Shape(scene.Glow, marker.Inset(-marker.W*0.6, -marker.H*0.6), gameui.StarColour(gui))
	}
	foot := scene.Point{X: marker.Centre().X, Y: marker.Bottom()}
	if !c.Progress.IsOpen(stop) {
		gameui.DrawSilhouette(gui, marker, stop.Opponent.Figure)
		badge := foot.Square(20)
		gui.Shape(scene.Disc, badge, gui.Shades.PanelFoot)
		gui.Outline(badge, badge.H/2, 1, gui.Colours.Outline)
		gui.Text(badge.Inset(-2, 0), strconv.Itoa(stop.Index+1), scene.Bold.At(11), gui.Colours.Text, widget.Centre)
		return
	}

	gameui.DrawFigurePortrait(gui, marker, stop.Opponent.Figure)
	starSide := math.Round(max(19, 30*layout.mapScale))
	if c.Progress.IsBeaten(stop) {
		for i := range campaign.GoalsPerStop {
			offset := float64(i - 1)
			centre := foot.Add(offset*starSide*0.76, -math.Abs(offset)*starSide*0.18-2)
			gameui.DrawStarOnMap(gui, centre.Square(starSide), i < c.Progress.Stars(stop))
		}
		foot.Y += starSide * 0.72
	}
	if c.Progress.At(stop).Challenge != profile.NotWon {
		drawChallengeBadge(gui, scene.Point{X: marker.Right() - 4, Y: marker.Y + 6}.Square(starSide*0.9), true)
	}
	drawMarkerName(gui, foot, stop.Opponent.Name, layout.fontSize(13), isSelected)
}

// drawMarkerName draws an opponent's name on a plate, which is gilded for the selected stop.
func drawMarkerName(gui *widget.GUI, centre scene.Point, name string, size float64, isSelected bool) {
	font := scene.Bold.At(size)
	fill, edge, text := gui.Shades.PanelFoot, gui.Shades.Brass, gui.Colours.Text
	if isSelected {
		fill, edge, text = gui.Colours.Accent, gui.Colours.Shadow, gui.Colours.OnAccent
	}
	height := size + 8
	plate := centre.Add(0, 2).Around(math.Round(gui.Width(name, font)+0.8*height), height)
	widget.DrawPlate(gui, plate, fill, edge)
	gui.Text(plate, name, font, text, widget.Centre)
}

// drawChallengeBadge draws the sign of a challenge in the square r: a tick once it is won, and before that a spark.
func drawChallengeBadge(gui *widget.GUI, r scene.Rect, isWon bool) {
	if isWon {
		gui.Shape(scene.Burst, r.Inset(-2, -2), gui.Colours.Shadow)
		gui.Shape(scene.Burst, r, gui.Colours.Good)
		widget.DrawCheckMark(gui, r.Inset(r.W*0.12, r.H*0.12))
		return
	}
	gui.Shape(scene.Burst, r, gui.Shades.Alarm)
	gui.Shape(scene.Spark, r.Inset(r.W*0.2, r.H*0.2), gui.Shades.OnAlarm)
}
