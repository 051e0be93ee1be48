package search

import (
	"cmp"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/spells"
)

// rolls is how many ways Confusion can fall.
const rolls = 2 * len(hands.ConfusedGestures)

// A crew carries out each wizard's move, and settles by rule of thumb what a move leaves open.
// It answers the referee in a search, and so what is imagined there is what the bot really does.
type crew struct {
	judge *judge
	game  *rules.Game
	foes  [duel.MaxWizards + 1]duel.ID
	moves [duel.MaxWizards + 1]move
	roll  int
	// blows are those that have been aimed in this set, so that two are not spent where one kills.
	blows []blow
}

type blow struct {
	by, at  duel.ID
	damage  int
	byBeast bool
}

// foeOf returns the enemy whom a wizard fights: the next in seat order, unless another is much weaker. It is Nobody if there is none.
func foeOf(g *rules.Game, wizard duel.ID) duel.ID {
	foe, least, handicap := duel.Nobody, 0, 0
	for i := range g.Wizards() {
		id := duel.ID((int(wizard)+i)%g.Wizards() + 1)
		f := g.Being(id)
		if f.State() != duel.Alive || g.Allies(wizard, id) {
			continue
		}
		toughness := f.HP() + handicap
		if f.Under(duel.Invisibility) {
			toughness += 10
		}
		if foe == duel.Nobody || toughness < least {
			foe, least = id, toughness
		}
		handicap = 4
	}
	return foe
}

func (c *crew) Gestures(wizard duel.ID) duel.Gestures { return c.moves[wizard].gestures }

func (c *crew) Confusion(duel.ID) (duel.Hand, duel.Gesture) {
	roll := c.roll
	c.roll = (c.roll*c.roll/2 + 7) % rolls // in case another is confused too
	return duel.Left + duel.Hand(roll%2), hands.ConfusedGestures[roll/2]
}

func (c *crew) CharmedGesture(charmer duel.ID) duel.Gesture {
	if c.moves[charmer].trap {
		return duel.Palm
	}
	return duel.Nothing
}

func (c *crew) Spells(wizard duel.ID, offer spells.Offer) spells.Pair {
	m := &c.moves[wizard]
	return offer.Fill(spells.Pair{Left: m.left.spell, Right: m.right.spell})
}

func (c *crew) Release(wizard duel.ID) bool { return c.moves[wizard].release.spell != duel.NoSpell }

func (*crew) Claim(claim spells.Claim) duel.Hand {
	if claim.OrExtend {
		return duel.NoHand
	}
	return claim.StrongerHand()
}

func (c *crew) Subject(caster duel.ID, s duel.Spell, hand duel.Hand) duel.ID {
	m := &c.moves[caster]
	meant := [...]use{duel.NoHand: m.release, duel.Left: m.left, duel.Right: m.right, duel.BothHands: m.left}[hand]
	if meant.spell != s { // a mind spell has moved the hand
		meant.aim = aimsOf[s][0]
	}
	subject := c.find(caster, s, meant.aim)
	c.blows = append(c.blows, blow{caster, subject, spells.Damage(s), false})
	return subject
}

func (c *crew) find(caster duel.ID, s duel.Spell, a aim) duel.ID {
	switch a {
	case atSelf:
		return caster
	case atFoe:
		return c.foes[caster]
	case atNobody:
		return duel.Nobody
	default:
	}
	for id := duel.ID(1); a == atFallen && int(id) <= c.game.Wizards(); id++ {
		if c.game.Being(id).State() == duel.Dead && c.game.Allies(caster, id) {
			return id
		}
	}
	best, bestScore := duel.Nobody, 0
	for m := range c.game.Monsters {
		if !c.fits(caster, a, m) {
			continue
		}
		score := m.Kind().MaxHP()
		if left := c.left(caster, m, false); a != atFallen && left <= 0 {
			score = 1
		} else if spells.Damage(s) >= left {
			score += 10
		}
		if score > bestScore {
			best, bestScore = m.ID(), score
		}
	}
	return best
}

