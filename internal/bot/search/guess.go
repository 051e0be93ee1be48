package search

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/spells"
)

const (
	// guessCount is how many guesses at what is hidden are searched, and storyCount how many they are drawn from.
	guessCount = 5
	storyCount = 30
)

// secretsIn returns what a view says of a wizard's secrets, with fog read as nothing.
func secretsIn(v *duel.View, w *duel.Being) rules.Secrets {
	s := rules.Secrets{Bank: w.Bank, SpentLightning: w.SpentLightning}
	if w.HasBank && w.Bank == duel.NoSpell {
		s.Bank = likelyBank(w.Moves)
	}
	for _, move := range hands.RecentMoves(w.Moves) {
		made := unfogged(move.Gestures)
		s = after(v, s, move.Set, made)
	}
	if n := len(w.Moves); n > 0 && !w.Moves[n-1].Forgotten {
		s.Last = unfogged(w.Moves[n-1].Gestures)
	}
	return s
}

func unfogged(g duel.Gestures) duel.Gestures {
	if foggy(duel.Move{Gestures: g}) {
		return duel.Gestures{}
	}
	return g
}

func foggy(m duel.Move) bool {
	return m.Gestures.Left == duel.Unseen || m.Gestures.Right == duel.Unseen
}

// after returns the secrets once a wizard has made the gestures of one set.
func after(v *duel.View, s rules.Secrets, set int, made duel.Gestures) rules.Secrets {
	var offer spells.Offer
	s.Hands, offer = s.Hands.After(made, s.SpentLightning)
	if s.Last = made; set == len(v.Turns)-2 && v.Turns[set].Phase == duel.HasteTurn {
		s.Held = offer.Usual()
	}
	return s
}

// likelyBank returns the latest spell that a wizard was seen to complete but not to cast.
func likelyBank(moves []duel.Move) duel.Spell {
	for n := len(moves); n > 0; n-- {
		completed := hands.HistoryOf(moves[:n]).Completed(false).Usual()
		for hand := duel.Left; hand <= duel.Right; hand++ {
			if s := completed.Of(hand); s != duel.NoSpell && s != duel.Stab && moves[n-1].Spells.Of(hand) == duel.NoSpell {
				return s
			}
		}
	}
	return duel.LightningBolt
}

func allSecretsIn(v *duel.View) (all []rules.Secrets) {
	for i := range v.Wizards() {
		all = append(all, secretsIn(v, &v.Beings[i]))
	}
	return all
}

// guess returns every wizard's secrets: once if the view hides nothing that matters, and otherwise several times, each differently.
func (t *tree) guess(v *duel.View) [][]rules.Secrets {
	known := allSecretsIn(v)
	guesses := [][]rules.Secrets{known}
	for i := range v.Wizards() {
		w := &v.Beings[i]
		mind := hands.MindSpellIn(w, v.Now().Turn)
		unsure := mind.Hand == duel.NoHand && spells.BindsHand(mind.Spell)
		hidden := slices.ContainsFunc(hands.RecentMoves(w.Moves), foggy)
		if w.State != duel.Alive || !unsure && !hidden {
			continue
		}
		if !hidden && len(known) == 2 {
			// The viewer would know the hand if he had named it. So the foe has bound his own, and not the one that he needs.
			c := crew{judge: t.crew.judge, game: rules.FromView(v, known)}
			c.foes[w.ID] = foeOf(c.game, w.ID)
			known[i].Bound = c.Hand(w.ID, mind.Spell, w.ID)
			continue
		}
		for len(guesses) < guessCount {
			guesses = append(guesses, slices.Clone(known))
		}
		stories, likelihoods := t.stories(v, w, known)
		for n, secrets := range guesses {
			secrets[i] = stories[draw(likelihoods, (float32(n)+t.rng.Float32())/guessCount)]
			secrets[i].Bound = duel.Left + duel.Hand(n%2)
		}
	}
	return guesses
}

// stories has the judge make up what a wizard did in the fog, and weighs each story by how well it explains what he was seen to do next.
func (t *tree) stories(v *duel.View, w *duel.Being, known []rules.Secrets) (stories []rules.Secrets, likelihoods []float32) {
	var own, foe stance
	g := rules.FromView(v, known)
	own.read(g, w.ID)
	foe.read(g, foeOf(g, w.ID))
	own.binding, own.acts, own.charms = hands.Binding{}, true, false
	for range storyCount {
		own.Secrets = rules.Secrets{Last: known[w.ID-1].Last, SpentLightning: w.SpentLightning}
		likelihood, begun := float32(1), false
		for _, seen := range hands.RecentMoves(w.Moves) {
			made := seen.Gestures
			if begun = begun || foggy(seen); begun {
				candidates := t.lister.list(&own)
				t.crew.judge.rate(&own, &foe, candidates)
				if shares := chances(nil, candidates); foggy(seen) {
					made = t.eitherWay(&own, candidates[draw(shares, t.rng.Float32())].move).gestures
				} else {
					likelihood *= shareOf(made, candidates, shares) + 0.01
				}
			}
			own.Secrets = after(v, own.Secrets, seen.Set, made)
		}
		own.Bank = known[w.ID-1].Bank
		stories, likelihoods = append(stories, own.Secrets), append(likelihoods, likelihood)
	}
	normalise(likelihoods)
	return stories, likelihoods
}

func shareOf(made duel.Gestures, candidates []candidate, shares []float32) (sum float32) {
	for i, c := range candidates {
		if c.gestures == made {
			sum += shares[i]
		}
	}
	return sum
}

// eitherWay swaps the hands half the time, if they stand alike.
func (t *tree) eitherWay(s *stance, m move) move {
	if s.alike() && t.rng.IntN(2) == 0 {
		return m.mirrored()
	}
	return m
}
