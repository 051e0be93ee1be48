package main

import (
	"context"
	"math/rand/v2"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/match"
	"spellcast/internal/game/record"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/rulesets"
)

const (
	// lastQuickStop is the last stop of the campaign whose opponent is quick enough for self-play.
	lastQuickStop = 8
	// turnsPerWhim is the mean number of turns that an adventurer plays as its bot would, between two whims.
	turnsPerWhim = 4
)

// whims holds the spells that the bots seldom choose, and that hide nothing.
var whims = []duel.Spell{
	duel.MagicMirror, duel.DispelMagic, duel.RemoveEnchantment, duel.CureHeavyWounds, duel.SummonElemental,
	duel.Fireball, duel.FireStorm, duel.IceStorm, duel.Amnesia, duel.Confusion, duel.CharmPerson, duel.CharmMonster,
	duel.Fear, duel.AntiSpell, duel.ResistHeat, duel.ResistCold, duel.Disease, duel.Poison, duel.TimeStop,
}

// An adventurer is a bot that now and then sets one hand to a rare spell, so that the puzzles show every kind.
type adventurer struct {
	bot.Bot
	rng *rand.Rand
	// steps holds the gestures that the hand has yet to make for its whim.
	steps []hands.Step
	hand  duel.Hand
}

// Answer implements [bot.Bot].
func (a *adventurer) Answer(ctx context.Context, view *duel.View, q duel.Question) (duel.Answer, error) {
	answer, err := a.Bot.Answer(ctx, view, q)
	if _, isForGestures := q.Ask.(duel.AskGestures); !isForGestures {
		return answer, err
	}
	if len(a.steps) == 0 {
		if a.rng.IntN(turnsPerWhim) > 0 {
			return answer, err
		}
		a.steps = rulesets.Classic.Matcher().Sequences(whims[a.rng.IntN(len(whims))])[0]
		a.hand = duel.Left + duel.Hand(a.rng.IntN(2))
	}
	step := a.steps[0]
	a.steps = a.steps[1:]
	answer.Gestures = answer.Gestures.With(a.hand, step.Gesture)
	if step.Both {
		answer.Gestures = answer.Gestures.With(duel.BothHands, step.Gesture)
	}
	if hands.IsSurrender(answer.Gestures) {
		answer.Gestures = answer.Gestures.With(a.hand.Other(), duel.Wave)
	}
	return answer, err
}

// selfPlay plays a duel between two of the quicker opponents, until it is over or reaches turnLimit. It returns the
// record and the number of the last turn.
func selfPlay(ctx context.Context, seed uint64) (*record.Record, int, error) {
	rng := rand.New(rand.NewPCG(seed, 0))
	header := record.Header{Seed: seed, Limit: rules.DefaultLimit}
	var bots [2]bot.Bot
	for seat := range bots {
		spec := bot.Opponents()[rng.IntN(lastQuickStop)]
		header.Seats = append(header.Seats, record.Seat{Name: spec.Name})
		bots[seat] = &adventurer{Bot: spec.New(bot.Options{Seed: rng.Uint64(), AllCores: true}), rng: rng}
		defer bots[seat].Close()
	}
	m, err := match.New("", header)
	if err != nil {
		return nil, 0, err
	}
	var views [2]duel.View
	for applied := 0; !m.Over() && m.Turn() < turnLimit; {
		for ; applied < len(m.Entries()); applied++ {
			for seat := range views {
				if event := m.Entries()[applied].SeenBy(duel.ID(seat + 1)); event != nil {
					_ = views[seat].Apply(event) // The referee's own events always apply.
				}
			}
		}
		q := m.OpenQuestions()[0]
		answer, err := bots[q.Wizard-1].Answer(ctx, &views[q.Wizard-1], q.Question)
		if err == nil {
			err = m.Play(record.Input{Kind: record.Answer, Wizard: q.Wizard, Question: q.ID, Answer: &answer})
		}
		if err != nil {
			return nil, 0, err
		}
	}
	played, err := record.ParseNamed("self-play", m.Record().Bytes())
	return played, m.Turn(), err
}
