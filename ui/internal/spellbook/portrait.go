package spellbook

// This file lays out the book for a portrait window, in which the list and the page take turns to fill the window.

import (
	"image/color"
	"math"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

const (
	portraitRowHeight = 64
	// portraitGap is the space between two controls.
	portraitGap = 6
)

// openPage plays the selected spell from its start. In a portrait window, the page then covers the list.
func (b *Book) openPage(gui *widget.GUI) {
	b.isPageOpen = gui.IsPortrait()
	b.pageSheet.ScrollTo(0)
	b.page.playAgain()
}

func (b *Book) closePage() { b.isPageOpen = false }

// buildPortrait builds the open page, or else the list under its search field, its category and its order.
func (b *Book) buildPortrait(gui *widget.GUI) {
	listed := b.listedSpells()
	b.selected = max(0, min(b.selected, len(listed)-1))
	if b.isPageOpen && len(listed) > 0 {
		b.buildPageSheet(gui, listed[b.selected])
		return
	}
	buttons := []widget.Button{{Label: "Close", Primary: true, Click: b.done}}
	if b.chosenRules != nil {
		buttons = append(buttons, widget.Button{
			ID:    widget.ID{Name: "rules"},
			Label: variantNames[b.chosenVariant()] + " rules",
			Menu:  func() *widget.Menu { return b.rulesMenu(gui) },
		})
	}
	var selectedRow scene.Rect
	b.listSheet.Build(gui, widget.SheetContent{
		Title:        "Spellbook",
		Place:        widget.SheetFull,
		Header:       func(r scene.Rect) { b.buildSearchAndMenus(gui, r) },
		HeaderHeight: 2*widget.TouchTarget + portraitGap,
		Body:         func(body *scene.Rect) { selectedRow = b.buildRows(gui, body, listed) },
		Buttons:      buttons,
	})
	if b.revealsSelection {
		b.revealsSelection = false
		b.listSheet.Reveal(selectedRow)
		gui.WakeAt(gui.Now)
	}
}

// buildSearchAndMenus builds the search field, over a menu of the categories and a menu of the orders.
func (b *Book) buildSearchAndMenus(gui *widget.GUI, r scene.Rect) {
	b.buildSearch(gui, r.CutTop(widget.TouchTarget))
	row := r.CutBottom(widget.TouchTarget)
	names := tabNames()
	names[allTab] = "All spells"
	left, right := row.Column(0, 2, portraitGap), row.Column(1, 2, portraitGap)
	widget.DrawDropdown(gui, left, widget.ID{Name: "category"}, "Show", names, b.tab, b.showTab)
	var orders []string
	for _, label := range sortOrderLabels {
		orders = append(orders, "By "+strings.ToLower(label))
	}
	widget.DrawDropdown(gui, right, widget.ID{Name: "order"}, "Sort", orders, int(b.order), b.setOrder)
}

// rulesMenu returns a menu of the variants. Under the Warlocks rules, it also has a row that switches each option.
func (b *Book) rulesMenu(gui *widget.GUI) *widget.Menu {
	const width = 240
	menu := widget.NewListMenu(gui, "Rules", width, variantNames, b.chosenVariant(), b.chooseVariant)
	if !b.chosenRules.Warlocks {
		return menu
	}
	for _, option := range narrate.OptionsOf(b.chosenRules) {
		state := "off"
		if *option.IsOn {
			state = "on"
		}
		menu.Rows = append(menu.Rows, widget.MenuRow{
			Choose: func() { b.toggleOption(option.IsOn) },
			Draw: func(r scene.Rect) {
				gui.Text(r, option.Name, scene.Regular.At(15), gui.Colours.Text, widget.Left)
				gui.Text(r, state, scene.Bold.At(15), gui.Colours.Accent, widget.Right)
			},
		})
	}
	return menu
}

// buildRows cuts a row for each listed spell off the top of the body, after the rules of a duel unless they are the
// plain classic ones. It returns the place of the selected row.
func (b *Book) buildRows(gui *widget.GUI, body *scene.Rect, listed []duel.Spell) (selected scene.Rect) {
	if len(listed) == 0 {
		drawNoMatches(gui, body.CutTop(2*portraitRowHeight))
		return selected
	}
	b.visibleRows = int(body.H / portraitRowHeight)
	if rules := b.catalogue.rules; b.chosenRules == nil && rules.Name() != "" {
		cutParagraph(gui, body, narrate.RulesSummary(rules.Options())+".", 13, gui.Colours.Accent)
	}
	for i, spell := range listed {
		row := body.CutTop(portraitRowHeight)
		if i == b.selected {
			selected = row
		}
		if !row.Intersect(gui.Clip).Empty() {
			b.buildRow(gui, row.Inset(0, 2), i, spell)
		}
	}
	return selected
}

// buildPageSheet builds the page of a spell as a sheet. In a duel, it has the buttons that pin the spell.
func (b *Book) buildPageSheet(gui *widget.GUI, spell duel.Spell) {
	b.page.show(gui, b.catalogue, spell)
	content := widget.SheetContent{
		Title:   spells.Name(spell),
		Body:    func(body *scene.Rect) { b.buildPageRows(gui, body, spell) },
		Buttons: []widget.Button{{Label: "Close", Primary: true, Click: b.done}, {Label: "Back", Click: b.closePage}},
	}
	if b.canPin(spell) {
		content.Footer = func(r scene.Rect) { b.buildPinButtons(gui, r, spell) }
		content.FooterHeight = widget.TouchTarget + 2
	}
	b.pageSheet.Build(gui, content)
}

// buildPageRows cuts a spell's gestures, its stage and its description off the top of the body.
func (b *Book) buildPageRows(gui *widget.GUI, body *scene.Rect, spell duel.Spell) {
	const maxTileSide = 44
	page := &b.page
	layout := pageLayout{isRoomy: true, tileSide: maxTileSide}
	for sequencesWidth(page.sequences, layout.tileSide) > body.W-portraitGap {
		layout.tileSide--
	}
	layout.gestures = body.CutTop(layout.tileSide+12).Inset(3, 0)
	body.CutTop(portraitGap)
	layout.stage = body.CutTop(math.Round(min(body.W*0.8, gui.Bounds.H*0.33)))
	body.CutTop(portraitGap)
	drawSequences(gui, layout.gestures, page.sequences, layout.tileSide)
	if !layout.stage.Intersect(gui.Clip).Empty() { // The stage must cache nothing while the sheet only measures it.
		page.buildMoving(gui, layout)
	}
	page.buildNote(gui, body.CutTop(widget.TouchTarget+portraitGap), layout.stage, 112, 13)
	body.CutTop(portraitGap)

	cutParagraph(gui, body, page.help.Effect, 16, gui.Colours.Text)
	cutParagraph(gui, body, "Stopped by: "+page.help.StoppedBy, 15, gui.Colours.Quiet)
	if tag, ok := b.catalogue.tagOf(spell); ok {
		cutParagraph(gui, body, tag.tooltip, 14, gui.Colours.Accent)
	}
	help := tileHelp
	if b.canPin(spell) {
		help += " " + pinHelp
	}
	cutParagraph(gui, body, help, 12, gui.Colours.Quiet)
}

// cutParagraph wraps a paragraph, and cuts its lines and a gap off the top of the body.
func cutParagraph(gui *widget.GUI, body *scene.Rect, text string, size float64, colour color.NRGBA) {
	widget.DrawParagraph(gui, body, text, size, colour, widget.Left)
	body.CutTop(portraitGap)
}
