package plan

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
)

// An aimKey identifies one spell of one hand, so that a subject chosen for one spell does not pass to another.
type aimKey struct {
	hand  duel.Hand
	spell duel.Spell
}

func keyOfAim(aim duel.Aim) aimKey { return aimKey{hand: aim.Hand, spell: aim.Spell} }

// A subjectsForm is the form for where each spell goes.
type subjectsForm struct {
	plan  *Plan
	ask   duel.AskSubjects
	usual duel.Answer
}

func (subjectsForm) instruction() narrate.Phrase { return narrate.Text("Aim your spells") }

// answer gives each spell the subject that the player chose if that is legal, and otherwise the usual subject.
func (f subjectsForm) answer() duel.Answer {
	targets := slices.Clone(f.usual.Targets)
	for i, aim := range f.ask.Aims {
		if subject, ok := f.plan.subjects[keyOfAim(aim)]; ok && slices.Contains(aim.Legal, subject.Being) {
			targets[i] = subject.Being
		}
	}
	return duel.Answer{Targets: targets}
}

func (f subjectsForm) addTo(plan *duel.Plan) {
	plan.Subjects = nil
	for i, subject := range f.answer().Targets {
		aim := f.ask.Aims[i]
		plan.Subjects = append(plan.Subjects, duel.PlannedSubject{Spell: aim.Spell, Hand: aim.Hand, Subject: subject})
	}
}

func (f subjectsForm) fields() []Field {
	var fields []Field
	for i, subject := range f.answer().Targets {
		fields = append(fields, f.subjectField(f.ask.Aims[i], subject))
	}
	return fields
}

// subjectField returns the field for one spell and its planned subject. A storm has no subject to choose.
func (f subjectsForm) subjectField(aim duel.Aim, subject duel.ID) Field {
	narrator := f.plan.player.narrator()
	field := withAim(handField(aim.Hand), Aim{
		From:  duel.Target{Being: f.plan.player.id()},
		To:    duel.Target{Being: subject},
		Spell: aim.Spell,
		Legal: targetsOf(aim.Legal),
		Set:   func(target duel.Target) { f.plan.subjects[keyOfAim(aim)] = target },
	}, narrator)
	field.Groups[0].Title = "Aim at"
	if spells.IsStorm(aim.Spell) {
		field.Groups = nil
	}
	field.Value = describeAimedSpell(aim.Spell, narrator.Name(subject))
	return field
}

// describeAimedSpell names a spell together with its subject, as in "Missile at Red".
func describeAimedSpell(s duel.Spell, subject narrate.Phrase) narrate.Phrase {
	switch {
	case spells.IsStorm(s):
		return narrate.Format("{} on everyone", narrate.Spell(s))
	case spells.IsSummons(s):
		return narrate.Format("{} for {}", narrate.Spell(s), subject)
	case spells.IsOffensive(s):
		return narrate.Format("{} at {}", narrate.Spell(s), subject)
	default:
		return narrate.Format("{} on {}", narrate.Spell(s), subject)
	}
}
