package prover

// This file is the search, a depth-first walk of an AND/OR tree. At the player's choices it takes the best verdict, and
// at those of the enemy and the dice the worst.

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/rules"
	"spellcast/internal/sys/yield"
)

// setsPerPoll is how many sets of gestures are played between two looks at the context.
const setsPerPoll = 1024

// turnsLeft returns how many turns the player still has, the current one included.
func (p *Prover) turnsLeft(game *rules.Game) int {
	turn, _ := game.Turn()
	return p.lastTurn - turn + 1
}

// result returns the verdict on a game that is over, or is past the last turn. It reports false for any other game.
func (p *Prover) result(game *rules.Game) (verdict Verdict, isFinal bool) {
	if !game.Over() && p.turnsLeft(game) > 0 {
		return Undecided, false
	}
	if game.Won(p.goal.Player) || p.goal.Survive && game.Being(p.goal.Player).State() == duel.Alive {
		return Proved, true
	}
	return Refuted, true
}

// position returns the verdict on a game in which a set of gestures has just begun, or which is over.
func (p *Prover) position(game *rules.Game) Verdict {
	if verdict, isFinal := p.result(game); isFinal {
		return verdict
	}
	if !game.AwaitsGestures() { // Only a monster acts in this stopped turn.
		return p.finishSet([]*rules.Game{game})
	}
	switch {
	case p.goal.Survive && p.isOutOfDanger(game, p.goal.Player):
		return Proved
	case !p.goal.Survive && p.isOutOfDanger(game, p.goal.Enemy()):
		return Refuted
	}

	isHidden := game.MayHide(p.goal.Enemy())
	p.buildPositionKey(game, isHidden)
	if verdict, isKnown := p.verdicts[string(p.key)]; isKnown {
		return verdict
	}
	key := string(p.key)
	verdict := p.bestMove(game)
	if isHidden {
		verdict = min(verdict, Undecided)
	}
	p.verdicts[key] = verdict
	return verdict
}

// buildPositionKey leaves the position's key for the transposition table in p.key.
func (p *Prover) buildPositionKey(game *rules.Game, isHidden bool) {
	turns := p.turnsLeft(game)
	isExact := p.mayHaveExtraSets(game)
	p.key = game.AppendPositionKey(append(p.key[:0], byte(turns), flag(isExact), flag(isHidden)))
	for wizard := duel.ID(1); wizard <= 2; wizard++ {
		being := game.Being(wizard)
		left, right := p.hands.classes(being.Prefixes(), turns, isExact)
		if binding, _ := being.Binding(); binding.Spell == duel.NoSpell && !isExact {
			left, right = min(left, right), max(left, right) // A free wizard's hands are interchangeable.
		}
		p.key = append(p.key, left, right)
	}
}

// bestMove returns the verdict on the player's best move. A move that works is tried first in later positions.
func (p *Prover) bestMove(game *rules.Game) Verdict {
	best := Refuted
	moves := p.playerMoves(game)
	for i, m := range moves {
		verdict, _ := p.playerMove(game, m)
		if verdict == Proved {
			moveToFront(moves, i)
			return Proved
		}
		best = max(best, verdict)
	}
	return best
}

func moveToFront(moves []*move, i int) {
	m := moves[i]
	copy(moves[1:], moves[:i])
	moves[0] = m
}

// playerMove returns the verdict on one of the player's moves. If he has charmed one of the enemy's hands, it also
// returns the best gesture to give that hand.
func (p *Prover) playerMove(game *rules.Game, m *move) (best Verdict, bestCharm duel.Gesture) {
	lastCharm := duel.Nothing
	if p.charmsEnemy(game) {
		lastCharm = duel.Knife
	}
	for charm := duel.Nothing; charm <= lastCharm && best != Proved; charm++ {
		replies := p.enemyMoves(game, charm)
		worst := Proved
		for i := 0; i < len(m.outcomes) && worst != Refuted; i++ {
			worst = min(worst, p.bestChoice(game, m.outcomes[i], replies))
		}
		if worst > best {
			best, bestCharm = worst, charm
		}
	}
	return best, bestCharm
}

