package nnet

import (
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

func TestEverySpellHasAnInputOfItsOwn(t *testing.T) {
	for spell := range spells.Every.All {
		if allSpells[spellSlots[spell]] != spell {
			t.Errorf("%v is missing from allSpells", spell)
		}
		if spells.IsMind(spell) && mindSpells[mindSpellSlots[spell]] != spell {
			t.Errorf("%v is missing from mindSpells", spell)
		}
		lasts := spells.IsEnchantment(spell) && !spells.IsMind(spell) && spell != duel.AntiSpell
		if lasts && enchantments[enchantmentSlots[spell]] != spell {
			t.Errorf("%v is missing from enchantments", spell)
		}
	}
}
