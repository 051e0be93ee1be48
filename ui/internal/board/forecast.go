package board

import (
	"reflect"

	"spellcast/internal/game/forecast"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rulesets"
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
	// blows are the attacks that add up to the result, or nil if there is no such simple account of it.
	blows []threats.Blow
}

// update asks for a forecast if the player is planning, and has changed his plan since the last was asked for.
func (f *planForecast) update(m *model) {
	isWanted := m.prefs.Forecast && m.actions.RequestForecast != nil && m.options.Overlay == nil
	isPlanning := m.plan.AwaitsGestures() && !m.plan.WouldSurrender()
	if !isWanted || !isPlanning || m.privacy.hidesPlan() || !forecast.IsPossible(&m.view) {
		f.request = nil
		return
	}
	request := &forecastRequest{move: plannedMove(m)}
	if f.request != nil && reflect.DeepEqual(f.request.move, request.move) {
		return
	}
	f.request = request
	m.actions.RequestForecast(views.Clone(&m.view), request.move, func(result forecast.Forecast) {
		request.result = &result
		if !result.CountsExtraTurn {
			request.blows = threats.BlowsCosting(&m.view, request.move.Orders, result.Worst)
		}
	})
}

// plannedMove returns the move that the player would make if he ended the turn now.
func plannedMove(m *model) forecast.Move {
	if rulesets.Of(&m.view).TakesOrders() {
		return forecast.OrderedMove(&m.view, m.plan.Picked(), m.plan.Answer().Orders)
	}
	return forecast.Move{Gestures: m.plan.Picked(), Plan: m.plan.Draft(), Charmed: m.plan.CharmedGestures()}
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

// blows returns the attacks that add up to the forecast, if they are known.
func (f *planForecast) blows() []threats.Blow {
	if f.request == nil {
		return nil
	}
	return f.request.blows
}

// isAvoidableDeath reports whether the plan can get the player killed, although another cannot.
func (f *planForecast) isAvoidableDeath() bool {
	current := f.current()
	return current.Lethal && current.Safer != nil
}

// describe words the forecast for a player with that many hit points. The brief form leaves out the safer plan.
// Both are nil if there is no forecast yet.
func (f *planForecast) describe(hp int) (full, brief narrate.Phrase) {
	if f.request == nil || f.request.result == nil {
		return nil, nil
	}
	withoutSafer := f.current()
	withoutSafer.Safer = nil
	plan := f.request.move.Plan
	return narrate.Forecast(f.current(), plan, hp), narrate.Forecast(withoutSafer, plan, hp)
}
