package hall

// This file pairs the people who seek a duel, by their ratings.

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"
	"time"

	"spellcast/internal/club/duels"
	"spellcast/internal/club/glicko"
	"spellcast/internal/club/store"
	"spellcast/internal/net/clubwire"
)

const (
	pairingInterval = 500 * time.Millisecond
	// A seeker accepts a rating within initialRange of his own, and rangeGrowth more for each second of his wait.
	initialRange = 150
	rangeGrowth  = 20
)

// A seeker is a person who waits to be paired. Its fields never change.
type seeker struct {
	member     store.MemberID
	connection *connection
	terms      clubwire.Terms
	rating     float64
	since      time.Time
}

func (r request) seek(terms clubwire.Terms) error {
	h := r.hall
	terms, err := duels.CleanTerms(terms)
	if err != nil {
		return err
	}
	if err := duels.CheckMayBegin(h.Store.Queries, r.asker, terms); err != nil {
		return err
	}
	rating, err := h.Store.Rating(r.asker.ID, terms.Rules)
	if errors.Is(err, store.ErrNotFound) {
		rating.Rating = glicko.Unrated
	} else if err != nil {
		return err
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if r.member == r.asker.ID { // Another connection may just have signed this one out.
		h.seekers[r.member] = &seeker{
			member: r.member, connection: r.connection, terms: terms, rating: rating.Value, since: h.Now(),
		}
		h.markAccountChanged(r.member)
	}
	return nil
}

func (h *Hall) stopSeeking(id store.MemberID) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.seekers, id)
	h.markAccountChanged(id)
}

// pairSeekers gives each seeker, the longest waiting first, the nearest rating within his range that he may meet.
func (h *Hall) pairSeekers() {
	h.mu.Lock()
	waiting := slices.SortedFunc(maps.Values(h.seekers), func(a, b *seeker) int { return a.since.Compare(b.since) })
	h.mu.Unlock()
	for len(waiting) > 1 {
		first := waiting[0]
		waiting = waiting[1:]
		for _, other := range candidatesFor(first, waiting, h.Now()) {
			if h.pair(first, other) {
				waiting = slices.DeleteFunc(waiting, func(s *seeker) bool { return s == other })
				break
			}
		}
	}
}

// candidatesFor returns the others who seek the same terms as a seeker and are within his range, the nearest first.
func candidatesFor(s *seeker, others []*seeker, now time.Time) []*seeker {
	distance := func(other *seeker) float64 { return math.Abs(other.rating - s.rating) }
	reach := initialRange + rangeGrowth*now.Sub(s.since).Seconds()
	var candidates []*seeker
	for _, other := range others {
		if other.terms == s.terms && distance(other) <= reach {
			candidates = append(candidates, other)
		}
	}
	slices.SortStableFunc(candidates, func(a, b *seeker) int { return cmp.Compare(distance(a), distance(b)) })
	return candidates
}

// pair begins a duel between two seekers, and reports whether it could.
func (h *Hall) pair(a, b *seeker) bool {
	players := [2]store.MemberID{a.member, b.member}
	var begun int
	err := h.Store.Write(func(q store.Queries) (err error) {
		if !h.isSeeking(a) || !h.isSeeking(b) {
			return clubwire.Failf(clubwire.NotFound, "a seeker has stopped")
		}
		begun, err = h.Duels.Begin(q, players, a.terms)
		return err
	})
	if err != nil {
		return false // Either the two may not meet, or the disk is failing, which the duels' service logs.
	}
	h.stopSeeking(a.member)
	h.stopSeeking(b.member)
	h.noteBeginning(begun, players, a.terms)
	return true
}

func (h *Hall) isSeeking(s *seeker) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.seekers[s.member] == s
}
