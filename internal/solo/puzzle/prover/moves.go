package prover

// This file lists the legal moves. It merges the pairs of gestures that must have the same consequences within the
// turns that are left, and leaves nothing else out.

import (
	"cmp"
	"math"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/spells"
)

// A forcing is what a roll of Confusion or a charmer makes one of a wizard's hands do.
type forcing struct {
	hand    duel.Hand
	gesture duel.Gesture
}

// A gesturing is all that decides one wizard's gestures in a set.
type gesturing struct {
	picked duel.Gestures
	forced forcing
}

// A choice is a wizard's answers to his questions about spells and subjects in one set, in order.
type choice []duel.Answer

// An outcome is one way in which a wizard's gestures can come out, with every choice that he then has.
type outcome struct {
	gesturing
	choices []choice
}

// A move is a pair of gestures that a wizard picks.
type move struct {
	// outcomes has one element, unless the enemy or the dice move one of the player's hands.
	outcomes []outcome
	// standsFor lists the pairs of gestures that have been merged into this move.
	standsFor []duel.Gestures
	// promise is greater for a move that casts or prepares longer spells. Such moves are tried first.
	promise int
}

// A moveClass is the same for any two pairs of gestures that may be merged.
type moveClass struct {
	first, second handClass
	twoHanded     spells.Set
	surrenders    bool
	// made is set only if the gestures themselves may matter later.
	made duel.Gestures
}

// A handClass is what one hand completes, and the class of its next prefix.
type handClass struct {
	completed spells.Set
	next      byte
}

// anyCharm stands for the gesture of a charmed hand where the player does not pick it.
const anyCharm = duel.Unseen

// playerMoves returns the player's moves. The caller may reorder them.
func (p *Prover) playerMoves(game *rules.Game) []*move {
	return p.cachedMoves(game, p.goal.Player, anyCharm)
}

// enemyMoves returns the enemy's moves, with his rolls among them. If the player has charmed one of the enemy's hands,
// that hand makes the given gesture. The caller may reorder the moves.
func (p *Prover) enemyMoves(game *rules.Game, charm duel.Gesture) []*move {
	if !p.charmsEnemy(game) {
		charm = anyCharm
	}
	return p.cachedMoves(game, p.goal.Enemy(), charm)
}

// cachedMoves returns what listMoves does. Each list serves one depth of the search, so no list is reordered while it
// is being read.
func (p *Prover) cachedMoves(game *rules.Game, wizard duel.ID, charm duel.Gesture) []*move {
	if _, phase := game.Turn(); phase != duel.NormalTurn {
		return p.listMoves(game, wizard, charm, true)
	}
	being := game.Being(wizard)
	turns := p.turnsLeft(game)
	keepsGestures := p.mayRepeatGestures(game, wizard)
	left, right := p.hands.classes(being.Prefixes(), turns, keepsGestures)
	binding, controller := being.Binding()
	secrets := being.Secrets()
	p.key = append(p.key[:0], byte(wizard), byte(p.goal.Player), byte(turns), byte(charm), flag(keepsGestures),
		left, right, byte(binding.Spell), byte(binding.Hand), byte(binding.Gesture), byte(controller),
		byte(binding.Last.Left), byte(binding.Last.Right), byte(secrets.Bank), flag(secrets.SpentLightning),
		flag(being.IsUnder(duel.DelayedEffect)), flag(being.IsUnder(duel.Permanency)))
	p.key = appendMonsterStates(p.key, game)
	moves, isKnown := p.moveLists[string(p.key)]
	if isKnown {
		return moves
	}
	key := string(p.key)
	if p.sortedMoves[key] == nil {
		p.sortedMoves[key] = p.listMoves(game, wizard, charm, keepsGestures)
	}
	p.moveLists[key] = slices.Clone(p.sortedMoves[key])
	return p.moveLists[key]
}

// appendMonsterStates appends the state of each monster, which decides whether it can be a subject or a victim.
func appendMonsterStates(key []byte, game *rules.Game) []byte {
	for monster := range game.Monsters {
		key = append(key, byte(monster.State()))
	}
	return key
}

// mayRepeatGestures reports whether a wizard's gestures in this set may matter later, other than by the class of the
// prefixes that they leave.
func (p *Prover) mayRepeatGestures(game *rules.Game, wizard duel.ID) bool {
	if p.mayHaveExtraSets(game) {
		return true
	}
	repeaters := spells.SetOf(duel.Amnesia, duel.Paralysis)
	return p.turnsLeft(game) > 1 &&
		(p.reachOfBoth(game, 1)&repeaters != 0 || game.Being(wizard).PermanentMindSpell() != duel.NoSpell)
}

