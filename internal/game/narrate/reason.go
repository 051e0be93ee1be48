package narrate

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/spells"
)

// Reason says what a move of the viewer's is good for, such as "Stops Red's giant, and heads for Fireball".
func (t Narrator) Reason(made duel.Gestures, shots []spells.AimedSpell) Phrase {
	if hands.Surrenders(made) {
		return Text("Surrenders")
	}
	var clauses []Phrase
	var casting duel.Hand
	for _, shot := range shots {
		clause := t.purpose(shot)
		if clause != nil && !slices.ContainsFunc(clauses, func(had Phrase) bool { return had.String() == clause.String() }) {
			clauses, casting = append(clauses, clause), casting|shot.Hand
		}
	}
	if len(clauses) < 2 {
		clauses = append(clauses, t.heading(made, casting)...)
	}
	switch len(clauses) {
	case 0:
		return Text("Does nothing")
	case 1:
		return clauses[0].Capitalised()
	}
	if first, second := clauses[0], clauses[1]; len(first) == 2 && len(second) == 2 && first[0] == second[0] {
		return Format("{} and {}", first, second[1:]).Capitalised() // they have one verb
	}
	return Format("{}, and {}", clauses[0], clauses[1]).Capitalised()
}

// heading says what the hands that cast nothing of note are on their way to, in one clause or none.
func (t Narrator) heading(made duel.Gestures, casting duel.Hand) []Phrase {
	after := hands.StateOf(t.View, t.View.You).After(made)
	var goals []duel.Spell
	for hand := duel.Left; hand <= duel.Right; hand++ {
		prospects := slices.DeleteFunc(after.Prospects(hand), func(p hands.Prospect) bool { return slices.Contains(goals, p.Spell) })
		if best := hands.MostUrgent(prospects, 1); len(best) > 0 && !casting.Includes(hand) {
			goals = append(goals, best[0].Spell)
		}
	}
	switch len(goals) {
	case 0:
		return nil
	case 1:
		return []Phrase{Format("heads for {}", Spell(goals[0]))}
	default:
		return []Phrase{Format("heads for {} and {}", Spell(goals[0]), Spell(goals[1]))}
	}
}

// purpose says what one spell does, or returns nil for a Shield that has nothing to stop.
func (t Narrator) purpose(shot spells.AimedSpell) Phrase {
	spell, subject := Spell(shot.Spell), t.View.Being(shot.Subject)
	if defence := t.defence(shot); defence != nil || shot.Spell == duel.Shield {
		return defence
	}
	switch damage, name := spells.Damage(shot.Spell), t.Name(shot.Subject); {
	case spells.Hostile(shot.Spell) && subject == nil:
		return Format("wastes {}", spell)
	case damage > 0 && shot.Subject == t.View.You && !spells.IsStorm(shot.Spell):
		return Format("hits you with your own {}", spell)
	case subject == nil, spells.IsSummons(shot.Spell), subject.ID == t.View.You:
		return Format("casts {}", spell)
	case shot.Spell == duel.FingerOfDeath, damage >= subject.HP:
		return Format("can kill {} with {}", name, spell)
	case shot.Spell == duel.Stab:
		return Format("stabs {}", name)
	case damage > 0:
		return Format("hits {} with {}", name, spell)
	case shot.Spell == duel.CharmMonster && subject.Kind != duel.Wizard:
		return Format("takes over {}", name)
	case shot.Spell == duel.Paralysis && subject.Kind != duel.Wizard:
		return Format("holds back {}", name)
	case shot.Spell == duel.RemoveEnchantment && subject.Kind != duel.Wizard:
		return Format("destroys {}", name)
	case subject.Kind == duel.Wizard && (spells.IsMind(shot.Spell) || shot.Spell == duel.AntiSpell):
		if _, spoilt := t.threat(subject.ID, func(p hands.Prospect) bool { return len(p.Needs()) > 1 && p.Made >= 2 }); spoilt != duel.NoSpell {
			return Format("upsets {} with {}", Spell(spoilt), spell)
		}
	}
	return Format("casts {} at {}", spell, t.Name(shot.Subject))
}

// defence says what a spell guards against, or returns nil if nothing that it would stop is coming.
func (t Narrator) defence(shot spells.AimedSpell) Phrase {
	coming := func(verb string, stops func(duel.Spell) bool) Phrase {
		enemy, spell := t.threat(duel.Nobody, func(p hands.Prospect) bool { return len(p.Needs()) == 1 && stops(p.Spell) })
		if spell == duel.NoSpell {
			return nil
		}
		return Format(verb+" {} {}", t.Possessive(enemy), Spell(spell))
	}
	switch s := shot.Spell; {
	case s == duel.CounterSpell && shot.Subject.IsWizard() && shot.Subject != t.View.You:
		return coming("counters", func(s duel.Spell) bool { return !spells.Offensive(s) && s != duel.Shield })
	case s == duel.MagicMirror:
		return coming("returns", spells.Hostile)
	case spells.IsMind(s) && shot.Subject == t.View.You:
		return coming("cancels", spells.IsMind)
	case s == duel.CounterSpell || s == duel.DispelMagic:
		counters := func(other duel.Spell) bool {
			return spells.Hostile(other) && other != duel.Missile && (other != duel.FingerOfDeath || s == duel.DispelMagic) || spells.IsStorm(other)
		}
		if clause := coming("counters", counters); clause != nil {
			return clause
		}
	case s != duel.Shield && s != duel.Protection:
		return nil
	}
	if shot.Subject != t.View.You {
		return Format("shields {}", t.Name(shot.Subject))
	} else if brute := t.brute(); brute != duel.Nobody {
		return Format("stops {}", t.Name(brute))
	}
	return coming("stops", func(s duel.Spell) bool { return s == duel.Missile || spells.IsSummons(s) })
}

// threat returns the weightiest spell that fits, of those that an enemy has begun, and whose it is. Nobody stands for any enemy.
func (t Narrator) threat(from duel.ID, fits func(hands.Prospect) bool) (enemy duel.ID, worst duel.Spell) {
	for _, id := range spells.Enemies(spells.RosterOf(t.View), t.View.You) {
		if !id.IsWizard() || from != duel.Nobody && id != from {
			continue
		}
		hands := hands.StateOf(t.View, id)
		for _, p := range slices.Concat(hands.Prospects(duel.Left), hands.Prospects(duel.Right)) {
			if !p.Possible && fits(p) && (worst == duel.NoSpell || spells.Weight(p.Spell) > spells.Weight(worst)) {
				enemy, worst = id, p.Spell
			}
		}
	}
	return enemy, worst
}

// brute returns the strongest monster that is against the viewer, or Nobody.
func (t Narrator) brute() (strongest duel.ID) {
	strength := 0
	for _, id := range spells.Enemies(spells.RosterOf(t.View), t.View.You) {
		if kind := t.View.Being(id).Kind; kind != duel.Wizard && kind.MaxHP() > strength {
			strongest, strength = id, kind.MaxHP()
		}
	}
	return strongest
}
