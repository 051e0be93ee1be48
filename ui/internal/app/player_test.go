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
	"spellcast/ui/internal/widget"
)

// fontLibrary measures with the real fonts. It is never polled, so it never looks for the system's.
var fontLibrary = sync.OnceValues(func() (*fonts.Library, error) { return fonts.New("") })

// A player works the whole app with made-up input, and reads the scenes that it builds.
type player struct {
	*app.App
	t       testing.TB
	machine *local.Machine
	bounds  scene.Rect
	// now is the app's clock, without the offset. It follows the real clock only while the player waits for something.
	// Otherwise each step takes stepTime, so that a stall of the machine cannot turn a tap into a long press, say.
	now time.Time
	// clockOffset is how far the app's clock has been put forward.
	clockOffset time.Duration
}

// stepTime is how much time a step takes on the app's clock.
const stepTime = 100 * time.Microsecond

func TestMain(m *testing.M) { process.Main(m) }

// newPlayer starts an app with a real desktop backend in that home directory, and a fixed seed.
func newPlayer(t testing.TB, home string) *player {
	t.Helper()
	p := newPlayerBeforeFirstFrame(t, home)
	p.step()
	return p
}

// newPlayerBeforeFirstFrame is newPlayer at the moment when the command line takes effect.
func newPlayerBeforeFirstFrame(t testing.TB, home string) *player {
	t.Helper()
	measurer, err := fontLibrary()
	if err != nil {
		t.Fatal(err)
	}
	machine := &local.Machine{Home: home, Seeds: local.NewSeeds(new(uint64(1)))}
	p := &player{
		App:     app.New(desktop.New(machine), app.Overrides{}, measurer),
		t:       t,
		machine: machine,
		bounds:  scene.Rect{W: 1280, H: 800},
		now:     time.Now(),
	}
	t.Cleanup(func() { _ = p.Close() })
	return p
}

// newPlayerAt returns a player who has the first wizard of a prepared position, with animation off.
func newPlayerAt(t testing.TB, position fixture.Position) *player {
	t.Helper()
	p := newPlayer(t, t.TempDir())
	p.Prefs.Animation = settings.Off
	p.Join(position.Serve(t), netclient.Options{Name: "Blue"})
	p.waitForQuestion()
	return p
}

func (p *player) step(events ...input.Event) {
	p.now = p.now.Add(stepTime)
	p.Step(p.now.Add(p.clockOffset), p.bounds, events)
}

// stepInRealTime is step for a player who is waiting. It first lets the app's clock catch up with the real one.
func (p *player) stepInRealTime() {
	if now := time.Now(); now.After(p.now) {
		p.now = now
	}
	p.step()
}

// Step makes one tick and one frame, and reports whether the frame has a new scene.
func (p *player) Step(now time.Time, bounds scene.Rect, events []input.Event) bool {
	p.Update(now, bounds, events)
	return p.BuildScene()
}

// waitUntil steps the app until a condition holds.
func (p *player) waitUntil(what string, holds func() bool) {
	p.t.Helper()
	defer func() {
		if p.t.Failed() {
			p.t.Log(p.screenText())
		}
	}()
	process.Eventually(p.t, what, func() bool {
		p.stepInRealTime()
		return holds()
	})
}

func (p *player) waitForText(text string) {
	p.t.Helper()
	p.waitUntil(text, func() bool { return p.shows(text) })
}

func (p *player) waitForQuestion() {
	p.t.Helper()
	p.waitUntil("a question", func() bool {
		if p.Board() != nil && p.Board().IsAnimating() { // The header then says only that the spells fly.
			return p.Board().IsPlanning() || p.view().Over || p.shows("Confirm")
		}
		return p.shows("Choose your gestures") || p.shows("Your choice") || p.shows("is over") ||
			p.shows("Damage by source")
	})
}

func (p *player) textMarks() []scene.Mark {
	var texts []scene.Mark
	for i := range p.GUI.Marks {
		if p.GUI.Marks[i].Kind == scene.Text {
			texts = append(texts, p.GUI.Marks[i])
		}
	}
	return texts
}

// letteredWords gives the word that each sprite of lettering shows.
var letteredWords = map[string]string{"victory-word": "Victory", "defeat-word": "Defeat", "draw-word": "Draw"}

