package main

import (
	"context"
	"path/filepath"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/bot/nnet"
	"spellcast/internal/bot/search"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rulesets"
)

// uctBot returns a bot that has the archmage's network, and searches that many positions by decoupled UCT.
func uctBot(positions int) bot.Spec {
	options := search.Options{Positions: positions, Method: search.DecoupledUCT(uctExploration)}
	return searchingBot("decoupled-uct", options)
}

// botWithWeights returns an archmage that searches that many positions, and whose network is read from a file.
func botWithWeights(path string, positions int) (bot.Spec, error) {
	network, err := nnet.ReadFile(path)
	return searchingBot(filepath.Base(path), search.Options{Positions: positions, Network: network}), err
}

// searchingBot returns a bot that searches with some options, and with the seed of each duel.
func searchingBot(level string, searchOptions search.Options) bot.Spec {
	return bot.Spec{Level: level, New: func(options bot.Options) bot.Bot {
		player := search.Player{Options: searchOptions}
		player.Seed = options.Seed
		return bot.Func(func(view *duel.View, q duel.Question) duel.Answer {
			return player.Answer(context.Background(), view, q)
		})
	}}
}

// scriptedBots each repeat one simple plan that beats a careless player.
var scriptedBots = []bot.Spec{
	scriptedBot("endless-paralysis", script{
		left:  []duel.Spell{duel.Paralysis},
		right: []duel.Spell{duel.LightningBolt},
	}),
	scriptedBot("goblins-and-stabs", script{
		left:  []duel.Spell{duel.SummonGoblin},
		right: []duel.Spell{duel.Stab},
	}),
	scriptedBot("finger-rush", script{
		left:  []duel.Spell{duel.FingerOfDeath},
		right: []duel.Spell{duel.Paralysis},
	}),
	scriptedBot("lightning-rush", script{
		left:  []duel.Spell{duel.QuickLightning, duel.LightningBolt},
		right: []duel.Spell{duel.Fireball},
	}),
}

// A script lists spells for each hand. The hand makes the first of them that it can, again and again, by the shortest
// way from wherever it stands.
type script struct{ left, right []duel.Spell }

// scriptedBot returns a bot that takes its gestures from a script, and leaves every other question to the adept.
func scriptedBot(name string, s script) bot.Spec {
	return bot.Spec{Level: name, New: func(options bot.Options) bot.Bot {
		adept := bot.Adept.New(options)
		return bot.Func(func(view *duel.View, q duel.Question) duel.Answer {
			if _, ok := q.Ask.(duel.AskGestures); ok {
				return duel.Answer{Gestures: s.nextGestures(rulesets.HandState(view, view.You))}
			}
			answer, _ := adept.Answer(context.Background(), view, q) // The adept fails only on an impossible view.
			return answer
		})
	}}
}

// nextGestures returns the gestures that follow the script without risking a surrender.
// Where the two hands conflict, the left has its way.
func (s script) nextGestures(state hands.State) duel.Gestures {
	var gestures duel.Gestures
	gestures = withNextStep(gestures, state, duel.Right, s.right)
	gestures = withNextStep(gestures, state, duel.Left, s.left)
	for _, hand := range []duel.Hand{duel.Right, duel.Left} {
		if state.Next().MightSurrender(gestures) {
			gestures = gestures.With(hand, duel.Nothing)
		}
	}
	return gestures
}

// withNextStep sets a hand's gesture to the next step of the first wanted spell that the hand can work on.
// A step that takes both hands sets both gestures.
func withNextStep(gestures duel.Gestures, state hands.State, hand duel.Hand, wanted []duel.Spell) duel.Gestures {
	for _, spell := range wanted {
		prospect, ok := state.Progress(hand, spell)
		if !ok {
			continue
		}
		step := prospect.Needs()[0]
		if step.Both {
			return gestures.With(duel.BothHands, step.Gesture)
		}
		return gestures.With(hand, step.Gesture)
	}
	return gestures
}
