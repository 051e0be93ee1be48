package rules

import (
	"slices"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/testutil/dueltest"
)

// presetSets is how many sets of gestures presetPlayers have before they start again.
const presetSets = 64

// presetPlayers implements Players with random gestures that were drawn beforehand, so that it
// allocates nothing in play. It gives the usual answer to every other question.
type presetPlayers struct {
	game *Game
	// gestures is indexed by the wizard's ID, and then by set.
	gestures [duel.MaxWizards + 1][]duel.Gestures
	// set counts the sets of gestures that have been played.
	set int
}

func newPresetPlayers(ruleset *rulesets.Ruleset, seed uint64, wizards int) *presetPlayers {
	p := &presetPlayers{}
	for id := 1; id <= wizards; id++ {
		player := dueltest.NewPlayerOf(ruleset.Spells(), seed*8+uint64(id))
		for range presetSets {
			answer := player.Answer(nil, duel.Question{Ask: duel.AskGestures{}})
			p.gestures[id] = append(p.gestures[id], answer.Gestures)
		}
	}
	return p
}

func (p *presetPlayers) Gestures(wizard duel.ID) duel.Gestures {
	return p.gestures[wizard][p.set%presetSets]
}

func (*presetPlayers) Orders(duel.ID) *duel.Orders                  { return nil }
func (*presetPlayers) Confusion(duel.ID) (duel.Hand, duel.Gesture)  { return duel.Right, duel.Snap }
func (*presetPlayers) CharmedGesture(duel.ID) duel.Gesture          { return duel.Nothing }
func (*presetPlayers) Spells(_ duel.ID, o spells.Offer) spells.Pair { return o.Usual() }
func (*presetPlayers) Release(duel.ID) bool                         { return false }
func (*presetPlayers) Claim(c spells.Claim) duel.Hand               { return c.Usual }
func (*presetPlayers) Element(duel.ID) duel.Kind                    { return duel.FireElemental }
func (*presetPlayers) Hand(duel.ID, duel.Spell, duel.ID) duel.Hand  { return duel.Left }

func (p *presetPlayers) Subject(caster duel.ID, s duel.Spell, _ duel.Hand) duel.ID {
	return spells.UsualSubject(&p.game.roster, caster, s)
}

func (p *presetPlayers) Victim(master, monster duel.ID) duel.ID {
	return spells.UsualVictim(&p.game.roster, master, p.game.roster.being(monster).usualVictim)
}

func (p *presetPlayers) playSet(g *Game) {
	p.game = g
	g.PlaySet(p)
	p.set++
}

// answerSet plays the players' current set of gestures through Question and Answer, instead of through PlaySet.
func (p *presetPlayers) answerSet(t *testing.T, g *Game) {
	t.Helper()
	g.Advance()
	for !g.BetweenSets() {
		prompt := g.OpenPrompts()[0]
		answer := g.Question(prompt).Usual
		if prompt.topic == topicGestures {
			answer.Gestures = p.Gestures(prompt.Wizard)
		}
		if err := g.Answer(prompt, answer); err != nil {
			t.Fatal(err)
		}
		g.Advance()
	}
}

// presetDice makes Confusion do to a wizard what presetPlayers.Confusion does.
type presetDice struct{}

func (presetDice) Gesture(duel.ID, duel.Hand, duel.Gesture) (duel.Hand, duel.Gesture) {
	return duel.Right, duel.Snap
}

func (presetDice) Victim(_ duel.ID, _ []duel.ID, victim duel.ID) duel.ID { return victim }

func TestPlayersGiveTheSameDuelAsAnswers(t *testing.T) {
	for seed := range uint64(trialCount / 3) {
		asked, searched := newTrial(t, seed, false).game, newTrial(t, seed, true).game
		asked.roller.override = presetDice{}
		players := newPresetPlayers(asked.rules, seed, asked.WizardCount())
		searched.Advance()
		for !searched.Over() {
			players.answerSet(t, asked)
			players.playSet(searched)
			if !slices.Equal(asked.Statuses(), searched.Statuses()) || asked.over != searched.over {
				t.Fatalf("seed %d, turn %d:\n%+v, not\n%+v",
					seed, asked.now.turn, searched.Statuses(), asked.Statuses())
			}
		}
	}
}

func TestSearchAllocatesNothing(t *testing.T) {
	checkSearchAllocatesNothing(t, rulesets.Classic)
	checkSearchAllocatesNothing(t, mustParse(t, "warlocks,parafc"))
}

func checkSearchAllocatesNothing(t *testing.T, ruleset *rulesets.Ruleset) {
	t.Helper()
	start, _ := New(Setup{Seats: make([]duel.Seat, 3), Rules: ruleset, Silent: true})
	start.Advance()
	var duels []*presetPlayers
	for seed := range uint64(50) {
		duels = append(duels, newPresetPlayers(ruleset, seed, 3))
	}
	var scratch Game
	sets := 0
	allocations := testing.AllocsPerRun(1, func() {
		for _, players := range duels {
			scratch.CopyFrom(start)
			players.set = 0
			for !scratch.Over() {
				players.playSet(&scratch)
				sets++
			}
		}
	})
	if allocations != 0 || sets < 2000 {
		t.Errorf("%v: %v allocations in %d sets of gestures", ruleset, allocations, sets)
	}
}

// BenchmarkTurns plays the same thousand two-wizard duels with events off, and then on.
func BenchmarkTurns(b *testing.B) {
	var duels []*presetPlayers
	for seed := range uint64(1000) {
		duels = append(duels, newPresetPlayers(rulesets.Classic, seed, 2))
	}
	start, _ := New(Setup{Seats: make([]duel.Seat, 2)})
	start.Advance()
	for _, mode := range []string{"search", "events"} {
		b.Run(mode, func(b *testing.B) {
			var g Game
			turns := 0
			b.ReportAllocs()
			for b.Loop() {
				for _, players := range duels {
					g.CopyFrom(start)
					if mode == "events" {
						g.log = &eventLog{}
					}
					players.set = 0
					for !g.Over() {
						players.playSet(&g)
						g.TakeEntries()
					}
					turns += g.now.turn
				}
			}
			b.ReportMetric(float64(turns)/float64(b.Elapsed())*float64(time.Second), "turns/s")
		})
	}
}

func BenchmarkCopy(b *testing.B) {
	game, _ := New(Setup{Seats: make([]duel.Seat, 2), Silent: true})
	var scratch Game
	for b.Loop() {
		scratch.CopyFrom(game)
	}
}
