package lesson_test

// This file checks attempts against a judge that shares no code with the package: it plays the whole of a lesson with
// the referee, and reads the goal from the words of the script's expect lines.

import (
	"io/fs"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"spellcast/assets"
	"spellcast/duel"
	"spellcast/internal/game/duelscript"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/solo/lesson"
	"spellcast/internal/testutil/dueltest"
	"spellcast/netclient"
)

// checkPattern captures the being, the property, any "!" and the value of each check in an expect line.
var checkPattern = regexp.MustCompile(`(\w+)\.(cast|hp|state)(!?)=(\S+)`)

// A plainDuel is a lesson's duel, with the facts that have been true so far.
type plainDuel struct {
	script *duelscript.Script
	// checks holds the matches of checkPattern.
	checks [][]string
	// first and end are the indexes of the player's first set of gestures, and of the set after his last.
	first, end int

	game *rules.Game
	set  int
	// facts holds facts such as "Pupil.hp=15" for each of the player's sets.
	facts [][]string
	// casts holds the facts about the current set's spells.
	casts []string
}

func scriptText(t *testing.T, l *lesson.Lesson) string {
	t.Helper()
	files, pattern := fs.FS(assets.Lessons), "lessons/*-"+l.ID+".duel"
	if l.IsExample() {
		files, pattern = assets.Solo, "examples/"+l.Spell.String()+".duel"
	}
	paths, _ := fs.Glob(files, pattern)
	text, err := fs.ReadFile(files, paths[0])
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// firstView returns what the player sees as a lesson begins.
func firstView(l *lesson.Lesson) *duel.View {
	var view duel.View
	for _, update := range l.Start("Ann").TakeUpdates() {
		if happened, ok := update.(netclient.Happened); ok {
			_ = view.Apply(happened.Event)
		}
	}
	return &view
}

// newPlainDuel returns a lesson's duel at the player's first question.
func newPlainDuel(t *testing.T, l *lesson.Lesson) *plainDuel {
	t.Helper()
	text, view := scriptText(t, l), firstView(l)
	script, err := duelscript.Read(l.ID, strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	d := &plainDuel{script: script.WithRules(rulesets.Of(view)), first: len(view.Turns) - 1}
	d.end = d.first + len(l.Steps)
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "expect") {
			d.checks = append(d.checks, checkPattern.FindAllStringSubmatch(line, -1)...)
		}
	}
	if d.game, err = rules.New(d.script.Setup()); err != nil {
		t.Fatal(err)
	}
	d.playToQuestion()
	return d
}

func (d *plainDuel) isOver() bool { return d.set == d.end || d.game.Over() }

func (d *plainDuel) name(being duel.ID) string {
	if being.IsWizard() {
		return d.script.Setup().Seats[being-1].Name
	}
	return being.String()
}

func (d *plainDuel) playToQuestion() {
	for !d.isOver() {
		d.game.SetDice(d.script.Dice(d.set))
		d.game.Advance()
		for _, entry := range d.game.TakeEntries() {
			if cast, ok := entry.Event.(duel.Cast); ok && cast.Failure == "" && !cast.Returned {
				fact := d.name(cast.Caster) + ".cast=" + cast.Spell.String()
				d.casts = append(d.casts, fact, fact+"@"+d.name(cast.Subject))
			}
		}
		if d.game.BetweenSets() {
			d.finishSet()
			continue
		}
		open := d.game.OpenPrompts()
		i := slices.IndexFunc(open, func(p rules.Prompt) bool { return p.Wizard != 1 || d.set < d.first })
		if i < 0 {
			return
		}
		_ = d.game.Answer(open[i], d.script.Answer(d.set, open[i].Wizard, d.game.Question(open[i])))
	}
}

func (d *plainDuel) finishSet() {
	facts := d.casts
	for _, being := range d.game.Statuses() {
		name := d.name(being.ID)
		facts = append(facts, name+".hp="+strconv.Itoa(being.HP), name+".state="+being.State.String())
		if being.State != duel.Alive {
			facts = append(facts, name+".state!=alive")
		}
	}
	if d.set >= d.first {
		d.facts = append(slices.Clip(d.facts), facts)
	}
	d.casts = nil
	d.set++
}

func (d *plainDuel) question() duel.Question { return d.game.Question(d.game.OpenPrompts()[0]) }

// after returns the duel at the player's next question, or at its end, once he has given an answer.
func (d *plainDuel) after(answer duel.Answer) *plainDuel {
	next := *d
	next.casts = slices.Clip(d.casts)
	next.game = &rules.Game{}
	next.game.CopyFrom(d.game)
	next.game.LogEvents()
	_ = next.game.Answer(next.game.OpenPrompts()[0], answer)
	next.playToQuestion()
	return &next
}

// setsWith counts the player's sets of which a fact was true.
func (d *plainDuel) setsWith(fact string) int {
	count := 0
	for _, facts := range d.facts {
		if slices.Contains(facts, fact) {
			count++
		}
	}
	return count
}

// meetsGoal reports whether the sets that have been played meet the goal, as docs/scripts.md defines it.
func (d *plainDuel) meetsGoal() bool {
	for _, check := range d.checks {
		whole, being, property, isNegated, value := check[0], check[1], check[2], check[3] != "", check[4]
		var isMet bool
		switch {
		case property == "cast" && isNegated:
			isMet = d.setsWith(being+".cast="+value) == 0
		case property == "hp" || value == "alive" && !isNegated:
			isMet = d.setsWith(whole) == len(d.facts) && d.isOver()
		default:
			isMet = d.setsWith(whole) > 0
		}
		if !isMet {
			return false
		}
	}
	return d.setsWith("Pupil.state=alive") == len(d.facts)
}

