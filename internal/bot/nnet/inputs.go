package nnet

import (
	"spellcast/internal/bot/simd"
	"spellcast/internal/game/hands"
)

// A Feature is the index of one input of the network. It stands for a fact that is true or false of a wizard.
type Feature = simd.Row

// The sizes of the dimensions by which features are indexed.
const (
	durationCount  = 7 // 0 to 5 more turns, or for ever
	phaseCount     = 3
	kindCount      = 7
	wizardHPCount  = 17
	monsterHPCount = 6
	// historyLength is how many sets of gestures can count towards a spell that is not yet finished.
	historyLength = 7
)

// The features, in groups. A plural name is the first feature of a group, and its comment says what indexes the group.
// A change to these needs a change to featureGroups, and a network that is trained afresh.
const (
	// biasFeature is always active for the wizard whose point of view is taken.
	biasFeature Feature = 0
	// spentLightningFeature says that the wizard has used his Quick Lightning.
	spentLightningFeature = biasFeature + 1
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
	heldFeatures = bankFeatures + spellCount
	// hiddenHandFeatures: the prefix of a hand, if his enemies cannot be sure of it.
	hiddenHandFeatures = heldFeatures + spellCount
	// suspectedHandFeatures: the longest prefix that such a hand may have, for all that his enemies know.
	suspectedHandFeatures = hiddenHandFeatures + hands.PrefixCount
	// suspectedFingerFeatures: how many gestures of Finger of Death such a hand may have made.
	suspectedFingerFeatures = suspectedHandFeatures + hands.PrefixCount
	// unseenFeatures: how many sets ago he made gestures that his enemies missed.
	unseenFeatures = suspectedFingerFeatures + historyLength + 1
	// strayMonsterFeatures: the kind of a monster whose master is out of the duel.
	strayMonsterFeatures = unseenFeatures + historyLength
	// teamMateFeatures: the condition of a team-mate.
	teamMateFeatures = strayMonsterFeatures + kindCount
	// crowdFeature says that he has more than one living enemy.
	crowdFeature = teamMateFeatures + conditionCount
	// lastingShieldFeatures: whether the shield that lasts through his haste turn is a Counter-spell.
	lastingShieldFeatures = crowdFeature + 1
	// These say that the Warlocks rules lack the option parafc, lack maladroit, and have parafdf.
	noParaFCFeature    = lastingShieldFeatures + 2
	noMaladroitFeature = noParaFCFeature + 1
	paraFDFFeature     = noMaladroitFeature + 1

	// FeatureCount is the number of features that describe one wizard.
	FeatureCount = paraFDFFeature + 1
)

// The conditions of a team-mate.
const (
	conditionSound Feature = iota
	conditionWounded
	conditionSick
	conditionDead
	conditionCount
)

// woundedHP is the most hit points at which a team-mate counts as wounded, since one spell can take that many.
const woundedHP = 5

// A group names a run of features, for the header of a weights file.
type group struct {
	name  string
	first simd.Row
}

var featureGroups = []group{
	{"bias", biasFeature},
	{"spent-lightning", spentLightningFeature},
	{"extra-turn", extraTurnFeatures},
	{"hp", hpFeatures},
	{"hand", handFeatures},
	{"bound-hand", boundHandFeatures},
	{"monster", monsterFeatures},
	{"enchantment", enchantmentFeatures},
	{"permanent-mind", permanentMindFeatures},
	{"bank", bankFeatures},
	{"held", heldFeatures},
	{"hidden-hand", hiddenHandFeatures},
	{"suspected-hand", suspectedHandFeatures},
	{"suspected-finger", suspectedFingerFeatures},
	{"unseen", unseenFeatures},
	{"stray-monster", strayMonsterFeatures},
	{"team-mate", teamMateFeatures},
	{"crowd", crowdFeature},
	{"lasting-shield", lastingShieldFeatures},
	{"options", noParaFCFeature},
}

const (
	// maxFixedFeatures is the most features that describe a wizard apart from his hands.
	maxFixedFeatures = 24
	// maxHandFeatures is the most features that describe his hands: three for each, and the sets that were unseen.
	maxHandFeatures = 2*3 + historyLength

	// InputCount is the number of the network's inputs: the features of a wizard, and then those of his foe.
	InputCount = 2 * FeatureCount
	// MaxActiveInputs is the most inputs that [AppendInputs] appends.
	MaxActiveInputs = 1 + 2*(maxFixedFeatures+maxHandFeatures)
)
