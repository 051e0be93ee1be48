package duel

// A Cause says why something failed, ended or died. It is the id of the spell
// responsible (see [Because]) or one of the constants. The empty Cause means
// that nothing failed.
type Cause string

// The causes that are not a spell.
const (
	CauseUnknown   Cause = "unknown"          // the server gave no reason
	CauseNoSubject Cause = "no-subject"       // the spell was aimed at nobody
	CauseGone      Cause = "gone"             // the spell's subject had vanished
	CauseImmune    Cause = "immune"           // the spell does nothing to that kind of being
	CauseClash     Cause = "mind-clash"       // mind spells cancelled each other
	CauseOpposite  Cause = "opposite-element" // heat met cold
	CauseMerged    Cause = "merged"           // the elemental merged into an older one
	CauseNoMaster  Cause = "no-master"        // no wizard was there to direct the spell
	CauseExpired   Cause = "expired"          // the effect's time ran out
	CauseUsed      Cause = "used"             // the waiting effect or banked spell was used
	CauseReplaced  Cause = "replaced"         // a newer spell took the effect's place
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
	for s := Shield; int(s) < len(spellIDs); s++ {
		if Because(s) == c {
			return s
		}
	}
	return NoSpell
}
