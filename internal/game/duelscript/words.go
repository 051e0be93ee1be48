package duelscript

import (
	"errors"
	"fmt"
	"strings"

	"spellcast/duel"
)

const (
	// idleCell stands in place of the gestures of a wizard who makes none.
	idleCell = "."
	// elementalSuffix turns an element, such as "ice", into the name of a [duel.Kind].
	elementalSuffix = "-elemental"
)

// parseGestures parses the left and the right hand's gestures, such as "SW".
func parseGestures(word string) (duel.Gestures, error) {
	letters := []rune(word)
	if len(letters) != 2 {
		return duel.Gestures{}, fmt.Errorf("%.40q is not two gestures, such as SW or P-", word)
	}
	left, err := parseGesture(string(letters[0]))
	if err != nil {
		return duel.Gestures{}, err
	}
	right, err := parseGesture(string(letters[1]))
	if err != nil {
		return duel.Gestures{}, err
	}
	return duel.Gestures{Left: left, Right: right}, nil
}

// formatGestures is the inverse of parseGestures.
func formatGestures(gestures duel.Gestures) string {
	return gestures.Left.String() + gestures.Right.String()
}

// parseGesture parses one gesture's letter. A stab may be written ">" as well as "K".
func parseGesture(letter string) (duel.Gesture, error) {
	if letter == ">" {
		return duel.Knife, nil
	}
	var gesture duel.Gesture
	if err := gesture.UnmarshalText([]byte(letter)); err != nil || gesture == duel.Unseen {
		return duel.Nothing, fmt.Errorf("%.40q is not a gesture: use F, P, S, W, D, C, K or -", letter)
	}
	return gesture, nil
}

// parseHand parses "L" or "R", in either letter case.
func parseHand(letter string) (duel.Hand, error) {
	switch strings.ToLower(letter) {
	case "l":
		return duel.Left, nil
	case "r":
		return duel.Right, nil
	default:
		return duel.NoHand, errors.New("the hand must be L or R")
	}
}

// formatHand returns "L", "R" or "none". The notation files a two-handed spell under the left hand.
func formatHand(hand duel.Hand) string {
	switch hand {
	case duel.NoHand:
		return "none"
	case duel.Right:
		return "R"
	default:
		return "L"
	}
}

// parseSpell parses a spell's ID, such as "summon-goblin".
func parseSpell(id string) (duel.Spell, error) {
	var spell duel.Spell
	if err := spell.UnmarshalText([]byte(id)); err != nil || spell == duel.NoSpell {
		return duel.NoSpell, fmt.Errorf("%.40q is not a spell", id)
	}
	return spell, nil
}
