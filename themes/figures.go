package themes

import (
	"path"

	"spellcast/internal/media/art"
)

// singleWizardSide is the side of the square canvas in which a wizard's single picture stands.
const singleWizardSide = 600

// defaultFigures names the figure of each seat that no manifest gives another.
var defaultFigures = []string{
	"wizard", "witch", "apprentice", "pyromancer", "shade", "frost-queen", "jester", "archmage",
}

// figureDirOf returns the directory of the figure that the layers give a seat, which is counted from 0.
func figureDirOf(layers []*layer, seat int) string {
	for _, l := range layers {
		if l.namesFigure(seat) {
			return path.Join(figureDir, l.figures[seat])
		}
	}
	return path.Join(figureDir, defaultFigures[seat])
}

// namesFigure reports whether the layer's manifest gives a seat a figure.
func (l *layer) namesFigure(seat int) bool { return seat < len(l.figures) && l.figures[seat] != "" }

// findRig returns the rig of the figure in a directory. Within one layer, the figure's own rig beats the shared rig.
func findRig(layers []*layer, dir string) *art.Rig {
	for _, l := range layers {
		for _, candidate := range []string{dir, figureDir} {
			if rig := l.art().rigs[candidate]; rig != nil {
				return rig
			}
		}
	}
	return nil
}

// figureLayer returns the nearest layer that decides how a seat looks, either by a single picture or by a puppet.
func figureLayer(layers []*layer, seat int) (owner *layer, isSingle bool) {
	dir := figureDirOf(layers, seat)
	for _, owner = range layers {
		if files := owner.art(); owner.namesFigure(seat) || files.pictures[dir] != nil || files.rigs[dir] != nil {
			break
		}
		if owner.pictures[wizardNames[seat]] != nil {
			return owner, true
		}
	}
	return owner, false
}

func (t *Theme) buildFigure(seat int) *art.Figure {
	name := wizardNames[seat]
	if owner, isSingle := figureLayer(t.layers, seat); isSingle {
		source := owner.singlePicture(name)
		return &art.Figure{
			Picture:  t.addSprite(&art.Sheet{}, name, source, standingCanvas(singleWizardSide)),
			Portrait: newPortrait(name, t.drawFitted(source, standingCanvas(portraitSide))),
		}
	}
	figure := t.buildPuppet(figureDirOf(t.layers, seat))
	figure.Portrait = newPortrait(name, drawFace(figure))
	return figure
}

// buildPuppet returns the figure whose parts are in a directory, without its portrait.
func (t *Theme) buildPuppet(dir string) *art.Figure {
	rig := findRig(t.layers, dir)
	figure := &art.Figure{Rig: rig, Parts: &art.Sheet{}}
	fitted := centredCanvas(rig.Canvas.X, rig.Canvas.Y)
	for _, name := range rigPictureNames(rig) {
		if source := findArtPicture(t.layers, dir, name); source.load != nil {
			figure.Parts.Add(name, rig.Canvas, art.Point{}, t.drawFitted(source, fitted))
		}
	}
	return figure
}
