package app_test

import (
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/local"
	"spellcast/internal/net/server"
	"spellcast/internal/settings"
	"spellcast/internal/testutil/fixture"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
)

func TestATeamDuelAndItsRematchByKeyboardAlone(t *testing.T) {
	p := newPlayer(t, t.TempDir())
	p.Prefs.Animation = settings.Off
	p.press(input.Down, input.Down, input.Down, input.Enter, input.Tab)
	p.typeText("bell")
	for _, tabs := range []int{6, 6, 4} { // These lead to three other wizards, two teams and the grid of opponents.
		p.press(slices.Repeat([]input.Kind{input.Tab}, tabs)...)
		p.press(input.Enter)
	}
	p.waitForQuestion()
	p.expect("Bluebell", "Fencer", "Ally")

	// Pick a palm from each hand's selector, end the turn, and confirm the surrender.
	p.press(input.Tab, input.Enter, input.Down, input.Enter, input.Tab, input.Enter, input.Down, input.Enter)
	p.press(input.Enter, input.Tab, input.Enter)
	p.waitForText("Rematch")
	p.press(input.Tab, input.Enter)
	p.waitForText("Choose your gestures")
	p.expect("Turn 1 ", "Fencer")

	p.press(input.Escape, input.Enter, input.Up, input.Up, input.Enter)
	p.expect("Resign?")
	p.press(input.Tab, input.Tab, input.Enter)
	p.waitForText("Rematch")
	p.press(input.BackTab, input.Enter)
	p.expect("Begin the campaign")
}

func TestANameInUseCanBeChanged(t *testing.T) {
	for _, hackfest := range []bool{false, true} {
		addr, p := startServer(t, 0), newPlayer(t, t.TempDir())
		rival, err := netclient.Dial(t.Context(), addr, netclient.Options{Name: "ann"})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(rival.Close)
		<-rival.Updates()
		p.Join(addr, netclient.Options{Name: "Ann", Hackfest: hackfest})
		p.waitForText("That name is in use at this table.")
		p.typeText(" II")
		p.press(input.Enter)
		p.waitForQuestion()
		p.expect("Ann II")
	}
}

func TestAServerThatFailsLeadsBackToTheMenu(t *testing.T) {
	t.Run("refuses", func(t *testing.T) {
		l, _ := net.Listen("tcp", "127.0.0.1:0")
		_ = l.Close()
		p := newPlayer(t, t.TempDir())
		p.Join(l.Addr().String(), netclient.Options{Name: "Blue"})
		p.waitForText("Cannot reach")
		p.click("Back to the menu")
		p.expect("Begin the campaign", "!Cannot reach")
	})
	t.Run("talks nonsense", func(t *testing.T) {
		l, _ := net.Listen("tcp", "127.0.0.1:0")
		defer func() { _ = l.Close() }()
		p := newPlayer(t, t.TempDir())
		p.Join(l.Addr().String(), netclient.Options{Name: "Blue"})
		conn, _ := l.Accept()
		defer func() { _ = conn.Close() }()
		_, _ = conn.Write([]byte{0xde, 0xad, 0xbe, 0xef, 0, 0, 0, 1})
		p.waitForText("The server is talking nonsense")
	})
	t.Run("vanishes", func(t *testing.T) {
		terms := duel.Terms{Seats: []duel.Place{{}, {Bot: "apprentice"}}}
		s, _ := server.New(server.Config{DefaultTerms: terms, Bots: local.BotProvider})
		l, _ := net.Listen("tcp", "127.0.0.1:0")
		go s.Serve(t.Context(), l)
		p := newPlayer(t, t.TempDir())
		p.Join(l.Addr().String(), netclient.Options{Name: "Blue", Hackfest: true})
		p.waitForQuestion()
		s.Close()
		p.waitForText("The connection to the server was lost.")
		p.press(input.Enter)
		p.expect("Begin the campaign")
	})
}

func TestSettingsPersistAndADamagedFileIsExplained(t *testing.T) {
	home := t.TempDir()
	p := newPlayer(t, home)
	p.click("Settings", "150%", "Off")
	p.press(input.Fullscreen)
	if err := p.Close(); err != nil {
		t.Fatal(err)
	}
	if got := newPlayer(t, home).Prefs; got.Scale != 150 || got.Animation != settings.Off || !got.Fullscreen {
		t.Errorf("got %+v", got)
	}
	if err := os.WriteFile(filepath.Join(home, "settings.toml"), []byte("scale = big"), 0o600); err != nil {
		t.Fatal(err)
	}
	newPlayer(t, home).expect("settings.toml is damaged", "set aside")
}

