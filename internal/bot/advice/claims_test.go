package advice_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"spellcast/duel"
	"spellcast/internal/bot/advice"
	"spellcast/internal/bot/search"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/referee"
)

// quickSearch is how many positions a hint searches in these tests.
const quickSearch = 40

// A position is a question in a real duel.
type position struct {
	seed uint64
	// game is the real game, with all its secrets. No question of the current step has been answered.
	game     *rules.Game
	view     *duel.View
	question duel.Question
	// answer is the answer that the question is about to be given.
	answer duel.Answer
}

// playDuel plays a seeded duel between random players and quick searchers, and calls visit with the questions that
// are open at each step.
func playDuel(t *testing.T, ruleset *rulesets.Ruleset, seed uint64, visit func(position)) {
	t.Helper()
	rng := rand.New(rand.NewPCG(seed, 3))
	seats := dueltest.Seats(rng)
	game, err := rules.New(rules.Setup{Seats: seats, Rules: ruleset, Seed: seed, Limit: 25})
	if err != nil {
		t.Fatal(err)
	}
	seen := make([]duel.View, len(seats))
	var players []func(*duel.View, duel.Question) duel.Answer
	for range seats {
		searcher := &search.Player{Options: search.Options{Seed: rng.Uint64(), Positions: 1}}
		answer := func(v *duel.View, q duel.Question) duel.Answer { return searcher.Answer(t.Context(), v, q) }
		if rng.IntN(2) == 0 {
			answer = dueltest.NewPlayerOf(ruleset.Spells(), rng.Uint64()).Answer
		}
		players = append(players, answer)
	}
	for game.Advance(); !game.Over(); game.Advance() {
		for _, entry := range game.TakeEntries() {
			for i := range seen {
				if event := entry.SeenBy(duel.ID(i + 1)); event != nil {
					_ = seen[i].Apply(event)
				}
			}
		}
		answers := map[rules.Prompt]duel.Answer{}
		for _, p := range game.OpenPrompts() {
			view, q := &seen[p.Wizard-1], game.Question(p)
			answers[p] = players[p.Wizard-1](view, q)
			visit(position{seed: seed, game: game, view: views.Clone(view), question: q, answer: answers[p]})
		}
		for len(game.OpenPrompts()) > 0 {
			p := game.OpenPrompts()[0]
			answer, isAnswered := answers[p]
			if !isAnswered { // An earlier answer has led to this question.
				answer = players[p.Wizard-1](&seen[p.Wizard-1], game.Question(p))
			}
			if err := game.Answer(p, answer); err != nil {
				t.Fatal(err)
			}
		}
	}
}

// supposesTheTruth reports whether all that a line supposes is so in the real game.
func (p position) supposesTheTruth(line advice.Line) bool {
	takesOrders := p.game.Rules().TakesOrders()
	// A view does not say what a permanent mind spell repeats, such as the victim of a confused monster.
	repeats := func(e duel.Effect) bool { return e.Permanent && spells.IsMind(e.Spell) }
	for _, being := range p.view.Beings {
		if being.State == duel.Alive && slices.ContainsFunc(being.Effects, repeats) && !takesOrders {
			return false
		}
	}
	for i, supposed := range line.Secrets {
		wizard := p.game.Being(duel.ID(i + 1))
		if wizard.State() != duel.Alive {
			continue
		}
		holdsSpells := len(slices.Collect(wizard.HeldSpells)) > 0 && !line.InMidSet
		hidesHand := slices.ContainsFunc(p.view.Beings[i].Effects, func(e duel.Effect) bool {
			return spells.BindsHand(e.Spell) && e.Hand == duel.NoHand && e.Caster == duel.Nobody
		})
		if takesOrders {
			supposed.BoundHand = duel.NoHand // The line has that hand named, in any game.
		}
		if holdsSpells || hidesHand || supposed != wizard.Secrets() {
			return false
		}
	}
	return true
}

// replay plays a line in the real game if that is the game which the line supposes, and otherwise in the game that it
// does suppose.
func (p position) replay(t *testing.T, line advice.Line) events {
	t.Helper()
	_, asksHand := p.question.Ask.(duel.AskHand)
	switch {
	case p.supposesTheTruth(line) && !asksHand:
		return replay(t, p.game, line)
	case line.InMidSet:
		return replay(t, rules.FromViewAtAttacks(line.View, line.Secrets), line)
	default:
		return replay(t, rules.FromView(line.View, line.Secrets), line)
	}
}

