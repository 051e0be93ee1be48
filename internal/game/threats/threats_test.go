package threats_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/threats"
	"spellcast/internal/game/views"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/fixture"
	"spellcast/internal/testutil/referee"
)

// viewAfter returns what Ann knows once the lines of a script for Ann and Bob have been played.
func viewAfter(t *testing.T, lines ...string) *duel.View {
	t.Helper()
	return fixture.ViewAfter(t, "wizards Ann Bob\n"+strings.Join(lines, "\n"))
}

// bobsLeft returns script lines in which Bob's left hand makes the letters, and nobody does anything else.
func bobsLeft(letters string) []string {
	var lines []string
	for _, letter := range letters {
		lines = append(lines, "-- | "+string(letter)+"-")
	}
	return lines
}

func find(list []threats.Threat, spell duel.Spell) (threats.Threat, bool) {
	if i := slices.IndexFunc(list, func(t threats.Threat) bool { return t.Spell == spell }); i >= 0 {
		return list[i], true
	}
	return threats.Threat{}, false
}

func TestAFireballStaysFirstAndItsLastAnswerIsNamed(t *testing.T) {
	type answer struct {
		spell duel.Spell
		wait  int
	}
	for letters, want := range map[string]answer{
		"FS":   {duel.MagicMirror, 1},
		"FSS":  {duel.MagicMirror, 0},
		"FSSD": {},
	} {
		view := viewAfter(t, bobsLeft(letters)...)
		first := threats.Of(view, 2, duel.Left)[0]
		latest, _ := threats.LatestAnswer(view, 2, first.Prospect)
		if first.Spell != duel.Fireball || (answer{latest.Spell, latest.Wait}) != want {
			t.Errorf("after %s the first threat is %v, and its answer %+v", letters, first.Spell, latest)
		}
	}
}

func TestACureMattersWhenItsCasterIsDiseased(t *testing.T) {
	disease := []string{"D- | --", "S- | --", "F- L@nobody | --", "F- | --", "F- L@nobody | --", "CC | --"}
	for isDiseased, opening := range map[bool][]string{true: disease, false: nil} {
		view := viewAfter(t, slices.Concat(opening, bobsLeft("DFP"))...)
		list := threats.Of(view, 2, duel.Left)
		cure, _ := find(list, duel.CureHeavyWounds)
		shown, _ := threats.Split(list, 2)
		if _, isShown := find(shown, duel.CureHeavyWounds); isShown != isDiseased || cure.Harmless == isDiseased {
			t.Errorf("diseased %v: the threats are %+v", isDiseased, list)
		}
	}
}

func TestAMissileComesFirstOnlyWhenItCanKill(t *testing.T) {
	for stabs, want := range map[int]duel.Spell{13: duel.Fireball, 14: duel.Missile} {
		view := viewAfter(t, slices.Concat(slices.Repeat([]string{"-- | K-"}, stabs), bobsLeft("FS"))...)
		if first := threats.Of(view, 2, duel.Left)[0]; first.Spell != want || !first.Lethal {
			t.Errorf("at %d hit points the first threat is %+v", view.Being(1).HP, first)
		}
	}
}

// Each answer to each attack is played through the referee, and must leave Ann as she would be without the attack.
func TestEveryAnswerStopsItsAttack(t *testing.T) {
	for _, name := range dueltest.RuleNames {
		ruleset := referee.Rules(t, name)
		for attack := range ruleset.Spells().All {
			for _, answer := range threats.AnswersTo(ruleset, attack) {
				checkAnswerStops(t, ruleset, answer, attack)
			}
		}
	}
}

func checkAnswerStops(t *testing.T, ruleset *rulesets.Ruleset, answer, attack duel.Spell) {
	t.Helper()
	matcher := ruleset.Matcher()
	for _, attackSteps := range matcher.Sequences(attack) {
		answerSteps := matcher.Sequences(answer)[0]
		turns := max(len(attackSteps), len(answerSteps))
		lines := []string{"rules " + ruleset.String()}
		for turn := range turns {
			annsCell := cell(matcher, answerSteps, turns, turn, answer)
			if turn == turns-1 {
				annsCell += " L@Ann"
			}
			lines = append(lines, annsCell+" | "+cell(matcher, attackSteps, turns, turn, attack))
		}
		before, after := viewAfter(t, lines[:turns]...).Being(1), viewAfter(t, lines...).Being(1)
		isHurt := after.HP < before.HP || after.State != duel.Alive
		if isHurt || len(after.Effects) > 0 || after.Moves[turns-1].Broken {
			t.Errorf("%v does not stop %v:\n%s", answer, attack, strings.Join(lines, "\n"))
		}
	}
}

