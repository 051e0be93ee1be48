package bot_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/spells"
	"spellcast/internal/solo/campaign"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/referee"
)

// newOpponent returns an opponent as a player for the tests' referee. The archmage searches little, to be quick.
func newOpponent(t *testing.T, spec bot.Spec, seed uint64) referee.Answerer {
	if spec.Level == bot.Archmage.Level {
		spec = bot.FixedArchmage(200)
	}
	return checkedBot{t: t, bot: spec.New(bot.Options{Seed: seed, AllCores: true})}
}

func TestTwelveOpponentsRiseFromTheApprenticeToTheArchmage(t *testing.T) {
	opponents := bot.Opponents()
	if len(opponents) != 12 || bot.Apprentice.Level != "apprentice" || bot.Archmage.Level != "archmage" {
		t.Fatalf("there are %d opponents, from %s to %s", len(opponents), bot.Apprentice.Level, bot.Archmage.Level)
	}
	for i, spec := range opponents {
		if spec.Stop != i+1 || spec.Figure != spec.Level || len(spec.Description) > 45 {
			t.Errorf("%s has the stop %d, the figure %s, and the description %q",
				spec.Level, spec.Stop, spec.Figure, spec.Description)
		}
		if i > 0 && spec.Rating <= opponents[i-1].Rating {
			t.Errorf("%s is not rated above %s", spec.Level, opponents[i-1].Level)
		}
		if found, err := bot.ParseLevel(" " + strings.ToUpper(spec.Level)); err != nil || found.Name != spec.Name {
			t.Errorf("the id %s finds %q: %v", spec.Level, found.Name, err)
		}
	}
}

// The opponent's hands are busy with other spells until the sickness lands. Its foe then stands still.
func TestEveryOpponentCuresASickness(t *testing.T) {
	const sickTurn, fatalTurn = 6, 11
	sicknesses := map[duel.Spell]repeater{
		duel.Disease: {"D-", "S-", "F-", "F-", "F-", "CC"},
		duel.Poison:  {"D-", "W-", "W-", "F-", "W-", "D-"},
	}
	busyHands := []repeater{{"--"}, {"--", "--", "--", "-F", "WS", "PS"}}
	for _, spec := range bot.Opponents() {
		for _, name := range []duel.Rules{
			"classic", "warlocks", "only=disease+poison+cure-heavy-wounds+remove-enchantment+shield",
		} {
			for sickness, gestures := range sicknesses {
				for seed, busy := range busyHands {
					opponent := newOpponent(t, spec, uint64(seed))
					players := []referee.Answerer{
						switchAfter(sickTurn, busy, opponent),
						switchAfter(sickTurn, gestures, repeater{"--"}),
					}
					setup := rules.Setup{Seats: make([]duel.Seat, 2), Rules: referee.Rules(t, name)}
					setup.Limit = fatalTurn + 1
					wasSick := false
					view := referee.Play(t, setup, players, func(view *duel.View, _ duel.Event) {
						wasSick = wasSick || view.You == 1 && view.Being(1).Under(sickness, sickTurn+1)
					})[0]
					if self := view.Being(1); !wasSick || self.State != duel.Alive {
						t.Errorf("%s, %s, %s: sick %t, %s after %v", spec.Level, name, sickness, wasSick, self.State,
							self.Moves[sickTurn:])
					}
				}
			}
		}
	}
}

// switchAfter returns a player who answers as first does up to the end of a turn, and then as second does.
func switchAfter(turn int, first, second referee.Answerer) referee.Answerer {
	return answerFunc(func(view *duel.View, q duel.Question) duel.Answer {
		if view.Now().Turn <= turn {
			return first.Answer(view, q)
		}
		return second.Answer(view, q)
	})
}

