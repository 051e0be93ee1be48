package themes

import (
	"path"
	"slices"

	"spellcast/internal/media/art"
)

// singleWizardSide is the side of the square canvas in which a wizard's single picture stands.
const singleWizardSide = 600

// builtInFigures names the figures of the default theme, in the campaign's order.
var builtInFigures = []string{
	"apprentice", "druid", "fencer", "pyromancer", "witch", "jester",
	"plague-doctor", "frost-queen", "shade", "clockmaker", "wizard", "archmage",
}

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
		if owner.namesFigure(seat) || owner.hasPuppet(dir) {
			break
		}
		if owner.pictures[wizardNames[seat]] != nil {
			return owner, true
		}
	}
	return owner, false
}

// hasPuppet reports whether the layer has a part or a rig of the figure in a directory.
func (l *layer) hasPuppet(dir string) bool {
	return l.art().pictures[dir] != nil || l.art().rigs[dir] != nil
}

// dressesSeat reports whether the layer gives a seat a figure in its manifest, or a single picture.
func (l *layer) dressesSeat(seat int) bool {
	return l.namesFigure(seat) || l.pictures[wizardNames[seat]] != nil
}

// buildSeatFigure returns the figure of a seat whose wizard has picked none. It is one of the set's named figures
// unless the theme gives the seat another look.
func (t *Theme) buildSeatFigure(set *art.Set, seat int) *art.Figure {
	owner, isSingle := figureLayer(t.layers, seat)
	if isSingle {
		return t.buildSingleFigure(wizardNames[seat], owner.singlePicture(wizardNames[seat]))
	}
	name := path.Base(figureDirOf(t.layers, seat))
	// A manifest that names a figure asks for the puppet, even if an ancestor has a single picture of that figure.
	if figure := set.Figure(name); figure.Rig != nil || !owner.namesFigure(seat) {
		return figure
	}
	return t.buildPuppet(name)
}

// buildNamedFigures returns the built-in figures, and then the theme's own.
func (t *Theme) buildNamedFigures() []*art.Figure {
	own := slices.DeleteFunc(figureNames(t.layers), func(name string) bool {
		return slices.Contains(builtInFigures, name)
	})
	var figures []*art.Figure
	for _, name := range slices.Concat(builtInFigures, own) {
		figures = append(figures, t.buildNamedFigure(name))
	}
	return figures
}

// buildNamedFigure returns a figure as the nearest layer has it, either as a puppet or as a single picture. The figure
// is overridden at each seat that an even nearer layer dresses.
func (t *Theme) buildNamedFigure(name string) *art.Figure {
	dir := path.Join(figureDir, name)
	depth := slices.IndexFunc(t.layers, func(l *layer) bool {
		return l.hasPuppet(dir) || l.art().pictures[figureDir][name] != nil
	})
	var figure *art.Figure
	if t.layers[depth].hasPuppet(dir) {
		figure = t.buildPuppet(name)
	} else {
		figure = t.buildSingleFigure(name, findArtPicture(t.layers, figureDir, name))
	}
	for seat := range figure.IsOverriddenAt {
		dressesSeat := func(l *layer) bool { return l.dressesSeat(seat) }
		figure.IsOverriddenAt[seat] = slices.ContainsFunc(t.layers[:depth], dressesSeat)
	}
	return figure
}

func (t *Theme) buildSingleFigure(name string, source ownedPicture) *art.Figure {
	portrait := newPortrait(name, t.drawFitted(source, standingCanvas(portraitSide)))
	return &art.Figure{
		Name:     name,
		Picture:  t.addSprite(&art.Sheet{}, name, source, standingCanvas(singleWizardSide)),
		Portrait: portrait,
		Bust:     portrait,
	}
}

func (t *Theme) buildPuppet(name string) *art.Figure {
	dir := path.Join(figureDir, name)
	rig := findRig(t.layers, dir)
	figure := &art.Figure{Name: name, Rig: rig, Parts: &art.Sheet{}}
	fitted := centredCanvas(rig.Canvas.X, rig.Canvas.Y)
	for _, part := range rigPictureNames(rig) {
		if source := findArtPicture(t.layers, dir, part); source.load != nil {
			figure.Parts.Add(part, rig.Canvas, art.Point{}, t.drawFitted(source, fitted))
		}
	}
	figure.Portrait = newPortrait(name, drawFace(figure, portraitFrame))
	figure.Bust = newPortrait(name, drawFace(figure, bustFrame))
	return figure
}