// cell returns a script's cell for one of that many turns, such that the left hand casts the spell in the last of them.
// Whatever it completes on the way is aimed at nobody.
func cell(matcher *hands.Matcher, steps []hands.Step, turns, turn int, spell duel.Spell) string {
	way := threats.Answer{Hand: duel.Left, Wait: turns - len(steps), Steps: steps}
	var history hands.History
	for i := range turn + 1 {
		history = history.After(way.Gestures(i))
	}
	made := way.Gestures(turn)
	text := made.Left.String() + made.Right.String()
	switch {
	case turn == turns-1:
		return text + " L=" + spell.String()
	case matcher.Completed(history, false).Left != 0:
		return text + " L@nobody"
	default:
		return text
	}
}

// maxLines is the longest list of threats that the window shows.
const maxLines = 3

// A listKey identifies one viewer's list, of so many lines, for one hand.
type listKey struct {
	wizard duel.ID
	hand   duel.Hand
	lines  int
}

// A reader plays at random, and checks the lists of threats whenever he is asked for gestures.
type reader struct {
	*dueltest.Player
	t *testing.T
	// previous holds what each list showed in the set with index previousSet.
	previous    map[listKey][]threats.Threat
	previousSet int
	counts      *checkCounts
}

// checkCounts counts the cases that the checks have met, to show that they were not empty.
type checkCounts struct{ finished, continued int }

func (r *reader) Answer(v *duel.View, q duel.Question) duel.Answer {
	if _, ok := q.Ask.(duel.AskGestures); ok {
		r.checkLists(v)
	}
	return r.Player.Answer(v, q)
}

func (r *reader) checkLists(v *duel.View) {
	current := map[listKey][]threats.Threat{}
	for _, wizard := range v.Wizards() {
		for hand := duel.Left; hand <= duel.Right && wizard.ID != v.You && wizard.State == duel.Alive; hand++ {
			all := threats.Of(v, wizard.ID, hand)
			if slices.ContainsFunc(all, func(t threats.Threat) bool { return !rulesets.Of(v).Spells().Has(t.Spell) }) {
				r.t.Fatalf("the rules %q lack one of %+v", v.Rules, all)
			}
			for lines := 1; lines <= maxLines; lines++ {
				key := listKey{wizard: wizard.ID, hand: hand, lines: lines}
				shown, rest := threats.Split(all, lines)
				current[key] = shown
				if len(shown) > lines || len(shown)+len(rest) != len(all) {
					r.t.Fatalf("%d threats are split into %d and %d", len(all), len(shown), len(rest))
				}
				if r.previousSet == len(v.Turns)-2 {
					r.checkContinued(r.previous[key], shown, rest)
				}
			}
		}
	}
	r.previous = current
	r.previousSet = len(v.Turns) - 1
}

// checkContinued checks that a grave spell which was shown, and which the hand has continued in plain sight, is still
// shown. Only a spell that can kill in this very turn, or a grave one that is further advanced, may take its line.
func (r *reader) checkContinued(before, shown, rest []threats.Threat) {
	for _, was := range before {
		now, isHidden := find(rest, was.Spell)
		if !threats.IsGrave(was.Spell) || was.Uncertain {
			continue
		}
		if kept, ok := find(shown, was.Spell); ok && kept.Made == was.Made+1 {
			r.counts.continued++
		}
		if !isHidden || now.Made != was.Made+1 || now.Uncertain {
			continue
		}
		mayTakeLine := func(other threats.Threat) bool {
			return other.KillsNow() || threats.IsGrave(other.Spell) && other.Made > now.Made
		}
		if slices.ContainsFunc(shown, func(other threats.Threat) bool { return !mayTakeLine(other) }) {
			r.t.Fatalf("%v was shown and has been continued, but the list is now %+v", was.Spell, shown)
		}
	}
}

