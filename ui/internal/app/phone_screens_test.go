package app_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/settings"
	"spellcast/internal/solo/campaign"
	"spellcast/internal/solo/profile"
	"spellcast/internal/solo/puzzle"
	"spellcast/internal/testutil/fixture"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

func newPhonePlayer(t *testing.T, home string, size scene.Rect) *player {
	t.Helper()
	p := newPlayer(t, home)
	p.usePhone(size)
	return p
}

// expectNoKeyboard fails if a text field has the focus, which would raise the on-screen keyboard.
func (p *player) expectNoKeyboard() {
	p.t.Helper()
	if p.GUI.IsEditing() {
		p.t.Errorf("a text field has the focus in:\n%s", p.screenText())
	}
}

// tapField taps on a text field, and fails unless it is then edited in the upper half of the window, clear of the
// on-screen keyboard.
func (p *player) tapField(name string) {
	p.t.Helper()
	p.tapControl(name, 0)
	if field, r := p.GUI.EditedField(); field == nil || field.ID.Name != name || r.Bottom() > p.bounds.H/2 {
		p.t.Errorf("after a tap on %q, the edited field is %v, at %v", name, field, r)
	}
}

func TestANoticeFitsAPhone(t *testing.T) {
	onPhones(t, func(t *testing.T, size scene.Rect) {
		home := t.TempDir()
		writeFile(t, filepath.Join(home, "settings.toml"), "scale = 9000")
		p := newPhonePlayer(t, home, size)
		p.expect("Your settings")
		p.checkPhoneScreen("notice")
		p.tap("Go on")
		p.expect("!Your settings")
	})
}

func TestTheTitleAndTheWelcomeOnAPhone(t *testing.T) {
	onPhones(t, func(t *testing.T, size scene.Rect) {
		p := newPhonePlayer(t, t.TempDir(), size)
		p.checkPhoneScreen("title")
		p.Prefs.Welcome = true
		p.StartAtMenu()
		p.step()
		p.expectNoKeyboard()
		p.checkPhoneScreen("welcome")
		p.tapField("name")
		p.step(input.Event{Kind: input.Edited, Text: "Ann"})
		p.tap("Not now")
		if p.Prefs.Name != "Ann" {
			t.Errorf("the name is %q", p.Prefs.Name)
		}
		newPhonePlayer(t, homeWithProfile(t, fillProfile), size).checkPhoneScreen("title of a veteran")
	})
}

func TestAQuickDuelIsSetUpOnAPhone(t *testing.T) {
	onPhones(t, func(t *testing.T, size scene.Rect) {
		p := newPhonePlayer(t, t.TempDir(), size)
		p.tap("Quick duel")
		p.checkPhoneScreen("set-up")
		p.tapField("name")
		for i := range len(campaign.Stops()) + 1 {
			p.tapControl("opponent", i)
			p.checkPhoneFit("an opponent's card", nil)
		}
		p.tap("7", "Two teams")
		p.checkPhoneScreen("set-up for eight")
		p.tap("2")
		p.tapControl("seat", 1)
		p.tap("Druid")
		p.tapControl("seat", 2)
		p.tap("Witch", "Customise", "Warlocks", "None")
		p.expect("Allow at least one spell")
		p.checkPhoneScreen("rules")
		p.tap("All", "Summon Troll", "+5", "Done", "Begin")
		p.waitUntil("the duel", func() bool { return p.Board() != nil && len(p.view().Wizards()) == 3 })

		seats, options := p.Board().Table().Seats, rulesets.Of(p.view()).Options()
		if seats[1].Name != "Druid" || seats[2].Name != "Witch" || seats[2].Team != seats[0].Team {
			t.Errorf("the seats are %+v", seats)
		}
		if !options.Warlocks || options.HP != 20 || !options.Banned.Has(duel.SummonTroll) {
			t.Errorf("the rules are %q", options.Name())
		}
	})
}

func TestTheSettingsAndTheLessonsOnAPhone(t *testing.T) {
	onPhones(t, func(t *testing.T, size scene.Rect) {
		p := newPhonePlayer(t, t.TempDir(), size)
		p.tap("Settings")
		p.waitForText("High contrast")
		p.checkPhoneScreen("settings")
		p.tap("Reduced")
		p.expect("!Space", "!"+input.FullscreenKeys)
		p.tap("Parchment")
		p.waitUntil("both changes", func() bool { return p.Prefs.ReducedMotion && p.Prefs.Theme == "parchment" })

		p = newPhonePlayer(t, t.TempDir(), size)
		p.Prefs.Lessons = []string{"missile"}
		p.tap("Tutorial")
		p.checkPhoneScreen("lessons")
		p.tapControl("lesson", 8)
		p.waitUntil("the lesson", func() bool { return p.Board() != nil })
	})
}