// listMoves returns a wizard's moves, the most promising first. With keepsGestures, it merges only the picks that come
// out as the very same gestures.
func (p *Prover) listMoves(game *rules.Game, wizard duel.ID, charm duel.Gesture, keepsGestures bool) []*move {
	being := game.Being(wizard)
	if !being.Acts() {
		return []*move{{outcomes: []outcome{{choices: []choice{nil}}}}}
	}
	binding, controller := being.Binding()
	forcings := forcingsOf(game, binding, charm)
	if wizard == p.goal.Player && len(forcings) > 1 && controller != wizard {
		return p.listUncertainMoves(game, binding, forcings)
	}

	var moves []*move
	byClass := make(map[moveClass]*move, GesturePairs)
	for _, forced := range forcings {
		for picked := range allGestures {
			g := gesturing{picked: picked, forced: forced}
			made := g.made(binding)
			class, promise := p.classify(game, wizard, made, keepsGestures)
			m := byClass[class]
			if m == nil {
				m = &move{outcomes: []outcome{p.outcomeOf(game, wizard, g, made)}, promise: promise}
				byClass[class] = m
				moves = append(moves, m)
			}
			if !slices.Contains(m.standsFor, made) {
				m.standsFor = append(m.standsFor, made)
			}
		}
	}
	slices.SortStableFunc(moves, func(a, b *move) int { return cmp.Compare(b.promise, a.promise) })
	return moves
}

// listUncertainMoves returns the moves of a player who is confused, or one of whose hands the enemy has charmed.
func (p *Prover) listUncertainMoves(game *rules.Game, binding hands.Binding, forcings []forcing) []*move {
	var moves []*move
	for picked := range allGestures {
		if binding.Spell == duel.CharmPerson && picked.Of(binding.Hand) != duel.Nothing {
			continue // The pick for a charmed hand is ignored.
		}
		m := &move{standsFor: []duel.Gestures{picked}}
		for _, forced := range forcings {
			g := gesturing{picked: picked, forced: forced}
			m.outcomes = append(m.outcomes, p.outcomeOf(game, p.goal.Player, g, g.made(binding)))
		}
		moves = append(moves, m)
	}
	return moves
}

// allGestures yields every pair of gestures that a wizard can pick.
func allGestures(yield func(duel.Gestures) bool) {
	for left := range duel.Unseen {
		for right := range duel.Unseen {
			if !yield(duel.Gestures{Left: left, Right: right}) {
				return
			}
		}
	}
}

// forcingsOf returns everything that a roll or a charmer can do under a binding. A charmer is limited to the given
// gesture, unless that is anyCharm.
func forcingsOf(game *rules.Game, binding hands.Binding, charm duel.Gesture) []forcing {
	var forcings []forcing
	switch isOpen := binding.Gesture == duel.Unseen; {
	case isOpen && binding.Spell == duel.Confusion:
		for hand := duel.Left; hand <= duel.Right; hand++ {
			for _, gesture := range game.Rules().ConfusedGestures() {
				forcings = append(forcings, forcing{hand: hand, gesture: gesture})
			}
		}
	case isOpen && binding.Spell == duel.CharmPerson:
		for gesture := range duel.Unseen {
			if charm == anyCharm || gesture == charm {
				forcings = append(forcings, forcing{hand: binding.Hand, gesture: gesture})
			}
		}
	default:
		forcings = []forcing{{hand: binding.Hand, gesture: binding.Gesture}}
	}
	return forcings
}

// made returns what the hands really do under the wizard's binding.
func (g gesturing) made(binding hands.Binding) duel.Gestures {
	binding.Hand = g.forced.hand
	binding.Gesture = g.forced.gesture
	made, _ := binding.Apply(g.picked)
	return made
}

// after returns a wizard's prefixes after some gestures, and the spells that those gestures complete.
func after(game *rules.Game, wizard duel.ID, made duel.Gestures) (hands.Prefixes, spells.Offer) {
	secrets := game.Being(wizard).Secrets()
	return game.Rules().Matcher().After(secrets.Prefixes, made, secrets.SpentLightning)
}

