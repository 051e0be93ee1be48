package board

// This file builds the list, beside the forecast, of the blows that add up to it.

import (
	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/threats"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// These are the sizes in a list of blows.
const (
	blowFontSize  = 13
	blowBurstSide = 19
	blowIconSide  = 16
	blowGap       = 14
)

// blowName names the monster or the spell that would deal a blow.
func blowName(blow threats.Blow) string {
	if blow.Spell != duel.NoSpell {
		return narrate.ShortSpellName(blow.Spell)
	}
	return narrate.Text(narrate.KindName(blow.Monster)).Capitalised().String()
}

func blowListWidth(gui *widget.GUI, blows []threats.Blow) float64 {
	width := 0.0
	for _, blow := range blows {
		width += blowGap + blowBurstSide + 4 + gui.Width(blowName(blow), scene.Regular.At(blowFontSize))
		if blow.IsStoppedByShield {
			width += 4 + blowIconSide
		}
	}
	return width
}

// buildBlowList gives each blow's damage and name, and marks those that a Shield would stop.
func buildBlowList(gui *widget.GUI, line scene.Rect, blows []threats.Blow) {
	for _, blow := range blows {
		line.CutLeft(blowGap)
		gameui.DrawDamageBurst(gui, line.CutLeft(blowBurstSide).Centre().Square(blowBurstSide), blow.Damage)
		line.CutLeft(4)
		nameWidth := gui.Text(line, blowName(blow), scene.Regular.At(blowFontSize), gui.Colours.Text, widget.Left)
		line.CutLeft(nameWidth)
		if blow.IsStoppedByShield {
			line.CutLeft(4)
			icon := line.CutLeft(blowIconSide).Centre().Square(blowIconSide)
			gui.Picture(narrate.SpellPicture(duel.Shield), icon, scene.White)
			widget.AddTooltip(gui, icon, widget.Plain("A Shield would stop this."))
		}
	}
}

// describeBlows returns a line for each blow, for a tooltip.
func describeBlows(blows []threats.Blow) []narrate.Phrase {
	var lines []narrate.Phrase
	for _, blow := range blows {
		template := "• " + blowName(blow) + " for {}."
		if blow.IsStoppedByShield {
			template += " A Shield would stop this."
		}
		lines = append(lines, narrate.Format(template, narrate.HarmFigure(blow.Damage)))
	}
	return lines
}
