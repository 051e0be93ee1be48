package board

// This file builds the strip of remarks above the plan's fields.

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"spellcast/internal/game/narrate"
	"spellcast/internal/game/threats"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// A remark is one sentence about the player's plan.
type remark struct {
	text narrate.Phrase
	tone tone
	// fullText, unless it is nil, is a longer form of text for the tooltip.
	fullText narrate.Phrase
}

// A tone says how much a remark stands out.
type tone uint8

const (
	toneInformation tone = iota
	toneQuestion
	// toneRisk is for a loss of hit points that the player would survive.
	toneRisk
	toneWarning
)

const (
	// minRemarkFontSize is the size of remarks in a low strip, and wherever the usual size would leave some out.
	minRemarkFontSize = 13
	// remarkSignWidth is the room that a remark's sign takes.
	remarkSignWidth = 24
	remarkGap       = 18
	// maxSlightLoss is the greatest loss of hit points that matters less than a defence which the plan may meet.
	maxSlightLoss = 2
)

// remarksOf returns what to say above the fields, the most important first: a death that the forecast sees, any
// rejection and warnings, and the defences that the plan may meet. Any other forecast comes second at worst, but after
// the reminder of a last chance and one warning. It yields the first place to a defence only if the loss is slight.
// If there is nothing of the kind and no forecast is coming, it returns the question or else the next step.
func remarksOf(gui *widget.GUI, m *model) []remark {
	var remarks []remark
	forecast, defences := forecastRemarks(m)
	isLethal := forecast.text != nil && m.forecast.current().Lethal
	if isLethal {
		forecast.tone = toneWarning
		remarks = append(remarks, forecast)
	}
	if m.rejection != "" {
		rejection := narrate.Text("The server did not take that: " + m.rejection + ".")
		remarks = append(remarks, remark{text: rejection, tone: toneWarning})
	}
	if m.forecast.isOn() && !m.timeline.IsPlaying() {
		if warning := m.narrator().CureWarning(m.plan.Picked(), m.forecast.request.move.Orders); warning != nil {
			remarks = append(remarks, remark{text: warning, tone: toneWarning})
		}
	}
	ofGestures, ofRest := m.plan.Warnings()
	remarks = append(remarks, inTone(toneWarning, ofGestures)...)
	forecastPlace := 1
	if reminder := lastChanceRemark(m); reminder.text != nil {
		remarks = append(remarks, reminder)
		forecastPlace = len(remarks) + min(1, len(ofRest))
	}
	remarks = append(remarks, inTone(toneWarning, ofRest)...)
	if len(remarks) == 0 && (len(defences) == 0 || m.forecast.current().Worst > maxSlightLoss) {
		forecastPlace = 0
	}
	remarks = slices.Concat(remarks, inTone(toneQuestion, m.plan.Notices()), defences)
	if forecast.text != nil && !isLethal {
		remarks = slices.Insert(remarks, forecastPlace, forecast)
	}
	if len(remarks) == 0 && m.mode() == modeAnswering {
		remarks = append(remarks, remark{text: m.plan.Instruction(), tone: toneQuestion})
	}
	if len(remarks) == 0 && !m.forecast.isOn() {
		remarks = append(remarks, remark{text: narrate.Text(nextStepText(gui, m))})
	}
	return remarks
}

// inTone returns a remark for each of the sentences.
func inTone(t tone, sentences []narrate.Phrase) []remark {
	var remarks []remark
	for _, sentence := range sentences {
		remarks = append(remarks, remark{text: sentence, tone: t})
	}
	return remarks
}

// lastChanceRemark returns the reminder of an enchantment's last turn, whose text is nil if there is none.
// It is a warning if the enchantment could take a planned spell.
func lastChanceRemark(m *model) remark {
	reminder, isUsable := m.plan.LastChanceReminder()
	if isUsable {
		return remark{text: reminder, tone: toneWarning}
	}
	return remark{text: reminder, tone: toneQuestion}
}

// nextStepText tells a player who is planning what to do next.
func nextStepText(gui *widget.GUI, m *model) string {
	switch {
	case m.plan.CanCommit():
		return gameui.ByDevice(gui,
			"Enter ends the turn, and Backspace takes a gesture back.", "End the turn, or tap a slot to change it.")
	case gui.IsPortrait():
		return gameui.ByDevice(gui, "Click", "Tap") + " a gesture for each hand."
	default:
		return gameui.ByDevice(gui,
			"Press on a + in your lane, or type a letter for each hand.", "Press on a + in your lane for each hand.")
	}
}

// forecastRemarks returns the forecast, whose text is nil if there is none yet, and the defences that the plan may
// meet. If there are any of those, the forecast is cut short to make room for them.
func forecastRemarks(m *model) (forecast remark, defences []remark) {
	full, brief := m.forecast.describe(m.player().HP)
	if full == nil || m.timeline.IsPlaying() {
		return remark{}, nil
	}
	move := m.forecast.request.move
	for _, warning := range m.narrator().DefenceWarnings(move.Plan.Subjects, move.Orders) {
		defences = append(defences, remark{text: warning, tone: toneQuestion})
	}
	forecast = remark{text: full}
	if m.forecast.current().Worst > 0 {
		forecast.tone = toneRisk
	}
	if len(defences) > 0 {
		forecast.text = brief
		forecast.fullText = full
	}
	return forecast, defences
}

