package app_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/game/match"
	"spellcast/internal/game/record"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/local"
	"spellcast/internal/solo/profile"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/process"
	"spellcast/themes"
	"spellcast/ui/internal/backend/desktop"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// firstDuelBegan is when the oldest duel of a history began. Each later one began two hours after the one before.
var firstDuelBegan = time.Date(2025, 11, 3, 9, 30, 0, 0, time.Local)

// historyHeader returns the header of a history's duel with that index. Blue has the first seat, against each of the
// opponents in turn. Every seventh duel is against a person instead, and every fifth is by the Warlocks rules.
func historyHeader(index int) record.Header {
	spec := bot.Opponents()[index%len(bot.Opponents())]
	header := record.Header{
		Began: firstDuelBegan.Add(time.Duration(index) * 2 * time.Hour),
		Seed:  uint64(index),
		Limit: 200,
		Seats: []record.Seat{{Name: "Blue"}, {Name: spec.Name, Place: duel.Place{Bot: spec.Level}}},
	}
	if index%7 == 6 {
		header.Seats[1] = record.Seat{Name: fmt.Sprint("Zoë ", index)}
	}
	if index%5 == 4 {
		header.Ruleset = "warlocks"
	}
	return header
}

// saveDuel has random players play a duel, which they give up after maxTurns turns, and saves its record in a home
// directory. It returns the record's path.
func saveDuel(tb testing.TB, home string, header record.Header, maxTurns int) string {
	tb.Helper()
	m, err := match.New("", header)
	if err != nil {
		tb.Fatal(err)
	}
	rng := rand.New(rand.NewPCG(header.Seed, 0))
	table := rulesets.NamedOrClassic(header.Ruleset).Spells()
	players := []*dueltest.Player{dueltest.NewPlayerOf(table, rng.Uint64()), dueltest.NewPlayerOf(table, rng.Uint64())}
	for !m.Over() {
		q := m.OpenQuestions()[0]
		answer := players[q.Wizard-1].Answer(nil, q.Question)
		move := record.Input{Kind: record.Answer, Wizard: q.Wizard, Question: q.ID, Answer: &answer}
		if m.Turn() > maxTurns && q.IsForGestures() && q.Wizard == duel.ID(1+header.Seed%2) {
			move = record.Input{Kind: record.Forfeit, Wizard: q.Wizard}
		}
		if err := m.Play(move); err != nil {
			tb.Fatal(err)
		}
	}
	path := filepath.Join(record.Dir(home), header.FileName())
	_ = os.MkdirAll(record.Dir(home), 0o750)
	if err := os.WriteFile(path, m.Record().Bytes(), 0o600); err != nil {
		tb.Fatal(err)
	}
	_ = os.Chtimes(path, time.Time{}, header.Began)
	return path
}

// newHistory returns a home directory with that many short duels. Blue has won those with an odd index.
func newHistory(tb testing.TB, duels int) string {
	tb.Helper()
	home := tb.TempDir()
	for i := range duels {
		saveDuel(tb, home, historyHeader(i), 0)
	}
	return home
}

// openPastDuels opens the list, and waits until it has read that many duels.
func (p *player) openPastDuels(duels int) {
	p.t.Helper()
	p.Prefs.Name = "Blue"
	p.click("Past duels")
	p.waitUntil("the whole list", func() bool { return p.shows(fmt.Sprint(duels, " duel")) && !p.shows("so far  ·") })
}

// search replaces the text of the search field.
func (p *player) search(text string) {
	p.press(input.SelectAll, input.Backspace)
	p.typeText(text)
}

// visibleDuels returns the index in the list of each row that is in sight.
func (p *player) visibleDuels(total int) []int {
	var rows []int
	for row := range total {
		if p.GUI.Find(widget.ID{Name: "duel", N: row}) != nil {
			rows = append(rows, row)
		}
	}
	return rows
}

