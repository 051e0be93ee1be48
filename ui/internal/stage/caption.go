package stage

import (
	"math"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/ui/internal/anim"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// A caption is the line that says what the latest beat is. It is the zero value if there is nothing to say.
type caption struct {
	beat     *anim.Beat
	plate    scene.Rect
	fontSize float64
}

// isLow reports whether the stage has no room for a caption over the beings. It then lies among their names.
func (f *Frame) isLow() bool { return f.area.H < minNamingHeight }

// layOutCaption finds the latest beat under way that has a caption, and places that caption.
func (f *Frame) layOutCaption() caption {
	for _, beat := range slices.Backward(f.beats) {
		if beat.Caption == nil {
			continue
		}
		size := math.Round(min(14, max(11, f.area.H/14)))
		for f.gui.IsPortrait() && size > 11 && captionWidth(f.gui, beat, size) > f.area.W-24 {
			size--
		}
		height := size + 9
		width := min(captionWidth(f.gui, beat, size), f.area.W-24)
		plate := scene.Rect{X: f.area.Centre().X - width/2, Y: f.area.Y + min(8, f.area.H/40), W: width, H: height}
		if f.isLow() {
			plate.Y = f.area.Bottom() - height - 1
		}
		return caption{beat: beat, plate: plate, fontSize: size}
	}
	return caption{}
}

// captionWidth returns the width of the plate that holds a beat's caption, and its spell's icon, at a font size.
func captionWidth(gui *widget.GUI, beat *anim.Beat, size float64) float64 {
	height := size + 9
	width := gameui.PhraseWidth(gui, beat.Caption, size) + 2*height
	if beat.Spell != duel.NoSpell {
		width += height
	}
	return width
}

// drawCaption draws a caption, with the icon of its spell.
func (f *Frame) drawCaption(c caption) {
	if c.beat == nil {
		return
	}
	gui := f.gui
	widget.DrawPlate(gui, c.plate, gui.Colours.Background, gui.Colours.Edge)
	text := c.plate.Inset(c.plate.H-1, 0)
	if c.beat.Spell != duel.NoSpell {
		icon := text.CutLeft(c.plate.H).Centre().Add(-4, 0).Square(c.plate.H - 4)
		gui.Picture(narrate.SpellPicture(c.beat.Spell), icon, scene.White)
	}
	gameui.DrawPhrase(gui, text, c.beat.Caption, c.fontSize, gui.Colours.Text, widget.Centre)
}
