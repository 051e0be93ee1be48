package replay

import (
	"errors"

	"spellcast/duel"
	"spellcast/internal/game/record"
	"spellcast/internal/game/rules"
	"spellcast/internal/sys/safetext"
)

// AllSeeing stands for a viewer from whom nothing is hidden.
const AllSeeing duel.ID = -1

// errWouldRevealSecrets reports that several people may yet continue a duel, so its moves must stay hidden.
var errWouldRevealSecrets = errors.New("it is not over, and that would give away its secrets")

// humanWizards returns the wizards who were not played by bots.
func (d *Duel) humanWizards() []duel.ID {
	var humans []duel.ID
	for i, seat := range d.Header.Seats {
		if seat.Bot == "" {
			humans = append(humans, duel.ID(i+1))
		}
	}
	return humans
}

// canRevealAll reports whether the duel may be shown with nothing hidden. That is so for a script and for a finished
// record, but not for a witnessed copy, which lacks the other wizards' secrets.
func (d *Duel) canRevealAll() bool { return !d.Header.Witnessed && (d.Over() || d.script != nil) }

// PlayerWizard returns the wizard that the local player had in the duel, or Nobody. That is the record's owner, or
// else the only human wizard, or else the human wizard with the player's name. The name counts only if the duel has
// no secrets left, since a player can take any name.
func (d *Duel) PlayerWizard(playerName string) duel.ID {
	if d.Owner != duel.Nobody {
		return d.Owner
	}
	humans := d.humanWizards()
	if len(humans) == 1 {
		return humans[0]
	}
	for _, id := range humans {
		if safetext.SameName(d.Header.Seats[id-1].Name, playerName) && d.canRevealAll() {
			return id
		}
	}
	return duel.Nobody
}

// Viewers lists the viewers as whom the duel may be watched: normally AllSeeing and every wizard. A witnessed copy
// has only one viewer, and so has an unfinished duel, which may yet be continued. That viewer is the player's wizard,
// or else Nobody, who stands for a spectator.
func (d *Duel) Viewers() []duel.ID {
	if !d.canRevealAll() {
		return []duel.ID{d.PlayerWizard("")}
	}
	viewers := []duel.ID{AllSeeing}
	for i := range d.Header.Seats {
		viewers = append(viewers, duel.ID(i+1))
	}
	return viewers
}

// CheckPlayable returns the reason why the duel cannot be branched from or exported, or nil if it can.
func (d *Duel) CheckPlayable() error {
	switch {
	case d.Header.Witnessed:
		return record.ErrWitnessed
	case !d.canRevealAll() && len(d.humanWizards()) > 1:
		return errWouldRevealSecrets
	default:
		return nil
	}
}

// CanReview reports whether the duel may be reviewed. A duel that people are still playing against each other may
// not, because the review would be a hint.
func (d *Duel) CanReview() bool { return d.Over() || d.CheckPlayable() == nil }

// Frames returns the events that a viewer sees, divided into the steps of a replay. Each frame ends with the TurnBegan
// that opens a set of gestures and with what is carried over into that set, except the last frame of a finished duel,
// which runs to the end. So once frame n has been applied, n sets are finished.
// Every viewer gets the same number of frames.
func (d *Duel) Frames(viewer duel.ID) [][]duel.Event {
	start := duel.Started{You: viewer, Seats: d.Header.Setup().Seats, Limit: d.Header.Limit, Rules: d.Header.Ruleset}
	if viewer == AllSeeing {
		start.You = duel.Nobody
	}
	var view duel.View
	_ = view.Apply(start) // The header was validated when the duel was read.

	var frames [][]duel.Event
	frame := []duel.Event{start}
	for _, entry := range d.Entries {
		event := eventFor(viewer, entry)
		if event == nil || record.IsEvent[duel.Started](entry) {
			continue
		}
		// Parsing a record proves that its events make sense as a whole, but not that each viewer's share does.
		if err := view.Apply(event); err != nil {
			continue
		}
		if record.IsEvent[duel.CarriedOver](entry) && len(frame) == 0 {
			frames[len(frames)-1] = append(frames[len(frames)-1], event)
			continue
		}
		frame = append(frame, event)
		if record.IsEvent[duel.TurnBegan](entry) {
			frames = append(frames, frame)
			frame = nil
		}
	}
	// In an unfinished duel, the remaining events belong to a set of gestures that was never finished.
	if view.Over || len(frames) == 0 {
		frames = append(frames, frame)
	}
	return frames
}

// eventFor returns an entry's event as a replay shows it to a viewer, or nil if the viewer does not see it.
// Every viewer sees every TurnBegan, so that all have the same frames.
func eventFor(viewer duel.ID, entry rules.Entry) duel.Event {
	event := entry.Unredacted()
	if _, isTurnBegan := event.(duel.TurnBegan); isTurnBegan || viewer == AllSeeing {
		return event
	}
	return entry.SeenBy(viewer)
}

// applyFrame applies one of the frames that [Duel.Frames] returned to the same viewer's view.
func applyFrame(view *duel.View, frame []duel.Event) {
	for _, event := range frame {
		_ = view.Apply(event) // Frames has left out every event that does not apply.
	}
}
