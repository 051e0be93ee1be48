package online

import (
	"math"
	"strconv"
	"time"

	"spellcast/internal/net/clubwire"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/screens"
	"spellcast/ui/internal/widget"
)

// A tab is one list of the hall. It is an index in tabLabels.
type tab int

// A landscape window always shows the people and the chat, and so has only the tabs before those.
const (
	challengesTab tab = iota
	myDuelsTab
	watchTab
	peopleTab
	chatTab
)

var (
	tabLabels         = []string{challengesTab: "Challenges", myDuelsTab: "My duels", watchTab: "Watch"}
	portraitTabLabels = []string{"Play", "Duels", "Watch", peopleTab: "People", chatTab: "Chat"}
)

// offlineText is shown for as long as the connection is broken.
const offlineText = "Connection lost. Trying again."

// Tab visits the tabs, their list and the chat first, and then the player's card, the heading and the people.
const (
	cardTabOrder = iota + 2
	headingTabOrder
	peopleTabOrder
)

// Hall is the page of a club that the player has signed in to.
type Hall struct {
	club *Club
	tab  tab
	// terms are those of the player's latest challenge or pairing.
	terms clubwire.Terms

	// sheet scrolls the tab's list, and in a landscape window people scrolls those who are present.
	sheet  widget.Sheet
	people widget.ScrollArea
	chat   screens.ChatBox
	// toastArea is where a toast hides the least.
	toastArea scene.Rect
	// foreground caches all but the picture, for one second.
	foreground widget.Cache[int64]
}

// NewHall returns the hall of a club.
func NewHall(club *Club) *Hall {
	return &Hall{
		club:  club,
		terms: clubwire.Terms{Rated: true, TurnSeconds: defaultTurnSeconds},
		chat:  screens.ChatBox{Placeholder: "Nobody has spoken yet.", KeepsFocus: true},
	}
}

// ChooseTab turns to what waits for the player, if anything does. Call it whenever the hall is shown afresh.
func (h *Hall) ChooseTab() {
	switch news := h.club.News(); {
	case news.HasLiveDuel || news.Moves > 0:
		h.showTab(myDuelsTab)
	case news.Challenges > 0:
		h.showTab(challengesTab)
	}
}

func (h *Hall) showTab(t tab) {
	h.tab = t
	h.sheet.ScrollTo(0)
	if t == myDuelsTab {
		h.club.loadFinished()
	}
}

// PlaceToast returns the area for a toast, which never covers the club's name. That is the end of the list or, since a
// dialog's buttons may lie there, the room just under the name.
func (h *Hall) PlaceToast(gui *widget.GUI, hasDialog bool) scene.Rect {
	const sheetTitleBottom = 48
	area := gui.Bounds
	switch {
	case !hasDialog:
		return h.toastArea
	case gui.IsPortrait():
		area.CutTop(sheetTitleBottom)
	default:
		area.CutTop(layOutHall(gui.Bounds).heading.Bottom())
	}
	return area
}

// Key implements [widget.Screen].
func (h *Hall) Key(gui *widget.GUI, event input.Event) bool {
	isChatInSight := !gui.IsPortrait() || h.tab == chatTab
	isForChat := isChatInSight && (event.Kind != input.Char || h.club.obstacleToSpeaking() == "")
	switch {
	case isForChat && h.chat.HandleKey(gui, event, h.say):
	case event.Kind == input.Char && event.Key == 'N':
		h.club.PlayNext()
	default:
		return screens.HandleDialogKey(event, nil, h.club.Leave)
	}
	return true
}

// Build implements [widget.Screen].
func (h *Hall) Build(gui *widget.GUI) {
	var second int64
	if account := h.club.Account; account.Seeking != nil || h.tab == myDuelsTab && len(account.Duels) > 0 {
		second = gui.Now.Unix()
		gui.WakeAt(time.Unix(second+1, 0))
	}
	if gui.IsPortrait() {
		h.buildSheet(gui)
		return
	}
	if h.tab >= peopleTab {
		h.tab = challengesTab // The window has been turned or widened.
	}
	layout := layOutHall(gui.Bounds)
	drawBackdrop(gui)
	widget.FillPanel(gui, layout.card)
	drawWizard(gui, layout.picture, h.club.Figure())
	h.foreground.Build(gui, second, func() {
		h.buildHeading(gui, layout)
		h.buildCard(gui, layout)
		h.buildListPanel(gui, layout)
		h.buildPeoplePanel(gui, layout)
		h.buildChatPanel(gui, layout)
	})
}

// A hallLayout says where the parts of the page lie in a landscape window.
type hallLayout struct {
	// scale is 1 in a window of 1280×800 points or more.
	scale                             float64
	heading, card, list, people, chat scene.Rect
	// picture is the upper part of the card.
	picture scene.Rect
}

func layOutHall(window scene.Rect) hallLayout {
	const fullWidth, fullHeight, maxWidth, maxHeight = 1280, 800, 1500, 940
	l := hallLayout{scale: max(0.7, min(1, window.H/fullHeight, window.W/fullWidth))}
	margin, space := l.size(16), l.size(12)
	area := window.Centre().Around(min(window.W, maxWidth), min(window.H, maxHeight)).Inset(margin, margin)
	l.heading = area.CutTop(l.size(62))
	area.CutTop(space)
	l.card = area.CutLeft(l.size(286))
	area.CutLeft(space)
	l.chat = area.CutRight(l.size(340))
	area.CutRight(space)
	l.list = area
	l.people = l.chat.CutTop(math.Round(l.chat.H * 0.48))
	l.chat.CutTop(space)
	l.picture = l.card.Inset(2, 2)
	l.picture.CutBottom(l.size(cardTextHeight))
	return l
}

