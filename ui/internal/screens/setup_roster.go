package screens

// This file draws the part of the set-up dialog in which an opponent is picked: the grid of all the opponents, and the
// card that presents one of them.

import (
	"math"
	"strconv"

	"spellcast/internal/bot"
	"spellcast/internal/media/art"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/puppet"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/tableau"
	"spellcast/ui/internal/widget"
)

// rosterColumns returns how many columns the grid of opponents has. In a landscape window, it has two rows.
func rosterColumns(gui *widget.GUI) int {
	if gui.IsPortrait() {
		return 4
	}
	return (len(roster()) + 1) / 2
}

func rosterCellID(index int) widget.ID { return widget.ID{Name: "opponent", N: index} }

// A rosterGrid is the grid of opponents, for one build or one key.
type rosterGrid struct {
	columns int
	// chosen is an index in the roster, and choose is called with another.
	chosen int
	choose func(index int)
}

func (g rosterGrid) rows() int { return (len(roster()) + g.columns - 1) / g.columns }

// build builds the grid. Tab stops only at the chosen opponent, and the arrow keys then choose another.
func (g rosterGrid) build(gui *widget.GUI, r scene.Rect) {
	const gap = 4
	rowHeight := math.Floor((r.H + gap) / float64(g.rows()))
	var row scene.Rect
	for i, spec := range roster() {
		column := i % g.columns
		if column == 0 {
			row = r.CutTop(rowHeight - gap)
			r.CutTop(gap)
		}
		zone := widget.Zone{
			ID:    rosterCellID(i),
			Rect:  row.Column(column, g.columns, gap),
			Click: func() { g.choose(i) },
			Key:   func(event input.Event) bool { return g.handleKey(gui, event) },
		}
		if i == g.chosen {
			zone.TabOrder = contentTabOrder
		}
		gui.AddZone(zone)
		drawChoiceCard(gui, zone, i == g.chosen)
		drawRosterCell(gui, zone.Rect, spec)
	}
}

// handleKey chooses the opponent that an arrow key leads to, and reports whether the event is an arrow key.
func (g rosterGrid) handleKey(gui *widget.GUI, event input.Event) bool {
	to := g.chosen
	switch event.Kind {
	case input.Left:
		to--
	case input.Right:
		to++
	case input.Up:
		to -= g.columns
	case input.Down:
		to += g.columns
	default:
		return false
	}
	if to < 0 || to >= len(roster()) {
		to = g.chosen
	}
	g.choose(to)
	gui.Focus(rosterCellID(to))
	return true
}

// drawChoiceCard draws the background of a zone that is one of several choices.
func drawChoiceCard(gui *widget.GUI, zone widget.Zone, isChosen bool) {
	if !isChosen {
		widget.DrawWell(gui, zone.Rect, widget.HoverColour(gui, zone.ID, gui.Shades.PanelFoot))
		return
	}
	gui.FillBox(zone.Rect, widget.ControlShape, gui.Colours.Highlight)
	gui.OutlineBox(zone.Rect, widget.ControlShape, 2, gui.Colours.Accent)
}

// drawRosterCell draws an opponent's portrait over its name and its rating.
func drawRosterCell(gui *widget.GUI, r scene.Rect, spec bot.Spec) {
	const nameHeight, ratingHeight, margin = 18, 14, 4
	side := math.Floor(min(r.W-16, r.H-nameHeight-ratingHeight-2*margin))
	content := r.Centre().Around(r.W-8, side+nameHeight+ratingHeight)
	gameui.DrawFigurePortrait(gui, content.CutTop(side).Centre().Square(side), spec.Figure)
	font := widget.ShrinkToFit(gui, spec.Name, scene.Bold.At(13), content.W, minTextSize-1)
	gui.Text(content.CutTop(nameHeight).Add(0, 2), spec.Name, font, gui.Colours.Text, widget.Centre)
	gui.Text(content, strconv.Itoa(spec.Rating), scene.Regular.At(11), gui.Colours.Quiet, widget.Centre)
}

// drawOpponentCard draws an opponent standing on its stage, over its name, its rating and its description. In a
// portrait window the card is a low strip, and the picture lies to the left of the text.
func drawOpponentCard(gui *widget.GUI, r scene.Rect, spec bot.Spec) {
	const captionHeight = 76
	drawCard(gui, r)
	picture := r.Inset(2, 2)
	var caption scene.Rect
	if gui.IsPortrait() {
		caption = picture.CutRight(picture.W-100).Inset(10, 6)
	} else {
		caption = picture.CutBottom(captionHeight).Inset(10, 4)
	}
	gui.Backdrop(gui.Theme.Art().Stage(spec.Stage), picture)
	gui.Clipped(picture, func() {
		placement := puppet.Placement{
			Feet:   scene.Point{X: picture.Centre().X, Y: picture.Bottom() - math.Round(picture.H*0.07)},
			Scale:  min(picture.H*0.86, picture.W) / art.WizardHeight,
			Facing: -1,
		}
		figure := tableau.NewWizard(gui, gameui.NamedFigure(gui, spec.Figure), 1, art.PoseIdle, nil, placement)
		figure.DrawShadow(gui, 520)
		figure.DrawFigure(gui, scene.Shading{})
	})

	heading := caption.CutTop(28)
	ratingWidth := gui.Text(heading, ratingText(spec), scene.Regular.At(12), gui.Colours.Quiet, widget.Right)
	heading.CutRight(ratingWidth + 6)
	font := widget.ShrinkToFit(gui, spec.Name, scene.Caps.At(20), heading.W, minTextSize)
	gui.Text(heading, spec.Name, font, gui.Colours.Accent, widget.Left)
	widget.DrawParagraph(gui, &caption, spec.Description, 13, gui.Colours.Text, widget.Left)
}
