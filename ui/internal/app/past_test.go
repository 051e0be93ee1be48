package app_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/record"
	"spellcast/internal/game/views"
	"spellcast/internal/local"
	"spellcast/internal/net/netaddr"
	"spellcast/internal/net/server"
	"spellcast/internal/settings"
	"spellcast/internal/solo/replay/replayfile"
	"spellcast/internal/testutil/process"
	"spellcast/internal/testutil/referee"
	"spellcast/netclient"
	"spellcast/ui/internal/backend"
	"spellcast/ui/internal/backend/desktop"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/widget"
)

// Bob is invisible from the fifth turn, and gives up in the seventh.
const hidingScript = "wizards Ann Bob\nS- | P-\nD- | P-\nS- | WW\nF- | SS\nW- | D-\n-- | F-\n-- | PP\n"

func dropScript(t testing.TB, text string) *player {
	t.Helper()
	p, path := open(t, t.TempDir()), filepath.Join(t.TempDir(), "Lesson.DUEL")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	p.Drop([]string{path})
	p.await("Play from here")
	return p
}

func TestAReplayStepsScrubsAndPlays(t *testing.T) {
	p := dropScript(t, hidingScript)
	p.keys(input.Right, input.Right)
	if p.expect("2 / 7", "Turn 3", "With nothing hidden"); !p.Board().Animating() {
		t.Error("a step is not animated")
	}
	p.keys(input.Left)
	p.expect("1 / 7", "!Missile breaks")

	slider := p.GUI.Find(widget.ID{Name: "slider"}).Rect
	p.mouse(slider.Centre(), input.Press)
	p.mouse(slider.Centre().Add(slider.W, -300), input.Release)
	p.expect("7 / 7", "Ann wins the duel", "!Rematch")
	p.mouse(slider.Centre())
	if p.expect("7 / 7"); p.made(2) != "PP" {
		t.Errorf("Bob made %s", p.made(2))
	}
	p.click("With nothing hidden", "As Ann saw it")
	if p.expect("You win the duel"); p.made(2) != "??" {
		t.Errorf("Ann saw %s", p.made(2))
	}

	p.typeText(" ")
	p.expect("0 / 7", "Pause")
	p.until("the end", func() bool {
		p.ahead += 300 * time.Millisecond
		return p.shows("7 / 7")
	})
	p.expect("!Pause")
}

func TestAnyWayToATurnShowsTheSame(t *testing.T) {
	for seed := range uint64(6) {
		m, _ := referee.RandomMatch(t, seed)
		d, _ := replayfile.Open(m.Record().Path(), 0)
		direct, roundabout := open(t, t.TempDir()), open(t, t.TempDir())
		for _, p := range []*player{direct, roundabout} {
			p.Prefs.Animation = settings.Off
			p.Replay(d)
			p.typeText(strings.Repeat("e", int(seed)))
		}
		direct.keys(slices.Repeat([]input.Kind{input.Right}, m.Sets()/2)...)
		roundabout.keys(input.End)
		roundabout.keys(slices.Repeat([]input.Kind{input.Left}, m.Sets()-m.Sets()/2+1)...)
		roundabout.keys(input.Right)
		if !reflect.DeepEqual(direct.view(), roundabout.view()) || direct.text() != roundabout.text() {
			t.Errorf("seed %d:\n%s\n%s", seed, direct.text(), roundabout.text())
		}
		for _, direct.bounds = range windows {
			direct.do()
			direct.checkFit(true)
		}
	}
}

func TestPlayFromHereTakesAnySeatAndCanBeContinued(t *testing.T) {
	p := dropScript(t, hidingScript)
	p.Prefs.Animation = settings.Off
	p.keys(input.End, input.Left, input.Left)
	p.click("Play from here", "Ann", "Bob", "Adept")
	p.checkFit(false)
	p.click("Begin")
	p.awaitQuestion()
	v := p.view()
	if me := v.Being(2); v.You != 2 || v.Now().Turn != 6 || me.Name != "Bob" || !me.Under(duel.Invisibility, 6) || v.Being(1).Name != "Ann" || kept(t, p.machine.Home).Header.Seats[0].Bot != "adept" || v.Being(duel.FirstMonster) == nil {
		t.Fatalf("%+v", v)
	}
	p.turn("f-")
	p.until("the next turn", func() bool { return p.view().Now().Turn == 7 })
	left := views.Clone(p.view())
	p.click("Menu", "Back to the menu")
	p.await("Continue")
	p.click("Past duels")
	p.await("taken up at turn 6")
	p.click("Back", "Continue")
	if p.awaitQuestion(); !reflect.DeepEqual(views.Clone(p.view()), left) {
		t.Errorf("%+v became %+v", left, p.view())
	}
}

