package widget

import (
	"math"
	"slices"

	"spellcast/ui/internal/scene"
)

// The measures of a sheet.
const (
	// sheetMargin lies outside the sheet's frame, and sheetPadding inside it.
	sheetMargin       = 4
	sheetPadding      = 12
	sheetGap          = 8
	sheetTitleHeight  = 36
	sheetButtonHeight = 48
	sheetErrorSize    = 14
	maxSheetErrorRows = 5
	// sheetTabOrder makes Tab visit the buttons after the contents.
	sheetTabOrder = 2
)

// A SheetPlace says where in the window a sheet lies.
type SheetPlace int

// The places of a sheet. At the bottom or at the top, a sheet is only as high as its contents need.
const (
	// SheetAtBottom is within reach of a thumb.
	SheetAtBottom SheetPlace = iota
	// SheetAtTop keeps text fields clear of an on-screen keyboard.
	SheetAtTop
	// SheetFull fills the window. It suits a list, and contents whose height changes.
	SheetFull
)

// SheetContent is what a [Sheet] shows, from the top down. Only the body scrolls.
type SheetContent struct {
	Title string
	Place SheetPlace
	// Header, unless it is nil, builds a strip of that height under the title.
	Header       func(r scene.Rect)
	HeaderHeight float64
	// Body cuts what it needs off the top of its argument, and may go past the bottom. Unless the place is SheetFull,
	// it is also called with an empty clip to measure it, and then adds no marks or zones.
	Body func(body *scene.Rect)
	// Footer, unless it is nil, builds a strip of that height under the body.
	Footer       func(r scene.Rect)
	FooterHeight float64
	// Error is a sentence to show above the buttons, or is empty.
	Error string
	// Buttons lie two to a row, and the first is at the bottom right. If their number is odd, it has a row to itself.
	Buttons []Button
}

// A Sheet is the form that a dialog takes in a portrait window: as wide as the window, with a body that scrolls between
// a title and buttons that stay in place. A screen keeps it from one build to the next.
type Sheet struct{ ScrollArea }

// Build dims the background, and builds the sheet over it.
func (s *Sheet) Build(gui *GUI, content SheetContent) {
	DimBackground(gui)
	box := gui.Bounds.Inset(sheetMargin, sheetMargin)
	inside := box.Inset(sheetPadding, sheetPadding)
	errorLines := content.errorLines(gui, inside.W)
	if content.Place == SheetFull {
		gui.Fill(gui.Bounds, 0, gui.Colours.Background) // The margin would show mere slivers of the page.
	} else {
		body := content.layOut(inside, len(errorLines)).body
		spare := max(0, math.Floor(body.H-content.measureBody(gui, body)))
		if content.Place == SheetAtTop {
			box.CutBottom(spare)
		} else {
			box.CutTop(spare)
		}
	}
	DrawPopup(gui, box)

	layout := content.layOut(box.Inset(sheetPadding, sheetPadding), len(errorLines))
	DrawHeading(gui, layout.title.Inset(4, 0), content.Title, 24)
	if content.Header != nil {
		content.Header(layout.header)
	}
	s.ScrollArea.Build(gui, layout.body, content.buildBody)
	s.FollowFocus(gui)
	s.drawEdges(gui, layout.body)
	if content.Footer != nil {
		content.Footer(layout.footer)
	}
	DrawLines(gui, &layout.errorText, errorLines, sheetErrorSize, gui.Colours.Danger, Left)
	drawSheetButtons(gui, layout.buttons, content.Buttons)
}

// drawEdges draws a line along each edge of the body beyond which there is more to see.
func (s *Sheet) drawEdges(gui *GUI, body scene.Rect) {
	edges := body.Inset(-sheetPadding+1, -1)
	if s.offset > 0 {
		gui.Fill(edges.CutTop(1), 0, gui.Colours.Outline)
	}
	if s.offset < s.maxOffset() {
		gui.Fill(edges.CutBottom(1), 0, gui.Colours.Outline)
	}
}

// A sheetLayout says where the parts of a sheet lie.
type sheetLayout struct {
	title, header, body, footer, errorText, buttons scene.Rect
}

// layOut divides the inside of a sheet. The body gets whatever the other parts leave.
func (c *SheetContent) layOut(r scene.Rect, errorLines int) sheetLayout {
	var l sheetLayout
	l.title = r.CutTop(sheetTitleHeight)
	r.CutTop(sheetGap / 2)
	if c.Header != nil {
		l.header = r.CutTop(c.HeaderHeight)
		r.CutTop(sheetGap)
	}
	rows := (len(c.Buttons) + 1) / 2
	l.buttons = r.CutBottom(float64(rows) * (sheetButtonHeight + sheetGap))
	if errorLines > 0 {
		l.errorText = r.CutBottom(math.Ceil(float64(errorLines) * sheetErrorSize * LineHeight))
		r.CutBottom(sheetGap)
	}
	if c.Footer != nil {
		l.footer = r.CutBottom(c.FooterHeight)
		r.CutBottom(sheetGap)
	}
	l.body = r
	return l
}

// errorLines wraps the error. The last line that has room holds all the rest, so that a tooltip shows what is cut off.
func (c *SheetContent) errorLines(gui *GUI, width float64) []RichText {
	if c.Error == "" {
		return nil
	}
	lines := Wrap(gui, Plain(c.Error), sheetErrorSize, width)
	for len(lines) > maxSheetErrorRows {
		last := len(lines) - 1
		lines = append(lines[:last-1], Plain(lines[last-1][0].Text+" "+lines[last][0].Text))
	}
	return lines
}

// buildBody builds the body from the top of r, and returns the height that it has used.
func (c *SheetContent) buildBody(r scene.Rect) float64 {
	top := r.Y
	c.Body(&r)
	return math.Ceil(r.Y - top - widthTolerance)
}

func (c *SheetContent) measureBody(gui *GUI, r scene.Rect) (height float64) {
	gui.Clipped(scene.Rect{}, func() { height = c.buildBody(r) })
	return height
}

// drawSheetButtons draws rows of buttons from the bottom of r upwards, and each row from right to left.
func drawSheetButtons(gui *GUI, r scene.Rect, buttons []Button) {
	var rows [][]Button
	if len(buttons)%2 == 1 {
		rows = append(rows, buttons[:1])
		buttons = buttons[1:]
	}
	for _, row := range slices.AppendSeq(rows, slices.Chunk(buttons, 2)) {
		line := r.CutBottom(sheetButtonHeight)
		r.CutBottom(sheetGap)
		for i, button := range row {
			button.TabOrder = sheetTabOrder
			button.Ornate = true
			cell := line
			switch {
			case i > 0 || len(row) == 1:
			case button.Primary:
				cell = line.CutRight(math.Round(line.W * 0.58))
			default:
				cell = line.CutRight(math.Round((line.W - sheetGap) / 2))
			}
			line.CutRight(sheetGap)
			DrawButton(gui, cell, button)
		}
	}
}
