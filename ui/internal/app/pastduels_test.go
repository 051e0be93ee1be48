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
	"spellcast/internal/game/rulesets"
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
const invisibilityScript = "wizards Ann Bob\nS- | P-\nD- | P-\nS- | WW\nF- | SS\nW- | D-\n-- | F-\n-- | PP\n"

func newPlayerReplaying(t testing.TB, text string) *player {
	t.Helper()
	p, path := newPlayer(t, t.TempDir()), filepath.Join(t.TempDir(), "Lesson.DUEL")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	p.Drop([]string{path})
	p.waitForText("Play from here")
	return p
}

func TestAReplayStepsScrubsAndPlays(t *testing.T) {
	p := newPlayerReplaying(t, invisibilityScript)
	p.press(input.Right, input.Right)
	p.expect("2 / 7", "The spells fly", "With nothing hidden")
	if !p.Board().IsAnimating() {
		t.Error("a step is not animated")
	}
	p.press(input.Left)
	p.expect("1 / 7", "!Missile breaks")

	slider := p.GUI.Find(widget.ID{Name: "slider"}).Rect
	p.mouse(slider.Centre(), input.Press)
	p.mouse(slider.Centre().Add(slider.W, -300), input.Release)
	p.expect("7 / 7", "Ann wins the duel", "!Rematch")
	p.mouse(slider.Centre())
	p.expect("7 / 7")
	if p.lastGestures(2) != "PP" {
		t.Errorf("Bob made %s", p.lastGestures(2))
	}
	p.click("With nothing hidden", "As Ann saw it")
	p.expect("You win the duel")
	if p.lastGestures(2) != "??" {
		t.Errorf("Ann saw %s", p.lastGestures(2))
	}

	p.typeText(" ")
	p.expect("0 / 7", "Pause")
	p.waitUntil("the end", func() bool {
		p.clockOffset += 300 * time.Millisecond
		return p.shows("7 / 7")
	})
	p.expect("!Pause")
}

func TestAnyWayToATurnShowsTheSame(t *testing.T) {
	for seed := range uint64(8) {
		ruleset := rulesets.Classic
		if seed >= 4 {
			ruleset = referee.RulesFor(t, seed+3) // These include the house rules.
		}
		m, _ := referee.RandomMatchBy(t, ruleset, seed)
		d, _ := replayfile.Open(m.Record().Path(), 0)
		direct, indirect := newPlayer(t, t.TempDir()), newPlayer(t, t.TempDir())
		for _, p := range []*player{direct, indirect} {
			p.Prefs.Animation = settings.Off
			p.Replay(d)
			p.typeText(strings.Repeat("e", int(seed)))
		}
		direct.press(slices.Repeat([]input.Kind{input.Right}, m.FinishedSets()/2)...)
		indirect.press(input.End)
		indirect.press(slices.Repeat([]input.Kind{input.Left}, m.FinishedSets()-m.FinishedSets()/2+1)...)
		indirect.press(input.Right)
		if !reflect.DeepEqual(direct.view(), indirect.view()) || direct.screenText() != indirect.screenText() {
			t.Errorf("seed %d:\n%s\n%s", seed, direct.screenText(), indirect.screenText())
		}
		for _, direct.bounds = range windowSizes {
			direct.step()
			direct.checkFit(true)
		}
	}
}

// In the fifth turn Bob, who is invisible, has his Missile hit Ann.
const unseenMissileScript = "wizards Ann Bob\nrules warlocks parafc hp=20\n" +
	"-- | P-\n-- | P-\n-- | WW\n-- | SS\nS- | D-\nF- | --\n"

func TestAReplayNamesNoCasterWhomTheViewerDidNotSee(t *testing.T) {
	p := newPlayerReplaying(t, unseenMissileScript)
	p.Prefs.Animation = settings.Off
	p.press(input.End)
	p.expect("Bob's Missile")
	p.click("With nothing hidden", "As Ann saw it")
	p.expect("Missile", "!Bob's Missile")
	if ann := p.view().Being(1); ann.HP != 19 {
		t.Errorf("Ann has %d hit points", ann.HP)
	}
}