// holds reports whether what a claim states of the viewer's own move is among some events.
func holds(c advice.Claim, all events) bool {
	you := c.Line.View.You
	isTheCast := func(e duel.Cast) bool {
		return e.Caster == you && e.Spell == c.Spell && e.Subject == c.Subject && e.Hand == c.Hand &&
			e.Held == (c.Line.View.Now().Phase == duel.HasteTurn && !rulesets.Of(c.Line.View).HasteTurnsFollow())
	}
	switch c.Kind {
	case advice.CastsNothing:
		return !has(all, func(e duel.Cast) bool { return e.Caster == you && !e.Held && e.Subject != duel.Nobody })
	case advice.Surrenders:
		return has(all, func(e duel.Gestured) bool { return e.Wizard == you && e.Gestures == dueltest.Gestures("PP") })
	case advice.Casts:
		return has(all, isTheCast) && all.damageTo(you) >= c.Amount
	case advice.Banks:
		return has(all, func(e duel.Banked) bool {
			return e.Wizard == you && e.Spell == c.Spell && (c.Subject == duel.Nobody || e.Subject == c.Subject)
		})
	case advice.AimsAtHand, advice.Extends, advice.Sends:
		return holdsOfOrders(c, all)
	case advice.Wastes:
		return has(all, func(e duel.Cast) bool { return isTheCast(e) && (e.Failure != "" || e.Returned) })
	case advice.Hits:
		return has(all, func(e duel.Cast) bool {
			return isTheCast(e) && e.Failure == "" && !e.Returned && e.Damage == c.Amount
		})
	default:
		return holdsAfterSpells(c, all)
	}
}

// holdsAfterSpells is [holds] for a claim about what follows the viewer's spells.
func holdsAfterSpells(c advice.Claim, all events) bool {
	you := c.Line.View.You
	switch c.Kind {
	case advice.Attacks:
		return all.damageBy(c.Monsters, c.Subject) == c.Amount
	case advice.Kills:
		return has(all, func(e duel.Fell) bool { return e.Being == c.Subject })
	case advice.Binds:
		return has(all, func(e duel.Gestured) bool {
			isForced := c.Gesture == duel.Unseen || e.Gestures.Of(c.Hand) == c.Gesture
			return e.Wizard == c.Wizard && e.Forced == c.Hand && isForced
		})
	case advice.BindsTooLate:
		return !has(all, func(e duel.Gestured) bool { return e.Wizard == c.Wizard && e.Forced == c.Hand })
	case advice.Traps:
		return has(all, func(e duel.Fell) bool { return e.Being == c.Wizard && e.State == duel.Surrendered })
	case advice.HeadsFor:
		return has(all, func(e duel.Cast) bool { return e.Caster == you && e.Spell == c.Spell }) ||
			has(all, func(e duel.Banked) bool { return e.Wizard == you && e.Spell == c.Spell })
	case advice.Prepares:
		return all.casts(c.Wizard, c.Spell) && all.casts(you, c.Answer) && !all.lands(c.Wizard, c.Spell, you)
	case advice.HoldsBack:
		return all.casts(you, c.Spell) && all.casts(c.Wizard, c.Answer) && !all.lands(you, c.Spell, c.Wizard)
	case advice.Cures, advice.PreparesCure:
		isCure := func(e duel.Disenchanted) bool { return e.Subject == you && e.Effect.Spell == c.Spell }
		return !all.dies(you) && has(all, isCure)
	case advice.Succumbs:
		return all.dies(you)
	default:
		return false
	}
}

// holdsAgainst reports whether what a claim states of a move and its baseline is among their events.
func holdsAgainst(c advice.Claim, all, baseline events) bool {
	you := c.Line.View.You
	isThreatened := baseline.damageBy(c.Monsters, you) > 0
	if c.Spell != duel.NoSpell {
		isThreatened = baseline.casts(c.Wizard, c.Spell) && all.casts(c.Wizard, c.Spell)
	}
	switch c.Kind {
	case advice.Saves:
		return isThreatened && c.Amount > 0 && baseline.damageTo(you)-all.damageTo(you) == c.Amount
	case advice.SavesLife:
		return isThreatened && baseline.dies(you) && !all.dies(you)
	case advice.Stops:
		return isThreatened && baseline.lands(c.Wizard, c.Spell, you) && !all.lands(c.Wizard, c.Spell, you)
	case advice.Returns:
		return isThreatened && has(all, func(e duel.Cast) bool { return e.Spell == c.Spell && e.Returned })
	case advice.Guards:
		return baseline.damageBy(c.Monsters, c.Subject) > 0 && baseline.dies(c.Subject) && !all.dies(c.Subject)
	case advice.Breaks:
		return baseline.casts(c.Wizard, c.Spell) && !all.casts(c.Wizard, c.Spell)
	default:
		return false
	}
}

