package themes

import (
	"image"
	"maps"
	"slices"

	"spellcast/internal/media/art"
)

// These are the names of the pictures in the screens folder.
const (
	titleBackdropName = "title-backdrop"
	campaignMapName   = "campaign-map"
	logoName          = "logo"
	victoryName       = "victory-word"
	defeatName        = "defeat-word"
	drawName          = "draw-word"
)

var screenNames = []string{titleBackdropName, campaignMapName, logoName, victoryName, defeatName, drawName}

// These end the names of a monster's other pictures. The cloth of an attacking monster has both, in this order.
const (
	attackSuffix = "-attack"
	clothSuffix  = "-cloth"
)

// letteringCanvases gives the canvas of each picture that stands in for a heading.
var letteringCanvases = map[string]canvas{
	logoName:    centredCanvas(820, 230),
	victoryName: centredCanvas(620, 180),
	defeatName:  centredCanvas(620, 180),
	drawName:    centredCanvas(620, 180),
}

// singleMonsterSides gives the side of the square canvas in which each monster's single picture stands.
var singleMonsterSides = map[string]float64{
	"goblin": 380, "ogre": 620, "troll": 700, "giant": 800, "fire-elemental": 800, "ice-elemental": 800,
}

// Art returns the figures, monsters, effects and scenery that the stage moves. It is for the game's own window: its
// type is internal, and may change in any release. It draws nothing, and returns the same pointer on every call.
func (t *Theme) Art() *art.Set { return t.art() }

func (t *Theme) buildArt() *art.Set {
	set := &art.Set{
		Monsters:    map[string]*art.Monster{},
		Effects:     t.buildEffects(),
		Stages:      t.buildStages(),
		Named:       t.buildNamedFigures(),
		Title:       t.buildTitle(),
		CampaignMap: t.newBackdrop(campaignMapName, false, findArtPicture(t.layers, screenDir, campaignMapName)),
		Logo:        t.buildLettering(logoName),
		Victory:     t.buildLettering(victoryName),
		Defeat:      t.buildLettering(defeatName),
		Draw:        t.buildLettering(drawName),
	}
	for seat := range set.Figures {
		set.Figures[seat] = t.buildSeatFigure(set, seat)
	}
	for _, name := range monsterNames {
		set.Monsters[name] = t.buildMonster(name)
	}
	return set
}

// styleFor returns the style for a picture of one of the layers, which is shown where the named picture would be.
func (t *Theme) styleFor(p picture, owner *layer, name string) pictureStyle {
	style := pictureStyle{pixelArt: t.pixelArt}
	// Choosing currentColor draws the arena, which is slow. No bitmap and no built-in picture has a use for it.
	if _, isVector := p.(vectorPicture); isVector && !owner.isBuiltIn() {
		style.currentColour = t.currentColourFor(name)
	}
	return style
}

// An ownedPicture is a picture with the layer that supplies it.
type ownedPicture struct {
	load  pictureLoader
	owner *layer
}

// singlePicture returns a picture from the top level of a layer.
func (l *layer) singlePicture(name string) ownedPicture {
	return ownedPicture{load: func() picture { return l.pictures[name] }, owner: l}
}

// drawFitted returns a function that draws a picture on the stage, fitted inside a canvas.
func (t *Theme) drawFitted(source ownedPicture, c canvas) art.DrawFunc {
	return func(dst *image.RGBA, r image.Rectangle) {
		p := source.load()
		p.draw(dst, c.fit(p, r), t.styleFor(p, source.owner, wizardNames[0]))
	}
}

// addSprite adds a picture to a sheet, fitted inside a canvas. It returns nil if there is no picture.
func (t *Theme) addSprite(sheet *art.Sheet, name string, source ownedPicture, c canvas) *art.Sprite {
	if source.load == nil {
		return nil
	}
	return sheet.Add(name, c.size, c.anchor, t.drawFitted(source, c))
}

// effectSpriteNames returns the names of the sprites of spells, sorted. The default theme has a canvas for each.
func effectSpriteNames() []string {
	return slices.Sorted(maps.Keys(builtInArt[defaultID]().canvases[effectDir]))
}

func (t *Theme) buildEffects() *art.Sheet {
	sheet := &art.Sheet{}
	for _, name := range effectSpriteNames() {
		t.addSprite(sheet, name, findArtPicture(t.layers, effectDir, name), findCanvas(t.layers, effectDir, name))
	}
	return sheet
}

// monsterLayer returns the nearest layer that has a monster, either in its monsters folder or as a single picture.
func (t *Theme) monsterLayer(name string) (owner *layer, isSingle bool) {
	for _, owner = range t.layers {
		if owner.art().pictures[monsterDir][name] != nil {
			break
		}
		if owner.pictures[name] != nil {
			return owner, true
		}
	}
	return owner, false
}

func (t *Theme) buildMonster(name string) *art.Monster {
	sheet := &art.Sheet{}
	owner, isSingle := t.monsterLayer(name)
	if isSingle {
		standing := t.addSprite(sheet, name, owner.singlePicture(name), standingCanvas(singleMonsterSides[name]))
		return &art.Monster{Standing: standing, IsPicture: true}
	}
	c := findCanvas(t.layers, monsterDir, name)
	// A picture that goes with another must not come from a further layer, where it was drawn for a different monster.
	add := func(name string, furthest *layer) (*art.Sprite, *layer) {
		source := findArtPicture(t.layers[:slices.Index(t.layers, furthest)+1], monsterDir, name)
		return t.addSprite(sheet, name, source, c), source.owner
	}
	monster := &art.Monster{}
	monster.Standing, _ = add(name, owner)
	monster.StandingCloth, _ = add(name+clothSuffix, owner)
	monster.Attacking, owner = add(name+attackSuffix, owner)
	monster.AttackingCloth, _ = add(name+attackSuffix+clothSuffix, owner)
	return monster
}

// buildLettering returns the logo or a word of the end screen. It returns nil if the picture would clash with the
// theme's headings, because a nearer layer than the picture's sets their font or their colour.
func (t *Theme) buildLettering(name string) *art.Sprite {
	source := findArtPicture(t.layers, screenDir, name)
	for _, l := range t.layers[:slices.Index(t.layers, source.owner)] {
		if _, hasAccent := l.colours["accent"]; hasAccent || len(l.fonts) > 0 {
			return nil
		}
	}
	return t.addSprite(&art.Sheet{}, name, source, letteringCanvases[name])
}
