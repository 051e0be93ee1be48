package main

import (
	"bytes"
	"fmt"

	"spellcast/ui/internal/scene"
)

// takePages is like take, but then scrolls a portrait window to its end and pictures each further page.
func (c *camera) takePages(name string) *camera {
	const maxPages, notchesPerPage = 6, 9
	picture := c.stillPicture()
	c.Save(c.path(name), picture)
	for page := 2; page <= maxPages && c.size.isPortrait(); page++ {
		earlier := picture
		picture = c.scroll(notchesPerPage).stillPicture()
		if bytes.Equal(earlier.Pix, picture.Pix) {
			break
		}
		c.Save(c.path(fmt.Sprint(name, "-", page)), picture)
	}
	return c
}

// scroll turns the wheel downwards over the middle of the window.
func (c *camera) scroll(notches int) *camera {
	c.pointAt(scene.Point{X: c.size.width / 2, Y: c.size.height / 2})
	c.Do(fmt.Sprintf("click --repeat %d --delay 30 5 sleep 1", notches))
	return c.pointAway()
}

// scrollToEnd scrolls far enough to reach the end of a form.
func (c *camera) scrollToEnd() *camera { return c.scroll(30) }

// clickAt clicks on a point, moves the pointer out of the window, and waits for the art of the next screen.
func (c *camera) clickAt(x, y float64) *camera {
	c.pointAt(scene.Point{X: x, Y: y}).Do("sleep 0.3 mousedown 1 sleep 0.3 mouseup 1 sleep 0.3")
	c.pointAway().stillPicture()
	return c
}

// clickOnTitle clicks on a button of the portrait title screen's menu, by its row and its side, each from 0.
func (c *camera) clickOnTitle(row, column float64) *camera {
	const lastRow, rowStep = 3, 51
	return c.clickAt(c.size.width*(0.25+0.5*column), c.size.height-32-(lastRow-row)*rowStep)
}

// clickBottomLeft clicks on the left of a sheet's last row of buttons.
func (c *camera) clickBottomLeft() *camera { return c.clickAt(60, c.size.height-40) }

// picturePortraitMenus pictures the parts of the menus that only a portrait window has: the ends of the forms that
// scroll, the tabs, and the cards and pages that cover a list.
func picturePortraitMenus(r *run, size windowSize) {
	middle, right := size.width/2, size.width-60
	c := launchHalfWay(r, size, "portrait")
	c.clickOnTitle(0, 1).scrollToEnd().take("set-up-end")
	c.clickAt(right, size.height-200).take("rules").scrollToEnd().take("rules-end")
	c.clickBottomLeft().clickBottomLeft().clickAt(size.width-120, 32).takePages("settings")
	c.clickBottomLeft().clickOnTitle(3, 0).clickAt(middle, 104).take("puzzle-themes")
	c.clickAt(right, 104).take("puzzle-list")
	c.clickBottomLeft().clickOnTitle(3, 1).clickAt(middle, 260).take("spell")
	c.clickAt(right, size.height-40).clickOnTitle(0, 0).clickBottomLeft().takePages("card")
}

// picturePortraitPastDuels plays a seeded duel in another window, and then pictures the list, the duel's card and its
// review.
func picturePortraitPastDuels(r *run, size windowSize) {
	home := r.TempDir()
	launchIn(r, home, defaultSize, "past", motionless, "play", "--seed", "4").playSeededDuel()
	c := launchIn(r, home, size, "past", motionless).clickOnTitle(2, 1).take("list")
	c.clickAt(size.width/2, 200).take("card").clickAt(60, size.height-94).Do("sleep 6")
	c.takePages("review")
}
