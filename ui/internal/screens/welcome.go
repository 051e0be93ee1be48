package screens

import (
	"spellcast/internal/sys/safetext"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/widget"
)

// Welcome is the dialog of the first start. It asks for a name, which the player may leave out, and offers the
// tutorial.
type Welcome struct {
	// Learn and Decline are given the name that the player typed, or else the one that he had.
	Learn, Decline func(name string)

	// name shows the name that the player has as its placeholder.
	name widget.TextField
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
	const width, fontSize, portraitSide = 600, 15, 76
	const text = "Wizards duel by making one gesture with each hand each turn, and runs of gestures are spells. " +
		"Short lessons teach you how, now or later from the menu."
	lines := widget.Wrap(gui, widget.Plain(text), fontSize, width-56-portraitSide-18)
	textHeight := float64(len(lines)) * fontSize * widget.LineHeight
	greetingHeight := max(portraitSide, textHeight)
	body := widget.DrawDialog(gui, "Welcome", width, 206+greetingHeight)
	drawFooter(gui, &body,
		widget.Button{Label: "Learn to play", Primary: true, Click: d.learn},
		widget.Button{Label: "Not now", Click: d.decline})
	gui.FocusFirst(d.name.ID)

	greeting := body.CutTop(greetingHeight)
	gameui.DrawPortrait(gui, greeting.CutLeft(portraitSide).Centre().Square(portraitSide), 1)
	greeting.CutLeft(18)
	greeting.CutTop((greetingHeight - textHeight) / 2)
	widget.DrawLines(gui, &greeting, lines, fontSize, gui.Colours.Text, widget.Left)
	body.CutTop(8)
	widget.DrawTextField(gui, drawFormRow(gui, &body, "Your name", "You can leave this for later."), &d.name)
}

// Key implements [widget.Screen].
func (d *Welcome) Key(_ *widget.GUI, event input.Event) bool {
	return handleDialogKey(event, d.learn, d.decline)
}
