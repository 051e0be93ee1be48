package prover

// This file ranks the lines of a Duel, so that the enemy can choose the most stubborn defence or the plainest
// refutation.

import (
	"spellcast/duel"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/spells"
)

// A score says how good a position is for the player. It is a sum of parts, each of which outweighs all the next: the
// verdict, how early the duel is decided, the share of his next moves that work, and the balance of strength.
type score int

const (
	perVerdict     score = 100_000_000
	perTurn        score = 10_000_000
	perWorkingMove score = 100_000
	// evenBalance is the balance of strength between equal sides, and no balance is further than maxLead from it.
	evenBalance = perWorkingMove / 2
	maxLead     = perWorkingMove / 4

	minScore score = 0
	maxScore       = 10 * perVerdict
)

// The weights of the balance of strength.
const (
	perWizardHP  = 100
	perMonsterHP = 60
	// perSurrender is the cost of two palms to a wizard who wins all the same.
	perSurrender = 500
	// perBinding is the worth of a mind spell on the other wizard.
	perBinding = 80
	// perPreparedGesture is the worth of each gesture in a hand's prefix.
	perPreparedGesture = 10
	// perParriedHP makes the enemy fight on where the result is settled: he carries out a threat that will fail, and
	// wards off what he can of a deadly attack.
	perParriedHP = 90
)

// worstGroup returns the group of lines that is worst for the player, and its score. This and bestAnswer are an
// alpha-beta search: a score outside alpha and beta is only a bound.
func (d *Duel) worstGroup(groups [][]*line, alpha, beta score) (score, []*line) {
	worstScore, worst := maxScore, groups[0]
	for _, group := range groups {
		var s score
		if group[0].game.BetweenSets() {
			parried := perParriedHP * score(group[0].parried)
			s = d.scoreOf(d.nextSet(group[0].game), min(beta, worstScore)+parried) - parried
		} else {
			s, _ = d.bestAnswer(group, alpha, min(beta, worstScore))
		}
		if s < worstScore {
			worstScore, worst = s, group
		}
		isRefuted := worstScore < score(Undecided)*perVerdict
		if worstScore <= alpha || isRefuted && d.isHurried() || !d.prover.countSet() {
			break
		}
	}
	return worstScore, worst
}

// bestAnswer returns the player's best answer to his open question in a group of lines, and its score. An answer is
// bettered only by a better verdict or by whole turns, so the usual answer stands wherever it is good enough.
func (d *Duel) bestAnswer(group []*line, alpha, beta score) (score, duel.Answer) {
	answers := d.prover.legalAnswers(group[0].game, d.prompt(group))
	bestScore, best := minScore, answers[0]
	for _, answer := range answers {
		toBeat := bestScore
		if bestScore > minScore {
			toBeat = bestScore - bestScore%perTurn + perTurn - 1
		}
		s, _ := d.worstGroup(groupBySight(d.expand(group, answer)), max(alpha, toBeat), beta)
		if s > toBeat {
			bestScore, best = s, answer
		}
		if bestScore >= beta || d.prover.err != nil {
			break
		}
	}
	return bestScore, best
}

// scoreOf returns the score of a game in which a set of gestures has just begun, or which is over. If that is at least
// beta, it may return any lower bound that is too.
func (d *Duel) scoreOf(game *rules.Game, beta score) score {
	p := d.prover
	verdict := p.position(game)
	s := score(verdict)*perVerdict + d.balance(game)
	_, isFinal := p.result(game)
	turns := p.turnsLeft(game)
	switch {
	case verdict == Refuted && p.goal.Survive && !isFinal:
		return s + perTurn*score(1+p.turnsSurvived(game))
	case verdict != Proved:
		return s
	case game.Over():
		return s + perTurn*(MaxTurns+1)
	case isFinal || !game.AwaitsGestures() || s >= beta:
		return s
	}

	if !p.goal.Survive {
		needed := p.turnsToWin(game)
		s += perTurn * score(turns-needed)
		turns = needed
	}
	if s >= beta {
		return s
	}
	defer p.shortenTo(game, turns)()
	return s + d.workingScore(game)
}

// workingScore returns the part of a score that counts the player's moves that work. In a hurry it supposes that all
// do.
func (d *Duel) workingScore(game *rules.Game) score {
	p := d.prover
	if d.isHurried() || p.goal.Survive && p.isOutOfDanger(game, p.goal.Player) {
		return perWorkingMove * score(GesturePairs)
	}
	p.buildPositionKey(game, false)
	key := string(p.key)
	s, isKnown := d.scores[key]
	if !isKnown {
		moves := p.firstMoves(game, GesturePairs)
		s = perWorkingMove * score(len(moves.Working)*GesturePairs/max(1, moves.Total()))
		d.scores[key] = s
	}
	return s
}

// balance returns the balance of strength in a game.
func (d *Duel) balance(game *rules.Game) score {
	var strength [3]int
	for wizard := duel.ID(1); wizard <= 2; wizard++ {
		being := game.Being(wizard)
		strength[wizard] += perWizardHP * being.HP()
		if being.State() == duel.Surrendered {
			strength[wizard] -= perSurrender
		}
		if _, isFinal := d.prover.result(game); isFinal {
			continue
		}
		strength[wizard] += perPreparedGesture * (being.Prefixes().Left.Len() + being.Prefixes().Right.Len())
		if binding, _ := being.Binding(); binding.Spell != duel.NoSpell {
			strength[otherWizard(wizard)] += perBinding
		}
	}
	for monster := range game.Monsters {
		strength[monster.Master()] += perMonsterHP * monster.HP()
	}
	lead := score(strength[d.prover.goal.Player] - strength[d.prover.goal.Enemy()])
	return evenBalance + max(-maxLead, min(lead, maxLead))
}

// parriedDamage returns the damage that a wizard wards off in an event. A monster's attack counts as 1.
func parriedDamage(event duel.Event, player duel.ID) int {
	switch e := event.(type) {
	case duel.Cast:
		isAtOtherWizard := e.Subject.IsWizard() && e.Subject != e.Caster
		isIdleStab := e.Spell == duel.Stab && e.Caster != player
		if isAtOtherWizard && e.Failure != "" && !isIdleStab {
			return spells.Damage(e.Spell)
		}
	case duel.StormHit:
		if e.Victim.IsWizard() && e.Failure != "" {
			return spells.Damage(e.Storm)
		}
	case duel.Attacked:
		if e.Victim.IsWizard() && e.Failure != "" {
			return 1
		}
	}
	return 0
}

// shortenTo leaves the player only some turns from a game onwards, and returns the function that undoes this.
func (p *Prover) shortenTo(game *rules.Game, turns int) (undo func()) {
	lastTurn := p.lastTurn
	p.lastTurn += turns - p.turnsLeft(game)
	return func() { p.lastTurn = lastTurn }
}

// isProvedWithin reports whether the goal would be proved if the player had only some turns left.
func (p *Prover) isProvedWithin(game *rules.Game, turns int) bool {
	defer p.shortenTo(game, turns)()
	return p.position(game) == Proved
}

// turnsToWin returns the fewest turns in which a win is proved, or the turns that are left if none are fewer.
func (p *Prover) turnsToWin(game *rules.Game) int {
	turns := 1
	for turns < p.turnsLeft(game) && !p.isProvedWithin(game, turns) {
		turns++
	}
	return turns
}

// turnsSurvived returns the most turns that the player is proved to survive, of those that are left.
func (p *Prover) turnsSurvived(game *rules.Game) int {
	turns := p.turnsLeft(game)
	for turns > 0 && !p.isProvedWithin(game, turns) {
		turns--
	}
	return turns
}
