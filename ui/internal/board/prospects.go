package board

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// A hint is one line beside a hand: a spell, and the gestures that it still needs.
type hint struct {
	spell duel.Spell
	needs []hands.Step
	// before and after stand round the spell's name, where there is room.
	before, after string
	possible      bool
	face          scene.Face
	colour        color.NRGBA
}

// when says how soon a spell can come, given whether its wizard is gesturing now.
func when(p hands.Prospect, gesturing bool) string {
	if n := len(p.Needs()); n > 1 || !gesturing {
		return fmt.Sprint("in ", n)
	}
	return "this turn"
}

// alarm returns the colour of a prospect: the nearer and the weightier, the louder.
func alarm(s *widget.GUI, p hands.Prospect, friendly bool) color.NRGBA {
	switch n := len(p.Needs()); {
	case n == 1 && friendly:
		return s.Colours.Good
	case n == 1:
		return s.Colours.Danger
	case n == 2 && spells.Weight(p.Spell) >= 6, n == 3 && spells.Weight(p.Spell) >= 8:
		return s.Colours.Accent
	default:
		return s.Colours.Quiet
	}
}

func (t track) hints(hands hands.State, room int) (hints []hint) {
	s, prospects, gesturing := t.s, t.prospects, views.AwaitsGestures(&t.view, t.wizard.ID)
	friendly := spells.Allies(spells.RosterOf(&t.view), t.wizard.ID, t.view.You)
	planned := t.wizard.ID == t.view.You && gesturing && t.plan.FilledHands().Includes(t.hand) && !t.covered()
	if planned {
		hands = hands.After(t.plan.Expected())
		prospects, gesturing = hands.Prospects(t.hand), false
		if spell := t.plan.Spells(hands.Completed()).Of(t.hand); spell != duel.NoSpell {
			hints = append(hints, hint{spell: spell, after: " now", face: scene.Bold, colour: s.Colours.Good})
		}
	}
	for _, p := range t.foremost(prospects, room-len(hints)) {
		h := hint{spell: p.Spell, needs: p.Needs(), after: " " + when(p, gesturing), possible: p.Possible, colour: alarm(s, p, friendly)}
		if planned {
			h.before, h.colour = "then ", s.Colours.Quiet
		}
		if p.Possible {
			h.before = "maybe "
		} else if h.colour != s.Colours.Quiet {
			h.face = scene.Bold
		}
		hints = append(hints, h)
	}
	return hints
}

// foremost returns the n most urgent prospects, after any that is pinned to the hand or that a lesson is about.
func (t track) foremost(prospects []hands.Prospect, n int) []hands.Prospect {
	var wanted []duel.Spell
	if t.coach() != nil {
		wanted = t.coach().Spells
	} else if t.wizard.ID == t.view.You && !t.covered() && n > 1 {
		wanted = []duel.Spell{t.Pins.Of(t.hand)}
	}
	others := func(p hands.Prospect) bool { return !slices.Contains(wanted, p.Spell) }
	first := hands.MostUrgent(slices.DeleteFunc(slices.Clone(prospects), others), n)
	if len(first) == 0 {
		return hands.MostUrgent(prospects, n)
	}
	rest := slices.DeleteFunc(slices.Clone(prospects), func(p hands.Prospect) bool { return !others(p) })
	all := slices.Concat(first, hands.MostUrgent(rest, n-len(first)))
	slices.SortStableFunc(all, func(a, b hands.Prospect) int { return len(a.Needs()) - len(b.Needs()) })
	return all
}

