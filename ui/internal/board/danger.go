package board

import (
	"spellcast/duel"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/threats"
)

// Danger returns how much danger the viewer's wizard is in, from 0 to 1, for the music to follow. For a viewer with no
// living wizard it is the greatest danger that any wizard is in.
//
// The value changes once in each set of gestures, after the previous set has played out, and never depends on a plan.
// At a shared desktop, where everybody hears the music, it is the same in every window. It then ignores the hands,
// because not every player may have seen their gestures.
func (b *Board) Danger() float64 {
	m := b.model
	if !m.timeline.IsPlaying() && !m.link.catchingUp {
		b.danger.update(&m.view, m.options.SharedDesktop)
	}
	return b.danger.level
}

// HasShownResult reports whether the duel is over and its last turn has played out.
func (b *Board) HasShownResult() bool { return b.model.view.Over && !b.model.timeline.IsPlaying() }

// A dangerCache holds the danger that was measured for one set of gestures.
type dangerCache struct {
	level float64
	// sets is how many sets of gestures had begun. It is 0 before the first measurement and after a duel's end.
	sets int
}

// update measures the danger, unless it has been measured for the view's current set of gestures.
func (c *dangerCache) update(view *duel.View, isSharedDesktop bool) {
	switch {
	case view.Over:
		*c = dangerCache{}
	case c.sets != len(view.Turns):
		*c = dangerCache{level: measureDanger(view, isSharedDesktop), sets: len(view.Turns)}
	}
}

// measureDanger returns the danger in a view, as [Board.Danger] describes.
func measureDanger(view *duel.View, isSharedDesktop bool) float64 {
	if you := view.Being(view.You); you != nil && you.State == duel.Alive && !isSharedDesktop {
		return dangerToViewer(view, true)
	}
	greatest := 0.0
	for _, wizard := range view.Wizards() {
		if wizard.State == duel.Alive {
			asWizard := *view
			asWizard.You = wizard.ID
			greatest = max(greatest, dangerToViewer(&asWizard, !isSharedDesktop))
		}
	}
	return greatest
}

// dangerToViewer combines the dangers to the viewer's living wizard as if they were independent chances.
func dangerToViewer(view *duel.View, readsHands bool) float64 {
	const sicknessDanger = 0.7
	hp := view.Being(view.You).HP
	safety := (1 - woundDanger(hp)) * (1 - monsterDanger(view, hp))
	if _, isSick := threats.SicknessOf(view); isSick {
		safety *= 1 - sicknessDanger
	}
	if readsHands {
		safety *= 1 - handDanger(view)
	}
	return 1 - safety
}

// woundDanger grows from 0 to 1 as a wizard's hit points fall.
func woundDanger(hp int) float64 {
	const safeHP, criticalHP = 10, 2
	return max(0, min(1, float64(safeHP-hp)/(safeHP-criticalHP)))
}

// monsterDanger is the share of the viewer's hit points that hostile monsters could take in two turns.
func monsterDanger(view *duel.View, hp int) float64 {
	const turns = 2
	damage := 0
	for _, monster := range view.Beings[len(view.Wizards()):] {
		if monster.State == duel.Alive && threats.IsAgainstViewer(view, &monster) {
			damage += monster.Kind.MaxHP() // A monster's attack equals its full hit points.
		}
	}
	return min(1, turns*float64(damage)/float64(max(1, hp)))
}

// handDanger returns the danger of the worst spell that the viewer's enemies are close to finishing.
func handDanger(view *duel.View) float64 {
	roster := spells.RosterOf(view)
	worst := 0.0
	for _, wizard := range view.Wizards() {
		if wizard.State != duel.Alive || spells.AreAllies(roster, wizard.ID, view.You) {
			continue
		}
		for _, hand := range []duel.Hand{duel.Left, duel.Right} {
			for _, threat := range threats.Of(view, wizard.ID, hand) {
				worst = max(worst, threatDanger(threat))
			}
		}
	}
	return worst
}

// threatDanger rates a spell that a hand has begun. It is 0 unless the spell is grave or lethal, the hand has
// continued it, and at most two gestures are left.
func threatDanger(threat threats.Threat) float64 {
	const graveDanger, maxGesturesLeft = 0.6, 2
	left := len(threat.Needs())
	switch {
	case threat.Uncertain || threat.Harmless || left == 0 || left > maxGesturesLeft || threat.Made < left:
		return 0
	case threat.Lethal:
		return 1 / float64(left)
	case threats.IsGrave(threat.Spell):
		return graveDanger / float64(left)
	default:
		return 0
	}
}
