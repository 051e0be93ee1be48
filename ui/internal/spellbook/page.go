package spellbook

import (
	"math"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// A page is the part of the spellbook that shows the selected spell: its name and gestures, a stage that plays it,
// and its description.
type page struct {
	// player is nil until a spell has been shown, and after a request to play it again.
	player *demoPlayer
	// sequences and help are those of the player's spell.
	sequences [][]hands.Step
	help      narrate.SpellHelp
}

// A pageLayout says where the parts of a page lie.
type pageLayout struct {
	// isRoomy is true if there is room for larger text.
	isRoomy                           bool
	name, gestures, stage, note, text scene.Rect
	tileSide                          float64
}

func layOutPage(r scene.Rect) pageLayout {
	const minRoomySide, longestSequence = 480, 8
	l := pageLayout{isRoomy: min(r.W, r.H) >= minRoomySide}
	if l.isRoomy {
		l.tileSide = 40
		l.name = r.CutTop(40)
		l.gestures = r.CutTop(52)
		r.CutTop(8)
		l.stage = r.CutTop(math.Round(min(r.W*0.6, r.H-184)))
		r.CutTop(8)
		l.note = r.CutTop(36)
		r.CutTop(8)
		r.CutBottom(2)
	} else {
		l.tileSide = 18
		l.name = r.CutTop(26)
		l.gestures = l.name.CutRight(gameui.StepsWidth(longestSequence, l.tileSide))
		r.CutTop(4)
		l.stage = r.CutTop(math.Round(min(r.W*0.5, r.H-134)))
		r.CutTop(4)
		l.note = r.CutTop(34)
		r.CutTop(2)
	}
	l.text = r
	return l
}

// playAgain has the demo start afresh in the next build.
func (p *page) playAgain() { p.player = nil }

// show starts a spell's demo, unless that is the one on show.
func (p *page) show(gui *widget.GUI, c catalogue, spell duel.Spell) {
	if p.player != nil && p.player.demo.spell == spell {
		return
	}
	d, err := loadDemo(c.base, spell)
	if err != nil {
		panic(err) // The scripts are embedded, and a test loads them all.
	}
	*p = page{player: newDemoPlayer(gui, d), sequences: c.sequences(spell), help: c.help(spell)}
}

// buildStill builds the parts of the page that do not move.
func (p *page) buildStill(gui *widget.GUI, l pageLayout) {
	spell := p.player.demo.spell
	nameSize, noteSize, textSize := 18.0, 12.0, 13.0
	if l.isRoomy {
		nameSize, noteSize, textSize = 28, 14, 17
	}
	name, tiles := l.name, l.tiles(p.sequences)
	if !l.isRoomy {
		name.W = min(name.W, tiles.X-name.X)
	}
	widget.DrawHeading(gui, name, spells.Name(spell), nameSize)
	drawSequences(gui, tiles, p.sequences, l.tileSide)

	p.buildNote(gui, l.note, l.stage, 7.2*textSize, noteSize)

	help, text := p.help, l.text
	if l.isRoomy {
		widget.DrawWell(gui, text, gui.Shades.PanelFoot)
		text = text.Inset(18, 12)
	}
	paragraphs, size := gameui.WrapToFit(gui, text.Inset(0, 2), textSize,
		narrate.Text(help.Effect), narrate.Text("Stopped by: "+help.StoppedBy))
	if l.isRoomy {
		height := float64(len(paragraphs[0])+len(paragraphs[1])) * size * widget.LineHeight
		text.CutTop((text.H - height) / 2)
	}
	widget.DrawLines(gui, &text, paragraphs[0], size, gui.Colours.Text, widget.Left)
	text.CutTop(4)
	widget.DrawLines(gui, &text, paragraphs[1], size, gui.Colours.Quiet, widget.Left)
}

// buildNote writes what the demo shows in r. Unless the demo is still, the stage and a button of that width at the
// right of r play it again.
func (p *page) buildNote(gui *widget.GUI, r, stage scene.Rect, buttonWidth, fontSize float64) {
	if !p.player.isStill {
		gui.AddZone(widget.Zone{ID: widget.ID{Name: "demo"}, Rect: stage, Click: p.playAgain})
		button := r.CutRight(buttonWidth).Inset(0, 3)
		widget.DrawButton(gui, button, widget.Button{Label: "Play again", Ornate: true, Click: p.playAgain})
		r.CutRight(8)
	}
	drawCentredParagraph(gui, r, p.player.demo.note, fontSize, gui.Colours.Quiet)
}

// tiles returns the rectangle from whose left a spell's gestures are drawn.
func (l pageLayout) tiles(sequences [][]hands.Step) scene.Rect {
	if l.isRoomy {
		return l.gestures
	}
	tiles := l.gestures
	tiles.W = sequencesWidth(sequences, l.tileSide)
	tiles.X = l.gestures.Right() - tiles.W
	return tiles
}

// buildMoving builds the stage, and marks the gesture that is being made on it.
func (p *page) buildMoving(gui *widget.GUI, l pageLayout) {
	p.player.build(gui, l.stage)
	if step, ok := p.player.currentStep(); ok {
		tiles := l.tiles(p.sequences)
		centre := scene.Point{X: tiles.X + gameui.StepsWidth(step, l.tileSide) + l.tileSide/2, Y: tiles.Centre().Y}
		gui.Outline(centre.Square(l.tileSide+6), gameui.TileRadius(l.tileSide)+3, 2, gui.Colours.Text)
	}
}

// orWidth is the room for the word between two sequences of gestures.
const orWidth = 26

// sequencesWidth returns the width that [drawSequences] needs.
func sequencesWidth(sequences [][]hands.Step, tileSide float64) float64 {
	width := -float64(orWidth)
	for _, steps := range sequences {
		width += orWidth + gameui.StepsWidth(len(steps), tileSide)
	}
	return width
}

// drawSequences draws each sequence of gestures that casts a spell, from the left of r.
func drawSequences(gui *widget.GUI, r scene.Rect, sequences [][]hands.Step, tileSide float64) {
	for i, steps := range sequences {
		if i > 0 {
			gui.Text(r.CutLeft(orWidth), "or", scene.Regular.At(12), gui.Colours.Quiet, widget.Centre)
		}
		gameui.DrawSteps(gui, r.CutLeft(gameui.StepsWidth(len(steps), tileSide)), tileSide, steps, 0, gui.Colours.Panel)
	}
}
