package narrate

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/spells"
)

// maxClauses is the most clauses that a reason has.
const maxClauses = 2

// ExplainMove says what a move by the viewer is good for, such as "Stops Red's giant, and heads for Fireball".
// The move consists of the gestures that the hands make and the spells that are cast with them.
func (n Narrator) ExplainMove(made duel.Gestures, cast []spells.AimedSpell) Phrase {
	if hands.IsSurrender(made) {
		return Text("Surrenders")
	}
	clauses := moveExplainer{Narrator: n}.clauses(made, cast)
	switch len(clauses) {
	case 0:
		return Text("Does nothing")
	case 1:
		return clauses[0].Capitalised()
	default:
		return joinClauses(clauses[0], clauses[1]).Capitalised()
	}
}

// joinClauses joins two clauses with "and". If each is the same verb followed by one name, the verb is not repeated,
// as in "casts Protection and Summon Goblin".
func joinClauses(first, second Phrase) Phrase {
	if len(first) == 2 && len(second) == 2 && first[0] == second[0] {
		return Format("{} and {}", first, second[1:])
	}
	return Format("{}, and {}", first, second)
}

// A moveExplainer writes the clauses of a [Narrator.Reason]. Each clause begins with a verb in lower case.
type moveExplainer struct {
	Narrator
}

// clauses returns a clause for each spell that is worth mentioning, without repeats. If that leaves room, it adds a
// clause for what the remaining hands are heading for.
func (x moveExplainer) clauses(made duel.Gestures, cast []spells.AimedSpell) []Phrase {
	var clauses []Phrase
	var explained duel.Hand
	for _, aimed := range cast {
		clause := x.spellClause(aimed)
		isRepeat := slices.ContainsFunc(clauses, func(other Phrase) bool { return other.String() == clause.String() })
		if clause != nil && !isRepeat {
			clauses = append(clauses, clause)
			explained |= aimed.Hand
		}
	}
	if len(clauses) < maxClauses {
		if clause := x.goalClause(made, explained); clause != nil {
			clauses = append(clauses, clause)
		}
	}
	return clauses
}

// goalClause names the most urgent spell that each hand is on its way to, leaving out the hands that other clauses
// have explained. It returns nil if there is no such spell.
func (x moveExplainer) goalClause(made duel.Gestures, explained duel.Hand) Phrase {
	after := hands.StateOf(x.View, x.View.You).After(made)
	var goals []duel.Spell
	isNamed := func(p hands.Prospect) bool { return slices.Contains(goals, p.Spell) }
	for hand := duel.Left; hand <= duel.Right; hand++ {
		if explained.Includes(hand) {
			continue
		}
		prospects := slices.DeleteFunc(after.Prospects(hand), isNamed)
		if best := hands.MostUrgent(prospects, 1); len(best) > 0 {
			goals = append(goals, best[0].Spell)
		}
	}
	switch len(goals) {
	case 0:
		return nil
	case 1:
		return Format("heads for {}", Spell(goals[0]))
	default:
		return Format("heads for {} and {}", Spell(goals[0]), Spell(goals[1]))
	}
}

// spellClause says what one spell achieves. It returns nil for a Shield that has nothing to stop.
func (x moveExplainer) spellClause(aimed spells.AimedSpell) Phrase {
	if clause := x.defenceClause(aimed); clause != nil {
		return clause
	}
	if aimed.Spell == duel.Shield {
		return nil
	}
	subject := x.View.Being(aimed.Subject)
	isAtViewer := aimed.Subject == x.View.You
	switch {
	case subject == nil && spells.IsReflectable(aimed.Spell):
		return Format("wastes {}", Spell(aimed.Spell))
	case isAtViewer && spells.Damage(aimed.Spell) > 0 && !spells.IsStorm(aimed.Spell):
		return Format("hits you with your own {}", Spell(aimed.Spell))
	case subject == nil || isAtViewer || spells.IsSummons(aimed.Spell):
		return Format("casts {}", Spell(aimed.Spell))
	default:
		return x.subjectClause(aimed.Spell, subject)
	}
}

