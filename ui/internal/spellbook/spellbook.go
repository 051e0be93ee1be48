// Package spellbook is the screen that lists every spell of a rule set, and lets the player search, sort and pin them.
// It plays the selected spell on a small stage, from a script in the demos folder.
package spellbook

import (
	"math"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

const (
	// minRowHeight is the least height of a spell's row. The rows grow to fill the list.
	minRowHeight   = 58
	maxQueryLength = 40
	// allTab is the tab that lists the spells of every category.
	allTab = 0
)

// A Book is the spellbook screen.
type Book struct {
	// view is the player's view of the duel. It is nil outside a duel, and for a spectator.
	view *duel.View
	// pins holds the spell that is pinned to each hand. It is nil if view is.
	pins *spells.Pair
	done func()

	catalogue catalogue
	// chosenRules is the rule set that the reader has picked. It is nil in a duel, whose rules the book shows.
	chosenRules *rulesets.Options

	query widget.TextField
	order sortOrder
	// tab is allTab, or one more than the index of the category that is listed.
	tab int
	// firstVisible is the index of the spell at the top of the list.
	firstVisible int
	// visibleRows is how many rows fitted in the last build.
	visibleRows int
	// selected is the index of the spell that the page shows.
	selected int

	page page
	// still caches all but the stage.
	still widget.Cache[struct{}]

	// In a portrait window the list and the page are sheets, and the page covers the list while isPageOpen is true.
	listSheet, pageSheet widget.Sheet
	isPageOpen           bool
	// revealsSelection is true if the list's sheet has yet to scroll to the selected row.
	revealsSelection bool
}

// NewOutsideDuel returns a spellbook in which the reader picks the rules. It opens on some rules without their house
// rules, or on the classic rules if it does not know them. It calls done when the player closes it.
func NewOutsideDuel(rules duel.Rules, done func()) *Book {
	options := rulesets.NamedOrClassic(rules).Options().WithoutHouseRules()
	if !options.Warlocks {
		options.WarlocksOptions = spells.WarlocksOptions{ParaFC: true, Maladroit: true}
	}
	b := New(&duel.View{Rules: options.Name()}, nil, done)
	b.chosenRules = &options
	return b
}

// New returns the spellbook of a duel, which calls done when the player closes it. Given a wizard's view, the book
// shows how far his hands have come with each spell, and lets him change pins.
func New(view *duel.View, pins *spells.Pair, done func()) *Book {
	b := &Book{done: done, query: widget.NewTextField("search", "", "Name, effect or gestures", maxQueryLength)}
	b.catalogue = newCatalogue(rulesets.Of(view))
	if view.You != duel.Nobody {
		b.view = view
		b.pins = pins
	}
	return b
}

// listedSpells returns the spells of the tab that match the query, in the order in which they are listed.
func (b *Book) listedSpells() []duel.Spell {
	return slices.DeleteFunc(b.catalogue.find(b.query.Text(), b.order), func(spell duel.Spell) bool {
		return b.tab != allTab && categoryOf(spell) != b.tab-1
	})
}

// Build implements [widget.Screen].
func (b *Book) Build(gui *widget.GUI) {
	const minHeight, minListWidth = 464, 470
	if gui.IsPortrait() {
		b.buildPortrait(gui)
		return
	}
	margin := min(48, gui.Bounds.H-minHeight)
	box := gui.Bounds.Centre().Around(min(1400, gui.Bounds.W-max(16, margin-32)), min(860, gui.Bounds.H-margin))
	body := box.Inset(18, 12)
	header := body.CutTop(34)
	body.CutTop(8)
	footer := body.CutBottom(18).Add(0, 4)
	list := body.CutLeft(max(minListWidth, min(580, math.Round(body.W*0.46))))
	body.CutLeft(22)
	layout := layOutPage(body)

	widget.DimBackground(gui)
	b.still.Build(gui, struct{}{}, func() {
		widget.DrawPopup(gui, box)
		b.buildHeader(gui, header)
		b.buildTabs(gui, list.CutTop(28))
		list.CutTop(6)
		listed := b.listedSpells()
		b.buildList(gui, list, listed)
		b.buildFooter(gui, footer)
		if len(listed) == 0 {
			b.page = page{}
			return
		}
		b.page.show(gui, b.catalogue, listed[b.selected])
		b.page.buildStill(gui, layout)
	})
	if b.page.player != nil {
		b.page.buildMoving(gui, layout)
	}
}

// buildHeader builds the title, the search field, the choice of order and the Close button.
func (b *Book) buildHeader(gui *widget.GUI, r scene.Rect) {
	gui.Text(r.CutLeft(150), "Spellbook", scene.Caps.At(26), gui.Colours.Accent, widget.Left)
	closeRect := r.CutRight(76)
	r.CutRight(18)
	orderRect := r.CutRight(310)
	gui.Text(r.CutRight(66).Inset(8, 0), "Sort by", scene.Regular.At(13), gui.Colours.Quiet, widget.Right)

	b.buildSearch(gui, r)
	widget.DrawChoices(gui, orderRect, "order", sortOrderLabels, int(b.order), b.setOrder)
	widget.DrawButton(gui, closeRect, widget.Button{Label: "Close", Click: b.done})
}

// buildSearch builds the search field. It has the focus at first, unless that would raise an on-screen keyboard.
func (b *Book) buildSearch(gui *widget.GUI, r scene.Rect) {
	if !gui.IsTouch() {
		gui.FocusFirst(b.query.ID)
	}
	widget.DrawTextField(gui, r, &b.query)
	gui.Find(b.query.ID).Key = b.editQuery // The field must leave the arrow keys to the list.
}

// setOrder sorts the list in the order at an index in sortOrderLabels.
func (b *Book) setOrder(index int) {
	b.order = sortOrder(index)
	b.scrollToTop()
}

// tabNames returns the name of each tab.
func tabNames() []string {
	names := []string{allTab: "All"}
	for _, c := range categories {
		names = append(names, c.name)
	}
	return names
}

// buildTabs builds a tab for all the spells and one for each category. Each is as wide as its name needs, and they
// share the rest of r.
func (b *Book) buildTabs(gui *widget.GUI, r scene.Rect) {
	const gap = 4
	names, font := tabNames(), scene.Bold.At(14)
	spare := r.W + gap
	for _, name := range names {
		spare -= gui.Width(name, font) + gap
	}
	for tab, name := range names {
		width := gui.Width(name, font) + spare/float64(len(names))
		widget.DrawButton(gui, r.CutLeft(width), widget.Button{
			ID:     widget.ID{Name: "category", N: tab},
			Label:  name,
			Chosen: tab == b.tab,
			Click:  func() { b.showTab(tab) },
		})
		r.CutLeft(gap)
	}
}

// buildList builds the visible rows and the scrollbar, after bringing the scroll position and the selection into range.
func (b *Book) buildList(gui *widget.GUI, r scene.Rect, listed []duel.Spell) {
	b.visibleRows = int(r.H / minRowHeight)
	b.firstVisible = max(0, min(b.firstVisible, len(listed)-b.visibleRows))
	b.selected = max(0, min(b.selected, len(listed)-1))

	gui.AddZone(widget.Zone{Rect: r, WheelNotches: func(notches int) { b.firstVisible -= notches }})
	track := scene.Rect{X: r.Right() + 5, Y: r.Y, W: 4, H: r.H}
	widget.DrawScrollbar(gui, track, float64(b.firstVisible), float64(b.visibleRows), float64(len(listed)))
	if len(listed) == 0 {
		drawNoMatches(gui, r)
	}

	rowHeight := float64(int(r.H) / b.visibleRows) // a whole number of points
	for i := b.firstVisible; i < min(len(listed), b.firstVisible+b.visibleRows); i++ {
		b.buildRow(gui, r.CutTop(rowHeight).Inset(0, 2), i, listed[i])
	}
}

func drawNoMatches(gui *widget.GUI, r scene.Rect) {
	gui.Text(r, "No spell matches that.", scene.Regular.At(16), gui.Colours.Quiet, widget.Centre)
}

// Key implements [widget.Screen]. Typing edits the query, whichever control has the focus.
func (b *Book) Key(gui *widget.GUI, event input.Event) bool {
	if row, ok := widget.RowAfterKey(event, b.selected, b.visibleRows, len(b.listedSpells())); ok {
		b.selectRow(row)
		return true
	}
	switch event.Kind {
	case input.Left:
		return b.toggleSelectedPin(duel.Left)
	case input.Right:
		return b.toggleSelectedPin(duel.Right)
	case input.Enter:
		b.openPage(gui)
	case input.Escape:
		if b.isPageOpen && gui.IsPortrait() {
			b.closePage()
		} else {
			b.done()
		}
	default:
		edited := b.editQuery(event)
		if edited {
			gui.Focus(b.query.ID)
		}
		return edited
	}
	return true
}

// selectRow selects the row at an index, or the nearest row that exists, and scrolls that row into sight.
func (b *Book) selectRow(index int) {
	b.selected = max(0, min(index, len(b.listedSpells())-1))
	b.firstVisible = max(b.selected-b.visibleRows+1, min(b.firstVisible, b.selected))
	b.revealsSelection = true
}

// clickRow selects the row at an index, and plays its spell even if it was selected already.
func (b *Book) clickRow(gui *widget.GUI, index int) {
	b.selectRow(index)
	b.openPage(gui)
}

func (b *Book) showTab(tab int) {
	b.tab = tab
	b.scrollToTop()
}

// scrollToTop shows and selects the first row.
func (b *Book) scrollToTop() {
	b.firstVisible = 0
	b.selected = 0
	b.listSheet.ScrollTo(0)
	b.closePage()
}

// editQuery passes typing to the search field, and reports whether it did. It leaves out the keys that move the caret.
// A search begins in every category.
func (b *Book) editQuery(event input.Event) bool {
	switch event.Kind {
	case input.Char, input.Backspace, input.Pasted, input.Edited, input.SelectAll:
		b.showTab(allTab)
		return b.query.Key(event)
	default:
		return false
	}
}

// toggleSelectedPin pins the selected spell to a hand, or unpins it. It returns false if pinning is not offered, or no
// spell is listed.
func (b *Book) toggleSelectedPin(hand duel.Hand) bool {
	listed := b.listedSpells()
	if b.pins == nil || len(listed) == 0 {
		return false
	}
	b.togglePin(listed[b.selected], hand)
	return true
}

// togglePin pins a spell to a hand, or unpins it if it is already pinned there. A banned spell cannot be pinned.
func (b *Book) togglePin(spell duel.Spell, hand duel.Hand) {
	if b.catalogue.isBanned(spell) {
		return
	}
	if b.pins.Of(hand) == spell {
		spell = duel.NoSpell
	}
	*b.pins = b.pins.With(hand, spell)
}