// check replays every line that a reason names.
func (p position) check(t *testing.T, reason advice.Reason, counts map[advice.Kind]int) {
	t.Helper()
	if len(reason.Claims) == 0 {
		t.Fatalf("seed %d, %+v: the reason is empty", p.seed, p.view.Now())
	}
	for i, claim := range reason.Claims {
		counts[claim.Kind]++
		all := p.replay(t, claim.Line)
		isTrue := holds(claim, all)
		if claim.Baseline.View != nil {
			isTrue = holdsAgainst(claim, all, p.replay(t, claim.Baseline))
		}
		for _, exception := range claim.Exceptions {
			stopped := p.replay(t, exception.Line)
			isTrue = isTrue && !holds(claim, stopped) && stopped.casts(exception.Wizard, exception.Spell)
		}
		if !isTrue {
			t.Errorf("seed %d, %+v, %v: claim %d of %q is false in\n%+v",
				p.seed, p.view.Now(), p.view.You, i, reason.Phrase(), all)
		}
	}
}

// checkPromise plays every pair of gestures of each enemy against a claim of a hit, in the real game. Whatever stops
// the hit must be among the claim's exceptions. It returns how many of those replies stopped it.
func (p position) checkPromise(t *testing.T, claim advice.Claim) (stops int) {
	t.Helper()
	for _, enemy := range spells.Enemies(spells.RosterOf(p.view), p.view.You) {
		if !enemy.IsWizard() {
			continue
		}
		for _, reply := range p.repliesOf(enemy, append([]duel.ID{claim.Subject}, claim.Monsters...)) {
			line := claim.Line
			line.Moves = map[duel.ID][]advice.Move{p.view.You: line.Moves[p.view.You], enemy: {reply}}
			all := replay(t, p.game, line)
			// An enemy may make the viewer's monster attack more often.
			isExceeded := claim.Kind == advice.Attacks && all.damageBy(claim.Monsters, claim.Subject) > claim.Amount
			if holds(claim, all) || isExceeded {
				continue
			}
			stops++
			isNamed := func(e advice.Exception) bool { return all.casts(e.Wizard, e.Spell) }
			if !slices.ContainsFunc(claim.Exceptions, isNamed) {
				t.Errorf("seed %d, %+v, %v: %q is defeated by\n%+v",
					p.seed, p.view.Now(), p.view.You, advice.Reason{Claims: []advice.Claim{claim}}.Phrase(), all)
				return stops
			}
		}
	}
	return stops
}

// repliesOf returns a move for each different choice of spells that a wizard really has, at each of the subjects.
func (p position) repliesOf(wizard duel.ID, subjects []duel.ID) []advice.Move {
	secrets := p.game.Being(wizard).Secrets()
	binding, _ := p.game.Being(wizard).Binding()
	isUnnamed := p.game.Rules().TakesOrders() && spells.BindsHand(binding.Spell) && binding.Hand == duel.NoHand
	var replies []advice.Move
	tried := map[spells.Pair]bool{}
	for picks := range duel.Unseen * duel.Unseen {
		picked := duel.Gestures{Left: picks / duel.Unseen, Right: picks % duel.Unseen}
		made, _ := binding.Apply(picked)
		if made.Left == duel.Unseen || made.Right == duel.Unseen {
			made = picked
		}
		_, offer := p.game.Rules().Matcher().After(secrets.Prefixes, made, secrets.SpentLightning)
		for _, answer := range spells.LegalAnswers(duel.Question{Ask: offer.Ask()}, 0) {
			pair := answer.Spells
			// While it is open which hand is bound, the picks that cast a spell differ in what else they do.
			if tried[pair] && !isUnnamed || offer.Fill(pair) != pair {
				continue
			}
			tried[pair] = true
			for _, subject := range subjects {
				replies = append(replies, advice.Move{Gestures: picked, Spells: aimAll(made, pair, subject)})
			}
		}
	}
	return replies
}

func aimAll(made duel.Gestures, pair spells.Pair, subject duel.ID) []spells.AimedSpell {
	var aimed []spells.AimedSpell
	for hand := duel.Left; hand <= duel.Right; hand++ {
		if casting := spells.CastingHandsAfter(made, pair, hand); casting != duel.NoHand {
			aimed = append(aimed, spells.AimedSpell{Spell: pair.Of(hand), Hand: casting, Subject: subject})
		}
	}
	return aimed
}

// checkNamedHands checks that a suggestion with orders names exactly the hands that the referee asks for.
func (p position) checkNamedHands(t *testing.T, s advice.Suggestion) {
	t.Helper()
	ask, _ := p.question.Ask.(duel.AskGestures)
	isAnswered := func(asked duel.AskHand, order duel.BindingOrder) bool { return asked.Subject == order.Subject }
	if ask.Orders != nil && !slices.EqualFunc(ask.Orders.Bindings, s.Orders.Bindings, isAnswered) {
		t.Errorf("seed %d: the hint names %+v, for %+v", p.seed, s.Orders.Bindings, ask.Orders.Bindings)
	}
}

