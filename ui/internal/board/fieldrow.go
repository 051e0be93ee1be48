package board

import (
	"fmt"
	"math"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/plan"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

const (
	// A field asks for the width of its value, within these limits.
	minFieldWidth = 170
	maxFieldWidth = 330
	// maxFieldStretch is how much wider than it asked for a field may be made, on average, to fill the bar.
	maxFieldStretch = 400
	fieldGap        = 8
	// twoLineFieldHeight is the least height of a field that has its label above its value.
	twoLineFieldHeight = 36
	minFieldFontSize   = 11
)

var fieldLabelFont = scene.Regular.At(11)

// A fieldRow builds the plan's fields in the plan bar, each as a control that opens a menu. It lasts for one build.
type fieldRow struct {
	model *model
	gui   *widget.GUI
}

// build lays the fields out from left to right. Those that do not fit share one control at the right.
func (r fieldRow) build(area scene.Rect) {
	if r.model.plan.TakesOrders() {
		r.buildOrders(area)
		return
	}
	if field := r.model.fields.soleBinaryChoice(); field != nil {
		r.buildBinaryChoice(area, field)
		return
	}
	fields := r.model.fields.list
	if capacity := max(2, int(area.W/minFieldWidth)); len(fields) > capacity {
		r.buildOverflow(area.CutRight(120), fields[capacity-1:])
		area.CutRight(fieldGap)
		fields = fields[:capacity-1]
	}
	active := r.model.fields.active()
	for i, width := range r.widths(fields, area.W) {
		isActive := active != nil && fields[i].Key == active.Key
		r.buildField(area.CutLeft(width), fields[i], fields[i:i+1], isActive)
		area.CutLeft(fieldGap)
	}
}

// widths shares the available width among the fields, in proportion to the widths of their values.
func (r fieldRow) widths(fields []plan.Field, available float64) []float64 {
	widths := make([]float64, len(fields))
	total := 0.0
	for i, field := range fields {
		widths[i] = max(minFieldWidth, min(maxFieldWidth, gameui.PhraseWidth(r.gui, field.Value, 15)+48))
		total += widths[i]
	}
	spare := min(available-fieldGap*float64(len(fields)-1)-total, maxFieldStretch*float64(len(fields)))
	for i, wanted := range widths {
		widths[i] = math.Round(wanted + spare*wanted/total)
	}
	return widths
}

// buildBinaryChoice shows a field's two options as buttons, which saves opening a menu.
func (r fieldRow) buildBinaryChoice(area scene.Rect, field *plan.Field) {
	for i, option := range field.Groups[0].Options {
		place := area.Column(i, 2, fieldGap)
		button := widget.Button{
			ID:       optionButtonID(field.Key, i),
			Label:    option.Label.String(),
			Chosen:   option.Current,
			TabOrder: tabFields,
			Click: func() {
				option.Choose()
				r.gui.ClearFocus() // Enter then confirms the answer.
			},
		}
		// A label that is too long for a narrow button takes two lines.
		inside := place.Inset(6, 2)
		isWrapped := r.gui.IsPortrait() && r.gui.Width(button.Label, scene.Bold.At(13)) > inside.W
		if isWrapped {
			button.Label = ""
		}
		widget.DrawButton(r.gui, place, button)
		if isWrapped {
			label := gameui.FitParagraph(r.gui, inside, 14, narrate.Text(option.Label.String()))
			label.Draw(r.gui, inside, r.gui.Colours.Text, widget.Centre)
		}
	}
}

// buildOverflow builds one control that stands for the fields that do not fit.
func (r fieldRow) buildOverflow(area scene.Rect, overflow []plan.Field) {
	summary := plan.Field{Key: moreKey, Label: "And", Value: narrate.Text(fmt.Sprint(len(overflow), " more"))}
	r.buildField(area, summary, overflow, false)
}

// buildField builds a control that shows one field, and whose menu lists the options of menuFields. Those are the
// field itself, or the fields that it stands for. A field with no options is only a remark, and opens no menu.
func (r fieldRow) buildField(area scene.Rect, field plan.Field, menuFields []plan.Field, isActive bool) {
	gui := r.gui
	inside := area.Inset(12, 0)
	if len(menuFields) > 1 || len(field.Groups) > 0 {
		id := r.addMenuZone(area, field, menuFields)
		widget.DrawWell(gui, area, widget.HoverColour(gui, id, gui.Colours.Field))
		widget.DrawChevron(gui, inside.CutRight(16).Centre().Add(2, 0))
	} else {
		widget.DrawWell(gui, area, scene.Fade(gui.Colours.Field, 0.5))
	}
	if isActive {
		gui.OutlineBox(area, widget.ControlShape, 1, gui.Colours.Accent)
	}
	if field.IsLastChance {
		markLastChance(gui, area)
	}
	r.drawLabelAndValue(inside, field)
}

// addMenuZone makes an area the control of a field, which lists the options of menuFields. It returns the control's ID.
func (r fieldRow) addMenuZone(area scene.Rect, field plan.Field, menuFields []plan.Field) widget.ID {
	id := fieldID(field.Key, r.model.plan.QuestionID())
	openMenu := func() *widget.Menu {
		r.model.fields.selectField(field.Key)
		return r.menu(field.Label, menuFields, area.W)
	}
	r.gui.AddZone(widget.Zone{ID: id, Rect: area, TabOrder: tabFields, Menu: openMenu})
	return id
}

// drawLabelAndValue draws a field's label above its value, or before it if the area is too low for two lines.
func (r fieldRow) drawLabelAndValue(area scene.Rect, field plan.Field) {
	gui := r.gui
	value, fontSize := field.Value, 15.0
	if area.H >= twoLineFieldHeight {
		area = area.Inset(0, (area.H-twoLineFieldHeight)/2.6)
		gui.Text(area.CutTop(area.H*0.42), field.Label, fieldLabelFont, gui.Colours.Quiet, widget.Left)
	} else {
		fontSize = 13
		labelled := labelledValue(field)
		if !field.IsLabelOptional || gameui.PhraseWidth(gui, labelled, minFieldFontSize) <= area.W {
			value = labelled
		}
	}
	for fontSize > minFieldFontSize && gameui.PhraseWidth(gui, value, fontSize) > area.W {
		fontSize--
	}
	gameui.DrawPhrase(gui, area, value, fontSize, gui.Colours.Quiet, widget.Left)
}

// menu returns a menu of all the options of the fields. If there are several, each group's heading names its field.
func (r fieldRow) menu(label string, fields []plan.Field, minWidth float64) *widget.Menu {
	gui := r.gui
	menu := &widget.Menu{Title: label, Width: max(minWidth, 300, gui.Width(label, scene.Caps.At(16))+34)}
	for _, field := range fields {
		for _, group := range field.Groups {
			heading := group.Title
			if len(fields) > 1 {
				menu.Title = "The rest of the plan"
				heading = field.Label + " " + heading
			}
			r.addGroup(menu, heading, field.Key, group.Options)
		}
	}
	return menu
}

// addGroup adds a field's options to a menu, under a heading unless that is empty, and widens the menu to fit them.
func (r fieldRow) addGroup(menu *widget.Menu, heading, fieldKey string, options []plan.Option) {
	gui, step := r.gui, r.model.nextOrderStep()
	headingFont := scene.Regular.At(12)
	if heading != "" {
		menu.Rows = append(menu.Rows, widget.MenuRow{Draw: func(row scene.Rect) {
			gui.Text(row.Add(0, 3), heading, headingFont, gui.Colours.Quiet, widget.Left)
		}})
	}
	for _, option := range options {
		row := widget.MenuRow{
			Current:   option.Current,
			Suggested: step.Key == fieldKey && step.Option.Label.String() == option.Label.String(),
			Choose:    option.Choose,
			Draw:      func(area scene.Rect) { r.drawOption(area, option) },
		}
		if option.Gesture != nil {
			row.Key = gestureKey(*option.Gesture)
		}
		menu.Rows = append(menu.Rows, row)
		width := gameui.PhraseWidth(gui, option.Label, 15) + 120
		if being := r.model.view.Being(option.Target.Being); being != nil && option.Target.Hand == duel.NoHand {
			width += max(0, gui.Width(describeTarget(r.model, being), headingFont)-40)
		}
		menu.Width = max(menu.Width, width, gui.Width(heading, headingFont)+34)
	}
}

// drawOption draws a menu's row: the option's label, with a picture of the being or gesture that it names, if any.
func (r fieldRow) drawOption(row scene.Rect, option plan.Option) {
	gui := r.gui
	if option.Target.Hand != duel.NoHand {
		kinds := r.model.plan.SummonableKinds(option.Target)
		drawUnsummonedIcon(gui, row.CutLeft(32).Centre().Square(26).Add(-2, 0), kinds)
	} else if being := r.model.view.Being(option.Target.Being); being != nil {
		health := describeTarget(r.model, being)
		if being.State != duel.Alive {
			health = "corpse"
		}
		drawBeingIcon(gui, row.CutLeft(32).Centre().Square(26).Add(-2, 0), r.model.options.Lineup, being)
		healthWidth := gui.Text(row, health, scene.Regular.At(12), gui.Colours.Quiet, widget.Right)
		row.CutRight(healthWidth + 8)
	} else if option.Gesture != nil {
		gameui.DrawTile(gui, row.CutLeft(36).Centre().Square(28).Add(-3, 0), *option.Gesture, duel.Right)
	}
	if gui.IsPortrait() {
		gameui.DrawFittedParagraph(gui, row, option.Label, 15, gui.Colours.Text)
		return
	}
	gameui.DrawPhrase(gui, row, option.Label, 15, gui.Colours.Text, widget.Left)
}

// drawBeingIcon draws a wizard's portrait or a small picture of a monster, either of which is dim if it has fallen.
func drawBeingIcon(gui *widget.GUI, square scene.Rect, lineup gameui.Lineup, being *duel.Being) {
	isAlive := being.State == duel.Alive
	switch {
	case being.Kind == duel.Wizard && isAlive:
		lineup.DrawPortrait(gui, square, being.ID)
	case being.Kind == duel.Wizard:
		lineup.DrawFallenPortrait(gui, square, being.ID)
	default:
		tint := scene.White
		if !isAlive {
			tint = fallenTint
		}
		gui.FitSprite(gui.Theme.Art().Monsters[being.Kind.String()].Standing, square, tint, scene.Shading{})
	}
}