func (t track) buildHints(hands hands.State) {
	s, row := t.s, t.lane.Row(t.hand)
	pitch, side, size := 22.0, 19.0, 13.0
	if !t.lane.Roomy {
		pitch, side, size = 17, 15, 12
	}
	if t.lane.Hints.W < 200 {
		pitch, side, size = 15, 13, 11
	}
	room := max(1, int((row.H+t.lane.under-2)/pitch))
	area := scene.Rect{X: t.lane.Hints.X, Y: row.Y + math.Round((row.H-float64(room)*pitch)/2) + t.lane.lean(), W: t.lane.Hints.W}
	if room == 1 {
		area.Y = math.Round(row.Centre().Y - pitch/2)
	}
	for _, h := range t.hints(hands, room) {
		line := area.CutTop(pitch)
		gameui.AddSpellTooltip(s, line, h.spell)
		name, columns := spells.Name(h.spell), 3
		if line.W < 200 {
			columns = 1
		}
		// Where both cannot fit, the later gestures give way to the name.
		shown := len(h.needs)
		for shown > 1 && gameui.StepsWidth(shown, side)+s.Width(name+"?", h.face.At(10))+3 > line.W {
			shown--
		}
		gameui.DrawSteps(s, line.CutLeft(gameui.StepsWidth(max(shown, columns), side)+float64(columns)+1), side, h.needs[:shown], 0, s.Colours.Panel)

		text, brief := h.before+name+h.after, name
		if h.possible {
			brief += "?"
		}
		for _, shorter := range []string{brief + h.after, brief} {
			if s.Width(text, h.face.At(size-1)) > line.W {
				text = shorter
			}
		}
		s.Text(line, text, widget.ShrinkToFit(s, text, h.face.At(size), line.W, 10), h.colour, widget.Left)
	}
}

// explain lights the gestures that count with one move, and lists every spell that it leads or led to.
func (t track) explain(move int) {
	moves, gesturing := t.wizard.Moves, views.AwaitsGestures(&t.view, t.wizard.ID)
	whose := narrate.Narrator{View: &t.view}.Possessive(t.wizard.ID).Capitalised().String() + " " + t.hand.String() + " hand"
	title, last := whose+" can finish", len(moves)-1
	prospects := slices.DeleteFunc(slices.Clone(t.prospects), func(p hands.Prospect) bool { return p.Made <= last-move })
	live := len(prospects) > 0 || move == last
	if !live {
		title, last = fmt.Sprintf("After turn %d, this led to", t.view.Turns[moves[move].Set].Turn), move
		prospects = hands.State{History: hands.HistoryOf(moves[:move+1])}.Prospects(t.hand)
	}

	var rows []reach
	first, end := min(move, last-counting(prospects)+1), last
	for i := move; i < len(moves); i++ {
		if spell := moves[i].Spells.Of(t.hand); spells.Length(spell) > i-move {
			cast := fmt.Sprint("cast in turn ", t.view.Turns[moves[i].Set].Turn)
			rows = append(rows, reach{spell: spell, steps: wayMade(spell, moves[i].Gestures.Of(t.hand)), note: cast, colour: t.s.Colours.Good})
			if !live {
				first, end = min(first, max(0, i-spells.Length(spell)+1)), i
			}
		}
	}
	cast := len(rows)
	for _, p := range prospects {
		r := reach{p.Spell, p.Steps, p.Made, when(p, gesturing), alarm(t.s, p, t.wizard.ID == t.view.You)}
		if !live {
			r.note, r.colour = fmt.Sprint(len(p.Needs()), " short"), t.s.Colours.Quiet
		} else if p.Possible {
			r.note = "maybe " + r.note
		}
		rows = append(rows, r)
	}
	if live {
		rows = slices.Concat(rows[cast:], rows[:cast])
	}

	var footer string
	if worst := hands.MostUrgent(prospects, 1); live && len(worst) > 0 {
		lore := narrate.HelpFor(worst[0].Spell)
		footer = fmt.Sprintf("%s: %s Stopped by: %s", spells.Name(worst[0].Spell), lore.Effect, lore.StoppedBy)
	}
	if moves[move].Forced.Includes(t.hand) {
		footer = "A mind spell forced this gesture. " + footer
	}
	if moves[move].Broken {
		footer = "The history is broken here, so no gesture up to this one counts. " + footer
	}
	if len(rows) == 0 {
		title, footer = whose, footer+"This leads to no spell."
	}
	lit := t.extent(max(0, first), end).Inset(-3, -3)
	t.s.Outline(lit, gameui.TileRadius(lit.H)+1, 2, t.s.Colours.Text)
	drawReaches(t.s, lit, title, rows, footer)
}

// wayMade returns the sequence of a spell that ends in that gesture.
func wayMade(spell duel.Spell, last duel.Gesture) []hands.Step {
	ways := hands.Sequences(spell)
	return ways[max(0, slices.IndexFunc(ways, func(way []hands.Step) bool { return way[len(way)-1].Gesture == last }))]
}
