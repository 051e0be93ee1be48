package screens

import (
	"spellcast/internal/sys/safetext"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// Welcome is the dialog of the first start. It asks for a name, which the player may leave out, and offers the
// tutorial.
type Welcome struct {
	// Learn and Decline are given the name that the player typed, or else the one that he had.
	Learn, Decline func(name string)

	// name shows the name that the player has as its placeholder.
	name  widget.TextField
	sheet widget.Sheet
}

// NewWelcome returns the dialog for a player who so far has that name.
func NewWelcome(name string) *Welcome {
	d := &Welcome{name: newNameField("name", "")}
	d.name.Placeholder = name
	return d
}

// chosenName returns the name that was typed, or the player's old one if nothing visible was.
func (d *Welcome) chosenName() string {
	name, err := safetext.Name(d.name.Text())
	if err != nil {
		return d.name.Placeholder
	}
	return name
}

func (d *Welcome) learn() { d.Learn(d.chosenName()) }

func (d *Welcome) decline() { d.Decline(d.chosenName()) }

// Build implements [widget.Screen].
func (d *Welcome) Build(gui *widget.GUI) {
	const title, width = "Welcome", 600
	buttons := []widget.Button{
		{Label: "Learn to play", Primary: true, Click: d.learn},
		{Label: "Not now", Click: d.decline},
	}
	if !gui.IsTouch() { // An on-screen keyboard would hide the buttons from a player who wants no name.
		gui.FocusFirst(d.name.ID)
	}
	if gui.IsPortrait() {
		d.sheet.Build(gui, widget.SheetContent{
			Title:   title,
			Place:   widget.SheetAtTop,
			Body:    func(body *scene.Rect) { d.buildForm(gui, body) },
			Buttons: buttons,
		})
		return
	}
	_, greetingHeight := wrapGreeting(gui, width-56)
	body := widget.DrawDialog(gui, title, width, 206+greetingHeight)
	DrawFooter(gui, &body, buttons...)
	d.buildForm(gui, &body)
}

// The measures of the greeting, which has a portrait to the left of its text.
const (
	greetingFontSize     = 15
	greetingPortraitSide = 76
	greetingGap          = 18
)

// wrapGreeting returns the lines of the greeting's text and the height of the whole greeting, at a width.
func wrapGreeting(gui *widget.GUI, width float64) (lines []widget.RichText, height float64) {
	const text = "Wizards duel by making one gesture with each hand each turn, and runs of gestures are spells. " +
		"Short lessons teach you how, now or later from the menu."
	lines = widget.Wrap(gui, widget.Plain(text), greetingFontSize, width-greetingPortraitSide-greetingGap)
	return lines, max(greetingPortraitSide, float64(len(lines))*greetingFontSize*widget.LineHeight)
}

// buildForm cuts the greeting and the row for the name off the top of the dialog's body.
func (d *Welcome) buildForm(gui *widget.GUI, body *scene.Rect) {
	lines, height := wrapGreeting(gui, body.W)
	greeting := body.CutTop(height)
	gameui.DrawPortrait(gui, greeting.CutLeft(greetingPortraitSide).Centre().Square(greetingPortraitSide), 1)
	greeting.CutLeft(greetingGap)
	greeting.CutTop((height - float64(len(lines))*greetingFontSize*widget.LineHeight) / 2)
	widget.DrawLines(gui, &greeting, lines, greetingFontSize, gui.Colours.Text, widget.Left)
	body.CutTop(8)
	widget.DrawTextField(gui, drawFormRow(gui, body, "Your name", "You can leave this for later."), &d.name)
}

// Key implements [widget.Screen].
func (d *Welcome) Key(_ *widget.GUI, event input.Event) bool {
	return HandleDialogKey(event, d.learn, d.decline)
}