func (c *crew) fits(caster duel.ID, a aim, m rules.BeingRef) bool {
	switch {
	case m.State() != duel.Alive:
		return m.State() == duel.Dead && a == atFallen
	case m.Kind().IsElemental():
		return a == atElemental
	case m.Master() == caster:
		return a == atPet
	default:
		return a == atBrute && !c.game.Allies(caster, m.Master())
	}
}

// left returns a being's hit points, less the blows that one wizard has aimed at it in this step.
func (c *crew) left(by duel.ID, f rules.BeingRef, byBeast bool) int {
	hp := f.HP()
	for _, b := range c.blows {
		if b.by == by && b.at == f.ID() && b.byBeast == byBeast {
			hp -= b.damage
		}
	}
	return hp
}

// edge says how much better an elemental of that kind is for a wizard than for his foe.
func (c *crew) edge(wizard duel.ID, kind duel.Kind) (edge int) {
	resistance := duel.ResistHeat
	if kind == duel.IceElemental {
		resistance = duel.ResistCold
	}
	me, foe := c.game.Being(wizard), c.game.Being(cmp.Or(c.foes[wizard], wizard))
	if me.Under(resistance) {
		edge += 20
	}
	if foe.Under(resistance) {
		edge -= 20
	}
	return edge + me.HP() - foe.HP()
}

func (c *crew) Element(wizard duel.ID) duel.Kind {
	for m := range c.game.Monsters {
		if m.State() == duel.Alive && m.Kind().IsElemental() && c.edge(wizard, m.Kind()) < 0 {
			return duel.FireElemental + duel.IceElemental - m.Kind() // the two destroy each other
		}
	}
	if c.edge(wizard, duel.IceElemental) > c.edge(wizard, duel.FireElemental) {
		return duel.IceElemental
	}
	return duel.FireElemental
}

// Hand binds the one that leaves the judge thinking the better of the caster's chances.
func (c *crew) Hand(caster duel.ID, s duel.Spell, subject duel.ID) duel.Hand {
	var bound, other stance
	bound.read(c.game, subject)
	friendly := c.game.Allies(caster, subject)
	if friendly {
		caster = cmp.Or(c.foes[subject], caster)
	}
	other.read(c.game, caster)
	other.binding = hands.Binding{}
	lead := func(hand duel.Hand) float64 {
		bound.binding = hands.Binding{Spell: s, Hand: hand}
		return c.judge.lead(&other, &bound)
	}
	if lead(duel.Right) > lead(duel.Left) != friendly {
		return duel.Right
	}
	return duel.Left
}

// slain is what killing a monster is worth, in a wizard's hit points for each point of its strength.
const slain = 2.2

func (c *crew) Victim(master, monster duel.ID) duel.ID {
	g, pack := c.game, 0
	for m := range g.Monsters {
		if m.Master() == master && m.State() == duel.Alive {
			pack += m.Kind().MaxHP()
		}
	}
	strength := g.Being(monster).Kind().MaxHP()
	best, bestScore := c.foes[master], 0.0
	consider := func(f rules.BeingRef, wound, kill float64) {
		left := c.left(master, f, true)
		score := wound * float64(strength)
		if pack >= f.HP() {
			score = max(score, kill*min(1, float64(strength)/float64(left)))
		}
		if f.State() == duel.Alive && left > 0 && !f.SafeFromMonsters() && score > bestScore {
			best, bestScore = f.ID(), score
		}
	}
	for id := duel.ID(1); int(id) <= g.Wizards(); id++ {
		if id == c.foes[master] {
			consider(g.Being(id), 1, 1000)
		} else if !g.Allies(master, id) {
			consider(g.Being(id), 0.9, 1000)
		}
	}
	for m := range g.Monsters {
		if c.fits(master, atBrute, m) || c.fits(master, atElemental, m) && c.edge(master, m.Kind()) < 0 {
			consider(m, 0.8, slain*float64(m.Kind().MaxHP()))
		}
	}
	c.blows = append(c.blows, blow{master, best, strength, true})
	return best
}
