package main

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"spellcast/duel"
	"spellcast/internal/testutil/fixture"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
	"spellcast/ui/internal/scene"
)

// A scenario starts the program, leads it through some screens and pictures each of them.
type scenario struct {
	name string
	play func(*run)
}

// noAnimation is a settings file under which every turn is shown at once.
const noAnimation = `animation = "off"`

// noIdleMotion is a settings file under which turns play out, but the window is still in between.
const noIdleMotion = "reduced-motion = true"

// allScenarios lists the scenarios. To picture a new screen, add a step to one of them or add a scenario here.
func allScenarios() []scenario {
	var all []scenario
	atSizes := func(sizes []windowSize, name string, play func(*run, windowSize)) {
		for _, size := range sizes {
			all = append(all, scenario{name: name + "/" + size.name, play: func(r *run) { play(r, size) }})
		}
	}
	atEverySize := func(name string, play func(*run, windowSize)) {
		atSizes(slices.Concat(allSizes, phoneSizes), name, play)
	}
	atEverySize("menus", pictureMenus)
	atSizes(phoneSizes, "portrait-menus", picturePortraitMenus)
	atEverySize("campaign", pictureCampaign)
	atEverySize("campaign-victory", pictureCampaignVictory)
	atEverySize("profile", pictureProfile)
	atEverySize("puzzles", picturePuzzles)
	atEverySize("lobby", pictureChangingLobby)
	atSizes(allSizes, "rules", pictureRulesChoice)
	atEverySize("rules-lobby", pictureRulesInLobby)
	atEverySize("duel-2", func(r *run, size windowSize) { pictureDuel(r, size, twoWizards()) })
	atEverySize("duel-4", func(r *run, size windowSize) { pictureDuel(r, size, fourWizards()) })
	atEverySize("duel-8", func(r *run, size windowSize) { pictureDuel(r, size, eightWizards()) })
	atEverySize("fallen-4", func(r *run, size windowSize) { pictureFallen(r, size, 4) })
	atEverySize("fallen-8", func(r *run, size windowSize) { pictureFallen(r, size, 8) })
	atEverySize("forecast", pictureForecast)
	atEverySize("forecast-haste", pictureHastedEnemy)
	atEverySize("hint-2", func(r *run, size windowSize) { pictureHint(r, size, 2) })
	atEverySize("hint-8", func(r *run, size windowSize) { pictureHint(r, size, 8) })
	atEverySize("hint-crowd", pictureCrowdedHint)
	atEverySize("mid-turn", pictureMidTurn)
	atEverySize("paralysis", pictureParalysis)
	atEverySize("orders-charm", pictureCharmingNewMonster)
	atEverySize("orders-full", pictureManyOrders)
	atEverySize("orders-bound", pictureBoundWizard)
	atEverySize("rules-book", pictureWarlocksSpellbook)
	atEverySize("rules-house", pictureHouseRules)
	atEverySize("rules-unseen", pictureUnseenKiller)
	atEverySize("rules-haste", pictureHasteTurn)
	atEverySize("anti-spell", pictureBrokenHistory)
	atEverySize("review-2", func(r *run, size windowSize) { pictureReviewAdvice(r, size, "goblins", goblinDuel) })
	atEverySize("review-8", func(r *run, size windowSize) { pictureReviewAdvice(r, size, "mob", mobDuel) })
	atEverySize("review-orders", func(r *run, size windowSize) { pictureReviewAdvice(r, size, "ordered", orderedDuel) })
	atEverySize("hint-orders", pictureHintWithOrders)
	atEverySize("lessons", pictureLessons)
	atEverySize("warlocks-lesson", pictureWarlocksLesson)
	atSizes(allSizes, "past", picturePastDuels)
	atSizes(phoneSizes, "past", picturePortraitPastDuels)
	atEverySize("ending", pictureEnding)
	atEverySize("fog", pictureUnseenGestures)
	atEverySize("network", pictureNetworkDuel)
	atEverySize("room-2", pictureRoom)
	atEverySize("room-8", pictureCrowdedRoom)
	atEverySize("link", pictureLink)
	atEverySize("club-entrance", pictureClubEntrance)
	atEverySize("club-hall", pictureClubHall)
	atEverySize("club-dialogs", pictureClubDialogs)
	atEverySize("club-duel", pictureClubDuel)
	for _, turn := range spellTurns {
		all = append(all, scenario{name: "spell/" + turn.name, play: turn.picture})
	}
	return all
}

