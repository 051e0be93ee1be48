package narrate

import (
	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// A Family is a group of spells that look and sound alike. Its value names their picture and their sound in a theme.
type Family string

// The families. Blight covers Disease, Poison and Blindness, and Boon covers every spell that fits no other family.
const (
	Missile       Family = "missile"
	Stab          Family = "stab"
	Lightning     Family = "lightning"
	Fireball      Family = "fireball"
	Wounds        Family = "wounds"
	FingerOfDeath Family = "finger-of-death"
	FireStorm     Family = "fire-storm"
	IceStorm      Family = "ice-storm"
	Shield        Family = "shield"
	CounterSpell  Family = "counter-spell"
	Mirror        Family = "mirror"
	Dispel        Family = "dispel"
	Blight        Family = "blight"
	Healing       Family = "cure"
	Summons       Family = "summons"
	Mind          Family = "mind"
	Boon          Family = "boon"
)

// families lists the spells whose family does not follow from their properties.
var families = map[duel.Spell]Family{
	duel.Missile:           Missile,
	duel.Stab:              Stab,
	duel.LightningBolt:     Lightning,
	duel.QuickLightning:    Lightning,
	duel.Fireball:          Fireball,
	duel.CauseLightWounds:  Wounds,
	duel.CauseHeavyWounds:  Wounds,
	duel.FingerOfDeath:     FingerOfDeath,
	duel.FireStorm:         FireStorm,
	duel.IceStorm:          IceStorm,
	duel.Shield:            Shield,
	duel.Protection:        Shield,
	duel.CounterSpell:      CounterSpell,
	duel.MagicMirror:       Mirror,
	duel.DispelMagic:       Dispel,
	duel.RemoveEnchantment: Dispel,
	duel.AntiSpell:         Dispel,
	duel.Disease:           Blight,
	duel.Poison:            Blight,
	duel.Blindness:         Blight,
}

// FamilyOf returns a spell's family.
func FamilyOf(s duel.Spell) Family {
	if family, ok := families[s]; ok {
		return family
	}
	switch {
	case spells.Healing(s) > 0:
		return Healing
	case spells.IsSummons(s):
		return Summons
	case spells.IsMind(s):
		return Mind
	default:
		return Boon
	}
}
