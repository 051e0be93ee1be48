package duel

// An Event is one thing that happened, as one viewer may know it. Its concrete
// types are the structs in this package that say so.
type Event interface {
	// fold changes the view as the event demands.
	fold(v *View) error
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
}

// A Seat introduces a wizard. The first is wizard 1.
type Seat struct {
	Name string `json:"name"`
	// Team is shared by team-mates. It is 0 for a wizard who fights alone.
	Team int `json:"team,omitzero"`
}

// TurnBegan is the Event that opens each set of gestures, extra turns included.
type TurnBegan struct {
	Turn  int   `json:"turn"`
	Phase Phase `json:"phase"`
	// Actors are those who take an extra turn. It is empty for a normal one.
	Actors []ID `json:"actors,omitempty"`
}

// Gestured is the Event that shows what a wizard's hands really did.
type Gestured struct {
	Wizard   ID       `json:"wizard"`
	Gestures Gestures `json:"gestures"`
	// Forced is the hand that a mind spell moved, or both.
	Forced Hand `json:"forced,omitzero"`
}

// Cast is the Event that tells how a spell or a stab turned out. There is
// exactly one for each, unless it was banked.
type Cast struct {
	Caster  ID    `json:"caster"`
	Spell   Spell `json:"spell"`
	Subject ID    `json:"subject"`
	// Hand made it, and Held says that it did so in the haste turn. Both are
	// left out for a viewer who did not see those gestures.
	Hand Hand `json:"hand,omitzero"`
	Held bool `json:"held,omitzero"`
	// Released says that it came from the bank.
	Released  bool `json:"released,omitzero"`
	Permanent bool `json:"permanent,omitzero"`
	// Returned says that the subject's mirror sent it back, so that the
	// failure, damage and healing concern the caster.
	Returned bool  `json:"returned,omitzero"`
	Failure  Cause `json:"failure,omitzero"`
	Damage   int   `json:"damage,omitzero"`
	Healing  int   `json:"healing,omitzero"`
	// Text is the server's own account, where it gives that in place of the details.
	Text string `json:"text,omitzero"`
}

// Banked is the Event of Delayed Effect taking a spell. Only its owner is told which.
type Banked struct {
	Wizard ID    `json:"wizard"`
	Spell  Spell `json:"spell,omitzero"`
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
}

// MasterChanged is the Event of a monster being charmed, or raised by a wizard.
type MasterChanged struct {
	Monster ID `json:"monster"`
	Master  ID `json:"master"`
}

// Allied is the Event by which a server that could not say so in Started puts
// a wizard on another's team.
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

// Attacked is the Event of a monster's blow. The victim of one that stays its hand is Nobody.
type Attacked struct {
	Monster ID    `json:"monster"`
	Victim  ID    `json:"victim"`
	Damage  int   `json:"damage,omitzero"`
	Failure Cause `json:"failure,omitzero"`
	// Driven is the mind spell that picked the victim, if one did.
	Driven Spell `json:"driven,omitzero"`
	// Again marks a hasted monster's second blow.
	Again bool `json:"again,omitzero"`
	// Text is the server's own account, where it gives that in place of the details.
	Text string `json:"text,omitzero"`
}

// HealthChanged is the Event that gives a being's hit points once they are summed.
type HealthChanged struct {
	Being ID  `json:"being"`
	HP    int `json:"hp"`
}

// Fell is the Event of a being dying, leaving or vanishing, or of a corpse
// vanishing. Its effects and its bank go with it.
type Fell struct {
	Being ID    `json:"being"`
	State State `json:"state"`
	Cause Cause `json:"cause"`
}

// Rose is the Event of a corpse returning to life, at full hit points.
type Rose struct {
	Being ID `json:"being"`
}

// Forfeited is the Event of a wizard giving up his seat. He falls in the next reckoning.
type Forfeited struct {
	Wizard ID `json:"wizard"`
}

// TurnEnded is the Event that closes each set of gestures.
type TurnEnded struct{}

// Ended is the last Event of a duel. A draw has no winners.
type Ended struct {
	Winners []ID `json:"winners"`
}

// Noted is the Event of the server saying something in its own words.
type Noted struct {
	Text string `json:"text"`
}
