package plan

import (
	"spellcast/duel"
	"spellcast/internal/game/narrate"
)

// A releaseForm is the form for whether to release the banked spell.
type releaseForm struct {
	plan *Plan
	ask  duel.AskRelease
}

func (releaseForm) instruction() narrate.Phrase {
	return narrate.Text("Release your banked spell, or keep it")
}

func (f releaseForm) answer() duel.Answer { return duel.Answer{Release: f.plan.release} }

func (f releaseForm) addTo(plan *duel.Plan) { plan.Release = new(f.plan.release) }

func (f releaseForm) fields() []Field {
	field := picker[bool]{
		values:   []bool{false, true},
		current:  f.plan.release,
		describe: f.describe,
		set:      func(release bool) { f.plan.release = release },
	}.fill(handField(duel.NoHand))
	return []Field{field}
}

func (f releaseForm) describe(release bool) narrate.Phrase {
	if release {
		return narrate.Format("Release {}", narrate.Spell(f.ask.Spell))
	}
	return narrate.Format("Keep {}", narrate.Spell(f.ask.Spell))
}
