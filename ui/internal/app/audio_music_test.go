package app_test

import (
	"testing"
	"time"

	"spellcast/internal/settings"
	"spellcast/internal/testutil/fixture"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
	"spellcast/ui/internal/app"
	"spellcast/ui/internal/input"
)

func TestMusicFollowsTheScreenAndHasItsOwnVolume(t *testing.T) {
	p := newPlayerWithoutAnimation(t, t.TempDir())
	p.Prefs.Volume = 0
	if state := p.AudioState(); state.Music != app.TitleMusic || state.MusicVolume != 0.3 {
		t.Errorf("at the title: %+v", state)
	}
	p.Prefs.Mute = true
	if state := p.AudioState(); state.MusicVolume != 0 {
		t.Errorf("muted: %+v", state)
	}
	p.Join(fixture.Duel("--", "-- PP").Serve(t), netclient.Options{Name: "Blue"})
	if music := p.AudioState().Music; music != app.TitleMusic {
		t.Errorf("while connecting, the music is %d", music)
	}
	p.waitForQuestion()
	if state := p.AudioState(); state.Music != app.DuelMusic || state.Danger != 0 {
		t.Errorf("in the duel: %+v", state)
	}
	p.playTurn("--")
	p.waitUntil("the result's music", func() bool { return p.AudioState().Music == app.ResultMusic })
}

func TestAWindowThatOpensIntoADuelHasNoMusicBeforeIt(t *testing.T) {
	p := newPlayerBeforeFirstFrame(t, t.TempDir())
	p.Join(fixture.Duel("--", "--").Serve(t), netclient.Options{Name: "Blue"})
	if music := p.AudioState().Music; music != app.NoMusic {
		t.Errorf("the music is %d", music)
	}
}

func TestDangerComesFromWoundsMonstersSicknessAndHands(t *testing.T) {
	for name, c := range map[string]struct {
		blue, red fixture.Sequence
		// wantShared is for a shared desktop, which ignores the hands but counts the danger to every wizard.
		want, wantShared float64
	}{
		"nothing":               {blue: "-- --", red: "-- --"},
		"a Missile":             {blue: "--", red: "S-"},
		"the player's own bolt": {blue: "D- F- F- D-", red: "--"},
		"a bolt in two turns":   {blue: "-- -- --", red: "D- F- F-", want: 0.3},
		"a bolt in one turn":    {blue: "-- -- -- --", red: "D- F- F- D-", want: 0.6},
		"two bolts have hit":    {blue: "-- -- -- -- -- --", red: "DD FF FF DD DD", want: 0.625, wantShared: 0.625},
		"an enemy's goblin":     {blue: "-- -- --", red: "S- F- W-", want: 2.0 / 14, wantShared: 2.0 / 14},
		"the player's goblin":   {blue: "S- F- W-", red: "--", wantShared: 2.0 / 14},
		"a disease":             {blue: "-- -- -- -- -- -- --", red: "D- S- F- F- F- CC", want: 0.7, wantShared: 0.7},
	} {
		t.Run(name, func(t *testing.T) {
			for isShared, want := range map[bool]float64{false: c.want, true: c.wantShared} {
				p := newPlayerAt(t, fixture.Duel(c.blue, c.red))
				p.Board().SharedDesktop = isShared
				if got := p.AudioState().Danger; got < want-0.001 || got > want+0.001 {
					t.Errorf("the danger is %.3f, want %.3f; shared desktop: %v", got, want, isShared)
				}
			}
		})
	}
}

func TestDangerIgnoresThePlanAndWaitsForTheAnimation(t *testing.T) {
	p := newPlayerAt(t, fixture.Duel("-- -- --", "D- F- F- D-"))
	p.Prefs.Animation = settings.Normal
	before := p.AudioState().Danger
	p.typeText("ws")
	p.press(input.Enter)
	now := p.GUI.Now
	process.Eventually(t, "the next turn", func() bool {
		p.Step(now, p.bounds, nil) // Time stands still, so the animation cannot end.
		if danger := p.AudioState().Danger; danger != before {
			t.Fatalf("the danger changes from %.2f to %.2f before the turn has been shown", before, danger)
		}
		return p.view().Now().Turn == 5
	})
	p.clockOffset = time.Minute
	p.step()
	if after := p.AudioState().Danger; after <= before {
		t.Errorf("the danger goes from %.2f to %.2f", before, after)
	}
}
