package board

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/threats"
	"spellcast/ui/internal/anim"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// A chip is a small rounded label for one fact about a being: an effect, a banked spell, or its player's absence.
type chip struct {
	label string
	// shortLabel is used where label does not fit.
	shortLabel string
	// description is a sentence for a tooltip.
	description string
	// spell is the spell that the chip stands for, or NoSpell.
	spell   duel.Spell
	harmful bool
	// isSuspended is true for an effect that does not count in the current set of gestures.
	isSuspended bool
}

// chipsOf returns a being's chips, the most important first, in case there is no room for them all:
// absence, then what kills, then what harms, then the rest.
func chipsOf(m *model, being *duel.Being) []chip {
	var chips []chip
	narrator := narrate.Narrator{View: m.shownView()}
	for _, effect := range anim.LatestEffects(being) {
		if effect.Spell == duel.Paralysis && effect.Hand == duel.NoHand {
			effect.Hand = being.HeldHand
		}
		chips = append(chips, effectChip(narrator, effect))
	}
	if shield := m.timeline.Shield(being.ID); shield != duel.NoSpell && !m.timeline.IsPlaying() {
		chips = slices.Insert(chips, 0, shieldChip(shield))
	}
	if being.HasBank {
		chips = append(chips, bankChip(narrator, being, !m.privacy.hidesPlan()))
	}
	slices.SortStableFunc(chips, func(a, b chip) int { return cmp.Compare(b.severity(), a.severity()) })
	if m.presence.isAway(being) {
		chips = slices.Insert(chips, 0, awayChip(&m.presence, being.ID))
	}
	return chips
}

// effectChip returns the chip for an effect, which says how long the effect lasts from the narrator's turn.
func effectChip(narrator narrate.Narrator, effect duel.Effect) chip {
	condition := narrate.Text(narrate.Condition(effect.Spell)).Capitalised().String()
	name := condition
	c := chip{
		label:       name,
		shortLabel:  name,
		description: name + ".",
		spell:       effect.Spell,
		harmful:     spells.IsHostile(effect.Spell),
	}
	if effect.Hand != duel.NoHand {
		name += " in the " + effect.Hand.String() + " hand"
	}
	switch {
	case effect.Permanent:
		c.label += " · for ever"
		c.shortLabel += " ∞"
		c.description = name + ", for ever."
	case effect.Until != 0:
		if turnsLeft := narrator.TurnsLeft(effect); turnsLeft > 0 {
			c.label += " · " + narrate.Count(turnsLeft, "turn")
			c.shortLabel += fmt.Sprint(" ", turnsLeft)
		} else {
			c.label += " · ending" // It lasts only through this turn's extra turns.
		}
		c.description = fmt.Sprintf("%s until the end of turn %d.", name, effect.Until)
		if threats.Kills(effect.Spell) {
			c.description = fmt.Sprintf("%s: dies at the end of turn %d, unless cured.", name, effect.Until)
		}
	}
	if rulesets.Of(narrator.View).Suspends(effect.Spell, narrator.View.Now().Phase) {
		c.isSuspended = true
		c.label = condition + " · not now"
		c.description += " It does not count while time is stopped."
	}
	return c
}

// bankChip returns the chip for a spell that Delayed Effect holds. If the spell is unknown, it gives a guess.
func bankChip(narrator narrate.Narrator, wizard *duel.Being, namesSubject bool) chip {
	rules := rulesets.Of(narrator.View)
	label, contents := "Banked spell", narrate.BankContents(narrator.View, wizard)
	switch likely := rules.Matcher().LikelyBank(wizard.Moves); {
	case rules.BanksInPublic():
		label = "Bank: " + narrate.ShortSpellName(wizard.Bank)
	case wizard.Bank == duel.NoSpell && likely != duel.NoSpell:
		label = "Bank: " + spells.Name(likely) + "?"
	}
	if namesSubject && wizard.BankSubject != duel.Nobody {
		contents += ", aimed at " + narrator.Name(wizard.BankSubject).String()
	}
	c := chip{label: label, shortLabel: "Bank", spell: duel.DelayedEffect}
	c.description = "The bank holds " + contents + "."
	if rules.BanksInPublic() {
		c.spell = wizard.Bank
		c.description += " It stays there until it is released, and can be stopped only then."
	}
	return c
}

// awayChip returns the chip for a wizard whose player is not connected.
func awayChip(p *presence, wizard duel.ID) chip {
	c := chip{label: "Away", shortLabel: "Away", description: "Not connected.", harmful: true}
	if seconds, running := p.seatKeptFor(wizard); running {
		clock := narrate.FormatTimeLeft(seconds)
		c.label += " · " + clock
		c.description += " The seat is kept for " + clock + " more."
	}
	if p.sitter(wizard).Overdue {
		c.description += " Any other player may stop waiting now."
	}
	return c
}

