package plan

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/spells"
	"spellcast/netclient"
)

// A Step is one choice that brings the plan nearer to another.
type Step struct {
	// Key is the key of the field in which the choice is made.
	Key    string
	Option Option
}

// StepTowards returns the next choice that the player must make in a field, for his plan to become a turn.
// It returns the zero Step if there is none. If gestures are awaited, they must already be the turn's.
func (p *Plan) StepTowards(turn *spells.PlannedTurn) Step {
	wanted := &Plan{player: p.player, open: p.open}
	wanted.Reset()
	wanted.adoptTurn(turn)
	fields := p.Fields()
	// While a two-handed spell is planned, its field is the only place to choose the right hand's spell.
	if len(fields) > 0 && fields[0].takesBothHands && p.AwaitsGestures() {
		offer := p.expectedOffer()
		if current, awaitsOrders := p.ordersForm(); awaitsOrders {
			offer = current.offer
		}
		if chosen := wanted.Spells(offer); chosen.Left == duel.NoSpell {
			spellChoice := spellsForm{plan: wanted, offer: offer}.spellField(chosen, duel.Right)
			if option, ok := optionTowards(fields[0], spellChoice); ok {
				return Step{Key: fields[0].Key, Option: option}
			}
		}
	}
	for _, wantedField := range wanted.Fields() {
		i := slices.IndexFunc(fields, func(field Field) bool { return field.Key == wantedField.Key })
		if i < 0 {
			continue
		}
		if option, ok := optionTowards(fields[i], wantedField); ok {
			return Step{Key: wantedField.Key, Option: option}
		}
	}
	return Step{}
}

// adoptTurn plans all of a turn's decisions.
func (p *Plan) adoptTurn(turn *spells.PlannedTurn) {
	if p.TakesOrders() {
		p.Adopt(Suggested{Gestures: turn.Gestures, Spells: turn.Spells, BoundHand: turn.Hand, Orders: turn.Orders})
		return
	}
	p.Restore(netclient.Submitted{Gestures: turn.Gestures, Plan: turn.Plan})
	for _, q := range p.open {
		switch ask := q.Ask.(type) {
		case duel.AskCharmedGesture:
			p.charmedGestures[ask.Subject] = turn.CharmedGesture
		case duel.AskHand:
			p.namedHands[ask.Subject] = turn.Hand
		case duel.AskElement:
			p.elements[q.ID] = turn.Element
		}
	}
}

// optionTowards returns the first of a field's options that is not current, although it is in the wanted field.
func optionTowards(field, wanted Field) (Option, bool) {
	isWanted := map[string]bool{}
	for _, group := range wanted.Groups {
		for _, option := range group.Options {
			isWanted[group.Title+option.Label.String()] = option.Current
		}
	}
	for _, group := range field.Groups {
		for _, option := range group.Options {
			if isWanted[group.Title+option.Label.String()] && !option.Current {
				return option, true
			}
		}
	}
	return Option{}, false
}
