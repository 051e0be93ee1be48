package anim_test

import (
	"iter"
	"maps"
	"reflect"
	"slices"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/damage"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/referee"
	"spellcast/ui/internal/anim"
)

const frameTime = time.Second / 60

// A viewer feeds events to a timeline, on a clock of its own.
type viewer struct {
	anim.Timeline
	view duel.View
	now  time.Time
}

func newViewer(speed float64) *viewer {
	return &viewer{Timeline: anim.Timeline{Speed: speed}, now: time.Unix(0, 0)}
}

func (v *viewer) add(events ...duel.Event) {
	for _, event := range events {
		v.Add(event, &v.view, true, v.now)
		_ = v.view.Apply(event)
	}
}

// playOut advances frame by frame until the timeline is idle, and returns how long that took.
func (v *viewer) playOut(afterFrame func()) time.Duration {
	start := v.now
	for v.IsPlaying() {
		v.now = v.now.Add(frameTime)
		v.Advance(v.now)
		if afterFrame != nil {
			afterFrame()
		}
	}
	return v.now.Sub(start)
}

// setsOf plays a duel, and returns the first wizard's events as splitIntoSets does.
func setsOf(tb testing.TB, setup rules.Setup, players []referee.Answerer) [][]duel.Event {
	tb.Helper()
	var events []duel.Event
	referee.Play(tb, setup, players, func(view *duel.View, event duel.Event) {
		if started, ok := event.(duel.Started); view.You == 1 || ok && started.You == 1 {
			events = append(events, event)
		}
	})
	return splitIntoSets(events)
}

// splitIntoSets splits a duel's events into slices, of which each but the last ends with a TurnBegan.
func splitIntoSets(events []duel.Event) [][]duel.Event {
	sets := [][]duel.Event{nil}
	for _, event := range events {
		sets[len(sets)-1] = append(sets[len(sets)-1], event)
		if _, ok := event.(duel.TurnBegan); ok {
			sets = append(sets, nil)
		}
	}
	return sets
}

// randomDuels yields the seed and the sets of events of random duels under every rule set, once for each viewer.
func randomDuels(t *testing.T) iter.Seq2[uint64, [][]duel.Event] {
	t.Helper()
	return func(yield func(uint64, [][]duel.Event) bool) {
		for seed := range uint64(4 * len(dueltest.RuleNames)) {
			for _, events := range referee.RandomEvents(t, seed, 40) {
				if !yield(seed, splitIntoSets(events)) {
					return
				}
			}
		}
	}
}

func TestEveryEventIsShownOnceAndInOrder(t *testing.T) {
	for seed, sets := range randomDuels(t) {
		for _, speed := range []float64{0, 1, 2} {
			v := newViewer(speed)
			var shown []duel.Event
			v.OnShown = func(event duel.Event, _ *duel.View) { shown = append(shown, event) }
			for i, set := range sets {
				v.add(set...)
				switch i % 3 { // One set is watched, one is skipped, and one is overtaken by the next.
				case 0:
					v.playOut(nil)
				case 1:
					v.Skip()
				}
			}
			v.playOut(nil)
			if !reflect.DeepEqual(shown, slices.Concat(sets...)) || !reflect.DeepEqual(*v.Shown(), v.view) {
				t.Fatalf("seed %d, speed %v: what was shown differs from what happened", seed, speed)
			}
		}
	}
}

