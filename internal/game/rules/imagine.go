package rules

import (
	"cmp"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
)

// Secrets is what the referee knows of a wizard, and a View may not say.
type Secrets struct {
	Hands          hands.Prefixes
	Last           duel.Gestures
	Bank           duel.Spell
	SpentLightning bool
	// Bound is the hand that Paralysis or Charm Person holds, and Held what he cast in this turn's haste turn.
	Bound duel.Hand
	Held  spells.Pair
}

// FromView returns a silent game that stands where a view does, with the first questions of the
// current set of gestures open. It takes each wizard's secrets, in seat order. What has landed
// in this set is there to be read, but only a game in which nothing has can be played on.
func FromView(v *duel.View, secrets []Secrets) *Game {
	now := v.Now()
	g := &Game{scalars: scalars{limit: cmp.Or(v.Limit, DefaultLimit), turn: now.Turn, phase: now.Phase, steps: wholeTurn}}
	if g.limit = max(g.limit, g.turn); now.Phase == duel.HasteTurn {
		g.steps = hasteTurn
	}
	for _, seen := range v.Beings {
		g.beings = append(g.beings, being{
			id: seen.ID, kind: seen.Kind, state: seen.State, hp: seen.HP, acts: views.Acts(v, seen.ID),
			master: seen.Master, victim: seen.Victim, habit: seen.Victim,
		})
	}
	for i, s := range secrets {
		g.wizards = append(g.wizards, wizard{team: v.Beings[i].Team, hands: s.Hands, last: s.Last, bank: s.Bank, spentLightning: s.SpentLightning})
	}
	for i := range v.Beings {
		for _, effect := range v.Beings[i].Effects {
			g.imagineEffect(v, &g.beings[i], effect, secrets)
		}
	}
	for i, s := range secrets {
		g.imagineHeld(duel.ID(i+1), s.Held)
	}
	for _, c := range v.Casts {
		g.imagineLanded(c)
	}
	g.Advance()
	return g
}

func (g *Game) imagineEffect(v *duel.View, b *being, e duel.Effect, secrets []Secrets) {
	switch {
	case spells.IsMind(e.Spell):
		g.imagineMind(v, b, e, secrets)
	case e.Spell < duel.Protection || e.Spell > duel.Permanency:
	case e.Permanent:
		b.setSpan(e.Spell, span{int32(e.From), forever})
	default:
		b.setSpan(e.Spell, span{int32(e.From), int32(cmp.Or(e.Until, g.turn+1))})
	}
}

func (g *Game) imagineMind(v *duel.View, b *being, e duel.Effect, secrets []Secrets) {
	m := mind{spell: e.Spell, permanent: e.Permanent, from: e.From, cast: e.From - 1}
	if b.kind == duel.Wizard && spells.BindsHand(e.Spell) {
		m.hand = cmp.Or(e.Hand, secrets[b.id-1].Bound, duel.Left)
		// Only the subject and the caster are told the hand.
		if m.caster = v.You; e.Hand == duel.NoHand || b.id == v.You || !g.lives(v.You) {
			m.caster = cmp.Or(spells.NextOpponent(g.roster(), b.id), b.id)
		}
	}
	switch {
	case e.Permanent:
		if b.kind == duel.Wizard && e.From < g.turn {
			if first := hands.BindingOf(v, v.Being(b.id), e); first.Gesture != duel.Unseen {
				m.hand, m.gesture, m.fixed = first.Hand, first.Gesture, true
			}
		}
		b.minds[lasting] = m
	case e.From > g.turn:
		b.minds[nextTurn] = m
	case e.From == g.turn:
		b.minds[thisTurn] = m
	}
	if m.spell == duel.Paralysis && b.kind == duel.Wizard && g.phase == duel.StoppedTurn && e.ActiveIn(g.turn) {
		g.wizard(b.id).paralysed = m.hand
	}
}

func (g *Game) imagineHeld(id duel.ID, chosen spells.Pair) {
	for hand := duel.Left; hand <= duel.Right; hand++ {
		if casting, s := spells.CastingHands(chosen, hand), chosen.Of(hand); casting != duel.NoHand {
			g.casts = append(g.casts, cast{spell: s, hand: casting, caster: id, subject: spells.UsualSubject(g.roster(), id, s), phase: duel.HasteTurn})
		}
	}
}

func (g *Game) imagineLanded(c duel.Cast) {
	if c.Returned {
		c.Subject = c.Caster
	}
	if c.Failure != "" || c.Subject == duel.Nobody {
		return
	}
	subject := g.being(c.Subject)
	subject.fate.damage += c.Damage
	subject.fate.healing += c.Healing
	switch {
	case c.Spell == duel.Shield, c.Spell == duel.CounterSpell:
		subject.fate.shield = c.Spell
	case c.Spell == duel.DispelMagic:
		subject.fate.shield = c.Spell
		for monster := range g.Monsters {
			monster.b.fate.doom = c.Spell
		}
	case c.Spell == duel.FingerOfDeath, c.Spell == duel.RemoveEnchantment && subject.kind != duel.Wizard:
		subject.fate.doom = c.Spell
	}
}