// severity ranks a chip by how much harm it stands for. It is 0 for a harmless chip.
func (c chip) severity() int {
	if !c.harmful {
		return 0
	}
	return spells.Weight(c.spell)
}

// chipDescriptions returns the chips' descriptions as the paragraphs of a tooltip.
func chipDescriptions(chips []chip) []narrate.Phrase {
	var paragraphs []narrate.Phrase
	for _, c := range chips {
		paragraphs = append(paragraphs, narrate.Text(c.description))
	}
	return paragraphs
}

const (
	chipRowGap = 2
	chipGap    = 3
	// overflowChipWidth is the width of the last chip, which counts the chips that do not fit.
	overflowChipWidth = 25
	// minPictureChipHeight is the height from which a chip may show its spell's picture.
	minPictureChipHeight = 16
)

// A chipFlow places chips from left to right, and wraps them into rows.
type chipFlow struct {
	gui       *widget.GUI
	rowHeight float64
	font      scene.Font
	// crowded is true if there are more chips than rows. Chips then have short labels and no pictures.
	crowded bool
	// row is what is left of the current row.
	row scene.Rect
	// below is the area under the current row.
	below scene.Rect
}

// newChipFlow returns a flow that starts at the top left of the area, and expects that many chips.
func newChipFlow(gui *widget.GUI, area scene.Rect, rowHeight float64, chipCount int) chipFlow {
	rows := int((area.H + chipRowGap) / (rowHeight + chipRowGap))
	firstRow := area.CutTop(rowHeight)
	return chipFlow{
		gui:       gui,
		rowHeight: rowHeight,
		font:      scene.Bold.At(max(10, min(12, rowHeight-6))),
		crowded:   chipCount > rows,
		row:       firstRow,
		below:     area,
	}
}

// addCaption places plain text in the current row.
func (f *chipFlow) addCaption(text string) {
	width := f.gui.Text(f.row, text, scene.Regular.At(f.font.Size+1), f.gui.Colours.Quiet, widget.Left)
	f.row.CutLeft(width + 6)
}

// addChips places as many chips as fit, and then a count of the rest.
func (f *chipFlow) addChips(chips []chip) {
	for i, c := range chips {
		isLast := i == len(chips)-1
		placed := f.addChip(c, isLast)
		if !placed {
			count := fmt.Sprint("+", len(chips)-i)
			f.drawChip(f.row.CutLeft(overflowChipWidth), count, f.gui.Colours.Quiet, duel.NoSpell)
			return
		}
	}
}

// addChip places a chip in the current row or the next, and reports whether there was room for it.
func (f *chipFlow) addChip(c chip, isLast bool) bool {
	gui := f.gui
	label := c.label
	if f.crowded || gui.Width(label, f.font)+14 > f.row.W {
		label = c.shortLabel
	}
	width := gui.Width(label, f.font) + 12
	if width > f.row.W && f.hasAnotherRow() {
		f.below.CutTop(chipRowGap)
		f.row = f.below.CutTop(f.rowHeight)
	}
	// The last row keeps room for the count of any later chips.
	reserved := 0.0
	if !isLast && !f.hasAnotherRow() {
		reserved = overflowChipWidth + chipGap
	}
	if width+reserved > f.row.W {
		return false
	}

	picture := duel.NoSpell
	widthWithPicture := width + f.rowHeight - 2
	mayHavePicture := c.spell != duel.NoSpell && !f.crowded && f.rowHeight >= minPictureChipHeight
	if mayHavePicture && widthWithPicture+reserved <= f.row.W {
		picture, width = c.spell, widthWithPicture
	}
	colour := gui.Colours.Ward
	if c.isSuspended {
		colour = scene.Fade(gui.Colours.Quiet, 0.7)
	} else if c.harmful {
		colour = gui.Colours.Danger
	}
	rect := f.row.CutLeft(width)
	f.row.CutLeft(chipGap)
	f.drawChip(rect, label, colour, picture)
	if c.spell != duel.NoSpell {
		tooltip := func() { gameui.DrawSpellTooltip(gui, rect, c.spell, c.description) }
		gui.AddZone(widget.Zone{Rect: rect, Tooltip: tooltip})
	}
	return true
}

func (f *chipFlow) hasAnotherRow() bool { return f.below.H >= f.rowHeight+chipRowGap }

// drawChip draws a chip, with a spell's picture before the label unless picture is NoSpell.
func (f *chipFlow) drawChip(rect scene.Rect, label string, colour color.NRGBA, picture duel.Spell) {
	f.gui.Fill(rect, f.rowHeight/2, scene.Fade(f.gui.Colours.Field, 0.85))
	if picture != duel.NoSpell {
		square := rect.CutLeft(f.rowHeight-2).Centre().Add(3, 0).Square(f.rowHeight - 3)
		f.gui.Picture(narrate.SpellPicture(picture), square, scene.White)
	}
	f.gui.Text(rect, label, f.font, colour, widget.Centre)
}