// pictureMenus goes through the title screen and its dialogs. The bad setting brings up a notice first.
func pictureMenus(r *run, size windowSize) {
	addr, _ := process.Serve(r, "--seats", "5", "--bot", "apprentice")
	c := launch(r, size, "menu", noIdleMotion+"\nscale = 9000").take("notice").keys("Return").take("title")
	c.keys(onTitle("Quick duel")).take("set-up").keys("Escape b").take("spellbook")
	c.keys("Escape" + onTitle("Settings")).take("settings")
	c.keys("Escape" + onTitle("Host")).take("host")
	c.keys(tabs(7) + "space Tab Tab Tab Tab space").take("host-eight")
	c.keys("Escape Escape" + onTitle("Join") + "colon x Return").take("join").keys("BackSpace BackSpace")
	c.Do("type " + addr)
	c.keys("Return").take("waiting").keys("Escape")
	for _, name := range fixture.LongNames[:6] {
		process.Start(r, process.Command(r, "bot", addr, "--name", name))
	}
	// Keys are lost while the bots keep the machine busy with starting and duelling.
	process.Eventually(r, "the bots to be seated", func() bool {
		lobby, err := netclient.List(r.Context(), addr, "")
		return err == nil && len(lobby.Tables) > 0 && lobby.Tables[0].ID > 1
	})
	c.Do("sleep 2")
	c.keys(onTitle("Join") + tabs(6) + "Return").take("lobby").keys("Return").take("new-table")
	c.keys("Escape Escape Escape" + onTitle("Host") + tabs(24) + "space").takePages("host-link")
	c.keys("Tab Return sleep 1").take("hosting").keys("Escape")
}

// pictureChangingLobby pictures the lobby of a server with a password, after one table has gone and another has come.
func pictureChangingLobby(r *run, size windowSize) {
	const password = "frogs"
	addr, _ := process.Serve(r, "--password", password)
	makeTable := func(name string) *netclient.Client {
		terms := &duel.Terms{Seats: make([]duel.Place, 2)}
		client, err := netclient.Dial(r.Context(), addr, netclient.Options{Name: name, Password: password, Make: terms})
		if err != nil {
			r.Fatal(err)
		}
		r.Cleanup(client.Close)
		<-client.Updates()
		return client
	}
	var newest *netclient.Client
	for _, name := range fixture.LongNames[:6] {
		newest = makeTable(name)
	}
	c := launch(r, size, "lobby", noIdleMotion+"\nwelcome = false").keys(onTitle("Join"))
	c.Do("type " + addr)
	c.keys("Tab Tab").Do("type " + password)
	c.keys(tabs(3) + "Return sleep 1")
	newest.Close()
	makeTable("Latecomer")
	c.Do("sleep 3")
	c.take("changed").keys("Return").take("new-table")
}

func twoWizards() fixture.Position {
	return fixture.Duel("SD FW WS WD PW SW DF", "PW SW FP WW DF FP FS")
}

func fourWizards() fixture.Position {
	position := fixture.Crowd([]string{"Blue", "Красная", "緑の魔法使い", "Αθηνά"}, 4, 26)
	position.Setup.Seats[0].Team = 1
	position.Setup.Seats[2].Team = 1
	return position
}

func eightWizards() fixture.Position { return fixture.Crowd(fixture.LongNames, 20, 200) }

// pictureDuel pictures the board in a prepared position, with each of its popups.
func pictureDuel(r *run, size windowSize, position fixture.Position) {
	wizards := len(position.Players)
	layout := size.layout(wizards)
	own, enemy := layout.Lanes[len(layout.Lanes)-1], layout.Lanes[0]
	c := launch(r, size, fmt.Sprint(wizards), noAnimation, "join", position.Serve(r)).keys("d")
	c.pointAt(own.Tile(duel.Right, 0).Centre()).Do("mousedown 1 sleep 0.3 mousemove_relative -- 150 -150")
	c.take("selector").keys("p").Do("mouseup 1")
	c.pointAway().take("duel")
	c.pointAt(enemy.Tile(duel.Right, 1).Centre()).take("hover")
	c.pointAt(enemy.Prospects.Centre().Add(0, -enemy.Prospects.H/4)).take("spell")
	field := layout.PlanBar.Centre().Add(-layout.PlanBar.W/20, 0)
	if layout.IsPortrait {
		field = own.Prospects.Centre().Add(0, own.Prospects.H/4)
	}
	c.pointAt(field).Do("click 1")
	c.take("aim").keys("Escape").pointAway().keys("b Down Down Left").take("spellbook")
	c.keys("Escape question").take("keys").keys("Escape l c k").take("warning")
	c.keys("l p p Return").take("surrender")
}

