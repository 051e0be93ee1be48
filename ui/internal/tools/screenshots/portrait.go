package main

import "spellcast/ui/internal/scene"

// scrollToEnd turns the wheel over the middle of the window, far enough to reach the end of a form.
func (c *camera) scrollToEnd() *camera {
	c.pointAt(scene.Point{X: c.size.width / 2, Y: c.size.height / 2}).Do("click --repeat 30 --delay 10 5")
	return c.pointAway()
}

// clickAt clicks on a point, and moves the pointer out of the window.
func (c *camera) clickAt(x, y float64) *camera {
	c.pointAt(scene.Point{X: x, Y: y}).Do("click 1 sleep 0.2")
	return c.pointAway()
}

// picturePortraitMenus pictures the parts of the menus that only a portrait window has: the ends of the forms that
// scroll, the tabs, and the cards and pages that cover a list.
func picturePortraitMenus(r *run, size windowSize) {
	middle, bottomRow := size.width/2, size.height-40
	c := launchHalfWay(r, size, "portrait")
	c.keys(onTitle("Quick duel")).scrollToEnd().take("set-up-end")
	c.clickAt(size.width-60, size.height-200).take("rules").scrollToEnd().take("rules-end")
	c.keys("Escape Escape" + onTitle("Settings")).scrollToEnd().take("settings-end")
	c.keys("Escape"+onTitle("Campaign")).clickAt(60, bottomRow).take("card")
	c.keys("Escape Escape"+onTitle("Puzzles")).clickAt(middle, 104).take("puzzle-themes")
	c.clickAt(size.width-60, 104).take("puzzle-list")
	c.keys("Escape b Down Return").take("spell")
}

// picturePortraitPastDuels plays a seeded duel in another window, and then pictures the list and the duel's card.
func picturePortraitPastDuels(r *run, size windowSize) {
	const settings = noAnimation + "\n" + noIdleMotion + "\nwelcome = false"
	home := r.TempDir()
	launchIn(r, home, defaultSize, "past", settings, "play", "--seed", "4").playSeededDuel()
	c := launchIn(r, home, size, "past", settings).keys(onTitle("Past duels") + "sleep 1").take("list")
	c.clickAt(size.width/2, 200).take("card").clickAt(60, size.height-94).Do("sleep 6")
	c.take("review")
}
