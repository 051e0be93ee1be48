package duelscript

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/rules"
)

// An expectation is one NAME.FIELD=VALUE of an expect line, or its winner=VALUE.
type expectation struct {
	being duel.ID
	field string
	// want is spelled as Script.observe would spell it.
	want string
}

const absent = "absent"

func (s *Script) readExpectations(words []string) ([]expectation, error) {
	if len(words) == 0 {
		return nil, errors.New(`an expectation is written as "expect Ann.hp=15"`)
	}
	expects := make([]expectation, len(words))
	for i, word := range words {
		if err := s.readExpectation(&expects[i], word); err != nil {
			return nil, fmt.Errorf("%.60s: %w", word, err)
		}
	}
	return expects, nil
}

func (s *Script) readExpectation(e *expectation, word string) (err error) {
	name, value, _ := strings.Cut(word, "=")
	if e.want = strings.ToLower(value); strings.EqualFold(name, "winner") {
		e.field = "winner"
		if e.want == "none" || e.want == "draw" {
			return nil
		}
		winners, err := s.wizards(value)
		e.want = s.result(winners)
		return err
	}

	name, field, _ := strings.Cut(name, ".")
	if e.being, err = s.being(name); err != nil {
		return err
	}
	switch e.field = strings.ToLower(field); {
	case e.being == duel.Nobody:
		return errors.New("nothing can be expected of nobody")
	case e.field == "hp":
		hp, err := strconv.Atoi(value)
		if err != nil {
			return errors.New("hit points are a whole number")
		}
		e.want = strconv.Itoa(hp)
		return nil
	case e.field == "state" && e.want == absent:
		return nil
	case e.field == "state":
		return new(duel.State).UnmarshalText([]byte(value))
	case e.field == "kind":
		return new(duel.Kind).UnmarshalText([]byte(value))
	case e.field == "gestures" && e.being.IsWizard():
		pair, err := readPair(value)
		e.want = letters(pair)
		return err
	case e.field == "cast" && e.being.IsWizard():
		return s.readCast(e, value)
	case e.field == "master" && !e.being.IsWizard():
		master, err := s.being(value)
		e.want = s.name(master)
		return err
	default:
		return errors.New("expect the winner, a being's hp, state or kind, a wizard's gestures or cast, or a monster's master")
	}
}

// readCast reads SPELL, or SPELL@SUBJECT.
func (s *Script) readCast(e *expectation, value string) error {
	id, name, aimed := strings.Cut(value, "@")
	var spell duel.Spell
	if spell.UnmarshalText([]byte(id)) != nil || spell == duel.NoSpell {
		return fmt.Errorf("%.40q is not a spell", id)
	}
	if e.want = spell.String(); !aimed {
		return nil
	}
	subject, err := s.being(name)
	e.want += "@" + s.name(subject)
	return err
}

// observeCast returns what is expected if the wizard did cast that, and otherwise all of his that worked.
func (s *Script) observeCast(e expectation, now Outcome) string {
	var worked []string
	for _, entry := range now.Entries {
		if c, ok := entry.Unredacted().(duel.Cast); ok && c.Caster == e.being && c.Failure == "" && !c.Returned {
			if worked = append(worked, c.Spell.String()+"@"+s.name(c.Subject)); e.want == c.Spell.String() || slices.Contains(worked, e.want) {
				return e.want
			}
		}
	}
	return cmp.Or(strings.Join(worked, " and "), "nothing")
}

// check returns an error that lists every expectation that is not met.
func (s *Script) check(expects []expectation, now Outcome) error {
	var unmet []string
	for _, e := range expects {
		if got := s.observe(e, now); got != e.want {
			name := e.field
			if e.being != duel.Nobody {
				name = s.name(e.being) + "." + name
			}
			unmet = append(unmet, fmt.Sprintf("%s is %s, not %s", name, got, e.want))
		}
	}
	if unmet != nil {
		return errors.New(strings.Join(unmet, "; "))
	}
	return nil
}

func (s *Script) observe(e expectation, now Outcome) string {
	if e.field == "winner" {
		return s.result(now.Winners)
	}
	i := slices.IndexFunc(now.Beings, func(b rules.Status) bool { return b.ID == e.being })
	if i < 0 {
		return absent
	}
	switch b := now.Beings[i]; e.field {
	case "hp":
		return strconv.Itoa(b.HP)
	case "state":
		return b.State.String()
	case "kind":
		return b.Kind.String()
	case "cast":
		return s.observeCast(e, now)
	case "gestures":
		return letters(b.Last)
	default:
		return s.name(b.Master)
	}
}

// result spells [Outcome.Winners] as an expect line does.
func (s *Script) result(winners []duel.ID) string {
	if winners == nil {
		return "none"
	}
	if len(winners) == 0 {
		return "draw"
	}
	return strings.Join(s.names(winners), "+")
}

func (s *Script) names(ids []duel.ID) []string {
	names := make([]string, len(ids))
	for i, id := range ids {
		names[i] = s.name(id)
	}
	return names
}

func (s *Script) oneOf(ids []duel.ID) string { return strings.Join(s.names(ids), " or ") }

// letters spells a set of gestures as a cell does.
func letters(g duel.Gestures) string { return g.Left.String() + g.Right.String() }