func TestTheSpellbook(t *testing.T) {
	p := newPlayerAt(t, fixture.Duel("F- S-", ""))
	p.typeText("b")
	p.expect("Amnesia")
	p.click("Final gestures")
	p.expect("Quick Lightning", "!Amnesia")
	wantBySearch := map[string]string{
		"BOLT":    "Lightning Bolt",
		"p-w-p-f": "Finger of Death",
		"corpse":  "Raise Dead",
		"zz":      "No spell matches",
	}
	for search, want := range wantBySearch {
		p.typeText(search)
		p.expect(want)
		p.press(slices.Repeat([]input.Kind{input.Backspace}, len(search))...)
	}
	p.typeText("fireb")
	p.expect("5 heat damage", "Stopped by: Counter-spell", "Pin left 2/5", "Pin right 0/5")
	p.press(input.Left, input.Escape)
	p.mouse(p.slotCentre(duel.Left))
	p.expect("Pinned to this hand. Next: Snap.")
}

func TestPointingExplains(t *testing.T) {
	p := newPlayerAt(t, fixture.Duel("W- W- P- -- -- -- --", "P- W- P- F- S- S- S-"))
	p.expect("Finger of Death this turn")
	history := p.layout().Lanes[0]
	p.mouse(history.Tile(duel.Left, 7).Centre())
	p.expect("Red's left hand can finish", "Shield cast in turn 1")
	p.expect("Stopped by: Magic Mirror", "!Missile this turn Summon")
	lit := history.Tile(duel.Left, 7).Union(history.Tile(duel.Left, 1)).Inset(-3, -3)
	if !slices.ContainsFunc(p.GUI.Marks, func(m scene.Mark) bool { return m.Rect == lit }) {
		t.Error("the seven gestures are not lit")
	}
	p.mouse(p.findText("Protection"))
	p.expect("A shield in this turn and the next three.")

	// The keyboard reaches the same popup: past two slots and three buttons, to the first history.
	p.press(slices.Repeat([]input.Kind{input.Tab}, 6)...)
	p.expect("Red's left hand can finish")

	fog := newPlayerAt(t, fixture.Duel("-- -- -- -- -- --", "P- P- WW SS"))
	fog.expect("maybe ", "Invisible · 1 turn")
	fog.mouse(fog.findText("Invisible · 1 turn"))
	fog.expect("Invisible until the end of turn 7.")
}

func TestTheLogStaysPutWhileYouReadBack(t *testing.T) {
	p := newPlayerAt(t, fixture.Duel(fixture.Sequence(strings.Repeat("P- ", 30)), "S- D- D- F- W- S- D- D- F- P- W-"))
	p.press(input.PageUp, input.PageUp)
	inLog := func() []scene.Mark {
		isOutside := func(m scene.Mark) bool { return !p.layout().Log.Contains(m.Rect.Centre()) }
		return slices.DeleteFunc(p.textMarks(), isOutside)
	}
	before := inLog()
	p.playTurn("p-")
	if p.view().Now().Turn != 32 || !slices.Equal(before, inLog()) {
		t.Errorf("the log has moved by turn %d", p.view().Now().Turn)
	}
}

func TestATurnPlaysOutWithoutHoldingThePlayerUp(t *testing.T) {
	// The longest kind of turn: a mirrored spell among several, then monsters, then deaths.
	position := func() fixture.Position {
		return fixture.Duel("S- F- W- D- F- F- DS", "S- F- W- -- -- -- CC WW", "-- -- -- -- -- -- -- KP")
	}
	maxDurations := map[settings.Animation]time.Duration{
		settings.Normal: 4 * time.Second,
		settings.Fast:   2 * time.Second,
		settings.Off:    0,
	}
	for animation, maxDuration := range maxDurations {
		p := newPlayerAt(t, position())
		p.Prefs.Animation = animation
		p.typeText("dd")
		p.press(input.Enter)

		// The app's clock stands still while the turn arrives, and then goes frame by frame.
		now := p.GUI.Now
		process.Eventually(t, "the next turn", func() bool {
			p.Step(now, p.bounds, nil)
			return p.view().Now().Turn == 9 && p.Board().IsPlanning()
		})
		p.Step(now, p.bounds, []input.Event{{Kind: input.Char, Char: 'k', Key: 'K'}})
		p.expect("Stab at")
		var took time.Duration
		for ; p.Step(now.Add(took), p.bounds, nil); took += 10 * time.Millisecond {
			continue
		}
		if took > maxDuration+250*time.Millisecond || took < maxDuration/2 {
			t.Errorf("at %s speed it takes %v", animation, took)
		}
	}

	p := newPlayerAt(t, position())
	p.Prefs.Animation = settings.Normal
	p.playTurn("dd")
	p.typeText(" ")
	p.clockOffset = 250 * time.Millisecond // for the beings to glide to their places
	p.step()
	if p.GUI.IsRebuildDue() {
		t.Error("Space does not skip")
	}
}

func TestSettingsHasMusicVolumeAndReducedMotion(t *testing.T) {
	home := t.TempDir()
	p := newPlayer(t, home)
	p.bounds = windowSizes[0]
	p.step()
	volume := p.Prefs.Volume
	p.click("Settings", "50%", "Reduced", "Done")
	if err := p.Close(); err != nil {
		t.Fatal(err)
	}
	if prefs := newPlayer(t, home).Prefs; prefs.MusicVolume != 50 || !prefs.ReducedMotion || prefs.Volume != volume {
		t.Errorf("the saved settings are %+v", prefs)
	}
}
