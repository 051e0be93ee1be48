package online

import (
	"slices"

	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// A pagedList is a list that the club sends a page at a time, the latest item first.
type pagedList[Item any] struct {
	// fetch asks for the page that follows the first skip items.
	fetch func(skip int, done func(page []Item, hasMore bool, err error))
	// isSame recognises an item that comes twice, because newer ones have pushed it on to the next page.
	isSame func(a, b Item) bool

	items              []Item
	hasMore, isLoading bool
	err                error
	// next is how many items the next page skips.
	next int
	// generation counts the calls of load. Only the reply to the latest is used.
	generation int
}

// load fetches the page that follows the first skip items. The first page replaces the whole list.
func (l *pagedList[Item]) load(skip int) {
	l.generation++
	generation := l.generation
	l.isLoading = true
	l.next = skip
	l.fetch(skip, func(page []Item, hasMore bool, err error) {
		if generation != l.generation {
			return
		}
		l.isLoading = false
		l.err = err
		if err != nil {
			return
		}
		if skip == 0 {
			l.items = nil
		}
		l.next = skip + len(page)
		l.hasMore = hasMore
		l.items = append(l.items, slices.DeleteFunc(page, l.contains)...)
	})
}

func (l *pagedList[Item]) contains(item Item) bool {
	return slices.ContainsFunc(l.items, func(other Item) bool { return l.isSame(item, other) })
}

// buildEnd cuts what follows the items off the top of a list: a button for the next page, a failure, or the text for a
// list that is empty.
func (l *pagedList[Item]) buildEnd(gui *widget.GUI, body *scene.Rect, emptyText string) {
	button := widget.Button{ID: widget.ID{Name: "older"}, Label: "Show older", Click: func() { l.load(l.next) }}
	switch {
	case l.isLoading && len(l.items) == 0:
		drawRemark(gui, body, "Asking the club.")
	case l.err != nil:
		drawProblem(gui, body, l.err)
		button.Label = "Try again"
		widget.DrawButton(gui, cutControl(gui, body), button)
	case l.hasMore:
		widget.DrawButton(gui, cutControl(gui, body), button)
	case len(l.items) == 0:
		drawRemark(gui, body, emptyText)
	}
}
