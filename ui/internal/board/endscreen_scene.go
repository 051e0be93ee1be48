package board

// This file draws the picture on the end screen: the duel's scenery, with the winners on one side and the losers on
// the other.

import (
	"math"
	"slices"

	"spellcast/duel"
	"spellcast/internal/media/art"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/puppet"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/tableau"
	"spellcast/ui/internal/widget"
)

// drawEndScene draws the stage's backdrop, and the wizards on its two sides.
func drawEndScene(gui *widget.GUI, layout *endLayout, view *duel.View, lineup gameui.Lineup, scenery int) {
	left, right := finalistsBySide(gui, view, lineup)
	picture := layout.picture
	opaque, transparent := gui.Colours.Background, scene.Fade(gui.Colours.Background, 0)
	gui.Backdrop(lineup.Backdrop(gui, scenery), picture)
	gui.GradientBox(picture, scene.Rounded(0), scene.Downwards, scene.Fade(opaque, 0.5), scene.Fade(opaque, 0.1))
	if len(view.Winners) > 0 {
		gui.Clipped(picture, func() { drawWinnersRays(gui, layout, left) })
	}
	gui.GradientBox(picture.CutBottom(layout.size(50)), scene.Rounded(0), scene.Downwards, transparent, opaque)
	drawFinalists(gui, layout.rightSide, right, -1)
	drawFinalists(gui, layout.leftSide, left, 1)
}

// finalistsBySide puts the winners on the left and the losers on the right. After a draw, each side has half of the
// wizards.
func finalistsBySide(gui *widget.GUI, view *duel.View, lineup gameui.Lineup) (left, right []finalist) {
	wizards := wizardsFromViewer(view)
	for i, wizard := range wizards {
		isWinner := slices.Contains(view.Winners, wizard.ID)
		f := finalist{wizard: wizard, look: lineup.Look(gui, wizard.ID), pose: finalPose(wizard, isWinner)}
		if isWinner || len(view.Winners) == 0 && 2*i < len(wizards) {
			left = append(left, f)
		} else {
			right = append(right, f)
		}
	}
	return left, right
}

// drawPartingLine draws what an opponent who is alone on his side says of the result. The bubble keeps clear of the
// lettering, and of the area that the awards cover.
func drawPartingLine(gui *widget.GUI, layout *endLayout, m *model, awards scene.Rect) {
	left, right := finalistsBySide(gui, &m.view, m.options.Lineup)
	size, margin := layout.fontSize(15), layout.size(12)
	if len(left) == 1 {
		side, unit := layout.leftSide, finalistUnit(layout.leftSide, left)
		head := standingHead(side, unit)
		room := scene.Rect{X: margin, Y: margin, W: head.X - 70*unit - margin, H: head.Y - 40*unit - margin}
		gameui.DrawSpeechBubble(gui, room, m.partingLine(left[0].wizard.ID), size, head)
	}
	if len(right) == 1 {
		side, unit := layout.rightSide, finalistUnit(layout.rightSide, right)
		head := standingHead(side, unit)
		room := scene.Rect{X: head.X + 70*unit, Y: awards.Bottom() + margin}
		room.W = layout.picture.Right() - margin - room.X
		room.H = max(5*size, head.Y-room.Y)
		if right[0].hasFallen() {
			head = fallenHead(side, unit)
			room = scene.Rect{X: side.X + margin, Y: max(room.Y, head.Y-150*unit-4*size), W: side.W * 0.6, H: 4 * size}
		}
		gameui.DrawSpeechBubble(gui, room, m.partingLine(right[0].wizard.ID), size, head)
	}
}

// standingHead returns the place of the head of a wizard who stands alone on a side.
func standingHead(side scene.Rect, unit float64) scene.Point {
	return scene.Point{X: side.Centre().X, Y: finalistFloor(side) - 560*unit}
}

// fallenHead returns the place just above the head of a wizard who lies alone on the right side.
func fallenHead(side scene.Rect, unit float64) scene.Point {
	return scene.Point{X: side.Centre().X + 170*unit, Y: finalistFloor(side) - 300*unit}
}

