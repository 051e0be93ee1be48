package anim

import (
	"fmt"
	"image/color"
	"math"

	"spellcast/duel"
	"spellcast/internal/game/spells"
	"spellcast/themes"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// An outcome is what a spell, an attack or a storm did to one being. It is shown as a label that rises from the being.
type outcome struct {
	being duel.ID
	// hpChange is negative for damage, and positive for healing.
	hpChange int
	// failure is why nothing happened, or empty.
	failure duel.Cause
}

// outcomeOf returns the outcome of an event. It is zero if the event neither changed hit points nor failed.
func outcomeOf(event duel.Event) outcome {
	var result outcome
	switch e := event.(type) {
	case duel.Cast:
		result = castOutcome(e)
	case duel.Attacked:
		result = outcome{being: e.Victim, hpChange: -e.Damage, failure: e.Failure}
	case duel.StormHit:
		result = outcome{being: e.Victim, hpChange: -e.Damage, failure: e.Failure}
	}
	if result.hpChange == 0 && result.failure == "" {
		return outcome{}
	}
	return result
}

// castOutcome returns what a spell did to its subject or, if it was reflected, to its caster.
func castOutcome(cast duel.Cast) outcome {
	result := outcome{being: cast.Subject, hpChange: cast.Healing - cast.Damage, failure: cast.Failure}
	if cast.Returned {
		result.being = cast.Caster
	}
	// A hackfest server describes a spell in its own words, with no amount, so assume the spell's normal amount.
	if cast.Text != "" && cast.Failure == "" && !spells.IsStorm(cast.Spell) {
		result.hpChange = spells.Healing(cast.Spell) - spells.Damage(cast.Spell)
	}
	return result
}

// label returns the text that shows the outcome, with its font and colour.
func (o outcome) label(palette *themes.Palette) (text string, font scene.Font, colour color.NRGBA) {
	switch {
	case o.hpChange > 0:
		return fmt.Sprintf("+%d", o.hpChange), scene.Bold.At(24), palette.Good
	case o.hpChange < 0:
		return fmt.Sprintf("−%d", -o.hpChange), scene.Bold.At(24), palette.Accent
	default:
		return failureText(o.failure), scene.Bold.At(14), palette.Ward
	}
}

// failureText returns a word or two for why a spell or an attack failed.
func failureText(cause duel.Cause) string {
	switch cause.Spell() {
	case duel.Shield, duel.Protection:
		return "Blocked"
	case duel.CounterSpell:
		return "Countered"
	case duel.DispelMagic:
		return "Dispelled"
	case duel.Blindness, duel.Invisibility:
		return "Missed"
	case duel.ResistHeat, duel.ResistCold:
		return "Resisted"
	default:
		return "No effect"
	}
}

// drawLabel draws the outcome's label, which rises from the being's place and fades as elapsed runs from 0 to 1. The
// index counts the labels that have risen from the same being just before.
func (o outcome) drawLabel(gui *widget.GUI, arena, place scene.Rect, elapsed float64, index int) {
	// Labels that rise together fan out, so that none hides another: their columns are 0, -1, 1, -2, 2 and so on.
	column := (index + 1) / 2
	if index%2 == 1 {
		column = -column
	}
	row := index % 3
	centre := place.Centre().Add(float64(column)*36, -place.H*0.2-30*math.Sqrt(elapsed)+float64(row)*16)

	text, font, colour := o.label(gui.Colours)
	box := centre.Around(gui.Width(text, font)+14, font.Size+8).Within(arena.Inset(4, 2))
	opacity := min(1, 4*(1-elapsed))
	gui.Fill(box, 9, scene.Fade(gui.Colours.Background, 0.9*opacity))
	gui.Text(box, text, font, scene.Fade(colour, opacity), widget.Centre)
}