// charmsEnemy reports whether the player picks the gesture of one of the enemy's hands in this set.
func (p *Prover) charmsEnemy(game *rules.Game) bool {
	enemy := game.Being(p.goal.Enemy())
	_, controller := enemy.Binding()
	return enemy.Acts() && controller == p.goal.Player
}

// bestChoice returns the verdict on the player's best choice of spells and subjects. He knows what his own hands have
// done, but nothing of the reply. A reply that refutes one choice is tried first against the next.
func (p *Prover) bestChoice(game *rules.Game, made outcome, replies []*move) Verdict {
	best := Refuted
	for _, chosen := range made.choices {
		worst := Proved
		for i, reply := range replies {
			worst = min(worst, p.reply(game, action{made.gesturing, chosen}, reply.outcomes[0]))
			if worst == Refuted {
				moveToFront(replies, i)
				break
			}
		}
		best = max(best, worst)
		if best == Proved {
			break
		}
	}
	return best
}

// An action is all that one wizard has decided when the gestures are revealed.
type action struct {
	gesturing
	choice choice
}

// earlyAnswers answers the player's questions about an element or a hand to bind. When those are asked, he has seen the
// enemy's gestures, but not where all the enemy's spells go.
type earlyAnswers struct {
	// isFixed says that he gives these answers. Otherwise the search tries every answer, as if he saw everything.
	isFixed bool
	hand    duel.Hand
	element duel.Kind
	// wereNeeded is set when such a question is asked.
	wereNeeded bool
}

var fixedEarlyAnswers = []earlyAnswers{
	{isFixed: true, hand: duel.Left, element: duel.FireElemental},
	{isFixed: true, hand: duel.Right, element: duel.FireElemental},
	{isFixed: true, hand: duel.Left, element: duel.IceElemental},
	{isFixed: true, hand: duel.Right, element: duel.IceElemental},
}

// reply returns the verdict on the player's action against one pair of the enemy's gestures. To be proved, the action
// needs early answers that suit every choice of spells and subjects that the enemy has with those gestures.
func (p *Prover) reply(game *rules.Game, own action, reply outcome) Verdict {
	outer := p.earlyAnswers
	defer func() { p.earlyAnswers = outer }()

	p.earlyAnswers = earlyAnswers{}
	verdict := p.worstChoice(game, own, reply)
	if verdict != Proved || !p.earlyAnswers.wereNeeded {
		return verdict
	}
	for _, answers := range fixedEarlyAnswers {
		p.earlyAnswers = answers
		if p.worstChoice(game, own, reply) == Proved {
			return Proved
		}
	}
	return Undecided
}

// worstChoice returns the verdict on the player's action against the enemy's best choice of spells and subjects.
func (p *Prover) worstChoice(game *rules.Game, own action, reply outcome) Verdict {
	worst := Proved
	for _, chosen := range reply.choices {
		if !p.countSet() {
			return Refuted // This verdict unwinds the search soonest.
		}
		var actions wizardActions
		actions[p.goal.Player] = own
		actions[p.goal.Enemy()] = action{reply.gesturing, chosen}
		mark := p.games.size
		p.pushEachRoll(game, func(next *rules.Game) { p.act(next, &actions) })
		worst = min(worst, p.finishSet(p.games.since(mark)))
		p.games.size = mark
		if worst == Refuted {
			break
		}
	}
	return worst
}

// countSet counts one set of gestures, and reports whether the search may go on.
func (p *Prover) countSet() bool {
	if p.err != nil {
		return false
	}
	p.sets++
	yield.Iteration(p.sets)
	if p.MaxSets > 0 && p.sets > p.MaxSets {
		p.err = ErrTooLarge
	} else if p.sets%setsPerPoll == 0 {
		p.err = p.ctx.Err()
	}
	return p.err == nil
}

// wizardActions is indexed by a wizard's ID.
type wizardActions [3]action

