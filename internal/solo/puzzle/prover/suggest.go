package prover

import (
	"context"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rules"
)

// A suggestion is the player's part of step 1.
type suggestion struct {
	gesturing
	// charm is the gesture for the enemy's hand, if the player has charmed it.
	charm duel.Gesture
}

// Suggest returns the prover's own answer to the player's open question. While the goal can be forced, its answers
// reach the goal by the shortest way. Otherwise they make a fair try. The duel must not be finished.
func (d *Duel) Suggest(ctx context.Context) (duel.Answer, error) {
	p := d.prover
	d.beginCall(ctx)
	prompt := d.prompt(d.lines)
	if !prompt.IsForGestures() {
		_, answer := d.bestAnswer(d.lines, minScore, maxScore)
		return answer, p.err
	}
	if d.suggested == nil {
		d.suggested = p.suggestMove(d.start)
	}
	var forced [3]forcing
	forced[p.goal.Player] = d.suggested.forced
	forced[p.goal.Enemy()].gesture = d.suggested.charm
	return gestureAnswer(prompt, d.suggested.picked, forced), p.err
}

// IsLateChoiceCritical reports whether the player's open question comes after something that he could not foresee when
// he chose his gestures, and some of its answers work while others do not. It is no news that his own monsters
// can kill him, so such answers are not counted. The duel must not be finished.
func (d *Duel) IsLateChoiceCritical(ctx context.Context) (bool, error) {
	p := d.prover
	d.beginCall(ctx)
	prompt := d.prompt(d.lines)
	binding, _ := d.start.Being(p.goal.Player).Binding()
	isAfterSurprise := prompt.IsForChoice() && len(forcingsOf(d.start, binding, anyCharm)) > 1
	if !prompt.IsForVictims() && !isAfterSurprise {
		return false, nil
	}
	const proved = score(Proved) * perVerdict
	works := map[bool]bool{}
	for _, answer := range p.legalAnswers(d.lines[0].game, prompt) {
		s, _ := d.worstGroup(groupBySight(d.expand(d.lines, answer)), proved-1, proved)
		isSuicide := prompt.IsForVictims() && slices.Contains(answer.Targets, p.goal.Player)
		if s >= proved || !isSuicide {
			works[s >= proved] = true
		}
		if len(works) > 1 || p.err != nil {
			break
		}
	}
	return len(works) > 1, p.err
}

// suggestMove returns the plainest move that works, or else a fair try.
func (p *Prover) suggestMove(game *rules.Game) *suggestion {
	turns := p.turnsToWin
	if p.goal.Survive {
		turns = p.turnsSurvived
	}
	defer p.shortenTo(game, max(1, turns(game)))()

	moves := p.listMoves(game, p.goal.Player, anyCharm, p.mayRepeatGestures(game, p.goal.Player))
	var found *suggestion
	best := Refuted
	byPromise := func(a, b *move) int { return a.promise - b.promise }
	for _, m := range slices.SortedStableFunc(slices.Values(moves), byPromise) {
		verdict, charm := p.playerMove(game, m)
		// Two palms can work, if the enemy dies in the same turn. They are the last resort.
		if verdict > best || verdict == best && found != nil && hands.IsSurrender(found.picked) {
			best = verdict
			found = &suggestion{gesturing: m.outcomes[0].gesturing, charm: charm}
		}
	}
	if found != nil {
		return found
	}
	try := slices.MaxFunc(moves, func(a, b *move) int { return p.hopeOf(game, a) - p.hopeOf(game, b) })
	return &suggestion{gesturing: try.outcomes[0].gesturing}
}

// hopeOf ranks the moves in a position where none works. To win, it is the damage that the move leads to. To survive,
// it is the number of replies that the player lives through if he casts the usual spells.
func (p *Prover) hopeOf(game *rules.Game, m *move) int {
	player := game.Being(p.goal.Player)
	binding, _ := player.Binding()
	first := m.outcomes[0]
	made := first.made(binding)
	if hands.IsSurrender(made) {
		return -1
	}
	if !p.goal.Survive {
		key := damageKeyOf(player, p.turnsLeft(game))
		unshielded := p.hands.maxDamageAfter(key, made)
		key.isShielded = true
		return deadly*p.hands.maxDamageAfter(key, made) + unshielded
	}
	survived := 0
	for _, reply := range p.enemyMoves(game, duel.Nothing) {
		if p.reply(game, action{first.gesturing, first.choices[0]}, reply.outcomes[0]) == Proved {
			survived++
		}
	}
	return survived
}
