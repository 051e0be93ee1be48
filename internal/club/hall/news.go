package hall

// This file sends each person the updates that concern him alone.

import (
	"cmp"
	"context"
	"reflect"
	"slices"

	"spellcast/internal/club/duels"
	"spellcast/internal/club/store"
	"spellcast/internal/net/clubwire"
)

// news holds what has changed since the updates were last sent.
type news struct {
	// accounts holds the people whose [clubwire.Account] may have changed.
	accounts map[store.MemberID]struct{}
	// movers holds the people who may have come or gone, which those whom they have challenged can see.
	movers []store.MemberID
	// duels holds the duels that have begun or ended, in order.
	duels []duels.Change
}

// NoteChange has the hall, and the accounts of some people, sent again. It skips the ID 0, and never blocks for long.
func (h *Hall) NoteChange(people ...store.MemberID) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, id := range people {
		h.markAccountChanged(id)
	}
	signal(h.hallHasChanged)
}

// NoteDuelChange tells the players of a duel what has become of it.
func (h *Hall) NoteDuelChange(change duels.Change) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if change.HasEnded {
		h.markDuelBeganOrEnded(change)
		return
	}
	for _, id := range change.Players {
		h.markAccountChanged(id)
	}
}

// noteBeginning tells the players of a new duel about it. Whoever begins a live duel stops seeking another.
func (h *Hall) noteBeginning(id int, players [2]store.MemberID, terms clubwire.Terms) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, player := range players {
		if s := h.seekers[player]; s != nil && !s.terms.IsSlow() && !terms.IsSlow() {
			delete(h.seekers, player)
		}
	}
	h.markDuelBeganOrEnded(duels.Change{Duel: id, Players: players})
}

// markAccountChanged, like the other methods whose names begin with "mark", needs the hall's mutex.
func (h *Hall) markAccountChanged(id store.MemberID) {
	if h.present[id] == nil {
		return
	}
	if h.news.accounts == nil {
		h.news.accounts = map[store.MemberID]struct{}{}
	}
	h.news.accounts[id] = struct{}{}
	signal(h.hasNews)
}

func (h *Hall) markPersonChanged(id store.MemberID) {
	h.markAccountChanged(id)
	h.markSeenByOthers(id)
}

func (h *Hall) markSeenByOthers(id store.MemberID) {
	h.news.movers = append(h.news.movers, id)
	signal(h.hasNews)
	signal(h.hallHasChanged)
}

func (h *Hall) markDuelBeganOrEnded(change duels.Change) {
	for _, id := range change.Players {
		h.markAccountChanged(id)
	}
	h.news.duels = append(h.news.duels, change)
	signal(h.hasNews)
	signal(h.hallHasChanged)
}

// sendNews sends updates whenever there is news, until the context ends. Accounts go first, so that a client which is
// told that a duel has begun or ended has the list of duels to match.
func (h *Hall) sendNews(ctx context.Context) {
	for {
		select {
		case <-h.hasNews:
		case <-ctx.Done():
			return
		}
		h.mu.Lock()
		latest := h.news
		h.news = news{}
		h.mu.Unlock()
		for id := range latest.accounts {
			h.logFailure("cannot read an account", h.sendAccount(id))
		}
		for _, change := range latest.duels {
			h.logFailure("cannot read a duel", h.sendBeganOrEnded(change))
		}
		for _, id := range latest.movers {
			h.logFailure("cannot read challenges", h.noteChangeOfChallenger(id))
		}
	}
}

// noteChangeOfChallenger has the accounts sent again of the people whom a person has challenged.
func (h *Hall) noteChangeOfChallenger(id store.MemberID) error {
	challenges, err := h.Store.ChallengesOf(id)
	for _, c := range challenges {
		if c.Maker == id && c.Target != 0 {
			h.NoteChange(c.Target)
		}
	}
	return err
}

// sendAccount reads a person's account, and sends it to each of his connections.
func (h *Hall) sendAccount(id store.MemberID) error {
	account, err := h.readAccount(id)
	if err != nil {
		return err
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	p := h.present[id]
	if p == nil {
		return nil
	}
	if s := h.seekers[id]; s != nil {
		account.Seeking = &s.terms
	}
	if !reflect.DeepEqual(p.person, account.You) {
		p.person = account.You
		h.markSeenByOthers(id)
	}
	p.send(account)
	return nil
}

// send sends an update to each of a person's connections. The caller must hold the hall's mutex.
func (p *presence) send(update clubwire.Message) {
	encoded := clubwire.EncodeUpdate(update)
	for c := range p.connections {
		c.peer.Send(encoded)
	}
}

// readAccount returns all that the store holds of a person's account.
func (h *Hall) readAccount(id store.MemberID) (account clubwire.Account, err error) {
	owner, err := h.Store.Member(id)
	if err != nil {
		return account, err
	}
	account.Muted = owner.IsMuted
	running, err := h.Store.RunningDuelsOf(id)
	if err != nil {
		return account, err
	}
	if account.You, err = h.describePersonWith(owner, running); err != nil {
		return account, err
	}
	account.You.Present = true
	if account.Duels, err = h.describeDuels(running, id); err != nil {
		return account, err
	}
	slices.SortStableFunc(account.Duels, func(a, b clubwire.Duel) int { return cmp.Compare(urgency(b), urgency(a)) })
	challenges, err := h.Store.ChallengesOf(id)
	if err != nil {
		return account, err
	}
	if account.Challenges, err = h.describeChallenges(challenges); err != nil {
		return account, err
	}
	account.Blocked, err = h.Store.BlockedNames(id)
	return account, err
}

// urgency is highest for a live duel, and lowest for a slow one that waits for the opponent.
func urgency(d clubwire.Duel) int {
	switch {
	case !d.Terms.IsSlow():
		return 2
	case d.YourMove:
		return 1
	default:
		return 0
	}
}

func (h *Hall) sendBeganOrEnded(change duels.Change) error {
	stored, err := h.Store.Duel(change.Duel)
	if err != nil {
		return err
	}
	for _, id := range change.Players {
		d, err := h.describeDuel(stored, id)
		if err != nil {
			return err
		}
		var update clubwire.Message = clubwire.Began{Duel: d}
		if change.HasEnded {
			update = clubwire.Ended{Duel: d}
		}
		h.sendIfPresent(id, update)
	}
	return nil
}

// sendIfPresent sends an update to each connection that a person has.
func (h *Hall) sendIfPresent(id store.MemberID, update clubwire.Message) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if p := h.present[id]; p != nil {
		p.send(update)
	}
}