// subjectClause says what a spell does to a subject other than the viewer.
func (x moveExplainer) subjectClause(spell duel.Spell, subject *duel.Being) Phrase {
	name := x.Name(subject.ID)
	damage := spells.Damage(spell)
	isMonster := subject.Kind != duel.Wizard
	switch {
	case spell == duel.FingerOfDeath || damage >= subject.HP:
		return Format("can kill {} with {}", name, Spell(spell))
	case spell == duel.Stab:
		return Format("stabs {}", name)
	case damage > 0:
		return Format("hits {} with {}", name, Spell(spell))
	case isMonster && spell == duel.CharmMonster:
		return Format("takes over {}", name)
	case isMonster && spell == duel.Paralysis:
		return Format("holds back {}", name)
	case isMonster && spell == duel.RemoveEnchantment:
		return Format("destroys {}", name)
	case !isMonster && (spells.IsMind(spell) || spell == duel.AntiSpell):
		if _, spoilt := worstThreat(x.View, subject.ID, isWorthInterrupting); spoilt != duel.NoSpell {
			return Format("upsets {} with {}", Spell(spoilt), Spell(spell))
		}
	}
	return Format("casts {} at {}", Spell(spell), name)
}

// isWorthInterrupting reports whether a spell is well under way, and yet too far off to be finished in this turn.
func isWorthInterrupting(p hands.Prospect) bool { return p.Made >= 2 && len(p.Needs()) > 1 }

// defenceClause says what a spell guards against. It returns nil if the spell is no defence, or if nothing that it
// would stop is coming.
func (x moveExplainer) defenceClause(aimed spells.AimedSpell) Phrase {
	spell := aimed.Spell
	isAtViewer := aimed.Subject == x.View.You
	switch {
	case spell == duel.CounterSpell && aimed.Subject.IsWizard() && !isAtViewer:
		// A Counter-spell on another wizard cancels the spells that a wizard casts on himself.
		return x.threatClause("counters", func(threat duel.Spell) bool {
			return !spells.IsOffensive(threat) && threat != duel.Shield
		})
	case spell == duel.MagicMirror:
		return x.threatClause("returns", spells.IsReflectable)
	case spells.IsMind(spell) && isAtViewer:
		return x.threatClause("cancels", spells.IsMind)
	case spell == duel.CounterSpell || spell == duel.DispelMagic:
		clause := x.threatClause("counters", func(threat duel.Spell) bool { return countersAttack(spell, threat) })
		if clause != nil {
			return clause
		}
		return x.shieldClause(aimed.Subject) // Both spells are shields too.
	case spell == duel.Shield || spell == duel.Protection:
		return x.shieldClause(aimed.Subject)
	default:
		return nil
	}
}

// countersAttack reports whether a defence, which is Counter-spell or Dispel Magic, stops an attack that a mere
// shield would not.
func countersAttack(defence, attack duel.Spell) bool {
	switch attack {
	case duel.Missile:
		return false
	case duel.FingerOfDeath:
		return defence == duel.DispelMagic
	default:
		return spells.IsReflectable(attack) || spells.IsStorm(attack)
	}
}

// shieldClause says what a shield on the subject achieves. It returns nil if the subject is the viewer and there is
// nothing for the shield to stop.
func (x moveExplainer) shieldClause(subject duel.ID) Phrase {
	if subject != x.View.You {
		return Format("shields {}", x.Name(subject))
	}
	if monster := strongestEnemyMonster(x.View); monster != duel.Nobody {
		return Format("stops {}", x.Name(monster))
	}
	return x.threatClause("stops", func(threat duel.Spell) bool {
		return threat == duel.Missile || spells.IsSummons(threat)
	})
}

// threatClause returns a clause such as "counters Red's Fireball" for the worst spell that an enemy can finish with
// the next gesture and that isStopped accepts. It returns nil if there is no such spell.
func (x moveExplainer) threatClause(verb string, isStopped func(duel.Spell) bool) Phrase {
	enemy, spell := worstThreat(x.View, anyEnemy, func(p hands.Prospect) bool {
		return len(p.Needs()) == 1 && isStopped(p.Spell)
	})
	if spell == duel.NoSpell {
		return nil
	}
	return Format(verb+" {} {}", x.Possessive(enemy), Spell(spell))
}