func TestNothingIsShownBeforeItsBlowLands(t *testing.T) {
	blows := 0
	for seed, sets := range randomDuels(t) {
		v := newViewer(1)
		for _, set := range sets {
			var landed []anim.Beat // These are the beats whose damage has been shown.
			v.OnShown = func(event duel.Event, _ *duel.View) {
				_, isResult := event.(duel.Ended)
				_, amount := damage.Of(event)
				for _, beat := range v.Beats() {
					if isResult && beat.Impact > v.Now() {
						t.Fatalf("seed %d: the result is shown before %+v", seed, beat)
					}
				}
				if amount == 0 {
					return
				}
				isHarmless := func(b anim.Beat) bool { return b.Outcome.HPChange >= 0 }
				beat := slices.DeleteFunc(slices.Clone(v.Beats()), isHarmless)[len(landed)]
				if late := v.Now() - beat.Impact; late < 0 || late > 0.06 || beat.Outcome.HPChange != -amount {
					t.Fatalf("seed %d: %+v is shown at %v, for %+v", seed, event, v.Now(), beat)
				}
				landed = append(landed, beat)
				blows++
			}
			before := hitPoints(v)
			v.add(set...)
			firstImpact := slices.IndexFunc(v.Beats(), func(b anim.Beat) bool { return b.Kind != anim.Reveal })
			v.playOut(func() {
				isEarly := v.IsPlaying() && firstImpact >= 0 && v.Now() < v.Beats()[firstImpact].Start
				if isEarly && before != nil && !slices.Equal(hitPoints(v), before) {
					t.Fatalf("seed %d: hit points went from %v to %v before any spell", seed, before, hitPoints(v))
				}
			})
		}
	}
	if blows < 100 {
		t.Errorf("only %d blows were checked", blows)
	}
}

// hitPoints returns the hit points that are shown for each wizard.
func hitPoints(v *viewer) []int {
	var all []int
	for _, wizard := range v.view.Wizards() {
		all = append(all, v.HP(&wizard))
	}
	return all
}

func TestBeatsFollowOneAnotherWithACaption(t *testing.T) {
	for seed, sets := range randomDuels(t) {
		v := newViewer(1)
		for _, set := range sets {
			v.add(set...)
			beats := v.Beats()
			for i, beat := range beats {
				if i > 0 && beat.Start < beats[i-1].Impact {
					t.Fatalf("seed %d: %+v starts before the impact of %+v", seed, beat, beats[i-1])
				}
				if beat.Kind != anim.Reveal && beat.Caption.String() == "" {
					t.Fatalf("seed %d: %+v has no caption", seed, beat)
				}
			}
			v.Skip()
		}
	}
}

// newDuel returns a viewer who is the first of two wizards, at the start of the first turn.
func newDuel(speed float64) *viewer {
	v := newViewer(speed)
	v.add(duel.Started{You: 1, Seats: []duel.Seat{{Name: "Blue"}, {Name: "Red"}}}, duel.TurnBegan{Turn: 1})
	return v
}

func TestOwnGesturesStayDownUntilTheReveal(t *testing.T) {
	v := newDuel(1)
	own := dueltest.Gestures("SD")
	v.add(duel.Gestured{Wizard: 1, Gestures: own})
	if _, opacity := v.RaisedHands(1); v.IsPlaying() || len(v.Track(1)) > 0 || opacity > 0 {
		t.Fatalf("the wizard moves before the reveal: %+v", v.Track(1))
	}

	v.add(duel.Gestured{Wizard: 2, Gestures: dueltest.Gestures("PW")})
	if v.Flip(2, 0) != 0 {
		t.Error("the other wizard's tiles are face up before his hands are")
	}
	v.playOut(nil)
	if gestures, opacity := v.RaisedHands(1); gestures != own || opacity != 1 || v.Flip(2, 0) != 1 {
		t.Errorf("in mid-turn the wizard shows %v at %v", gestures, opacity)
	}

	v.add(duel.TurnEnded{}, duel.TurnBegan{Turn: 2})
	v.playOut(nil)
	if _, opacity := v.RaisedHands(1); opacity != 0 {
		t.Error("the hands stay up after the turn")
	}
}