// classify returns the class and the promise of the move in which a wizard makes some gestures.
func (p *Prover) classify(
	game *rules.Game, wizard duel.ID, made duel.Gestures, keepsGestures bool,
) (class moveClass, promise int) {
	next, offer := after(game, wizard, made)
	turns := p.turnsLeft(game) - 1
	promise = p.hands.promise(offer, next, turns)
	if hands.IsSurrender(made) {
		promise = -1
	}
	if keepsGestures {
		return moveClass{made: made}, promise
	}
	left, right := p.hands.classes(next, turns, false)
	first, second := handClass{offer.Left, left}, handClass{offer.Right, right}
	if cmp.Or(cmp.Compare(first.completed, second.completed), cmp.Compare(first.next, second.next)) > 0 {
		first, second = second, first
	}
	return moveClass{first: first, second: second, twoHanded: offer.Both, surrenders: hands.IsSurrender(made)}, promise
}

// A choiceKey holds all that a wizard's choices depend on.
type choiceKey struct {
	wizard                          duel.ID
	offer                           spells.Offer
	bank                            duel.Spell
	hasDelayedEffect, hasPermanency bool
	monsterStates                   string
}

// outcomeOf returns the outcome of a gesturing in which a wizard makes the given gestures. It finds his choices by
// answering the referee's own questions in every legal way.
func (p *Prover) outcomeOf(game *rules.Game, wizard duel.ID, g gesturing, made duel.Gestures) outcome {
	being := game.Being(wizard)
	_, offer := after(game, wizard, made)
	key := choiceKey{
		wizard:           wizard,
		offer:            offer,
		bank:             being.Secrets().Bank,
		hasDelayedEffect: being.IsUnder(duel.DelayedEffect),
		hasPermanency:    being.IsUnder(duel.Permanency),
		monsterStates:    string(appendMonsterStates(nil, game)),
	}
	choices, isKnown := p.choiceLists[key]
	if !isKnown {
		var actions wizardActions
		actions[otherWizard(wizard)].forced = forcing{hand: duel.Left, gesture: duel.Wave} // Any roll will do.
		actions[wizard].gesturing = g
		mark := p.games.size
		p.pushEachRoll(game, func(probe *rules.Game) { p.makeGestures(probe, &actions) })
		choices = p.listChoices(p.games.since(mark)[0], wizard)
		p.games.size = mark
		p.choiceLists[key] = choices
	}
	return outcome{gesturing: g, choices: choices}
}

// listChoices returns every way to answer a wizard's remaining questions about spells and subjects, the usual way
// first. It leaves copies on the stack of games.
func (p *Prover) listChoices(game *rules.Game, wizard duel.ID) []choice {
	prompt, isAsked := promptFor(game, wizard)
	if !isAsked || !prompt.IsForChoice() {
		return []choice{nil}
	}
	var choices []choice
	for _, answer := range p.legalAnswers(game, prompt) {
		next := p.games.push(game)
		next.AnswerUnchecked(prompt, answer)
		for _, rest := range p.listChoices(next, wizard) {
			choices = append(choices, append(choice{answer}, rest...))
		}
	}
	return choices
}

// maxVictimAnswers is the most answers that the search lists for one question about victims. A position with more ends
// the search with ErrTooLarge.
const maxVictimAnswers = 5000

// legalAnswers returns every legal answer to an open question.
func (p *Prover) legalAnswers(game *rules.Game, prompt rules.Prompt) []duel.Answer {
	if !prompt.IsForVictims() {
		return spells.LegalAnswers(game.Question(prompt), math.MaxInt32)
	}
	p.key = appendMonsterStates(append(p.key[:0], byte(prompt.Wizard)), game)
	for monster, usualVictim := range game.AttacksOrderedBy(prompt.Wizard) {
		p.key = append(p.key, '@', byte(monster), byte(monster>>8), byte(usualVictim))
	}
	answers, isKnown := p.victimLists[string(p.key)]
	if isKnown {
		return answers
	}
	question := game.Question(prompt)
	combinations := 1
	for _, order := range question.Ask.(duel.AskVictims).Orders {
		combinations = min(combinations*len(order.Legal), maxVictimAnswers+1)
	}
	if combinations > maxVictimAnswers {
		p.err = cmp.Or(p.err, ErrTooLarge)
	}
	answers = spells.LegalAnswers(question, maxVictimAnswers)
	p.victimLists[string(p.key)] = answers
	return answers
}
