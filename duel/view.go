package duel

import (
	"errors"
	"slices"
)

// A View is all that one viewer knows of a duel. The zero View is ready for
// its first event.
type View struct {
	// You is the viewer's own wizard, or Nobody for a spectator.
	You ID `json:"you"`
	// Limit, TurnSeconds and Rules are as in [Started].
	Limit       int     `json:"limit,omitzero"`
	TurnSeconds float64 `json:"turnSeconds,omitzero"`
	Rules       Rules   `json:"rules,omitzero"`
	// Turns lists every set of gestures so far. The last is the current set.
	Turns []TurnBegan `json:"turns"`
	// Beings holds the wizards in seat order, then every monster that has appeared.
	Beings []Being `json:"beings"`
	// Casts are the spells of the current set of gestures whose outcome has been reported.
	Casts []Cast `json:"casts,omitempty"`
	// Over says that the duel has ended.
	Over bool `json:"over"`
	// Winners is empty for a draw, and until the duel is over.
	Winners []ID `json:"winners,omitempty"`
}

// A Being is a wizard or a monster, as the viewer knows it.
type Being struct {
	ID      ID       `json:"id"`
	Kind    Kind     `json:"kind"`
	State   State    `json:"state"`
	HP      int      `json:"hp"`
	Effects []Effect `json:"effects,omitempty"`
	// HPTurn is the turn in which the being's hit points last changed, or 0.
	HPTurn int `json:"hpTurn,omitzero"`
	// Shield is the Shield, Counter-spell or Dispel Magic of the normal turn that lasts through the current haste turn,
	// under the Warlocks rules.
	Shield Spell `json:"shield,omitzero"`

	// The following fields are for wizards only.

	Name  string `json:"name,omitzero"`
	Team  int    `json:"team,omitzero"`
	Moves []Move `json:"moves,omitempty"`
	// HasBank says that Delayed Effect has banked a spell for the wizard.
	HasBank bool `json:"hasBank,omitzero"`
	// Bank is the banked spell. Under the classic rules it is NoSpell in every view but the wizard's own.
	Bank Spell `json:"bank,omitzero"`
	// BankSubject is the subject that the spell was banked with, in the wizard's own view under the Warlocks rules.
	BankSubject ID `json:"bankSubject,omitzero"`
	// HeldHand is the hand that Paralysis goes on holding in the current set of gestures, under the Warlocks rules. If
	// a paralysed wizard has none, the caster names a hand with his orders.
	HeldHand Hand `json:"heldHand,omitzero"`
	// SpentLightning says that the wizard is known to have used his Quick Lightning.
	SpentLightning bool `json:"spentLightning,omitzero"`

	// The following fields are for monsters only.

	// Master is the wizard whom the monster serves. It stays set while that wizard is out of the duel.
	Master ID `json:"master,omitzero"`
	// Victim is whom the monster attacked in its previous turn under this master.
	Victim ID `json:"victim,omitzero"`
	// StandingVictim is whom the monster attacks until it gets another order, under the Warlocks rules.
	StandingVictim ID `json:"standingVictim,omitzero"`
}

// A Move is one set of a wizard's gestures.
type Move struct {
	// Set is the index of the move's set of gestures in [View.Turns].
	Set      int      `json:"set"`
	Gestures Gestures `json:"gestures"`
	// Forced is as in [Gestured].
	Forced Hand `json:"forced,omitzero"`
	// Spells are the spells that each hand is known to have cast with this move.
	Spells Pair[Spell] `json:"spells,omitzero"`
	// Broken says that neither this move nor any before it counts towards a spell.
	Broken bool `json:"broken,omitzero"`
	// Forgotten says that the wizard has died since, so no mind spell repeats this move.
	Forgotten bool `json:"forgotten,omitzero"`
	// Hidden says that none of the wizard's living enemies saw the gestures.
	Hidden bool `json:"hidden,omitzero"`
}

// Apply updates the view with one event. An event that makes no sense here, such
// as one about a being that never appeared, is an error and changes nothing.
func (v *View) Apply(e Event) error {
	_, isStart := e.(Started)
	_, isNote := e.(Noted)
	if len(v.Beings) == 0 && !isStart && !isNote {
		return errors.New("something happened before the duel began")
	}
	return e.applyTo(v)
}

// Now returns the event that began the current set of gestures. Its Turn is 0 before the first set.
func (v *View) Now() TurnBegan {
	if len(v.Turns) == 0 {
		return TurnBegan{}
	}
	return v.Turns[len(v.Turns)-1]
}

// Wizards returns the wizards in seat order. The slice shares its elements with Beings.
func (v *View) Wizards() []Being {
	n := 0
	for n < len(v.Beings) && v.Beings[n].Kind == Wizard {
		n++
	}
	return v.Beings[:n]
}

// Being returns the being with that ID, or nil. The pointer is valid until the next Apply.
func (v *View) Being(id ID) *Being {
	i := int(id) - 1
	if id >= FirstMonster {
		i = len(v.Wizards()) + int(id-FirstMonster)
	}
	if i < 0 || i >= len(v.Beings) || v.Beings[i].ID != id {
		return nil
	}
	return &v.Beings[i]
}

// Under reports whether that spell's effect works on the being in the turn with that number.
func (b *Being) Under(s Spell, turn int) bool {
	return slices.ContainsFunc(b.Effects, func(e Effect) bool { return e.Spell == s && e.ActiveIn(turn) })
}
