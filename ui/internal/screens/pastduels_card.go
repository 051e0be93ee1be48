package screens

// This file builds the card beside the list of past duels, which shows the selected duel and has its buttons.

import (
	"math"
	"slices"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/record"
	"spellcast/internal/media/art"
	"spellcast/internal/solo/replay"
	"spellcast/internal/sys/safetext"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/lineup"
	"spellcast/ui/internal/puppet"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/tableau"
	"spellcast/ui/internal/widget"
)

// buildCard builds the card of the selected duel. The card is blank if there is none.
func (d *PastDuels) buildCard(gui *widget.GUI, r scene.Rect) {
	widget.DrawPanel(gui, r)
	summary := d.selection()
	if summary == nil {
		return
	}
	inside := r.Inset(14, 14)
	d.buildActions(gui, inside.CutBottom(math.Round(max(78, min(96, r.H*0.15)))), summary)
	inside.CutBottom(8)
	if summary.Err != nil {
		widget.DrawHeading(gui, inside.CutTop(34), "Unreadable", 22)
		drawParagraphs(gui, inside, describeDuel(summary)...)
		return
	}
	drawOpponentPicture(gui, inside.CutTop(math.Round(min(inside.W*1.25, inside.H-max(136, inside.H*0.3)))), summary)
	inside.CutTop(6)
	heading := inside.CutTop(32)
	headline := resultHeadline(summary)
	font := widget.ShrinkToFit(gui, headline, scene.Caps.At(24), heading.W, minTextSize)
	heading.CutLeft(gui.Text(heading, headline, font, resultColour(gui, summary.Result), widget.Left) + 10)
	widget.DrawRule(gui, heading, widget.Left)
	drawParagraphs(gui, inside, describeDuel(summary)...)
}

// resultHeadline returns the heading of a duel's card.
func resultHeadline(summary *replay.Summary) string {
	if summary.HadHints {
		return "Won with hints"
	}
	return summary.Result.String()
}

// describeDuel returns the paragraphs of a duel's card.
func describeDuel(summary *replay.Summary) []narrate.Phrase {
	if summary.Err != nil {
		fileName := narrate.Text(safetext.Line(summary.FileName()))
		return []narrate.Phrase{fileName, narrate.Text(unreadableReason(summary))}
	}
	turns := narrate.Text(narrate.Count(summary.Turns, "turn"))
	var outcome narrate.Phrase
	switch {
	case summary.Result == replay.Unfinished:
		outcome = narrate.Format("{} played so far.", turns)
	case len(summary.Winners) == 0:
		outcome = narrate.Format("Nobody won, after {}.", turns)
	default:
		outcome = narrate.Format("{} won in {}.", summary.Names(summary.Winners), turns)
	}
	paragraphs := []narrate.Phrase{
		outcome,
		narrate.Text(safetext.Line(summary.When())),
		narrate.Text("Rules: " + narrate.DescribeRules(summary.Header.Ruleset)),
	}
	if notes := summary.Notes(); len(notes) > 0 {
		paragraphs = append(paragraphs, narrate.Text(strings.Join(notes, ", ")).Capitalised())
	}
	return paragraphs
}

// drawParagraphs draws paragraphs from the top of r, as large as they fit. A tooltip has any lines that do not fit.
func drawParagraphs(gui *widget.GUI, r scene.Rect, paragraphs ...narrate.Phrase) {
	wrapped, size := gameui.WrapToFit(gui, r, 15, paragraphs...)
	lines := slices.Concat(wrapped...)
	if room := int(r.H / (size * widget.LineHeight)); len(lines) > room {
		lines = gameui.CutLines(gui, lines, room)
		gameui.AddPhraseTooltip(gui, r, paragraphs...)
	}
	widget.DrawLines(gui, &r, lines, size, gui.Colours.Text, widget.Left)
}

// drawOpponentPicture draws the main opponent of a duel on his stage, in a pose that suits the result.
func drawOpponentPicture(gui *widget.GUI, r scene.Rect, summary *replay.Summary) {
	opponent, cast := mainOpponent(summary), lineup.Of(summary.Header.Seats)
	pose := art.PoseIdle
	if slices.Contains(summary.Winners, opponent) {
		pose = art.PoseVictory
	} else if len(summary.Winners) > 0 {
		pose = art.PoseWeary
	}
	look := cast.Look(gui, opponent)
	placement := puppet.Placement{
		Feet:   scene.Point{X: r.Centre().X, Y: r.Y + r.H*0.93},
		Scale:  0.8 * min(r.H, r.W*1.1) / art.WizardHeight,
		Facing: -1,
	}
	figure := tableau.NewWizard(gui, look.Figure, opponent, pose, nil, placement)
	figure.Tint = look.Tint
	gui.Clipped(r, func() {
		gui.Fill(r, 0, gui.Colours.Field)
		gui.Backdrop(cast.Backdrop(gui, 0), r)
		figure.DrawShadow(gui, 480)
		figure.DrawFigure(gui, scene.Shading{Grey: look.Grey})
	})
	gui.Add(scene.Mark{Kind: scene.Offcuts, Rect: r, Radius: widget.PanelShape.Size, Colour: gui.Colours.Panel})
	gui.OutlineBox(r, widget.PanelShape, 1, gui.Shades.Brass)
}

// buildActions builds the Replay, Review, Export and Delete buttons of a duel.
func (d *PastDuels) buildActions(gui *widget.GUI, r scene.Rect, summary *replay.Summary) {
	row := r.CutBottom(32)
	r.CutBottom(8)
	widget.DrawButton(gui, r, d.replayButton(summary))
	d.buildLesserActions(gui, row, summary)
}

func (d *PastDuels) replayButton(summary *replay.Summary) widget.Button {
	button := widget.Button{Label: "Replay", Primary: true, TabOrder: footerTabOrder}
	if summary.Err == nil {
		button.Click = d.replaySelection
	}
	return button
}

// buildLesserActions builds a row with the Review, Export and Delete buttons of a duel.
func (d *PastDuels) buildLesserActions(gui *widget.GUI, row scene.Rect, summary *replay.Summary) {
	path := summary.Path
	export := widget.Button{Label: "Export"}
	if summary.IsPlayable {
		export.Click = func() { d.Export(path) }
	}
	review := reviewButton(gui, summary.Header.Seats, summary.Reviewable, func(id duel.ID) { d.Review(path, id) })
	buttons := []widget.Button{review, export, {Label: "Delete", Click: d.deleteSelection}}
	for i, button := range buttons {
		button.TabOrder = footerTabOrder
		widget.DrawButton(gui, row.Column(i, len(buttons), 6), button)
	}
}

// reviewButton returns a button that opens the review of one of some wizards, and asks which if there are several.
func reviewButton(gui *widget.GUI, seats []record.Seat, wizards []duel.ID, open func(duel.ID)) widget.Button {
	var choices []widget.Button
	for _, wizard := range wizards {
		choices = append(choices, widget.Button{Label: seats[wizard-1].Name, Click: func() { open(wizard) }})
	}
	button := widget.Button{Label: "Review"}
	if len(choices) == 1 {
		button.Click = choices[0].Click
	} else if len(choices) > 1 {
		button.Menu = func() *widget.Menu { return widget.NewButtonMenu(gui, "Whose moves?", 260, choices) }
	}
	return button
}
