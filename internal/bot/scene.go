package bot

import (
	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/spells"
)

// A scene is what the apprentice makes of a position. Worth is in hit points, roughly.
type scene struct {
	*apprentice
	turn int
	me   duel.Being
	// foe is the wizard that it fights, and brute the strongest monster against it. Either may have no ID.
	foe, brute duel.Being
	// blows is the harm coming in this turn that a shield stops, and curses that which only a Counter-spell does.
	blows, curses float64
	// menace is the weight of the worst spell that an enemy is two or three gestures from.
	menace float64
	// caution scales the worth of all defence against blows.
	caution float64
}

// alarm is the hit points at which it begins to think a goblin worth killing.
const alarm = 5

func survey(view *duel.View, a *apprentice) *scene {
	roster := spells.RosterOf(view)
	s := &scene{apprentice: a, turn: view.Now().Turn, me: *view.Being(view.You)}
	if foe := view.Being(spells.NextOpponent(roster, view.You)); foe != nil {
		s.foe = *foe
	}
	if view.Now().Phase == duel.StoppedTurn {
		return s // nothing is coming
	}
	for _, id := range spells.Enemies(roster, view.You) {
		switch b := view.Being(id); {
		case b.Kind == duel.Wizard:
			s.watch(b, hands.StateOf(view, id))
		case b.Kind.IsElemental():
			s.blows += float64(b.Kind.MaxHP())
		default:
			s.blows += float64(b.Kind.MaxHP())
			if b.Kind > max(s.brute.Kind, duel.Goblin) || b.Kind == duel.Goblin && s.brute.ID == duel.Nobody && s.me.HP <= alarm {
				s.brute = *b
			}
		}
	}
	if s.me.Under(duel.Protection, s.turn) {
		s.blows = 0
	}
	return s
}

// watch adds what an enemy wizard's hands can finish.
func (s *scene) watch(enemy *duel.Being, hands hands.State) {
	for hand := duel.Left; hand <= duel.Right; hand++ {
		var blow, curse float64
		for _, p := range hands.Prospects(hand) {
			weight := float64(spells.Weight(p.Spell))
			switch {
			case p.Possible, s.taste[p.Spell] == 0, hand != watched(enemy):
			case len(p.Needs()) > 1:
				if len(p.Needs()) <= 3 && p.Made >= 3 {
					s.menace = max(s.menace, weight)
				}
			case p.Spell == duel.Missile:
				blow = max(blow, 1)
			case spells.IsSummons(p.Spell):
				blow = max(blow, float64(min(3, p.Spell-duel.SummonGoblin+1)))
			case spells.Hostile(p.Spell):
				curse = max(curse, weight*0.7)
			}
		}
		s.blows, s.curses = s.blows+blow, s.curses+curse
	}
}

// worth returns what a spell gains if it is cast now.
func (s *scene) worth(spell duel.Spell) float64 {
	if s.taste[spell] == 0 {
		return 0
	}
	blows := s.blows
	if blows >= float64(s.me.HP) {
		blows += 10
	}
	blows *= s.caution
	switch spell {
	case duel.Shield:
		return blows * 1.2
	case duel.Protection:
		return blows*1.2 + s.laterWorth(spell)
	case duel.CounterSpell:
		return blows*1.2 + s.curses + s.laterWorth(spell)/2
	case duel.MagicMirror:
		return s.curses * 1.5
	case duel.Missile, duel.Stab:
		if s.subject(spell) == s.foe.ID && s.foe.Under(duel.Protection, s.turn) {
			return 0
		}
	default:
	}
	return s.laterWorth(spell)
}

// laterWorth returns what a spell is likely to gain in a few turns, when today's threats are past.
func (s *scene) laterWorth(spell duel.Spell) float64 {
	return s.plainWorth(spell) * s.taste[spell]
}

func (s *scene) plainWorth(spell duel.Spell) float64 {
	brute, wounds := float64(s.brute.Kind.MaxHP()), float64(duel.Wizard.MaxHP()-s.me.HP)
	if s.brute.ID == duel.Nobody {
		brute = 0
	}
	switch spell {
	case duel.NoSpell, duel.Shield, duel.MagicMirror:
		return 0
	case duel.Stab:
		return 0.3
	case duel.SummonGoblin, duel.SummonOgre:
		return 2.2 * float64(spell-duel.SummonGoblin+1)
	case duel.CureLightWounds:
		return min(wounds, 1)
	case duel.CharmMonster:
		return brute * 3
	case duel.Protection:
		return (0.5 + brute) * s.caution
	case duel.CounterSpell:
		return 0.5 + s.menace/2
	case duel.Amnesia, duel.Confusion, duel.Paralysis, duel.Fear, duel.AntiSpell:
		return 1.2 + s.menace/2
	default:
		if damage := spells.Damage(spell); damage >= s.foe.HP {
			return 12
		} else if damage > 0 {
			return float64(damage)
		}
		return 0.4
	}
}

// subject returns where a spell is best aimed, which may not be legal.
func (s *scene) subject(spell duel.Spell) duel.ID {
	damage := spells.Damage(spell)
	switch {
	case spell == duel.CharmMonster:
		return s.brute.ID
	case s.brute.ID != duel.Nobody && damage >= s.brute.HP && damage < s.foe.HP && damage <= 2*s.brute.Kind.MaxHP():
		return s.brute.ID
	case spells.Offensive(spell):
		return s.foe.ID
	default:
		return s.me.ID
	}
}

// bestSpells returns the best legal choice from an offer, and its worth.
func (s *scene) bestSpells(offer spells.Offer) (spells.Pair, float64) {
	best := offer.Usual()
	bestWorth := s.pairWorth(best)
	for _, left := range append(offer.Of(duel.Left).List(), duel.NoSpell) {
		for _, right := range append(offer.Right.List(), duel.NoSpell) {
			spells := offer.Fill(spells.Pair{Left: left, Right: right})
			if worth := s.pairWorth(spells); worth > bestWorth {
				best, bestWorth = spells, worth
			}
		}
	}
	return best, bestWorth
}

// guards are the spells that shield their subject.
var guards = spells.SetOf(duel.Shield, duel.Protection, duel.CounterSpell, duel.DispelMagic)

func (s *scene) pairWorth(chosen spells.Pair) float64 {
	left, right := s.worth(chosen.Left), s.worth(chosen.Right)
	switch {
	case spells.TwoHanded(chosen.Left):
		return left
	case spells.IsMind(chosen.Left) && spells.IsMind(chosen.Right):
		return 0 // they would cancel
	case guards.Has(chosen.Left) && guards.Has(chosen.Right):
		return max(left, right)
	case chosen.Left == duel.CounterSpell && !spells.Offensive(chosen.Right):
		return left // it would cancel the other
	case chosen.Right == duel.CounterSpell && !spells.Offensive(chosen.Left):
		return right
	default:
		return left + right
	}
}
