package duelscript

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/hands"
)

// A set is one line of gestures.
type set struct {
	cells   []cell
	choices []choice
}

// A cell is one wizard's part of a set.
type cell struct {
	// idle says that he does not gesture.
	idle     bool
	gestures duel.Gestures
	forfeits bool
	// before are the choices that he makes before he forfeits.
	before []choice
}

// A matter is what a choice decides.
type matter uint8

const (
	ofSpell matter = iota
	ofSubject
	ofRelease
	ofBank
	ofExtend
	ofElement
	ofRoll
	ofHand
	ofGesture
	ofVictim
)

// A key says which decision a choice is for.
type key struct {
	matter matter
	// being is the wizard in whose cell it stands, or the being that it names.
	being duel.ID
	// hand is for ofSpell and ofSubject. A released spell has NoHand.
	hand duel.Hand
}

// A choice is one decision that a script writes down.
type choice struct {
	key
	word string
	// value holds the spell in Spells.Left, and everything else where an answer would.
	value duel.Answer
	// elements has one for each elemental, unless they are all the same.
	elements []duel.Kind
}

// parts returns how often the choice must be asked for.
func (c choice) parts() int { return max(1, len(c.value.Targets), len(c.elements)) }

func (s *Script) readSet(text string) (*set, error) {
	cells := strings.Split(text, "|")
	if len(cells) != len(s.seats) {
		return nil, fmt.Errorf(`%d wizards need %d cells separated by "|", not %d`, len(s.seats), len(s.seats), len(cells))
	}
	line := &set{cells: make([]cell, len(cells))}
	seen := map[key]string{}
	for i, text := range cells {
		wizard, words := duel.ID(i+1), strings.Fields(text)
		if len(words) == 0 {
			return nil, fmt.Errorf(`%s's cell is empty: write two gestures, or "."`, s.name(wizard))
		}
		if err := line.cells[i].readGestures(words[0]); err != nil {
			return nil, err
		}
		first := len(line.choices)
		for _, word := range words[1:] {
			if strings.EqualFold(word, "forfeit") {
				line.cells[i].forfeits, line.cells[i].before = true, slices.Clone(line.choices[first:])
				continue
			}
			choices, err := s.readChoice(wizard, word)
			if err != nil {
				return nil, fmt.Errorf("%.60s: %w", word, err)
			}
			for _, c := range choices {
				if earlier, twice := seen[c.key]; twice {
					return nil, fmt.Errorf("%.60s and %.60s decide the same thing", earlier, word)
				}
				seen[c.key], c.word = word, word
				line.choices = append(line.choices, c)
			}
		}
	}
	return line, nil
}

func (c *cell) readGestures(word string) (err error) {
	if c.idle = word == "."; !c.idle {
		c.gestures, err = readPair(word)
	}
	return err
}

func readPair(word string) (pair duel.Gestures, err error) {
	runes := []rune(word)
	if len(runes) != 2 {
		return pair, fmt.Errorf("%.40q is not two gestures, such as SW or P-", word)
	}
	if pair.Left, err = readGesture(string(runes[0])); err != nil {
		return pair, err
	}
	pair.Right, err = readGesture(string(runes[1]))
	return pair, err
}

func readGesture(letter string) (g duel.Gesture, err error) {
	if letter == ">" {
		return duel.Knife, nil
	}
	if g.UnmarshalText([]byte(letter)) != nil || g == duel.Unseen {
		return g, fmt.Errorf("%.40q is not a gesture: use F, P, S, W, D, C, K or -", letter)
	}
	return g, nil
}

func readHand(letter string) (duel.Hand, error) {
	switch strings.ToLower(letter) {
	case "l":
		return duel.Left, nil
	case "r":
		return duel.Right, nil
	default:
		return duel.NoHand, errors.New("the hand must be L or R")
	}
}

var errNoChoice = errors.New("this is not a choice that the notation has")

// readChoice reads one word of a wizard's cell. Only "release@" makes two choices.
func (s *Script) readChoice(wizard duel.ID, word string) ([]choice, error) {
	release := choice{key: key{matter: ofRelease, being: wizard}}
	if strings.EqualFold(word, "release") {
		return []choice{release}, nil
	}
	if name, value, ok := strings.Cut(word, "="); ok {
		c, err := s.readSetting(wizard, name, value)
		return []choice{c}, err
	}
	name, targets, ok := strings.Cut(word, "@")
	if !ok {
		return nil, errNoChoice
	}
	c, err := s.readAim(wizard, name, targets)
	if c.matter == ofSubject && c.hand == duel.NoHand {
		return []choice{release, c}, err
	}
	return []choice{c}, err
}

// readAim reads a choice of the form NAME@TARGETS.
func (s *Script) readAim(wizard duel.ID, name, targets string) (choice, error) {
	c, most := choice{key: key{matter: ofSubject, being: wizard}}, 1
	if hand, err := readHand(name); err == nil {
		c.hand = hand
	} else if monster, _ := s.being(name); monster >= duel.FirstMonster {
		c.key, most = key{matter: ofVictim, being: monster}, 2
	} else if !strings.EqualFold(name, "release") {
		return c, errNoChoice
	}
	for target := range strings.SplitSeq(targets, ",") {
		id, err := s.being(target)
		if err != nil {
			return c, err
		}
		if c.value.Targets = append(c.value.Targets, id); len(c.value.Targets) > most {
			return c, errors.New("there are too many targets")
		}
	}
	return c, nil
}

// readSetting reads a choice of the form NAME=VALUE.
func (s *Script) readSetting(wizard duel.ID, name, value string) (c choice, err error) {
	c.being = wizard
	if subject, field, ok := strings.Cut(name, "."); ok {
		if c.being, err = s.wizard(subject); err != nil {
			return c, err
		}
		name = "." + field
	}
	switch strings.ToLower(name) {
	case "l", "r":
		c.matter = ofSpell
		c.hand, _ = readHand(name)
		if c.value.Spells.Left.UnmarshalText([]byte(value)) != nil || c.value.Spells.Left == duel.NoSpell {
			err = fmt.Errorf("%.40q is not a spell", value)
		}
	case "bank":
		if c.matter = ofBank; !strings.EqualFold(value, "none") {
			c.value.Hand, err = readHand(value)
		}
	case "extend":
		c.matter = ofExtend
		c.value.Hand, err = readHand(value)
	case "element":
		c.matter = ofElement
		for element := range strings.SplitSeq(value, ",") {
			if c.value.Element.UnmarshalText([]byte(element+"-elemental")) != nil {
				return c, errors.New("the element must be fire or ice")
			}
			c.elements = append(c.elements, c.value.Element)
		}
	case "roll":
		c.matter = ofRoll
		c.value, err = readRoll(value)
	case ".hand":
		c.matter = ofHand
		c.value.Hand, err = readHand(value)
	case ".gesture":
		c.matter = ofGesture
		c.value.Gesture, err = readGesture(value)
	default:
		err = errNoChoice
	}
	return c, err
}

func readRoll(value string) (roll duel.Answer, err error) {
	if len(value) == 2 {
		roll.Hand, _ = readHand(value[:1])
		roll.Gesture, _ = readGesture(value[1:])
	}
	if roll.Hand == duel.NoHand || !slices.Contains(hands.ConfusedGestures[:], roll.Gesture) {
		return roll, errors.New("a roll is L or R, then one of C, D, F, P, S and W")
	}
	return roll, nil
}
