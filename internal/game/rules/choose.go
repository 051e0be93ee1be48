package rules

import (
	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// askChoice leads one wizard through step 2. It gives each topic, from the
// given one on, its usual answer, and stops at the first where he has a say.
func (g *Game) askChoice(id duel.ID, from topic) {
	for t := from; t <= onSubjects; t++ {
		if g.proposeChoice(id, t) {
			g.prompt(id, t, 0)
			return
		}
	}
}

func (g *Game) proposeChoice(id duel.ID, t topic) (asked bool) {
	w := g.wizard(id)
	c := &w.choice
	switch t {
	case onSpells:
		c.spells = c.offer.Usual()
		return c.offer != spells.Offer{}
	case onRelease:
		return w.bank != duel.NoSpell
	case onBank, onExtend:
		return g.proposeClaim(id, t)
	default:
		return g.castChosen(id)
	}
}

func (g *Game) proposeClaim(id duel.ID, t topic) (asked bool) {
	var claim spells.Claim
	switch c := &g.wizard(id).choice; {
	case g.being(id).enchantments == 0:
	case t == onBank:
		claim = g.bankClaim(id)
		c.banked = claim.Usual
	default:
		claim = g.extendClaim(id)
		c.extended = claim.Usual
	}
	return claim.MustAsk
}

func (g *Game) bankClaim(id duel.ID) spells.Claim {
	if !g.under(g.being(id), duel.DelayedEffect) {
		return spells.Claim{}
	}
	return spells.BankClaim(g.wizard(id).choice.spells, g.under(g.being(id), duel.Permanency))
}

func (g *Game) extendClaim(id duel.ID) spells.Claim {
	if !g.under(g.being(id), duel.Permanency) {
		return spells.Claim{}
	}
	c := &g.wizard(id).choice
	return spells.ExtendClaim(spells.Without(c.spells, c.banked))
}

// castChosen turns a wizard's choice into casts at their usual subjects, and reports whether there are any.
func (g *Game) castChosen(id duel.ID) bool {
	w, before := g.wizard(id), len(g.casts)
	add := func(s duel.Spell, hand duel.Hand) {
		g.casts = append(g.casts, cast{})
		c := &g.casts[len(g.casts)-1] // filling it in place is much quicker than copying it in
		c.spell, c.hand, c.caster, c.subject = s, hand, id, spells.UsualSubject(g.roster(), id, s)
		c.permanent, c.phase, c.witnesses = hand.Includes(w.choice.extended), g.phase, w.choice.witnesses
	}
	chosen := spells.Without(w.choice.spells, w.choice.banked)
	for hand := duel.Left; hand <= duel.Right; hand++ {
		if casting := spells.CastingHands(chosen, hand); casting != duel.NoHand {
			add(chosen.Of(hand), casting)
		}
	}
	if w.choice.release {
		add(w.bank, duel.NoHand)
	}
	return len(g.casts) > before
}

// aimedNow reports whether a cast is one that the wizard is aiming in this set, and not one held from a haste turn.
func (g *Game) aimedNow(c *cast, wizard duel.ID) bool {
	return c.caster == wizard && c.phase == g.phase
}

func (g *Game) choiceQuestion(p Prompt) (duel.Ask, duel.Answer) {
	w := g.wizard(p.Wizard)
	switch p.topic {
	case onSpells:
		return w.choice.offer.Ask(), duel.Answer{Spells: w.choice.spells}
	case onRelease:
		return duel.AskRelease{Spell: w.bank}, duel.Answer{}
	case onBank:
		claim := g.bankClaim(p.Wizard)
		return duel.AskBank{Spells: claim.Spells, OrExtend: claim.OrExtend}, duel.Answer{Hand: claim.Usual}
	case onExtend:
		claim := g.extendClaim(p.Wizard)
		return duel.AskExtend{Spells: claim.Spells}, duel.Answer{Hand: claim.Usual}
	default:
		var ask duel.AskSubjects
		var usual duel.Answer
		for c := range g.pending {
			if g.aimedNow(c, p.Wizard) {
				ask.Aims = append(ask.Aims, duel.Aim{Spell: c.spell, Hand: c.hand, Legal: spells.Subjects(g.roster(), c.spell)})
				usual.Targets = append(usual.Targets, c.subject)
			}
		}
		return ask, usual
	}
}

// choose takes a legal answer to a question of step 2.
func (g *Game) choose(p Prompt, a duel.Answer) {
	choice := &g.wizard(p.Wizard).choice
	switch p.topic {
	case onSpells:
		choice.spells = a.Spells
	case onRelease:
		choice.release = a.Release
	case onBank:
		choice.banked = a.Hand
	case onExtend:
		choice.extended = a.Hand
	default:
		targets := a.Targets
		for c := range g.pending {
			if g.aimedNow(c, p.Wizard) {
				c.subject, targets = targets[0], targets[1:]
			}
		}
	}
}

// commitChoice spends what a wizard's choice uses up. A release comes before the banking.
func (g *Game) commitChoice(b *being, w *wizard) {
	c := &w.choice
	w.spentLightning = w.spentLightning || c.spells.Left == duel.QuickLightning
	if c.release {
		w.bank = duel.NoSpell
		hold(g, duel.BankEmptied{Wizard: b.id, Cause: duel.CauseUsed}, b.id, everyone)
	}
	if c.banked != duel.NoHand {
		w.bank = c.spells.Of(c.banked)
		hold(g, duel.Banked{Wizard: b.id, Spell: w.bank}, b.id, only(b.id))
		hold(g, b.dropSpan(duel.DelayedEffect, duel.CauseUsed), b.id, everyone)
	}
	if c.extended != duel.NoHand {
		hold(g, b.dropSpan(duel.Permanency, duel.CauseUsed), b.id, everyone)
	}
}