func TestTheCampaignOnAPhone(t *testing.T) {
	onPhones(t, func(t *testing.T, size scene.Rect) {
		p := newPhonePlayer(t, homeWithProfile(t, beatStops(5)), size)
		p.tap("Campaign")
		p.checkPhoneScreen("map")
		p.tapControl("stop", 11)
		p.expect("Skip ahead", "!to try it")
		p.checkPhoneScreen("closed card")
		p.press(input.Escape)
		p.expect("12 of 12")

		p = newPhonePlayer(t, homeWithProfile(t, beatStops(len(campaign.Stops()))), size)
		p.tap("Campaign")
		p.checkPhoneScreen("won map")
		for _, stop := range campaign.Stops() {
			p.tapControl("stop", stop.Index)
			p.expect("The "+stop.Opponent.Name, "Tap one to try it")
			p.checkPhoneScreen("card of " + stop.ID())
			p.tap("Map")
		}
		p.tap("Details")
		p.tapControl("challenge", 0)
		p.waitUntil("the challenge", func() bool { return p.Board() != nil })
	})
}

func TestTheProfileOnAPhone(t *testing.T) {
	onPhones(t, func(t *testing.T, size scene.Rect) {
		for name, change := range map[string]profile.Change{"new": beatStops(0), "full": fillProfile} {
			p := newPhonePlayer(t, homeWithProfile(t, change), size)
			p.tapControl("Profile", 0)
			for _, tab := range []string{"Opponents", "Achievements", "You"} {
				p.tap(tab)
				p.checkPhoneScreen(name + " profile " + tab)
			}
			p.tapField("name")
			p.tapControl("figure", 3)
			p.tap("Done")
			if stored := p.closeAndReadProfile(); stored.Figure != "fencer" {
				t.Errorf("the figure is %q", stored.Figure)
			}
		}
	})
}

func TestThePuzzlesOnAPhone(t *testing.T) {
	onPhones(t, func(t *testing.T, size scene.Rect) {
		p := newPhonePlayer(t, t.TempDir(), size)
		p.tap("Puzzles")
		p.checkPhoneScreen("daily puzzle")
		p.tap("Themes")
		p.checkPhoneScreen("puzzle themes")
		p.tap("Direct hits")
		p.checkPhoneScreen("puzzles of a theme")
		p.tap("Show all")
		p.tapControl("puzzle "+puzzle.All()[len(puzzle.All())-1].ID, 0)
		p.waitUntil("the puzzle", func() bool { return p.Board() != nil })
	})
}

func TestPastDuelsOnAPhone(t *testing.T) {
	onPhones(t, func(t *testing.T, size scene.Rect) {
		p := newPhonePlayer(t, t.TempDir(), size)
		p.tap("Past duels")
		p.waitForText("Every duel that you play")
		p.checkPhoneScreen("no past duels")

		p = newPhonePlayer(t, newHistory(t, 12), size)
		p.tap("Past duels")
		p.waitForText("12 duels  ·")
		p.expectNoKeyboard()
		p.checkPhoneScreen("past duels")
		p.tapControl("duel", 11)
		p.checkPhoneScreen("past duel")
		p.tap("Delete")
		p.checkPhoneScreen("deleting")
		p.tap("Delete")
		p.waitForText("11 duels")

		p.tap("Any result", "Won")
		p.tapField("search")
		p.step(input.Event{Kind: input.Edited, Text: "archmage"})
		p.expect("1 of 11 duels")
		p.checkPhoneScreen("filtered duels")
		p.tap("Show all")
		p.tapControl("duel", 0)
		p.tap("Replay")
		p.waitUntil("the replay", func() bool { return p.Board() != nil })
	})
}

func TestAReviewOnAPhone(t *testing.T) {
	onPhones(t, func(t *testing.T, size scene.Rect) {
		p := newPlayerWithoutAnimation(t, t.TempDir())
		p.openReviewOf("wizards Ann Bob\nrules hp=2\nW- | --\nF- | --\n-- | --\nPP | --\n")
		p.usePhone(size)
		p.checkPhoneFit("running review", nil)
		p.waitForText("In turn 3 there was a forced win")
		p.waitUntil("the end of the analysis", func() bool { return !p.shows("is going through") })
		p.checkPhoneScreen("review")
		p.tapControl("watch", 0)
		p.expect("Review of turn 3")
	})
}

func TestPlayingOnOnAPhone(t *testing.T) {
	onPhones(t, func(t *testing.T, size scene.Rect) {
		p := newPlayerReplaying(t, "wizards Ann Bob Cat Dan Eve Fay Gus Wilhelmina_Featherstoneh\n"+
			"--"+strings.Repeat(" | --", 7))
		p.click("Play from here")
		p.usePhone(size)
		p.checkPhoneScreen("play on", "Wilhelmina")
		p.tapControl("level", 8)
		p.checkPhoneScreen("opponents' menu")
		p.tap("Druid", "Begin")
		p.waitUntil("the new duel", func() bool {
			return p.Board() != nil && len(p.Board().Table().Seats) == 8 && p.Board().Table().Seats[7].Bot == "druid"
		})
	})
}