func TestPlayFromHereKeepsTheRules(t *testing.T) {
	p := newPlayerReplaying(t, unseenMissileScript)
	p.Prefs.Animation = settings.Off
	p.press(input.End)
	p.click("Play from here", "Begin")
	p.waitForQuestion()
	p.playTurn("w-")
	p.waitUntil("the next turn", func() bool { return p.view().Now().Turn == 8 })
	if v := p.view(); v.Rules != "warlocks,parafc,hp=20" || v.Being(duel.FirstMonster) == nil {
		t.Fatalf("the duel has not gone on by its rules: %+v", v)
	}
	p.click("Menu", "Back to the menu")
	p.waitForText("Continue")
	p.click("Past duels")
	p.waitForText("Warlocks, ParaFC, 20 hit points")
	p.click("Export")
	p.waitForText("The script is saved")
}

func TestPlayFromHereTakesAnySeatAndCanBeContinued(t *testing.T) {
	p := newPlayerReplaying(t, invisibilityScript)
	p.Prefs.Animation = settings.Off
	p.press(input.End, input.Left, input.Left)
	p.click("Play from here", "Ann", "Bob", "Apprentice", "Adept")
	p.checkFit(false)
	p.click("Begin")
	p.waitForQuestion()
	v := p.view()
	if me := v.Being(2); v.You != 2 || me.Name != "Bob" || !me.Under(duel.Invisibility, 6) {
		t.Fatalf("the player is not the invisible Bob: %+v", v)
	}
	if v.Now().Turn != 6 || v.Being(1).Name != "Ann" || v.Being(duel.FirstMonster) == nil {
		t.Fatalf("the duel is not where the replay stood: %+v", v)
	}
	if level := onlyRecord(t, p.machine.Home).Header.Seats[0].Bot; level != "adept" {
		t.Fatalf("Ann is played by %q", level)
	}
	p.playTurn("f-")
	p.waitUntil("the next turn", func() bool { return p.view().Now().Turn == 7 })
	left := views.Clone(p.view())
	p.click("Menu", "Back to the menu")
	p.waitForText("Continue")
	p.click("Past duels")
	p.waitForText("taken up at turn 6")
	p.click("Back", "Continue")
	p.waitForQuestion()
	if !reflect.DeepEqual(views.Clone(p.view()), left) {
		t.Errorf("%+v became %+v", left, p.view())
	}
}

func TestABranchThatIsLeftAtOnceLeavesNothing(t *testing.T) {
	p := newPlayerReplaying(t, invisibilityScript)
	p.press(input.Right, input.Right)
	p.click("Play from here", "Begin")
	p.waitForQuestion()
	p.click("Menu", "Back to the menu", "Past duels")
	p.waitForText("Every duel that you play is kept here")
	p.expect("!Continue")
}

