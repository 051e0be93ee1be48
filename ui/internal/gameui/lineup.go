package gameui

import (
	"image/color"

	"spellcast/duel"
	"spellcast/internal/media/art"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// A Lineup says how the wizards of one duel look, and where they fight. In the zero Lineup, each wizard has the figure
// of his seat.
type Lineup struct {
	// Figures names the figure of each wizard, in the order of the seats. It has "" for a wizard who has picked none.
	Figures []string
	// Stage names the stage. It is empty if any stage will do.
	Stage string
}

// Backdrop returns the lineup's stage. If the theme has no such stage, the scenery chooses one: it may be any number
// from 0 up.
func (l Lineup) Backdrop(gui *widget.GUI, scenery int) *art.Backdrop {
	set := gui.Theme.Art()
	if stage := set.Stage(l.Stage); stage.Name == l.Stage {
		return stage
	}
	return set.Stages[scenery%len(set.Stages)]
}

// A Look is how one wizard is drawn.
type Look struct {
	Figure *art.Figure
	// Tint and Grey are as in [scene.Paint]. They dye a wizard in the colour of his seat if another wizard has the
	// same figure, and otherwise change nothing.
	Tint color.NRGBA
	Grey float32
}

// Look returns how a wizard is drawn in the GUI's theme.
func (l Lineup) Look(gui *widget.GUI, wizard duel.ID) Look {
	figures := gui.Theme.Art().SeatFigures(l.Figures)
	look := Look{Figure: figures[wizard-1], Tint: scene.White}
	// Both wizards are dyed, because a figure's own colour may be that of the other's seat.
	for seat, figure := range figures {
		if figure == look.Figure && seat != int(wizard-1) && seat < len(l.Figures) {
			look.Tint = scene.Mix(Dye(SideColour(gui, wizard)), scene.White, 0.22)
			look.Grey = 0.85
		}
	}
	return look
}

// Dye returns the colour for cloth that goes with a side's colour. That colour is made for text, and so is too pale in
// a dark theme and too dark in a light one.
func Dye(side color.NRGBA) color.NRGBA {
	brightest := float64(max(side.R, side.G, side.B, 1))
	deepen := func(channel uint8) uint8 {
		share := float64(channel) / brightest
		return uint8(0xf0 * share * share)
	}
	return color.NRGBA{R: deepen(side.R), G: deepen(side.G), B: deepen(side.B), A: 0xff}
}
