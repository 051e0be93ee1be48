package prover_test

import (
	"context"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/solo/puzzle/prover"
	"spellcast/internal/testutil/dueltest"
)

var scale = flag.Int("scale", 1, "multiplies the number of positions that are checked against the brute force")

// A bruteForce solves a goal with none of the prover's methods. It gives every legal answer to every question, tries
// every roll, and tells the player's situations apart by the very events that he is shown.
type bruteForce struct {
	t        *testing.T
	goal     prover.Goal
	lastTurn int
	// handOverTurn, unless it is 0, is the turn from which a fresh search by the prover gives the verdict.
	handOverTurn int
	prover       *prover.Prover
}

// A world is one game that may be the real one, with what the player has seen of it since his latest answer.
type world struct {
	game *rules.Game
	seen []duel.Event
}

// listedDice makes the rolls that a list of indices gives. It notes how many results the next roll would have had.
type listedDice struct {
	indices  []int
	unlisted int
}

func (d *listedDice) roll(results int) int {
	if len(d.indices) == 0 {
		if d.unlisted == 0 {
			d.unlisted = results
		}
		return 0
	}
	index := d.indices[0]
	d.indices = d.indices[1:]
	return index
}

func (d *listedDice) Gesture(duel.ID, duel.Hand, duel.Gesture) (duel.Hand, duel.Gesture) {
	gestures := rulesets.Classic.ConfusedGestures()
	index := d.roll(2 * len(gestures))
	return duel.Left + duel.Hand(index%2), gestures[index/2]
}

func (d *listedDice) Victim(_ duel.ID, legal []duel.ID, _ duel.ID) duel.ID {
	return legal[d.roll(len(legal))]
}

// answer visits the world after an answer, for each way in which the dice can then fall after some first rolls. It
// stops, and reports false, as soon as a visit does.
func (b *bruteForce) answer(w world, prompt rules.Prompt, a duel.Answer, rolls []int, visit func(world) bool) bool {
	next := world{game: &rules.Game{}, seen: slices.Clip(w.seen)}
	next.game.CopyFrom(w.game)
	next.game.LogEvents()
	dice := &listedDice{indices: rolls}
	next.game.SetDice(dice)
	if err := next.game.Answer(prompt, a); err != nil {
		b.t.Fatal(err)
	}
	for len(next.game.OpenPrompts()) == 0 && (!next.game.Over() || !next.game.BetweenSets()) {
		next.game.Advance()
	}
	if dice.unlisted > 0 {
		for index := range dice.unlisted {
			if !b.answer(w, prompt, a, append(slices.Clip(rolls), index), visit) {
				return false
			}
		}
		return true
	}
	for _, entry := range next.game.TakeEntries() {
		if event := entry.SeenBy(b.goal.Player); event != nil {
			next.seen = append(next.seen, event)
		}
	}
	return visit(next)
}

func (b *bruteForce) playersPrompt(game *rules.Game) (rules.Prompt, bool) {
	for _, prompt := range game.OpenPrompts() {
		if prompt.Wizard == b.goal.Player {
			return prompt, true
		}
	}
	return rules.Prompt{}, false
}

// finalVerdict judges a game that the brute force is not to play on, and reports false for any other.
func (b *bruteForce) finalVerdict(game *rules.Game) (prover.Verdict, bool) {
	turn, _ := game.Turn()
	switch {
	case game.Over() || turn > b.lastTurn:
		isAlive := game.Statuses()[b.goal.Player-1].State == duel.Alive
		if slices.Contains(game.Winners(), b.goal.Player) || b.goal.Survive && isAlive {
			return prover.Proved, true
		}
		return prover.Refuted, true
	case turn == b.handOverTurn:
		rest := b.goal
		rest.Turns = b.lastTurn - turn + 1
		verdict, _ := b.prover.Prove(context.Background(), game, rest) // A search that is too large is undecided.
		return verdict, true
	default:
		return prover.Undecided, false
	}
}

