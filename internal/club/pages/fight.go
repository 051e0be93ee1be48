package pages

// This file serves the ladder's fights.

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"spellcast/duel"
	"spellcast/internal/club/store"
	"spellcast/internal/game/record"
	"spellcast/internal/net/botupload"
)

const (
	// fightWait is how long a request for a fight's page waits for the fight to end.
	fightWait = 3 * time.Second
	// refreshSeconds is how soon the page of a waiting fight asks for itself again.
	refreshSeconds = 2
)

var errNoFight = notFound("No such fight", "This club has no fight with that number. It keeps only the latest ones.")

// summariseFight returns a fight in the form in which a duel is shown. A waiting fight has the time of its request.
func summariseFight(root string, f store.Fight) duelSummary {
	summary := duelSummary{
		ID:    f.ID,
		URL:   root + botupload.FightPath(f.ID),
		Terms: stakesOf(f),
		When:  formatDateAndTime(cmp.Or(f.EndedAt, f.AskedAt)),
		Verb:  "against",
	}
	switch {
	case f.State == store.Waiting:
		summary.Outcome = "Yet to play"
	case f.State == store.SetAside:
		summary.Outcome = "No result"
	case f.Winner == duel.Nobody:
		summary.Verb = "drew with"
		summary.Outcome = "Drew"
	default:
		summary.Verb = "beat"
	}
	if f.State == store.Played {
		summary.Terms += " · " + countOf(f.Turns, "turn")
	}
	for i, b := range f.Bots {
		hasWon := f.Winner == duel.ID(i+1)
		summary.Players[i] = player{person: botPerson(root, b), Seat: i + 1, HasWon: hasWon}
	}
	return summary
}

func summariseFights(root string, fights []store.Fight) []duelSummary {
	var summaries []duelSummary
	for _, f := range fights {
		summaries = append(summaries, summariseFight(root, f))
	}
	return summaries
}

func stakesOf(f store.Fight) string {
	switch {
	case f.Kind == store.Trial:
		return "Trial"
	case f.IsRated:
		return "Rated"
	default:
		return "Unrated"
	}
}

func (s *Site) serveFightList(w http.ResponseWriter, r *http.Request) error {
	played, pager, err := readPage(r, url.Values{}, s.options.Store.PlayedFights)
	if err != nil {
		return err
	}
	page := duelListPage{Duels: summariseFights(rootOf(r), played), Pager: pager}
	frame := s.newFrame(r, "Latest fights", "The fights between the bots of the ladder, the latest first.")
	return render(w, http.StatusOK, "fights", frame, page)
}

// A fightPage shows one fight.
type fightPage struct {
	duelSummary
	State store.FightState
	Stage string
	// HasWorkers is false if nothing can play a waiting fight just now.
	HasWorkers bool
	// HadAbsentBot is true if the fight would have been rated, had both bots been there.
	HadAbsentBot bool
	// Tried is the state of the bot whose trial this fight is. It is empty for any other fight.
	Tried store.BotState
	// Report is nil unless the visitor is the author of one of the bots.
	Report *report
	// Again names the bots for another fight. It is empty unless both are on the ladder.
	Again []store.BotID
	// Chronicle is nil unless the fight has been played.
	Chronicle *chronicle
}

// findFight returns the fight that a request's path names. A rated fight is secret until it has ended, so that a bot
// behind the broker cannot choose its opponents by staying away.
func (s *Site) findFight(r *http.Request) (store.Fight, error) {
	f, err := findByPathID(r, s.options.Store.Fight, errNoFight)
	if f.Kind == store.Paired && f.State == store.Waiting {
		return store.Fight{}, notFound("Yet to play", "A rated fight is published once it has been played.")
	}
	return f, err
}

// awaitFight returns a fight once it has ended, or as it is after a wait.
func (s *Site) awaitFight(r *http.Request, id int, wait time.Duration) (store.Fight, error) {
	ctx, cancel := context.WithTimeout(r.Context(), wait)
	defer cancel()
	return s.options.Ladder.WaitForFight(ctx, id)
}

// readFightRecord returns the record of a played fight, unless the club is too busy to make it soon.
func (s *Site) readFightRecord(r *http.Request, f store.Fight) ([]byte, error) {
	ctx, cancel := context.WithTimeoutCause(r.Context(), recordTimeout, errReplaysBusy)
	defer cancel()
	return s.options.Ladder.Record(ctx, f)
}

func (s *Site) serveFight(w http.ResponseWriter, r *http.Request) error {
	f, err := s.findFight(r)
	if err == nil && f.State == store.Waiting && s.options.Ladder.Workers() > 0 {
		f, err = s.awaitFight(r, f.ID, fightWait)
	}
	if err != nil {
		return err
	}
	page := fightPage{
		duelSummary:  summariseFight(rootOf(r), f),
		State:        f.State,
		Stage:        stageOf(f.ID),
		HasWorkers:   s.options.Ladder.Workers() > 0,
		HadAbsentBot: f.Kind == store.Paired && f.State == store.Played && !f.IsRated,
	}
	if f.Kind == store.Trial {
		page.Tried = f.Bots[0].State
	} else if f.Bots[0].IsListed() && f.Bots[1].IsListed() {
		page.Again = []store.BotID{f.Bots[0].ID, f.Bots[1].ID}
	}
	if page.Report, err = s.readVisitorsReport(w, r, f); err != nil {
		return err
	}
	if f.State == store.Played {
		data, err := s.readFightRecord(r, f)
		if err != nil {
			return err
		}
		if page.Chronicle, err = newChronicle(fmt.Sprint("fight ", f.ID), data); err != nil {
			return err
		}
	}
	if f.State == store.Waiting {
		w.Header().Set("Refresh", strconv.Itoa(refreshSeconds))
	}
	players := page.WinnerFirst()
	title := players[0].Label() + " " + page.Verb + " " + players[1].Label()
	return render(w, http.StatusOK, "fight", s.newFrame(r, title, fmt.Sprintf("Fight %d · %s", f.ID, page.Terms)), page)
}

// readVisitorsReport returns the report on the visitor's own bot in a fight that has ended, or nil if he has none.
func (s *Site) readVisitorsReport(w http.ResponseWriter, r *http.Request, f store.Fight) (*report, error) {
	session, err := s.sessionOf(w, r)
	if _, isRefusal := asRefusal(err); isRefusal || f.State == store.Waiting {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	for _, b := range f.Bots {
		if b.Author == session.Member.ID {
			own, err := s.readReport(f, b)
			return &own, err
		}
	}
	return nil, nil
}

func (s *Site) serveFightRecord(w http.ResponseWriter, r *http.Request) error {
	f, err := s.findFight(r)
	if err != nil {
		return err
	}
	if f.State != store.Played {
		return notFound("No record", "A fight has a record only once it has been played.")
	}
	data, err := s.readFightRecord(r, f)
	if err != nil {
		return err
	}
	seats := []record.Seat{{Name: f.Bots[0].Name}, {Name: f.Bots[1].Name}}
	header := record.Header{Began: f.AskedAt.UTC(), Seats: seats}
	serveDownload(w, "application/jsonl", fmt.Sprintf("%s-fight-%d.jsonl", header.FileNamePrefix(), f.ID), data)
	return nil
}
