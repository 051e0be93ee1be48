package app_test

import (
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode"

	"spellcast/duel"
	"spellcast/internal/local"
	"spellcast/internal/settings"
	"spellcast/internal/testutil/fixture"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
	"spellcast/ui/internal/app"
	"spellcast/ui/internal/backend/desktop"
	"spellcast/ui/internal/board"
	"spellcast/ui/internal/fonts"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
)

// library measures with the real fonts. It is never polled, so it never looks for the system's.
var library = sync.OnceValues(func() (*fonts.Library, error) { return fonts.New("") })

// A player works the whole app with made-up input, and reads the scenes that it builds.
type player struct {
	*app.App
	t       testing.TB
	machine *local.Machine
	bounds  scene.Rect
	// ahead is how far the app's clock has been put forward.
	ahead time.Duration
}

func TestMain(m *testing.M) { process.Main(m) }

func open(t testing.TB, home string) *player {
	t.Helper()
	measurer, err := library()
	if err != nil {
		t.Fatal(err)
	}
	machine := &local.Machine{Home: home, Seeds: local.NewSeeds(new(uint64(1)))}
	p := &player{
		App:     app.New(desktop.New(machine), app.Overrides{}, measurer),
		t:       t,
		machine: machine,
		bounds:  scene.Rect{W: 1280, H: 800},
	}
	t.Cleanup(func() { _ = p.Close() })
	p.do()
	return p
}

// sitAt takes over the first wizard of a position, with animation off.
func sitAt(t *testing.T, position fixture.Position) *player {
	t.Helper()
	p := open(t, t.TempDir())
	p.Prefs.Animation = settings.Off
	p.Join(position.Serve(t), netclient.Options{Name: "Blue"})
	p.awaitQuestion()
	return p
}

func (p *player) do(events ...input.Event) { p.Step(time.Now().Add(p.ahead), p.bounds, events) }

func (p *player) until(what string, holds func() bool) {
	p.t.Helper()
	defer func() {
		if p.t.Failed() {
			p.t.Log(p.text())
		}
	}()
	process.Eventually(p.t, what, func() bool {
		p.do()
		return holds()
	})
}

func (p *player) await(text string) {
	p.t.Helper()
	p.until(text, func() bool { return p.shows(text) })
}

func (p *player) awaitQuestion() {
	p.t.Helper()
	p.until("a question", func() bool { return p.shows("Choose your gestures") || p.shows("Your choice") || p.shows("is over") })
}

func (p *player) texts() []scene.Mark {
	return slices.DeleteFunc(slices.Clone(p.GUI.Marks), func(m scene.Mark) bool { return m.Kind != scene.Text })
}

// text returns all the words on show, in the order of drawing.
func (p *player) text() string {
	var all strings.Builder
	var last scene.Rect
	for _, m := range p.texts() {
		if gap := m.Rect.X - last.Right(); gap > 0.1 || gap < -0.1 {
			all.WriteString(" ")
		}
		all.WriteString(m.Text)
		last = m.Rect
	}
	return all.String()
}

func (p *player) shows(text string) bool { return strings.Contains(p.text(), text) }

func (p *player) expect(texts ...string) {
	p.t.Helper()
	for _, text := range texts {
		if absent, ok := strings.CutPrefix(text, "!"); p.shows(absent) == ok {
			p.t.Fatalf("expected %q in:\n%s", text, p.text())
		}
	}
}

// find returns the middle of the topmost text that is exactly that.
func (p *player) find(text string) scene.Point {
	p.t.Helper()
	for _, m := range slices.Backward(p.texts()) {
		if m.Text == text {
			return m.Rect.Centre()
		}
	}
	p.t.Fatalf("there is no %q in:\n%s", text, p.text())
	return scene.Point{}
}

func (p *player) mouse(at scene.Point, kinds ...input.Kind) {
	p.do(input.Event{Kind: input.Move, At: at})
	for _, kind := range kinds {
		p.do(input.Event{Kind: kind, At: at})
	}
}

func (p *player) clickAt(at scene.Point) { p.mouse(at, input.Press, input.Release) }

// click clicks on texts in turn.
func (p *player) click(texts ...string) {
	p.t.Helper()
	for _, text := range texts {
		p.clickAt(p.find(text))
	}
}

func (p *player) keys(kinds ...input.Kind) {
	for _, kind := range kinds {
		p.do(input.Event{Kind: kind})
	}
}

func (p *player) typeText(text string) {
	for _, r := range text {
		p.do(input.Event{Kind: input.Char, Char: r, Key: unicode.ToUpper(r)})
	}
}

// turn types gestures, ends the turn, and waits for whatever is asked next.
func (p *player) turn(letters string) {
	p.t.Helper()
	p.typeText(letters)
	p.keys(input.Enter)
	p.awaitQuestion()
}

func (p *player) view() *duel.View { return p.Board().View() }

func (p *player) layout() board.Layout {
	return board.Arrange(p.bounds, len(p.view().Wizards()), p.view().You)
}

func (p *player) slot(hand duel.Hand) scene.Point {
	lanes := p.layout().Lanes
	return lanes[len(lanes)-1].Tile(hand, 0).Centre()
}

// made returns the gestures that a wizard last made.
func (p *player) made(wizard duel.ID) string {
	moves := p.view().Being(wizard).Moves
	return moves[len(moves)-1].Gestures.Left.String() + moves[len(moves)-1].Gestures.Right.String()
}

// being returns the middle of a picture in the arena.
func (p *player) being(picture string) scene.Point {
	p.t.Helper()
	for _, m := range p.GUI.Marks {
		if m.Kind == scene.Picture && m.Text == picture {
			return m.Rect.Centre()
		}
	}
	p.t.Fatalf("there is no %s", picture)
	return scene.Point{}
}