// pictureFallen pictures a duel in which the third wizard is dead, with his lane collapsed and expanded, and the
// Chronicle's drawer.
func pictureFallen(r *run, size windowSize, wizards int) {
	sequences := slices.Repeat([]fixture.Sequence{"PS SD FW WS FD SF SF DP"}, wizards)
	sequences[1] = "P- W- P- F- S- S- SF DS"
	sequences[2] = "-- -- -- -- -- -- WF WF"
	if wizards > 4 {
		sequences[5] = "PP"
	}
	c := launch(r, size, fmt.Sprint("fallen-", wizards), noAnimation, "join", fixture.Duel(sequences...).Serve(r))
	c.take("collapsed").keys("l").take("drawer").keys("l")
	if tabs := size.layout(wizards).Tabs; !tabs.Empty() {
		c.pointAt(tabs.Column(1, wizards-1, 0).Centre()).Do("click 1")
		c.pointAway().take("expanded")
	} else if wizards == 4 {
		strip := size.layout(wizards).Lanes[1].Rect
		c.pointAt(scene.Point{X: strip.Centre().X, Y: strip.Y + 16}).Do("click 1")
		c.pointAway().take("expanded")
	}
}

// pictureHastedEnemy pictures the threats and the forecast under the Warlocks rules, against an enemy who has an ogre
// and a haste turn to come.
func pictureHastedEnemy(r *run, size windowSize) {
	position := fixture.DuelBy(r, warlocksRules, "-- -- -- P- P- W- W-", "P- WP PS WF WW CC -F -S -S")
	c := launch(r, size, "forecast-haste", noAnimation, "join", position.Serve(r)).take("planning")
	threats := size.layout(2).Lanes[0].Prospects
	c.pointAt(threats.Centre().Add(0, threats.H/6)).take("answer")
}

// pictureForecast pictures a forecast with its blows, and then the board in the middle of that turn.
func pictureForecast(r *run, size windowSize) {
	position := fixture.Duel("-- -- -- -- FW SW", "P- S- F- W- -W SF")
	c := launch(r, size, "forecast", noIdleMotion, "join", position.Serve(r)).take("planning")
	c.keys("s p Return sleep 1")
	c.Save(c.path("playing"), c.Picture(c.window))
}

func pictureHint(r *run, size windowSize, wizards int) {
	args := append([]string{"play", "--seed", "1"}, slices.Repeat([]string{"--bot=adept"}, wizards-1)...)
	c := launch(r, size, fmt.Sprint(wizards), noAnimation, args...)
	c.keys("s w Return sleep 1").keys("f w Return sleep 1").keys("h sleep 2").take("hint")
}

func pictureCrowdedHint(r *run, size windowSize) {
	position := eightWizards()
	position.Hints = true
	launch(r, size, "crowd", noAnimation, "join", position.Serve(r)).keys("h sleep 3").take("hint")
}

// pictureMidTurn pictures the question for a goblin's victim, after a Lightning Bolt has hit a shielded enemy.
func pictureMidTurn(r *run, size windowSize) {
	position := fixture.Duel("D- FS FF DW", "-- SW FW WW P-")
	position.Hints = true
	c := launch(r, size, "mid-turn", noAnimation+"\nask-everything = true", "join", position.Serve(r))
	c.keys("h sleep 2").take("gestures").keys("h d minus Return sleep 0.5")
	c.keys("Return sleep 0.5 key Return sleep 0.5").take("orders")
	bar := size.layout(2).PlanBar
	if layout := size.layout(2); layout.IsPortrait {
		bar = layout.GestureTile(duel.Right, duel.Fingers)
	}
	c.pointAt(bar.Centre().Add(-bar.W/2+100, 0)).Do("click 1")
	c.take("victims").keys("Escape").pointAway().keys("h sleep 1").take("hint")
}

// pictureParalysis pictures the question for the hand that Paralysis binds, and the hint for that question.
func pictureParalysis(r *run, size windowSize) {
	position := fixture.Duel("FS FP", "WW FF SP")
	position.Hints = true
	c := launch(r, size, "paralysis", noAnimation, "join", position.Serve(r)).keys("f minus Return sleep 0.5")
	c.take("hands").keys("h sleep 1").take("hint")
}