func TestAReviewLeadsBackToTheCostliestTurn(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for a whole review")
	}
	p := newPlayer(t, t.TempDir())
	p.Prefs.Animation = settings.Off
	p.startQuickDuel()
	p.waitForQuestion()
	p.playTurn("sw")
	p.playTurn("fw")
	p.waitUntil("turn 3", func() bool { return p.Board().IsPlanning() })
	p.typeText("pp")
	p.press(input.Enter)
	p.click("Surrender")
	p.waitForText("Review shows where the duel turned")
	p.click("Review")
	p.expect("Chance of winning", "1 Turn 3 cost", "Played: Surrenders", "You surrendered in turn 3.")
	for _, p.bounds = range windowSizes {
		p.step()
		p.checkFit(false)
	}
	p.clickAt(p.GUI.Find(widget.ID{Name: "watch"}).Rect.Centre())
	p.expect("Review of turn 3", "Surrenders.", "Better")
	p.press(input.Right)
	for _, p.bounds = range windowSizes {
		p.step()
		p.expect("Review of turn 3", "Surrenders.", "Better")
	}
	p.click("Review")
	p.waitForText("Played: Surrenders")
	p.clickAt(p.GUI.Find(widget.ID{Name: "retry"}).Rect.Centre())
	p.waitForQuestion()
	if p.view().Now().Turn != 3 || p.lastGestures(1) != "FW" || p.view().Being(2).Name != "Apprentice" {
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
	torn := filepath.Join(record.Dir(home), "torn.jsonl")
	_ = os.WriteFile(torn, []byte("{"), 0o600)
	_ = os.Chtimes(torn, time.Time{}, time.Now().Add(time.Hour)) // It is listed first.
	p := newPlayer(t, home)
	p.click("Past duels")
	p.waitForText("It is not the record of a duel")
	p.waitForText("Zoë W1")
	p.checkFit(true)
	p.press(input.Down)
	p.click("Export")
	p.waitForText("Exported")
	scripts, _ := filepath.Glob(filepath.Join(home, "scripts", "*.duel"))
	out, err := process.Command(t, append([]string{"referee"}, scripts...)...).CombinedOutput()
	if err != nil || !strings.Contains(string(out), "the duel") {
		t.Errorf("%v\n%s", err, out)
	}
	p.click("Done", "Replay")
	p.waitForText("Play from here")
	p.expect("!Past duels")
}

func (p *player) waitForRecord() {
	p.t.Helper()
	p.waitUntil("the record", func() bool { return p.Board().Review != nil && p.Board().Review.Open != nil })
}

func onlyRecord(t *testing.T, home string) *record.Record {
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
		p := newPlayer(t, home)
		p.Join(addr, netclient.Options{Name: "Ann"})
		p.waitForQuestion()
		p.playTurn("w-")
		p.waitUntil("the next turn", func() bool { return p.view().Now().Turn == turn })
		_ = p.Close()
		r := onlyRecord(t, home)
		finishedTurns := record.CountEvents[duel.TurnEnded](r.Entries)
		if !r.Header.Witnessed || r.Owner != 1 || r.Inputs != nil || finishedTurns != turn-1 {
			t.Fatalf("%+v", r)
		}
	}
	if transcript := process.Transcript(t, home); !strings.Contains(transcript, "only what Ann saw") {
		t.Error(transcript)
	}

	p := newPlayer(t, home)
	p.click("Past duels")
	p.waitForText("as you saw it")
	p.click("Replay")
	p.waitForText("Play from here")
	p.click("Play from here", "Review")
	p.expect("As Ann saw it", "!Take the seat", "!Chance of winning")
	p.Join(addr, netclient.Options{Name: "Ann"})
	p.waitForQuestion()
	p.click("Menu", "Resign…", "Resign")
	p.waitForRecord()
	p.typeText(" ") // The result waits for the stage.
	p.click("Review", "Replay")
	p.expect("Leave the table?")
	p.click("Leave")
	p.expect("Play from here")
	if r := onlyRecord(t, home); r.Header.Witnessed || !r.Over() || r.Owner != 1 || len(r.Inputs) < 4 {
		t.Errorf("%+v", r)
	}
}

func TestAHackfestDuelIsKeptAndReviewedAsItWasSeen(t *testing.T) {
	addr, _ := process.Serve(t, "--bot", "apprentice", "--turn-limit", "2")
	home := t.TempDir()
	p := newPlayer(t, home)
	p.Prefs.Animation = settings.Off
	p.Join(addr, netclient.Options{Name: "Ann", Hackfest: true})
	p.waitUntil("the review", func() bool {
		if p.Board() != nil && !p.view().Over {
			p.typeText("--")
			p.press(input.Enter)
		}
		return p.Board() != nil && p.view().Over
	})
	p.waitForRecord()
	p.click("Review")
	p.waitForText("Better")
	p.click("Try it again")
	if r := onlyRecord(t, home); !r.Header.Witnessed || !r.Over() || !p.shows("Chance of winning") {
		t.Errorf("%+v\n%s", r, p.screenText())
	}
}

