package stage

import (
	"fmt"
	"math"
	"slices"

	"spellcast/duel"
	"spellcast/ui/internal/anim"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// DrawLabels draws all the writing on the stage: names, gestures, outcomes and the caption.
func (f *Frame) DrawLabels() {
	caption := f.layOutCaption()
	f.drawNamePlates(caption.plate)
	for i := range f.actors {
		f.drawGestureTiles(&f.actors[i])
	}
	f.drawCaption(caption)
	var drawn []scene.Rect
	for _, beat := range f.beats {
		drawn = f.drawOutcome(beat, drawn)
	}
}

// fontSize returns the size of the writing on plates.
func (f *Frame) fontSize() float64 { return math.Round(min(13, max(11, f.area.H/16))) }

// failureText returns a word or two for why a spell or an attack failed.
func failureText(beat *anim.Beat) string {
	isBlow := beat.Kind == anim.Attack || beat.Spell == duel.Stab
	switch guard := beat.Outcome.Failure.Spell(); {
	case beat.Outcome.IsMiss():
		return "Missed"
	case guard == duel.ResistHeat, guard == duel.ResistCold:
		return "Resisted"
	case guard == duel.Shield, guard == duel.Protection, isBlow && guard != duel.NoSpell:
		return "Blocked"
	case guard == duel.CounterSpell:
		return "Countered"
	case guard == duel.DispelMagic:
		return "Dispelled"
	default:
		return "No effect"
	}
}

// drawOutcome draws the figure or the word that rises from the being that a beat has reached, clear of the labels that
// are already drawn. It returns those labels with its own.
func (f *Frame) drawOutcome(beat *anim.Beat, drawn []scene.Rect) []scene.Rect {
	if turnsAt := (beat.Launch + beat.Impact) / 2; beat.IsReturned && f.now >= turnsAt {
		drawn = f.drawWord("Reflected", f.actor(beat.Target), scene.Progress(f.now, turnsAt, beat.End-turnsAt), drawn)
	}
	if f.now < beat.Impact {
		return drawn
	}
	outcome, t := beat.Outcome, scene.Progress(f.now, beat.Impact, beat.End-beat.Impact)
	a := f.actor(outcome.Being)
	if outcome.Being == duel.Nobody && outcome.Failure != "" {
		a = f.actor(beat.Actor)
	}
	switch {
	case a == nil:
		return drawn
	case outcome.Failure != "":
		return f.drawWord(failureText(beat), a, t, drawn)
	case outcome.HPChange != 0:
		return f.drawHPChange(outcome.HPChange, a, t, drawn)
	default:
		return drawn
	}
}

// placeLabel returns the place of a label that rises over a being's head as t runs from 0 to 1. If another label is
// there, it moves towards the middle of the stage.
func (f *Frame) placeLabel(a *actor, width, height, t float64, drawn []scene.Rect) scene.Rect {
	body := a.home.body()
	inwards := math.Copysign(1, f.area.Centre().X-body.Centre().X)
	room := f.area.Inset(6, 2)
	room.CutTop(min(32, f.area.H/8)) // The caption is there.
	centre := scene.Point{X: body.Centre().X, Y: body.Y + 40*f.unit - 70*f.unit*scene.EaseOut(t)}
	label := centre.Around(width, height).Within(room)
	for slices.ContainsFunc(drawn, func(other scene.Rect) bool { return !other.Intersect(label).Empty() }) {
		label.X += inwards * 12
	}
	return label
}

// drawWord draws a word on a plate, such as "Blocked".
func (f *Frame) drawWord(word string, a *actor, t float64, drawn []scene.Rect) []scene.Rect {
	if a == nil {
		return drawn
	}
	gui := f.gui
	font := scene.Bold.At(math.Round(min(18, max(12, f.area.H/16))))
	label := f.placeLabel(a, gui.Width(word, font)+2*font.Size, font.Size+10, t, drawn)
	opacity := min(1, 6*(1-t))
	widget.DrawPlate(gui, label, scene.Fade(gui.Colours.Background, opacity), scene.Fade(gui.Colours.Ward, opacity))
	gui.Text(label, word, font, scene.Fade(gui.Colours.Ward, opacity), widget.Centre)
	return append(drawn, label)
}

// drawHPChange draws damage on a red burst, or healing on a green disc.
func (f *Frame) drawHPChange(change int, a *actor, t float64, drawn []scene.Rect) []scene.Rect {
	const burstWidth = 180 // in the sprite's canvas units
	gui := f.gui
	font := scene.Bold.At(math.Round(min(26, max(14, f.area.H/12))))
	label := f.placeLabel(a, 2.5*font.Size, 2.5*font.Size, t, drawn)
	opacity := min(1, 6*(1-t))
	swell := mix(1.35, 1, scene.EaseOut(min(1, 4*t)))
	text, colour := fmt.Sprintf("−%d", -change), scene.White
	if change > 0 {
		text, colour = fmt.Sprintf("+%d", change), gui.Colours.OnAccent
		disc := label.Centre().Square(label.W * 0.72 * swell)
		gui.Shape(scene.Disc, disc.Inset(-2, -2), scene.Fade(gui.Colours.OnAccent, opacity))
		gui.Shape(scene.Disc, disc, scene.Fade(gui.Colours.Good, opacity))
	} else {
		f.drawEffect(spriteUse{
			name:    "damage",
			at:      label.Centre(),
			size:    swell * label.W / (burstWidth * f.unit),
			opacity: opacity,
		})
	}
	gui.Text(label, text, font, scene.Fade(colour, opacity), widget.Centre)
	return append(drawn, label)
}
