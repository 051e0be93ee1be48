package plan

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
)

// A Field is one decision in the plan bar.
type Field struct {
	// Key identifies the decision. It stays the same however the rest of the plan changes.
	Key string
	// Label names the decision, such as "Left hand".
	Label string
	// Value describes what is planned at present.
	Value narrate.Phrase
	// Groups hold the options that the player can choose from. A field with none only gives information.
	Groups []Group
	// Aim is not nil if the decision points at a being.
	Aim *Aim
	// IsLabelOptional says that Value can be understood without Label.
	IsLabelOptional bool
	// IsMinor marks a decision that only an expert needs, and that is kept in a menu instead of in the bar.
	IsMinor bool
	// IsRequired marks an order that takes effect even if the player overlooks it, and that he sees nowhere else.
	IsRequired bool
	// IsLastChance marks the field of an enchantment that takes nothing, and runs out after this turn.
	IsLastChance bool

	// takesBothHands marks the field of a two-handed spell.
	takesBothHands bool
}

// A Group is the options for one part of a decision, such as a hand's spell or that spell's subject.
type Group struct {
	Title   string
	Options []Option
}

// An Option is one value that the player can give to a decision.
type Option struct {
	Label narrate.Phrase
	// Current says that this option is the one planned at present.
	Current bool
	// Choose puts this option into the plan.
	Choose func()
	// Target is the being or the hand that the option names, or else nobody.
	Target duel.Target
	// Gesture is the gesture that the option names, or nil.
	Gesture *duel.Gesture
}

// An Aim is a planned spell or monster attack, and the being or the hand that it points at.
type Aim struct {
	// From is the caster or the monster, and To is the subject or the victim.
	From, To duel.Target
	// Spell is NoSpell for a monster's attack.
	Spell duel.Spell
	// Legal lists the values that To may take. It is empty, and Set is nil, if the target was fixed earlier.
	Legal []duel.Target
	// Set changes the plan so that it aims at another target.
	Set func(duel.Target)
}

// Fields returns the decisions on show. Where several questions have a field with the same key, as a hand's
// gesture, spell and subject do, they are merged: the latest gives the value, and the options add up.
func (p *Plan) Fields() []Field {
	var fields []Field
	for _, q := range p.shownQuestions() {
		for _, field := range newForm(p, q).fields() {
			i := slices.IndexFunc(fields, func(earlier Field) bool { return earlier.Key == field.Key })
			if i < 0 {
				fields = append(fields, field)
				continue
			}
			field.Groups = append(fields[i].Groups, field.Groups...)
			fields[i] = field
		}
	}
	// A two-handed spell uses the left hand's field, and leaves the right hand nothing to decide.
	if slices.ContainsFunc(fields, func(f Field) bool { return f.takesBothHands }) {
		fields = slices.DeleteFunc(fields, func(f Field) bool { return f.Key == HandKey(duel.Right) })
	}
	return fields
}

// HandKey returns the key of the field for a hand's spell. BothHands shares
// the left hand's key, and NoHand stands for the banked spell.
func HandKey(hand duel.Hand) string {
	if hand == duel.BothHands {
		hand = duel.Left
	}
	return "cast " + hand.String()
}

var handLabels = [...]string{
	duel.NoHand:    "From the bank",
	duel.Left:      "Left hand",
	duel.Right:     "Right hand",
	duel.BothHands: "Both hands",
}

// handField returns the field for a hand's spell, with no value or options yet.
func handField(hand duel.Hand) Field {
	return Field{Key: HandKey(hand), Label: handLabels[hand], takesBothHands: hand == duel.BothHands}
}

// A picker describes a decision that picks one of several values.
type picker[T comparable] struct {
	// title is the title of the group of options. It may be empty.
	title   string
	values  []T
	current T
	// describe returns the text for a value.
	describe func(T) narrate.Phrase
	// set puts a value into the plan.
	set func(T)
}

// fill returns the field with the picker's current value, and with one group that has an option for each value.
func (p picker[T]) fill(field Field) Field {
	group := Group{Title: p.title}
	for _, value := range p.values {
		group.Options = append(group.Options, Option{
			Label:   p.describe(value).Capitalised(),
			Current: value == p.current,
			Choose:  func() { p.set(value) },
		})
	}
	field.Value = p.describe(p.current).Capitalised()
	field.Groups = []Group{group}
	return field
}

// withAim returns the field with an aim, and with one group that has an option for each legal target.
func withAim(field Field, aim Aim, narrator narrate.Narrator) Field {
	describe := func(target duel.Target) narrate.Phrase { return describeTarget(narrator, target) }
	field = picker[duel.Target]{values: aim.Legal, current: aim.To, describe: describe, set: aim.Set}.fill(field)
	for i, target := range aim.Legal {
		field.Groups[0].Options[i].Target = target
	}
	field.Aim = &aim
	field.IsLabelOptional = aim.Spell != duel.NoSpell
	return field
}

// describeTarget names a being, or says whose hand's monster is meant.
func describeTarget(narrator narrate.Narrator, target duel.Target) narrate.Phrase {
	if target.Hand == duel.NoHand {
		return narrator.Name(target.Being)
	}
	return narrate.Format("what {} "+target.Hand.String()+" hand summons", narrator.Possessive(target.Being))
}

// targetsOf returns the targets that stand for some beings.
func targetsOf(beings []duel.ID) []duel.Target {
	targets := make([]duel.Target, len(beings))
	for i, id := range beings {
		targets[i].Being = id
	}
	return targets
}

// emphasised returns text in the style of a spell's name.
func emphasised(text string) narrate.Phrase {
	return narrate.Phrase{{Text: text, Style: narrate.SpellName}}
}
