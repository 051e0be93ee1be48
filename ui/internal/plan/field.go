package plan

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
)

// A Field is one decision in the plan bar.
type Field struct {
	// Key is the same for the same decision, however the plan changes round it.
	Key   string
	Label string
	Value narrate.Phrase
	// Groups hold what else it could be. A field with none is only a remark.
	Groups []Group
	// Aim is not nil for a decision that points at a being.
	Aim *Aim
}

// A Group is the options for one part of a decision.
type Group struct {
	Title   string
	Options []Option
}

// An Option is one thing that a decision could be.
type Option struct {
	Label   narrate.Phrase
	Current bool
	Choose  func()
	// Being is the one that it names, and Gesture the gesture, if any.
	Being   duel.ID
	Gesture *duel.Gesture
}

// An Aim is a spell or a monster on its way to a being.
type Aim struct {
	From, To duel.ID
	// Spell is NoSpell for a monster's attack.
	Spell duel.Spell
	Legal []duel.ID
	Set   func(duel.ID)
}

// Fields returns the decisions on show. A hand's spell and its subject are one.
func (p *Plan) Fields() []Field {
	var all []Field
	for _, q := range p.shown() {
		for _, f := range p.formOf(q).fields() {
			i := slices.IndexFunc(all, func(had Field) bool { return had.Key == f.Key })
			if i < 0 {
				all = append(all, f)
				continue
			}
			f.Groups = append(all[i].Groups, f.Groups...)
			all[i] = f
		}
	}
	// A two-handed spell takes the left hand's field, and leaves the right no say.
	if slices.ContainsFunc(all, func(f Field) bool { return f.Label == handLabel(duel.BothHands) }) {
		all = slices.DeleteFunc(all, func(f Field) bool { return f.Key == HandKey(duel.Right) })
	}
	return all
}

// HandKey returns the key of the field for a hand's spell.
func HandKey(hand duel.Hand) string {
	if hand == duel.BothHands {
		hand = duel.Left
	}
	return "cast " + hand.String()
}

func handLabel(hand duel.Hand) string {
	return [...]string{duel.NoHand: "From the bank", duel.Left: "Left hand", duel.Right: "Right hand", duel.BothHands: "Both hands"}[hand]
}

// choice returns a field that picks one of some values.
func choice[T comparable](key, label string, values []T, current T, name func(T) narrate.Phrase, set func(T)) Field {
	var group Group
	for _, v := range values {
		group.Options = append(group.Options, Option{Label: name(v).Capitalised(), Current: v == current, Choose: func() { set(v) }})
	}
	return Field{Key: key, Label: label, Value: name(current).Capitalised(), Groups: []Group{group}}
}

// aiming returns a field that picks a being.
func (p *Plan) aiming(key, label string, aim Aim) Field {
	f := choice(key, label, aim.Legal, aim.To, p.teller().Name, aim.Set)
	for i, id := range aim.Legal {
		f.Groups[0].Options[i].Being = id
	}
	f.Aim = &aim
	return f
}

func strong(text string) narrate.Phrase {
	return narrate.Phrase{{Text: text, Style: narrate.SpellName}}
}