func TestABranchThatIsLeftAtOnceLeavesNothing(t *testing.T) {
	p := dropScript(t, hidingScript)
	p.keys(input.Right, input.Right)
	p.click("Play from here", "Begin")
	p.awaitQuestion()
	p.click("Menu", "Back to the menu", "Past duels")
	p.await("Every duel that you play is kept here")
	p.expect("!Continue")
}

func TestAReviewLeadsBackToTheCostliestTurn(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for a whole review")
	}
	p := open(t, t.TempDir())
	p.Prefs.Animation = settings.Off
	p.click("Duel the apprentice")
	p.awaitQuestion()
	p.turn("sw")
	p.turn("fw")
	p.until("turn 3", func() bool { return p.Board().Planning() })
	p.typeText("pp")
	p.keys(input.Enter)
	p.click("Surrender")
	p.await("Review shows where the duel turned")
	p.click("Review")
	p.expect("Chance of winning", "1 Turn 3 cost", "Played: Surrenders")
	for _, p.bounds = range windows {
		p.do()
		p.checkFit(false)
	}
	p.clickAt(p.GUI.Find(widget.ID{Name: "retry"}).Rect.Centre())
	if p.awaitQuestion(); p.view().Now().Turn != 3 || p.made(1) != "FW" || p.view().Being(2).Name != "Apprentice" {
		t.Errorf("%+v", p.view())
	}
	p.expect("The archmage would play")
}

func TestTheListReplaysExportsAndNamesDamage(t *testing.T) {
	home := t.TempDir()
	m, _ := referee.RandomMatch(t, 3)
	if err := os.CopyFS(record.Dir(home), os.DirFS(filepath.Dir(m.Record().Path()))); err != nil {
		t.Fatal(err)
	}
	_ = os.WriteFile(filepath.Join(record.Dir(home), "torn.jsonl"), []byte("{"), 0o600)
	p := open(t, home)
	p.click("Past duels")
	p.await("It is not the record of a duel")
	p.await("Zoë W1")
	p.checkFit(true)
	p.click("Export")
	p.await("Exported")
	scripts, _ := filepath.Glob(filepath.Join(home, "scripts", "*.duel"))
	if out, err := process.Command(t, append([]string{"referee"}, scripts...)...).CombinedOutput(); err != nil || !strings.Contains(string(out), "the duel") {
		t.Errorf("%v\n%s", err, out)
	}
	p.click("Done", "Replay")
	p.expect("Play from here", "!Past duels")
}

func (p *player) awaitRecord() {
	p.t.Helper()
	p.until("the record", func() bool { return p.Board().Review != nil && p.Board().Review.Open != nil })
}

