package dueljson

import (
	"encoding/json"

	"spellcast/duel"
)

// eventTypes gives the JSON name of each type of event.
var eventTypes = Union[duel.Event]{
	"started":        duel.Started{},
	"turn-began":     duel.TurnBegan{},
	"gestured":       duel.Gestured{},
	"cast":           duel.Cast{},
	"banked":         duel.Banked{},
	"bank-emptied":   duel.BankEmptied{},
	"summoned":       duel.Summoned{},
	"ordered":        duel.Ordered{},
	"carried-over":   duel.CarriedOver{},
	"master-changed": duel.MasterChanged{},
	"allied":         duel.Allied{},
	"enchanted":      duel.Enchanted{},
	"disenchanted":   duel.Disenchanted{},
	"history-broken": duel.HistoryBroken{},
	"storm-hit":      duel.StormHit{},
	"attacked":       duel.Attacked{},
	"health-changed": duel.HealthChanged{},
	"fell":           duel.Fell{},
	"rose":           duel.Rose{},
	"forfeited":      duel.Forfeited{},
	"turn-ended":     duel.TurnEnded{},
	"ended":          duel.Ended{},
	"noted":          duel.Noted{},
}

// MarshalEvent returns an event as a JSON object whose "type" field names the kind of event.
func MarshalEvent(e duel.Event) (json.RawMessage, error) { return eventTypes.Marshal(e) }

// UnmarshalEvent is the inverse of [MarshalEvent]. It returns nil, and no error, for an event of a type from a later
// version.
func UnmarshalEvent(data json.RawMessage) (duel.Event, error) { return eventTypes.Unmarshal(data) }