// screenText returns all the words on show: any lettering, and then the text in the order of drawing.
func (p *player) screenText() string {
	var all strings.Builder
	for i := range p.GUI.Marks { // Marks are large, and every wait calls this often, so none is copied.
		if m := &p.GUI.Marks[i]; m.Kind == scene.Sprite {
			all.WriteString(letteredWords[m.Sprite.Name])
		}
	}
	var last scene.Rect
	for i := range p.GUI.Marks {
		m := &p.GUI.Marks[i]
		if m.Kind != scene.Text {
			continue
		}
		if gap := m.Rect.X - last.Right(); gap > 0.1 || gap < -0.1 {
			all.WriteString(" ")
		}
		all.WriteString(m.Text)
		last = m.Rect
	}
	return all.String()
}

func (p *player) shows(text string) bool { return strings.Contains(p.screenText(), text) }

// expect fails unless each text is on the screen. A text that begins with "!" must be absent instead.
func (p *player) expect(texts ...string) {
	p.t.Helper()
	for _, text := range texts {
		if absent, ok := strings.CutPrefix(text, "!"); p.shows(absent) == ok {
			p.t.Fatalf("expected %q in:\n%s", text, p.screenText())
		}
	}
}

// findText returns the middle of the topmost mark that has exactly that text.
func (p *player) findText(text string) scene.Point {
	p.t.Helper()
	for _, m := range slices.Backward(p.textMarks()) {
		if m.Text == text {
			return m.Rect.Centre()
		}
	}
	p.t.Fatalf("there is no %q in:\n%s", text, p.screenText())
	return scene.Point{}
}

// mouse moves the pointer to a point, and then sends those kinds of event there.
func (p *player) mouse(at scene.Point, kinds ...input.Kind) {
	p.step(input.Event{Kind: input.Move, At: at})
	for _, kind := range kinds {
		p.step(input.Event{Kind: kind, At: at})
	}
}

func (p *player) clickAt(at scene.Point) { p.mouse(at, input.Press, input.Release) }

// click clicks on texts in turn.
func (p *player) click(texts ...string) {
	p.t.Helper()
	for _, text := range texts {
		p.clickAt(p.findText(text))
	}
}

func (p *player) press(kinds ...input.Kind) {
	for _, kind := range kinds {
		p.step(input.Event{Kind: kind})
	}
}

func (p *player) typeText(text string) {
	for _, r := range text {
		p.step(input.Event{Kind: input.Char, Char: r, Key: unicode.ToUpper(r)})
	}
}

// playTurn types gestures, ends the turn, and waits for whatever is asked next.
func (p *player) playTurn(letters string) {
	p.t.Helper()
	p.typeText(letters)
	p.press(input.Enter)
	p.waitForQuestion()
}

// startQuickDuel goes from the title screen to a duel, as the dialog for a quick duel offers it.
func (p *player) startQuickDuel() {
	p.t.Helper()
	p.click("Quick duel", "Begin")
}

func (p *player) view() *duel.View { return p.Board().View() }

func (p *player) layout() board.Layout {
	return board.Arrange(p.bounds, len(p.view().Wizards()), p.view().You)
}

func (p *player) slotCentre(hand duel.Hand) scene.Point {
	lanes := p.layout().Lanes
	return lanes[len(lanes)-1].Tile(hand, 0).Centre()
}

// lastGestures returns the gestures that a wizard last made.
func (p *player) lastGestures(wizard duel.ID) string {
	moves := p.view().Being(wizard).Moves
	return moves[len(moves)-1].Gestures.Left.String() + moves[len(moves)-1].Gestures.Right.String()
}

// findBeing returns the middle of a being on the stage.
func (p *player) findBeing(being duel.ID) scene.Point {
	p.t.Helper()
	if zone := p.GUI.Find(widget.ID{Name: "being", N: int(being)}); zone != nil {
		return zone.Rect.Centre()
	}
	p.t.Fatalf("being %d is not on the stage", being)
	return scene.Point{}
}

// findPicture returns the middle of one of the theme's pictures.
func (p *player) findPicture(picture string) scene.Point {
	p.t.Helper()
	for _, m := range p.GUI.Marks {
		if m.Kind == scene.Picture && m.Text == picture {
			return m.Rect.Centre()
		}
	}
	p.t.Fatalf("there is no %s", picture)
	return scene.Point{}
}

// waitForTextOnAll steps several apps until they all show a text.
func (p *player) waitForTextOnAll(text string, others ...*player) {
	p.t.Helper()
	p.waitUntil(text, func() bool {
		for _, other := range others {
			other.stepInRealTime()
		}
		return p.shows(text) && !slices.ContainsFunc(others, func(other *player) bool { return !other.shows(text) })
	})
}

func newPlayerWithoutAnimation(t *testing.T, home string) *player {
	t.Helper()
	p := newPlayer(t, home)
	p.Prefs.Animation = settings.Off
	return p
}
