package threats

import (
	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
)

// An Intent is what a monster will do in the current set of gestures, if nobody interferes with it.
type Intent struct {
	// Victim is Nobody for an elemental, which hits everyone, and for a monster whose victim cannot be guessed.
	Victim duel.ID
	// TakesOrders is true if the monster's master can give it another victim.
	TakesOrders bool
}

// IntentOf returns a being's intent, as public facts show it. It returns false for a wizard, and for a monster that
// will not attack whatever its master orders.
func IntentOf(view *duel.View, monster *duel.Being) (Intent, bool) {
	if monster.Kind == duel.Wizard || view.Over || !views.Acts(view, monster.ID) {
		return Intent{}, false
	}
	roster, mindSpell := spells.RosterOf(view), hands.MindSpellIn(monster, view.Now().Turn).Spell
	if rulesets.Of(view).HasStandingVictims() {
		return standingIntent(roster, monster, mindSpell)
	}
	return askedIntent(roster, monster, mindSpell)
}

// askedIntent returns the intent of a monster whose master is asked for a victim in every turn.
func askedIntent(roster spells.Roster, monster *duel.Being, mindSpell duel.Spell) (Intent, bool) {
	switch {
	case mindSpell == duel.Paralysis:
		return Intent{}, false
	case monster.Kind.IsElemental(), mindSpell == duel.Confusion:
		return Intent{}, true
	case mindSpell == duel.Amnesia:
		return Intent{Victim: monster.Victim}, roster.IsAlive(monster.Victim)
	case !roster.IsAlive(monster.Master):
		return Intent{}, false
	default:
		return Intent{Victim: spells.UsualVictim(roster, monster.Master, monster.Victim), TakesOrders: true}, true
	}
}

// standingIntent returns the intent of a monster that keeps its victim until it gets another order. Every mind spell
// but Confusion holds such a monster back.
func standingIntent(roster spells.Roster, monster *duel.Being, mindSpell duel.Spell) (Intent, bool) {
	if mindSpell != duel.NoSpell || monster.Kind.IsElemental() {
		return Intent{}, mindSpell == duel.NoSpell || mindSpell == duel.Confusion
	}
	intent := Intent{TakesOrders: roster.IsAlive(monster.Master)}
	if roster.IsAlive(monster.StandingVictim) {
		intent.Victim = monster.StandingVictim
	}
	return intent, intent.TakesOrders || intent.Victim != duel.Nobody
}

// IsAgainstViewer reports whether a monster is an elemental or serves no wizard on the viewer's side. A monster that
// keeps a standing victim once its master is out is against that victim alone.
func IsAgainstViewer(view *duel.View, monster *duel.Being) bool {
	roster := spells.RosterOf(view)
	if rulesets.Of(view).HasStandingVictims() && !monster.Kind.IsElemental() && !roster.IsAlive(monster.Master) {
		return monster.StandingVictim == view.You
	}
	return !spells.AreAllies(roster, monster.Master, view.You)
}