// buildStrip builds the band along the top of the plan bar: the remarks and, if they leave room, the blows that the
// forecast counts. The band is red if the first remark is of a danger.
func buildStrip(gui *widget.GUI, areas planBarAreas, remarks []remark, blows []threats.Blow) {
	line := areas.remarkLine()
	if len(remarks) == 0 {
		widget.DrawRule(gui, line, widget.Left)
		return
	}
	tint := scene.Mix(gui.Colours.Panel, gui.Colours.Highlight, 0.5)
	if remarks[0].tone >= toneRisk {
		tint = gui.Shades.DangerWash
	}
	gui.Clipped(areas.strip, func() {
		gui.GradientBox(areas.panel, widget.PanelShape, scene.Rightwards, tint, scene.Fade(tint, 0.25))
	})
	fontSize := usualRemarkFontSize(line)
	blowsWidth := blowListWidth(gui, blows)
	if remarksWidth(gui, remarks, fontSize)+blowsWidth > line.W {
		fontSize = minRemarkFontSize
	}
	if remarksWidth(gui, remarks, fontSize)+blowsWidth <= line.W {
		buildBlowList(gui, line.CutRight(blowsWidth), blows)
	}
	buildRemarks(gui, line, areas.panel, remarks, fontSize)
}

// remarkLine returns the part of the strip in which remarks are written.
func (a planBarAreas) remarkLine() scene.Rect { return a.strip.Inset(14, 0).Add(0, 1) }

func usualRemarkFontSize(line scene.Rect) float64 {
	return max(minRemarkFontSize, math.Round(line.H*0.47))
}

// remarksWidth returns the room that remarks take, with a gap after each.
func remarksWidth(gui *widget.GUI, remarks []remark, fontSize float64) float64 {
	width := 0.0
	for _, r := range remarks {
		width += r.width(gui, fontSize) + remarkGap
	}
	return width
}

// buildRemarks draws as many of the remarks as fit in a line, and at least the first. If that leaves anything out, a
// tooltip near the panel lists them all in full.
func buildRemarks(gui *widget.GUI, line, panel scene.Rect, remarks []remark, fontSize float64) {
	const moreWidth = 76
	widthOf := func(r remark) float64 { return r.width(gui, fontSize) }
	shown, used := 0, 0.0
	for i, r := range remarks {
		room := line.W
		if i < len(remarks)-1 {
			room -= moreWidth
		}
		if i > 0 && used+widthOf(r) > room {
			break
		}
		used += widthOf(r) + remarkGap
		shown++
	}

	isShortened := func(r remark) bool { return r.fullText != nil }
	if shown < len(remarks) || used-remarkGap > line.W || slices.ContainsFunc(remarks, isShortened) {
		var texts []narrate.Phrase
		for _, r := range remarks {
			texts = append(texts, r.inFull())
		}
		tooltip := func() { gameui.DrawPhraseTooltip(gui, panel, texts...) }
		gui.AddZone(widget.Zone{ID: warningsID, Rect: line, TabOrder: tabCommit, Tooltip: tooltip})
	}
	if shown < len(remarks) {
		_, colour := remarks[shown].tone.style(gui)
		more := fmt.Sprintf("and %d more", len(remarks)-shown)
		gui.Text(line.CutRight(moreWidth), more, scene.Bold.At(12), colour, widget.Right)
	}
	for _, r := range remarks[:shown] {
		r.draw(gui, line.CutLeft(min(line.W, widthOf(r)+remarkGap)), fontSize)
	}
}

// inFull returns the longest form of the remark.
func (r remark) inFull() narrate.Phrase {
	if r.fullText != nil {
		return r.fullText
	}
	return r.text
}

func (r remark) width(gui *widget.GUI, fontSize float64) float64 {
	return remarkSignWidth + gameui.PhraseWidth(gui, r.text, fontSize)
}

// draw draws the remark after its sign, which is a triangle for a danger and otherwise a disc.
func (r remark) draw(gui *widget.GUI, area scene.Rect, fontSize float64) {
	symbol, colour := r.tone.style(gui)
	sign := area.CutLeft(remarkSignWidth).Centre().Add(-3, 0)
	if r.tone >= toneRisk {
		// The mark is drawn and not written, since no letter fits so small a triangle.
		gui.Shape(scene.Triangle, sign.Around(fontSize+4, fontSize+2), colour)
		gui.Fill(sign.Around(2, fontSize*0.4), 0, gui.Colours.OnAccent)
		gui.Fill(sign.Add(0, fontSize*0.35).Square(2), 0, gui.Colours.OnAccent)
	} else {
		gui.Shape(scene.Disc, sign.Square(fontSize+1), colour)
		gui.Text(sign.Square(fontSize+1), symbol, scene.Bold.At(11), gui.Colours.OnAccent, widget.Centre)
	}
	if r.tone == toneRisk {
		colour = gui.Colours.Text
	}
	gameui.DrawPhrase(gui, area, r.text, fontSize, colour, widget.Left)
}

// style returns the symbol and the colour of a remark's sign.
func (t tone) style(gui *widget.GUI) (symbol string, colour color.NRGBA) {
	switch t {
	case toneRisk, toneWarning:
		return "!", gui.Colours.Danger
	case toneQuestion:
		return "?", gui.Colours.Accent
	default:
		return "i", gui.Colours.Quiet
	}
}