// checkAnyMove checks the reason for the move with orders that is about to be played, such as a review may have to
// explain.
func (p position) checkAnyMove(t *testing.T, counts map[advice.Kind]int) {
	t.Helper()
	played := advice.MoveFromOrders(p.view, p.answer.Gestures, p.answer.Orders)
	p.check(t, advice.Explain(p.view, played, advice.Move{}), counts)
}

// checkHint checks the hint for a set of gestures, and returns how many of the enemies' replies stopped a hit in it.
func (p position) checkHint(t *testing.T, counts map[advice.Kind]int) (stops int) {
	t.Helper()
	suggestions, err := advice.Hint(t.Context(), p.view, quickSearch)
	if err != nil {
		t.Fatalf("seed %d: %v", p.seed, err)
	}
	sum := 0.0
	rows := map[string]bool{}
	for _, s := range suggestions {
		sum += s.Share
		if err := p.question.Ask.Check(duel.Answer{Gestures: s.Gestures, Orders: s.Orders}); err != nil {
			t.Errorf("seed %d: the hint is illegal: %v", p.seed, err)
		}
		p.checkNamedHands(t, s)
		left, right := s.Gestures.Left, s.Gestures.Right
		row := min(left, right).String() + max(left, right).String() + s.Reason.Phrase().String()
		if rows[row] {
			t.Errorf("seed %d: two moves read %q", p.seed, row)
		}
		rows[row] = true
		p.check(t, s.Reason, counts)
	}
	// A review compares a move with the move that was played, and not with idle hands.
	played := suggestions[len(suggestions)-1].Move
	p.check(t, advice.Explain(p.view, suggestions[0].Move, played), counts)
	if sum < 0.999 || sum > 1.001 {
		t.Errorf("seed %d: the shares add up to %v", p.seed, sum)
	}
	if len(slices.Collect(p.game.Being(p.view.You).HeldSpells)) > 0 {
		return 0 // A view does not say where the viewer aimed his own held spells, and he may have shielded an enemy.
	}
	for _, claim := range suggestions[0].Reason.Claims {
		isPromise := claim.Kind == advice.Hits || claim.Kind == advice.Attacks && claim.Amount > 0
		if isPromise && !claim.MayHaveHiddenException {
			stops += p.checkPromise(t, claim)
		}
	}
	return stops
}

// checkClaims checks that many hints, in duels by the rules that rulesFor gives for each seed. They must make claims
// of the common kinds, and of some more.
func checkClaims(t *testing.T, wantedHints int, rulesFor func(seed uint64) *rulesets.Ruleset, more ...advice.Kind) {
	t.Helper()
	hints, midTurnHints, stops := 0, 0, 0
	counts := map[advice.Kind]int{}
	for seed := uint64(0); hints < wantedHints; seed++ {
		playDuel(t, rulesFor(seed), seed, func(p position) {
			switch p.question.Ask.(type) {
			case duel.AskGestures:
				if p.view.You == duel.ID(1+seed%2) {
					hints++
					stops += p.checkHint(t, counts)
				} else if p.answer.Orders != nil && p.view.You <= 3 {
					p.checkAnyMove(t, counts)
				}
			case duel.AskHand, duel.AskVictims:
				suggestion, err := advice.HintInMidTurn(t.Context(), p.view, p.question)
				if err != nil {
					t.Fatalf("seed %d: %v", seed, err)
				}
				midTurnHints++
				p.check(t, suggestion.Reason, counts)
			}
		})
	}
	claims := 0
	for _, count := range counts {
		claims += count
	}
	t.Logf("%d hints, %d in mid-turn, %d claims, %d replies that stop a hit", hints, midTurnHints, claims, stops)
	for _, kind := range append([]advice.Kind{
		advice.Casts, advice.Hits, advice.Attacks, advice.Kills, advice.Saves, advice.SavesLife, advice.Stops,
		advice.Breaks, advice.Prepares, advice.Binds, advice.HeadsFor, advice.HoldsBack,
	}, more...) {
		if counts[kind] == 0 {
			t.Errorf("no claim of kind %d was tested", kind)
		}
	}
	if stops == 0 {
		t.Error("no reply ever stopped a hit")
	}
}

func TestEveryClaimHoldsInTheLineThatItNames(t *testing.T) {
	checkClaims(t, 1000, func(uint64) *rulesets.Ruleset { return rulesets.Classic })
}

func TestEveryClaimHoldsUnderEveryRuleSet(t *testing.T) {
	rulesFor := func(seed uint64) *rulesets.Ruleset { return referee.RulesFor(t, seed) }
	checkClaims(t, 700, rulesFor, advice.Sends, advice.AimsAtHand)
}
