package tournament

import (
	"cmp"
	"slices"

	"spellcast/duel"
	"spellcast/internal/bot"
)

// resultsFormat is the version of the format of results.json.
const resultsFormat = 1

// Results is the content of results.json. Later versions may only add to it.
type Results struct {
	Format int `json:"format"`
	// Complete says that all the planned duels have been played.
	Complete bool `json:"complete"`
	// Planned is the number of duels in the whole tournament.
	Planned     int     `json:"planned"`
	Seed        uint64  `json:"seed,string"`
	MoveSeconds float64 `json:"moveSeconds"`
	TurnLimit   int     `json:"turnLimit,omitzero"`
	// Rules is empty for the classic rules.
	Rules duel.Rules `json:"rules,omitzero"`
	// Standings has one element for each bot, the best first.
	Standings []Standing `json:"standings"`
	// Duels holds the duels that have been played, by number.
	Duels []Duel `json:"duels"`
}

// A Score sums up some games of one bot. A win is one point, and a draw is half a point.
type Score struct {
	Games  int     `json:"games"`
	Points float64 `json:"points"`
	Wins   int     `json:"wins"`
	Draws  int     `json:"draws"`
	Losses int     `json:"losses"`
	// Share is the mean points for a game.
	Share float64 `json:"share"`
	// Low and High are the 95% confidence interval of Share.
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// addDuel counts a duel in the score of the bot with that name.
func (s *Score) addDuel(d Duel, name string) {
	s.Games++
	switch d.Winner {
	case name:
		s.Wins++
	case "":
		s.Draws++
	default:
		s.Losses++
	}
	s.Points = float64(s.Wins) + float64(s.Draws)/2
	s.Share = s.Points / float64(s.Games)
	s.Low, s.High = wilsonInterval(s.Share, s.Games)
}

// A Standing says how one bot has done in the whole tournament.
type Standing struct {
	Name string `json:"name"`
	Score
	// Rating is on the Elo scale, on which the mean of the tournament's bots is 1500.
	Rating float64 `json:"rating"`
	// Margin is half the width of the 95% confidence interval of Rating.
	Margin float64 `json:"margin"`
	bot.BadAnswers
	// Crashes counts the duels that the bot forfeited.
	Crashes int `json:"crashes"`
	// Against holds the bot's score against each bot, in the order of the standings.
	Against []Score `json:"against"`

	// botIndex is the bot's index in Tournament.Bots.
	botIndex int
}

// results sums up the duels that have been played, which may be in any order.
func (t *Tournament) results(duels []Duel) Results {
	sorted := append([]Duel{}, duels...) // An empty list must be [] in JSON, not null.
	slices.SortFunc(sorted, func(a, b Duel) int { return cmp.Compare(a.Number, b.Number) })
	standings := t.unsortedStandings(sorted)
	fitRatings(standings)
	sortStandings(standings)
	return Results{
		Format:      resultsFormat,
		Complete:    len(duels) == t.DuelCount(),
		Planned:     t.DuelCount(),
		Seed:        t.Seed,
		MoveSeconds: t.MoveTime.Seconds(),
		TurnLimit:   t.turnLimit(),
		Rules:       t.Rules,
		Standings:   standings,
		Duels:       sorted,
	}
}

// unsortedStandings returns the standings after those duels, without ratings, in the order of t.Bots.
func (t *Tournament) unsortedStandings(duels []Duel) []Standing {
	standings := make([]Standing, len(t.Bots))
	for i, spec := range t.Bots {
		standings[i] = Standing{
			Name:     spec.Name,
			Score:    Score{High: 1}, // Before any game, the interval covers every share.
			Against:  make([]Score, len(t.Bots)),
			botIndex: i,
		}
	}
	for _, d := range duels {
		for i, seat := range d.Seats {
			standing := &standings[seat.botIndex]
			opponent := d.Seats[1-i]
			standing.addDuel(d, seat.Name)
			standing.Against[opponent.botIndex].addDuel(d, seat.Name)
			standing.Add(seat.BadAnswers)
			if seat.Crash != "" {
				standing.Crashes++
			}
		}
	}
	return standings
}

// sortStandings sorts standings by falling share and then by falling rating, and reorders each Against to match.
func sortStandings(standings []Standing) {
	slices.SortStableFunc(standings, func(a, b Standing) int {
		return cmp.Or(cmp.Compare(b.Share, a.Share), cmp.Compare(b.Rating, a.Rating))
	})
	for i := range standings {
		against := make([]Score, len(standings))
		for j, opponent := range standings {
			against[j] = standings[i].Against[opponent.botIndex]
		}
		standings[i].Against = against
	}
}

// A Pairing holds the duels between two bots, and the score of the first against the second.
type Pairing struct {
	First, Second string
	Score
	Duels []Duel
}

// Pairings lists the pairs of bots that have met, in the order of the standings.
func (r Results) Pairings() []Pairing {
	pairKey := func(a, b int) [2]int { return [2]int{min(a, b), max(a, b)} }
	duelsByPair := map[[2]int][]Duel{}
	for _, d := range r.Duels {
		key := pairKey(d.Seats[0].botIndex, d.Seats[1].botIndex)
		duelsByPair[key] = append(duelsByPair[key], d)
	}
	var pairings []Pairing
	for i, first := range r.Standings {
		for j := i + 1; j < len(r.Standings); j++ {
			second := r.Standings[j]
			if duels := duelsByPair[pairKey(first.botIndex, second.botIndex)]; duels != nil {
				pairing := Pairing{First: first.Name, Second: second.Name, Score: first.Against[j], Duels: duels}
				pairings = append(pairings, pairing)
			}
		}
	}
	return pairings
}
