package stage

import (
	"image/color"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/themes"
)

// A style says how a spell looks.
type style struct {
	colour color.NRGBA
	// brightness is the strength of the spell's light, from 0 to 1.
	brightness float64
	// sprite is the picture that the spell's flight or landing shows, for those that take one. A spell with no
	// sprite shows its icon from the theme instead.
	sprite string
	// drawFlight is nil for a spell that does not fly.
	drawFlight  func(flight)
	drawLanding func(landing)
}

// familyStyle returns the style of a family of spells, in the colours of a palette.
func familyStyle(family narrate.Family, palette *themes.Palette) style {
	switch family {
	case narrate.Missile:
		return style{palette.Mind, 0.6, "missile", drawBolt, drawBurst}
	case narrate.Stab:
		return style{palette.Shine, 0, "", nil, drawCut}
	case narrate.Lightning:
		return style{palette.Lightning, 1, "", drawLightning, drawElectrocution}
	case narrate.Fireball:
		return style{palette.Fire, 1, "fireball", drawFireball, drawExplosion}
	case narrate.Wounds:
		return style{palette.Danger, 0.6, "wounds", drawCurse, drawSlashes}
	case narrate.FingerOfDeath:
		return style{palette.Good, 0.7, "finger-of-death", drawDeathRay, drawSoulLeaving}
	case narrate.FireStorm:
		return style{palette.Fire, 1, "fire-storm", nil, nil}
	case narrate.IceStorm:
		return style{palette.Ice, 0.8, "ice-storm", nil, nil}
	case narrate.Shield:
		return style{palette.Ward, 0.55, "shield", drawOrb, drawGuard}
	case narrate.CounterSpell:
		return style{palette.Accent, 0.55, "counter-spell", drawOrb, drawGuard}
	case narrate.Mirror:
		return style{palette.Ice, 0.5, "mirror", drawOrb, drawGuard}
	case narrate.Dispel:
		return style{palette.Shine, 0.5, "dispel", drawOrb, drawRipples}
	case narrate.Blight:
		return style{palette.Blight, 0.5, "", drawCurse, drawFumes}
	case narrate.Healing:
		return style{palette.Good, 0.65, "cure", drawOrb, drawHealing}
	case narrate.Summons:
		return style{palette.Mind, 0.5, "", drawOrb, drawGlitter}
	case narrate.Mind:
		return style{palette.Mind, 0.55, "mind", drawCurse, drawVortex}
	default:
		return style{palette.Accent, 0.5, "", drawOrb, drawEmblem}
	}
}

// styleOf returns the style of a spell: that of its family, with whatever sets the spell apart.
func styleOf(spell duel.Spell, palette *themes.Palette) style {
	s := familyStyle(narrate.FamilyOf(spell), palette)
	switch spell {
	case duel.Protection:
		s.sprite, s.drawLanding = "protection", drawDome
	case duel.DispelMagic:
		s.drawLanding = drawShockwave
	case duel.AntiSpell:
		s.colour, s.sprite, s.drawFlight, s.drawLanding = palette.Danger, "anti-spell", drawCurse, drawEmblem
	case duel.Disease:
		s.sprite = "blight-disease"
	case duel.Poison:
		s.sprite = "blight-poison"
	case duel.Paralysis:
		s.colour, s.sprite, s.drawLanding = palette.Lightning, "paralysis", drawEmblem
	case duel.Fear:
		s.sprite, s.drawLanding = "fear", drawEmblem
	case duel.Haste:
		s.sprite = "haste"
	case duel.TimeStop:
		s.sprite = "time-stop"
	case duel.ResistHeat:
		s.colour = palette.Fire
	case duel.ResistCold, duel.Invisibility:
		s.colour = palette.Ice
	default:
	}
	return s
}