// pictureBrokenHistory pictures the mark of an Anti-spell that has just landed, beside the slots.
func pictureBrokenHistory(r *run, size windowSize) {
	launch(r, size, "anti-spell", noAnimation, "join", fixture.Duel("SD PF FF", "SW PF FF").Serve(r)).take("duel")
}

// goblinDuel is a script in which Ann misdirects her own goblin, and loses to Bob's.
const goblinDuel = `wizards Ann Bob
S- | SS
F- | FF
W- m1@Ann | WW
D- m1@Bob | S-
F- | D-
F- | --
D- | --
P- | --
-- | --
-- | --
`

// mobDuel is a script in which seven wizards with long names kill the first.
const mobDuel = "wizards Ann Wilhelmina_Featherstoneh Bartholomew_the_Unwashed Sir_Reginald_Quince-Pott " +
	`Morgana_of_the_Misty_Fen Esmerelda_Nightingale_II Oswald_the_Overconfident Mordecai_the_Magnificent
-- | -- | -- | -- | -- | -- | -- | --
W- | W- | W- | W- | W- | W- | W- | W-
W- | F- | F- | F- | F- | P- | P- | P-
-- | P- L@Ann | P- L@Ann | P- L@Ann | P- L@Ann | F- | F- | F-
-- | -- | -- | -- | -- | D- L@Ann | D- L@Ann | D- L@Ann
`

// pictureReviewAdvice pictures the review of a script, and the replay that keeps its advice on the screen.
func pictureReviewAdvice(r *run, size windowSize, prefix, script string) {
	path := filepath.Join(r.TempDir(), prefix+".duel")
	if err := os.WriteFile(path, []byte(script), 0o600); err != nil {
		r.Fatal(err)
	}
	c := launch(r, size, prefix, noAnimation, "replay", path).keys("e")
	bar := size.layout(2).PlanBar
	review := scene.Point{X: bar.Right() - 180, Y: bar.Centre().Y}
	if size.isPortrait() {
		review = scene.Point{X: bar.Right() - 150, Y: bar.Bottom() - 30}
	}
	c.pointAt(review).Do("click 1 sleep 6")
	c.pointAway().takePages("review")
	if size.isPortrait() { // Tab begins with the first mistake that is still in sight.
		c.keys("Tab Return").take("watch")
		return
	}
	c.keys(tabs(3) + "Return").take("watch")
}

func pictureLessons(r *run, size windowSize) {
	c := launch(r, size, "lesson", noAnimation+"\nlessons = ['missile', 'hands', 'overlap']").take("welcome")
	c.keys("Escape" + onTitle("Tutorial")).take("list").keys("Return").take("first")
	c.keys("Tab Return").take("selector")
	c.keys("f p Return").take("riddle").keys("f minus Return").take("failed")
	c.keys("Return f p Return p minus Return p minus Return").take("passed")
	c.keys("Return f p Return w k").take("aim")
	c.keys("Escape Return Up Up Return" + tabs(7) + "Return f minus Return f minus Return").take("hand")
	c.keys("Escape Return Up Up Return" + tabs(8) + "Return").take("duel")
}

func pictureWarlocksLesson(r *run, size windowSize) {
	c := launch(r, size, "warlocks-lesson", noAnimation+"\nlessons = ['missile']").take("welcome")
	c.keys("Escape" + onTitle("Tutorial")).take("list").keys(tabs(9) + "Return").take("first")
	c.keys("d f").take("aim")
}

// playSeededDuel plays the duel of "play --seed 4" to its end.
func (c *camera) playSeededDuel() *camera {
	for letters := range strings.FieldsSeq("sw fw ws ds fd fw df dp kw kw") {
		c.keys(letters[:1] + " " + letters[1:] + " Return sleep 0.2 key Return")
	}
	return c
}

// picturePastDuels plays a seeded duel to its end, and then pictures its review, its replay and the list.
func picturePastDuels(r *run, size windowSize) {
	c := launch(r, size, "past", noAnimation, "play", "--seed", "4").playSeededDuel()
	c.keys("sleep 4 key Tab").take("end").keys("Tab Return").take("review").keys("Tab Return").take("replay")
	c.keys("question").take("keys").keys("Escape" + tabs(7) + "Return").take("play-on")
	c.keys("Escape Escape Return Up Up Return").take("list").keys(tabs(6) + "Return").take("export")
}

