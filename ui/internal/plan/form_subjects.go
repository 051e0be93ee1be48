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

	spellName, subjectName := narrate.Spell(aim.Spell), narrator.Name(subject)
	switch {
	case spells.IsStorm(aim.Spell):
		field.Value = narrate.Format("{} on everyone", spellName)
		field.Groups = nil
	case spells.IsSummons(aim.Spell):
		field.Value = narrate.Format("{} for {}", spellName, subjectName)
	case spells.IsOffensive(aim.Spell):
		field.Value = narrate.Format("{} at {}", spellName, subjectName)
	default:
		field.Value = narrate.Format("{} on {}", spellName, subjectName)
	}
	return field
}