// size returns a length that is given for a scale of 1.
func (l hallLayout) size(points float64) float64 { return math.Round(points * l.scale) }

// buildHeading builds the club's name between the Menu button and the buttons for the public pages and the account.
func (h *Hall) buildHeading(gui *widget.GUI, layout hallLayout) {
	widget.DrawPanel(gui, layout.heading)
	area := layout.heading.Inset(layout.size(18), 0)
	draw := func(r scene.Rect, label string, click func()) {
		button := widget.Button{Label: label, Ornate: true, Click: click, TabOrder: headingTabOrder}
		widget.DrawButton(gui, r.Centre().Around(r.W, max(28, layout.size(36))), button)
	}
	account := area.CutRight(layout.size(132))
	area.CutRight(gap)
	var ladder scene.Rect
	if h.club.Description.HasLadder {
		ladder = area.CutRight(layout.size(100))
		area.CutRight(gap)
	}
	draw(area.CutRight(layout.size(170)), "Leaderboard", h.club.openLeaderboard)
	if h.club.Description.HasLadder {
		draw(ladder, "Bots", h.club.openLadder)
	}
	draw(account, "Account", h.club.openAccount)
	draw(area.CutLeft(layout.size(112)), "Menu", h.club.Leave)
	area = area.Inset(layout.size(20), 0)
	if h.club.IsOffline {
		area.CutRight(gui.Text(area, offlineText, scene.Bold.At(14), gui.Colours.Danger, widget.Right) + 2*gap)
	}
	font := scene.Caps.At(layout.size(38))
	font.IsHeavy = true
	drawFitted(gui, area, h.club.Description.Name, font, gui.Colours.Accent)
}

func (h *Hall) buildListPanel(gui *widget.GUI, layout hallLayout) {
	widget.DrawPanel(gui, layout.list)
	area := layout.list.Inset(layout.size(18), layout.size(16))
	h.buildTabs(gui, area.CutTop(max(32, layout.size(40))), tabLabels)
	area.CutTop(gap)
	buildScrolling(gui, &h.sheet.ScrollArea, area, func(body *scene.Rect) { h.buildList(gui, body) })
	h.toastArea = area.CutBottom(84)
}

// buildTabs builds the tabs, with a badge on each that has something waiting for the player.
func (h *Hall) buildTabs(gui *widget.GUI, r scene.Rect, labels []string) {
	widget.DrawChoices(gui, r, "tab", labels, int(h.tab), func(i int) { h.showTab(tab(i)) })
	news := h.club.News()
	if news.HasLiveDuel {
		news.Moves++
	}
	for t, count := range []int{challengesTab: news.Challenges, myDuelsTab: news.Moves} {
		if count > 0 {
			corner := r.Column(t, len(labels), gap)
			corner.H = 4
			widget.DrawBadge(gui, corner, strconv.Itoa(count), 11)
		}
	}
}

// buildList cuts the chosen tab's list off the top of a body.
func (h *Hall) buildList(gui *widget.GUI, body *scene.Rect) {
	switch h.tab {
	case challengesTab:
		h.buildChallenges(gui, body)
	case myDuelsTab:
		h.buildMyDuels(gui, body)
	case watchTab:
		h.buildDuelsToWatch(gui, body)
	case peopleTab:
		h.buildPeopleHeading(gui, cutControl(gui, body))
		h.buildPeople(gui, body, 50)
	case chatTab:
		h.buildChat(gui, body.CutTop(body.H))
	}
}

// buildSheet builds the page for a portrait window.
func (h *Hall) buildSheet(gui *widget.GUI) {
	content := widget.SheetContent{
		Title:        h.club.Description.Name,
		Place:        widget.SheetFull,
		Header:       func(r scene.Rect) { h.buildTabs(gui, r, portraitTabLabels) },
		HeaderHeight: widget.TouchTarget,
		Error:        textIf(h.club.IsOffline, offlineText),
		Body: func(body *scene.Rect) {
			h.toastArea = body.Add(0, h.sheet.Offset())
			h.toastArea = h.toastArea.CutBottom(120)
			if you := h.club.Account.You; h.tab == challengesTab {
				caption := joinFacts(rankText(you), adminText(you))
				drawNameplate(gui, body.CutTop(52).Inset(2, 2), h.club.Figure(), you.Name, caption, gui.Colours.Quiet)
			}
			h.buildList(gui, body)
		},
		Buttons: []widget.Button{{Label: "Account", Click: h.club.openAccount}, {Label: "Menu", Click: h.club.Leave}},
	}
	if h.tab == challengesTab {
		content.Buttons = append(content.Buttons, h.pairingButton(), h.challengeButton())
	}
	if h.club.Account.Seeking != nil {
		content.Footer = func(r scene.Rect) { h.drawSeeking(gui, r) }
		content.FooterHeight = 58
	}
	h.sheet.Build(gui, content)
}