// checkFinished checks, just before a wizard's gestures are shown, that whatever they finish was listed as due.
func checkFinished(t *testing.T, v *duel.View, e duel.Gestured, counts *checkCounts) {
	t.Helper()
	if e.Wizard == v.You || !views.AwaitsGestures(v, e.Wizard) {
		return
	}
	table := rulesets.Of(v).Spells()
	offer := rulesets.HandState(v, e.Wizard).After(e.Gestures).Completed()
	left, right := threats.Of(v, e.Wizard, duel.Left), threats.Of(v, e.Wizard, duel.Right)
	for set, list := range map[*spells.Set][]threats.Threat{
		&offer.Left: left, &offer.Right: right, &offer.Both: slices.Concat(left, right),
	} {
		for spell := range set.All {
			isDue := func(t threats.Threat) bool { return t.Spell == spell && len(t.Needs()) == 1 }
			if table.Length(spell) > 1 && !slices.ContainsFunc(list, isDue) {
				t.Fatalf("%v has finished %v, which was not among %+v", e.Wizard, spell, list)
			}
			counts.finished++
		}
	}
}

func TestListsHideNothingAndKeepGraveSpellsInRandomDuels(t *testing.T) {
	var counts checkCounts
	for seed := range uint64(77) {
		ruleset, rng := referee.RulesFor(t, seed), rand.New(rand.NewPCG(seed, 0))
		seats := make([]duel.Seat, 2+seed%(duel.MaxWizards-1))
		var players []referee.Answerer
		for range seats {
			player := dueltest.NewPlayerOf(ruleset.Spells(), rng.Uint64())
			players = append(players, &reader{Player: player, t: t, counts: &counts})
		}
		setup := rules.Setup{Seats: seats, Rules: ruleset, Seed: seed, Limit: 25}
		referee.Play(t, setup, players, func(v *duel.View, e duel.Event) {
			if gestured, ok := e.(duel.Gestured); ok {
				checkFinished(t, v, gestured, &counts)
			}
		})
	}
	if counts.finished < 1000 || counts.continued < 1000 {
		t.Errorf("too little was checked: %+v", counts)
	}
}

// An answerer plays at random, except that he makes the gestures of any answer that is due in this very turn.
// He checks that the referee then offers him the answer's spell.
type answerer struct {
	*dueltest.Player
	t *testing.T
	// expected is the answer that he has just made, or the zero Answer.
	expected threats.Answer
	checked  *int
}

func (a *answerer) Answer(v *duel.View, q duel.Question) duel.Answer {
	if expected := a.expected; expected.Spell != duel.NoSpell {
		if _, isCharm := q.Ask.(duel.AskCharmedGesture); !isCharm {
			a.expected = threats.Answer{}
			ask, _ := q.Ask.(duel.AskSpells)
			if !spells.OfferIn(ask).Of(expected.Hand).Has(expected.Spell) {
				a.t.Fatalf("%+v has led to %+v", expected, q.Ask)
			}
			*a.checked++
		}
	}
	if _, ok := q.Ask.(duel.AskGestures); !ok {
		return a.Player.Answer(v, q)
	}
	for _, wizard := range v.Wizards() {
		if wizard.ID == v.You || !threats.CanTimeAnswers(v, wizard.ID) {
			continue
		}
		for _, threat := range threats.Of(v, wizard.ID, duel.Left) {
			if answer, ok := threats.LatestAnswer(v, wizard.ID, threat.Prospect); ok && len(threat.Needs()) == 1 {
				a.expected = answer
				return duel.Answer{Gestures: answer.Gestures(0)}
			}
		}
	}
	return a.Player.Answer(v, q)
}

// askingRules are rule sets under which a wizard is asked which of his completed spells he casts.
var askingRules = []duel.Rules{"", "classic,hp=22,ban=shield+magic-mirror"}

func TestAnAnswerThatIsNamedCanBeMadeInRandomDuels(t *testing.T) {
	checked := 0
	for seed := range uint64(140) {
		ruleset, rng := referee.Rules(t, askingRules[seed%2]), rand.New(rand.NewPCG(seed, 0))
		seats := make([]duel.Seat, 2+seed%(duel.MaxWizards-1))
		players := []referee.Answerer{&answerer{Player: dueltest.NewPlayer(rng.Uint64()), t: t, checked: &checked}}
		for range seats[1:] {
			players = append(players, dueltest.NewPlayer(rng.Uint64()))
		}
		referee.Play(t, rules.Setup{Seats: seats, Seed: seed, Rules: ruleset, Limit: 30}, players, nil)
	}
	if checked < 200 {
		t.Errorf("only %d answers were checked", checked)
	}
}
