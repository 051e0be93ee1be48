package advice

import (
	"iter"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/damage"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
)

// An outcome is what the referee reported when it played a line.
type outcome struct {
	line    Line
	entries []rules.Entry
}

func newOutcome(line Line, game *rules.Game) outcome {
	return outcome{line: line, entries: game.TakeEntries()}
}

// eventsOf yields the outcome's events of one type, with nothing hidden.
func eventsOf[E duel.Event](o outcome) iter.Seq[E] {
	return func(yield func(E) bool) {
		for _, entry := range o.entries {
			if event, ok := entry.Unredacted().(E); ok && !yield(event) {
				return
			}
		}
	}
}

// findEvent returns the outcome's first event of one type that matches, and reports whether there is any.
func findEvent[E duel.Event](o outcome, matches func(E) bool) (event E, found bool) {
	for event := range eventsOf[E](o) {
		if matches(event) {
			return event, true
		}
	}
	return event, false
}

// view returns the viewer's view at the end of the outcome.
func (o outcome) view() *duel.View {
	view := views.Clone(o.line.View)
	for _, entry := range o.entries {
		if event := entry.SeenBy(view.You); event != nil {
			_ = view.Apply(event) // It cannot fail: the game was built from this view.
		}
	}
	return view
}

// ownCast returns the event for a spell of the viewer's first move, and reports whether he cast that spell.
func (o outcome) ownCast(aimed spells.AimedSpell) (duel.Cast, bool) {
	view := o.line.View
	return findEvent(o, func(c duel.Cast) bool {
		isFromFirstMove := c.Held == holdsSpellsNow(view)
		return c.Caster == view.You && c.Spell == aimed.Spell && c.Hand == aimed.Hand && isFromFirstMove
	})
}

// castBy returns the event for a wizard's cast of a spell, and reports whether there is one. It ignores a cast that
// was thrown away.
func (o outcome) castBy(wizard duel.ID, spell duel.Spell) (duel.Cast, bool) {
	return findEvent(o, func(c duel.Cast) bool {
		return c.Caster == wizard && c.Spell == spell && c.Failure != duel.CauseNoSubject
	})
}

// hasWorked reports whether a cast did what its caster meant it to. A storm has to reach the viewer.
func (o outcome) hasWorked(cast duel.Cast) bool {
	if spells.IsStorm(cast.Spell) {
		return o.stormDamage() > 0
	}
	return cast.Failure == "" && !cast.Returned
}

// stormDamage returns the damage that storms did to the viewer.
func (o outcome) stormDamage() int {
	sum := 0
	for hit := range eventsOf[duel.StormHit](o) {
		if hit.Victim == o.line.View.You {
			sum += hit.Damage
		}
	}
	return sum
}

// damageTaken returns all the damage that the viewer took, before any healing.
func (o outcome) damageTaken() int {
	sum := 0
	for event := range eventsOf[duel.Event](o) {
		if victim, amount := damage.Of(event); victim == o.line.View.You {
			sum += amount
		}
	}
	return sum
}

// damageBy returns the damage that some monsters did to a victim.
func (o outcome) damageBy(monsters []duel.ID, victim duel.ID) int {
	sum := 0
	for attack := range eventsOf[duel.Attacked](o) {
		if attack.Victim == victim && slices.Contains(monsters, attack.Monster) {
			sum += attack.Damage
		}
	}
	return sum
}

// attacksOnce reports whether the monster of an order made just one attack, on the order's victim, and of its own will.
// Neither target may be a hand.
func (o outcome) attacksOnce(order duel.VictimOrder) bool {
	attacks := slices.Collect(eventsOf[duel.Attacked](o))
	attacks = slices.DeleteFunc(attacks, func(a duel.Attacked) bool { return a.Monster != order.Monster.Being })
	return len(attacks) == 1 && attacks[0].Victim == order.Victim.Being && attacks[0].Driven == duel.NoSpell
}

// resolve returns the being that a target stands for. For a hand, that is the first monster that it summoned, or
// Nobody.
func (o outcome) resolve(target duel.Target) duel.ID {
	if target.Hand == duel.NoHand {
		return target.Being
	}
	var latest duel.Cast // A monster appears straight after the event for its summons.
	for event := range eventsOf[duel.Event](o) {
		switch e := event.(type) {
		case duel.Cast:
			latest = e
		case duel.Summoned:
			if latest.Caster == target.Being && latest.Hand == target.Hand {
				return e.Monster
			}
		}
	}
	return duel.Nobody
}

// fall returns the event in which a being left the duel, and reports whether it did.
func (o outcome) fall(being duel.ID) (duel.Fell, bool) {
	return findEvent(o, func(fell duel.Fell) bool { return fell.Being == being })
}

// isFatalTo reports whether a being died.
func (o outcome) isFatalTo(being duel.ID) bool {
	fell, hasFallen := o.fall(being)
	return hasFallen && fell.State == duel.Dead
}
