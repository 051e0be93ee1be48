package duel

// An Event is one thing that happened, as one viewer may know it. Its concrete
// types are the structs in this package whose comments call them an Event.
type Event interface {
	// applyTo updates the view with the event. If it returns an error, the view is unchanged.
	applyTo(v *View) error
}

// Started is the first Event of a duel.
type Started struct {
	// You is the viewer's own wizard, or Nobody for a spectator.
	You   ID     `json:"you"`
	Seats []Seat `json:"seats"`
	// Limit is the turn after which the duel is drawn, or 0 if that is not known.
	Limit int `json:"limit,omitzero"`
	// TurnSeconds is the time allowed for gestures, or 0 if there is no clock.
	TurnSeconds float64 `json:"turnSeconds,omitzero"`
	// Rules is empty for the classic rules.
	Rules Rules `json:"rules,omitzero"`
}

// A Seat introduces a wizard. The first of [Started.Seats] is wizard 1.
type Seat struct {
	Name string `json:"name"`
	// Team is a number that team-mates share. It is 0 for a wizard who fights alone.
	Team int `json:"team,omitzero"`
}

// TurnBegan is the Event that opens each set of gestures, extra turns included.
type TurnBegan struct {
	Turn  int   `json:"turn"`
	Phase Phase `json:"phase"`
	// Actors are the beings that take part in a haste turn or a stopped turn. It is empty for a normal turn.
	Actors []ID `json:"actors,omitempty"`
}

// Gestured is the Event that shows what a wizard's hands really did.
type Gestured struct {
	Wizard   ID       `json:"wizard"`
	Gestures Gestures `json:"gestures"`
	// Forced is the hand that a mind spell moved. It may be BothHands or NoHand.
	Forced Hand `json:"forced,omitzero"`
}

// Cast is the Event that tells how a spell or a stab turned out. There is
// exactly one Cast for each spell or stab; a banked spell has none until it is released.
type Cast struct {
	// Caster is Nobody if the viewer may not know who cast the spell. Under the Warlocks rules, a viewer who did not
	// see the gestures is told only of the spells that reached a subject, and without their casters.
	Caster  ID    `json:"caster"`
	Spell   Spell `json:"spell"`
	Subject ID    `json:"subject"`
	// Hand is the hand that cast the spell. It is NoHand if the spell was released, or if
	// the viewer did not see the gestures.
	Hand Hand `json:"hand,omitzero"`
	// Held says that the spell was cast in the haste turn before this set of gestures.
	// It is false if the viewer did not see the gestures.
	Held bool `json:"held,omitzero"`
	// Released says that the spell came from the caster's bank.
	Released bool `json:"released,omitzero"`
	// Permanent says that Permanency took the spell.
	Permanent bool `json:"permanent,omitzero"`
	// Returned says that the subject's mirror sent the spell back, so that the
	// failure, damage and healing concern the caster.
	Returned bool `json:"returned,omitzero"`
	// Failure says why the spell did nothing. It is empty if the spell worked.
	Failure Cause `json:"failure,omitzero"`
	Damage  int   `json:"damage,omitzero"`
	// Healing may be more than the subject can gain, except under the Warlocks rules.
	Healing int `json:"healing,omitzero"`
	// Text is the server's own description, from a server that sends one in place of the details.
	Text string `json:"text,omitzero"`
}

// Banked is the Event of Delayed Effect taking a spell. Under the classic rules only the wizard himself is told which
// spell. Under the Warlocks rules everyone is, and he alone is told its subject.
type Banked struct {
	Wizard  ID    `json:"wizard"`
	Spell   Spell `json:"spell,omitzero"`
	Subject ID    `json:"subject,omitzero"`
}

// BankEmptied is the Event of a banked spell being released (CauseUsed) or lost.
type BankEmptied struct {
	Wizard ID    `json:"wizard"`
	Cause  Cause `json:"cause"`
}

// Summoned is the Event of a monster's appearance.
type Summoned struct {
	Monster ID   `json:"monster"`
	Kind    Kind `json:"kind"`
	Master  ID   `json:"master"`
	// StandingVictim is as in [Being].
	StandingVictim ID `json:"standingVictim,omitzero"`
}

// Ordered is the Event of a monster being given another standing victim, who may be Nobody.
type Ordered struct {
	Monster ID `json:"monster"`
	Victim  ID `json:"victim"`
}

// CarriedOver is the Event, at the start of a set of gestures, of something that holds over from an earlier set.
// Only the Warlocks rules have it.
type CarriedOver struct {
	Being ID `json:"being"`
	// Shield and HeldHand are as in [Being].
	Shield   Spell `json:"shield,omitzero"`
	HeldHand Hand  `json:"heldHand,omitzero"`
}

// MasterChanged is the Event of a monster being charmed, or raised by a wizard.
type MasterChanged struct {
	Monster ID `json:"monster"`
	Master  ID `json:"master"`
}

// Allied is the Event that puts a wizard on another wizard's team. It comes
// only from a server that could not give the teams in Started.
type Allied struct {
	Wizard ID `json:"wizard"`
	With   ID `json:"with"`
}

// Enchanted is the Event of an effect beginning, or being prolonged.
type Enchanted struct {
	Subject ID     `json:"subject"`
	Effect  Effect `json:"effect"`
}

// Disenchanted is the Event of an effect ending on a being that lives on.
type Disenchanted struct {
	Subject ID     `json:"subject"`
	Effect  Effect `json:"effect"`
	Cause   Cause  `json:"cause"`
}

// HistoryBroken is the Event of Anti-spell taking hold.
// The wizard's gestures so far no longer count towards a spell.
type HistoryBroken struct {
	Wizard ID `json:"wizard"`
}

// StormHit is the Event of a storm reaching one being.
type StormHit struct {
	Storm   Spell `json:"storm"`
	Victim  ID    `json:"victim"`
	Damage  int   `json:"damage,omitzero"`
	Failure Cause `json:"failure,omitzero"`
}

// Attacked is the Event of a monster's attack. Victim is Nobody if the monster attacks no one.
type Attacked struct {
	Monster ID    `json:"monster"`
	Victim  ID    `json:"victim"`
	Damage  int   `json:"damage,omitzero"`
	Failure Cause `json:"failure,omitzero"`
	// Driven is the mind spell that decided the victim in place of the master, or NoSpell.
	Driven Spell `json:"driven,omitzero"`
	// Again marks a hasted monster's second attack.
	Again bool `json:"again,omitzero"`
	// Text is the server's own description, from a server that sends one in place of the details.
	Text string `json:"text,omitzero"`
}

// HealthChanged is the Event that gives a being's hit points, once the turn's damage and healing are summed.
type HealthChanged struct {
	Being ID  `json:"being"`
	HP    int `json:"hp"`
}

// Fell is the Event of a being dying, leaving or vanishing, or of a corpse
// vanishing. The being loses its effects and its banked spell.
type Fell struct {
	Being ID    `json:"being"`
	State State `json:"state"`
	Cause Cause `json:"cause"`
}

// Rose is the Event of a corpse returning to life, at full hit points.
type Rose struct {
	Being ID `json:"being"`
}

// Forfeited is the Event of a wizard giving up his seat. He falls in the next reckoning,
// the step at the end of a turn in which beings die and leave.
type Forfeited struct {
	Wizard ID `json:"wizard"`
}

// TurnEnded is the Event that closes each set of gestures.
type TurnEnded struct{}

// Ended is the last Event of a duel. A draw has no winners.
type Ended struct {
	Winners []ID `json:"winners"`
}

// Noted is the Event of a message from the server, as free text.
type Noted struct {
	Text string `json:"text"`
}