func TestATableThatIsHostedHereKeepsItsDuelOnce(t *testing.T) {
	home := t.TempDir()
	addr, _ := process.ServeIn(t, home, "--bot", "apprentice")
	p := newPlayer(t, home)
	p.Join(addr, netclient.Options{Name: "Ann"})
	p.waitForQuestion()
	p.playTurn("w-")
	p.click("Menu", "Resign…", "Resign")
	p.waitForRecord()
	if r := onlyRecord(t, home); r.Header.Witnessed || !r.Over() {
		t.Errorf("%+v", r)
	}
}

// BenchmarkScrub goes from end to end of the largest sort of duel.
func BenchmarkScrub(b *testing.B) {
	set := func(cell string) string { return strings.Repeat(cell+" | ", 7) + cell + "\n" }
	p := newPlayerReplaying(b, "wizards A B C D E F G H\n"+strings.Repeat(set("SP")+set("DW L@nobody"), 100))
	for b.Loop() {
		p.press(input.End, input.Home)
	}
}

func TestASeatThatHasLapsedKeepsItsCopyBesideTheNext(t *testing.T) {
	home, addr := t.TempDir(), "127.0.0.1:0"
	for _, letters := range []string{"w-", "s-"} { // the second server knows nothing of the first one's duel
		var serving *exec.Cmd
		addr, serving = process.Serve(t, "--bot", "apprentice", "--listen", addr)
		p := newPlayer(t, home)
		p.Join(addr, netclient.Options{Name: "Ann"})
		p.waitForQuestion()
		p.playTurn(letters)
		p.waitUntil("the next turn", func() bool { return p.view().Now().Turn == 2 })
		_ = p.Close()
		process.Kill(serving)
	}
	if paths := process.Records(home); len(paths) != 2 {
		t.Errorf("there are %v", paths)
	}
}

func TestTheRematchOfABranchIsKeptLikeAnyDuel(t *testing.T) {
	p := newPlayerReplaying(t, invisibilityScript)
	p.Prefs.Animation = settings.Off
	p.press(input.End, input.Left)
	p.click("Play from here", "Begin")
	p.waitForQuestion()
	p.click("Menu", "Resign…", "Resign")
	p.waitForText("Defeat")
	p.click("Rematch")
	p.waitUntil("the rematch", func() bool { return p.Board().IsPlanning() })
	p.playTurn("w-")
	p.waitUntil("the next turn", func() bool { return p.view().Now().Turn == 2 })
	p.click("Menu", "Back to the menu")
	p.waitForText("Continue")
}

func TestAnUnfinishedDuelThatIsHostedHereIsListedOnce(t *testing.T) {
	p := newPlayer(t, t.TempDir())
	p.machine.Executable = process.Binary(t)
	loopback, _ := netaddr.Parse(":0")
	ticket, err := p.machine.Host(t.Context(), local.HostOptions{
		Listen:  loopback,
		Windows: []string{"Ann"},
		Terms:   duel.Terms{Seats: []duel.Place{{}, {Bot: "apprentice"}}},
	})
	if err != nil {
		t.Fatal(err)
	}
	p.TakeSeat(desktop.PlacementOf(ticket), func(ctx context.Context) (backend.TableConn, error) {
		return desktop.TakeSeat(ctx, p.machine, ticket)
	})
	p.waitForQuestion()
	p.playTurn("w-")
	p.waitUntil("the next turn", func() bool { return p.view().Now().Turn == 2 })
	p.click("Menu", "Back to the menu", "Leave", "Past duels")
	p.waitForText("as you saw it")
	if len(process.Records(p.machine.Home)) != 2 || !p.shows(" 1 duel ") {
		t.Error(p.screenText())
	}
	process.Eventually(t, "its server to stop", func() bool {
		return !server.TableStore(p.machine.Home).IsLocked(ticket.TableName)
	})
}
