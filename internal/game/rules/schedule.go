package rules

import "spellcast/duel"

// A step is one part of a turn. Any questions that it opens are all answered before the next step runs.
type step func(*Game)

// A haste turn stops once its gestures are revealed, and leaves its spells to the normal turn.
var (
	hasteTurn = []step{
		(*Game).askGestures,
		(*Game).makeGestures,
		(*Game).revealGestures,
		(*Game).finish,
	}
	wholeTurn = []step{
		(*Game).askGestures,
		(*Game).makeGestures,
		(*Game).revealGestures,
		(*Game).landSpells,
		(*Game).askElements,
		(*Game).summonMonsters,
		(*Game).meetElements,
		(*Game).enchant,
		(*Game).bindHands,
		(*Game).harmAndHeal,
		(*Game).askVictims,
		(*Game).attack,
		(*Game).reckon,
		(*Game).finish,
	}
)

// scheduleNext settles what the next set of gestures is and who takes it, and returns its steps.
func (g *Game) scheduleNext() []step {
	switch {
	case g.phase == duel.HasteTurn:
		g.phase = duel.NormalTurn
	case g.timeStops():
		g.phase = duel.StoppedTurn
	default:
		g.turn++
		g.phase = duel.NormalTurn
		for i := range g.wizards {
			g.wizards[i].paralysed = duel.NoHand
			if g.under(&g.beings[i], duel.Haste) {
				g.phase = duel.HasteTurn
			}
		}
	}

	var actors []duel.ID
	for i := range g.beings {
		b := &g.beings[i]
		b.acts = b.state == duel.Alive && g.takesPart(b)
		b.stopsTime, b.fate = false, fate{}
		if b.acts && g.phase != duel.NormalTurn && g.log != nil {
			actors = append(actors, b.id)
		}
	}
	tell(g, duel.TurnBegan{Turn: g.turn, Phase: g.phase, Actors: actors})

	if g.phase == duel.HasteTurn {
		return hasteTurn
	}
	return wholeTurn
}

func (g *Game) takesPart(b *being) bool {
	switch g.phase {
	case duel.HasteTurn:
		return b.kind == duel.Wizard && g.under(b, duel.Haste)
	case duel.StoppedTurn:
		return b.stopsTime
	default:
		return true
	}
}

// timeStops reports whether a stopped turn is owed to anyone.
func (g *Game) timeStops() bool {
	for b := range g.living {
		if b.stopsTime {
			return true
		}
	}
	return false
}

// frozen reports whether a being stands by in someone else's stopped turn.
func (g *Game) frozen(b *being) bool { return g.phase == duel.StoppedTurn && !b.acts }

// finish closes a set of gestures. Durations run down only after the last set that bears the turn's number.
func (g *Game) finish() {
	if g.phase != duel.HasteTurn {
		g.casts = g.casts[:0]
		if !g.over && !g.timeStops() {
			g.over = g.turn >= g.limit
			for b := range g.living {
				g.expireSpans(b)
				g.expireMinds(b)
			}
		}
	}
	tell(g, duel.TurnEnded{})
	if g.over && g.log != nil {
		tell(g, duel.Ended{Winners: g.Winners()})
	}
}
