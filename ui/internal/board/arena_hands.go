package board

// This file marks on the stage the monsters that hands may be about to summon, so that they can be aimed at.

import (
	"math"
	"slices"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// maxOfferedHandMarkers is the most hands that are marked merely because they could be aimed at.
const maxOfferedHandMarkers = 4

// markedHands returns the hands that the plan aims at or gives orders to, and those at which a click could aim.
func (f *arenaFrame) markedHands() []duel.Target {
	isBeing := func(target duel.Target) bool { return target.Hand == duel.NoHand }
	var marked []duel.Target
	if active := f.fields.active(); active != nil {
		offered := slices.DeleteFunc(slices.Clone(active.Aim.Legal), isBeing)
		if len(offered) <= maxOfferedHandMarkers {
			marked = offered
		}
	}
	for _, field := range f.fields.list {
		if field.Aim == nil {
			continue
		}
		for _, target := range []duel.Target{field.Aim.From, field.Aim.To} {
			if !isBeing(target) && !slices.Contains(marked, target) {
				marked = append(marked, target)
			}
		}
	}
	return marked
}

// handMarker returns the place of a hand's marker, in front of its wizard. It is empty if he is not on the stage.
func (f *arenaFrame) handMarker(hand duel.Target) scene.Rect {
	body := f.body(hand.Being)
	if body.Empty() {
		return scene.Rect{}
	}
	height := math.Round(min(32, max(20, f.area.H/10)))
	width := math.Round(height * 2.1)
	centre := body.Centre().Add(math.Copysign(max(body.W*0.42, width/2+2), f.area.Centre().X-body.Centre().X), 0)
	if hand.Hand == duel.Right {
		centre.Y += max(height+3, f.enlargedInPortrait(centre.Square(height)).H)
	}
	return centre.Around(width, height).Within(f.area.Inset(4, 4))
}

// buildHandMarker draws a monster with the hand's initial, and lets a click on it aim at that hand.
func (f *arenaFrame) buildHandMarker(hand duel.Target) {
	m, gui, marker := f.model, f.gui, f.handMarker(hand)
	if marker.Empty() {
		return
	}
	description := narrate.Format("Whatever {} "+hand.Hand.String()+" hand summons in this turn, if anything.",
		m.narrator().Possessive(hand.Being))
	gui.AddZone(widget.Zone{
		ID:      targetID(hand),
		Rect:    f.enlargedInPortrait(marker),
		Tooltip: func() { gameui.DrawPhraseTooltip(gui, marker, description) },
		Click:   f.aimOnClick(hand),
	})
	fill := widget.HoverColour(gui, targetID(hand), gui.Colours.Background)
	widget.DrawPlate(gui, marker, fill, gameui.SideColour(gui, hand.Being))
	inside := marker.Inset(marker.H*0.25, 2)
	drawUnsummonedIcon(gui, inside.CutLeft(inside.H), m.plan.SummonableKinds(hand))
	label := strings.ToUpper(hand.Hand.String()[:1]) + "?"
	gui.Text(inside, label, scene.Bold.At(max(11, math.Round(marker.H*0.45))), gui.Colours.Text, widget.Centre)
}

// drawUnsummonedIcon draws a picture of a monster that may appear: the strongest of the kinds that it may be, or
// an elemental if it can be nothing else.
func drawUnsummonedIcon(gui *widget.GUI, square scene.Rect, kinds []duel.Kind) {
	if len(kinds) == 0 {
		return
	}
	kind := kinds[0]
	if servants := slices.DeleteFunc(slices.Clone(kinds), duel.Kind.IsElemental); len(servants) > 0 {
		kind = slices.MaxFunc(servants, func(a, b duel.Kind) int { return a.MaxHP() - b.MaxHP() })
	}
	gui.FitSprite(gui.Theme.Art().Monsters[kind.String()].Standing, square, scene.White, scene.Shading{})
}

// aimOnClick returns what a click on a target does, or nil if no field can be aimed at it.
func (f *arenaFrame) aimOnClick(target duel.Target) func() {
	field := f.fields.aimedByClickOn(target)
	if field == nil || f.isTooCrowdedToAim {
		return nil
	}
	return func() {
		field.Aim.Set(target)
		f.model.fields.selectField(field.Key)
		f.gui.ClearFocus() // Enter then ends the turn.
	}
}
