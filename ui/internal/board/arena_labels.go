package board

import (
	"image/color"
	"math"
	"strconv"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// drawLabels draws the beings' names, and the monsters' health.
func (f *arenaFrame) drawLabels() {
	for _, party := range f.formation.parties {
		if party.wizard != duel.Nobody {
			f.drawWizardLabel(f.model.view.Being(party.wizard), party.nameArea)
		}
		for _, monster := range party.monsters {
			if life, _ := f.model.timeline.Life(monster); life >= 0.5 {
				f.drawMonsterLabel(monster)
			}
		}
	}
}

func (f *arenaFrame) labelFontSize() float64 { return math.Round(min(14, max(11, f.area.H/14))) }

// drawWizardLabel draws a wizard's name, and marks the player's own if there is room.
func (f *arenaFrame) drawWizardLabel(wizard *duel.Being, limits scene.Rect) {
	name := wizard.Name
	if wizard.ID == f.model.view.You {
		if marked := name + " (you)"; f.gui.Width(marked, scene.Bold.At(f.labelFontSize())) <= limits.W {
			name = marked
		}
	}
	f.drawName(wizard.ID, name, limits, gameui.SideColour(f.gui, wizard.ID))
}

// drawMonsterLabel draws a monster's name with its health below. In a crowd, it draws only the health, at the feet.
func (f *arenaFrame) drawMonsterLabel(monster *duel.Being) {
	gui, fontSize := f.gui, f.labelFontSize()
	place, maxHP := f.places[monster.ID], monster.Kind.MaxHP()
	var bar scene.Rect
	if f.formation.namesMonsters {
		f.drawMonsterName(monster)
		centre := scene.Point{X: place.Centre().X, Y: f.formation.floor + fontSize*2.5}
		bar = centre.Around(float64(maxHP)*12, fontSize*0.75)
	} else {
		centre := scene.Point{X: place.Centre().X, Y: place.Bottom() - 2}
		bar = centre.Around(min(place.W*0.8, float64(maxHP)*8), 4)
	}
	gui.Fill(bar.Inset(-1, -1), 3, scene.Fade(gui.Colours.Background, 0.8))
	drawHealthBar(gui, bar, f.model.timeline.HP(monster), maxHP, monster.Master)
	view := &f.model.view
	if !spells.AreAllies(spells.RosterOf(view), view.You, monster.Master) {
		f.drawMonsterDamage(monster, place)
	}
}

// drawMonsterDamage draws a red disc beside a monster's head, with the damage that each of its attacks does.
func (f *arenaFrame) drawMonsterDamage(monster *duel.Being, place scene.Rect) {
	side := math.Round(min(20, max(12, place.H*0.3)))
	badge := scene.Point{X: place.Right() - place.W*0.1, Y: place.Y + place.H*0.1}.Square(side)
	f.gui.Shape(scene.Disc, badge, f.gui.Colours.Danger)
	font := scene.Bold.At(max(10, math.Round(side*0.7)))
	f.gui.Text(badge, strconv.Itoa(monster.Kind.MaxHP()), font, f.gui.Colours.OnAccent, widget.Centre)
}

// drawMonsterName draws a monster's full name if that fits, and otherwise its name without its master's.
func (f *arenaFrame) drawMonsterName(monster *duel.Being) {
	narrator := f.model.narrator()
	home := f.formation.places[monster.ID]
	limits := home.Centre().Around(max(minNamedCell-4, home.W), 0)
	name := narrator.Name(monster.ID).Capitalised().String()
	if f.gui.Width(name, scene.Bold.At(f.labelFontSize()-2)) > limits.W {
		name = narrate.Text(narrator.MonsterName(monster)).Capitalised().String()
	}
	f.drawName(monster.ID, name, limits, gameui.SideColour(f.gui, monster.Master))
}

// drawName draws a name under a being, between the left and right ends of limits. The limits are those of the being's
// place in the formation, and the name glides with the being. Only a wizard's name may take two lines.
func (f *arenaFrame) drawName(being duel.ID, name string, limits scene.Rect, colour color.NRGBA) {
	gui, fontSize := f.gui, f.labelFontSize()
	top := f.formation.floor + fontSize*0.6 - 4 + max(0, fontSize-12)*2
	mayBreak := being.IsWizard() && f.area.Bottom()-top >= 32
	lines, font := fitName(gui, name, fontSize, limits.W, mayBreak)
	home, current := f.formation.places[being].Centre(), f.places[being].Centre()
	for i, text := range lines {
		line := home.Around(min(limits.W, gui.Width(text, font)), fontSize+4).Within(limits)
		line.X = line.X + current.X - home.X
		line.Y = top + float64(i)*(font.Size+2)
		// A translucent plate keeps the name legible on a backdrop of any colour.
		gui.Fill(line.Inset(-4, 1), 6, scene.Fade(gui.Colours.Panel, 0.75))
		gui.Text(line, text, font, colour, widget.Centre)
	}
}
