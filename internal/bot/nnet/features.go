package nnet

import (
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
)

// Features is all that the network and the move generator know of one wizard.
// After [Features.Read], a caller may change the exported fields to try out a different situation.
type Features struct {
	rules.Secrets
	// Rules is the duel's rule set.
	Rules *rulesets.Ruleset
	// Binding is the hold that a mind spell has on the wizard in this set of gestures.
	Binding hands.Binding
	// Acts says that the wizard makes gestures in this set.
	Acts bool
	// Charms says that the wizard picks the gesture of a charmed hand in this set.
	Charms bool
	// NamesHand says that the wizard picks, with his orders, which hand of a paralysed or charmed wizard is bound.
	NamesHand bool

	// boundPrefixes are the prefixes of that wizard.
	boundPrefixes hands.Prefixes
	// mayBank says that the wizard decides whether his Delayed Effect takes a spell.
	mayBank bool
	// surplusHP is the hit points that a house rule has given him beyond those that the network knows.
	surplusHP uint8
	// masked says that the features tell only what his enemies know of the wizard's hands.
	masked bool
	// aims holds the aims for which a subject exists.
	aims aimSet
	// fixed[:fixedCount] holds the active features that Read has settled, which is all but those of the hands.
	fixed      [maxFixedFeatures]Feature
	fixedCount uint8
}

// Read replaces f with the features of a wizard in a game.
func (f *Features) Read(g *rules.Game, id duel.ID) {
	wizard := g.Being(id)
	*f = Features{Secrets: wizard.Secrets(), Rules: g.Rules(), Acts: wizard.Acts()}
	f.aims = 1<<AtSelf | 1<<AtFoe | 1<<AtNobody
	f.Binding, _ = wizard.Binding()

	f.readHP(wizard.HP())
	if f.SpentLightning {
		f.activate(spentLightningFeature)
	}
	if _, phase := g.Turn(); f.Acts && phase != duel.NormalTurn {
		f.activate(extraTurnFeatures + Feature(phase))
	}
	for spell, turns := range wizard.Enchantments {
		duration := max(0, min(turns, durationCount-1))
		f.activate(enchantmentFeatures + enchantmentSlots[spell]*durationCount + Feature(duration))
	}
	if spell := wizard.PermanentMindSpell(); spell != duel.NoSpell {
		f.activate(permanentMindFeatures + mindSpellSlots[spell])
	}
	if f.Bank != duel.NoSpell {
		f.activate(bankFeatures + spellSlots[f.Bank])
	}
	for spell := range wizard.HeldSpells {
		f.activate(heldFeatures + spellSlots[spell])
	}

	if f.Rules.TakesOrders() {
		f.readWarlocks(wizard)
	}
	f.readWizards(g, id)
	for monster := range g.Monsters {
		f.readMonster(g, id, monster)
	}
}

// readHP notes the wizard's hit points.
func (f *Features) readHP(hp int) {
	known := hp
	if usualHP := duel.Wizard.MaxHP(); f.Rules.StartingHP(duel.Wizard) > usualHP {
		known = min(hp, usualHP)
	}
	f.surplusHP = uint8(hp - known)
	f.activate(hpFeatures + Feature(known))
}

// readWarlocks notes what only the Warlocks rules have. The options that most duels use have no feature.
func (f *Features) readWarlocks(wizard rules.BeingRef) {
	f.mayBank = wizard.IsUnder(duel.DelayedEffect)
	if shield := wizard.LastingShield(); shield == duel.CounterSpell {
		f.activate(lastingShieldFeatures + 1)
	} else if shield != duel.NoSpell {
		f.activate(lastingShieldFeatures)
	}
	options := f.Rules.Options()
	if !options.ParaFC {
		f.activate(noParaFCFeature)
	}
	if !options.Maladroit {
		f.activate(noMaladroitFeature)
	}
	if options.ParaFDF {
		f.activate(paraFDFFeature)
	}
}

// activate adds a feature. It drops the feature if there is no room, which takes a great crowd of monsters.
func (f *Features) activate(feature Feature) {
	if f.fixedCount < maxFixedFeatures {
		f.fixed[f.fixedCount] = feature
		f.fixedCount++
	}
}

// readWizards notes whether the wizard controls a hand, how his team-mates fare, and whether he faces a crowd.
func (f *Features) readWizards(g *rules.Game, wizard duel.ID) {
	enemies := 0
	for id := duel.ID(1); int(id) <= g.WizardCount(); id++ {
		other := g.Being(id)
		if binding, controller := other.Binding(); controller == wizard && other.Acts() {
			f.readBoundWizard(other, binding)
		}
		switch {
		case id == wizard:
		case g.AreAllies(wizard, id):
			f.readTeamMate(other)
		case other.State() == duel.Alive:
			enemies++
			if f.Rules.TakesOrders() && SummoningHand(other) != duel.NoHand {
				f.aims.add(AtNewMonster)
			}
		}
	}
	if enemies > 1 {
		f.activate(crowdFeature)
	}
}

// readBoundWizard notes what the wizard picks for another, who is under his mind spell.
func (f *Features) readBoundWizard(bound rules.BeingRef, binding hands.Binding) {
	f.Charms = f.Charms || binding.Spell == duel.CharmPerson
	if f.Rules.TakesOrders() {
		f.NamesHand = true
		f.boundPrefixes = bound.Prefixes()
	}
}

// isBeforeSummons says of each prefix whether one more gesture makes it a summons of a monster that has a master.
var isBeforeSummons = func() (table [hands.PrefixCount]bool) {
	goblin := spells.Classic.Sequences(duel.SummonGoblin)[0] // The other summonses end with the same gestures.
	for prefix := range hands.Prefix(hands.PrefixCount) {
		table[prefix] = strings.HasSuffix(prefix.String(), goblin[:len(goblin)-1])
	}
	return table
}()

