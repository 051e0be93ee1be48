package widget

import (
	"math"
	"strconv"
	"testing"
	"time"

	"spellcast/themes"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
)

// A finger works a screen of a phone's size, a tick at a time.
type finger struct {
	gui    *GUI
	screen *testScreen
}

const tick = time.Second / 60

func newFinger(build func(gui *GUI)) finger {
	gui := &GUI{Measurer: fixedWidthMeasurer{}, Bounds: scene.Rect{W: 360, H: 640}, Now: time.Unix(1, 0)}
	gui.SetTheme(themes.Default())
	f := finger{gui: gui, screen: &testScreen{build: build}}
	gui.Build(f.screen)
	return f
}

// step runs one tick, some time after the previous one.
func (f finger) step(after time.Duration, events ...input.Event) {
	f.gui.Now = f.gui.Now.Add(after)
	for _, event := range events {
		f.gui.Handle(event)
		f.gui.Build(f.screen)
	}
	f.gui.AdvanceTouch()
	f.gui.Build(f.screen)
}

func touchAt(kind input.Kind, point scene.Point) input.Event {
	return input.Event{Kind: kind, At: point, IsTouch: true}
}

func (f finger) tap(point scene.Point) {
	f.step(tick, touchAt(input.Press, point), touchAt(input.Release, point))
}

// drag moves in ten ticks, and lifts the finger after a rest.
func (f finger) drag(from, to scene.Point, rest time.Duration) {
	f.step(tick, touchAt(input.Press, from))
	for i := range 10 {
		f.step(tick, touchAt(input.Move, from.Towards(to, float64(i+1)/10)))
	}
	f.step(rest, touchAt(input.Release, to))
}

func (f finger) showsHelp() bool {
	for _, mark := range f.gui.Marks {
		if mark.Text == "Help" {
			return true
		}
	}
	return false
}

var buttonRect = scene.Rect{X: 100, Y: 300, W: 20, H: 20}

// newExplainedButton returns a screen with one small control that has the tooltip "Help", and its count of clicks.
func newExplainedButton() (finger, *int) {
	clicks := 0
	return newFinger(func(gui *GUI) {
		gui.AddZone(Zone{
			ID:      ID{Name: "button"},
			Rect:    buttonRect,
			Click:   func() { clicks++ },
			Tooltip: func() { gui.Text(gui.Bounds, "Help", fieldFont, gui.Colours.Text, Left) },
		})
	}), &clicks
}

func TestATapReachesASmallControlWithinATarget(t *testing.T) {
	for offset, want := range map[float64]int{0: 1, 21: 1, -21: 1, 23: 0} {
		f, clicks := newExplainedButton()
		f.tap(buttonRect.Centre().Add(offset, 0))
		if *clicks != want || f.showsHelp() || f.gui.IsHovered(ID{Name: "button"}) {
			t.Errorf("a tap %v points from the middle made %d clicks, or left the control hovered", offset, *clicks)
		}
	}
	f, _ := newExplainedButton()
	if small := f.gui.SmallTargets(); len(small) != 1 {
		t.Errorf("the small targets are %v", small)
	}
}

func TestALongPressExplainsAndDoesNotClick(t *testing.T) {
	f, clicks := newExplainedButton()
	f.step(tick, touchAt(input.Press, buttonRect.Centre()))
	f.step(LongPressTime - tick)
	if f.showsHelp() {
		t.Error("the tooltip came early")
	}
	f.step(tick)
	f.step(tick, touchAt(input.Release, buttonRect.Centre()))
	if !f.showsHelp() || *clicks != 0 {
		t.Errorf("after the long press there are %d clicks, and the tooltip's presence is %v", *clicks, f.showsHelp())
	}
	f.tap(scene.Point{X: 300, Y: 600})
	if f.showsHelp() {
		t.Error("the tooltip outlasted the next tap")
	}
}

func TestASlowFrameDoesNotMakeALongPress(t *testing.T) {
	f, clicks := newExplainedButton()
	f.step(tick, touchAt(input.Press, buttonRect.Centre()))
	f.step(2*LongPressTime, touchAt(input.Release, buttonRect.Centre()))
	if *clicks != 1 {
		t.Errorf("there were %d clicks", *clicks)
	}
}

// A menuScreen has a control whose menu has numbered rows, above a button that fills the rest of the window.
type menuScreen struct {
	finger
	chosen, clicksBeneath int
}

var menuControlRect = scene.Rect{X: 150, Y: 560, W: 44, H: 44}

func newMenuScreen(rows int) *menuScreen {
	var labels []string
	for i := range rows {
		labels = append(labels, strconv.Itoa(i))
	}
	s := &menuScreen{chosen: noRow}
	s.finger = newFinger(func(gui *GUI) {
		gui.AddZone(Zone{ID: ID{Name: "beneath"}, Rect: gui.Bounds, Click: func() { s.clicksBeneath++ }})
		gui.AddZone(Zone{ID: ID{Name: "menu"}, Rect: menuControlRect, Menu: func() *Menu {
			return NewListMenu(gui, "Rows", 500, labels, noRow, func(i int) { s.chosen = i })
		}})
	})
	return s
}

