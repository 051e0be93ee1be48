package board

// This file finds a place on the stage for a bot's speech bubble, and draws the bubble there.

import (
	"math"
	"slices"

	"spellcast/duel"
	"spellcast/internal/solo/speech"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
)

// A placedBubble is a speech bubble with its place on the stage.
type placedBubble struct {
	bubble gameui.SpeechBubble
	// box is empty if the stage has no room for the bubble.
	box scene.Rect
	// line, area, speakerBody and fontVersion are what the place was chosen for.
	line              speech.Line
	area, speakerBody scene.Rect
	fontVersion       int
}

// bubbleObstacles are the things on the stage that a speech bubble keeps clear of.
type bubbleObstacles struct {
	// solid holds the beings, labels and badges, which a bubble never overlaps.
	solid []scene.Rect
	// arrows holds the pieces of the arrows, beneath which a bubble lies if it must.
	arrows []scene.Rect
}

// drawSpeech draws the current line, if there is one. The marks from firstLabel on are those that lie over the scene.
// The bubble goes beneath them, and takes no input. It keeps its previous place for as long as that place is free.
func (f *arenaFrame) drawSpeech(placed *placedBubble, firstLabel int) {
	gui := f.gui
	line, expires := f.model.currentLine(gui.Now)
	if line.Text == "" {
		return
	}
	gui.WakeAt(expires)
	labels := slices.Clone(gui.Marks[firstLabel:])
	obstacles := f.bubbleObstacles(labels)
	body := f.body(line.Speaker)
	hasSpeakerMoved := math.Abs(body.X-placed.speakerBody.X) > body.W/4
	isSameScene := placed.line == line && placed.area == f.area && placed.fontVersion == gui.FontVersion
	if !isSameScene || hasSpeakerMoved || overlapsAny(placed.box, obstacles.solid) {
		*placed = placedBubble{line: line, area: f.area, speakerBody: body, fontVersion: gui.FontVersion}
		placed.bubble, placed.box = f.placeBubble(line, obstacles)
	}
	if placed.box.Empty() {
		return
	}
	gui.Marks = gui.Marks[:firstLabel]
	placed.bubble.Draw(gui, placed.box, headEdgeTowards(body, placed.box.Centre()))
	gui.Marks = append(gui.Marks, labels...)
}

// bubbleObstacles returns the obstacles among the beings, and among the marks that lie over them.
func (f *arenaFrame) bubbleObstacles(labels []scene.Mark) bubbleObstacles {
	const clearance = 3
	var obstacles bubbleObstacles
	for _, placed := range f.beings {
		obstacles.solid = append(obstacles.solid, placed.Body)
	}
	for _, mark := range labels {
		if mark.Kind == scene.Line {
			obstacles.arrows = append(obstacles.arrows, mark.Rect)
		} else {
			obstacles.solid = append(obstacles.solid, mark.Rect.Inset(-clearance, -clearance))
		}
	}
	return obstacles
}

// placeBubble returns the bubble for a line, and its place. If it cannot lie next to the speaker, it names him.
func (f *arenaFrame) placeBubble(line speech.Line, obstacles bubbleObstacles) (gameui.SpeechBubble, scene.Rect) {
	body := f.body(line.Speaker)
	isBySpeaker := func(box scene.Rect) bool {
		isNear := distanceTo(box, headOf(body)) <= body.W*0.75+16
		return isNear && f.nearestWizard(box) == line.Speaker
	}
	if bubble, box := f.bestBubble(line.Text, body, obstacles, isBySpeaker); !box.Empty() {
		return bubble, box
	}
	named := f.model.view.Being(line.Speaker).Name + ": " + line.Text
	return f.bestBubble(named, body, obstacles, func(scene.Rect) bool { return true })
}

// bestBubble tries a text in bubbles of several shapes, all over the stage. Of the places that are free and allowed, it
// returns the one nearest to the speaker's head. The place is empty if there is none.
func (f *arenaFrame) bestBubble(
	text string, speakerBody scene.Rect, obstacles bubbleObstacles, isAllowed func(scene.Rect) bool,
) (best gameui.SpeechBubble, bestBox scene.Rect) {
	const step, arrowCost, sizeCost = 4, 60, 0.1
	fontSize := math.Round(min(17, max(12, f.area.H/21)))
	room := f.area.Inset(10, 5)
	wanted := headOf(speakerBody).Add(0, -speakerBody.H*0.11)
	leastCost := math.Inf(1)
	for _, widthInEms := range []float64{13, 19, 40, 9} {
		bubble := gameui.WrapSpeech(f.gui, text, fontSize, widthInEms*fontSize)
		for y := room.Y; y+bubble.Height <= room.Bottom(); y += step {
			for x := room.X; x+bubble.Width <= room.Right(); x += step {
				box := scene.Rect{X: x, Y: y, W: bubble.Width, H: bubble.Height}
				cost := distanceTo(box, wanted) + 1.2*math.Abs(box.Centre().Y-wanted.Y) + sizeCost*(box.W+2*box.H)
				if cost >= leastCost || overlapsAny(box.Inset(-10, -2), obstacles.solid) || !isAllowed(box) {
					continue
				}
				if overlapsAny(box, obstacles.arrows) {
					cost += arrowCost
				}
				if cost < leastCost {
					best, bestBox, leastCost = bubble, box, cost
				}
			}
		}
	}
	return best, bestBox
}

// nearestWizard returns the wizard whose head is nearest to a box.
func (f *arenaFrame) nearestWizard(box scene.Rect) duel.ID {
	nearest, leastDistance := duel.Nobody, math.Inf(1)
	for _, placed := range f.beings {
		head := headOf(placed.Body)
		distance := distanceTo(box, head) + math.Abs(box.Centre().X-head.X)/4
		if placed.Being.Kind == duel.Wizard && distance < leastDistance {
			nearest, leastDistance = placed.Being.ID, distance
		}
	}
	return nearest
}

// headOf returns the middle of the face of a wizard who stands in that rectangle.
func headOf(body scene.Rect) scene.Point { return body.Centre().Add(0, -body.H*0.18) }

// headEdgeTowards returns the point on the edge of a wizard's head that faces another point.
func headEdgeTowards(body scene.Rect, other scene.Point) scene.Point {
	head := headOf(body)
	return head.Polar(body.W*0.3, math.Atan2(other.Y-head.Y, other.X-head.X))
}

// distanceTo returns the distance from a point to the nearest part of a rectangle.
func distanceTo(r scene.Rect, p scene.Point) float64 {
	nearest := p.Square(0).Within(r)
	return math.Hypot(p.X-nearest.X, p.Y-nearest.Y)
}
