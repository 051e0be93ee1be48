package rules

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/spells"
)

// LogEvents switches events on in a game that came from [FromView] or [Game.CopyFrom].
func (g *Game) LogEvents() {
	if g.log == nil {
		g.log = &eventLog{}
	}
}

// FromViewWithEvents is like [FromView] with the [KnownSecrets], for a game whose events are to be applied to the view.
// It logs even those of a set that asks no question, as a stopped turn of an elemental does.
func FromViewWithEvents(v *duel.View, dice Dice) *Game {
	g := rebuild(v, KnownSecrets(v))
	restoreHasteTurn(g, v)
	g.SetDice(dice)
	g.LogEvents()
	g.Advance()
	return g
}

// restoreHasteTurn notes who has surrendered in the view's previous set, if that was a haste turn whose spells are
// held. It also lets those who saw a wizard's gestures be told which hand cast his held spells.
func restoreHasteTurn(g *Game, v *duel.View) {
	previous := len(v.Turns) - 2
	if previous < 0 || !g.rules.HoldsSpellsIn(v.Turns[previous].Phase) {
		return
	}
	for i, wizard := range v.Wizards() {
		if n := len(wizard.Moves); n > 0 && wizard.Moves[n-1].Set == previous {
			g.roster.wizards[i].surrendering = hands.IsSurrender(wizard.Moves[n-1].Gestures)
		}
	}
	for i := range g.casts {
		g.casts[i].witnesses = viewersWhoSee(g, g.roster.being(g.casts[i].caster))
	}
}

// FromViewAtAttacks is like [FromView], for a view in whose current set the spells have landed. The game goes on from
// the monsters' attacks, at the next [Game.Advance]. No wizard's secrets may have held spells. Only
// the classic rules ask anything at that point.
func FromViewAtAttacks(v *duel.View, secrets []Secrets) *Game {
	g := FromView(v, secrets)
	g.prompts = nil
	g.steps = stepsFromAttacks
	restoreStorm(g, v.Casts)
	return g
}

// restoreStorm notes the damage from a storm that has landed in the current set, which a view does not keep.
func restoreStorm(g *Game, landed []duel.Cast) {
	at := slices.IndexFunc(landed, func(c duel.Cast) bool { return spells.IsStorm(c.Spell) && c.Failure == "" })
	if at < 0 {
		return
	}
	g.storm = landed[at].Spell
	for _, c := range landed {
		subject := c.Subject
		if c.Returned {
			subject = c.Caster
		}
		switch {
		case c.Spell == duel.CounterSpell && c.Failure == "":
			g.roster.being(subject).tally.hasCounterSpell = true
		case c.Spell == duel.Fireball && c.Failure == duel.Because(duel.IceStorm):
			g.roster.being(subject).tally.hitByFireball = true
		}
	}
	for b := range g.roster.living {
		hitWithStorm(g, b)
	}
}
