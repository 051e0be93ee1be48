package tournament

import (
	"cmp"
	"slices"

	"spellcast/internal/bot"
)

// Results is what results.json holds. Later versions only add to it.
type Results struct {
	Format int `json:"format"`
	// Complete is false while duels remain of the Planned.
	Complete    bool    `json:"complete"`
	Planned     int     `json:"planned"`
	Seed        uint64  `json:"seed,string"`
	MoveSeconds float64 `json:"moveSeconds"`
	// Standings has the best first.
	Standings []Standing `json:"standings"`
	Duels     []Duel     `json:"duels"`
}

// A Score is the outcome of some games. A draw is half a point.
type Score struct {
	Games  int     `json:"games"`
	Points float64 `json:"points"`
	Wins   int     `json:"wins"`
	Draws  int     `json:"draws"`
	Losses int     `json:"losses"`
	// Share is the points for each game, and Low and High bound it with 95% confidence.
	Share float64 `json:"share"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// A Standing is how one entry has done.
type Standing struct {
	Name string `json:"name"`
	Score
	// Rating is on the Elo scale, where the entries' mean is 1500. It is within Margin with 95% confidence.
	Rating float64 `json:"rating"`
	Margin float64 `json:"margin"`
	bot.BadAnswers
	Crashes int `json:"crashes"`
	// Against has its score against each entry, in the order of the standings.
	Against []Score `json:"against"`

	entry int
}

func (s *Score) add(d Duel, name string) {
	switch s.Games++; d.Winner {
	case name:
		s.Wins++
	case "":
		s.Draws++
	default:
		s.Losses++
	}
	s.Points = float64(s.Wins) + float64(s.Draws)/2
	s.Share = s.Points / float64(s.Games)
	s.Low, s.High = wilson(s.Share, s.Games)
}

func (t *Tournament) results(duels []Duel) Results {
	r := Results{Format: 1, Complete: len(duels) == t.Total(), Planned: t.Total(), Seed: t.Seed, MoveSeconds: t.MoveTime.Seconds()}
	r.Duels = append([]Duel{}, duels...)
	slices.SortFunc(r.Duels, func(a, b Duel) int { return a.Number - b.Number })
	for i, e := range t.Bots {
		r.Standings = append(r.Standings, Standing{Name: e.Name, Score: Score{High: 1}, Against: make([]Score, len(t.Bots)), entry: i})
	}
	for _, d := range r.Duels {
		for i, seat := range d.Seats {
			s := &r.Standings[seat.entry]
			s.add(d, seat.Name)
			s.Against[d.Seats[1-i].entry].add(d, seat.Name)
			if s.Add(seat.BadAnswers); seat.Crash != "" {
				s.Crashes++
			}
		}
	}
	rate(r.Standings)
	slices.SortStableFunc(r.Standings, func(a, b Standing) int { return cmp.Or(cmp.Compare(b.Share, a.Share), cmp.Compare(b.Rating, a.Rating)) })
	for i, s := range r.Standings {
		r.Standings[i].Against = nil
		for _, other := range r.Standings {
			r.Standings[i].Against = append(r.Standings[i].Against, s.Against[other.entry])
		}
	}
	return r
}

// A Pairing is the duels between two entries, with the score of the first.
type Pairing struct {
	First, Second string
	Score
	Duels []Duel
}

// Pairings lists those that have been played, in the order of the standings.
func (r Results) Pairings() (all []Pairing) {
	between := map[[2]int][]Duel{}
	key := func(a, b int) [2]int { return [2]int{min(a, b), max(a, b)} }
	for _, d := range r.Duels {
		pair := key(d.Seats[0].entry, d.Seats[1].entry)
		between[pair] = append(between[pair], d)
	}
	for i, first := range r.Standings {
		for j, second := range r.Standings {
			if duels := between[key(first.entry, second.entry)]; i < j && duels != nil {
				all = append(all, Pairing{first.Name, second.Name, first.Against[j], duels})
			}
		}
	}
	return all
}
