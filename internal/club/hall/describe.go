package hall

// This file turns what is stored into the values that clients are sent.

import (
	"errors"
	"math"
	"slices"

	"spellcast/internal/club/store"
	"spellcast/internal/net/clubwire"
)

// describePerson reads all that is public about a person, apart from whether he is present.
func (h *Hall) describePerson(m store.Member) (clubwire.Person, error) {
	running, err := h.Store.RunningDuelsOf(m.ID)
	if err != nil {
		return clubwire.Person{}, err
	}
	return h.describePersonWith(m, running)
}

// describePersonWith is describePerson for a caller that has read the person's running duels.
func (h *Hall) describePersonWith(m store.Member, running []store.Duel) (clubwire.Person, error) {
	person := clubwire.Person{
		Name:    m.Name,
		Figure:  m.Figure,
		Guest:   m.Kind == store.Guest,
		Admin:   m.IsAdmin,
		Playing: slices.ContainsFunc(running, func(d store.Duel) bool { return !d.Terms.IsSlow() }),
	}
	ratings, err := h.Store.RatingsOf(m.ID)
	for _, rating := range ratings {
		person.Ratings = append(person.Ratings, describeRating(rating))
	}
	return person, err
}

// describeMaker describes the maker of a challenge. It does not read whether one who is absent is playing.
func (h *Hall) describeMaker(id store.MemberID) (clubwire.Person, error) {
	if person, isPresent := h.presentPerson(id); isPresent {
		return person, nil
	}
	maker, err := h.Store.Member(id)
	if err != nil {
		return clubwire.Person{}, err
	}
	return h.describePersonWith(maker, nil)
}

func (h *Hall) presentPerson(id store.MemberID) (person clubwire.Person, isPresent bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if p := h.present[id]; p != nil {
		return p.person, true
	}
	return clubwire.Person{}, false
}

func describeRating(r store.Rating) clubwire.Rating {
	return clubwire.Rating{Rules: r.Rules, Value: round(r.Value), Provisional: r.IsProvisional(), Duels: r.Duels()}
}

func round(rating float64) int { return int(math.Round(rating)) }

func (h *Hall) describeChallenges(stored []store.Challenge) ([]clubwire.Challenge, error) {
	var challenges []clubwire.Challenge
	for _, c := range stored {
		maker, err := h.describeMaker(c.Maker)
		if err != nil {
			return nil, err
		}
		var target store.Member
		if c.Target != 0 {
			if target, err = h.Store.Member(c.Target); err != nil {
				return nil, err
			}
		}
		challenges = append(challenges, clubwire.Challenge{
			ID: c.ID, Maker: maker, To: target.Name, ToFigure: target.Figure, Terms: c.Terms,
		})
	}
	return challenges, nil
}

// describeDuels describes duels for a viewer, who is 0 if the result is for everybody.
func (h *Hall) describeDuels(stored []store.Duel, viewer store.MemberID) ([]clubwire.Duel, error) {
	var described []clubwire.Duel
	for _, s := range stored {
		d, err := h.describeDuel(s, viewer)
		if err != nil {
			return nil, err
		}
		described = append(described, d)
	}
	return described, nil
}

func (h *Hall) describeDuel(stored store.Duel, viewer store.MemberID) (clubwire.Duel, error) {
	d := clubwire.Duel{
		ID:      stored.ID,
		Terms:   stored.Terms,
		State:   stored.State,
		Turn:    stored.Turn,
		Winner:  stored.Winner,
		EndedAt: stored.EndedAt.UTC(),
	}
	if stored.State == clubwire.Voided {
		voidedAt, err := h.Store.VoidedAt(stored.ID)
		if err != nil {
			return clubwire.Duel{}, err
		}
		d.VoidedAt = voidedAt.UTC()
	}
	for i, p := range stored.Players {
		d.Players[i] = clubwire.Player{Name: p.Name, Figure: p.Figure}
		if p.NewRating.Valid {
			d.Players[i].Change = &clubwire.RatingChange{Before: round(p.OldRating.V), After: round(p.NewRating.V)}
		}
		rating, err := h.Store.Rating(p.ID, stored.Terms.Rules)
		if err == nil {
			d.Players[i].Rating = new(describeRating(rating))
		} else if !errors.Is(err, store.ErrNotFound) {
			return clubwire.Duel{}, err
		}
		if p.ID == viewer && stored.Terms.IsSlow() && stored.State == clubwire.Running {
			d.YourMove = p.ToMove
			d.SecondsLeft = max(1, int(math.Ceil(stored.Deadline.Sub(h.Duels.Now()).Seconds())))
		}
	}
	return d, nil
}
