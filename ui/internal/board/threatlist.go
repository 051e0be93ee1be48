package board

// This file fills the prospectList of a hand that is against the viewer.

import (
	"cmp"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/threats"
	"spellcast/internal/game/views"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// bankedNote stands in place of the time that a spell needs, if the spell is in its caster's bank.
const bankedNote = "in the bank"

// A threatList presents the threats of one hand. It lasts for one build.
type threatList struct {
	*handRow
	// isGesturing and isViewerGesturing are true if the hand's wizard and the viewer are choosing gestures.
	isGesturing, isViewerGesturing bool
	// shown are the threats that get a line, the soonest first, and rest are those that the chip counts.
	shown, rest []threats.Threat
}

// newThreatList chooses at most capacity threats to show. The spells that a lesson is about come before any other.
func newThreatList(row *handRow, capacity int) threatList {
	view := row.model.shownView()
	list := threatList{handRow: row, isGesturing: views.AwaitsGestures(view, row.wizard.ID)}
	list.isViewerGesturing = view.You != duel.Nobody && views.AwaitsGestures(view, view.You)
	if !row.listsSpells() {
		return list
	}
	all := threats.Of(view, row.wizard.ID, row.hand)
	if row.hand == duel.Left { // The bank has no list of its own.
		all = threats.WithBank(view, row.wizard.ID, all)
	}
	if coach := row.model.options.coach(); coach != nil {
		isTaught := func(t threats.Threat) bool { return slices.Contains(coach.Spells, t.Spell) }
		isOther := func(t threats.Threat) bool { return !isTaught(t) }
		all = slices.Concat(slices.DeleteFunc(slices.Clone(all), isOther), slices.DeleteFunc(all, isTaught))
	}
	list.shown, list.rest = threats.Split(all, capacity)
	soonestFirst := func(a, b threats.Threat) int { return cmp.Compare(len(a.Needs()), len(b.Needs())) }
	slices.SortStableFunc(list.shown, soonestFirst)
	slices.SortStableFunc(list.rest, soonestFirst)
	return list
}

func (l threatList) lines() []prospectLine {
	var lines []prospectLine
	for _, threat := range l.shown {
		line := newProspectLine(threat.Prospect, l.isGesturing, l.colourOf(threat))
		if !threat.Uncertain && !threat.Harmless && threat.Sets <= 2 {
			line.face = scene.Bold
		}
		if threat.Sets == 1 && l.isGesturing && l.isViewerGesturing { // It may land in this turn's haste turn.
			line.suffix = " this turn"
		}
		if threat.IsBanked {
			line.suffix = " " + bankedNote
		}
		line.damage = threats.Damage(threat.Spell)
		line.remark, line.isLastChance = l.answerTo(threat)
		lines = append(lines, line)
	}
	return lines
}

// colourOf returns red for a threat that can land in the next set of gestures or in the haste turn after it, and gold
// for one that takes one set more. Any other is grey, and so is one that is harmless.
func (l threatList) colourOf(threat threats.Threat) color.NRGBA {
	switch {
	case threat.Harmless || threat.Sets > 2:
		return l.gui.Colours.Quiet
	case threat.Sets == 2:
		return l.gui.Colours.Accent
	default:
		return l.gui.Colours.Danger
	}
}

// buildChip cuts a chip such as "+2" from the right of a line, if any threats have no line of their own. The chip has
// the colour of the most pressing of them, and lists them all when it is pointed at.
func (l threatList) buildChip(line *scene.Rect, sizes spellListSizes) {
	if len(l.rest) == 0 {
		return
	}
	gui := l.gui
	label, font := "+"+strconv.Itoa(len(l.rest)), scene.Bold.At(max(10, sizes.fontSize-2))
	area := line.CutRight(gui.Width(label, font) + sizes.stepSize - 5)
	line.CutRight(3)
	colour := gui.Colours.Quiet
	if i := slices.IndexFunc(l.rest, func(t threats.Threat) bool { return !t.Harmless }); i >= 0 {
		colour = l.colourOf(l.rest[i])
	}
	chip := area.Centre().Around(area.W, sizes.stepSize)
	gui.Fill(chip, chip.H/2, scene.Fade(gui.Colours.Highlight, 0.6))
	gui.Outline(chip, chip.H/2, 1, scene.Mix(colour, gui.Colours.Highlight, 0.35))
	gui.Text(chip, label, font, colour, widget.Centre)
	gui.AddZone(widget.Zone{Rect: area, Tooltip: func() { l.drawRest(area) }})
}

// drawRest draws a popup of the threats that the chip counts.
func (l threatList) drawRest(anchor scene.Rect) {
	popup := spellPopup{title: handName(l.handRow) + " can also finish", footer: l.restFooter()}
	if len(l.shown) == 0 {
		popup.title = handName(l.handRow) + " can finish"
	}
	for _, threat := range l.rest {
		note := howSoon(threat.Prospect, l.isGesturing)
		if threat.IsBanked {
			note = bankedNote
		}
		if threat.Uncertain {
			note = "maybe " + note
		}
		popup.addProspect(threat.Prospect, note, l.colourOf(threat))
	}
	popup.draw(l.gui, anchor)
}

// restFooter names every threat that the chip counts and that must be answered from this turn, with its answer.
// Threats that have the same answer share a sentence.
func (l threatList) restFooter() string {
	var remarks []string
	names := map[string][]narrate.Phrase{}
	for _, threat := range l.rest {
		remark, isLastChance := l.answerTo(threat)
		if !isLastChance {
			continue
		}
		if names[remark] == nil {
			remarks = append(remarks, remark)
		}
		names[remark] = append(names[remark], narrate.Spell(threat.Spell))
	}
	if len(remarks) == 0 {
		return describeInstantSpells(rulesets.Of(l.model.shownView()).Spells())
	}
	for i, remark := range remarks {
		remarks[i] = narrate.List(names[remark], "and").String() + ". " + remark
	}
	return strings.Join(remarks, " ")
}

// describeInstantSpells names the spells of one gesture, which no list shows. It returns "" if the rules ban both.
func describeInstantSpells(table *spells.Table) string {
	switch {
	case table.Has(duel.Shield) && table.Has(duel.Stab):
		return "Any hand can Shield or stab at once."
	case table.Has(duel.Shield):
		return "Any hand can Shield at once."
	case table.Has(duel.Stab):
		return "Any hand can stab at once."
	default:
		return ""
	}
}