func TestSearchAndFiltersCoverTheDuelsThatAreOutOfSight(t *testing.T) {
	p := newPlayer(t, newHistory(t, 840))
	p.openPastDuels(840)
	p.expect("420 won, 420 lost, 0 drawn")
	for search, want := range map[string]string{
		"ZOE 398":              "1 of 840",
		"druid":                "60 of 840",
		"druid warlocks":       "12 of 840",
		"3 nov 2025":           "8 of 840",
		"2025-11-04 won":       "6 of 840",
		"november 4, 2025 los": "6 of 840",
		"lost frost":           "No duel matches that.",
	} {
		p.search(search)
		p.expect(" " + want)
	}
	p.click("Show all", "Any opponent", "People")
	p.expect("120 of 840", "!Druid")
	p.click("Any result", "Won", "Any rules", "Warlocks")
	p.expect("12 of 840 duels  ·  12 won, 0 lost")
	for _, p.bounds = range windowSizes {
		p.step()
		p.checkFit(false)
	}
}

func TestTheListScrollsByWheelScrollbarAndKeyboard(t *testing.T) {
	const duels = 300
	p := newPlayer(t, newHistory(t, duels))
	p.openPastDuels(duels)
	page := len(p.visibleDuels(duels))
	expectTop := func(how string, want int) {
		t.Helper()
		if rows := p.visibleDuels(duels); len(rows) != page || rows[0] != want {
			t.Fatalf("after %s, the rows are %v, not from %d", how, rows, want)
		}
	}
	overList := p.GUI.Find(widget.ID{Name: "duel", N: 2}).Rect.Centre()
	for range 20 {
		p.step(input.Event{Kind: input.Wheel, At: overList, WheelDelta: -0.1})
	}
	expectTop("two notches on a touchpad", 6)
	p.press(input.End)
	expectTop("End", duels-page)
	p.expect("3 Nov 2025, 09:30")
	p.press(input.PageUp, input.Up)
	expectTop("Page Up and Up", duels-page-2)
	p.press(input.Home)

	track := p.GUI.Find(widget.ID{Name: "scrollbar"}).Rect
	thumb := track.Centre().Add(0, 5-track.H/2)
	p.mouse(thumb, input.Press)
	expectTop("a press on the thumb", 0)
	p.mouse(thumb.Add(-200, 2*track.H), input.Release)
	expectTop("a drag past the end", duels-page)
	p.clickAt(track.Centre())
	expectTop("a click on the track", (duels-page+1)/2)
}

func TestAReplayLeadsBackToTheSameSearchAndDuel(t *testing.T) {
	p := newPlayer(t, newHistory(t, 60))
	p.openPastDuels(60)
	p.search("zoe")
	p.press(input.End)
	last := p.GUI.Find(widget.ID{Name: "duel", N: 7}).Rect.Centre()
	p.mouse(last, input.Press, input.Release, input.Press, input.Release)
	p.waitForText("Play from here")
	p.click("Menu", "Past duels")
	p.waitForText("8 of 60 duels  ·  4 won")
	p.expect("Zoë 6 won in")
}

func TestDeletingAsksFirstAndRemovesOnlyWhatIsChosen(t *testing.T) {
	home := newHistory(t, 14)
	p := newPlayer(t, home)
	p.openPastDuels(14)
	p.press(input.Delete)
	p.expect("Delete this duel?", "Blue and Zoë 13")
	p.press(input.Enter, input.Delete, input.Escape)
	if left := len(process.Records(home)); left != 14 {
		t.Fatalf("%d records are left after two refusals", left)
	}
	p.press(input.Delete, input.Tab, input.Tab, input.Enter)
	p.waitForText("13 duels")
	p.expect("!Zoë 13")

	p.search("lost")
	p.click("Delete these")
	p.expect("Delete 7 duels?")
	p.click("Delete")
	p.waitForText("0 of 6 duels")
	p.click("Show all")
	p.expect("6 won, 0 lost")
	if left := len(process.Records(home)); left != 6 {
		t.Errorf("%d records are left", left)
	}
}