func TestAWizardWhoGesturesAloneShowsHisHands(t *testing.T) {
	v := newDuel(1)
	v.add(duel.Gestured{Wizard: 1, Gestures: dueltest.Gestures("SD")}, duel.TurnEnded{})
	maxOpacity := 0.0
	v.playOut(func() {
		_, opacity := v.RaisedHands(1)
		maxOpacity = max(maxOpacity, opacity)
	})
	if maxOpacity != 1 {
		t.Errorf("the gestures were shown at %v", maxOpacity)
	}
}

// turnWith returns the events of a turn in which the first wizard casts a spell that does so much damage.
func turnWith(spell duel.Spell, amount int) []duel.Event {
	return []duel.Event{
		duel.Gestured{Wizard: 1, Gestures: dueltest.Gestures("D-")},
		duel.Gestured{Wizard: 2, Gestures: dueltest.Gestures("S-")},
		duel.Cast{Caster: 1, Spell: spell, Subject: 2, Hand: duel.Left, Damage: amount},
		duel.HealthChanged{Being: 2, HP: 15 - amount},
		duel.TurnEnded{},
	}
}

func TestOnlyAHeavyBlowFreezesTheStage(t *testing.T) {
	for spell, amount := range map[duel.Spell]int{duel.Missile: 1, duel.Fireball: 5} {
		v := newDuel(1)
		v.add(turnWith(spell, amount)...)
		frozenFrames, last := 0, 0.0
		v.playOut(func() {
			if v.Now() == last {
				frozenFrames++
			}
			last = v.Now()
		})
		if (frozenFrames > 0) != (amount == 5) {
			t.Errorf("%v froze %d frames", spell, frozenFrames)
		}
	}
}

func TestSpeedShortensATurnAndKeepsItsSounds(t *testing.T) {
	took := map[float64]time.Duration{}
	for _, speed := range []float64{0, 1, 2} {
		v := newDuel(speed)
		v.add(turnWith(duel.Missile, 1)...)
		cues := v.TakeDueCues()
		took[speed] = v.playOut(func() { cues = append(cues, v.TakeDueCues()...) })
		if !slices.Equal(cues, []string{"missile", "hit"}) {
			t.Errorf("at speed %v the sounds were %v", speed, cues)
		}
	}
	if took[0] != 0 || (2*took[2]-took[1]).Abs() > 2*frameTime {
		t.Errorf("the turn took %v", took)
	}
}

func TestATurnPlaysToItsEndWhenTheDuelRacesAhead(t *testing.T) {
	const turns = 10
	v := newDuel(1)
	for turn := 1; turn <= turns; turn++ {
		v.add(turnWith(duel.Missile, 1)...)
		v.add(duel.TurnBegan{Turn: turn + 1})
	}
	played := map[int]bool{}
	v.playOut(func() {
		for _, beat := range v.Beats() {
			if beat.Kind == anim.Cast && beat.Launch < v.Now() && v.Now() < beat.Impact {
				played[beat.Set+1] = true
			}
		}
	})
	if !maps.Equal(played, map[int]bool{1: true, turns: true}) || v.Shown().Now().Turn != turns+1 {
		t.Errorf("the Missiles of turns %v flew, and the stage is at turn %d", played, v.Shown().Now().Turn)
	}
}

func TestHealingIsSeenBeforeDamageUnderTheWarlocksRules(t *testing.T) {
	healings := 0
	for seed, sets := range randomDuels(t) {
		v := newViewer(1)
		for _, set := range sets {
			v.add(set...)
			isHarmed := false
			for _, beat := range v.Beats() {
				isHarmed = isHarmed && beat.Kind != anim.Reveal || beat.Outcome.HPChange < 0
				if beat.Outcome.HPChange > 0 && rulesets.Of(&v.view).Variant() == rulesets.WarlocksVariant {
					healings++
					if isHarmed {
						t.Fatalf("seed %d: %+v comes after damage", seed, beat)
					}
				}
			}
			v.Skip()
		}
	}
	if healings == 0 {
		t.Error("nobody was healed")
	}
}
