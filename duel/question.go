package duel

// A Question is something that one wizard must decide before the duel goes on.
type Question struct {
	// ID numbers the questions put to this wizard. The answer is sent with the same ID.
	ID  int
	Ask Ask
	// Usual is the answer that counts if the wizard gives none. It is always legal.
	Usual Answer
	// Seconds is the time allowed, or 0 if there is no clock.
	Seconds float64
}

// An Ask is what a question is about, with its legal answers. Its concrete
// types are the structs whose names begin with Ask.
type Ask interface {
	// Check returns nil for a legal answer, and otherwise says what is wrong with it.
	Check(Answer) error
}

// An Answer answers a question. Each Ask says which one field it reads; the
// other fields must be left empty.
type Answer struct {
	Gestures Gestures    `json:"gestures,omitzero"`
	Gesture  Gesture     `json:"gesture,omitzero"`
	Spells   Pair[Spell] `json:"spells,omitzero"`
	Release  bool        `json:"release,omitzero"`
	Hand     Hand        `json:"hand,omitzero"`
	Element  Kind        `json:"element,omitzero"`
	Targets  []ID        `json:"targets,omitempty"`
	Orders   *Orders     `json:"orders,omitempty"`
}

// AskGestures asks for both hands' gestures, in Answer.Gestures.
type AskGestures struct {
	// Orders is nil under the classic rules. Under rules that take all of a wizard's orders at once, this is the only
	// question, and Answer.Orders may come with the gestures.
	Orders *OrderChoices `json:"orders,omitempty"`
}

// AskCharmedGesture asks a charmer what his victim's hand will do, in Answer.Gesture.
type AskCharmedGesture struct {
	Subject ID   `json:"subject"`
	Hand    Hand `json:"hand"`
}

// AskSpells asks which of the completed spells to cast, in Answer.Spells.
// A legal answer either gives both hands the same spell from Both, or gives
// each hand one spell from its own list, and NoSpell if that list is empty.
type AskSpells struct {
	// Left and Right list the one-handed spells that each hand completed.
	Left  []Spell `json:"left,omitempty"`
	Right []Spell `json:"right,omitempty"`
	// Both lists the completed spells that take both hands.
	Both []Spell `json:"both,omitempty"`
}

// AskRelease asks whether to release the banked spell, in Answer.Release.
type AskRelease struct {
	Spell Spell `json:"spell"`
}

// AskBank asks which hand's spell Delayed Effect takes, in Answer.Hand.
type AskBank struct {
	Spells Pair[Spell] `json:"spells"`
	// OrExtend allows the answer NoHand, which leaves the wizard's only spell to Permanency.
	OrExtend bool `json:"orExtend,omitzero"`
}

// AskExtend asks which hand's spell Permanency takes, in Answer.Hand.
type AskExtend struct {
	Spells Pair[Spell] `json:"spells"`
}

// AskSubjects asks for the subject of each spell, in Answer.Targets and in the order of Aims.
type AskSubjects struct {
	Aims []Aim `json:"aims"`
}

// An Aim is one spell that needs a subject.
type Aim struct {
	Spell Spell `json:"spell"`
	// Hand is NoHand for a spell released from the bank.
	Hand Hand `json:"hand"`
	// Legal lists the subjects that the answer may give.
	Legal []ID `json:"legal"`
}

// AskElement asks whether an elemental is a FireElemental or an IceElemental, in Answer.Element.
type AskElement struct{}

// AskHand asks which of the subject's hands Paralysis or Charm Person binds, in Answer.Hand.
type AskHand struct {
	Spell   Spell `json:"spell"`
	Subject ID    `json:"subject"`
}

// AskVictims asks whom each monster attacks, in Answer.Targets and in the order of Orders.
type AskVictims struct {
	Orders []Order `json:"orders"`
}

// An Order is one attack that needs a victim. A hasted monster has two.
type Order struct {
	Monster ID `json:"monster"`
	// Legal lists the victims that the answer may give.
	Legal []ID `json:"legal"`
}