func kept(t *testing.T, home string) *record.Record {
	t.Helper()
	r, err := record.Read(process.Record(t, home))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestANetworkDuelIsKeptAsItWasSeenAndThenWhole(t *testing.T) {
	addr, _ := process.Serve(t, "--bot", "apprentice")
	home := t.TempDir()
	for turn := 2; turn <= 3; turn++ { // the second window takes the seat back
		p := open(t, home)
		p.Join(addr, netclient.Options{Name: "Ann"})
		p.awaitQuestion()
		p.turn("w-")
		p.until("the next turn", func() bool { return p.view().Now().Turn == turn })
		_ = p.Close()
		if r := kept(t, home); !r.Header.Witnessed || r.Owner != 1 || r.Moves != nil || record.Count[duel.TurnEnded](r.Entries) != turn-1 {
			t.Fatalf("%+v", r)
		}
	}
	if story := process.Transcript(t, home); !strings.Contains(story, "only what Ann saw") {
		t.Error(story)
	}

	p := open(t, home)
	p.click("Past duels")
	p.await("as you saw it")
	p.click("Replay", "Play from here", "Review")
	p.expect("As Ann saw it", "!Take the seat", "!Chance of winning")
	p.Join(addr, netclient.Options{Name: "Ann"})
	p.awaitQuestion()
	p.click("Menu", "Resign…", "Resign")
	p.awaitRecord()
	p.click("Review", "Replay")
	p.expect("Leave the table?")
	p.click("Leave")
	p.expect("Play from here")
	if r := kept(t, home); r.Header.Witnessed || !r.Over() || r.Owner != 1 || len(r.Moves) < 4 {
		t.Errorf("%+v", r)
	}
}

func TestAHackfestDuelIsKeptAndReviewedAsItWasSeen(t *testing.T) {
	addr, _ := process.Serve(t, "--bot", "apprentice", "--turn-limit", "2")
	home := t.TempDir()
	p := open(t, home)
	p.Prefs.Animation = settings.Off
	p.Join(addr, netclient.Options{Name: "Ann", Hackfest: true})
	p.until("the review", func() bool {
		if p.Board() != nil && !p.view().Over {
			p.typeText("--")
			p.keys(input.Enter)
		}
		return p.Board() != nil && p.view().Over
	})
	p.awaitRecord()
	p.click("Review")
	p.await("Better")
	p.click("Try it again")
	if r := kept(t, home); !r.Header.Witnessed || !r.Over() || !p.shows("Chance of winning") {
		t.Errorf("%+v\n%s", r, p.text())
	}
}

func TestATableThatIsHostedHereKeepsItsDuelOnce(t *testing.T) {
	home := t.TempDir()
	addr, _ := process.ServeIn(t, home, "--bot", "apprentice")
	p := open(t, home)
	p.Join(addr, netclient.Options{Name: "Ann"})
	p.awaitQuestion()
	p.turn("w-")
	p.click("Menu", "Resign…", "Resign")
	p.awaitRecord()
	if r := kept(t, home); r.Header.Witnessed || !r.Over() {
		t.Errorf("%+v", r)
	}
}

// BenchmarkScrub goes from end to end of the largest sort of duel.
func BenchmarkScrub(b *testing.B) {
	set := func(cell string) string { return strings.Repeat(cell+" | ", 7) + cell + "\n" }
	p := dropScript(b, "wizards A B C D E F G H\n"+strings.Repeat(set("SP")+set("DW L@nobody"), 100))
	for b.Loop() {
		p.keys(input.End, input.Home)
	}
}

func TestASeatThatHasLapsedKeepsItsCopyBesideTheNext(t *testing.T) {
	home, addr := t.TempDir(), "127.0.0.1:0"
	for _, letters := range []string{"w-", "s-"} { // the second server knows nothing of the first one's duel
		var serving *exec.Cmd
		addr, serving = process.Serve(t, "--bot", "apprentice", "--listen", addr)
		p := open(t, home)
		p.Join(addr, netclient.Options{Name: "Ann"})
		p.awaitQuestion()
		p.turn(letters)
		p.until("the next turn", func() bool { return p.view().Now().Turn == 2 })
		_ = p.Close()
		process.Kill(serving)
	}
	if paths := process.Records(home); len(paths) != 2 {
		t.Errorf("there are %v", paths)
	}
}

func TestTheRematchOfABranchIsKeptLikeAnyDuel(t *testing.T) {
	p := dropScript(t, hidingScript)
	p.Prefs.Animation = settings.Off
	p.keys(input.End, input.Left)
	p.click("Play from here", "Begin")
	p.awaitQuestion()
	p.click("Menu", "Resign…", "Resign")
	p.await("Defeat")
	p.click("Rematch")
	p.until("the rematch", func() bool { return p.Board().Planning() })
	p.turn("w-")
	p.until("the next turn", func() bool { return p.view().Now().Turn == 2 })
	p.click("Menu", "Back to the menu")
	p.await("Continue")
}

func TestAnUnfinishedDuelThatIsHostedHereIsListedOnce(t *testing.T) {
	p := open(t, t.TempDir())
	p.machine.Executable = process.Binary(t)
	loopback, _ := netaddr.Parse(":0")
	ticket, err := p.machine.Host(t.Context(), local.HostOptions{Listen: loopback, Windows: []string{"Ann"}, Terms: duel.Terms{Seats: []duel.Place{{}, {Bot: "apprentice"}}}})
	if err != nil {
		t.Fatal(err)
	}
	p.TakeSeat(desktop.PlacementOf(ticket), func(ctx context.Context) (backend.Seat, error) {
		return desktop.TakeSeat(ctx, p.machine, ticket)
	})
	p.awaitQuestion()
	p.turn("w-")
	p.until("the next turn", func() bool { return p.view().Now().Turn == 2 })
	p.click("Menu", "Back to the menu", "Leave", "Past duels")
	if p.await("as you saw it"); len(process.Records(p.machine.Home)) != 2 || strings.Count(p.text(), "Ann and") != 1 || p.shows(".jsonl") {
		t.Error(p.text())
	}
	process.Eventually(t, "its server stopping", func() bool { return !server.TableStore(p.machine.Home).IsLocked(ticket.TableName) })
}
