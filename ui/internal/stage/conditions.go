package stage

import (
	"cmp"
	"math"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/media/art"
	"spellcast/ui/internal/anim"
	"spellcast/ui/internal/scene"
)

// shownEffects returns a being's effects, even those that work only from the next turn, but for any that the current
// set of gestures suspends.
func shownEffects(view *duel.View, being *duel.Being) []duel.Effect {
	isSuspended := func(e duel.Effect) bool { return rulesets.Of(view).Suspends(e.Spell, view.Now().Phase) }
	return slices.DeleteFunc(anim.LatestEffects(being), isSuspended)
}

// hasEffect reports whether a spell's effect is shown on a being.
func (f *Frame) hasEffect(being *duel.Being, spell duel.Spell) bool {
	return slices.ContainsFunc(shownEffects(f.view, being), func(e duel.Effect) bool { return e.Spell == spell })
}

// drawConditions draws what a being's lasting effects put on its body, and the guard that it has for this turn. The
// effects that change its colour are in paintOf.
func (f *Frame) drawConditions(a *actor) {
	if a.being.State != duel.Alive {
		return
	}
	for _, e := range shownEffects(f.view, a.being) {
		f.drawCondition(a, e)
	}
	if guard := f.guardOf(a.being.ID); guard != duel.NoSpell && !a.isLunging {
		f.drawGuardSprite(a, guard, a.directionTo(nil), 1, 0.75*f.guardOpacity(a, guard))
	}
}

// guardOf returns the spell that guards a being for the rest of this set of gestures, or NoSpell.
func (f *Frame) guardOf(being duel.ID) duel.Spell {
	isMirror := func(c duel.Cast) bool { return c.Spell == duel.MagicMirror && c.Subject == being && c.Failure == "" }
	if slices.ContainsFunc(f.view.Casts, isMirror) && !f.view.Over {
		return duel.MagicMirror
	}
	return f.timeline.Shield(being)
}

// guardOpacity fades a being's guard in while the spell that made it is landing, which draws the guard too.
func (f *Frame) guardOpacity(a *actor, guard duel.Spell) float64 {
	opacity := 1.0
	for _, beat := range f.beats {
		if beat.Spell == guard && beat.Outcome.Being == a.being.ID && f.now >= beat.Impact {
			opacity = scene.Progress(f.now, (beat.Impact+beat.End)/2, (beat.End-beat.Impact)/2)
		}
	}
	return opacity
}

func (f *Frame) drawCondition(a *actor, e duel.Effect) {
	// size is that of a sprite that suits the being, and bob makes a sprite float.
	size := a.home.Scale / f.unit
	bob := 12 * a.home.Scale * math.Sin(f.idleTime*2.2+float64(e.Spell))
	behindHead := a.head().Add(-a.placement.Facing*210*a.home.Scale, bob-110*a.home.Scale)
	switch e.Spell {
	case duel.Protection:
		f.drawDomeOver(a, 1, 0.55*f.guardOpacity(a, duel.Protection))
	case duel.Blindness:
		f.drawBlindfold(a)
	case duel.Paralysis:
		hand := cmp.Or(e.Hand, a.being.HeldHand)
		f.drawOnBoundHands(a, hand, spriteUse{name: "paralysis-shackle", size: 0.72 * size, opacity: 1})
	case duel.CharmPerson:
		f.drawOnBoundHands(a, e.Hand, spriteUse{name: "mind", size: 0.45 * size, opacity: 0.9, angle: 90 * f.idleTime})
	case duel.Amnesia, duel.Confusion, duel.Maladroitness:
		f.drawCirclingStars(a)
	case duel.Fear:
		f.drawEffect(spriteUse{name: "fear", at: behindHead, size: 0.62 * size, opacity: 0.9})
	case duel.Disease:
		f.drawEffect(spriteUse{name: "blight-disease", at: behindHead, size: 0.5 * size, opacity: 1})
	case duel.Poison:
		f.drawEffect(spriteUse{
			name:    "blight-poison",
			at:      behindHead.Add(0, 130*a.home.Scale),
			size:    0.45 * size,
			opacity: 1,
		})
	case duel.Haste:
		toes := a.placement.Feet.Add(a.placement.Facing*200*a.home.Scale, bob-70*a.home.Scale)
		f.drawEffect(spriteUse{name: "haste", at: toes, size: 0.5 * size, opacity: 1, stretch: a.placement.Facing})
	default:
	}
}

// drawBlindfold ties a cloth over a wizard's eyes. Blindness kills a monster, so no monster needs one.
func (f *Frame) drawBlindfold(a *actor) {
	if a.being.Kind == duel.Wizard {
		f.gui.Sprite(f.art.Effects.Sprite("blindfold"), a.puppet.Attachment(art.LandmarkEyes), f.effectPaint(1))
	}
}

// drawOnBoundHands draws a sprite on the wrist that a spell binds. If the being is a monster, or the viewer has not
// been told which hand is bound, it draws the sprite on the body.
func (f *Frame) drawOnBoundHands(a *actor, hand duel.Hand, e spriteUse) {
	switch {
	case a.being.Kind == duel.Wizard && hand == duel.Left:
		e.at = a.puppet.Wrist(art.PartLeftHand, art.LandmarkLeftPalm)
	case a.being.Kind == duel.Wizard && hand == duel.Right:
		e.at = a.puppet.Wrist(art.PartRightHand, art.LandmarkRightPalm)
	default:
		e.at = a.chest().Towards(a.placement.Feet, 0.4)
		e.size *= 1.3
	}
	f.drawEffect(e)
}

// drawCirclingStars draws stars that go round a dazed being's head.
func (f *Frame) drawCirclingStars(a *actor) {
	const stars = 5
	scale := a.home.Scale
	for i := range stars {
		sin, cos := math.Sincos(2*math.Pi*float64(i)/stars + 2.5*f.idleTime)
		at := a.head().Add(190*scale*cos, (40*sin-110)*scale)
		f.drawEffect(spriteUse{
			name:    "spark",
			at:      at,
			size:    (1.5 + 0.4*sin) * scale / f.unit,
			opacity: 1,
			tint:    f.gui.Colours.Snap,
		})
	}
}
