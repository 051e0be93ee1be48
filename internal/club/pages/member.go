package pages

import (
	"errors"
	"net/http"
	"net/url"
	"time"

	"spellcast/internal/club/accounts"
	"spellcast/internal/club/store"
	"spellcast/internal/game/narrate"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/net/netaddr"
)

// A person is a name with a portrait.
type person struct {
	Name, PortraitURL string
	// URL is the address of the person's page. It is empty if he has none.
	URL string
	// Version is 0, unless the name stands for that version of a member's bot.
	Version int
}

// newPerson returns a member who has a page.
func newPerson(root, name, figure string) person {
	return person{Name: name, PortraitURL: portraitURLs(root, figure)[0], URL: netaddr.MemberURL(root, name)}
}

// A memberPage shows a member's ratings, and one page of his duels.
type memberPage struct {
	Person   person
	JoinedAt time.Time
	// Ratings is empty on every page but the first.
	Ratings        []ratingCard
	HasProvisional bool
	// Bot is nil unless the member has a bot on the ladder.
	Bot   *botSummary
	Duels []duelSummary
	Pager pager
}

// A ratingCard shows a member's rating under one rule set.
type ratingCard struct {
	Rules, LeaderboardURL string
	Points                int
	Rating                store.Rating
	Graph                 graph
}

// findMember returns the member whom a request's path names, if he has a page.
func (s *Site) findMember(r *http.Request) (store.Member, error) {
	member, err := accounts.Find(s.options.Store.Queries, r.PathValue("name"))
	_, isUnknown := errors.AsType[clubwire.Failure](err)
	switch {
	case isUnknown || err == nil && member.Kind != store.Registered:
		return store.Member{}, errNoMember
	case member.IsBanned:
		return store.Member{}, errBanned
	default:
		return member, err
	}
}

func (s *Site) serveMember(w http.ResponseWriter, r *http.Request) error {
	member, err := s.findMember(r)
	if err != nil {
		return err
	}
	ended, pager, err := readPage(r, url.Values{}, func(skip, limit int) ([]store.Duel, error) {
		return s.options.Store.EndedDuelsOf(member.ID, skip, limit)
	})
	if err != nil {
		return err
	}
	root := rootOf(r)
	page := memberPage{Person: newPerson(root, member.Name, member.Figure), JoinedAt: member.JoinedAt, Pager: pager}
	for _, d := range ended {
		page.Duels = append(page.Duels, summarise(root, d).seenBy(d.WizardOf(member.ID)))
	}
	if pager.Number == 1 {
		if page.Ratings, err = s.readRatingCards(root, member.ID); err != nil {
			return err
		}
	}
	for _, card := range page.Ratings {
		page.HasProvisional = page.HasProvisional || card.Rating.IsProvisional()
	}
	if page.Bot, err = s.readActiveBot(root, member.ID); err != nil {
		return err
	}
	name := isolate(member.Name)
	return render(w, http.StatusOK, "member", s.newFrame(r, name, "The ratings and the duels of "+name+"."), page)
}

func (s *Site) readRatingCards(root string, member store.MemberID) ([]ratingCard, error) {
	ratings, err := s.options.Store.RatingsOf(member)
	if err != nil {
		return nil, err
	}
	var cards []ratingCard
	for _, rating := range ratings {
		history, err := s.options.Store.RatingHistory(member, rating.Rules, maxGraphDuels)
		if err != nil {
			return nil, err
		}
		cards = append(cards, ratingCard{
			Rules:          narrate.DescribeRules(rating.Rules),
			LeaderboardURL: leaderboardURL(root, rating.Rules),
			Points:         round(rating.Value),
			Rating:         rating,
			Graph:          newGraph(history, rating.Value),
		})
	}
	return cards, nil
}
