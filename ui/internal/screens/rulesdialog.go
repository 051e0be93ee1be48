package screens

import (
	"cmp"
	"errors"
	"math"
	"strconv"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// These are the numbers of columns in the grid of spells.
const (
	landscapeSpellColumns = 5
	portraitSpellColumns  = 2
)

var errNoSpellAllowed = errors.New("allow at least one spell")

// rulesDialog is the dialog that chooses a variant, its options and the house rules.
type rulesDialog struct {
	options rulesets.Options
	// accept is called with options that allow at least one spell.
	accept func(rulesets.Options)
	cancel func()
	// gridCursor is the index of the one spell in the grid that Tab stops at. The arrows move it.
	gridCursor int
	sheet      widget.Sheet
}

// acceptAction returns the function that accepts the options. It returns nil while they allow no spell, which disables
// both the button and Enter.
func (d *rulesDialog) acceptAction() func() {
	if allowedSpells(d.options) == 0 {
		return nil
	}
	return func() { d.accept(d.options) }
}

// Key implements [widget.Screen].
func (d *rulesDialog) Key(_ *widget.GUI, event input.Event) bool {
	return HandleDialogKey(event, d.acceptAction(), d.cancel)
}

// Build implements [widget.Screen].
func (d *rulesDialog) Build(gui *widget.GUI) {
	const title, minBodyHeight = "Rules", 326
	buttons := []widget.Button{
		{Label: "Done", Primary: true, Click: d.acceptAction()},
		{Label: "Cancel", Click: d.cancel},
	}
	var err error
	if d.acceptAction() == nil {
		err = errNoSpellAllowed
	}
	if gui.IsPortrait() {
		d.sheet.Build(gui, widget.SheetContent{
			Title:   title,
			Place:   widget.SheetFull,
			Body:    func(body *scene.Rect) { d.buildRows(gui, body) },
			Error:   errorTextOrEmpty(err),
			Buttons: buttons,
		})
		return
	}
	body := widget.DrawDialog(gui, title, 880, 560)
	footer := DrawFooter(gui, &body, buttons...)
	drawError(gui, footer.Inset(0, 11), err)

	gap := 6 + math.Round(max(0, body.H-minBodyHeight)/12)
	row := body.CutTop(32)
	d.buildVariants(gui, row.Column(0, 3, 8))
	note := row.Column(1, 3, 8).Inset(4, 0)
	gui.Text(note, variantNote(d.options), scene.Regular.At(13), gui.Colours.Quiet, widget.Left)
	d.buildHP(gui, row.Column(2, 3, 8))
	body.CutTop(gap)
	options := body.CutTop(46)
	d.buildWarlocksOptions(gui, func(i, count int) scene.Rect { return options.Column(i, count, 8) })
	body.CutTop(gap)
	d.buildSpellsHeading(gui, body.CutTop(28))
	body.CutTop(gap - 4)
	d.buildSpellGrid(gui, &body)
}

// buildRows builds the dialog's controls one above another, for a portrait window.
func (d *rulesDialog) buildRows(gui *widget.GUI, body *scene.Rect) {
	d.buildVariants(gui, cutControl(body))
	DrawNote(gui, body, variantNote(d.options))
	body.CutTop(4)
	d.buildHP(gui, cutControl(body))
	d.buildWarlocksOptions(gui, func(_, _ int) scene.Rect { return body.CutTop(52).Inset(0, 2) })
	body.CutTop(controlGap)
	d.buildSpellsHeading(gui, cutControl(body))
	d.buildSpellGrid(gui, body)
}

func (d *rulesDialog) buildVariants(gui *widget.GUI, r scene.Rect) {
	drawVariantSwitch(gui, r, d.options, func(options rulesets.Options) { d.options = options })
}

// variantNote returns a line that says what the options' variant is.
func variantNote(options rulesets.Options) string {
	if options.Warlocks {
		return "All orders are given with the gestures."
	}
	return "The original game."
}

// buildHP shows the hit points that a wizard starts with, between buttons that lower and raise them.
func (d *rulesDialog) buildHP(gui *widget.GUI, r scene.Rect) {
	gui.Text(r.CutLeft(92), "Hit points", scene.Caps.At(16), gui.Colours.Text, widget.Left)
	hp := cmp.Or(d.options.HP, duel.Wizard.MaxHP())
	cell := func(i int) scene.Rect { return r.Column(i, 5, 3) }
	drawStep := func(i int, label string, step int) {
		change := func() { d.options.HP = max(rulesets.MinStartingHP, min(hp+step, rulesets.MaxStartingHP)) }
		widget.DrawButton(gui, cell(i), widget.Button{Label: label, Click: change})
	}
	drawStep(0, "−5", -5)
	drawStep(1, "−1", -1)
	gui.Text(cell(2), strconv.Itoa(hp), scene.Bold.At(18), gui.Colours.Accent, widget.Centre)
	drawStep(3, "+1", 1)
	drawStep(4, "+5", 5)
}

// A warlocksOption is one option of the Warlocks rules, as the dialog offers it.
type warlocksOption struct {
	name, explanation string
	isOn              *bool
}

// buildWarlocksOptions builds a card for each of the three options, which are disabled under the classic rules. It
// calls cardRect once for each, in order.
func (d *rulesDialog) buildWarlocksOptions(gui *widget.GUI, cardRect func(i, count int) scene.Rect) {
	options := []warlocksOption{
		{name: "ParaFC", explanation: "Paralysis turns F into C, not C into F.", isOn: &d.options.ParaFC},
		{name: "Maladroit", explanation: "DSF is Maladroitness, not Confusion.", isOn: &d.options.Maladroit},
		{name: "ParaFDF", explanation: "Paralysis is FDF, and Disease DSFDFc.", isOn: &d.options.ParaFDF},
	}
	for i, option := range options {
		card := cardRect(i, len(options))
		id := widget.ID{Name: "option", N: i}
		name, nameColour := option.name+" (Warlocks only)", gui.Colours.Quiet
		if d.options.Warlocks {
			name, nameColour = option.name, gui.Colours.Text
			toggle := func() { *option.isOn = !*option.isOn }
			gui.AddZone(widget.Zone{ID: id, Rect: card, Click: toggle, TabOrder: contentTabOrder})
		}
		widget.DrawWell(gui, card, widget.HoverColour(gui, id, gui.Shades.PanelFoot))
		text := drawCheckbox(gui, card.Inset(6, 4), *option.isOn)
		text.CutLeft(4)
		gui.Text(text.CutTop(21), name, scene.Bold.At(14), nameColour, widget.Left)
		font := widget.ShrinkToFit(gui, option.explanation, scene.Regular.At(12), text.W, minTextSize)
		gui.Text(text, option.explanation, font, gui.Colours.Quiet, widget.Left)
	}
}

// buildSpellsHeading builds the heading of the grid, and the buttons that allow all of the spells or none.
func (d *rulesDialog) buildSpellsHeading(gui *widget.GUI, r scene.Rect) {
	buttons := r.CutRight(150)
	r.CutRight(12)
	widget.DrawHeading(gui, r, "Spells allowed", 17)
	widget.DrawButton(gui, buttons.Column(0, 2, 6), widget.Button{Label: "All", Click: func() { d.options.Banned = 0 }})
	// The spells of the other variant are banned too, so that choosing it allows nothing new.
	banAll := func() { d.options.Banned = ^spells.Set(0) }
	widget.DrawButton(gui, buttons.Column(1, 2, 6), widget.Button{Label: "None", Click: banAll})
}

// buildSpellGrid builds a toggle for each of the variant's spells, in columns and in the order of their names. It
// cuts the grid off the top of the body. In a landscape window, that is all of the body.
func (d *rulesDialog) buildSpellGrid(gui *widget.GUI, body *scene.Rect) {
	unbanned := d.options
	unbanned.Banned = 0
	ruleset, _ := rulesets.Parse(unbanned.Name()) // Only bans can make the dialog's options invalid.
	gameui.UseRules(gui, ruleset)

	list := sortedByName(ruleset.Spells().Set())
	columns := landscapeSpellColumns
	if gui.IsPortrait() {
		columns = portraitSpellColumns
	}
	rows := (len(list) + columns - 1) / columns
	height := body.H
	if gui.IsPortrait() {
		height = float64(rows) * widget.TouchTarget
	}
	grid, rowHeight := body.CutTop(height), math.Floor(height/float64(rows))
	d.gridCursor = min(d.gridCursor, len(list)-1)
	for i, spell := range list {
		column := grid.Column(i/rows, columns, 0)
		cell := scene.Rect{X: column.X, Y: grid.Y + float64(i%rows)*rowHeight, W: column.W, H: rowHeight}
		anchor := column // The tooltip keeps clear of the whole grid, so that it hides no toggle.
		if gui.IsPortrait() {
			anchor = cell // The grid fills the window.
		}
		zone := widget.Zone{
			ID:   spellToggleID(i),
			Rect: cell,
			Click: func() {
				d.options.Banned ^= spells.SetOf(spell)
				d.gridCursor = i
			},
			Key:     func(event input.Event) bool { return d.moveGridCursor(gui, event, rows, len(list)) },
			Tooltip: func() { gameui.DrawSpellTooltip(gui, anchor, spell, "") },
		}
		if i == d.gridCursor {
			zone.TabOrder = contentTabOrder
		}
		gui.AddZone(zone)
		drawSpellToggle(gui, cell, zone.ID, spell, !d.options.Banned.Has(spell))
	}
}

func spellToggleID(index int) widget.ID { return widget.ID{Name: "allow", N: index} }

func drawSpellToggle(gui *widget.GUI, r scene.Rect, id widget.ID, spell duel.Spell, isAllowed bool) {
	if gui.IsPortrait() {
		r = r.Inset(2, 2)
		drawCard(gui, r)
	}
	if gui.IsHovered(id) {
		gui.FillBox(r, widget.ControlShape, gui.Colours.Highlight)
	}
	colour := gui.Colours.Quiet
	if isAllowed {
		colour = gui.Colours.Text
	}
	label := drawCheckbox(gui, r, isAllowed)
	font := widget.ShrinkToFit(gui, spells.Name(spell), scene.Regular.At(13), label.W, minTextSize)
	gui.Text(label, spells.Name(spell), font, colour, widget.Left)
}

// moveGridCursor moves the focus by an arrow key, in a grid of count spells whose columns have that many rows. It
// reports false for any other key, and for an arrow that leads out of the grid.
func (d *rulesDialog) moveGridCursor(gui *widget.GUI, event input.Event, rows, count int) bool {
	next := d.gridCursor
	switch row := d.gridCursor % rows; {
	case event.Kind == input.Up && row > 0:
		next--
	case event.Kind == input.Down && row < rows-1:
		next++
	case event.Kind == input.Left:
		next -= rows
	case event.Kind == input.Right:
		next += rows
	default:
		return false
	}
	if next < 0 || next >= count {
		return false
	}
	d.gridCursor = next
	gui.Focus(spellToggleID(next))
	return true
}
