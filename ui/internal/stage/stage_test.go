package stage_test

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/media/art"
	"spellcast/internal/solo/replay"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/referee"
	"spellcast/themes"
	"spellcast/ui/internal/anim"
	"spellcast/ui/internal/fonts"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/stage"
	"spellcast/ui/internal/widget"
)

// A testStage is a screen that holds nothing but a stage, on a clock of its own.
type testStage struct {
	gui      widget.GUI
	timeline anim.Timeline
	view     duel.View
	stage    *stage.Stage
	frame    *stage.Frame
}

func newTestStage(t *testing.T, themeName string, area scene.Rect) *testStage {
	t.Helper()
	library, err := fonts.New("")
	if err != nil {
		t.Fatal(err)
	}
	theme, err := themes.Shelf("").Load(themeName)
	if err != nil {
		t.Fatal(err)
	}
	s := &testStage{timeline: anim.Timeline{Speed: 1}}
	s.gui = widget.GUI{Measurer: library, Bounds: area, Now: time.Unix(0, 0), Motion: widget.Motion{Speed: 1}}
	s.gui.SetTheme(theme)
	s.stage = stage.New(&s.timeline)
	return s
}

func (s *testStage) Build(gui *widget.GUI) {
	s.frame = s.stage.Frame(gui, gui.Bounds)
	s.frame.Draw()
	s.frame.DrawLabels()
}

func (s *testStage) Key(*widget.GUI, input.Event) bool { return false }

func (s *testStage) add(events []duel.Event, isAnimated bool) {
	for _, event := range events {
		s.timeline.Add(event, &s.view, isAnimated, s.gui.Now)
		_ = s.view.Apply(event)
	}
}

// marksAfter lets time pass, and returns the marks of the frame then.
func (s *testStage) marksAfter(d time.Duration) []scene.Mark {
	s.gui.Now = s.gui.Now.Add(d)
	s.timeline.Advance(s.gui.Now)
	s.gui.Build(s)
	return slices.Clone(s.gui.Marks)
}

// A film is the frames of one turn. Its first frame is from before the turn, and its last from after it.
type film [][]scene.Mark

// play plays the last turn of one of the scripts in testdata, as the first wizard sees it.
func (s *testStage) play(t *testing.T, name string) film {
	t.Helper()
	path := filepath.Join("testdata", name+".duel")
	script, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	played, err := replay.DecodeToWatch(path, script, 0)
	if err != nil {
		t.Fatal(err)
	}
	sets := played.Frames(1)
	s.add(slices.Concat(sets[:len(sets)-1]...), false)
	frames := film{s.marksAfter(0)}
	s.add(sets[len(sets)-1], true)
	for s.timeline.IsPlaying() {
		frames = append(frames, s.marksAfter(time.Second/30))
	}
	return frames
}

var usualArea = scene.Rect{W: 1000, H: 345}

func filmOf(t *testing.T, name string) film {
	t.Helper()
	return newTestStage(t, "default", usualArea).play(t, name)
}

// names returns the name of every sprite and picture in a frame, and every text.
func names(frame []scene.Mark) []string {
	var all []string
	for _, mark := range frame {
		if mark.Kind == scene.Sprite {
			all = append(all, mark.Sprite.Name)
		} else if mark.Text != "" {
			all = append(all, mark.Text)
		}
	}
	return all
}

// first returns the index of the first frame that has a sprite, a picture or a text of that name, or -1.
func (f film) first(name string) int {
	return slices.IndexFunc(f, func(frame []scene.Mark) bool { return slices.Contains(names(frame), name) })
}

func TestEachTurnShowsWhatHappensInIt(t *testing.T) {
	// Each list is in the order in which its sprites and texts must first appear.
	for name, want := range map[string][]string{
		"missile":         {"hand-l-digit", "shield", "missile", "−1", "Blocked"},
		"fireball":        {"protection", "fireball", "−5", "goblin-attack", "Blocked", "ogre-attack", "−2"},
		"lightning":       {"hand-r-clap", "lightning", "−5"},
		"wounds":          {"wounds", "−2", "−3"},
		"finger-of-death": {"finger-of-death-ray", "legs-down", "Red · dead", "head-glad"},
		"fire-storm":      {"fire-storm", "Resisted", "−5"},
		"ice-storm":       {"snowflake", "−5"},
		"guards":          {"counter-spell", "Countered"},
		"mirror":          {"mirror", "fireball", "Reflected", "−5"},
		"dispel":          {"dispel", "Blocked"},
		"anti-spell":      {"anti-spell"},
		"blight":          {"blight-disease", "blight-poison"},
		"blindness":       {"blindness", "blindfold"},
		"miss":            {"unseen", "missile", "Missed"},
		"cure":            {"cure", "+1", "+2"},
		"raise-dead":      {"legs-down", "summons-column"},
		"summons":         {"summons-circle", "troll", "giant", "troll-attack", "−3", "giant-attack", "−4"},
		"elemental":       {"fire-elemental", "fire-elemental-attack"},
		"mind":            {"paralysis", "mind", "paralysis-shackle"},
		"fear":            {"fear"},
		"boons":           {"haste"},
		"time-stop":       {"time-stop"},
		"stab":            {"hand-l-knife", "−1", "Blocked"},
		"unseen-caster":   {"paralysis", "missile", "−1"},
		"unseen-storm":    {"fire-storm", "−5"},
		"maladroitness":   {"ice-elemental", "confusion", "ice-elemental-attack"},
		"new-monster":     {"summons-circle", "cure", "+1", "giant-attack", "−4"},
		"surrender":       {"hand-r-palm", "Red · surrendered", "head-glad"},
	} {
		frames, previous := filmOf(t, name), 0
		for _, thing := range want {
			at := frames.first(thing)
			if at < previous {
				t.Errorf("%s: %q first appears in frame %d, and the thing before it in %d", name, thing, at, previous)
			}
			previous = max(previous, at)
		}
	}
}

