package replay

import (
	"errors"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/record"
	"spellcast/internal/sys/safetext"
)

func (d *Duel) people() (people []duel.ID) {
	for i, seat := range d.Header.Seats {
		if seat.Bot == "" {
			people = append(people, duel.ID(i+1))
		}
	}
	return people
}

// PlayerWizard returns the wizard of the player with that name, or Nobody if he was none of them.
func (d *Duel) PlayerWizard(name string) duel.ID {
	people := d.people()
	switch i := slices.IndexFunc(people, func(id duel.ID) bool { return safetext.SameName(d.Header.Seats[id-1].Name, name) }); {
	case d.Owner != duel.Nobody:
		return d.Owner
	case len(people) == 1:
		return people[0]
	case i >= 0 && d.told():
		return people[i]
	default:
		return duel.Nobody
	}
}

// told reports whether all its secrets are out.
func (d *Duel) told() bool { return !d.Header.Witnessed && (d.Over() || d.script != nil) }

// AllSeeing stands for a viewer from whom nothing is hidden.
const AllSeeing duel.ID = -1

// Viewers lists those through whose eyes the duel may be seen, where Nobody is a spectator.
// One that is unfinished may yet be continued, and so keeps its secrets.
func (d *Duel) Viewers() []duel.ID {
	if !d.told() {
		return []duel.ID{d.PlayerWizard("")}
	}
	viewers := []duel.ID{AllSeeing}
	for i := range d.Header.Seats {
		viewers = append(viewers, duel.ID(i+1))
	}
	return viewers
}

// CheckPlayable says why the duel cannot be played on or exported, or returns nil if it can. The error can follow "as".
func (d *Duel) CheckPlayable() error {
	switch {
	case d.Header.Witnessed:
		return record.ErrWitnessed
	case !d.told() && len(d.people()) > 1:
		return errors.New("it is not over, and that would give away its secrets")
	default:
		return nil
	}
}

// Reviewable reports whether the archmage may go through the duel. In one that people are still playing, that would be a hint.
func (d *Duel) Reviewable() bool { return d.Over() || d.CheckPlayable() == nil }

// Frames returns what a viewer sees, as the events that lead up to each set of gestures and then those of the last.
// So after frame n, that many sets are finished. Each viewer has as many frames.
func (d *Duel) Frames(viewer duel.ID) [][]duel.Event {
	start := duel.Started{You: max(viewer, duel.Nobody), Seats: d.Header.Setup().Seats, Limit: d.Header.Limit}
	frames := [][]duel.Event{{start}}
	var view duel.View
	_ = view.Apply(start) // the header has been checked
	for _, entry := range d.Entries {
		event := entry.Unredacted()
		if _, began := event.(duel.TurnBegan); !began && viewer != AllSeeing {
			event = entry.SeenBy(viewer)
		}
		// Reading a record proves only that the whole of it makes sense, and not each viewer's share.
		if event == nil || record.Is[duel.Started](entry) || view.Apply(event) != nil {
			continue
		}
		if frames[len(frames)-1] = append(frames[len(frames)-1], event); record.Is[duel.TurnBegan](entry) {
			frames = append(frames, nil)
		}
	}
	if !view.Over && len(frames) > 1 {
		frames = frames[:len(frames)-1] // that set was never finished
	}
	return frames
}