func TestAnUnfinishedDuelIsDeletedOnlyOnceNoWindowHasIt(t *testing.T) {
	home := t.TempDir()
	playing, deleting := newPlayerWithoutAnimation(t, home), newPlayer(t, home)
	playing.Play("Blue", duel.Terms{Seats: []duel.Place{{}, {Bot: "apprentice"}}})
	playing.waitForQuestion()
	playing.playTurn("w-")
	playing.waitUntil("the next turn", func() bool { return playing.view().Now().Turn == 2 })

	deleting.openPastDuels(1)
	deleting.press(input.Delete)
	deleting.expect("you will not be able to continue it")
	deleting.click("Delete")
	deleting.waitForText("still open in another window")
	playing.playTurn("w-")
	playing.click("Menu", "Back to the menu")
	playing.waitForText("Continue")

	playing.openPastDuels(1)
	playing.press(input.Delete)
	playing.click("Delete")
	playing.waitForText("Every duel that you play is kept here")
	playing.click("Back")
	playing.expect("!Continue")
	for _, dir := range []string{"duels", "tickets", "tables"} {
		if left, _ := os.ReadDir(filepath.Join(home, dir)); len(left) > 0 {
			t.Errorf("%s still holds %v", dir, left)
		}
	}

	// The other window still lists the duel, which is gone already.
	deleting.press(input.Enter, input.Delete)
	deleting.click("Delete")
	deleting.waitForText("Every duel that you play is kept here")
}

func TestDamageThatOnlyOpeningFindsIsNamedAndCanBeDeleted(t *testing.T) {
	home := t.TempDir()
	path := saveDuel(t, home, historyHeader(0), 3)
	data, _ := os.ReadFile(path)
	damaged := bytes.Replace(data, []byte(`"gestured","wizard":"w`), []byte(`"gestured","wizard":"x`), 1)
	_ = os.WriteFile(path, damaged, 0o600)
	p := newPlayer(t, home)
	p.openPastDuels(1)
	p.press(input.Enter)
	p.waitForText("Go on")
	p.press(input.Enter)
	p.expect("Unreadable", "It is damaged in line")
	p.press(input.Delete)
	p.expect("cannot be read here")
	p.click("Delete")
	p.waitUntil("the deletion", func() bool { return len(process.Records(home)) == 0 })
}

func TestOnlyAWinWithHintsIsMarked(t *testing.T) {
	home := newHistory(t, 4)
	store := desktop.New(&local.Machine{Home: home})
	store.LoadProfile()
	mark := func(p *profile.Profile) { p.MarkWonWithHints(historyHeader(1)) }
	if _, err := store.UpdateProfile(mark); err != nil {
		t.Fatal(err)
	}
	p := newPlayer(t, home)
	p.openPastDuels(4)
	if marks := strings.Count(p.screenText(), "with hints"); marks != 1 {
		t.Errorf("%d rows are marked", marks)
	}
	p.search("hints")
	p.expect("1 of 4 duels", "Blue against Druid", "Won with hints")
	if rows := p.visibleDuels(4); !slices.Equal(rows, []int{0}) {
		t.Errorf("the rows are %v", rows)
	}
}

func TestTheListAndASpeechBubbleStandOutInEveryBuiltInTheme(t *testing.T) {
	home := newHistory(t, 4)
	_ = os.WriteFile(filepath.Join(record.Dir(home), "torn.jsonl"), nil, 0o600)
	listing, greeted := newPlayer(t, home), newPlayer(t, t.TempDir())
	listing.openPastDuels(5)
	greeted.playAgainst("druid")
	for id, minRatio := range map[string]float64{"default": 4.5, "parchment": 4.5, "contrast": 7} {
		theme, err := themes.Shelf("").Load(id)
		if err != nil {
			t.Fatal(err)
		}
		checker := &contrastChecker{
			theme:     theme,
			minRatio:  minRatio,
			backdrops: map[scene.Rect]*image.RGBA{},
			reported:  map[[2]color.NRGBA]bool{},
		}
		checker.check(greeted)
		for _, key := range []input.Kind{input.Home, input.Down, input.Down} {
			listing.press(key)
			checker.check(listing)
		}
	}
}