// drawWinnersRays draws the rays and the sparks behind the winners.
func drawWinnersRays(gui *widget.GUI, layout *endLayout, winners []finalist) {
	side := layout.leftSide
	unit := finalistUnit(side, winners)
	chest := scene.Point{X: side.Centre().X, Y: finalistFloor(side) - 420*unit}
	tableau.DrawRays(gui, chest, 0.9*max(side.W, side.H), scene.Fade(gui.Shades.AccentLight, 0.5))
	gui.Shape(scene.Glow, chest.Square(1100*unit), scene.Fade(gui.Colours.Accent, 0.4))
	sparks := chest.Add(0, -130*unit).Around(side.W*0.92, 720*unit)
	tableau.Effects{GUI: gui, Unit: 0.6 * layout.scale}.DrawDrift("spark", sparks, 22, 0.8)
}

// A finalist is a wizard as the end screen shows him.
type finalist struct {
	wizard *duel.Being
	look   gameui.Look
	pose   string
}

func finalPose(wizard *duel.Being, isWinner bool) string {
	switch {
	case wizard.State == duel.Dead, wizard.State == duel.Gone:
		return art.PoseFallen
	case isWinner:
		return art.PoseVictory
	case wizard.State == duel.Surrendered:
		return art.PoseSurrender
	default:
		return art.PoseIdle
	}
}

// These lengths are in canvas units.
const (
	// standingWidth is the width of a wizard with his arms and his cloak spread.
	standingWidth = 780
	// fallenWidth is the length of a fallen wizard with his hat, and fallenShift is how far his middle lies behind the
	// place where he stood.
	fallenWidth, fallenShift = 940, 90
)

func (f finalist) hasFallen() bool { return f.pose == art.PoseFallen }

// finalistRows returns how many rows some wizards take by turns, and the distance between neighbours in canvas units.
func finalistRows(finalists []finalist) (rows int, step float64) {
	const maxInTwoRows = 4
	if len(finalists) > maxInTwoRows {
		return 3, 190
	}
	return 2, 300
}

// finalistFloor returns the y coordinate of the front row's feet.
func finalistFloor(side scene.Rect) float64 { return side.Bottom() - side.H*0.1 }

// finalistUnit returns the number of points to a canvas unit at which some wizards fit on one side.
func finalistUnit(side scene.Rect, finalists []finalist) float64 {
	_, step := finalistRows(finalists)
	width := standingWidth + step*float64(len(finalists)-1)
	if slices.ContainsFunc(finalists, finalist.hasFallen) {
		width += fallenWidth - standingWidth
	}
	return min(side.H*0.76/art.WizardHeight, side.W/width)
}

// drawFinalists draws the wizards of one side, who face right if facing is 1 and left if it is -1.
func drawFinalists(gui *widget.GUI, side scene.Rect, finalists []finalist, facing float64) {
	unit := finalistUnit(side, finalists)
	rowDepth := math.Round(side.H * 0.085)
	rows, step := finalistRows(finalists)
	for row := rows - 1; row >= 0; row-- {
		for i := row; i < len(finalists); i += rows {
			f := finalists[i]
			offset := (float64(len(finalists)-1)/2 - float64(i)) * step * unit
			feet := scene.Point{X: side.Centre().X + facing*offset, Y: finalistFloor(side) - float64(row)*rowDepth}
			if f.hasFallen() {
				feet.X += facing * fallenShift * unit
			}
			placement := puppet.Placement{Feet: feet, Scale: unit, Facing: facing}
			wizard := tableau.NewWizard(gui, f.look.Figure, f.wizard.ID, f.pose, nil, placement)
			wizard.Tint = f.look.Tint
			shadowWidth, shading := 520.0, scene.Shading{Grey: f.look.Grey}
			if f.hasFallen() {
				shadowWidth, shading.Grey = standingWidth, max(shading.Grey, 0.25)
			}
			wizard.DrawShadow(gui, shadowWidth)
			wizard.DrawFigure(gui, shading)
			body := feet.Add(0, -art.WizardHeight*unit/2).Around(2*step*unit, art.WizardHeight*unit)
			widget.AddTooltip(gui, body, widget.Plain(f.wizard.Name))
		}
	}
}
