package rules

import (
	"math/rand/v2"
	"slices"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/testutil/dueltest"
)

const (
	// trialCount is how many random duels the most thorough tests play.
	trialCount = 900
	// trialTurnLimit is the turn limit of each.
	trialTurnLimit = 80
)

// A trial is a duel between random players by a random rule set, together with what each viewer has been told.
type trial struct {
	t       testing.TB
	seed    uint64
	game    *Game
	players []*dueltest.Player
	// views and told are indexed by the viewer's ID, so index 0 is a spectator.
	views []duel.View
	told  [][]duel.Event
	// order picks the wizard who answers next.
	order *rand.Rand
	// watch, if set, sees each event before it is applied to the viewer's view.
	watch func(viewer duel.ID, e duel.Event)
}

func newTrial(tb testing.TB, seed uint64, silent bool) *trial {
	tb.Helper()
	rng := rand.New(rand.NewPCG(seed, 0))
	seats := dueltest.Seats(rng)
	ruleset := rulesets.Classic
	if rng.IntN(5) >= 2 {
		ruleset = mustParse(tb, dueltest.RuleNames[rng.IntN(len(dueltest.RuleNames))])
	}
	game, err := New(Setup{Seats: seats, Rules: ruleset, Seed: seed, Limit: trialTurnLimit, Silent: silent})
	if err != nil {
		tb.Fatal(err)
	}
	tr := &trial{
		t:     tb,
		seed:  seed,
		game:  game,
		views: make([]duel.View, len(seats)+1),
		told:  make([][]duel.Event, len(seats)+1),
		order: rand.New(rand.NewPCG(seed, 2)),
	}
	for i := range seats {
		tr.players = append(tr.players, dueltest.NewPlayerOf(ruleset.Spells(), seed*8+uint64(i)))
	}
	return tr
}

func mustParse(tb testing.TB, name duel.Rules) *rulesets.Ruleset {
	tb.Helper()
	ruleset, err := rulesets.Parse(name)
	if err != nil {
		tb.Fatal(err)
	}
	return ruleset
}

// playToEnd plays the rest of the duel.
func (tr *trial) playToEnd() {
	for !tr.game.Over() {
		tr.playSet()
	}
}

// playSet plays one set of gestures. In every tenth trial the first wizard forfeits after turn 12.
func (tr *trial) playSet() {
	if tr.seed%10 == 0 && tr.game.now.turn == 12 {
		tr.game.Forfeit(1)
	}
	tr.advance()
	for !tr.game.BetweenSets() {
		tr.answerOneQuestion()
		tr.advance()
	}
}

// answerOneQuestion has a random wizard answer his oldest open question, and checks that its usual answer is legal.
func (tr *trial) answerOneQuestion() {
	open := tr.game.OpenPrompts()
	wizard := open[tr.order.IntN(len(open))].Wizard
	p := open[slices.IndexFunc(open, func(p Prompt) bool { return p.Wizard == wizard })]
	q := tr.game.Question(p)
	if err := q.Ask.Check(q.Usual); err != nil {
		tr.t.Fatalf("seed %d: the usual answer to %+v is illegal: %v", tr.seed, q.Ask, err)
	}
	if err := tr.game.Answer(p, tr.players[wizard-1].Answer(nil, q)); err != nil {
		tr.t.Fatalf("seed %d: %v", tr.seed, err)
	}
}

// advance advances the game, and delivers its new events to every viewer.
func (tr *trial) advance() {
	tr.game.Advance()
	for _, entry := range tr.game.TakeEntries() {
		for viewer := range tr.views {
			e := entry.SeenBy(duel.ID(viewer))
			if e == nil {
				continue
			}
			if tr.watch != nil {
				tr.watch(duel.ID(viewer), e)
			}
			tr.told[viewer] = append(tr.told[viewer], e)
			if err := tr.views[viewer].Apply(e); err != nil {
				tr.t.Fatalf("seed %d: %v", tr.seed, err)
			}
		}
	}
}
