package hall

import (
	"errors"
	"time"

	"spellcast/duel"
	"spellcast/internal/club/accounts"
	"spellcast/internal/club/duels"
	"spellcast/internal/club/store"
	"spellcast/internal/net/clubwire"
)

const (
	// maxChallengesMade and maxChallengesReceived limit one person's challenges that wait for an answer.
	maxChallengesMade     = 10
	maxChallengesReceived = 50
	// maxGuestChallenges takes the place of maxChallengesMade for a guest.
	maxGuestChallenges = 2
	// challengeLifetime is how long a challenge waits for an answer.
	challengeLifetime = 14 * 24 * time.Hour
)

var errChallengeGone = clubwire.Failure{Code: clubwire.NotFound, Reason: "that challenge has been taken or withdrawn"}

func (r request) offer(m clubwire.Offer) error {
	terms, err := duels.CleanTerms(m.Terms)
	if err != nil {
		return err
	}
	if m.To == "" {
		return r.makeChallenge(0, terms)
	}
	if r.asker.Kind != store.Registered {
		return clubwire.Failf(clubwire.Forbidden, "only members may challenge somebody by name, so sign up first")
	}
	target, err := accounts.Find(r.hall.Store.Queries, m.To)
	if err != nil {
		return err
	}
	return r.makeChallenge(target.ID, terms)
}

func (r request) rematch(duelID int) error {
	d, err := duels.Find(r.hall.Store.Queries, duelID)
	if err != nil {
		return err
	}
	wizard := d.WizardOf(r.asker.ID)
	if wizard == duel.Nobody {
		return clubwire.Failf(clubwire.Forbidden, "you did not play in that duel")
	}
	if d.State == clubwire.Running {
		return clubwire.Failf(clubwire.Invalid, "that duel is not over")
	}
	return r.makeChallenge(d.Players[2-wizard].ID, d.Terms)
}

// makeChallenge stores a challenge from the asker, unless he has made the same one already. If its target has made the
// same one to him, their duel begins instead. The target is 0 for an open challenge.
func (r request) makeChallenge(target store.MemberID, terms clubwire.Terms) error {
	h := r.hall
	offered := store.Challenge{Maker: r.asker.ID, Target: target, Terms: terms}
	isTargetPresent := h.isPresent(target)
	var begun int
	err := h.Store.Write(func(q store.Queries) error {
		existing, err := q.ChallengesOf(r.asker.ID)
		if err != nil {
			return err
		}
		for _, c := range existing {
			if c.Terms == terms && c.Maker == target && (terms.IsSlow() || isTargetPresent) {
				begun, err = h.beginChallenge(q, c, r.asker.ID)
				return err
			}
		}
		for _, c := range existing {
			if c.Terms == terms && c.Maker == offered.Maker && c.Target == target {
				return nil
			}
		}
		if err := checkNewChallenge(q, r.asker, offered, existing); err != nil {
			return err
		}
		return q.AddChallenge(offered, h.Now())
	})
	switch {
	case err != nil:
	case begun != 0:
		h.noteBeginning(begun, [2]store.MemberID{target, r.asker.ID}, terms)
	default:
		h.NoteChange(r.asker.ID, target)
	}
	return err
}

// checkNewChallenge returns a failure if a person may not make a challenge, given those that he has made or been sent.
func checkNewChallenge(q store.Queries, maker store.Member, offered store.Challenge, existing []store.Challenge) error {
	if err := duels.CheckMayPlay(maker, offered.Terms); err != nil {
		return err
	}
	limit := maxChallengesMade
	if maker.Kind == store.Guest {
		limit = maxGuestChallenges
	}
	if count(existing, func(c store.Challenge) bool { return c.Maker == maker.ID }) >= limit {
		return clubwire.Failf(clubwire.Invalid, "you have %d challenges waiting, so withdraw one", limit)
	}
	if offered.Target == 0 {
		return nil
	}
	if err := duels.CheckMayMeet(q, maker.ID, offered.Target); err != nil {
		return err
	}
	target, err := q.Member(offered.Target)
	if err != nil {
		return err
	}
	theirs, err := q.ChallengesOf(target.ID)
	if err != nil {
		return err
	}
	if count(theirs, func(c store.Challenge) bool { return c.Target == target.ID }) >= maxChallengesReceived {
		return clubwire.Failf(clubwire.Invalid, "%s has too many challenges to answer", target.Name)
	}
	return duels.CheckMayPlay(target, offered.Terms)
}

func count(challenges []store.Challenge, matches func(store.Challenge) bool) int {
	n := 0
	for _, c := range challenges {
		if matches(c) {
			n++
		}
	}
	return n
}

// findChallenge returns a challenge that a person can see, or errChallengeGone.
func findChallenge(q store.Queries, id int, viewer store.MemberID) (store.Challenge, error) {
	c, err := q.Challenge(id)
	isPrivate := c.Target != 0 && c.Target != viewer && c.Maker != viewer
	if errors.Is(err, store.ErrNotFound) || isPrivate {
		return store.Challenge{}, errChallengeGone
	}
	return c, err
}

func (r request) accept(id int) error {
	h := r.hall
	var accepted store.Challenge
	var begun int
	err := h.Store.Write(func(q store.Queries) (err error) {
		if accepted, err = findChallenge(q, id, r.asker.ID); err != nil {
			return err
		}
		if !accepted.Terms.IsSlow() && !h.isPresent(accepted.Maker) {
			return clubwire.Failf(clubwire.Invalid, "a live challenge can be accepted only while its maker is here")
		}
		begun, err = h.beginChallenge(q, accepted, r.asker.ID)
		return err
	})
	if err == nil {
		h.noteBeginning(begun, [2]store.MemberID{accepted.Maker, r.asker.ID}, accepted.Terms)
	}
	return err
}

// beginChallenge turns a challenge into a duel against the person who accepts it, and returns the duel's ID.
func (h *Hall) beginChallenge(q store.Queries, c store.Challenge, accepter store.MemberID) (int, error) {
	if err := q.DeleteChallenge(c.ID); err != nil {
		return 0, err
	}
	return h.Duels.Begin(q, [2]store.MemberID{c.Maker, accepter}, c.Terms)
}

func (r request) withdraw(id int) error {
	var withdrawn store.Challenge
	err := r.hall.Store.Write(func(q store.Queries) (err error) {
		if withdrawn, err = findChallenge(q, id, r.asker.ID); err != nil {
			return err
		}
		if withdrawn.Maker != r.asker.ID && withdrawn.Target != r.asker.ID {
			return clubwire.Failf(clubwire.Forbidden, "that challenge is not yours")
		}
		return q.DeleteChallenge(id)
	})
	if err != nil {
		return err
	}
	r.hall.NoteChange(withdrawn.Maker, withdrawn.Target)
	if withdrawn.Maker != r.asker.ID {
		r.hall.sendIfPresent(withdrawn.Maker, clubwire.Declined{By: r.asker.Name})
	}
	return nil
}

func (h *Hall) removeOldChallenges() error {
	var concerned []store.MemberID
	err := h.Store.Write(func(q store.Queries) error {
		old, err := q.ChallengesMadeBefore(h.Now().Add(-challengeLifetime))
		if err != nil {
			return err
		}
		for _, c := range old {
			concerned = append(concerned, c.Maker, c.Target)
			if err := q.DeleteChallenge(c.ID); err != nil {
				return err
			}
		}
		return nil
	})
	h.NoteChange(concerned...)
	return err
}
