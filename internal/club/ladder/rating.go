package ladder

// This file chooses the fights that rate the bots, and rates them.

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"spellcast/duel"
	"spellcast/internal/club/glicko"
	"spellcast/internal/club/store"
)

const (
	// RatedFights is how many rated fights a new version is given. It has more as the opponent of later versions.
	RatedFights = 100
	// nearestOpponents is the number of bots, the nearest in rating, from which an opponent is drawn.
	nearestOpponents = 6
	// builtInDeviation is how uncertain a built-in level's published rating is taken to be.
	builtInDeviation = 60
	// volatility is the same for every bot. A version's strength never changes. But with a volatility of 0, its first
	// results would weigh too much, and its 95% interval would hold its true strength only nine times in ten.
	volatility = 0.035
	// pauseTime is how long a member's bot is left out of pairings after it was absent, or its fight was set aside.
	pauseTime = time.Hour
	// z95 is how many deviations on either side of a rating make its 95% interval.
	z95 = 1.96
)

// newRating is the rating of a new version. Its interval covers the built-in levels.
var newRating = glicko.Rating{Value: 1200, Deviation: 500}

// Margin returns half the width of a rating's 95% interval.
func Margin(r glicko.Rating) float64 { return z95 * r.Deviation }

// afterFight returns two bots with the ratings and the counts that they have after a rated fight.
func afterFight(bots [2]store.Bot, winner duel.ID) [2]store.Bot {
	rated := bots
	for seat := range rated {
		b := &rated[seat]
		game := glicko.Game{Opponent: bots[1-seat].Rating}
		switch winner {
		case duel.Nobody:
			game.Score = glicko.Draw
			b.Draws++
		case duel.ID(seat + 1):
			game.Score = glicko.Win
			b.Wins++
		default:
			game.Score = glicko.Loss
			b.Losses++
		}
		b.Rating.Volatility = volatility
		b.Rating = b.Rating.AfterGames(game)
	}
	return rated
}

// addPairing adds a rated fight for the bot that needs one most, and returns its number, or 0 if it adds none.
// Unless allowsLong is true, it adds no fight that may be long.
func (s *Service) addPairing(allowsLong bool) (id int, err error) {
	unrated, err := s.options.Store.BotsToRate(RatedFights)
	unrated = s.withoutUnavailable(unrated)
	if !allowsLong {
		unrated = slices.DeleteFunc(unrated, func(b store.Bot) bool { return s.slow.contains(b.ID) })
	}
	if err != nil || len(unrated) == 0 {
		return 0, err
	}
	listed, err := s.options.Store.ListedBots()
	if err != nil {
		return 0, err
	}
	listed = s.withoutUnavailable(listed)
	if !allowsLong { // The built-in levels stay, even if a result has just shown that the bot itself is slow.
		listed = slices.DeleteFunc(listed, func(b store.Bot) bool {
			return b.Author != 0 && s.mayBeLong(unrated[0].ID, b.ID)
		})
	}
	opponents := nearestTo(unrated[0], listed)
	bots := [2]store.Bot{unrated[0], opponents[rand.IntN(len(opponents))]}
	first := rand.IntN(len(bots))
	err = s.options.Store.Write(func(q store.Queries) (err error) {
		for _, b := range bots {
			if current, err := q.Bot(b.ID); err != nil || !current.IsListed() {
				return err // The bot has left the ladder since it was chosen.
			}
		}
		id, err = s.addFight(q, store.Paired, bots[first], bots[1-first])
		return err
	})
	return id, err
}

// nearestTo returns the other bots whose ratings are nearest to a bot's. The list must hold the built-in levels.
func nearestTo(b store.Bot, bots []store.Bot) []store.Bot {
	others := slices.DeleteFunc(slices.Clone(bots), func(other store.Bot) bool { return other.ID == b.ID })
	distance := func(other store.Bot) float64 { return math.Abs(other.Rating.Value - b.Rating.Value) }
	slices.SortFunc(others, func(x, y store.Bot) int { return cmp.Compare(distance(x), distance(y)) })
	return others[:nearestOpponents]
}

// pause keeps members' bots out of pairings for pauseTime. It ignores built-in levels.
func (s *Service) pause(bots ...store.Bot) {
	for _, b := range bots {
		if b.Author != 0 {
			s.paused.add(b.ID, s.options.Now().Add(pauseTime))
		}
	}
}

// PausedUntil reports whether a bot is left out of pairings just now, and until when.
func (s *Service) PausedUntil(id store.BotID) (until time.Time, isPaused bool) {
	return s.paused.expiry(id)
}

// withoutUnavailable removes the bots that are paused, or that need a broker which the club does not have.
func (s *Service) withoutUnavailable(bots []store.Bot) []store.Bot {
	return slices.DeleteFunc(bots, func(b store.Bot) bool {
		return s.paused.contains(b.ID) || b.IsRemote() && !s.options.HasBroker
	})
}
