package screens

import (
	"math"
	"slices"
	"time"

	"spellcast/duel"
	"spellcast/internal/solo/replay"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

const maxSearchLength = 60

// These messages stand in for an empty list.
const (
	noDuelsMessage   = "Every duel that you play is kept here, to watch and to learn from."
	noMatchesMessage = "No duel matches that."
)

// PastDuels is the dialog that lists, searches and filters the recorded duels. It holds only their summaries, which the
// app adds as it reads them, and it builds only the rows that are in sight.
type PastDuels struct {
	// Replay, Export and Review do those things with the duel in a file. The review is of one wizard's play.
	Replay, Export func(path string)
	Review         func(path string, wizard duel.ID)
	// Delete offers to delete some duels.
	Delete func([]replay.Summary)
	Back   func()

	// duels is in the order of the list.
	duels []replay.Summary
	// unread is how many duels the app has yet to add, or -1 if it has not counted them.
	unread int

	search widget.TextField
	filter replay.Filter
	// opponents holds the choices of the filter for the opponent.
	opponents []opponentChoice
	// matches holds the index in duels of each duel that the filter accepts.
	matches []int

	// selected is an index in matches. It is 0 if there are no matches.
	selected int
	// lastClick is when a row was last clicked.
	lastClick time.Time
	// awaitedPath is the file of a duel that is to be selected once it has been added, or "".
	awaitedPath string
	// scroll is the index in matches of the top row. The wheel of a touchpad moves it by fractions.
	scroll      float64
	visibleRows int
	scrollbar   widget.Scrollbar

	// In a portrait window the list and the card are sheets, and the card covers the list while isCardOpen is true.
	listSheet, cardSheet widget.Sheet
	isCardOpen           bool
	// revealsSelection is true if the list's sheet has yet to scroll to the selected row.
	revealsSelection bool
}

// NewPastDuels returns the dialog with no duels yet. If place is not nil, the dialog has its search and filters, and
// selects its duel once that has been added.
func NewPastDuels(place *PastDuelsPlace) *PastDuels {
	d := &PastDuels{unread: -1, scrollbar: widget.Scrollbar{ID: widget.ID{Name: "scrollbar"}}}
	if place != nil {
		d.filter = place.filter
		d.awaitedPath = place.selectedPath
	}
	d.search = widget.NewTextField("search", d.filter.Search, "", maxSearchLength)
	d.opponents = opponentChoices(nil, d.filter.Opponent)
	return d
}

// A PastDuelsPlace is where a player was in the list of past duels: the search, the filters and the selected duel.
type PastDuelsPlace struct {
	filter       replay.Filter
	selectedPath string
}

// Place returns where the player is in the list.
func (d *PastDuels) Place() *PastDuelsPlace {
	place := &PastDuelsPlace{filter: d.filter}
	if selection := d.selection(); selection != nil {
		place.selectedPath = selection.Path
	}
	return place
}

// Add appends duels to the list, and says how many are yet to come.
func (d *PastDuels) Add(summaries []replay.Summary, unread int) {
	d.duels = append(slices.Grow(d.duels, len(summaries)+unread), summaries...)
	d.unread = unread
	d.refresh()
	isAwaited := func(match int) bool { return d.duels[match].Path == d.awaitedPath }
	if i := slices.IndexFunc(d.matches, isAwaited); i >= 0 {
		d.selectRow(i)
		d.scroll = float64(i - d.visibleRows/2)
	}
}

// Remove takes the duels in those files out of the list.
func (d *PastDuels) Remove(paths []string) {
	isRemoved := map[string]bool{}
	for _, path := range paths {
		isRemoved[path] = true
	}
	d.duels = slices.DeleteFunc(d.duels, func(s replay.Summary) bool { return isRemoved[s.Path] })
	d.isCardOpen = false
	d.refresh()
}

// Replace puts a summary in the place of the one that has the same path.
func (d *PastDuels) Replace(summary replay.Summary) {
	if i := slices.IndexFunc(d.duels, func(s replay.Summary) bool { return s.Path == summary.Path }); i >= 0 {
		d.duels[i] = summary
		d.refresh()
	}
}

// refresh brings all that is derived from the duels up to date.
func (d *PastDuels) refresh() {
	d.opponents = opponentChoices(d.duels, d.filter.Opponent)
	d.matches = d.filter.Select(d.duels)
	d.selected = max(0, min(d.selected, len(d.matches)-1))
}

// setFilter changes the filter and, if that is a change, goes to the top of the list.
func (d *PastDuels) setFilter(filter replay.Filter) {
	if filter == d.filter {
		return
	}
	d.filter = filter
	d.matches = filter.Select(d.duels)
	d.selectRow(0)
}

// selection returns the selected duel, or nil if the list is empty.
func (d *PastDuels) selection() *replay.Summary {
	if len(d.matches) == 0 {
		return nil
	}
	return &d.duels[d.matches[d.selected]]
}

// selectRow selects the row at an index, or the nearest row that exists, and scrolls that row into sight.
func (d *PastDuels) selectRow(index int) {
	d.awaitedPath = ""
	d.revealsSelection = true
	d.selected = max(0, min(index, len(d.matches)-1))
	d.scroll = max(float64(d.selected-d.visibleRows+1), min(d.scroll, float64(d.selected)))
}

// Build implements [widget.Screen].
func (d *PastDuels) Build(gui *widget.GUI) {
	const minHeight, maxWidth, maxHeight = 464, 1240, 860
	if gui.IsPortrait() {
		d.buildPortrait(gui)
		return
	}
	margin := min(56, gui.Bounds.H-minHeight)
	box := gui.Bounds.Centre().Around(min(maxWidth, gui.Bounds.W-margin), min(maxHeight, gui.Bounds.H-margin))
	widget.DimBackground(gui)
	widget.DrawPopup(gui, box)

	body := box.Inset(20, 14)
	d.buildHeader(gui, body.CutTop(36))
	body.CutTop(8)
	if len(d.duels) == 0 && d.unread == 0 {
		DrawPlaceholder(gui, body, noDuelsMessage)
		return
	}
	card := body.CutRight(math.Round(max(250, body.W*0.29)))
	body.CutRight(12)
	filters := body.CutTop(32)
	d.buildFilters(gui, filters.Column(0, 3, 8), filters.Column(1, 3, 8), filters.Column(2, 3, 8))
	body.CutTop(6)
	d.buildStatus(gui, body.CutBottom(28))
	body.CutBottom(4)
	d.buildList(gui, body)
	d.buildCard(gui, card)
}

// buildHeader builds the title, the search field and the Back button.
func (d *PastDuels) buildHeader(gui *widget.GUI, r scene.Rect) {
	widget.DrawButton(gui, r.CutRight(110), widget.Button{
		Label: "Back", Ornate: true, Click: d.Back, TabOrder: pagerTabOrder,
	})
	r.CutRight(14)
	field := r.CutRight(min(r.W-220, 520))
	widget.DrawHeading(gui, r.Inset(7, 0).Add(-7, 0), "Past duels", 26)
	d.buildSearch(gui, field, "Search by name, date, rules or result")
}

// buildSearch builds the search field. It has the focus at first, unless that would raise an on-screen keyboard.
func (d *PastDuels) buildSearch(gui *widget.GUI, r scene.Rect, placeholder string) {
	if !gui.IsTouch() {
		gui.FocusFirst(d.search.ID)
	}
	d.search.Placeholder = placeholder
	widget.DrawTextField(gui, r, &d.search)
	gui.Find(d.search.ID).Key = d.editSearch
}

// editSearch passes an event to the search field, and reports whether the field used it. The field leaves Home and End
// to the list, and Delete too unless that key removes a character.
func (d *PastDuels) editSearch(event input.Event) bool {
	if event.Kind == input.Home || event.Kind == input.End {
		return false
	}
	before := d.search.Text()
	used := d.search.Key(event)
	filter := d.filter
	filter.Search = d.search.Text()
	d.setFilter(filter)
	return used && (event.Kind != input.Delete || d.search.Text() != before)
}

// Key implements [widget.Screen]. Typing edits the search, whichever control has the focus.
func (d *PastDuels) Key(gui *widget.GUI, event input.Event) bool {
	if row, ok := widget.RowAfterKey(event, d.selected, d.visibleRows, len(d.matches)); ok {
		d.selectRow(row)
		return true
	}
	switch event.Kind {
	case input.Delete:
		d.deleteSelection()
	case input.Char, input.Backspace, input.Pasted, input.Edited, input.SelectAll:
		gui.Focus(d.search.ID)
		d.editSearch(event)
	default:
		back := d.Back
		if d.isCardOpen && gui.IsPortrait() {
			back = d.closeCard
		}
		return HandleDialogKey(event, d.replaySelection, back)
	}
	return true
}

func (d *PastDuels) replaySelection() {
	if selection := d.selection(); selection != nil && selection.Err == nil {
		d.Replay(selection.Path)
	}
}

func (d *PastDuels) deleteSelection() {
	if selection := d.selection(); selection != nil {
		d.Delete([]replay.Summary{*selection})
	}
}

// deleteMatches offers to delete every duel that the filter accepts.
func (d *PastDuels) deleteMatches() {
	summaries := make([]replay.Summary, len(d.matches))
	for i, match := range d.matches {
		summaries[i] = d.duels[match]
	}
	d.Delete(summaries)
}
