// Package prover decides by exhaustive search whether a wizard can force a win, or survive, within a few turns of a
// duel of two under the classic rules. It plays every line with the real referee. docs/puzzles.md gives the method.
//
// The wizard with the goal is called the player. His enemy and the dice may know each of his choices in advance, so a
// move is proved only if it works against every reply and every roll. The player chooses only by what he can see.
package prover

import (
	"context"
	"errors"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/rulesets"
)

// MaxTurns is the most turns that a goal may take.
const MaxTurns = 4

// maxCachedLists limits the lists of moves that a Prover keeps from one call to the next.
const maxCachedLists = 4000

// ErrTooLarge reports that a search would play more sets of gestures than [Prover.MaxSets] allows.
var ErrTooLarge = errors.New("the search is too large")

// A Goal is what the player has to achieve.
type Goal struct {
	Player duel.ID
	// Survive says that the player need only be in the duel after the last turn, or have won it. Otherwise he must win.
	Survive bool
	// Turns counts the turns that he has, the current one included. It is from 1 to MaxTurns.
	Turns int
}

// Enemy returns the other wizard.
func (g Goal) Enemy() duel.ID { return otherWizard(g.Player) }

func otherWizard(wizard duel.ID) duel.ID { return 3 - wizard }

// A Verdict says whether the player can force his goal. A greater verdict is better for him.
type Verdict uint8

// The verdicts.
const (
	// Refuted means that the enemy and the dice can always stop the player.
	Refuted Verdict = iota
	// Undecided means that the player could force his goal if he knew something that may be hidden from him.
	Undecided
	Proved
)

// Supports reports whether a duel is one that a Prover can search.
func Supports(setup rules.Setup) bool {
	return len(setup.Seats) == 2 && (setup.Rules == nil || !setup.Rules.TakesOrders())
}

// A Prover searches the positions of duels under one rule set. It is not safe for concurrent use.
//
// Its methods take a game in which a set of gestures has just begun, and do not modify that game.
type Prover struct {
	// MaxSets is the most sets of gestures that one call may play, or 0 for no limit.
	MaxSets int

	hands *handTables
	// sortedMoves, choiceLists and victimLists cache the legal moves. See moves.go.
	sortedMoves map[string][]*move
	choiceLists map[choiceKey][]choice
	victimLists map[string][]duel.Answer
	games       gameStack
	dice        dice
	// key is a buffer in which the keys of the maps are built.
	key []byte

	// The remaining fields belong to the current call.

	ctx  context.Context
	goal Goal
	// lastTurn is the number of the turn after which the goal is judged.
	lastTurn int
	// verdicts is the transposition table.
	verdicts map[string]Verdict
	// moveLists holds copies of the lists in sortedMoves, which the search reorders as it learns what works.
	moveLists map[string][]*move
	sets      int
	// err is the reason why the search has stopped early. Verdicts mean nothing once it is set.
	err error
	// earlyAnswers says how the player answers questions about an element or a hand in the current set.
	earlyAnswers earlyAnswers
}

// New returns a prover for a rule set that does not take orders.
func New(ruleset *rulesets.Ruleset) *Prover {
	return &Prover{hands: newHandTables(ruleset.Matcher())}
}

// Sets returns how many sets of gestures the latest call played. It depends only on the position and the goal.
func (p *Prover) Sets() int { return p.sets }

// begin prepares a call, and returns a copy of the game that rolls the prover's dice.
func (p *Prover) begin(ctx context.Context, game *rules.Game, goal Goal) *rules.Game {
	turn, _ := game.Turn()
	p.ctx = ctx
	p.goal = goal
	p.lastTurn = turn + goal.Turns - 1
	p.verdicts = map[string]Verdict{}
	p.moveLists = map[string][]*move{}
	if p.sortedMoves == nil || len(p.sortedMoves) > maxCachedLists {
		p.sortedMoves = map[string][]*move{}
		p.choiceLists = map[choiceKey][]choice{}
	}
	p.victimLists = map[string][]duel.Answer{}
	p.sets = 0
	p.err = ctx.Err()

	root := &rules.Game{}
	root.CopyFrom(game)
	root.SetDice(&p.dice)
	return root
}

// Prove says whether the player can force his goal. It fails only with [ErrTooLarge] or the context's error.
func (p *Prover) Prove(ctx context.Context, game *rules.Game, goal Goal) (Verdict, error) {
	verdict := p.position(p.begin(ctx, game, goal))
	if p.err != nil {
		return Undecided, p.err
	}
	return verdict, nil
}

// FirstMoves sorts the player's first moves by their gestures. A pair of gestures works if some choice of spells,
// subjects and orders makes it work. Picks that a mind spell is sure to turn into the same gestures count once.
type FirstMoves struct {
	Working []duel.Gestures
	// Undecided and Refuted count the other pairs of gestures.
	Undecided, Refuted int
}

// Total returns the number of different pairs of gestures that the player can make.
func (m FirstMoves) Total() int { return len(m.Working) + m.Undecided + m.Refuted }

// Analyse gives a verdict on each of the player's first moves. It stops as soon as more than maxWorking pairs of
// gestures work. It fails as [Prover.Prove] does.
func (p *Prover) Analyse(ctx context.Context, game *rules.Game, goal Goal, maxWorking int) (FirstMoves, error) {
	moves := p.firstMoves(p.begin(ctx, game, goal), maxWorking)
	if p.err != nil {
		return FirstMoves{}, p.err
	}
	return moves, nil
}

// GesturePairs is the number of pairs of gestures that a wizard can pick.
const GesturePairs = int(duel.Unseen) * int(duel.Unseen)

func (p *Prover) firstMoves(game *rules.Game, maxWorking int) FirstMoves {
	var first FirstMoves
	isHidden := game.MayHide(p.goal.Enemy())
	// The idlest moves come first, since they show soonest that many moves work.
	for _, m := range slices.Backward(p.playerMoves(game)) {
		switch verdict, _ := p.playerMove(game, m); {
		case verdict == Refuted:
			first.Refuted += len(m.standsFor)
		case verdict == Undecided || isHidden:
			first.Undecided += len(m.standsFor)
		default:
			first.Working = append(first.Working, m.standsFor...)
		}
		if len(first.Working) > maxWorking {
			break
		}
	}
	return first
}