// SummoningHand returns the hand with which a wizard can summon the stronger monster in this set, or NoHand.
func SummoningHand(wizard rules.BeingRef) duel.Hand {
	prefixes := wizard.Prefixes()
	left, right := isBeforeSummons[prefixes.Left], isBeforeSummons[prefixes.Right]
	switch {
	case !wizard.Acts() || !left && !right:
		return duel.NoHand
	case left && (!right || prefixes.Left.Len() >= prefixes.Right.Len()):
		return duel.Left
	default:
		return duel.Right
	}
}

// readTeamMate notes a team-mate's condition, and the aim that he offers.
func (f *Features) readTeamMate(mate rules.BeingRef) {
	if mate.State() == duel.Dead {
		f.aims.add(AtCorpse)
		f.activate(teamMateFeatures + conditionDead)
	}
	if mate.State() != duel.Alive {
		return
	}
	f.aims.add(AtTeamMate)
	switch {
	case mate.IsUnder(duel.Disease) || mate.IsUnder(duel.Poison):
		f.activate(teamMateFeatures + conditionSick)
	case mate.HP() <= woundedHP:
		f.activate(teamMateFeatures + conditionWounded)
	default:
		f.activate(teamMateFeatures + conditionSound)
	}
}

// readMonster notes the aim that a monster offers the wizard. His own monsters, strays and elementals are also
// features. An enemy's monster is not, because the network finds it among the features of its master.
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
	case IsStray(g, monster):
		f.aims.add(AtEnemyMonster)
		f.activate(strayMonsterFeatures + Feature(monster.Kind()))
	case !g.AreAllies(wizard, monster.Master()):
		f.aims.add(AtEnemyMonster)
	}
}

// IsStray reports whether a monster has no master who is still in the duel.
func IsStray(g *rules.Game, monster rules.BeingRef) bool {
	return monster.Master() == duel.Nobody || g.Being(monster.Master()).State() != duel.Alive
}

func monsterFeature(monster rules.BeingRef) Feature {
	feature := monsterFeatures + (Feature(monster.Kind())*monsterHPCount+Feature(monster.HP()))*2
	if binding, _ := monster.Binding(); binding.Spell == duel.Paralysis {
		feature++
	}
	return feature
}

// IsHidden reports whether the wizard's enemies cannot be sure of both his hands.
func (f *Features) IsHidden() bool { return f.Rules.Matcher().IsUncertain(f.Seen) }

// AsSeen returns the features as the wizard's enemies know them, which is f itself if they are sure of both his hands.
// An enemy's moves must be scored against these, or he would act on what he cannot see.
func (f *Features) AsSeen() *Features {
	if !f.IsHidden() {
		return f
	}
	seen := *f
	seen.masked = true
	return &seen
}

// AppendInputs appends the inputs that are active when a wizard faces a foe to dst, and returns the result.
func AppendInputs(dst []Feature, own, foe *Features) []Feature {
	dst = append(dst, biasFeature)
	dst = own.appendActive(dst)
	firstOfFoe := len(dst)
	dst = foe.appendActive(dst)
	for i := firstOfFoe; i < len(dst); i++ {
		dst[i] += FeatureCount
	}
	return dst
}

// appendActive appends the features that are true of the wizard.
func (f *Features) appendActive(dst []Feature) []Feature {
	dst = append(dst, f.fixed[:f.fixedCount]...)
	dst = f.appendHand(dst, duel.Left, f.Prefixes.Left)
	dst = f.appendHand(dst, duel.Right, f.Prefixes.Right)
	if f.masked {
		for setsAgo := range historyLength {
			if f.Seen.At(setsAgo) == hands.UnseenGestures {
				dst = append(dst, unseenFeatures+Feature(setsAgo))
			}
		}
	}
	return dst
}

// appendHand appends the features of a hand that has that prefix.
func (f *Features) appendHand(dst []Feature, hand duel.Hand, prefix hands.Prefix) []Feature {
	var suspected hands.Prefix
	var uncertain bool
	if f.Seen.HasUnseen() {
		suspected, uncertain = f.Rules.Matcher().LongestPrefix(f.Seen, hand)
	}
	switch {
	case !uncertain:
		dst = append(dst, handFeatures+Feature(prefix))
	case f.masked:
		prefix = suspected
		fingerSteps := f.Rules.Matcher().MostStepsMade(f.Seen, hand, duel.FingerOfDeath)
		dst = append(dst, suspectedHandFeatures+Feature(suspected), suspectedFingerFeatures+Feature(fingerSteps))
	default:
		dst = append(dst, handFeatures+Feature(prefix), hiddenHandFeatures+Feature(prefix))
	}
	// A mind spell counts for this hand unless it is known to hold only the other.
	if spell := f.Binding.Spell; spell != duel.NoSpell && f.Binding.Hand != hand.Other() {
		dst = append(dst, boundHandFeatures+mindSpellSlots[spell]*hands.PrefixCount+Feature(prefix))
	}
	return dst
}

// After returns the wizard's prefixes after some gestures, and the spells that those complete.
func (f *Features) After(made duel.Gestures) (hands.Prefixes, spells.Offer) {
	return f.Rules.Matcher().After(f.Prefixes, made, f.SpentLightning)
}

// IsSymmetric reports whether the wizard's two hands are interchangeable, so that every move is as good as its
// mirror image.
func (f *Features) IsSymmetric() bool {
	return f.Prefixes.Left == f.Prefixes.Right && f.Binding.Spell == duel.NoSpell
}
