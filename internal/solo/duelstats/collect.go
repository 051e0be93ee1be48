package duelstats

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/damage"
	"spellcast/internal/game/record"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
)

// Of returns the figures of a wizard in the record of a finished duel.
func Of(r *record.Record, wizard duel.ID) *Stats {
	c := NewCollector(wizard)
	for _, entry := range r.Entries {
		// An entry has no event if the record holds that again, for the viewers who were told of it later.
		if event := entry.Unredacted(); event != nil {
			c.Add(event)
		}
	}
	c.finish()
	return &c.stats
}

// A Collector gathers Stats from a duel's events.
type Collector struct {
	wizard duel.ID
	stats  Stats
	// view is the duel before the event that is being added.
	view   duel.View
	ledger damage.Ledger

	// damageInSet holds the damage that the wizard's side has done to each enemy wizard in the current set of gestures.
	damageInSet map[duel.ID]int
	// stormHits holds the hits that did damage in the current set of gestures.
	stormHits []duel.StormHit
}

// NewCollector returns a collector of a wizard's figures, which is ready for a duel's first event.
func NewCollector(wizard duel.ID) *Collector {
	return &Collector{wizard: wizard, damageInSet: map[duel.ID]int{}}
}

// Add enters the duel's next event.
func (c *Collector) Add(event duel.Event) {
	if len(c.view.Beings) > 0 {
		c.count(event)
	}
	_ = c.view.Apply(event) // The reader of a record and the client have both checked their events.
}

// SoFar returns the facts of a duel that is still going on. The figures of its end are zero.
func (c *Collector) SoFar() *Stats { return &c.stats }

func (c *Collector) note(kind Kind, spell duel.Spell) {
	c.stats.Facts = append(c.stats.Facts, Fact{Kind: kind, Spell: spell, Turn: c.view.Now().Turn})
}

// isEnemyWizard reports whether a being is a wizard who is not on the side of the collector's wizard.
func (c *Collector) isEnemyWizard(id duel.ID) bool {
	being := c.view.Being(id)
	return being != nil && being.Kind == duel.Wizard && !spells.AreAllies(spells.RosterOf(&c.view), c.wizard, id)
}

// masterOf returns the master of a monster, or Nobody for any other being.
func (c *Collector) masterOf(id duel.ID) duel.ID {
	if being := c.view.Being(id); being != nil {
		return being.Master
	}
	return duel.Nobody
}

func (c *Collector) count(event duel.Event) {
	c.ledger.Add(event, &c.view)
	if victim, amount := damage.Of(event); victim == c.wizard {
		c.stats.DamageTaken += amount
	}
	switch e := event.(type) {
	case duel.Cast:
		if e.Caster == c.wizard {
			c.addOwnCast(e)
		} else if e.Subject == c.wizard && c.isEnemyWizard(e.Caster) {
			c.addEnemyCast(e)
		}
	case duel.StormHit:
		if e.Damage > 0 {
			c.stormHits = append(c.stormHits, e)
		}
	case duel.Attacked:
		c.addAttack(e)
	case duel.MasterChanged:
		if e.Master == c.wizard && c.isEnemyWizard(c.masterOf(e.Monster)) {
			c.note(MonsterCharmed, duel.NoSpell)
		}
	case duel.Fell:
		if c.isEnemyWizard(c.masterOf(e.Being)) && c.view.Being(e.Being).State == duel.Alive {
			c.note(MonsterDestroyed, duel.NoSpell)
		}
	case duel.Disenchanted:
		if e.Subject == c.wizard && spells.IsSickness(e.Effect.Spell) && e.Cause.Spell() != duel.NoSpell {
			c.note(Cured, e.Effect.Spell)
		}
	case duel.TurnEnded:
		c.endSet()
	}
}

