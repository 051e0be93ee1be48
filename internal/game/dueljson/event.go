package dueljson

import (
	"encoding/json"

	"spellcast/duel"
)

var events = Union[duel.Event]{
	"started":        duel.Started{},
	"turn-began":     duel.TurnBegan{},
	"gestured":       duel.Gestured{},
	"cast":           duel.Cast{},
	"banked":         duel.Banked{},
	"bank-emptied":   duel.BankEmptied{},
	"summoned":       duel.Summoned{},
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

// MarshalEvent returns an event as the JSON dialect writes it.
func MarshalEvent(e duel.Event) (json.RawMessage, error) { return events.Marshal(e) }

// UnmarshalEvent reads what MarshalEvent returns. An event of a later version is nil.
func UnmarshalEvent(data json.RawMessage) (duel.Event, error) { return events.Unmarshal(data) }
