package pages

import (
	"fmt"
	"net/http"
	"net/url"

	"spellcast/duel"
	"spellcast/internal/club/store"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/net/netaddr"
)

// A duelSummary is all that is public about a duel, apart from its moves. Templates get this in place of the stored
// duel, which holds the seed.
type duelSummary struct {
	ID    int
	URL   string
	Terms string
	// When is the day on which the duel ended, and for a fight also the time.
	When string
	// Players is in the order of the seats, except in a summary that seenBy has returned.
	Players [2]player
	// Verb goes between the names of the players when the winner is named first, as "beat" does.
	Verb string
	// Outcome is one word for how the duel ended. It is empty for a win, except in a summary that seenBy has returned.
	Outcome string
}

// A player is one side of a duel.
type player struct {
	person
	Seat   int
	HasWon bool
	// Change is nil unless the duel has changed the player's rating.
	Change *ratingChange
}

func summarise(root string, d store.Duel) duelSummary {
	summary := duelSummary{
		ID:    d.ID,
		URL:   fmt.Sprint(root, "duels/", d.ID),
		Terms: termsText(d.Terms),
		When:  formatDate(d.EndedAt),
		Verb:  "against",
	}
	switch {
	case d.State == clubwire.Voided:
		summary.Outcome = "Voided"
	case d.State == clubwire.Abandoned:
		summary.Outcome = "Abandoned"
	case d.State == clubwire.Played && d.Winner == duel.Nobody:
		summary.Verb = "drew with"
		summary.Outcome = "Drew"
	case d.State == clubwire.Played:
		summary.Verb = "beat"
	}
	portraits := portraitURLs(root, d.Players[0].Figure, d.Players[1].Figure)
	for i, stored := range d.Players {
		p := player{
			person: person{Name: stored.Name, PortraitURL: portraits[i]},
			Seat:   i + 1,
			HasWon: d.Winner == duel.ID(i+1),
		}
		if stored.Kind == store.Registered && !stored.IsBanned {
			p.URL = netaddr.MemberURL(root, stored.Name)
		}
		if stored.NewRating.Valid {
			p.Change = &ratingChange{Before: round(stored.OldRating.V), After: round(stored.NewRating.V)}
		}
		summary.Players[i] = p
	}
	return summary
}

// WinnerFirst returns the players in the order in which Verb joins them.
func (s duelSummary) WinnerFirst() [2]player {
	if s.Players[1].HasWon {
		return [2]player{s.Players[1], s.Players[0]}
	}
	return s.Players
}

// seenBy returns the summary with one wizard's player first, and with the outcome for that player.
func (s duelSummary) seenBy(wizard duel.ID) duelSummary {
	if int(wizard) != s.Players[0].Seat {
		s.Players = [2]player{s.Players[1], s.Players[0]}
	}
	if s.Players[0].HasWon {
		s.Outcome = "Won"
	} else if s.Players[1].HasWon {
		s.Outcome = "Lost"
	}
	return s
}

// A duelListPage is one page of everybody's played duels.
type duelListPage struct {
	Duels []duelSummary
	Pager pager
}

func (s *Site) serveDuelList(w http.ResponseWriter, r *http.Request) error {
	played, pager, err := readPage(r, url.Values{}, s.options.Store.PlayedDuels)
	if err != nil {
		return err
	}
	page := duelListPage{Pager: pager}
	for _, d := range played {
		page.Duels = append(page.Duels, summarise(rootOf(r), d))
	}
	frame := s.newFrame(r, "Latest duels", "The duels that have been played at the club, the latest first.")
	return render(w, http.StatusOK, "duels", frame, page)
}
