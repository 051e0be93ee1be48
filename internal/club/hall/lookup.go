package hall

// This file holds the requests that only read.

import (
	"context"
	"errors"
	"time"

	"spellcast/internal/club/accounts"
	"spellcast/internal/club/duels"
	"spellcast/internal/club/store"
	"spellcast/internal/net/clubwire"
)

const (
	// pageSize is the most duels, or entries of the audit log, in one reply.
	pageSize = 50
	// recordPartSize is the most bytes of a record in one reply.
	recordPartSize = 512 << 10
	// recordInterval and recordBurst limit how often another machine may ask for records. They are just above
	// the rate at which our own client sends requests.
	recordInterval = 100 * time.Millisecond
	recordBurst    = 100
	// recordTimeout is how long a request for a record waits for others to be served.
	recordTimeout = 10 * time.Second
)

// firstPage returns at most pageSize of the items.
func firstPage[T any](items []T) []T { return items[:min(len(items), pageSize)] }

func (r request) lookUp(name string) (clubwire.Message, error) {
	h := r.hall
	found, err := accounts.Find(h.Store.Queries, name)
	if err != nil {
		return nil, err
	}
	person, err := h.describePerson(found)
	person.Present = h.isPresent(found.ID)
	isAdmin := r.asker.IsAdmin
	return clubwire.Profile{Person: person, Banned: isAdmin && found.IsBanned, Muted: isAdmin && found.IsMuted}, err
}

func (r request) listFinished(skip int) (clubwire.Message, error) {
	ended, err := r.hall.Store.EndedDuelsOf(r.asker.ID, skip, pageSize+1)
	if err != nil {
		return nil, err
	}
	described, err := r.hall.describeDuels(firstPage(ended), r.asker.ID)
	return clubwire.Finished{Duels: described, More: len(ended) > pageSize}, err
}

func (r request) getRecord(m clubwire.GetRecord) (clubwire.Message, error) {
	h := r.hall
	errBusy := clubwire.Failf(clubwire.TooFast, "too many records are being asked for, so try again in a moment")
	if r.peer.Machine.IsValid() && !h.recordLimiter.Allow(r.peer.Machine) {
		return nil, errBusy
	}
	ctx, cancel := context.WithTimeoutCause(context.Background(), recordTimeout, errBusy)
	defer cancel()
	data, err := h.readRecord(ctx, m)
	if err != nil {
		return nil, err
	}
	if m.Offset < 0 || m.Offset > len(data) {
		return nil, clubwire.Failf(clubwire.Invalid, "the offset is not within the record's %d bytes", len(data))
	}
	rest := data[m.Offset:]
	return clubwire.Record{Data: rest[:min(len(rest), recordPartSize)], More: len(rest) > recordPartSize}, nil
}

// readRecord returns the whole record of the duel or the fight that a request names.
func (h *Hall) readRecord(ctx context.Context, m clubwire.GetRecord) ([]byte, error) {
	if m.Fight == 0 {
		d, err := duels.Find(h.Store.Queries, m.Duel)
		if err != nil {
			return nil, err
		}
		return h.Duels.Record(ctx, d)
	}
	f, err := h.Store.Fight(m.Fight)
	if errors.Is(err, store.ErrNotFound) {
		return nil, clubwire.Failf(clubwire.NotFound, "this club has no fight %d", m.Fight)
	}
	if err != nil {
		return nil, err
	}
	return h.Ladder.Record(ctx, f)
}
