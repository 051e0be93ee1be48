package app_test

import (
	"image/color"
	"net"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/local"
	"spellcast/internal/net/server"
	"spellcast/internal/settings"
	"spellcast/internal/solo/profile"
	"spellcast/internal/testutil/process"
	"spellcast/ui/internal/backend/desktop"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// puppetTints returns the different tints in which the parts of a figure's puppet are drawn.
func (p *player) puppetTints(figure string) []color.NRGBA {
	var tints []color.NRGBA
	body := p.GUI.Theme.Art().Figure(figure).Parts.Sprite("body")
	for _, mark := range p.GUI.Marks {
		if mark.Kind == scene.Sprite && mark.Sprite == body && !slices.Contains(tints, mark.Colour) {
			tints = append(tints, mark.Colour)
		}
	}
	return tints
}

// expectPortraits checks that the screen shows the portrait of each of those figures.
func (p *player) expectPortraits(figures ...string) {
	p.t.Helper()
	for _, figure := range figures {
		portrait := p.GUI.Theme.Art().Figure(figure).Portrait
		if !slices.ContainsFunc(p.GUI.Marks, func(mark scene.Mark) bool { return mark.Sprite == portrait }) {
			p.t.Errorf("there is no portrait of the %s in:\n%s", figure, p.screenText())
		}
	}
}

func (p *player) expectStage(name string) {
	p.t.Helper()
	stage := p.GUI.Theme.Art().Stage(name)
	if !slices.ContainsFunc(p.GUI.Marks, func(mark scene.Mark) bool { return mark.Backdrop == stage }) {
		p.t.Errorf("the stage is not the %s", name)
	}
}

func (p *player) clickControl(name string, n int) {
	p.clickAt(p.GUI.Find(widget.ID{Name: name, N: n}).Rect.Centre())
}

func (p *player) wizardNames() []string {
	var names []string
	for _, wizard := range p.view().Wizards() {
		names = append(names, wizard.Name)
	}
	return names
}

func TestAQuickDuelShowsBothFiguresFromTheStageToTheReplay(t *testing.T) {
	home := t.TempDir()
	pick := func(stored *profile.Profile) { stored.Figure = "clockmaker" }
	store := desktop.New(&local.Machine{Home: home})
	store.LoadProfile()
	if _, err := store.UpdateProfile(pick); err != nil {
		t.Fatal(err)
	}
	p := newPlayerWithoutAnimation(t, home)
	p.click("Quick duel")
	p.press(input.Right)
	p.expect(bot.Opponents()[1].Description)
	p.press(input.Enter)
	p.waitForQuestion()
	if names := p.wizardNames(); !slices.Equal(names, []string{"Blue", "Druid"}) || len(p.puppetTints("druid")) != 1 {
		t.Fatalf("the wizards are %v", names)
	}
	p.expectPortraits("clockmaker", "druid")
	p.expectStage("glade")

	p.playTurn("pp")
	p.click("Surrender")
	p.waitForText("Defeat")
	p.expectPortraits("clockmaker", "druid")
	p.expectStage("glade")

	p.click("Main menu")
	p.Drop([]string{process.Record(t, home)})
	p.waitForText("Play from here")
	p.expectPortraits("clockmaker", "druid")
	p.expectStage("glade")

	p.click("Play from here")
	p.clickControl("level", 2)
	p.checkFit(true)
	p.click("Fencer", "Begin")
	p.waitForQuestion()
	if names := p.wizardNames(); !slices.Equal(names, []string{"Blue", "Fencer"}) {
		t.Errorf("after playing on, the wizards are %v", names)
	}
	p.expectPortraits("clockmaker", "fencer")
}

func TestEachSeatsOpponentIsRememberedAndTwinsDiffer(t *testing.T) {
	home := t.TempDir()
	p := newPlayerWithoutAnimation(t, home)
	p.bounds = scene.Rect{W: 900, H: 480}
	p.step()
	p.click("Quick duel", "7")
	p.checkFit(false)
	p.click("3")
	p.clickControl("seat", 3)
	p.clickControl("opponent", 0)
	if err := p.Close(); err != nil {
		t.Fatal(err)
	}

	p = newPlayerWithoutAnimation(t, home)
	p.click("Quick duel", "Begin")
	p.waitForQuestion()
	if names := p.wizardNames(); !slices.Equal(names, []string{"Blue", "Apprentice", "Druid", "Apprentice 2"}) {
		t.Errorf("the wizards are %v", names)
	}
	if tints := p.puppetTints("apprentice"); len(tints) != 2 || slices.Contains(tints, scene.White) {
		t.Errorf("the two apprentices have the tints %v", tints)
	}
}

func TestTheReleasedSettingsStillGiveEverySeatOneLevel(t *testing.T) {
	home := t.TempDir()
	text := "welcome = false\nlevel = 'Adept'\nopponents = 2\nteams = true\n"
	if err := os.WriteFile(filepath.Join(home, "settings.toml"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	p := newPlayer(t, home)
	p.Prefs.Animation = settings.Off
	p.click("Quick duel", "Begin")
	p.waitForQuestion()
	if names := p.wizardNames(); !slices.Equal(names, []string{"Blue", "Adept", "Adept 2"}) {
		t.Errorf("the wizards are %v", names)
	}
	if v := p.view(); v.Being(1).Team != v.Being(3).Team || v.Being(1).Team == v.Being(2).Team {
		t.Errorf("the teams are wrong: %+v", v.Wizards())
	}
}

func TestANewTableOffersOnlyTheOpponentsThatItsServerHas(t *testing.T) {
	bots := local.BotProvider
	bots.Public = []string{"apprentice", "adept", "archmage"}
	srv, err := server.New(server.Config{DefaultTerms: duel.Terms{Seats: make([]duel.Place, 2)}, Bots: bots})
	if err != nil {
		t.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	go srv.Serve(t.Context(), listener)

	p := newPlayerWithoutAnimation(t, t.TempDir())
	p.Prefs.Recent = []string{listener.Addr().String()}
	p.click("Join a duel", "See the tables")
	p.waitForText("There are no tables yet")
	p.click("New table", "Open seat")
	p.expect("Adept", "!Jester", "This server is an older one")
	p.click("Adept", "Open the table")
	p.waitForText("Choose your gestures")
	if names := p.wizardNames(); !slices.Equal(names, []string{"Blue", "Adept"}) {
		t.Errorf("the wizards are %v", names)
	}
}
