package damage

import (
	"cmp"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
)

// A Tally keeps what has happened to each being so far in the current set of gestures. A [duel.View] shows hit points
// only as they were last reckoned, at the end of a set. The zero Tally is ready for a first event.
type Tally struct {
	beings map[duel.ID]pending
}

// pending is what has happened to one being since the last reckoning.
type pending struct {
	// change is the healing less the damage.
	change int
	// maxHP is the most hit points that the being can be healed to. It is 0 until a spell heals the being.
	maxHP int
	// shield was cast in this set of gestures, and carriedShield lasts from an earlier set.
	shield, carriedShield duel.Spell
	// deadlySickness holds the Disease and the Poison that kill a monster in this reckoning, unless they are ended.
	deadlySickness spells.Set
	// isDoomed says that the being falls in the reckoning, whatever its hit points.
	isDoomed bool
}

// Add enters an event. The view may or may not include the event yet.
func (t *Tally) Add(event duel.Event, view *duel.View) {
	switch e := event.(type) {
	case duel.Started, duel.TurnEnded:
		t.beings = nil
	case duel.HealthChanged:
		t.update(e.Being, func(p *pending) { p.change = 0 })
	case duel.Fell:
		delete(t.beings, e.Being)
	case duel.CarriedOver:
		t.update(e.Being, func(p *pending) { p.carriedShield = e.Shield })
	case duel.Disenchanted:
		t.update(e.Subject, func(p *pending) { p.deadlySickness &^= spells.SetOf(e.Effect.Spell) })
	case duel.Cast:
		t.addCast(e, view)
	case duel.StormHit, duel.Attacked:
		victim, amount := Of(event)
		t.update(victim, func(p *pending) { p.change -= amount })
	}
}

func (t *Tally) addCast(cast duel.Cast, view *duel.View) {
	if cast.Spell == duel.DispelMagic { // Even a Dispel Magic that misses dooms every monster, and ends old shields.
		for _, being := range view.Beings {
			t.update(being.ID, func(p *pending) {
				p.isDoomed = p.isDoomed || being.Kind != duel.Wizard
				p.carriedShield = duel.NoSpell
			})
		}
	}
	subject, rules := reachedBy(cast), rulesets.Of(view)
	if cast.Failure != "" || view.Being(subject) == nil {
		return
	}
	t.update(subject, func(p *pending) {
		p.change += cast.Healing - cast.Damage
		if cast.Healing > 0 {
			p.maxHP = rules.MaxHP(view.Being(subject).Kind)
		}
		switch {
		case cast.Spell == duel.Shield, cast.Spell == duel.CounterSpell, cast.Spell == duel.DispelMagic:
			p.shield = cast.Spell
		case cast.Spell == duel.FingerOfDeath, cast.Spell == duel.RemoveEnchantment && !subject.IsWizard():
			p.isDoomed = true
		case spells.IsSickness(cast.Spell) && !subject.IsWizard() && rules.SicknessKillsMonsters():
			p.deadlySickness |= spells.SetOf(cast.Spell)
		}
	})
}

func (t *Tally) update(being duel.ID, change func(*pending)) {
	if t.beings == nil {
		t.beings = map[duel.ID]pending{}
	}
	p := t.beings[being]
	change(&p)
	t.beings[being] = p
}

// HP returns the hit points that a being will have if nothing more happens to it in this set.
func (t *Tally) HP(being *duel.Being) int {
	p := t.beings[being.ID]
	if p.isDoomed || p.deadlySickness != 0 {
		return 0
	}
	return max(0, min(cmp.Or(p.maxHP, being.HP), being.HP+p.change))
}

// Shield returns the Shield, Counter-spell or Dispel Magic that shields a being in this set, or NoSpell.
func (t *Tally) Shield(being duel.ID) duel.Spell {
	p := t.beings[being]
	return cmp.Or(p.shield, p.carriedShield)
}
