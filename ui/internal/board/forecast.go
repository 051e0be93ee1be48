package board

import (
	"reflect"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/forecast"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/threats"
	"spellcast/internal/game/views"
)

// planForecast holds the forecast for the player's plan, and asks for a new one whenever the plan changes.
type planForecast struct {
	// request is nil while there is nothing to forecast.
	request *forecastRequest
}

// A forecastRequest is the forecast for one move in the current set of gestures.
type forecastRequest struct {
	move forecast.Move
	// result is nil until the forecast has been worked out.
	result *forecast.Forecast
}

// update asks for a forecast if the player is planning, and has changed his plan since the last was asked for.
func (f *planForecast) update(m *model) {
	isWanted := m.prefs.Forecast && m.actions.RequestForecast != nil && m.options.Overlay == nil
	isPlanning := m.plan.AwaitsGestures() && !m.plan.WouldSurrender()
	if !isWanted || !isPlanning || m.privacy.hidesPlan() || !forecast.IsPossible(&m.view) {
		f.request = nil
		return
	}
	request := &forecastRequest{
		move: forecast.Move{Gestures: m.plan.Picked(), Plan: m.plan.Draft(), Charmed: m.plan.CharmedGestures()},
	}
	if f.request != nil && reflect.DeepEqual(f.request.move, request.move) {
		return
	}
	f.request = request
	m.actions.RequestForecast(views.Clone(&m.view), request.move, func(result forecast.Forecast) {
		request.result = &result
	})
}

// isOn reports whether a forecast is on show, or is about to be.
func (f *planForecast) isOn() bool { return f.request != nil }

// current returns the forecast for the plan as it is, or the zero Forecast if there is none yet.
func (f *planForecast) current() forecast.Forecast {
	if f.request == nil || f.request.result == nil {
		return forecast.Forecast{}
	}
	return *f.request.result
}

// isAvoidableDeath reports whether the plan can get the player killed, although another cannot.
func (f *planForecast) isAvoidableDeath() bool {
	current := f.current()
	return current.Lethal && current.Safer != nil
}

// describe words the forecast for a player with that many hit points. It returns nil if there is none yet.
func (f *planForecast) describe(hp int) narrate.Phrase {
	if f.request == nil || f.request.result == nil {
		return nil
	}
	return narrate.Forecast(f.current(), f.request.move.Plan, hp)
}

// describeDefences returns a sentence for each planned spell or stab at an enemy wizard who can finish a defence
// against it with his next gestures.
func describeDefences(m *model, plan duel.Plan) []narrate.Phrase {
	var sentences []narrate.Phrase
	enemies := spells.Enemies(spells.RosterOf(&m.view), m.view.You)
	for _, planned := range plan.Subjects {
		enemy := planned.Subject
		isAttack := planned.Spell == duel.Stab || spells.IsReflectable(planned.Spell)
		if !isAttack || !enemy.IsWizard() || !slices.Contains(enemies, enemy) || !views.AwaitsGestures(&m.view, enemy) {
			continue
		}
		turn := m.view.Now().Turn
		if m.player().Under(duel.Blindness, turn) || m.view.Being(enemy).Under(duel.Invisibility, turn) {
			continue // The plan warns that the spell will miss.
		}
		state := hands.StateOf(&m.view, enemy)
		// The rarer defences are listed later, and are the more worth knowing of.
		for _, defence := range slices.Backward(threats.AnswersTo(planned.Spell)) {
			if isSure, isPossible := canFinishNow(state, defence); isPossible {
				verb := "can"
				if !isSure {
					verb = "may be able to"
				}
				name, attack := m.narrator().Name(enemy), narrate.Spell(planned.Spell)
				sentence := narrate.Format("{} "+verb+" meet your {} with {}.", name, attack, narrate.Spell(defence))
				sentences = append(sentences, sentence)
				break
			}
		}
	}
	return sentences
}

// canFinishNow reports whether either hand is known to be one gesture from a spell, and whether it may be.
func canFinishNow(state hands.State, spell duel.Spell) (isSure, isPossible bool) {
	for hand := duel.Left; hand <= duel.Right; hand++ {
		if prospect, ok := state.Progress(hand, spell); ok && len(prospect.Needs()) == 1 {
			isPossible = true
			isSure = isSure || !prospect.Uncertain
		}
	}
	return isSure, isPossible
}
