package duels

// This file ends duels, and changes ratings by their results.

import (
	"errors"
	"time"

	"spellcast/duel"
	"spellcast/internal/club/glicko"
	"spellcast/internal/club/store"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/net/server"
)

// ratingPeriod is the time in which an idle member's deviation grows by his volatility. Each duel is rated at once, as
// a period of its own.
const ratingPeriod = 7 * day

// writeResult ends a running duel, and changes its players' ratings. It leaves alone a duel that has ended already,
// so that a result counts exactly once.
func (s *Service) writeResult(q store.Queries, id int, result server.DuelResult) error {
	d, err := q.Duel(id)
	if err != nil || d.State != clubwire.Running {
		return err
	}
	now := s.clock.now()
	if err := q.EndDuel(id, clubwire.Played, result.Winner, now); err != nil {
		return err
	}
	if err := q.CompactMoves(id); err != nil {
		return err
	}
	if !d.Terms.Rated || !result.HaveBothMoved {
		return nil
	}
	d.Winner = result.Winner
	return applyRatings(q, d, now)
}

// applyRatings changes the ratings of a duel's players, each against the other's rating from before the duel.
func applyRatings(q store.Queries, d store.Duel, now time.Time) error {
	var before [2]store.Rating
	for i, player := range d.Players {
		rating, err := q.Rating(player.ID, d.Terms.Rules)
		if errors.Is(err, store.ErrNotFound) {
			rating = store.Rating{Member: player.ID, Rules: d.Terms.Rules, Rating: glicko.Unrated, RatedAt: now}
		} else if err != nil {
			return err
		}
		rating.Rating = rating.AfterIdling(float64(now.Sub(rating.RatedAt)) / float64(ratingPeriod))
		before[i] = rating
	}
	for i, player := range d.Players {
		if player.Kind == store.Deleted {
			continue
		}
		after := before[i]
		score, count := outcomeFor(d, i, &after)
		*count++
		after.Rating = after.AfterGames(glicko.Game{Opponent: before[1-i].Rating, Score: score})
		after.RatedAt = now
		if err := q.AddRatingChange(d.ID, player.ID, before[i].Value, after.Value); err != nil {
			return err
		}
		if err := q.SetRating(after); err != nil {
			return err
		}
	}
	return nil
}

// outcomeFor returns the score of the player with an index in a duel, and the rating's count of such scores.
func outcomeFor(d store.Duel, index int, rating *store.Rating) (score float64, count *int) {
	switch d.Winner {
	case duel.Nobody:
		return glicko.Draw, &rating.Draws
	case duel.ID(index + 1):
		return glicko.Win, &rating.Wins
	default:
		return glicko.Loss, &rating.Losses
	}
}

// takeBackRatings takes back the points that a duel has given or cost its players. Their later duels are not rated
// again, and their deviations stay as they are.
func takeBackRatings(q store.Queries, d store.Duel) error {
	for i, player := range d.Players {
		if !player.NewRating.Valid {
			continue
		}
		rating, err := q.Rating(player.ID, d.Terms.Rules)
		if err != nil {
			return err
		}
		_, count := outcomeFor(d, i, &rating)
		*count--
		rating.Value -= player.NewRating.V - player.OldRating.V
		if err := q.SetRating(rating); err != nil {
			return err
		}
	}
	return q.DeleteRatingChanges(d.ID)
}

// Abandon implements [server.ClubDuels].
func (s *Service) Abandon(id int) error {
	return s.endWithoutResult(id, clubwire.Abandoned, func(_ store.Queries, d store.Duel) error {
		if d.State != clubwire.Running {
			return errors.New("the duel has ended")
		}
		return nil
	})
}

// Void strikes out a duel for an admin, and logs that. Nobody may be able to play in the duel meanwhile.
func (s *Service) Void(admin store.MemberID, id int, reason string) error {
	return s.endWithoutResult(id, clubwire.Voided, func(q store.Queries, d store.Duel) error {
		if d.State == clubwire.Voided {
			return clubwire.Failf(clubwire.Invalid, "duel %d has been voided already", id)
		}
		if err := takeBackRatings(q, d); err != nil {
			return err
		}
		return q.AddToAudit(store.AdminAct{Admin: admin, Action: "void", Duel: id, Detail: reason}, s.clock.now())
	})
}

// endWithoutResult calls prepare and gives a duel its final state, in one transaction.
func (s *Service) endWithoutResult(
	id int, state clubwire.DuelState, prepare func(store.Queries, store.Duel) error,
) error {
	change := Change{Duel: id, HasEnded: true}
	err := s.store.Write(func(q store.Queries) error {
		d, err := Find(q, id)
		if err != nil {
			return err
		}
		change.Players = playersOf(d)
		if err := prepare(q, d); err != nil {
			return err
		}
		return q.EndDuel(id, state, duel.Nobody, s.clock.now())
	})
	if err == nil {
		s.onChange(change)
	}
	return err
}