// afterAnswer returns the verdict if the player gives one answer in worlds that he cannot tell apart.
func (b *bruteForce) afterAnswer(worlds []world, a duel.Answer) prover.Verdict {
	worst := prover.Proved
	bySight := map[string][]world{}
	var sights []string
	var visit func(world) bool
	visit = func(w world) bool {
		if verdict, isFinal := b.finalVerdict(w.game); isFinal {
			worst = min(worst, verdict)
			return worst != prover.Refuted
		}
		if _, isAsked := b.playersPrompt(w.game); isAsked {
			sight := fmt.Sprintf("%#v", w.seen)
			if bySight[sight] == nil {
				sights = append(sights, sight)
			}
			bySight[sight] = append(bySight[sight], world{game: w.game})
			return true
		}
		prompt := w.game.OpenPrompts()[0]
		for _, reply := range spells.LegalAnswers(w.game.Question(prompt), math.MaxInt32) {
			if !b.answer(w, prompt, reply, nil, visit) {
				return false
			}
		}
		return true
	}
	for _, w := range worlds {
		prompt, _ := b.playersPrompt(w.game)
		if !b.answer(w, prompt, a, nil, visit) {
			return prover.Refuted
		}
	}
	for i := 0; i < len(sights) && worst != prover.Refuted; i++ {
		worst = min(worst, b.bestAnswer(bySight[sights[i]]))
	}
	return worst
}

func (b *bruteForce) bestAnswer(worlds []world) prover.Verdict {
	prompt, _ := b.playersPrompt(worlds[0].game)
	best := prover.Refuted
	for _, a := range spells.LegalAnswers(worlds[0].game.Question(prompt), math.MaxInt32) {
		if best = max(best, b.afterAnswer(worlds, a)); best == prover.Proved {
			break
		}
	}
	return best
}

// repertoires are the spells that the random players pursue. Each brings out other parts of the prover.
var repertoires = []spells.Set{
	spells.Classic.Set(),
	spells.SetOf(duel.Amnesia, duel.Confusion, duel.CharmPerson, duel.Paralysis, duel.Fear, duel.AntiSpell,
		duel.CauseLightWounds, duel.CauseHeavyWounds, duel.LightningBolt),
	spells.SetOf(duel.SummonGoblin, duel.SummonOgre, duel.CharmMonster, duel.Confusion, duel.Amnesia, duel.DispelMagic,
		duel.SummonElemental, duel.CounterSpell),
	spells.SetOf(duel.FireStorm, duel.IceStorm, duel.Fireball, duel.MagicMirror, duel.QuickLightning, duel.Disease,
		duel.CureHeavyWounds, duel.CounterSpell),
	spells.SetOf(duel.TimeStop, duel.Haste, duel.DelayedEffect, duel.Invisibility, duel.Permanency, duel.Paralysis,
		duel.CauseLightWounds),
}

// randomPosition returns a position from a duel of two random players with few hit points, or nil if that duel ends
// first or has more than two living monsters by then.
func randomPosition(t *testing.T, rng *rand.Rand) *rules.Game {
	t.Helper()
	ruleset := rulesets.Classic
	if hp := rng.IntN(6); hp > 0 {
		var err error
		if ruleset, err = rulesets.Parse(duel.Rules(fmt.Sprintf("classic,hp=%d", hp))); err != nil {
			t.Fatal(err)
		}
	}
	seats := []duel.Seat{{Name: "A"}, {Name: "B"}}
	game, err := rules.New(rules.Setup{Seats: seats, Rules: ruleset, Seed: rng.Uint64()})
	if err != nil {
		t.Fatal(err)
	}
	table := spells.Classic.Without(spells.Every &^ repertoires[rng.IntN(len(repertoires))])
	players := [...]*dueltest.Player{
		dueltest.NewPlayerOf(table, rng.Uint64()), dueltest.NewPlayerOf(table, rng.Uint64()),
	}
	game.Advance()
	for stopAt := 3 + rng.IntN(12); !game.Over(); game.Advance() {
		if turn, phase := game.Turn(); turn >= stopAt {
			monsters := 0
			for monster := range game.Monsters {
				monsters += min(1, monster.HP())
			}
			if phase != duel.NormalTurn || monsters > 2 {
				return nil
			}
			return game
		}
		for len(game.OpenPrompts()) > 0 {
			prompt := game.OpenPrompts()[0]
			if err := game.Answer(prompt, players[prompt.Wizard-1].Answer(nil, game.Question(prompt))); err != nil {
				t.Fatal(err)
			}
		}
	}
	return nil
}

