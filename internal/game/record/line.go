package record

import (
	"encoding/json"
	"errors"
	"fmt"

	"spellcast/duel"
	"spellcast/internal/game/dueljson"
	"spellcast/internal/game/rules"
)

const (
	// spectators is the name that stands for all spectators in a list of viewers.
	spectators = "spectators"
	// everyone is the set that includes every viewer.
	everyone = ^rules.ViewerSet(0)
)

// A headerLine is the JSON form of a Header.
type headerLine struct {
	Kind Kind `json:"type"`
	Header
}

// An entryLine is the JSON form of a [rules.Entry]. A list of viewers is left out if it would name everyone.
type entryLine struct {
	Kind  Kind            `json:"type"`
	Event json.RawMessage `json:"event"`
	// To lists the viewers who were told of the event.
	To []string `json:"to,omitzero"`
	// InFullTo lists the viewers who were also told its secrets.
	InFullTo []string `json:"inFullTo,omitzero"`
	// Secret says what the other viewers were not told, if that is not the usual.
	Secret rules.Redaction `json:"secret,omitzero"`
}

// encodeLine returns one line of a record, including its newline.
func encodeLine[L headerLine | entryLine | Input](line L) []byte {
	text, _ := json.Marshal(line) // Everything that a record holds can be marshalled, as the tests show.
	return append(text, '\n')
}

// encodeEntry returns the line for an entry in a duel with that many wizards.
func encodeEntry(entry rules.Entry, wizards int) []byte {
	event, _ := dueljson.MarshalEvent(entry.Event) // Every event has a JSON form.
	line := entryLine{
		Kind:     kindEvent,
		Event:    event,
		To:       encodeViewers(entry.Told, wizards),
		InFullTo: encodeViewers(entry.Trusted, wizards),
	}
	if line.InFullTo != nil {
		line.Secret = entry.Redaction
	}
	return encodeLine(line)
}

// decodeEntry parses the line for an entry, and makes the texts in its event safe to show.
// The entry's Event is nil if the event is of a type from a later version.
func decodeEntry(text []byte) (rules.Entry, error) {
	var line entryLine
	if err := json.Unmarshal(text, &line); err != nil {
		return rules.Entry{}, err
	}
	event, eventErr := dueljson.UnmarshalEvent(line.Event)
	told, toldErr := decodeViewers(line.To)
	trusted, trustedErr := decodeViewers(line.InFullTo)
	if err := errors.Join(eventErr, toldErr, trustedErr); err != nil {
		return rules.Entry{}, err
	}
	return rules.Entry{Event: dueljson.Sanitize(event), Told: told, Trusted: trusted, Redaction: line.Secret}, nil
}

// encodeViewers lists the viewers in an audience, in a duel with that many wizards.
// It returns nil for an audience of everyone, and an empty list for an audience of nobody.
func encodeViewers(audience rules.ViewerSet, wizards int) []string {
	viewers := []string{}
	for id := duel.ID(1); int(id) <= wizards; id++ {
		if audience&(1<<id) != 0 {
			viewers = append(viewers, id.String())
		}
	}
	if audience&(1<<duel.Nobody) != 0 {
		viewers = append(viewers, spectators)
	}
	if len(viewers) == wizards+1 {
		return nil
	}
	return viewers
}

// decodeViewers is the inverse of encodeViewers.
func decodeViewers(viewers []string) (rules.ViewerSet, error) {
	if viewers == nil {
		return everyone, nil
	}
	var audience rules.ViewerSet
	for _, viewer := range viewers {
		id := duel.Nobody
		if viewer != spectators {
			if err := id.UnmarshalText([]byte(viewer)); err != nil || !id.IsWizard() {
				return 0, fmt.Errorf("%.40q is no viewer", viewer)
			}
		}
		audience |= 1 << id
	}
	return audience, nil
}
