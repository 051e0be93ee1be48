package bot_test

import (
	"math/rand/v2"
	"testing"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/bot/tournament"
	"spellcast/internal/game/rules"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/referee"
)

// A checkedBot fails a test if its bot returns an error.
type checkedBot struct {
	t   *testing.T
	bot bot.Bot
}

func (b checkedBot) Answer(view *duel.View, q duel.Question) duel.Answer {
	answer, err := b.bot.Answer(b.t.Context(), view, q)
	if err != nil {
		b.t.Fatalf("%q, turn %d: %v", view.Rules, view.Now().Turn, err)
	}
	return answer
}

// Half the seats have random players, who cast the spells that a bot would not.
func TestEveryLevelAnswersLegallyUnderEveryRuleSet(t *testing.T) {
	levels := []bot.Spec{bot.Apprentice, bot.Adept, bot.FixedArchmage(100), bot.Random}
	for seed := range uint64(8 * len(dueltest.RuleNames)) {
		ruleset := referee.RulesFor(t, seed)
		rng := rand.New(rand.NewPCG(seed, 0))
		setup := rules.Setup{Seats: dueltest.Seats(rng), Rules: ruleset, Seed: seed, Limit: 30}
		var players []referee.Answerer
		for i := range setup.Seats {
			if i%2 == 0 {
				level := levels[rng.IntN(len(levels))]
				players = append(players, checkedBot{t: t, bot: level.New(bot.Options{Seed: seed})})
			} else {
				players = append(players, dueltest.NewPlayerOf(ruleset.Spells(), rng.Uint64()))
			}
		}
		referee.Play(t, setup, players, nil)
	}
}

func TestEveryLevelBeatsRandomPlayUnderOptionsAndHouseRules(t *testing.T) {
	for _, name := range []duel.Rules{
		"warlocks", "warlocks,parafc,maladroit", "warlocks,parafdf",
		"classic,hp=50", "warlocks,hp=4",
		"classic,only=shield+fireball", "warlocks,only=counter-spell+finger-of-death",
		"warlocks,parafc,ban=summon-goblin+summon-ogre+missile+paralysis",
	} {
		for _, level := range []bot.Spec{bot.Apprentice, bot.Adept, bot.FixedArchmage(200)} {
			score, err := tournament.Match(t.Context(), name, level, bot.Random, 10, 1)
			if err != nil || score.Share < 0.8 {
				t.Errorf("%s: %s scores %s: %v", name, level.Level, score.Percent(), err)
			}
		}
	}
}

// The network has never met such rules, so they test the search's own estimate. Where one spell is the only way to win,
// the best result against a bot that casts it at once is a draw.
func TestTheAdeptIsNoWorseThanTheApprenticeUnderHarshHouseRules(t *testing.T) {
	for name, atLeast := range map[duel.Rules]float64{
		"classic,hp=1":                       0.8,
		"warlocks,parafc,maladroit,hp=2":     0.6,
		"warlocks,only=disease":              0.5,
		"warlocks,hp=50,only=missile+poison": 0.5,
	} {
		score, err := tournament.Match(t.Context(), name, bot.Adept, bot.Apprentice, 20, 1)
		if err != nil || score.Share < atLeast {
			t.Errorf("%s: the adept scores %s: %v", name, score.Percent(), err)
		}
	}
}