// listedAs returns the form in which FirstMoves lists a pick under a binding.
func listedAs(picked duel.Gestures, binding hands.Binding) duel.Gestures {
	switch isOpen := binding.Gesture == duel.Unseen; {
	case isOpen && binding.Spell == duel.Confusion:
		return picked
	case isOpen && binding.Spell == duel.CharmPerson:
		return picked.With(binding.Hand, duel.Nothing)
	default:
		made, _ := binding.Apply(picked)
		return made
	}
}

// A comparison checks the prover's verdicts on first moves against the brute force, in random positions in which some
// first moves work and others do not.
type comparison struct {
	turns int
	// bruteTurns is how many of the turns the brute force plays itself.
	bruteTurns int
	positions  int
	// picks is how many working picks, and how many others, are checked in each position.
	picks   int
	maxSets int
}

func (c comparison) run(t *testing.T) {
	rng := rand.New(rand.NewPCG(uint64(c.turns), uint64(c.bruteTurns)))
	checked := 0
	for found := 0; found < c.positions; {
		game := randomPosition(t, rng)
		goal := prover.Goal{Player: duel.ID(1 + rng.IntN(2)), Survive: found%2 == 0, Turns: c.turns}
		if game == nil {
			continue
		}
		binding, controller := game.Being(goal.Player).Binding()
		p := prover.New(game.Rules())
		p.MaxSets = c.maxSets
		moves, err := p.Analyse(t.Context(), game, goal, prover.GesturePairs)
		if err != nil || controller == goal.Player {
			continue
		}
		checkBound(t, p, game, goal, moves)
		if len(moves.Working) == 0 || moves.Refuted == 0 {
			continue
		}
		found++

		turn, _ := game.Turn()
		brute := bruteForce{t: t, goal: goal, lastTurn: turn + c.turns - 1, prover: p}
		if c.bruteTurns < c.turns {
			brute.handOverTurn = turn + c.bruteTurns
		}
		left := map[bool]int{true: c.picks, false: c.picks}
		for _, i := range rng.Perm(prover.GesturePairs) {
			picked := duel.Gestures{Left: duel.Gesture(i / 8), Right: duel.Gesture(i % 8)}
			works := slices.Contains(moves.Working, listedAs(picked, binding))
			if left[works] == 0 || !works && moves.Undecided > 0 {
				continue
			}
			left[works]--
			checked++
			verdict := brute.afterAnswer([]world{{game: game}}, duel.Answer{Gestures: picked})
			if verdict != prover.Undecided && works != (verdict == prover.Proved) {
				t.Errorf("position %d, %+v, %v: the prover says works=%t, and the brute force has verdict %d",
					found, goal, picked, works, verdict)
			}
		}
	}
	t.Logf("checked %d first moves in %d positions", checked, c.positions)
}

// checkBound checks Prove, which may settle a position by a bound on damage, against the verdicts on its first moves.
func checkBound(t *testing.T, p *prover.Prover, game *rules.Game, goal prover.Goal, moves prover.FirstMoves) {
	t.Helper()
	verdict, err := p.Prove(t.Context(), game, goal)
	if err == nil && moves.Undecided == 0 && (verdict == prover.Proved) != (len(moves.Working) > 0) {
		t.Errorf("%+v has verdict %d, but its first moves are %+v", goal, verdict, moves)
	}
}

func TestOneTurnAgreesWithBruteForce(t *testing.T) {
	comparison{turns: 1, bruteTurns: 1, positions: 30 * *scale, picks: 4, maxSets: 20_000}.run(t)
}

// If the prover is right about one turn fewer, these two tests show that it is right about the first turn too.
func TestTheFirstOfTwoTurnsAgreesWithBruteForce(t *testing.T) {
	comparison{turns: 2, bruteTurns: 1, positions: 6 * *scale, picks: 1, maxSets: 20_000}.run(t)
}

func TestTheFirstOfThreeTurnsAgreesWithBruteForce(t *testing.T) {
	comparison{turns: 3, bruteTurns: 1, positions: *scale, picks: 1, maxSets: 60_000}.run(t)
}

func TestTwoWholeTurnsAgreeWithBruteForce(t *testing.T) {
	comparison{turns: 2, bruteTurns: 2, positions: max(1, *scale/2), picks: 1, maxSets: 10_000}.run(t)
}
