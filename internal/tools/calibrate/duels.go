package main

import (
	"context"
	"log"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"spellcast/duel"
	"spellcast/internal/bot/advice"
	"spellcast/internal/bot/search"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/spells"
	"spellcast/internal/testutil/referee"
)

// playDuels returns the predictions from all the duels. The result does not depend on the number of cores.
func playDuels(c config) []prediction {
	byDuel := make([][]prediction, c.duels)
	var begun atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := begun.Add(1) - 1; i < int64(c.duels); i = begun.Add(1) - 1 {
				byDuel[i] = playDuel(c, rand.New(rand.NewPCG(c.seed, uint64(i))))
			}
		})
	}
	workers.Wait()
	return slices.Concat(byDuel...)
}

// playDuel plays one duel, and returns the predictions that were made for both its wizards.
func playDuel(c config, rng *rand.Rand) []prediction {
	var players [2]player
	for i := range players {
		options := search.Options{Seed: rng.Uint64(), Positions: c.playPositions}
		players[i] = player{searcher: search.Player{Options: options}, config: c, setsToSkip: rng.IntN(c.every)}
	}
	setup := rules.Setup{Seats: make([]duel.Seat, 2), Rules: c.ruleset, Seed: rng.Uint64(), Limit: rules.DefaultLimit}
	views := referee.Play(exitOnFatal{log.Default()}, setup, []referee.Answerer{&players[0], &players[1]}, nil)

	var predictions []prediction
	for i := range players {
		for _, chance := range players[i].chances {
			predictions = append(predictions, prediction{chance: chance, outcome: advice.FinalChance(&views[i])})
		}
	}
	return predictions
}

// exitOnFatal is a [referee.TB] that ends the program if a player gives an illegal answer.
type exitOnFatal struct{ *log.Logger }

func (exitOnFatal) Helper() {}

// A player is an archmage who has some of his positions assessed. It is a [referee.Answerer].
type player struct {
	searcher search.Player
	config   config
	// setsToSkip is how many sets of gestures come before the next that is assessed.
	setsToSkip int
	chances    []float64
}

func (p *player) Answer(view *duel.View, q duel.Question) duel.Answer {
	answer := p.searcher.Answer(context.Background(), view, q)
	if _, asksGestures := q.Ask.(duel.AskGestures); !asksGestures {
		return answer
	}
	if p.setsToSkip == 0 {
		options := search.Options{Positions: p.config.reviewPositions}
		played := spells.PlannedTurn{Gestures: answer.Gestures}
		p.chances = append(p.chances, search.Assess(context.Background(), view, options, played).Chance)
		p.setsToSkip = p.config.every
	}
	p.setsToSkip--
	return answer
}
