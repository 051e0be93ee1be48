package stage_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/testutil/fixture"
	"spellcast/ui/internal/scene"
)

// crowd returns the events that put so many wizards and monsters on the stage.
func crowd(rng *rand.Rand, wizards, monsters int) []duel.Event {
	started := duel.Started{You: duel.ID(rng.IntN(wizards + 1))}
	for _, name := range fixture.LongNames[:wizards] {
		started.Seats = append(started.Seats, duel.Seat{Name: name})
	}
	events := []duel.Event{started, duel.TurnBegan{Turn: 1}}
	for i := range monsters {
		kind := []duel.Kind{duel.Goblin, duel.Ogre, duel.Troll, duel.Giant}[rng.IntN(4)]
		master := duel.ID(1 + rng.IntN(wizards))
		events = append(events, duel.Summoned{Monster: duel.FirstMonster + duel.ID(i), Kind: kind, Master: master})
	}
	return events
}

func TestAnyCrowdFitsTheStageWithNoWritingOverlapping(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	areas := []scene.Rect{{W: 884, H: 64}, {W: 884, H: 135}, usualArea, {W: 1260, H: 200}, {W: 1260, H: 420}}
	for _, area := range areas {
		s := newTestStage(t, "default", area)
		for range 60 {
			wizards, monsters := 2+rng.IntN(7), rng.IntN(1+rng.IntN(24))
			s.add(crowd(rng, wizards, monsters), false)
			s.marksAfter(time.Second)
			marks := s.marksAfter(time.Second)
			if len(s.frame.Beings()) != wizards+monsters {
				t.Fatalf("%d of %d beings are on the stage", len(s.frame.Beings()), wizards+monsters)
			}
			for _, placed := range s.frame.Beings() {
				if body := placed.Body; body.Y < area.Y || !area.Contains(body.Centre()) {
					t.Fatalf("%v: a %v stands at %v", area, placed.Being.Kind, body)
				}
			}
			checkNoTextOverlaps(t, marks)
		}
	}
}

func checkNoTextOverlaps(t *testing.T, marks []scene.Mark) {
	t.Helper()
	for i, a := range marks {
		for _, b := range marks[:i] {
			if a.Kind == scene.Text && b.Kind == scene.Text && !a.Rect.Intersect(b.Rect).Empty() {
				t.Fatalf("%q at %v overlaps %q at %v", a.Text, a.Rect, b.Text, b.Rect)
			}
		}
	}
}

func TestAStrongerMonsterIsTaller(t *testing.T) {
	s := newTestStage(t, "default", usualArea)
	events := crowd(rand.New(rand.NewPCG(1, 2)), 2, 0)
	for i, kind := range []duel.Kind{duel.Goblin, duel.Ogre, duel.Troll, duel.Giant} {
		events = append(events, duel.Summoned{Monster: duel.FirstMonster + duel.ID(i), Kind: kind, Master: 1})
	}
	s.add(events, false)
	s.marksAfter(0)
	for _, a := range s.frame.Beings() {
		for _, b := range s.frame.Beings() {
			if !a.Being.ID.IsWizard() && a.Being.HP > b.Being.HP && a.Body.H <= b.Body.H {
				t.Errorf("a %v is no taller than a %v", a.Being.Kind, b.Being.Kind)
			}
		}
	}
}

func TestTeamMatesStandTogether(t *testing.T) {
	started := duel.Started{You: 3}
	for i, name := range fixture.LongNames[:5] {
		started.Seats = append(started.Seats, duel.Seat{Name: name, Team: 1 + i%2})
	}
	s := newTestStage(t, "default", usualArea)
	s.add([]duel.Event{started, duel.TurnBegan{Turn: 1}}, false)
	s.marksAfter(time.Second)
	s.marksAfter(time.Second)
	x := map[duel.ID]float64{}
	for _, placed := range s.frame.Beings() {
		x[placed.Being.ID] = placed.Body.Centre().X
	}
	if !slices.IsSorted([]float64{x[3], x[5], x[1], x[4], x[2]}) {
		t.Errorf("the wizards stand at %v, want the team of 3, 5 and 1 on the left", x)
	}
}