func (c *Collector) addOwnCast(cast duel.Cast) {
	hasWorked := cast.Failure == "" && !cast.Returned
	hasLanded := hasWorked && c.isEnemyWizard(cast.Subject)
	if hasLanded {
		c.damageInSet[cast.Subject] += cast.Damage
	}
	if cast.Spell == duel.Stab {
		return
	}
	c.note(Cast, cast.Spell)
	if hasWorked {
		c.note(Worked, cast.Spell)
	}
	if hasLanded {
		c.note(Landed, cast.Spell)
	}
	if hasWorked && cast.Released {
		c.note(Released, cast.Spell)
	}
	if hasWorked && cast.Permanent {
		c.note(MadePermanent, cast.Spell)
	}
}

// addEnemyCast adds a spell that an enemy has aimed at the wizard.
func (c *Collector) addEnemyCast(cast duel.Cast) {
	switch {
	case cast.Spell == duel.Stab:
	case cast.Returned:
		c.note(Returned, cast.Spell)
	case cast.Failure == "":
		c.note(Suffered, cast.Spell)
	default:
		c.note(Stopped, cast.Failure.Spell())
	}
}

func (c *Collector) addAttack(attack duel.Attacked) {
	if c.masterOf(attack.Monster) != c.wizard || !c.isEnemyWizard(attack.Victim) {
		return
	}
	c.damageInSet[attack.Victim] += attack.Damage
	for range attack.Damage {
		c.note(MonsterDamage, duel.NoSpell)
	}
}

// endSet adds what can be known only once a set of gestures is over.
func (c *Collector) endSet() {
	c.addStorm()
	for _, amount := range c.damageInSet {
		c.stats.MaxDamageInSet = max(c.stats.MaxDamageInSet, amount)
	}
	monsters := 0
	for _, being := range c.view.Beings {
		if being.Master == c.wizard && being.State == duel.Alive {
			monsters++
		}
	}
	c.stats.MaxMonsters = max(c.stats.MaxMonsters, monsters)
	clear(c.damageInSet)
	c.stormHits = nil
}

// addStorm adds the storm of the current set of gestures, if there was one. At most one kind of storm rages at a time.
func (c *Collector) addStorm() {
	if len(c.stormHits) == 0 {
		return
	}
	storm := c.stormHits[0].Storm
	isOwn := slices.ContainsFunc(c.view.Casts, func(cast duel.Cast) bool {
		return cast.Caster == c.wizard && cast.Spell == storm && cast.Failure == ""
	})
	var hurtWizard, hurtEnemy bool
	for _, hit := range c.stormHits {
		hurtWizard = hurtWizard || hit.Victim == c.wizard
		if isOwn && c.isEnemyWizard(hit.Victim) {
			hurtEnemy = true
			c.damageInSet[hit.Victim] += hit.Damage
		}
	}
	if hurtWizard {
		c.note(Suffered, storm)
	}
	if hurtEnemy {
		c.note(Landed, storm)
	}
	if hurtEnemy && !hurtWizard {
		c.note(Sheltered, storm)
	}
}

// finish adds the figures that come from the end of the duel.
func (c *Collector) finish() {
	stats, view := &c.stats, &c.view
	stats.Won = slices.Contains(view.Winners, c.wizard)
	stats.Drawn = len(view.Winners) == 0
	stats.Turns = view.Now().Turn
	stats.StartingHP = rulesets.Of(view).StartingHP(duel.Wizard)
	for _, wizard := range view.Wizards() {
		switch {
		case wizard.ID == c.wizard:
			stats.HP = wizard.HP
		case c.isEnemyWizard(wizard.ID):
			stats.Enemies++
		default:
			stats.Allies++
		}
	}
	for _, fall := range c.ledger.Falls() {
		if c.isEnemyWizard(fall.Wizard) && fall.Forcing.Spell != duel.NoSpell {
			stats.Facts = append(stats.Facts, Fact{Kind: ForcedSurrender, Spell: fall.Forcing.Spell, Turn: fall.Turn})
		}
	}
}