func TestAFingerPressesDragsAndReleasesInAMenu(t *testing.T) {
	s := newMenuScreen(8)
	s.step(tick, touchAt(input.Press, menuControlRect.Centre()))
	row := s.gui.Menu().RowRect(2)
	if row.H < TouchTarget || row.Intersect(s.gui.Bounds) != row {
		t.Errorf("a row is %v", row)
	}
	s.step(2 * LongPressTime)
	s.step(tick, touchAt(input.Move, row.Centre()), touchAt(input.Release, row.Centre()))
	if s.chosen != 2 || s.gui.Menu() != nil {
		t.Errorf("the drag chose row %d", s.chosen)
	}
}

func TestATapOutsideAMenuOnlyClosesIt(t *testing.T) {
	s := newMenuScreen(3)
	s.tap(menuControlRect.Centre())
	if s.gui.Menu() == nil {
		t.Fatal("a tap did not leave the menu open")
	}
	s.tap(scene.Point{X: 20, Y: 20})
	if s.gui.Menu() != nil || s.clicksBeneath != 0 || s.chosen != noRow {
		t.Errorf("the tap made %d clicks beneath, and chose row %d", s.clicksBeneath, s.chosen)
	}
}

func TestADragScrollsALongMenuWithoutChoosing(t *testing.T) {
	s := newMenuScreen(20)
	s.tap(menuControlRect.Centre())
	s.drag(scene.Point{X: 180, Y: 550}, scene.Point{X: 180, Y: 100}, tick)
	if s.chosen != noRow {
		t.Fatalf("scrolling chose row %d", s.chosen)
	}
	s.tap(s.gui.Menu().RowRect(19).Centre())
	if s.chosen != 19 {
		t.Errorf("the tap chose row %d", s.chosen)
	}
}

// A listScreen is a hundred buttons in a ScrollArea that fills the window.
type listScreen struct {
	finger
	area    ScrollArea
	clicked []int
}

const listRowHeight = 50

func newListScreen() *listScreen {
	s := &listScreen{}
	s.finger = newFinger(func(gui *GUI) {
		s.area.Build(gui, gui.Bounds, func(content scene.Rect) float64 {
			for i := range 100 {
				click := func() { s.clicked = append(s.clicked, i) }
				gui.AddZone(Zone{ID: ID{Name: "row", N: i}, Rect: content.CutTop(listRowHeight), Click: click})
			}
			return 100 * listRowHeight
		})
	})
	return s
}

func TestAListFollowsTheFingerAndClicksNothing(t *testing.T) {
	s := newListScreen()
	s.drag(scene.Point{X: 100, Y: 500}, scene.Point{X: 110, Y: 200}, time.Second)
	s.step(time.Second)
	if math.Abs(s.area.Offset()-300) > 0.01 || len(s.clicked) > 0 {
		t.Errorf("the list moved %v points, and rows %v were clicked", s.area.Offset(), s.clicked)
	}
	s.tap(scene.Point{X: 100, Y: 25})
	if len(s.clicked) != 1 || s.clicked[0] != 6 {
		t.Errorf("a tap on the top row clicked %v", s.clicked)
	}
	s.drag(scene.Point{X: 100, Y: 10}, scene.Point{X: 100, Y: 630}, time.Second)
	if s.area.Offset() != 0 {
		t.Errorf("the list went past its top, to %v", s.area.Offset())
	}
}

func TestAFlungListCoastsUntilItIsTouched(t *testing.T) {
	s := newListScreen()
	s.drag(scene.Point{X: 100, Y: 500}, scene.Point{X: 100, Y: 200}, tick)
	s.step(5 * tick)
	coasted := s.area.Offset()
	if coasted < 350 {
		t.Errorf("the list stopped at %v", coasted)
	}
	s.tap(scene.Point{X: 100, Y: 100})
	s.step(time.Second)
	if s.area.Offset() != coasted || len(s.clicked) > 0 {
		t.Errorf("after a tap the list went from %v to %v, and clicked %v", coasted, s.area.Offset(), s.clicked)
	}
}

func TestTheDirectionOfADragPicksTheSliderOrTheList(t *testing.T) {
	var sliderX float64
	var notches int
	f := newFinger(func(gui *GUI) {
		gui.AddZone(Zone{Rect: gui.Bounds, NotchLength: 100, WheelNotches: func(n int) { notches += n }})
		gui.AddZone(Zone{ID: ID{Name: "slider"}, Rect: gui.Bounds, Drag: func(p scene.Point) { sliderX = p.X }})
	})
	f.drag(scene.Point{X: 100, Y: 500}, scene.Point{X: 120, Y: 250}, tick)
	if notches != -2 || sliderX != 0 {
		t.Errorf("an upward drag made %d notches, and moved the slider to %v", notches, sliderX)
	}
	f.drag(scene.Point{X: 100, Y: 500}, scene.Point{X: 300, Y: 480}, tick)
	if notches != -2 || sliderX != 300 {
		t.Errorf("a sideways drag left %d notches, and moved the slider to %v", notches, sliderX)
	}
}

func TestEditedTextKeepsItsSpacesAndItsLimit(t *testing.T) {
	field := NewTextField("name", "old", "", 6)
	field.Key(input.Event{Kind: input.Edited, Text: "Ann "})
	if field.Text() != "Ann " {
		t.Errorf("a space at the end was lost: %q", field.Text())
	}
	for text, want := range map[string]string{"": "", "a\tb\u202ec": "abc", "Wilhelmina": "Wilhel"} {
		field.Key(input.Event{Kind: input.Edited, Text: text})
		if field.Text() != want {
			t.Errorf("%q became %q", text, field.Text())
		}
	}
}