// canMeetGoal tries every legal answer to every question that is left. Where the rules take orders, it tries each pair
// of gestures with the usual orders and with random ones.
func (d *plainDuel) canMeetGoal(random *dueltest.Player) bool {
	if d.isOver() {
		return d.meetsGoal()
	}
	question := d.question()
	return slices.ContainsFunc(spells.LegalAnswers(question, 1000), func(answer duel.Answer) bool {
		if d.after(answer).canMeetGoal(random) {
			return true
		}
		answer.Orders = random.Answer(nil, question).Orders
		return answer.Orders != nil && d.after(answer).canMeetGoal(random)
	})
}

// wander returns the strategy that follows the solution, but now and then changes a gesture or answers at random.
func wander(rng *rand.Rand, random *dueltest.Player) strategy {
	return func(attempt *lesson.Attempt, q duel.Question) duel.Answer {
		answer := followSolution(attempt, q)
		_, isForGestures := q.Ask.(duel.AskGestures)
		switch {
		case rng.IntN(10) == 0:
			return random.Answer(nil, q)
		case isForGestures && rng.IntN(2) == 0:
			hand := duel.Left + duel.Hand(rng.IntN(2))
			answer.Gestures = answer.Gestures.With(hand, duel.Gesture(rng.IntN(int(duel.Unseen))))
		}
		return answer
	}
}

func TestWhoeverMeetsTheGoalPassesAndWhoeverCannotIsFailed(t *testing.T) {
	const attemptsPerLesson = 40
	for _, l := range scriptedLessons {
		start := newPlainDuel(t, l)
		passes, deepProofs := 0, 0
		for seed := range uint64(attemptsPerLesson) {
			d, random := start, dueltest.NewPlayerOf(start.game.Rules().Spells(), seed)
			choose := wander(rand.New(rand.NewPCG(seed, 0)), random)
			attempt := play(l, func(attempt *lesson.Attempt, q duel.Question) duel.Answer {
				if _, isForGestures := q.Ask.(duel.AskGestures); isForGestures && attempt.Solution() == nil {
					t.Fatalf("%s, seed %d: step %d begins with no solution", l.ID, seed, attempt.Step())
				}
				answer := choose(attempt, q)
				d = d.after(answer)
				return answer
			})
			if attempt.Explanation == nil || attempt.Passed != d.meetsGoal() {
				t.Fatalf("%s, seed %d: after %v, the attempt ends with %q", l.ID, seed, d.facts, attempt.Explanation)
			}
			if attempt.Passed {
				passes++
				continue
			}
			// Trying everything in two sets is slow, so only one failure of each of the tutorial's lessons gets it.
			setsLeft := d.end - d.set
			if setsLeft == 2 && !l.IsExample() {
				deepProofs++
			}
			isWorthTrying := setsLeft == 1 || setsLeft == 2 && !l.IsExample() && deepProofs == 1
			if isWorthTrying && d.canMeetGoal(random) {
				t.Fatalf("%s, seed %d: %v is failed, but can meet the goal", l.ID, seed, d.facts)
			}
		}
		if passes == 0 || passes == attemptsPerLesson {
			t.Errorf("%s: %d of the %d attempts pass, so the sample shows little", l.ID, passes, attemptsPerLesson)
		}
	}
}

func TestEveryFirstMoveThatIsNotFailedLeadsToTheGoal(t *testing.T) {
	for _, l := range scriptedLessons {
		start := newPlainDuel(t, l)
		for _, first := range spells.LegalAnswers(start.question(), 1) {
			d := start
			attempt := play(l, func(attempt *lesson.Attempt, q duel.Question) duel.Answer {
				answer := followSolution(attempt, q)
				if d == start {
					answer = first
				}
				d = d.after(answer)
				return answer
			})
			if attempt.Passed != d.meetsGoal() || !attempt.Passed && attempt.Step() > 0 {
				t.Errorf("%s: %v ends in step %d with %q", l.ID, first.Gestures, attempt.Step(), attempt.Explanation)
			}
		}
	}
}

func TestEachGoalNamesTheSpellsThatItsChecksAskFor(t *testing.T) {
	// These spells are named by other words, such as "summon a goblin".
	paraphrased := regexp.MustCompile(`^(stab|summon-\w+|paralysis|charm-monster)$`)
	for _, l := range scriptedLessons {
		var checked []string
		isUnhurt := false
		for _, check := range newPlainDuel(t, l).checks {
			if id, _, _ := strings.Cut(check[4], "@"); check[2] == "cast" && !paraphrased.MatchString(id) {
				checked = append(checked, id)
			}
			isUnhurt = isUnhurt || check[0] == "Pupil.hp=15"
		}
		var named []string
		for _, spell := range lesson.SpellsIn(l.Goal) {
			if !paraphrased.MatchString(spell.String()) {
				named = append(named, spell.String())
			}
		}
		slices.Sort(checked)
		slices.Sort(named)
		saysUnhurt := regexp.MustCompile(`(?i)no harm|unhurt`).MatchString(l.Goal.String())
		if !slices.Equal(checked, named) || isUnhurt != saysUnhurt {
			t.Errorf("%s: the goal is %q, but the checks are on %v, and on harm: %t", l.ID, l.Goal, checked, isUnhurt)
		}
	}
}
