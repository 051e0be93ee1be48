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
	"spellcast/internal/bot/search"
	"spellcast/internal/game/rules"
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

// playDuel plays one duel, and returns the predictions that were made for its first wizard.
func playDuel(c config, rng *rand.Rand) []prediction {
	newPlayer := func() player {
		return player{Player: search.Player{Options: search.Options{Seed: rng.Uint64(), Positions: c.playPositions}}}
	}
	reviewed := &reviewedPlayer{player: newPlayer(), config: c, setsToSkip: rng.IntN(c.every)}
	foe := newPlayer()
	setup := rules.Setup{Seats: make([]duel.Seat, 2), Seed: rng.Uint64(), Limit: rules.DefaultLimit}
	winners := referee.Play(exitOnFatal{log.Default()}, setup, []referee.Answerer{reviewed, &foe}, nil)[0].Winners

	outcome := 0.5
	if slices.Contains(winners, 1) {
		outcome = 1
	} else if len(winners) > 0 {
		outcome = 0
	}
	var predictions []prediction
	for _, chance := range reviewed.chances {
		predictions = append(predictions, prediction{chance: chance, outcome: outcome})
	}
	return predictions
}

// exitOnFatal is a [referee.TB] that ends the program if a player gives an illegal answer.
type exitOnFatal struct{ *log.Logger }

func (exitOnFatal) Helper() {}

// A player is an archmage as a [referee.Answerer].
type player struct{ search.Player }

func (p *player) Answer(view *duel.View, q duel.Question) duel.Answer {
	return p.Player.Answer(context.Background(), view, q)
}

// A reviewedPlayer is a player who also has some of his positions assessed.
type reviewedPlayer struct {
	player
	config config
	// setsToSkip is how many sets of gestures come before the next that is assessed.
	setsToSkip int
	chances    []float64
}

func (p *reviewedPlayer) Answer(view *duel.View, q duel.Question) duel.Answer {
	answer := p.player.Answer(view, q)
	if _, asksGestures := q.Ask.(duel.AskGestures); !asksGestures {
		return answer
	}
	if p.setsToSkip == 0 {
		options := search.Options{Positions: p.config.reviewPositions}
		p.chances = append(p.chances, search.Assess(context.Background(), view, options, answer.Gestures, nil).Chance)
		p.setsToSkip = p.config.every
	}
	p.setsToSkip--
	return answer
}
