package duel

// A Plan holds the decisions that a wizard makes in advance, when he chooses his gestures. It answers his later
// questions in the same set of gestures, for as long as it applies. If the gestures come out otherwise, or a subject
// is no longer legal, the wizard is asked. The zero Plan decides nothing. Later versions may add fields.
type Plan struct {
	// Spells answers [AskSpells].
	Spells Pair[Spell] `json:"spells,omitzero"`
	// Release answers [AskRelease], unless it is nil.
	Release *bool `json:"release,omitempty"`
	// Bank answers [AskBank], unless it is nil. The hand must be casting its spell in Spells.
	Bank *Hand `json:"bank,omitempty"`
	// Extend answers [AskExtend], unless it is NoHand. The hand must be casting its spell in Spells.
	Extend Hand `json:"extend,omitzero"`
	// Subjects answers [AskSubjects], if it has a subject for every spell that is asked about.
	Subjects []PlannedSubject `json:"subjects,omitempty"`
	// Victims answers [AskVictims], if it has a victim for every attack. A hasted monster is listed twice.
	Victims []PlannedVictim `json:"victims,omitempty"`
	// UsualVictims gives the usual victim to every attack for which Victims has no legal one, such as that of a
	// monster which has just been summoned.
	UsualVictims bool `json:"usualVictims,omitzero"`
}

// A PlannedSubject is the subject that a [Plan] gives to the spell of one [Aim].
type PlannedSubject struct {
	Spell Spell `json:"spell"`
	// Hand is as in [Aim].
	Hand    Hand `json:"hand"`
	Subject ID   `json:"subject"`
}

// A PlannedVictim is the victim that a [Plan] gives to one attack of a monster.
type PlannedVictim struct {
	Monster ID `json:"monster"`
	Victim  ID `json:"victim"`
}
