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
	// Limit and TurnSeconds are as in [Started].
	Limit       int     `json:"limit,omitzero"`
	TurnSeconds float64 `json:"turnSeconds,omitzero"`
	// Turns lists every set of gestures so far. The last is the current one.
	Turns []TurnBegan `json:"turns"`
	// Beings holds the wizards in seat order, then every monster that has appeared.
	Beings []Being `json:"beings"`
	// Casts are the spells of the current set of gestures whose outcome has been told.
	Casts   []Cast `json:"casts,omitempty"`
	Over    bool   `json:"over"`
	Winners []ID   `json:"winners,omitempty"`
}

// A Being is a wizard or a monster, as the viewer knows it.
type Being struct {
	ID      ID       `json:"id"`
	Kind    Kind     `json:"kind"`
	State   State    `json:"state"`
	HP      int      `json:"hp"`
	Effects []Effect `json:"effects,omitempty"`
	// HPTurn is the turn in which its hit points last changed, or 0.
	HPTurn int `json:"hpTurn,omitzero"`

	// These are for wizards.
	Name  string `json:"name,omitzero"`
	Team  int    `json:"team,omitzero"`
	Moves []Move `json:"moves,omitempty"`
	// HasBank says that a spell is banked. Bank names it, for its owner only.
	HasBank bool  `json:"hasBank,omitzero"`
	Bank    Spell `json:"bank,omitzero"`
	// SpentLightning says that he is known to have used his Quick Lightning.
	SpentLightning bool `json:"spentLightning,omitzero"`

	// These are for monsters. Master stays set while that wizard is out.
	Master ID `json:"master,omitzero"`
	// Victim is whom it attacked in its previous turn under this master.
	Victim ID `json:"victim,omitzero"`
}

// A Move is one set of a wizard's gestures.
type Move struct {
	// Set is its index in [View.Turns].
	Set      int      `json:"set"`
	Gestures Gestures `json:"gestures"`
	Forced   Hand     `json:"forced,omitzero"`
	// Spells are those that each hand is known to have cast with it.
	Spells Pair[Spell] `json:"spells,omitzero"`
	// Broken says that neither this move nor any before it counts towards a spell.
	Broken bool `json:"broken,omitzero"`
	// Forgotten says that he has died since, so that no mind spell repeats it.
	Forgotten bool `json:"forgotten,omitzero"`
}

// Apply folds one event into the view. An event that makes no sense here, such
// as one about a being that never appeared, is an error and changes nothing.
func (v *View) Apply(e Event) error {
	if _, starts := e.(Started); !starts && len(v.Beings) == 0 {
		if _, noted := e.(Noted); !noted {
			return errors.New("something happened before the duel began")
		}
	}
	return e.fold(v)
}

// Now returns the current turn. Its number is 0 before the first.
func (v *View) Now() TurnBegan {
	if len(v.Turns) == 0 {
		return TurnBegan{}
	}
	return v.Turns[len(v.Turns)-1]
}

// Wizards returns the start of Beings, which holds the wizards.
func (v *View) Wizards() []Being {
	n := 0
	for n < len(v.Beings) && v.Beings[n].Kind == Wizard {
		n++
	}
	return v.Beings[:n]
}

// Being returns the being with that ID, or nil. The pointer is good until the next Apply.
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
