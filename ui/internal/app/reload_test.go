package app_test

import (
	"encoding/json"
	"os"
	"slices"
	"testing"

	"spellcast/duel"
	"spellcast/internal/local"
	"spellcast/internal/settings"
	"spellcast/internal/solo/campaign"
	"spellcast/internal/solo/lesson"
	"spellcast/netclient"
	"spellcast/ui/internal/app"
	"spellcast/ui/internal/backend"
	"spellcast/ui/internal/backend/desktop"
	"spellcast/ui/internal/input"
)

// A pageBackend is a real desktop backend that also claims to be a web page, whose tab holds any unfinished duel.
type pageBackend struct {
	backend.Backend
	muted []string
	// bookmark is JSON, as it is in a real tab.
	bookmark []byte
}

func (*pageBackend) CanStore() bool                   { return true }
func (*pageBackend) Server() string                   { return "" }
func (*pageBackend) TakeLink() string                 { return "" }
func (*pageBackend) IsSeatedAt(string) bool           { return false }
func (*pageBackend) DownloadClubDuels(string, string) {}
func (*pageBackend) SavePlan([]byte)                  {}
func (b *pageBackend) SaveMuted(names []string)       { b.muted = slices.Clone(names) }

func (b *pageBackend) SaveBookmark(bookmark backend.Bookmark) { b.bookmark, _ = json.Marshal(bookmark) }

func (b *pageBackend) PlaceBeforeReload() backend.Place {
	place := backend.Place{Muted: b.muted}
	_ = json.Unmarshal(b.bookmark, &place.Bookmark) // A new tab has none.
	if duels := b.Unfinished(); len(duels) > 0 {
		place.Duel = duels[0]
	}
	return place
}

// A pagePlayer is a player whose window is a web page.
type pagePlayer struct {
	*player
	page *pageBackend
}

// newPagePlayer returns a player at the menu of a new tab.
func newPagePlayer(t *testing.T) *pagePlayer {
	t.Helper()
	p := &pagePlayer{player: newPlayer(t, t.TempDir()), page: &pageBackend{}}
	p.Prefs.Welcome = false
	_ = p.Close()
	p.load(p.machine.Home)
	return p
}

func (p *pagePlayer) load(home string) {
	p.machine = &local.Machine{Home: home, Seeds: p.machine.Seeds}
	p.page = &pageBackend{Backend: desktop.New(p.machine), muted: p.page.muted, bookmark: p.page.bookmark}
	loaded := app.New(p.page, app.Overrides{}, p.GUI.Measurer)
	p.t.Cleanup(func() { _ = loaded.Close() })
	p.App = loaded
	p.Prefs.Animation = settings.Off
	p.StartAtMenu()
	p.step()
}

// reload starts the app again on a copy of its files, since a page that is reloaded takes leave of nothing.
func (p *pagePlayer) reload() {
	p.t.Helper()
	home := p.t.TempDir()
	p.waitUntil("the files to be copied between two writes", func() bool {
		_ = os.RemoveAll(home)
		return os.CopyFS(home, os.DirFS(p.machine.Home)) == nil
	})
	p.load(home)
}

func TestMutingOutlastsAReloadButNotLeaving(t *testing.T) {
	addr := startServer(t, 0)
	ann := newHost(t, addr, "Ann", 3)
	ann.say("hiss")
	bob := newPagePlayer(t)
	bob.Join(addr, netclient.Options{Name: "Bob", Table: 1})
	bob.waitForText("Ann: hiss")
	bob.clickControl("seat", 1)
	bob.click("Mute for me")
	for range 2 {
		bob.reload()
		bob.waitForText("Open seat")
		bob.expect("Muted for you", "!hiss")
	}

	bob.click("Leave")
	bob.Join(addr, netclient.Options{Name: "Rob", Table: 1})
	bob.waitForText("Ann: hiss")
	bob.reload()
	bob.waitForText("Ann: hiss")
}

func TestAReloadReturnsToThePuzzleUntilItIsLeft(t *testing.T) {
	p := newPagePlayer(t)
	p.click("Puzzles")
	p.press(input.Enter)
	p.waitForText("Choose your gestures")
	before := p.screenText()
	p.expect("Daily puzzle")
	p.reload()
	p.waitForText(before)

	p.click("Menu", "All puzzles")
	p.reload()
	p.expect("Quick duel")
}

func TestAReloadReturnsToTheLesson(t *testing.T) {
	p := newPagePlayer(t)
	p.click("Tutorial", lesson.All()[1].Title)
	p.reload()
	p.expect("Lesson 2 of", "Choose your gestures")
}

func TestAReloadKeepsTheCoachOfALessonAgainstABot(t *testing.T) {
	lessons := lesson.All()
	title := lessons[slices.IndexFunc(lessons, func(l *lesson.Lesson) bool { return l.BotLevel != "" })].Title
	p := newPagePlayer(t)
	p.click("Tutorial", title)
	p.waitForQuestion()
	p.playTurn("sw")
	p.reload()
	p.waitForText("Turn 2")
	p.expect(title)
}

func TestAReloadReturnsToASpellsExample(t *testing.T) {
	stop := campaign.Stops()[0]
	spells := []duel.Spell{stop.NewSpells[0].Spell, stop.NewSpells[1].Spell}
	p := newPagePlayer(t)
	p.page.SaveBookmark(backend.Bookmark{Stop: stop.ID(), Spells: spells, Spell: spells[1]})
	for range 2 { // The second reload has the bookmark that the app saved.
		p.reload()
		p.expect("New spell 2 of 2", lesson.Example(spells[1]).Title)
	}
}

func TestAReloadReturnsToThePointInAReplay(t *testing.T) {
	p := newPagePlayer(t)
	p.startQuickDuel()
	p.waitForQuestion()
	p.playTurn("sw")
	p.click("Menu", "Resign…", "Resign")
	p.waitForRecord()
	p.click("Main menu")
	p.openPastDuels(1)
	p.press(input.Enter)
	p.waitForText("Play from here")
	for _, position := range []string{"1 / 2", "2 / 2"} {
		p.press(input.Right)
		p.reload()
		p.expect("Play from here", position)
	}
}

func TestABookmarkOfSomethingThatIsGoneOpensTheMenu(t *testing.T) {
	p := newPagePlayer(t)
	for _, bookmark := range []backend.Bookmark{
		{Puzzle: "gone"}, {Lesson: "gone"}, {Stop: "gone"}, {Stop: campaign.Stops()[0].ID()}, {Replay: "gone"},
	} {
		p.page.SaveBookmark(bookmark)
		p.reload()
		p.expect("Quick duel")
	}
}

func TestLeavingARoomAfterAReloadLeavesNothingToContinue(t *testing.T) {
	addr := startServer(t, 0)
	newHost(t, addr, "Ann", 3)
	bob := newPagePlayer(t)
	bob.Join(addr, netclient.Options{Name: "Bob", Table: 1})
	bob.waitForText("Open seat")
	bob.reload()
	bob.waitForText("Open seat")
	bob.click("Leave")
	bob.expectNoTicket()
}
