package duelscript

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
)

// maxVictims is how many victims a monster can have in one turn. A hasted monster attacks twice.
const maxVictims = 2

var errUnknownChoice = errors.New("this is not a choice that the notation has")

// A setParser parses the cells of one line of gestures.
type setParser struct {
	seats nameTable
	rules *rulesets.Ruleset
	// choices holds the choices of the cells parsed so far.
	choices []choice
	// indexOf maps each decision made so far to the index in choices of the choice that made it.
	indexOf map[choiceKey]int
}

// parseSet parses a line of gestures, which has a cell for each wizard.
func parseSet(seats nameTable, ruleset *rulesets.Ruleset, text string) (*gestureSet, error) {
	cellTexts := strings.Split(text, "|")
	if len(cellTexts) != len(seats) {
		return nil, fmt.Errorf(`%d wizards need %d cells separated by "|", not %d`,
			len(seats), len(seats), len(cellTexts))
	}
	p := setParser{seats: seats, rules: ruleset, indexOf: map[choiceKey]int{}}
	cells := make([]cell, len(cellTexts))
	for i, cellText := range cellTexts {
		c, err := p.parseCell(duel.ID(i+1), cellText)
		if err != nil {
			return nil, err
		}
		cells[i] = c
	}
	return &gestureSet{cells: cells, choices: p.choices, indexOf: p.indexOf}, nil
}

// parseCell parses one wizard's cell, and appends its choices to p.choices.
func (p *setParser) parseCell(wizard duel.ID, text string) (cell, error) {
	words := strings.Fields(text)
	if len(words) == 0 {
		return cell{}, fmt.Errorf(`%s's cell is empty: write two gestures, or "."`, p.seats.name(wizard))
	}
	var c cell
	if err := c.setGestures(words[0]); err != nil {
		return cell{}, err
	}
	firstChoice := len(p.choices)
	for _, word := range words[1:] {
		if strings.EqualFold(word, "forfeit") {
			c.forfeits = true
			c.beforeForfeit = slices.Clone(p.choices[firstChoice:])
			continue
		}
		if err := p.addChoices(wizard, word); err != nil {
			return cell{}, err
		}
	}
	return c, nil
}

// setGestures sets the cell from its first word, which is two gestures or ".".
func (c *cell) setGestures(word string) error {
	c.idle = word == idleCell
	if c.idle {
		return nil
	}
	gestures, err := parseGestures(word)
	if err != nil {
		return err
	}
	c.gestures = gestures
	return nil
}

// addChoices parses one word of a wizard's cell, and appends its choices to p.choices.
// It refuses a word that decides something which the line has already decided.
func (p *setParser) addChoices(wizard duel.ID, word string) error {
	choices, err := p.parseChoices(wizard, word)
	if err != nil {
		return fmt.Errorf("%.60s: %w", word, err)
	}
	for _, c := range choices {
		if earlier, ok := p.indexOf[c.choiceKey]; ok {
			return fmt.Errorf("%.60s and %.60s decide the same thing", p.choices[earlier].word, word)
		}
		c.word = word
		p.indexOf[c.choiceKey] = len(p.choices)
		p.choices = append(p.choices, c)
	}
	return nil
}

// parseChoices parses one word of a wizard's cell. Every word makes one choice, except that "release@Bob" makes
// two: to release the banked spell, and where to aim it.
func (p *setParser) parseChoices(wizard duel.ID, word string) ([]choice, error) {
	release := choice{choiceKey: choiceKey{kind: choiceRelease, being: wizard}}
	if strings.EqualFold(word, "release") {
		return []choice{release}, nil
	}
	if p.rules.TakesOrders() {
		c, err := p.parseOrder(wizard, word)
		return []choice{c}, err
	}
	if name, value, ok := strings.Cut(word, "="); ok {
		c, err := p.parseAssignment(wizard, name, value)
		return []choice{c}, err
	}
	name, targets, ok := strings.Cut(word, "@")
	if !ok {
		return nil, errUnknownChoice
	}
	aim, err := p.parseAim(wizard, name, targets)
	if err != nil {
		return nil, err
	}
	if aim.kind == choiceSubject && aim.hand == duel.NoHand {
		return []choice{release, aim}, nil
	}
	return []choice{aim}, nil
}

