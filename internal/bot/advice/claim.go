package advice

import "spellcast/duel"

// A Kind is a sort of [Claim]. Its comment says what happens in the claim's line.
type Kind uint8

// The kinds of claim.
const (
	// CastsNothing: the viewer's move casts no spell.
	CastsNothing Kind = iota
	// Surrenders: the viewer shows both palms.
	Surrenders
	// Casts: the viewer casts Spell at Subject, and it does Amount of damage to himself.
	Casts
	// Banks: Delayed Effect takes the viewer's Spell. It is aimed at Subject, unless that is Nobody.
	Banks
	// Wastes: the viewer's Spell at Subject fails.
	Wastes
	// Hits: the viewer's Spell works on Subject, and does Amount of damage.
	Hits
	// Attacks: the viewer's Monsters attack Subject, and do Amount of damage.
	Attacks
	// Kills: Subject dies of wounds or of Finger of Death.
	Kills
	// Saves: Wizard casts Spell, or Monsters attack, or both. The viewer takes Amount less damage than in the
	// claim's Baseline.
	Saves
	// SavesLife: as for Saves, but the viewer dies in the Baseline, and survives in the line.
	SavesLife
	// Stops: Wizard casts Spell, and it fails. It works in the Baseline.
	Stops
	// Returns: Wizard casts Spell, and a mirror returns it. It works in the Baseline.
	Returns
	// Breaks: Wizard picks the gestures of Spell, but does not cast it. He does in the Baseline.
	Breaks
	// Prepares: Wizard goes on to cast Spell, and the viewer stops it with Answer.
	Prepares
	// Guards: Monsters attack Subject, which is the viewer's monster, and it survives. It dies in the Baseline.
	Guards
	// Binds: the viewer's mind spell moves Wizard's Hand, to Gesture unless that is Unseen.
	Binds
	// BindsTooLate: the viewer names Wizard's Hand, but the duel or the spell ends before that hand is moved.
	BindsTooLate
	// Traps: Wizard picks a palm for the hand that the viewer has not charmed, and so surrenders.
	Traps
	// Cures: the viewer is rid of Spell, which is Disease or Poison.
	Cures
	// PreparesCure: the viewer goes on to cast Answer, and is rid of Spell before it kills him.
	PreparesCure
	// Succumbs: the viewer, who has Spell and can no longer be sure of a cure, stands still and dies.
	Succumbs
	// HoldsBack: the viewer casts Spell in place of his move, and Wizard defeats it with Answer.
	HoldsBack
	// HeadsFor: the viewer goes on to cast Spell, or to bank it.
	HeadsFor
	// AimsAtHand: the SubjectHand of Subject summons a monster, and the viewer's Spell is aimed at that monster.
	AimsAtHand
	// Extends: Permanency takes the viewer's Spell, which works.
	Extends
	// Sends: Monster, which is of MonsterKind, serves the viewer. Its standing victim is Subject, or else the monster
	// that the SubjectHand of Subject summons.
	Sends
)

// A Claim is one thing that happened when the referee played a line. Its Kind says which other fields are set.
type Claim struct {
	Kind Kind
	Line Line
	// Baseline is the same line with another move by the viewer: no gestures in a hint, and in a review the move that
	// he played.
	Baseline Line

	Wizard   duel.ID
	Spell    duel.Spell
	Subject  duel.ID
	Monsters []duel.ID
	Amount   int
	Answer   duel.Spell
	Hand     duel.Hand
	Gesture  duel.Gesture

	SubjectHand duel.Hand
	Monster     duel.Target
	MonsterKind duel.Kind

	// Exceptions lists every spell with which an enemy can prevent what a claim of Hits or Attacks states.
	Exceptions []Exception
	// MayHaveHiddenException says that the list may be incomplete, as it is if an enemy has a banked spell.
	MayHaveHiddenException bool
}

// An Exception is an enemy's spell that defeats a claim, with a line in which it does.
type Exception struct {
	Wizard duel.ID
	Spell  duel.Spell
	Line   Line
}

// A Reason says what a move is good for.
type Reason struct {
	// Claims is never empty.
	Claims []Claim
	Doubt
}

// A Doubt says that a mind spell may change the viewer's gestures in a way that he cannot know beforehand.
type Doubt struct {
	// MindSpell is that spell, or NoSpell.
	MindSpell duel.Spell
	// SupposedHand is the hand that Paralysis holds in the lines of the claims. Under any other spell it is NoHand, and
	// the claims hold only if the spell spares the viewer's gestures.
	SupposedHand duel.Hand
}