// makeGestures answers the questions of step 1, and plays on.
func (p *Prover) makeGestures(game *rules.Game, actions *wizardActions) {
	p.dice.forced = [3]forcing{1: actions[1].forced, 2: actions[2].forced}
	for len(game.OpenPrompts()) > 0 {
		prompt := game.OpenPrompts()[0]
		game.AnswerUnchecked(prompt, gestureAnswer(prompt, actions[prompt.Wizard].picked, p.dice.forced))
	}
	game.Advance()
}

// act plays a set of gestures as far as the wizards' actions decide it.
func (p *Prover) act(game *rules.Game, actions *wizardActions) {
	p.makeGestures(game, actions)
	var answered [3]int
	for len(game.OpenPrompts()) > 0 && game.OpenPrompts()[0].IsForChoice() {
		prompt := game.OpenPrompts()[0]
		answerAndAdvance(game, prompt, actions[prompt.Wizard].choice[answered[prompt.Wizard]])
		answered[prompt.Wizard]++
	}
}

// answerAndAdvance gives a legal answer, and plays on if no other question is open.
func answerAndAdvance(game *rules.Game, prompt rules.Prompt, answer duel.Answer) {
	game.AnswerUnchecked(prompt, answer)
	if len(game.OpenPrompts()) == 0 {
		game.Advance()
	}
}

// finishSet returns the verdict on a set of gestures whose spells have been aimed. The games differ only in rolls for
// confused monsters, which the player has not seen, so he gives the same answers in all. finishSet may modify them.
func (p *Prover) finishSet(games []*rules.Game) Verdict {
	if prompt, isAsked := promptFor(games[0], p.goal.Player); isAsked {
		best := Refuted
		for _, answer := range p.playerAnswers(games[0], prompt) {
			best = max(best, p.afterAnswer(games, prompt, answer))
			if best == Proved {
				break
			}
		}
		return best
	}
	worst := Proved
	for i := 0; i < len(games) && worst != Refuted; i++ {
		worst = min(worst, p.worstAnswer(games[i:i+1]))
	}
	return worst
}

// worstAnswer is finishSet for a single game in which the player has no open question.
func (p *Prover) worstAnswer(single []*rules.Game) Verdict {
	game := single[0]
	if game.BetweenSets() {
		if !game.Over() {
			game.Advance()
		}
		return p.position(game)
	}
	prompt := game.OpenPrompts()[0]
	worst := Proved
	for _, answer := range p.legalAnswers(game, prompt) {
		worst = min(worst, p.afterAnswer(single, prompt, answer))
		if worst == Refuted {
			break
		}
	}
	return worst
}

// afterAnswer returns the verdict once the same question has had the same answer in each of the games.
func (p *Prover) afterAnswer(games []*rules.Game, prompt rules.Prompt, answer duel.Answer) Verdict {
	if !p.countSet() {
		return Refuted
	}
	mark := p.games.size
	for _, game := range games {
		p.pushEachRoll(game, func(next *rules.Game) { answerAndAdvance(next, prompt, answer) })
	}
	verdict := p.finishSet(p.games.since(mark))
	p.games.size = mark
	return verdict
}

// playerAnswers returns the answers to try to a question that the player is asked after the gestures are revealed.
func (p *Prover) playerAnswers(game *rules.Game, prompt rules.Prompt) []duel.Answer {
	if prompt.IsForVictims() {
		return p.legalAnswers(game, prompt)
	}
	p.earlyAnswers.wereNeeded = true
	if !p.earlyAnswers.isFixed {
		return p.legalAnswers(game, prompt)
	}
	// The referee reads only the field that its question is about.
	return []duel.Answer{{Hand: p.earlyAnswers.hand, Element: p.earlyAnswers.element}}
}

// promptFor returns a wizard's first open question, and reports whether he has one.
func promptFor(game *rules.Game, wizard duel.ID) (rules.Prompt, bool) {
	open := game.OpenPrompts()
	i := slices.IndexFunc(open, func(prompt rules.Prompt) bool { return prompt.Wizard == wizard })
	if i < 0 {
		return rules.Prompt{}, false
	}
	return open[i], true
}

func flag(isSet bool) byte {
	if isSet {
		return 1
	}
	return 0
}
