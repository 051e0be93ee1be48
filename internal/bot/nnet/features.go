package nnet

import (
	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/spells"
)

// A Feature is the index of one input of the network. It stands for a fact that is true or false of a wizard.
type Feature uint16

// The sizes of the dimensions by which features are indexed.
const (
	spellCount       = spells.Last + 1
	mindSpellCount   = Feature(duel.Fear - duel.Amnesia + 1)
	enchantmentCount = Feature(duel.Permanency - duel.Protection + 1)
	durationCount    = 7 // 0 to 5 more turns, or for ever
	phaseCount       = 3
	kindCount        = 7
	wizardHPCount    = 16
	monsterHPCount   = 5
)

// The features, in groups. A plural name is the first feature of a group, and its comment says what indexes the group.
// Any change to this numbering needs a network that is trained afresh.
const (
	// paddingFeature is never active, so its weights stay at zero.
	paddingFeature Feature = 0
	// spentLightningFeature says that the wizard has used his Quick Lightning.
	spentLightningFeature = paddingFeature + 1
	// extraTurnFeatures: the phase of an extra turn in which the wizard acts.
	extraTurnFeatures = spentLightningFeature + 1
	// hpFeatures: the wizard's hit points.
	hpFeatures = extraTurnFeatures + phaseCount
	// handFeatures: the prefix of either hand.
	handFeatures = hpFeatures + wizardHPCount
	// boundHandFeatures: a mind spell, and the prefix of a hand that it may bind.
	boundHandFeatures = handFeatures + hands.PrefixCount
	// monsterFeatures: the kind and hit points of his own monster or of an elemental, and whether it is paralysed.
	monsterFeatures = boundHandFeatures + mindSpellCount*hands.PrefixCount
	// enchantmentFeatures: an enchantment on the wizard, and how long it lasts.
	enchantmentFeatures = monsterFeatures + kindCount*monsterHPCount*2
	// permanentMindFeatures: a mind spell that is permanent on the wizard.
	permanentMindFeatures = enchantmentFeatures + enchantmentCount*durationCount
	// bankFeatures: the spell in his bank.
	bankFeatures = permanentMindFeatures + mindSpellCount
	// heldFeatures: a spell that he has cast in a haste turn, and that has yet to land.
	heldFeatures = bankFeatures + Feature(spellCount)

	// FeatureCount is the number of features that describe one wizard.
	FeatureCount = heldFeatures + Feature(spellCount)
)

const (
	// MaxActiveFeatures is the most features that [Features.AppendActive] appends.
	MaxActiveFeatures = 28
	// maxHandFeatures is how many of those can describe the hands: a free and a bound prefix for each.
	maxHandFeatures = 4
)

// Features is all that the network and the move generator know of one wizard.
// After [Features.Read], a caller may change the exported fields to try out a different situation.
type Features struct {
	rules.Secrets
	// Binding is the hold that a mind spell has on the wizard in this set of gestures.
	Binding hands.Binding
	// Acts says that the wizard makes gestures in this set.
	Acts bool
	// Charms says that the wizard picks the gesture of a charmed hand in this set.
	Charms bool

	// aims holds the aims for which a subject exists.
	aims aimSet
	// fixed[:fixedCount] holds the active features that Read has settled, which is all but those of the hands.
	fixed      [MaxActiveFeatures - maxHandFeatures]Feature
	fixedCount int
}

// Read replaces f with the features of a wizard in a game.
func (f *Features) Read(g *rules.Game, id duel.ID) {
	wizard := g.Being(id)
	*f = Features{Secrets: wizard.Secrets(), Acts: wizard.Acts(), aims: 1<<AtSelf | 1<<AtFoe | 1<<AtNobody}
	f.Binding, _ = wizard.Binding()

	f.activate(hpFeatures + Feature(wizard.HP()))
	if f.SpentLightning {
		f.activate(spentLightningFeature)
	}
	if _, phase := g.Turn(); f.Acts && phase != duel.NormalTurn {
		f.activate(extraTurnFeatures + Feature(phase))
	}
	for spell, turns := range wizard.Enchantments {
		duration := max(0, min(turns, durationCount-1))
		f.activate(enchantmentFeatures + Feature(spell-duel.Protection)*durationCount + Feature(duration))
	}
	if spell := wizard.PermanentMindSpell(); spell != duel.NoSpell {
		f.activate(permanentMindFeatures + Feature(spell-duel.Amnesia))
	}
	if f.Bank != duel.NoSpell {
		f.activate(bankFeatures + Feature(f.Bank))
	}
	for spell := range wizard.HeldSpells {
		f.activate(heldFeatures + Feature(spell))
	}

	f.readWizards(g, id)
	for monster := range g.Monsters {
		f.readMonster(g, id, monster)
	}
}

// activate adds a feature. It drops the feature if there is no room, which takes a great crowd of monsters.
func (f *Features) activate(feature Feature) {
	if f.fixedCount < len(f.fixed) {
		f.fixed[f.fixedCount] = feature
		f.fixedCount++
	}
}

// readWizards notes whether the wizard is charming anyone, and whether a team-mate of his lies dead.
func (f *Features) readWizards(g *rules.Game, wizard duel.ID) {
	for id := duel.ID(1); int(id) <= g.WizardCount(); id++ {
		other := g.Being(id)
		if _, charmer := other.Binding(); charmer == wizard && other.Acts() {
			f.Charms = true
		}
		if other.State() == duel.Dead && g.AreAllies(wizard, id) {
			f.aims.add(AtCorpse)
		}
	}
}

// readMonster notes the aim that a monster offers the wizard. His own monsters and elementals are also features.
// An enemy's monster is not, because the network finds it among the features of its master.
func (f *Features) readMonster(g *rules.Game, wizard duel.ID, monster rules.BeingRef) {
	switch {
	case monster.State() == duel.Dead:
		f.aims.add(AtCorpse)
	case monster.State() != duel.Alive:
		// The monster has gone, and left no corpse.
	case monster.Kind().IsElemental():
		f.aims.add(AtElemental)
		f.activate(monsterFeature(monster))
	case monster.Master() == wizard:
		f.aims.add(AtOwnMonster)
		f.activate(monsterFeature(monster))
	case !g.AreAllies(wizard, monster.Master()):
		f.aims.add(AtEnemyMonster)
	}
}

func monsterFeature(monster rules.BeingRef) Feature {
	feature := monsterFeatures + (Feature(monster.Kind())*monsterHPCount+Feature(monster.HP()))*2
	if binding, _ := monster.Binding(); binding.Spell == duel.Paralysis {
		feature++
	}
	return feature
}

// AppendActive appends the features that are true of the wizard to dst, and returns the result.
func (f *Features) AppendActive(dst []Feature) []Feature {
	dst = append(dst, f.fixed[:f.fixedCount]...)
	for i, prefix := range [...]hands.Prefix{f.Prefixes.Left, f.Prefixes.Right} {
		dst = append(dst, handFeatures+Feature(prefix))
		// A mind spell counts for this hand unless it is known to hold only the other.
		hand := duel.Left + duel.Hand(i)
		if spell := f.Binding.Spell; spell != duel.NoSpell && f.Binding.Hand != hand.Other() {
			dst = append(dst, boundHandFeatures+Feature(spell-duel.Amnesia)*hands.PrefixCount+Feature(prefix))
		}
	}
	return dst
}

// IsSymmetric reports whether the wizard's two hands are interchangeable, so that every move is as good as its
// mirror image.
func (f *Features) IsSymmetric() bool {
	return f.Prefixes.Left == f.Prefixes.Right && f.Binding.Spell == duel.NoSpell
}