func pictureEnding(r *run, size windowSize) {
	c := launch(r, size, "end", noAnimation, "join", fixture.Duel("F- F-", "-- -- SW PP PP").Serve(r))
	c.keys("f minus Return").take("question").keys("Return Escape Return").take("menu")
	c.keys("Up Return").take("give-up")
	c.keys("Return k minus Return k minus Return").takePages("victory").keys("Escape").take("board")
}

func pictureUnseenGestures(r *run, size windowSize) {
	position := fixture.Duel("S- P- F- -- -- -- -- -- --", "W- S- F- P- P- WW SS F- S-")
	c := launch(r, size, "fog", noAnimation, "join", position.Serve(r)).take("duel")
	c.pointAt(size.layout(2).Lanes[0].Tile(duel.Left, 1).Centre()).take("hover")
}

// pictureNetworkDuel pictures what needs a real server: waiting, chat, watching, a rematch and a broken link.
func pictureNetworkDuel(r *run, size windowSize) {
	addr, server := process.Serve(r, "--turn-time", "90s")
	c := launch(r, size, "network", noAnimation, "join", addr, "--name", "Ann")
	rival := joinAsRival(r, addr)
	rival.Say("Good luck! You will need it: I have been practising my Finger of Death all week.")
	c.keys("s w Return").take("waiting").keys("t").Do("type Thanks")
	c.take("chat").keys("Return BackSpace v").take("hidden")
	launch(r, size, "network", noAnimation, "join", addr, "--watch").take("watching")
	rival.Resign()
	c.keys("Return")
	for range rival.Updates() {
		continue // The updates end with the duel.
	}
	c.take("victory").keys("Tab Return").take("rematch")
	process.Kill(server)
	c.take("broken")
}

// joinAsRival waits until the window has taken the first seat on a server, and then takes the second.
func joinAsRival(r *run, addr string) *netclient.Client {
	process.Eventually(r, "the window to take a seat", func() bool {
		lobby, err := netclient.List(r.Context(), addr, "")
		return err == nil && len(lobby.Tables) > 0
	})
	rival, err := netclient.Dial(r.Context(), addr, netclient.Options{Name: "Rival"})
	if err != nil {
		r.Fatal(err)
	}
	r.Cleanup(rival.Close)
	<-rival.Updates() // Chat is passed on only once the rival is seated.
	return rival
}

// A spellTurn is a turn in which some families of spells fly and land.
type spellTurn struct {
	name string
	// own and enemy are the two wizards' gestures, and keys types the player's gestures of the turn itself.
	own, enemy fixture.Sequence
	keys       string
}

var spellTurns = []spellTurn{
	{name: "missile-shield", own: "S-", enemy: "-- P-", keys: "d minus"},
	{name: "bolt-mirror", own: "D- F- F- D-", enemy: "-- -- -- CC WW", keys: "d minus"},
	{name: "fireball-cure", own: "F- S- S- D-", enemy: "-- -- D- F- W-", keys: "d minus"},
	{name: "fire-storm", own: "S- W- W-", keys: "c"},
	{name: "ice-storm", own: "W- S- S-", enemy: "-- W- W- S-", keys: "c"},
	{name: "summons-stab", own: "P- S- F-", enemy: "-- -- -- K-", keys: "w minus"},
	{name: "mind-wounds", own: "S- W-", enemy: "W- F- P-", keys: "d minus"},
	{name: "finger-of-death", own: "P- W- P- F- S- S- S-", keys: "d minus"},
	{name: "dispel-poison", own: "D- W- W- F- W-", enemy: "-- -- -- S- P- F-", keys: "d minus"},
}

// picture plays the turn with animation, and pictures the arena five times while it plays out.
func (turn spellTurn) picture(r *run) {
	c := launch(r, defaultSize, "spell-"+turn.name, "", "join", fixture.Duel(turn.own, turn.enemy).Serve(r))
	arena := defaultSize.layout(2).Arena
	area := image.Rectangle{
		Min: defaultSize.pixel(scene.Point{X: arena.X, Y: arena.Y}),
		Max: defaultSize.pixel(scene.Point{X: arena.Right(), Y: arena.Bottom()}),
	}
	c.keys(turn.keys).Do("key Return")
	// Saving is slow, so it waits until every frame has been taken.
	var frames []image.Image
	for range 5 {
		time.Sleep(220 * time.Millisecond)
		frames = append(frames, c.Picture(area))
	}
	for i, frame := range frames {
		c.Save(c.path(fmt.Sprint(i+1)), frame)
	}
}