func TestHiddenGesturesAreNotOnTheHands(t *testing.T) {
	// The invisible wizard makes an F, and the viewer's own gesture is a D.
	frames := filmOf(t, "miss")
	if frames.first("hand-l-fingers") >= 0 || frames.first("F") >= 0 || frames.first("hand-l-digit") < 1 {
		t.Errorf("the hands show %v", names(frames[len(frames)/2]))
	}
}

func TestASinglePictureHasItsGesturesBesideIt(t *testing.T) {
	frames := newTestStage(t, "parchment", usualArea).play(t, "missile")
	if frames.first("digit-left") < 1 || frames.first("hand-l-digit") >= 0 {
		t.Errorf("in mid-turn the stage has %v", names(frames[len(frames)/2]))
	}
	leans := false
	for _, mark := range slices.Concat(frames...) {
		if mark.Kind == scene.Sprite && strings.HasPrefix(mark.Sprite.Name, "wizard") {
			leans = leans || mark.Transform.C != 0
			if mark.Transform.A < 0 {
				t.Fatal("a single picture is mirrored")
			}
		}
	}
	if !leans {
		t.Error("no picture leans")
	}
}

func TestReducedMotionHasNoShakeAndNoFlash(t *testing.T) {
	for _, isReduced := range []bool{false, true} {
		s := newTestStage(t, "default", usualArea)
		s.gui.Motion.IsReduced = isReduced
		places := map[scene.Rect]bool{}
		flashes := false
		for _, mark := range slices.Concat(s.play(t, "lightning")...) {
			if mark.Kind == scene.Backdrop {
				places[mark.Rect] = true
			}
			wash := mark.Shading.Wash
			flashes = flashes || wash.A > 0x40 && wash.A < 0xff
		}
		if shakes := len(places) > 1; shakes == isReduced || flashes == isReduced {
			t.Errorf("with reduced motion %v: shakes %v, flashes %v", isReduced, shakes, flashes)
		}
	}
}

func TestMonstersWearTheirMastersColour(t *testing.T) {
	frames := filmOf(t, "summons")
	cloths := 0
	for _, mark := range frames[len(frames)-1] {
		if mark.Kind != scene.Sprite || !strings.HasSuffix(mark.Sprite.Name, "-cloth") {
			continue
		}
		cloths++
		if isBlue := mark.Colour.B > mark.Colour.R; isBlue != (mark.Sprite.Name == "troll-cloth") {
			t.Errorf("%s is %v", mark.Sprite.Name, mark.Colour)
		}
	}
	if cloths != 2 {
		t.Errorf("there are %d cloths", cloths)
	}
}

func TestOnlyTheFiguresOnTheStageAreAskedFor(t *testing.T) {
	s := newTestStage(t, "default", usualArea)
	frames := s.play(t, "missile")
	set := s.gui.Theme.Art()
	needed := []*art.Sheet{set.Effects, set.Figures[0].Parts, set.Figures[1].Parts}
	for _, mark := range slices.Concat(frames...) {
		if sprite := mark.Sprite; sprite != nil && !slices.Contains(needed, sprite.Sheet) {
			t.Fatalf("the stage asks for %s", sprite.Name)
		}
	}
}

func TestASpellWithNoKnownCasterStaysOnItsSubjectsSide(t *testing.T) {
	s := newTestStage(t, "default", usualArea)
	frames, missiles := s.play(t, "unseen-caster"), 0
	beings := s.frame.Beings()
	subject := beings[slices.IndexFunc(beings, func(b stage.PlacedBeing) bool { return b.Being.ID == 1 })].Body
	for _, mark := range slices.Concat(frames...) {
		if mark.Kind != scene.Sprite || mark.Sprite.Name != "missile" {
			continue
		}
		missiles++
		if x := mark.Transform.Apply(art.Point{}).X; x < subject.X || x > subject.Right() {
			t.Errorf("the Missile is at %v, and its subject at %v", x, subject)
		}
	}
	if missiles == 0 {
		t.Error("no Missile flies")
	}
}

func TestEveryBeatOfRandomDuelsIsDrawnAtRealPlaces(t *testing.T) {
	s := newTestStage(t, "default", usualArea)
	for seed := range uint64(4 * len(dueltest.RuleNames)) {
		told := referee.RandomEvents(t, seed, 25)
		s.stage = stage.New(&s.timeline)
		for _, event := range told[int(seed/4)%len(told)] {
			s.add([]duel.Event{event}, true)
			if _, endsSet := event.(duel.TurnEnded); !endsSet {
				continue
			}
			for s.timeline.IsPlaying() {
				for _, mark := range s.marksAfter(200 * time.Millisecond) {
					at := mark.Transform.Apply(art.Point{X: mark.Rect.Right(), Y: mark.Rect.Bottom()})
					if sum := at.X + at.Y; math.IsNaN(sum) || math.IsInf(sum, 0) {
						t.Fatalf("seed %d: the stage has the mark %+v", seed, mark)
					}
				}
			}
		}
	}
}
