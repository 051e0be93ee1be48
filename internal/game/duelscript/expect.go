package duelscript

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/rules"
)

// A property is something that an expectation can check.
type property string

const (
	propertyWinner   property = "winner"
	propertyHP       property = "hp"
	propertyState    property = "state"
	propertyKind     property = "kind"
	propertyGestures property = "gestures"
	propertyCast     property = "cast"
	propertyMaster   property = "master"
)

// absent is the value of every property of a monster that has never appeared.
const absent = "absent"

// An expectation is one word of an expect line: NAME.PROPERTY=VALUE, or winner=VALUE. Either may have "!=" for "=".
type expectation struct {
	// being is Nobody for propertyWinner.
	being    duel.ID
	property property
	// want is the expected value in canonical notation, which is the form that actualValue returns.
	want string
	// isNegated is true if the property must have any other value.
	isNegated bool
}

// parseExpectation parses one word of an expect line.
func parseExpectation(seats nameTable, word string) (expectation, error) {
	name, value, _ := strings.Cut(word, "=")
	name, isNegated := strings.CutSuffix(name, "!")
	if strings.EqualFold(name, string(propertyWinner)) {
		want, err := canonicalWinner(seats, value)
		return expectation{property: propertyWinner, want: want, isNegated: isNegated}, err
	}

	beingName, propertyName, _ := strings.Cut(name, ".")
	being, err := seats.parseBeing(beingName)
	if err != nil {
		return expectation{}, err
	}
	if being == duel.Nobody {
		return expectation{}, errors.New("nothing can be expected of nobody")
	}
	prop := property(strings.ToLower(propertyName))
	want, err := canonicalValue(seats, being, prop, value)
	return expectation{being: being, property: prop, want: want, isNegated: isNegated}, err
}

// canonicalWinner validates the VALUE in winner=VALUE, and returns it in canonical notation.
func canonicalWinner(seats nameTable, value string) (string, error) {
	if lower := strings.ToLower(value); lower == winnerNone || lower == winnerDraw {
		return lower, nil
	}
	winners, err := seats.parseTeam(value)
	if err != nil {
		return "", err
	}
	return seats.formatTeam(winners), nil
}

// canonicalValue checks that a being has the property and that the value is valid for it.
// It returns the value in canonical notation.
func canonicalValue(seats nameTable, being duel.ID, prop property, value string) (string, error) {
	lower := strings.ToLower(value)
	switch {
	case prop == propertyHP:
		hp, err := strconv.Atoi(value)
		if err != nil {
			return "", errors.New("hit points are a whole number")
		}
		return strconv.Itoa(hp), nil
	case prop == propertyState && lower == absent:
		return absent, nil
	case prop == propertyState:
		var state duel.State
		return lower, state.UnmarshalText([]byte(value))
	case prop == propertyKind:
		var kind duel.Kind
		return lower, kind.UnmarshalText([]byte(value))
	case prop == propertyGestures && being.IsWizard():
		gestures, err := parseGestures(value)
		return formatGestures(gestures), err
	case prop == propertyCast && being.IsWizard():
		return canonicalCast(seats, value)
	case prop == propertyMaster && !being.IsWizard():
		master, err := seats.parseBeing(value)
		return seats.name(master), err
	default:
		return "", errors.New(
			"expect the winner, a being's hp, state or kind, a wizard's gestures or cast, or a monster's master")
	}
}

// canonicalCast validates a value of the form SPELL or SPELL@SUBJECT, and returns it in canonical notation.
func canonicalCast(seats nameTable, value string) (string, error) {
	spell, subject, err := parseCast(seats, value)
	if err != nil {
		return "", err
	}
	if subject == nil {
		return spell.String(), nil
	}
	return spell.String() + "@" + seats.name(*subject), nil
}

// parseCast parses a value of the form SPELL or SPELL@SUBJECT. The subject is nil for the first form.
func parseCast(seats nameTable, value string) (duel.Spell, *duel.ID, error) {
	spellID, subjectName, hasSubject := strings.Cut(value, "@")
	spell, err := parseSpell(spellID)
	if err != nil || !hasSubject {
		return spell, nil, err
	}
	subject, err := seats.parseBeing(subjectName)
	return spell, &subject, err
}

// hasWorked reports whether a spell reached its subject and took effect.
func hasWorked(cast duel.Cast) bool { return cast.Failure == "" && !cast.Returned }

// checkExpectations returns an error that lists every expectation which the outcome does not meet, or nil.
func checkExpectations(seats nameTable, expectations []expectation, outcome Outcome) error {
	var unmet []string
	for _, e := range expectations {
		got := e.actualValue(seats, outcome)
		if (got == e.want) != e.isNegated {
			continue
		}
		name := string(e.property)
		if e.being != duel.Nobody {
			name = seats.name(e.being) + "." + name
		}
		if e.isNegated {
			unmet = append(unmet, fmt.Sprintf("%s is %s, and should not be", name, got))
		} else {
			unmet = append(unmet, fmt.Sprintf("%s is %s, not %s", name, got, e.want))
		}
	}
	if len(unmet) > 0 {
		return errors.New(strings.Join(unmet, "; "))
	}
	return nil
}

// actualValue returns the value that the expectation's property has in an outcome, in canonical notation.
func (e expectation) actualValue(seats nameTable, outcome Outcome) string {
	if e.property == propertyWinner {
		return seats.formatWinners(outcome.Winners)
	}
	i := slices.IndexFunc(outcome.Beings, func(status rules.Status) bool { return status.ID == e.being })
	if i < 0 {
		return absent
	}
	status := outcome.Beings[i]
	switch e.property {
	case propertyHP:
		return strconv.Itoa(status.HP)
	case propertyState:
		return status.State.String()
	case propertyKind:
		return status.Kind.String()
	case propertyCast:
		return e.actualCast(seats, outcome)
	case propertyGestures:
		return formatGestures(status.Last)
	default: // propertyMaster
		return seats.name(status.Master)
	}
}

// actualCast returns e.want if the wizard cast the expected spell and it worked. Otherwise it lists all the wizard's
// spells that did work, for the error message.
func (e expectation) actualCast(seats nameTable, outcome Outcome) string {
	var worked []string
	for _, entry := range outcome.Entries {
		cast, ok := entry.Unredacted().(duel.Cast)
		if !ok || cast.Caster != e.being || !hasWorked(cast) {
			continue
		}
		withSubject := cast.Spell.String() + "@" + seats.name(cast.Subject)
		if e.want == cast.Spell.String() || e.want == withSubject {
			return e.want
		}
		worked = append(worked, withSubject)
	}
	if len(worked) == 0 {
		return "nothing"
	}
	return strings.Join(worked, " and ")
}
