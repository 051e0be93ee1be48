package anim

import (
	"math"
	"slices"

	"spellcast/duel"
	"spellcast/ui/internal/scene"
)

// A LaneState holds everything that the timeline changes in a wizard's lane. The lane looks the same for as long as its
// LaneState is the same, so a Moment serves as the key of a cache.
type LaneState struct {
	hp        int
	hasFallen bool
	// flipRemaining is the sum, over the wizard's sets of gestures, of the fraction that each has still to turn over.
	flipRemaining float64
}

// LaneState returns the present state of a wizard's lane.
func (t *Timeline) LaneState(wizard *duel.Being) LaneState {
	life, _ := t.Life(wizard)
	moment := LaneState{hp: t.HP(wizard), hasFallen: life == 0}
	for _, a := range t.animations {
		if e, ok := a.event.(duel.Gestured); ok && e.Wizard == wizard.ID {
			moment.flipRemaining += 1 - progress(t.elapsed, a.start, flipTime)
		}
	}
	return moment
}

// Flip returns how far the tiles of a wizard's gestures in one set have turned over, from 0 (hidden) to 1 (shown).
func (t *Timeline) Flip(wizard duel.ID, set int) float64 {
	for _, a := range t.animations {
		if e, ok := a.event.(duel.Gestured); ok && e.Wizard == wizard && a.set == set {
			return progress(t.elapsed, a.start, flipTime)
		}
	}
	return 1
}

// HP returns the hit points to show for a being, which leave out any change whose impact is still to come.
func (t *Timeline) HP(being *duel.Being) int {
	for _, a := range t.animations {
		if e, ok := a.event.(duel.HealthChanged); ok && e.Being == being.ID && t.elapsed < a.impact {
			return a.hpBefore
		}
	}
	if t.IsPlaying() && t.elapsed < t.lastHitOn(being.ID) {
		return being.HP
	}
	return t.unreckonedHP(being)
}

// SetInterimHP sets the hit points to show for a being in mid-turn, once the spells so far have been seen to land.
func (t *Timeline) SetInterimHP(being duel.ID, hp int) {
	if t.interimHP == nil {
		t.interimHP = map[duel.ID]int{}
	}
	t.interimHP[being] = hp
}

// EndInterimHP undoes [Timeline.SetInterimHP] for all beings. Call it once their hit points have been reckoned.
func (t *Timeline) EndInterimHP() { clear(t.interimHP) }

// unreckonedHP returns a being's interim hit points if it has any, and otherwise those of the view.
func (t *Timeline) unreckonedHP(being *duel.Being) int {
	if hp, isSet := t.interimHP[being.ID]; isSet {
		return hp
	}
	return being.HP
}

// Effects returns the effects to show on a being. A new effect appears at its impact, and one that has ended stays
// until a little after its impact.
func (t *Timeline) Effects(being *duel.Being) []duel.Effect {
	effects := slices.Clone(being.Effects)
	// Undo the changes that are not yet due, the latest first.
	for _, a := range slices.Backward(t.animations) {
		switch e := a.event.(type) {
		case duel.Enchanted:
			if e.Subject == being.ID && t.elapsed < a.impact {
				effects = slices.DeleteFunc(effects, func(effect duel.Effect) bool { return effect == e.Effect })
			}
		case duel.Disenchanted:
			if e.Subject == being.ID && t.elapsed < a.impact+landingTime/2 {
				effects = append(effects, e.Effect)
			}
		}
	}
	return effects
}

// Life returns how alive a being should look, from 0 to 1, as it fades in on being summoned or raised and fades out
// on falling. isChanging is true until the being has faded in or, if it falls, until the timeline ends.
func (t *Timeline) Life(being *duel.Being) (life float64, isChanging bool) {
	const fadeTime = landingTime * 0.7
	for _, a := range t.animations {
		faded := progress(t.elapsed, a.start, fadeTime)
		switch e := a.event.(type) {
		case duel.Summoned:
			if e.Monster == being.ID && faded < 1 {
				return faded, true
			}
		case duel.Rose:
			if e.Being == being.ID && faded < 1 {
				return faded, true
			}
		case duel.Fell:
			if e.Being == being.ID {
				return 1 - faded, true
			}
		}
	}
	if being.State == duel.Alive {
		return 1, false
	}
	return 0, false
}

// Offset returns the offset at which to draw a being, as it lunges at a victim or shakes after being hurt. A lunge
// takes precedence.
func (t *Timeline) Offset(being duel.ID, places Places) (dx, dy float64) {
	for _, a := range t.animations {
		if attack, ok := a.event.(duel.Attacked); ok && attack.Monster == being {
			elapsed := progress(t.elapsed, a.start, 2*lungeTime)
			if offset, isLunging := lungeOffset(places[being], places[attack.Victim], elapsed); isLunging {
				return offset.X, offset.Y
			}
		}
		result := outcomeOf(a.event)
		shaken := progress(t.elapsed, a.impact, landingTime/2)
		if result.being == being && result.hpChange < 0 && shaken > 0 && shaken < 1 {
			dx = math.Sin(shaken*5*math.Pi) * (1 - shaken) * places[being].W / 18
		}
	}
	return dx, 0
}

// lungeOffset returns how far a monster is from its place, as elapsed runs from 0 to 1 over its lunge at a victim and
// its return. isLunging is false outside that time, and if there is nowhere to lunge to.
func lungeOffset(monster, victim scene.Rect, elapsed float64) (offset scene.Point, isLunging bool) {
	from, to := monster.Centre(), victim.Centre()
	distance := math.Hypot(to.X-from.X, to.Y-from.Y)
	extension := 1 - math.Abs(2*elapsed-1) // 0 at either end of the lunge, and 1 at the impact
	if victim.Empty() || extension == 0 || distance == 0 {
		return scene.Point{}, false
	}
	// The monster stops short of the victim's centre, but always goes at least a fifth of the way.
	fraction := extension * extension * max(0.2, 1-victim.W*0.7/distance)
	return scene.Point{X: (to.X - from.X) * fraction, Y: (to.Y - from.Y) * fraction}, true
}
