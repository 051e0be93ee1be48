package anim

import (
	"fmt"
	"image/color"
	"math"

	"spellcast/duel"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// Places gives the square in which each being stands.
type Places map[duel.ID]scene.Rect

// Nudge returns how far a being is from its place, as it lunges or reels.
func (s *Timeline) Nudge(id duel.ID, places Places) (dx, dy float64) {
	for _, c := range s.cues {
		if blow, ok := c.event.(duel.Attacked); ok && blow.Monster == id && !places[blow.Victim].Empty() {
			from, to := places[id].Centre(), places[blow.Victim].Centre()
			out := 1 - math.Abs(2*share(s.now, c.start, 2*lunge)-1)
			if reach := math.Hypot(to.X-from.X, to.Y-from.Y); out > 0 && reach > 0 {
				part := out * out * max(0.2, 1-places[blow.Victim].W*0.7/reach)
				return (to.X - from.X) * part, (to.Y - from.Y) * part
			}
		}
		if f, t := figureOf(c.event), share(s.now, c.impact, linger/2); f.on == id && f.amount < 0 && t > 0 && t < 1 {
			dx = math.Sin(t*5*math.Pi) * (1 - t) * places[id].W / 18
		}
	}
	return dx, dy
}

// A brush draws one cue at one moment.
type brush struct {
	*widget.GUI
	arena scene.Rect
	// from and to are the squares of the two beings, and unit is a size that suits them.
	from, to scene.Rect
	unit     float64
	// flown runs from 0 to 1 before the impact, and after from 0 to 1 following it.
	flown, after float64
	colour       color.NRGBA
}

// Draw draws all that is in the air.
func (s *Timeline) Draw(stage *widget.GUI, arena scene.Rect, places Places) {
	for _, c := range s.cues {
		b := brush{GUI: stage, arena: arena, after: share(s.now, c.impact, linger), flown: 1}
		if s.now < c.start || b.after == 1 {
			continue
		}
		if s.now < c.impact {
			b.flown = share(s.now, c.start, c.impact-c.start)
		}
		switch e := c.event.(type) {
		case duel.Cast:
			b.between(places[e.Caster], places[e.Subject]).cast(e)
		case duel.Attacked:
			b.between(places[e.Monster], places[e.Victim]).blow(e)
		case duel.Fell:
			b.between(places[e.Being], places[e.Being]).fall()
		}
	}
	for _, c := range s.cues {
		if f, t := figureOf(c.event), share(s.now, c.impact, linger); t > 0 && t < 1 && !places[f.on].Empty() {
			drawFigure(stage, f, places[f.on], arena, t, c.nth)
		}
	}
}

// between aims the brush. A spell at nobody, or at a being that has no place, goes off into the sky.
func (b brush) between(from, to scene.Rect) brush {
	if from.Empty() {
		from = b.arena.Centre().Square(b.arena.H / 3)
	}
	if to.Empty() {
		to = scene.Point{X: from.Centre().Towards(b.arena.Centre(), 0.4).X, Y: b.arena.Y}.Square(from.W / 2)
	}
	b.from, b.to, b.unit = from, to, max(from.W, to.W, 50)/14
	return b
}

func drawFigure(s *widget.GUI, f figure, on, arena scene.Rect, t float64, nth int) {
	text, c, font := failureWord(f.failure), s.Colours.Ward, scene.Bold.At(14)
	if f.amount != 0 {
		text, c, font = fmt.Sprintf("+%d", f.amount), s.Colours.Good, scene.Bold.At(24)
	}
	if f.amount < 0 {
		text, c = fmt.Sprintf("−%d", -f.amount), s.Colours.Accent
	}
	// Figures that come together fan out, lest one hide another.
	at := on.Centre().Add(float64((nth+1)/2*(1-2*(nth%2)))*36, -on.H*0.2-30*math.Sqrt(t)+float64(nth%3)*16)
	r := at.Around(s.Width(text, font)+14, font.Size+8).Within(arena.Inset(4, 2))
	opacity := min(1, 4*(1-t))
	s.Fill(r, 9, scene.Fade(s.Colours.Background, 0.9*opacity))
	s.Text(r, text, font, scene.Fade(c, opacity), widget.Centre)
}

func failureWord(cause duel.Cause) string {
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

// scatter returns a number from 0 to 1 that looks random but is always the same for i, so that no frame needs state.
func scatter(i int) float64 {
	_, fraction := math.Modf(math.Abs(math.Sin(float64(i)*12.9898+1) * 43758.5453))
	return fraction
}
