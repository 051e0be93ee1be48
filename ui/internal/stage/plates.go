package stage

import (
	"math"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rulesets"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

const (
	// pipWidth is the width of one hit point on a monster's plate.
	pipWidth = 10
	// minCutPlateWidth is the narrowest plate on which a name that is cut short still says anything. A portrait window
	// leaves narrower ones out.
	minCutPlateWidth = 64
	// minNamingHeight is the height of the lowest stage on which monsters have their names under them.
	minNamingHeight = 120
)

// namesMonsters reports whether there is room for the monsters' names.
func (f *Frame) namesMonsters() bool { return !f.formation.isCrowded && !f.isLow() }

// drawNamePlates draws each being's name, each monster's hit points, and the icons of their effects. It leaves out any
// name that would lie under the caption.
func (f *Frame) drawNamePlates(caption scene.Rect) {
	for i := range f.actors {
		a := &f.actors[i]
		switch {
		case a.being.Kind == duel.Wizard:
			f.drawPlate(a, f.wizardNames(a.being), 0, caption)
		case a.opacity < 0.5:
			continue
		case f.namesMonsters():
			f.drawPlate(a, f.monsterNames(a.being), f.healthBar(a).Segments(), caption)
		default:
			f.drawPipsAtFeet(a)
		}
		f.drawEffectIcons(a)
	}
}

// wizardNames returns the ways to write a wizard's name, the fullest first.
func (f *Frame) wizardNames(wizard *duel.Being) []string {
	switch {
	case wizard.State != duel.Alive:
		return []string{wizard.Name + " · " + wizard.State.String(), wizard.Name}
	case wizard.ID == f.view.You:
		return []string{wizard.Name + " (you)", wizard.Name, "You"}
	default:
		return []string{wizard.Name}
	}
}

// monsterNames returns the ways to write a monster's name, the fullest first. The last is to leave it out.
func (f *Frame) monsterNames(monster *duel.Being) []string {
	narrator := narrate.Narrator{View: f.view}
	short := narrate.Text(narrator.MonsterName(monster)).Capitalised().String()
	if monster.Master == duel.Nobody {
		return []string{short, ""}
	}
	return []string{narrator.Name(monster.ID).Capitalised().String(), short, ""}
}

// plateRoom returns the rectangle that a being's plate must fit in, so as to keep clear of its neighbours' plates.
func (f *Frame) plateRoom(a *actor) scene.Rect {
	height := f.fontSize() + 8
	plateY := func(a *actor) float64 {
		return min(a.home.Feet.Y-f.shake.Y+min(12, f.area.H/30), f.area.Bottom()-height-2)
	}
	left, right := f.area.X+6, f.area.Right()-6
	for i := range f.actors {
		other := &f.actors[i]
		hasPlate := other.being.Kind == duel.Wizard || f.namesMonsters()
		if other == a || !hasPlate || math.Abs(plateY(other)-plateY(a)) >= height {
			continue
		}
		if between := (other.home.Feet.X+a.home.Feet.X)/2 - f.shake.X; other.home.Feet.X < a.home.Feet.X {
			left = max(left, between+1)
		} else {
			right = min(right, between-1)
		}
	}
	return scene.Rect{X: left, Y: math.Round(plateY(a)), W: right - left, H: height}
}

// drawPlate draws the first of the names that fits under a being, followed by so many hit points. If none fits, the
// last is cut short.
func (f *Frame) drawPlate(a *actor, names []string, maxHP int, caption scene.Rect) {
	gui, room := f.gui, f.plateRoom(a)
	font := scene.Bold.At(f.fontSize())
	padding, pips := room.H*0.55, float64(maxHP)*pipWidth
	var name string
	var width float64
	for _, name = range names {
		width = gui.Width(name, font) + pips + 2*padding
		if name != "" && maxHP > 0 {
			width += 4
		}
		if width <= room.W {
			break
		}
	}
	if maxHP == 0 && gui.IsPortrait() && width > room.W && room.W < minCutPlateWidth {
		return
	}
	if maxHP == 0 {
		width = min(width, room.W)
	}
	plate := scene.Point{X: a.home.Feet.X - f.shake.X, Y: room.Centre().Y}.Around(width, room.H).Within(room)
	if !plate.Intersect(caption).Empty() {
		return
	}

	side := a.being.Master
	if a.being.Kind == duel.Wizard {
		side = a.being.ID
	}
	colour := gameui.SideColour(gui, side)
	if a.being.State != duel.Alive {
		colour = gui.Colours.Quiet
	}
	widget.DrawPlate(gui, plate, gui.Colours.Background, scene.Mix(gui.Colours.Background, colour, 0.45))
	inside := plate.Inset(padding, 0)
	if maxHP > 0 {
		gameui.DrawHealthBar(gui, inside.CutRight(pips).Inset(0, room.H*0.26), f.healthBar(a))
	}
	gui.Text(inside, name, font, colour, widget.Left)
}

// healthBar returns the hit points of a monster.
func (f *Frame) healthBar(a *actor) gameui.HealthBar {
	return gameui.HealthBar{
		HP:     f.timeline.HP(a.being),
		FullHP: rulesets.Of(f.view).StartingHP(a.being.Kind),
		Colour: gameui.SideColour(f.gui, a.being.Master),
	}
}

// drawPipsAtFeet draws a monster's hit points where there is no room for a plate.
func (f *Frame) drawPipsAtFeet(a *actor) {
	const height, crowdedPipWidth = 6, 7
	centre := a.home.Feet.Add(-f.shake.X, -f.shake.Y-height/2)
	health := f.healthBar(a)
	bar := centre.Around(float64(health.Segments())*crowdedPipWidth, height)
	f.gui.Fill(bar.Inset(-2, -1.5), 3, f.gui.Colours.Background)
	gameui.DrawHealthBar(f.gui, bar, health)
}

// drawEffectIcons draws the theme's icon for each of a being's effects, in a column behind its legs.
func (f *Frame) drawEffectIcons(a *actor) {
	const minSide, maxSide = 12, 22
	side := math.Round(max(minSide, min(maxSide, 66*f.formation.unit)))
	body := a.home.body()
	at := scene.Point{X: body.Centre().X - math.Copysign(body.W*0.42, a.home.Facing), Y: body.Bottom() - side*0.7}
	for _, e := range shownEffects(f.view, a.being) {
		icon := at.Square(side).Within(f.area.Inset(4, 0))
		if icon.Y < f.area.Y+4 {
			return
		}
		f.gui.Shape(scene.Disc, icon.Inset(-2, -2), scene.Fade(f.gui.Colours.Background, 0.85))
		f.gui.Picture(narrate.SpellPicture(e.Spell), icon, scene.White)
		at.Y -= side + 5
	}
}
