package duel

// A Cause says why something failed, ended or died. It is the id of the spell
// responsible (see [Because]) or one of the constants. The empty Cause means
// that nothing failed.
type Cause string

// The causes that are not a spell.
const (
	CauseUnknown   Cause = "unknown"          // the server did not say
	CauseNoSubject Cause = "no-subject"       // it was aimed at nobody
	CauseGone      Cause = "gone"             // its subject had vanished
	CauseImmune    Cause = "immune"           // it does nothing to that kind of being
	CauseClash     Cause = "mind-clash"       // mind spells cancelled each other
	CauseOpposite  Cause = "opposite-element" // heat met cold
	CauseMerged    Cause = "merged"           // an older elemental took it in
	CauseNoMaster  Cause = "no-master"        // no wizard was there to direct it
	CauseExpired   Cause = "expired"          // its time ran out
	CauseUsed      Cause = "used"             // it did what it was waiting to do
	CauseReplaced  Cause = "replaced"         // a newer spell took its place
	CauseWounds    Cause = "wounds"           // no hit points were left
	CauseSurrender Cause = "surrender"        // the wizard showed both palms
	CauseForfeit   Cause = "forfeit"          // the wizard left the table
)

// Because returns the Cause that blames a spell, or the empty Cause for NoSpell.
func Because(s Spell) Cause {
	if s == NoSpell {
		return ""
	}
	return Cause(s.String())
}

// Spell returns the spell that the cause blames, or NoSpell.
func (c Cause) Spell() Spell {
	for s := Shield; s <= Stab; s++ {
		if Because(s) == c {
			return s
		}
	}
	return NoSpell
}