// parseAim parses a choice of the form NAME@TARGETS, where NAME is a hand, a monster or "release".
func (p *setParser) parseAim(wizard duel.ID, name, targets string) (choice, error) {
	key, err := p.parseAimKey(wizard, name)
	if err != nil {
		return choice{}, err
	}
	maxTargets := 1
	if key.kind == choiceVictim {
		maxTargets = maxVictims
	}
	var ids []duel.ID
	for target := range strings.SplitSeq(targets, ",") {
		id, err := p.seats.parseBeing(target)
		if err != nil {
			return choice{}, err
		}
		if len(ids) == maxTargets {
			return choice{}, errors.New("there are too many targets")
		}
		ids = append(ids, id)
	}
	return choice{choiceKey: key, answer: duel.Answer{Targets: ids}}, nil
}

// parseAimKey returns the decision that the NAME in NAME@TARGETS stands for.
func (p *setParser) parseAimKey(wizard duel.ID, name string) (choiceKey, error) {
	if hand, err := parseHand(name); err == nil {
		return choiceKey{kind: choiceSubject, being: wizard, hand: hand}, nil
	}
	if monster, err := p.seats.parseBeing(name); err == nil && monster >= duel.FirstMonster {
		return choiceKey{kind: choiceVictim, being: monster}, nil
	}
	if strings.EqualFold(name, "release") {
		return choiceKey{kind: choiceSubject, being: wizard, hand: duel.NoHand}, nil
	}
	return choiceKey{}, errUnknownChoice
}

// parseAssignment parses a choice of the form NAME=VALUE or SUBJECT.FIELD=VALUE in a wizard's cell.
func (p *setParser) parseAssignment(wizard duel.ID, name, value string) (choice, error) {
	subjectName, field, ok := strings.Cut(name, ".")
	if !ok {
		return p.parseOwnChoice(wizard, name, value)
	}
	subject, err := p.seats.parseWizard(subjectName)
	if err != nil {
		return choice{}, err
	}
	return parseMindSpellChoice(subject, field, value)
}

// parseOwnChoice parses a choice of the form NAME=VALUE, which concerns the wizard in whose cell it is written.
func (p *setParser) parseOwnChoice(wizard duel.ID, name, value string) (choice, error) {
	c := choice{choiceKey: choiceKey{being: wizard}}
	var err error
	switch strings.ToLower(name) {
	case "l":
		c.kind = choiceSpell
		c.hand = duel.Left
		c.spell, err = parseSpell(value)
	case "r":
		c.kind = choiceSpell
		c.hand = duel.Right
		c.spell, err = parseSpell(value)
	case "bank":
		c.kind = choiceBank
		if !strings.EqualFold(value, "none") {
			c.answer.Hand, err = parseHand(value)
		}
	case "extend":
		c.kind = choiceExtend
		c.answer.Hand, err = parseHand(value)
	case "element":
		c.kind = choiceElement
		c.elements, err = parseElements(value)
	case "roll":
		c.kind = choiceRoll
		c.answer, err = parseRoll(value, p.rules.ConfusedGestures())
	default:
		err = errUnknownChoice
	}
	return c, err
}

// parseMindSpellChoice parses a choice such as "Bob.hand=R" or "Bob.gesture=P", which concerns the subject of
// Paralysis or Charm Person.
func parseMindSpellChoice(subject duel.ID, field, value string) (choice, error) {
	c := choice{choiceKey: choiceKey{being: subject}}
	var err error
	switch strings.ToLower(field) {
	case "hand":
		c.kind = choiceBoundHand
		c.answer.Hand, err = parseHand(value)
	case "gesture":
		c.kind = choiceCharmedGesture
		c.answer.Gesture, err = parseGesture(value)
	default:
		err = errUnknownChoice
	}
	return c, err
}

// parseElements parses a list such as "ice,fire".
func parseElements(list string) ([]duel.Kind, error) {
	var kinds []duel.Kind
	for element := range strings.SplitSeq(list, ",") {
		var kind duel.Kind
		if err := kind.UnmarshalText([]byte(element + elementalSuffix)); err != nil {
			return nil, errors.New("the element must be fire or ice")
		}
		kinds = append(kinds, kind)
	}
	return kinds, nil
}

// parseRoll parses a roll of Confusion, such as "RC", into an answer's Hand and Gesture.
func parseRoll(text string, gestures []duel.Gesture) (duel.Answer, error) {
	if len(text) == 2 {
		hand, handErr := parseHand(text[:1])
		gesture, gestureErr := parseGesture(text[1:])
		if handErr == nil && gestureErr == nil && slices.Contains(gestures, gesture) {
			return duel.Answer{Hand: hand, Gesture: gesture}, nil
		}
	}
	letters := make([]string, len(gestures))
	for i, gesture := range gestures {
		letters[i] = gesture.String()
	}
	last := len(letters) - 1
	return duel.Answer{}, fmt.Errorf("a roll is L or R, then one of %s and %s",
		strings.Join(letters[:last], ", "), letters[last])
}
