package pages

// This file serves the public page of one bot.

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"time"

	"spellcast/duel"
	"spellcast/internal/club/ladder"
	"spellcast/internal/club/store"
	"spellcast/internal/net/netaddr"
)

// listedVersions is how many of the latest versions of a member's bot are listed.
const listedVersions = 20

var errNoBot = notFound("No such bot", "This club has no bot with that number.")

// A botSummary is all that is public about a bot. Templates get this in place of the stored bot.
type botSummary struct {
	person
	ID      store.BotID
	State   store.BotState
	AddedAt time.Time
	// Points is the rating, and Margin is half the width of its 95% interval.
	Points, Margin      int
	Wins, Draws, Losses int
	// HasRating is false for a version that has left the ladder without a rated fight, or has never been on it.
	HasRating bool
	// IsBeingRated is true for a member's bot that is on the ladder, and has yet to have all its rated fights.
	IsBeingRated bool
	IsRemote     bool
	// PausedUntil is when a bot that is left out of rated fights gets them again. It is otherwise empty.
	PausedUntil string
}

func (s *Site) summariseBot(root string, b store.Bot) botSummary {
	summary := botSummary{
		person:       botPerson(root, b),
		ID:           b.ID,
		State:        b.State,
		AddedAt:      b.AddedAt,
		Points:       round(b.Rating.Value),
		Margin:       round(ladder.Margin(b.Rating)),
		Wins:         b.Wins,
		Draws:        b.Draws,
		Losses:       b.Losses,
		HasRating:    b.State == store.Active || b.RatedFights() > 0,
		IsBeingRated: b.Author != 0 && b.State == store.Active && b.RatedFights() < ladder.RatedFights,
		IsRemote:     b.IsRemote(),
	}
	if until, isPaused := s.options.Ladder.PausedUntil(b.ID); isPaused && b.State == store.Active {
		summary.PausedUntil = formatDateAndTime(until)
	}
	return summary
}

// botPerson returns a bot's name and portrait. The portrait is the same on every page, whomever the bot is fighting.
func botPerson(root string, b store.Bot) person {
	p := person{Name: b.Name, Version: b.Version, PortraitURL: portraitURLs(root, b.Figure)[0]}
	if !b.IsAuthorGone {
		p.URL = fmt.Sprint(root, "ladder/bots/", b.ID)
	}
	return p
}

// Label returns the name as plain text, with its version if it has one.
func (p person) Label() string {
	if p.Version == 0 {
		return isolate(p.Name)
	}
	return fmt.Sprint(isolate(p.Name), " v", p.Version)
}

// Status says where the bot stands with the ladder.
func (b botSummary) Status() string {
	switch b.State {
	case store.OnTrial:
		return "Waiting for its trial"
	case store.Active:
		return "On the ladder"
	case store.Failed:
		return "Did not pass its trial"
	default:
		return "Replaced or withdrawn"
	}
}

// A botPage shows one bot, and one page of its fights.
type botPage struct {
	Bot botSummary
	// AuthorURL is empty for a built-in level.
	AuthorURL string
	// Picker is nil unless the bot is on the ladder.
	Picker *fightPicker
	// Versions holds the latest versions of the author's bot.
	Versions []botSummary
	Fights   []duelSummary
	Pager    pager
}

// findBot returns the bot that a request's path names, if it has a page.
func (s *Site) findBot(r *http.Request) (store.Bot, error) {
	b, err := findByPathID(r, s.options.Store.Bot, errNoBot)
	if b.IsAuthorGone {
		return store.Bot{}, notFound("No longer here", "The author of this bot is no longer at the club.")
	}
	return b, err
}

// findOwnBot is like findBot, but refuses any member except the bot's author.
func (s *Site) findOwnBot(r *http.Request, member store.MemberID) (store.Bot, error) {
	b, err := s.findBot(r)
	if err == nil && b.Author != member {
		return store.Bot{}, errNotAuthor
	}
	return b, err
}

// readActiveBot returns the version of a member's bot that is on the ladder, or nil.
func (s *Site) readActiveBot(root string, member store.MemberID) (*botSummary, error) {
	active, err := s.options.Store.ActiveBotOf(member)
	if errors.Is(err, store.ErrNotFound) || !s.options.HasLadder {
		return nil, nil
	}
	return new(s.summariseBot(root, active)), err
}

func (s *Site) serveBot(w http.ResponseWriter, r *http.Request) error {
	b, err := s.findBot(r)
	if err != nil {
		return err
	}
	fights, pager, err := readPage(r, url.Values{}, func(skip, limit int) ([]store.Fight, error) {
		return s.options.Store.FightsOf(b.ID, skip, limit)
	})
	if err != nil {
		return err
	}
	listed, err := s.options.Store.ListedBots()
	if err != nil {
		return err
	}
	versions, err := s.options.Store.BotsOf(b.Author, listedVersions)
	if err != nil {
		return err
	}

	root := rootOf(r)
	page := botPage{Bot: s.summariseBot(root, b), Pager: pager}
	if b.Author != 0 {
		page.AuthorURL = netaddr.MemberURL(root, b.Name)
	}
	if place := slices.IndexFunc(listed, func(other store.Bot) bool { return other.ID == b.ID }); place >= 0 {
		page.Picker = new(s.newFightPicker(root, listed, place))
	}
	for _, version := range versions {
		page.Versions = append(page.Versions, s.summariseBot(root, version))
	}
	for _, f := range fights {
		seat := slices.IndexFunc(f.Bots[:], func(other store.Bot) bool { return other.ID == b.ID })
		page.Fights = append(page.Fights, summariseFight(root, f).seenBy(duel.ID(seat+1)))
	}
	name := page.Bot.Label()
	return render(w, http.StatusOK, "bot", s.newFrame(r, name, "The rating and the fights of the bot "+name+"."), page)
}
