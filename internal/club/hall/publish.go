package hall

// This file sends the hall's lists, which are the same for everybody and so are encoded only once.

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"spellcast/internal/club/store"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/net/wire"
)

const (
	// The most that a [clubwire.Hall] lists. Its challenges are chosen from the latest challengesConsidered.
	maxPeopleListed      = 200
	maxChallengesListed  = 60
	challengesConsidered = 200
	maxDuelsListed       = 30
	// maxGuestChallengesListed keeps guests, whom anybody can become, from crowding out the members' challenges.
	maxGuestChallengesListed = 10

	// After sending the hall, the club pauses for minPause, and for pausePerWatcher more for each connection that
	// it was sent to. So the bytes sent in a second have a bound, however many people watch.
	minPause        = 200 * time.Millisecond
	pausePerWatcher = 10 * time.Millisecond
	// refreshInterval is how often the hall is read again even if nobody has noted a change, for the duels' turns.
	refreshInterval = 10 * time.Second
)

func (r request) watchHall(isOn bool) error {
	h := r.hall
	if !isOn {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.removeWatcher(r.connection)
		return nil
	}
	h.chatMu.Lock()
	defer h.chatMu.Unlock()
	if err := h.sendChatHistory(r.connection, r.asker.ID); err != nil {
		return err
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if r.member == 0 {
		return nil // Another connection has just signed this one out.
	}
	h.watchers[r.connection] = struct{}{}
	h.markAccountChanged(r.member) // The club's command line may have made him an admin.
	r.hasHall = h.latestHall.Body != nil
	if r.hasHall {
		r.peer.Send(h.latestHall)
	}
	signal(h.hallHasChanged)
	return nil
}

// removeWatcher needs the hall's mutex.
func (h *Hall) removeWatcher(c *connection) {
	delete(h.watchers, c)
	if len(h.watchers) == 0 {
		h.latestHall = wire.Club{}
	}
}

// currentWatchers returns each connection that watches the hall, with its person.
func (h *Hall) currentWatchers() map[*connection]store.MemberID {
	h.mu.Lock()
	defer h.mu.Unlock()
	watchers := make(map[*connection]store.MemberID, len(h.watchers))
	for c := range h.watchers {
		watchers[c] = c.member
	}
	return watchers
}

// publishHall sends the hall to its watchers whenever it has changed, until the context ends.
func (h *Hall) publishHall(ctx context.Context) {
	refreshes := time.Tick(refreshInterval)
	for {
		select {
		case <-h.hallHasChanged:
		case <-refreshes:
		case <-ctx.Done():
			return
		}
		if len(h.currentWatchers()) == 0 {
			continue
		}
		lists, err := h.readHall()
		if err != nil {
			h.logFailure("cannot read the hall", err)
			continue
		}
		sent := h.sendHall(clubwire.EncodeUpdate(lists))
		select {
		case <-time.After(minPause + time.Duration(sent)*pausePerWatcher):
		case <-ctx.Done():
			return
		}
	}
}

// sendHall sends an encoded hall to the watchers that do not have it, and returns how many those are.
func (h *Hall) sendHall(encoded wire.Club) (sent int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	isNew := !bytes.Equal(encoded.Body, h.latestHall.Body)
	for c := range h.watchers {
		h.latestHall = encoded
		if isNew || !c.hasHall {
			c.hasHall = true
			c.peer.Send(encoded)
			sent++
		}
	}
	return sent
}

func (h *Hall) readHall() (lists clubwire.Hall, err error) {
	lists.People, lists.Present = h.listPeople()
	ofMembers, membersErr := h.Store.OpenChallenges(store.Registered, challengesConsidered)
	ofGuests, guestsErr := h.Store.OpenChallenges(store.Guest, maxGuestChallengesListed)
	if err := errors.Join(membersErr, guestsErr); err != nil {
		return lists, err
	}
	challenges, err := h.describeChallenges(slices.Concat(ofMembers, ofGuests))
	if err != nil {
		return lists, err
	}
	lists.Challenges = acceptableFirst(challenges)[:min(len(challenges), maxChallengesListed)]
	running, err := h.Store.DuelsToWatch(maxDuelsListed)
	if err != nil {
		return lists, err
	}
	lists.Duels, err = h.describeDuels(running, 0)
	return lists, err
}

// listPeople returns the people who are present by name, and their number. In a crowd it prefers those who are free.
func (h *Hall) listPeople() (people []clubwire.Person, present int) {
	var playing []clubwire.Person
	h.mu.Lock()
	for _, p := range h.present {
		if p.person.Playing {
			playing = append(playing, p.person)
		} else {
			people = append(people, p.person)
		}
	}
	h.mu.Unlock()
	present = len(people) + len(playing)
	byExactName := func(a, b clubwire.Person) int { return cmp.Compare(a.Name, b.Name) }
	slices.SortFunc(people, byExactName)
	slices.SortFunc(playing, byExactName)
	people = slices.Concat(people, playing)[:min(present, maxPeopleListed)]
	slices.SortStableFunc(people, func(a, b clubwire.Person) int {
		return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name))
	})
	return people, present
}

// acceptableFirst returns the challenges that can be accepted now, and then the others.
func acceptableFirst(challenges []clubwire.Challenge) []clubwire.Challenge {
	var now, later []clubwire.Challenge
	for _, c := range challenges {
		if c.Terms.IsSlow() || c.Maker.Present && !c.Maker.Playing {
			now = append(now, c)
		} else {
			later = append(later, c)
		}
	}
	return append(now, later...)
}
