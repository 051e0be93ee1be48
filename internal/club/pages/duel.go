package pages

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"spellcast/internal/club/store"
	"spellcast/internal/net/clubwire"
	"spellcast/themes"
)

// recordTimeout is how long a request for a duel waits while other duels are being read.
const recordTimeout = 10 * time.Second

var errReplaysBusy = busy("Too many duels are being read just now. Try again in a moment.", recordTimeout)

// A duelPage shows one duel.
type duelPage struct {
	duelSummary
	State clubwire.DuelState
	// Stage names the picture behind the players.
	Stage string
	// Chronicle is nil unless the duel has been played.
	Chronicle *chronicle
}

// stageOf returns the name of the picture for the duel or the fight that has a number.
func stageOf(id int) string {
	stages := themes.Default().Art().Stages
	return stages[id%len(stages)].Name
}

// findDuel returns the duel that a request's path names.
func (s *Site) findDuel(r *http.Request) (store.Duel, error) {
	return findByPathID(r, s.options.Store.Duel, errNoDuel)
}

// readRecord returns the record of a played duel, unless the club is too busy to make it soon.
func (s *Site) readRecord(r *http.Request, d store.Duel) ([]byte, error) {
	ctx, cancel := context.WithTimeoutCause(r.Context(), recordTimeout, errReplaysBusy)
	defer cancel()
	return s.options.Duels.Record(ctx, d)
}

func (s *Site) serveDuel(w http.ResponseWriter, r *http.Request) error {
	d, err := s.findDuel(r)
	if err != nil {
		return err
	}
	page := duelPage{duelSummary: summarise(rootOf(r), d), State: d.State, Stage: stageOf(d.ID)}
	if d.State == clubwire.Played {
		if page.Chronicle, err = s.readChronicle(r, d); err != nil {
			return err
		}
	}
	players := page.WinnerFirst()
	title := isolate(players[0].Name) + " " + page.Verb + " " + isolate(players[1].Name)
	frame := s.newFrame(r, title, fmt.Sprintf("Duel %d · %s", d.ID, page.Terms))
	return render(w, http.StatusOK, "duel", frame, page)
}

func (s *Site) readChronicle(r *http.Request, d store.Duel) (*chronicle, error) {
	data, err := s.readRecord(r, d)
	if err != nil {
		return nil, err
	}
	return newChronicle(fmt.Sprint("duel ", d.ID), data)
}
