package narrate

import (
	"slices"
	"strconv"

	"spellcast/duel"
	"spellcast/internal/game/damage"
)

// maxSourcesNamed is the most sources of damage that one sentence names.
const maxSourcesNamed = 4

// DamageTaken returns a sentence that says what a wizard's damage came from, given its totals with the greatest first.
func (n Narrator) DamageTaken(wizard duel.ID, totals []damage.Total) Phrase {
	switch len(totals) {
	case 0:
		return Format("{} took no damage.", n.Name(wizard)).Capitalised()
	case 1:
		return Format("{} took {} damage, all from {}.",
			n.Name(wizard), HarmFigure(totals[0].Amount), n.sourceName(totals[0])).Capitalised()
	}
	nameOf, dealer := n.sourceName, Phrase(nil)
	if haveOneDealer(totals) && totals[0].Wizard != wizard {
		nameOf, dealer = weaponName, Format(" from {}", n.Name(totals[0].Wizard))
	}
	var parts []Phrase
	sum, unnamed := 0, 0
	for i, total := range totals {
		sum += total.Amount
		if isNamed(i, len(totals)) {
			parts = append(parts, Format("{} by {}", HarmFigure(total.Amount), nameOf(total)))
		} else {
			unnamed += total.Amount
		}
	}
	if unnamed > 0 {
		parts = append(parts, Format("{} by the rest", HarmFigure(unnamed)))
	}
	return Format("{} took {} damage{}: {}.", n.Name(wizard), HarmFigure(sum), dealer, List(parts, "and")).Capitalised()
}

// haveOneDealer reports whether one wizard is behind all of some totals, so that a sentence need name him only once.
func haveOneDealer(totals []damage.Total) bool {
	return !slices.ContainsFunc(totals, func(total damage.Total) bool {
		return total.Wizard == duel.Nobody || total.Wizard != totals[0].Wizard
	})
}

// isNamed reports whether a sentence names the source at an index, in a list of that many. The rest share one mention.
func isNamed(index, count int) bool { return count <= maxSourcesNamed || index < maxSourcesNamed-1 }

// Fall returns a sentence that says how and when a wizard left the duel, with the killing blow if he died.
func (n Narrator) Fall(fall damage.Fall) Phrase {
	turn := Phrase{{Text: " " + strconv.Itoa(fall.Turn), Style: Number}}
	return Format("{} in turn{}.", n.fallClause(fall), turn)
}

// fallClause says how a wizard left the duel, as a sentence with no full stop.
func (n Narrator) fallClause(fall damage.Fall) Phrase {
	name := n.Name(fall.Wizard)
	var blows []Phrase
	for i, blow := range fall.Blows {
		if !isNamed(i, len(fall.Blows)) {
			blows = append(blows, Text("others"))
			break
		}
		if i > 0 && haveOneDealer(fall.Blows) {
			blows = append(blows, weaponName(blow))
		} else {
			blows = append(blows, n.sourceName(blow))
		}
	}
	switch {
	case len(blows) > 0:
		return Format("{} killed {}", List(blows, "and"), name).Capitalised()
	case fall.Cause == duel.CauseSurrender:
		return Format("{} surrendered", name).Capitalised()
	case fall.Cause == duel.CauseForfeit:
		return Format("{} forfeited", name).Capitalised()
	case fall.State == duel.Surrendered:
		return Format("{} gave up", name).Capitalised()
	default:
		return Format("{} fell", name).Capitalised()
	}
}

// sourceName names the source of a total, such as "Red's goblins" or "your mirrored Fireball".
func (n Narrator) sourceName(total damage.Total) Phrase {
	switch {
	case n.hasUnseenCaster(total):
		return Format("an unseen caster's {}", weaponName(total))
	case total.Wizard == duel.Nobody:
		return Format("the {}", weaponName(total))
	default:
		return Format("{} {}", n.Possessive(total.Wizard), weaponName(total))
	}
}

// hasUnseenCaster reports whether a total is of spells whose casters the rules hid from the viewer.
func (n Narrator) hasUnseenCaster(total damage.Total) bool {
	return total.Wizard == duel.Nobody && total.Spell != duel.NoSpell && n.rules().HidesUnseenCasters()
}

// weaponName names the source of a total without its wizard, such as "goblins" or "mirrored Fireball".
func weaponName(total damage.Total) Phrase {
	switch {
	case len(total.Monsters) == 1:
		return Text(KindName(total.Kind))
	case len(total.Monsters) > 1:
		return Text(KindName(total.Kind) + "s")
	case total.Spell == duel.Stab:
		return Text("knife")
	case total.Returned:
		return Format("mirrored {}", Spell(total.Spell))
	default:
		return Spell(total.Spell)
	}
}