// Only a wizard whose hands are free is judged, since a mind spell can force him to finish a spell.
func TestWeakOpponentsMakeNoSenselessMoves(t *testing.T) {
	for _, spec := range bot.Opponents()[:7] {
		for seed := range uint64(25) {
			players := []referee.Answerer{newOpponent(t, spec, seed), newOpponent(t, bot.Apprentice, seed+100)}
			var isFree bool
			var self, foe duel.Being
			setup := rules.Setup{Seats: make([]duel.Seat, 2), Seed: seed}
			referee.Play(t, setup, players, func(view *duel.View, event duel.Event) {
				if view.You != 1 {
					return
				}
				turn := view.Now().Turn
				var fault string
				switch e := event.(type) {
				case duel.Gestured:
					if e.Wizard != 1 {
						return
					}
					self, foe = *view.Being(1), *view.Being(2)
					isFree = hands.MindSpellIn(&self, turn).Spell == duel.NoSpell
					if isFree && hands.IsSurrender(e.Gestures) {
						fault = "surrenders"
					}
				case duel.Cast:
					if e.Caster == 1 && isFree && isSenseless(e, &self, &foe, turn) {
						fault = "casts " + e.Spell.String() + " at " + e.Subject.String()
					}
				}
				if fault != "" {
					t.Errorf("seed %d, turn %d: %s %s", seed, turn, spec.Level, fault)
				}
			})
		}
	}
}

// isSenseless reports whether a cast attacks thin air or the caster, or is a storm that hurts him and does not win.
func isSenseless(cast duel.Cast, self, foe *duel.Being, turn int) bool {
	if spells.IsStorm(cast.Spell) {
		return !self.Under(spells.Resistance(cast.Spell), turn) && foe.HP > spells.Damage(cast.Spell)
	}
	isAttack := spells.IsHostile(cast.Spell) || cast.Spell == duel.Stab
	return isAttack && (cast.Subject == duel.Nobody || cast.Subject == self.ID && !cast.Returned)
}

// An opponent that is made afresh for every question must play just as one that lasts the whole duel. The other seats
// have random players, who cast the spells that a bot would not.
func TestOpponentsPlayRepeatablyUnderAnyRulesAndInAnyCompany(t *testing.T) {
	opponents := bot.Opponents()
	for seed := range uint64(4 * len(opponents)) {
		spec := opponents[int(seed)%len(opponents)]
		ruleset := referee.RulesFor(t, seed/2+seed/uint64(len(opponents)))
		seats := dueltest.Seats(rand.New(rand.NewPCG(seed, 0)))
		play := func(opponent referee.Answerer) duel.View {
			players := []referee.Answerer{opponent}
			for i := range seats[1:] {
				players = append(players, dueltest.NewPlayerOf(ruleset.Spells(), seed*8+uint64(i)))
			}
			return referee.Play(t, rules.Setup{Seats: seats, Rules: ruleset, Seed: seed, Limit: 15}, players, nil)[0]
		}
		forgetful := answerFunc(func(view *duel.View, q duel.Question) duel.Answer {
			return newOpponent(t, spec, seed).Answer(view, q)
		})
		if !reflect.DeepEqual(play(forgetful), play(newOpponent(t, spec, seed))) {
			t.Errorf("seed %d, %s: %s plays two different duels", seed, ruleset.Name(), spec.Level)
		}
	}
}

func TestThreeSpellsUsuallyWinTheFirstStopOfTheCampaign(t *testing.T) {
	const duels = 100
	stop := campaign.Stops()[0]
	wins := 0
	for seed := range uint64(duels) {
		setup := rules.Setup{Seats: make([]duel.Seat, 2), Rules: stop.Rules(), Seed: seed}
		players := []referee.Answerer{answerFunc(newcomer), newOpponent(t, stop.Opponent, seed)}
		if slices.Contains(referee.Play(t, setup, players, nil)[0].Winners, 1) {
			wins++
		}
	}
	t.Logf("three spells win %d of %d at the first stop", wins, duels)
	if wins < duels*2/3 {
		t.Fail()
	}
}

func TestEveryOpponentBeatsAFoeWhoShieldsInEveryTurn(t *testing.T) {
	const turnLimit = 45
	for _, stop := range campaign.Stops() {
		for _, foe := range []repeater{{"KP"}, {"P-"}} {
			for seed := range uint64(3) {
				setup := rules.Setup{Seats: make([]duel.Seat, 2), Rules: stop.Rules(), Seed: seed, Limit: turnLimit}
				view := referee.Play(t, setup, []referee.Answerer{newOpponent(t, stop.Opponent, seed), foe}, nil)[0]
				if !slices.Contains(view.Winners, 1) {
					t.Errorf("seed %d: after %d turns of %s, %s has %d hit points, and its foe has %d",
						seed, view.Now().Turn, foe[0], stop.ID(), view.Being(1).HP, view.Being(2).HP)
				}
			}
		}
	}
}
