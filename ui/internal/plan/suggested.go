package plan

import (
	"maps"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// Suggested holds the decisions that a hint proposes. Those that do not concern the open question are unset.
type Suggested struct {
	Gestures duel.Gestures
	// Spells lists the spells that the gestures are to cast, and any to release, with their subjects.
	Spells []spells.AimedSpell
	// Charmed holds the gesture for each wizard whom the player has charmed.
	Charmed map[duel.ID]duel.Gesture
	Victims []duel.PlannedVictim
	// BoundHand is the hand that Paralysis or Charm Person is to bind.
	BoundHand duel.Hand
	// Orders, unless it is nil, holds everything but the gestures, and the other fields are not used.
	Orders *duel.Orders
}

// QuestionForHint returns the first open question on which a hint can be given, and reports whether there is one.
func (p *Plan) QuestionForHint() (duel.Question, bool) {
	for _, q := range p.open {
		switch q.Ask.(type) {
		case duel.AskGestures, duel.AskHand, duel.AskVictims:
			return q.Question, true
		}
	}
	return duel.Question{}, false
}

// Adopt plans what a hint has suggested for [Plan.QuestionForHint].
func (p *Plan) Adopt(suggested Suggested) {
	q, _ := p.QuestionForHint()
	switch ask := q.Ask.(type) {
	case duel.AskGestures:
		p.adoptGestures(suggested.Gestures)
		if suggested.Orders != nil {
			p.adoptOrders(suggested.Orders)
			return
		}
		if ask.Orders != nil {
			p.forgetOrders()
			for _, bound := range ask.Orders.Bindings {
				p.namedHands[bound.Subject] = suggested.BoundHand
			}
		}
		p.adoptSpells(suggested.Spells)
		maps.Copy(p.charmedGestures, suggested.Charmed)
	case duel.AskHand:
		p.namedHands[ask.Subject] = suggested.BoundHand
	}
	p.chooseVictims(suggested.Victims)
}

// adoptGestures plans both gestures.
func (p *Plan) adoptGestures(gestures duel.Gestures) {
	p.picked = p.AsPicked(gestures)
	p.pickedHands = duel.BothHands
	p.nextHand = duel.Left
}

// adoptSpells plans the spells that the gestures are to cast, and any to release, with their subjects.
func (p *Plan) adoptSpells(aimed []spells.AimedSpell) {
	p.wantedSpells = spells.Pair{}
	p.release = false
	for _, a := range aimed {
		if a.Hand == duel.NoHand {
			p.release = true
		} else {
			p.wantedSpells = p.wantedSpells.With(a.Hand, a.Spell)
		}
		p.subjects[aimKey{hand: a.Hand, spell: a.Spell}] = duel.Target{Being: a.Subject, Hand: a.SubjectHand}
	}
}