func TestTheHelpOnAPhoneExplainsTouch(t *testing.T) {
	onPhones(t, func(t *testing.T, size scene.Rect) {
		p := newPlayerAt(t, fixture.Duel("--", "--"))
		p.typeText("?")
		p.usePhone(size)
		p.expect("Press and hold", "!Backspace")
		p.checkPhoneScreen("touch help")
		p.GUI.SetTouch(false)
		p.Refresh()
		p.step()
		p.expect("Backspace")
		p.checkPhoneFit("key help", nil)
	})
}

func TestTheSpellbookOnAPhone(t *testing.T) {
	onPhones(t, func(t *testing.T, size scene.Rect) {
		p := newPhonePlayer(t, t.TempDir(), size)
		p.tap("Spellbook")
		p.expectNoKeyboard()
		p.checkPhoneScreen("spellbook")
		p.tap("Classic rules", "Warlocks", "All spells", "Summons")
		p.expect("Summon Ice Elemental", "!Amnesia")
		p.checkPhoneScreen("summons")
		p.tapField("search")
		p.step(input.Event{Kind: input.Edited, Text: "finger"})
		p.expect("!Amnesia")
		p.tap("Finger of Death")
		p.expect("Stopped by")
		p.checkPhoneScreen("spell")
		p.tap("Back")
		p.expect("finger", "!Stopped by")
	})
}

func TestEverySpellsPageFitsTheSmallestPhone(t *testing.T) {
	p := newPhonePlayer(t, t.TempDir(), scene.Rect{W: 360, H: 640})
	p.Prefs.Animation = settings.Normal // The page then also has a button that plays the demo again.
	p.tap("Spellbook")
	var names []string
	for spell := range spells.Classic.All {
		names = append(names, spells.Name(spell))
	}
	slices.Sort(names)
	for _, name := range names {
		p.tap(name)
		p.expect("Play again")
		p.checkPhoneFit(name, nil)
		if small := p.GUI.SmallTargets(); len(small) > 0 {
			t.Errorf("%s: these controls are too small for a finger: %v", name, small)
		}
		p.tap("Back")
	}
}

func TestASpellIsPinnedOnAPhone(t *testing.T) {
	onPhones(t, func(t *testing.T, size scene.Rect) {
		p := newPlayerAt(t, fixture.Duel("SD FW WS", "PW SW FP"))
		p.typeText("b")
		p.usePhone(size)
		p.tap("Amnesia", "Pin right")
		p.expect("Pinned", "Pin left")
		p.checkPhoneScreen("spell in a duel")
		p.tap("Back")
		p.checkPhoneScreen("spellbook in a duel")
	})
}

func TestTabScrollsThroughASheet(t *testing.T) {
	p := newPlayer(t, t.TempDir())
	p.bounds = scene.Rect{W: 360, H: 640}
	p.step()
	p.click("Settings")
	p.expect("!Reduced motion")
	for range 50 {
		p.press(input.Tab)
		if p.GUI.HasFocus(widget.ID{Name: "motion", N: 1}) {
			p.typeText(" ")
		}
	}
	if !p.Prefs.ReducedMotion {
		t.Error("Tab does not reach the last setting")
	}
}

func TestAPhonesSettingsStayInPlaceWhileTheThemesLoad(t *testing.T) {
	p := newPhonePlayer(t, t.TempDir(), scene.Rect{W: 390, H: 844})
	p.tap("Settings")
	p.expect("!High contrast")
	before := p.GUI.Find(widget.ID{Name: "mute", N: 1}).Rect
	p.waitForText("High contrast")
	if after := p.GUI.Find(widget.ID{Name: "mute", N: 1}).Rect; after != before {
		t.Errorf("Mute has moved from %v to %v", before, after)
	}
}

func TestAToastFitsAPhone(t *testing.T) {
	onPhones(t, func(t *testing.T, size scene.Rect) {
		p := newPhonePlayer(t, t.TempDir(), size)
		p.Drop([]string{filepath.Join(t.TempDir(), "missing-theme.zip")})
		p.waitUntil("a toast", func() bool { return len(p.topMarks()) < len(p.GUI.Marks) })
		p.checkPhoneFit("toast", nil)
		if marks := p.topMarks(); !strings.HasSuffix(marks[len(marks)-1].Text, ".") {
			t.Errorf("the toast ends in the middle of a sentence: %s", p.screenText())
		}
	})
}

func TestTheTitleOffersSeveralUnfinishedDuelsOnAPhone(t *testing.T) {
	home := t.TempDir()
	for range 2 {
		p := newPlayerWithoutAnimation(t, home)
		p.startQuickDuel()
		p.waitForQuestion()
		p.playTurn("sw")
		if err := p.Close(); err != nil {
			t.Fatal(err)
		}
	}
	onPhones(t, func(t *testing.T, size scene.Rect) {
		p := newPhonePlayer(t, home, size)
		p.waitForText("(and 1 other duel)")
		p.checkPhoneScreen("title with duels to continue")
		p.tap("Continue")
		p.expect("Unfinished duels")
		p.checkPhoneScreen("unfinished duels")
	})
}
