package duel

import (
	"fmt"
	"strconv"
	"strings"
)

// MaxWizards is the most wizards that one duel can hold.
const MaxWizards = 8

// An ID names a being in one duel. Wizards count from 1 in seat order, and
// monsters from FirstMonster in order of appearance.
type ID int

const (
	// Nobody stands for no being: the subject of a spell that is thrown away, or a viewer who is a spectator.
	Nobody ID = 0
	// FirstMonster is the ID of the first monster to appear.
	FirstMonster ID = 101
)

// maxIDBits limits the number in the text form of an ID, so that the ID fits an int on every platform.
const maxIDBits = 24

// IsWizard reports whether the ID is in the range that wizards have.
func (id ID) IsWizard() bool { return id >= 1 && id <= MaxWizards }

// String returns "nobody", "w1" to "w8", or "m1" and so on.
func (id ID) String() string {
	switch {
	case id == Nobody:
		return "nobody"
	case id >= FirstMonster:
		return "m" + strconv.Itoa(int(id-FirstMonster)+1)
	default:
		return "w" + strconv.Itoa(int(id))
	}
}

// MarshalText returns the same text as String.
func (id ID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// UnmarshalText parses the text that String returns, in any letter case.
func (id *ID) UnmarshalText(text []byte) error {
	s := strings.ToLower(string(text))
	if s == "nobody" {
		*id = Nobody
		return nil
	}
	if len(s) > 1 {
		n, err := strconv.ParseUint(s[1:], 10, maxIDBits)
		isNumber := err == nil && n > 0
		switch {
		case isNumber && s[0] == 'w' && n <= MaxWizards:
			*id = ID(n)
			return nil
		case isNumber && s[0] == 'm':
			*id = FirstMonster + ID(n) - 1
			return nil
		}
	}
	return fmt.Errorf("%.40q is not a being", text)
}

// A Kind is what sort of being something is.
type Kind uint8

// The kinds of being.
const (
	Wizard Kind = iota
	Goblin
	Ogre
	Troll
	Giant
	FireElemental
	IceElemental
)

var kindNames = []string{"wizard", "goblin", "ogre", "troll", "giant", "fire-elemental", "ice-elemental"}

// String returns the kind's id, such as "ogre" or "ice-elemental".
func (k Kind) String() string { return formatEnum(kindNames, k) }

// MarshalText returns the same text as String.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText parses the text that String returns, in any letter case.
func (k *Kind) UnmarshalText(text []byte) error {
	return parseEnum(kindNames, "a kind of being", text, k)
}

// IsElemental reports whether the kind is a fire or an ice elemental.
func (k Kind) IsElemental() bool { return k == FireElemental || k == IceElemental }

// MaxHP returns the hit points that a being starts with and cannot exceed, under the classic rules.
// For a monster this is its strength, and so also the damage that it deals.
func (k Kind) MaxHP() int {
	switch {
	case k == Wizard:
		return 15
	case k.IsElemental():
		return 3
	default:
		return int(k) // Goblin to Giant are numbered by their strength.
	}
}

// A State says whether a being is still in the duel.
type State uint8

// The states of a being. A Dead being is a corpse, which Raise Dead can revive.
// A being that has Surrendered or is Gone has left the duel for good.
const (
	Alive State = iota
	Dead
	Surrendered
	Gone
)

var stateNames = []string{"alive", "dead", "surrendered", "gone"}

// String returns "alive", "dead", "surrendered" or "gone".
func (s State) String() string { return formatEnum(stateNames, s) }

// MarshalText returns the same text as String.
func (s State) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText parses the text that String returns, in any letter case.
func (s *State) UnmarshalText(text []byte) error { return parseEnum(stateNames, "a state", text, s) }

// An Effect is an enchantment that lies on a being. Spell and From together
// identify it among the being's effects.
type Effect struct {
	Spell Spell `json:"spell"`
	// From is the first turn in which the effect works.
	From int `json:"from"`
	// Until is the last turn in which the effect works, or 0 if it is permanent or its end is not known.
	Until     int  `json:"until,omitzero"`
	Permanent bool `json:"permanent,omitzero"`
	// Hand is the hand that Paralysis or Charm Person binds, if the viewer may know it.
	Hand Hand `json:"hand,omitzero"`
	// Caster is the wizard who names the hand of a Paralysis or Charm Person with his next orders, under the Warlocks
	// rules and if the viewer may know him.
	Caster ID `json:"caster,omitzero"`
}

// ActiveIn reports whether the effect works in the turn with that number.
func (e Effect) ActiveIn(turn int) bool {
	return e.From <= turn && (e.Until == 0 || turn <= e.Until)
}
