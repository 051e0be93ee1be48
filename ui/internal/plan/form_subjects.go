package plan

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
)

// An aimKey names one spell of one hand, so that changing the spell does not carry its subject along.
type aimKey struct {
	hand  duel.Hand
	spell duel.Spell
}

type subjectsForm struct {
	*Plan
	ask   duel.AskSubjects
	usual duel.Answer
}

func (subjectsForm) prompt() narrate.Phrase { return narrate.Text("Aim your spells") }

func (f subjectsForm) answer() duel.Answer {
	targets := slices.Clone(f.usual.Targets)
	for i, aim := range f.ask.Aims {
		if subject, ok := f.subjects[aimKey{aim.Hand, aim.Spell}]; ok && slices.Contains(aim.Legal, subject) {
			targets[i] = subject
		}
	}
	return duel.Answer{Targets: targets}
}

func (f subjectsForm) settled() bool {
	return !slices.ContainsFunc(f.ask.Aims, func(aim duel.Aim) bool {
		subject, chosen := f.subjects[aimKey{aim.Hand, aim.Spell}]
		seen := agreedTo(f.Plan, func(was duel.AskSubjects) bool {
			return slices.ContainsFunc(was.Aims, func(a duel.Aim) bool { return a.Hand == aim.Hand && a.Spell == aim.Spell })
		})
		return !seen || chosen && !slices.Contains(aim.Legal, subject)
	})
}

func (f subjectsForm) fields() (fields []Field) {
	for i, subject := range f.answer().Targets {
		aim := f.ask.Aims[i]
		field := f.aiming(HandKey(aim.Hand), handLabel(aim.Hand), Aim{
			From: f.view.You, To: subject, Spell: aim.Spell, Legal: aim.Legal,
			Set: func(id duel.ID) { f.subjects[aimKey{aim.Hand, aim.Spell}] = id },
		})
		field.Groups[0].Title = "Aim at"
		switch spell, name := narrate.Spell(aim.Spell), f.teller().Name(subject); {
		case spells.IsStorm(aim.Spell):
			field.Value, field.Groups = narrate.Format("{} on everyone", spell), nil
		case spells.IsSummons(aim.Spell):
			field.Value = narrate.Format("{} for {}", spell, name)
		case spells.Offensive(aim.Spell):
			field.Value = narrate.Format("{} at {}", spell, name)
		default:
			field.Value = narrate.Format("{} on {}", spell, name)
		}
		fields = append(fields, field)
	}
	return fields
}
