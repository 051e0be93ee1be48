package board

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/plan"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// minWideProspectsWidth is the width below which a list of prospects uses its smallest sizes.
const minWideProspectsWidth = 200

// minProspectColumnWidth is the least width of each column, in a list of prospects that has two.
const minProspectColumnWidth = 270

// badgeGap is the space before each of the badges that may follow a spell's name.
const badgeGap = 3

// prospectList builds the list, to the right of a hand's gestures, of the spells that the hand can finish.
// It lasts for one build.
type prospectList struct {
	*handRow
}

// A prospectLine is one line of a prospectList: the gestures that a spell still needs, and the spell's name.
type prospectLine struct {
	spell duel.Spell
	needs []hands.Step
	// prefix and suffix go before and after the spell's name if there is room, as in "maybe Missile in 2".
	prefix, suffix string
	// uncertain is true if the spell rests on gestures that the viewer has not seen, or on a charmer's goodwill.
	uncertain bool
	face      scene.Face
	colour    color.NRGBA

	// damage is the damage of an enemy's spell, or 0.
	damage int
	// remark is shown at the top of the spell's tooltip, unless it is empty.
	remark string
	// isLastChance marks a threat that the player must begin to answer in this turn.
	isLastChance bool
}

// spellListSizes are the sizes of the lines in a list of spells.
type spellListSizes struct {
	lineHeight float64
	// stepSize is the side of the small tile for each of a spell's gestures.
	stepSize float64
	fontSize float64
	// usualSteps is for how many tiles every line keeps room, so that the names line up.
	usualSteps int
}

// build builds as many lines as fit in the hand's half of the lane.
func (p prospectList) build() {
	area, sizes, view := p.lane.prospectsOf(p.hand), p.sizes(), p.model.shownView()
	isFriendly := spells.AreAllies(spells.RosterOf(view), p.wizard.ID, view.You)
	if field := p.model.laneField(p.hand); field != nil && p.lane.slotSize > 0 {
		p.buildField(area, *field)
		return
	}
	if area.W <= threatChipWidth {
		if !isFriendly {
			newThreatList(p.handRow, 0).buildChip(&area, sizes)
		}
		return
	}
	if p.lane.isPortrait {
		area.CutRight(4) // This keeps a burst or a chip clear of the lane's frame.
	}
	rows, columns := max(1, int(area.H/sizes.lineHeight)), 1
	if area.W >= 2*minProspectColumnWidth {
		columns = 2
	}
	area.Y += math.Round((area.H - float64(rows)*sizes.lineHeight) / 2)
	area.H = sizes.lineHeight
	placeOf := func(i int) scene.Rect {
		return area.Column(i/rows, columns, 0).Add(0, float64(i%rows)*sizes.lineHeight)
	}
	if isFriendly {
		for i, line := range p.friendlyLines(rows * columns) {
			line.build(p.gui, placeOf(i), sizes)
		}
		return
	}
	list := newThreatList(p.handRow, rows*columns)
	lines := list.lines()
	for i, line := range lines {
		place := placeOf(i)
		if i == len(lines)-1 {
			list.buildChip(&place, sizes)
		}
		line.build(p.gui, place, sizes)
	}
}

// buildField builds the field of the hand's spell in a portrait layout, and then what the hand could finish next, if
// that has room.
func (p prospectList) buildField(area scene.Rect, field plan.Field) {
	spareLine := fieldRow{model: p.model, gui: p.gui}.buildInLane(area, field)
	if lines := p.friendlyLines(2); !spareLine.Empty() && len(lines) == 2 {
		lines[1].build(p.gui, spareLine, p.sizes())
	}
}

func (p prospectList) sizes() spellListSizes {
	area := p.lane.prospectsOf(p.hand)
	switch {
	case p.lane.isPortrait && area.H >= 46:
		return spellListSizes{lineHeight: 20, stepSize: 16, fontSize: 12, usualSteps: 2}
	case p.lane.isPortrait:
		return spellListSizes{lineHeight: 17, stepSize: 14, fontSize: 12, usualSteps: 2}
	case area.W < minWideProspectsWidth:
		return spellListSizes{lineHeight: 16, stepSize: 13, fontSize: 11, usualSteps: 1}
	case area.H >= 60 || area.W >= 2*minProspectColumnWidth:
		return spellListSizes{lineHeight: 20, stepSize: 17, fontSize: 13, usualSteps: 3}
	case area.H < 34:
		return spellListSizes{lineHeight: 15, stepSize: 14, fontSize: 12, usualSteps: 2}
	default:
		return spellListSizes{lineHeight: 17, stepSize: 15, fontSize: 12, usualSteps: 2}
	}
}

// friendlyLines returns at most capacity lines for a hand of the player or of a team-mate. Once the player has picked
// the hand's gesture, they look ahead to its result.
func (p prospectList) friendlyLines(capacity int) []prospectLine {
	m := p.model
	isPlanned := p.isOwn() && views.AwaitsGestures(&m.view, p.wizard.ID) && m.plan.FilledHands().Includes(p.hand)
	if isPlanned && m.showsPlan() {
		return p.plannedLines(rulesets.HandState(&m.view, p.wizard.ID).After(m.plan.Expected()), capacity)
	}
	isGesturing := views.AwaitsGestures(m.shownView(), p.wizard.ID)
	var lines []prospectLine
	for _, prospect := range p.mostRelevant(p.prospects, capacity) {
		line := newProspectLine(prospect, isGesturing, urgencyColour(p.gui, prospect, true))
		if !line.uncertain && isUrgent(prospect) {
			line.face = scene.Bold
		}
		lines = append(lines, line)
	}
	return lines
}

// plannedLines returns the spell that the planned gesture casts, if any, and then what the hand could finish next.
func (p prospectList) plannedLines(planned hands.State, capacity int) []prospectLine {
	var lines []prospectLine
	if spell := p.model.plan.Spells(planned.Completed()).Of(p.hand); spell != duel.NoSpell {
		line := prospectLine{spell: spell, suffix: " now", face: scene.Bold, colour: p.gui.Colours.Good}
		if p.model.plan.IsBoundHandUnknown() {
			line.prefix = "maybe "
			line.uncertain = true
		}
		lines = append(lines, line)
	}
	for _, prospect := range p.mostRelevant(planned.WithoutSurrender().Prospects(p.hand), capacity-len(lines)) {
		line := newProspectLine(prospect, false, p.gui.Colours.Quiet)
		if !line.uncertain {
			line.prefix = "then "
		}
		lines = append(lines, line)
	}
	return lines
}

// mostRelevant chooses up to n prospects: the favoured spells first, and then the most urgent.
// It returns them with the soonest first.
func (p prospectList) mostRelevant(prospects []hands.Prospect, n int) []hands.Prospect {
	favouredSpells := p.favouredSpells(n)
	isFavoured := func(prospect hands.Prospect) bool { return slices.Contains(favouredSpells, prospect.Spell) }
	var favoured []hands.Prospect
	for _, prospect := range prospects {
		if isFavoured(prospect) {
			favoured = append(favoured, prospect)
		}
	}
	if len(favoured) == 0 {
		return hands.MostUrgent(prospects, n)
	}
	others := slices.DeleteFunc(slices.Clone(prospects), isFavoured)
	chosen := hands.MostUrgent(favoured, n)
	chosen = append(chosen, hands.MostUrgent(others, n-len(chosen))...)
	slices.SortStableFunc(chosen, func(a, b hands.Prospect) int { return cmp.Compare(len(a.Needs()), len(b.Needs())) })
	return chosen
}

// favouredSpells returns the spells that a list of n lines should not leave out: those that a lesson is about,
// or else the spell that the player has pinned to the hand. A pin does not take a list's only line.
func (p prospectList) favouredSpells(n int) []duel.Spell {
	m := p.model
	if coach := m.options.coach(); coach != nil {
		return coach.Spells
	}
	if p.isOwn() && !m.privacy.hidesPlan() && n > 1 {
		return []duel.Spell{m.options.Pins.Of(p.hand)}
	}
	return nil
}

// newProspectLine returns the line for a prospect, given whether its wizard is choosing gestures at the moment.
func newProspectLine(prospect hands.Prospect, isGesturing bool, colour color.NRGBA) prospectLine {
	line := prospectLine{
		spell:     prospect.Spell,
		needs:     prospect.Needs(),
		suffix:    " " + howSoon(prospect, isGesturing),
		uncertain: prospect.Uncertain,
		colour:    colour,
	}
	if line.uncertain {
		line.prefix = "maybe "
	}
	return line
}

// build draws the line, and gives it the spell's tooltip.
func (l prospectLine) build(gui *widget.GUI, area scene.Rect, sizes spellListSizes) {
	// The words are chosen to fit at wordingSize, and may shrink to minFontSize. A portrait layout keeps to one size.
	wordingSize, minFontSize := sizes.fontSize-1, 10.0
	if gui.IsPortrait() {
		wordingSize, minFontSize = sizes.fontSize, sizes.fontSize
	}
	whole := area
	if gui.IsPortrait() && len(l.needs) == 1 {
		l.suffix = " in 1" // There is no room for "this turn".
	}
	gui.AddZone(widget.Zone{Rect: whole, Tooltip: func() { gameui.DrawSpellTooltip(gui, whole, l.spell, l.remark) }})
	burstSide, markSide := max(16, sizes.stepSize+3), sizes.stepSize-2
	if l.damage > 0 {
		area.CutRight(burstSide + badgeGap)
	}
	if l.isLastChance {
		area.CutRight(markSide + badgeGap)
	}

	widthOf := func(steps int) float64 { return gameui.StepsWidth(steps, sizes.stepSize) + float64(min(steps, 3)) }
	if gui.IsPortrait() {
		l = l.withoutCountIfCrowded(gui, l.face.At(minFontSize), area.W-widthOf(len(l.needs)))
	}

	// If the gestures and the words cannot both fit, the later gestures give way. The words say how many there are.
	nameWidth := gui.Width(l.shortestText(), l.face.At(minFontSize))
	fitting := func(steps int) int {
		for steps > 0 && widthOf(steps)+nameWidth > area.W {
			steps--
		}
		return steps
	}
	steps := fitting(len(l.needs))
	usualSteps := fitting(sizes.usualSteps)
	if fullName := narrate.ShortSpellName(l.spell) + l.suffix; gui.IsPortrait() &&
		widthOf(usualSteps)+gui.Width(fullName, l.face.At(wordingSize)) > area.W {
		usualSteps = 0 // In so narrow a list, the words matter more than that they line up.
	}
	stepsArea := area.CutLeft(widthOf(max(steps, usualSteps)))
	stepsArea.CutLeft(stepsArea.W - gameui.StepsWidth(steps, sizes.stepSize) - 3)
	gameui.DrawSteps(gui, stepsArea, sizes.stepSize, l.needs[:steps], 0, gui.Colours.Panel)

	text := l.longestTextThatFits(gui, l.face.At(wordingSize), area.W)
	font := widget.ShrinkToFit(gui, text, l.face.At(sizes.fontSize), area.W, minFontSize)
	textWidth := gui.Text(area, text, font, l.colour, widget.Left)
	area.CutLeft(textWidth + badgeGap)
	if l.damage > 0 {
		gameui.DrawDamageBurst(gui, area.CutLeft(burstSide).Centre().Square(burstSide), l.damage)
		area.CutLeft(badgeGap)
	}
	if l.isLastChance {
		drawLastChanceMark(gui, area.CutLeft(markSide).Centre().Square(markSide), sizes.fontSize-1)
	}
}

// withoutCountIfCrowded drops a suffix such as "in 3" if the words fit in a width only without it. The width is what
// the line's gestures leave, and those gestures then give the count.
func (l prospectLine) withoutCountIfCrowded(gui *widget.GUI, font scene.Font, width float64) prospectLine {
	bare := l
	bare.suffix = ""
	isCount := l.suffix == fmt.Sprint(" in ", len(l.needs))
	if isCount && gui.Width(l.shortestText(), font) > width && gui.Width(bare.shortestText(), font) <= width {
		return bare
	}
	return l
}

// drawLastChanceMark draws the exclamation mark that stands for something which must be done in this turn.
func drawLastChanceMark(gui *widget.GUI, square scene.Rect, fontSize float64) {
	gui.FillBox(square, scene.Cut(3), gui.Colours.Accent)
	gui.Text(square, "!", scene.Bold.At(fontSize), gui.Colours.OnAccent, widget.Centre)
}

// longestTextThatFits words the line. If need be it drops the prefix, and then shortens the name.
// Without its prefix, an uncertain spell is marked with a question mark.
func (l prospectLine) longestTextThatFits(gui *widget.GUI, font scene.Font, width float64) string {
	name, shortName := spells.Name(l.spell), narrate.ShortSpellName(l.spell)
	mark := ""
	if l.uncertain {
		mark = "?"
	}
	for _, text := range []string{l.prefix + name + l.suffix, name + mark + l.suffix, shortName + mark + l.suffix} {
		if gui.Width(text, font) <= width {
			return text
		}
	}
	return l.shortestText()
}

// shortestText words the line in the least room. It keeps the suffix unless the spell needs one gesture or none.
func (l prospectLine) shortestText() string {
	text := narrate.ShortSpellName(l.spell)
	if l.uncertain {
		text += "?"
	}
	if len(l.needs) > 1 {
		text += l.suffix
	}
	return text
}

// howSoon says how soon a spell can be finished, given whether its wizard is choosing gestures at the moment.
func howSoon(prospect hands.Prospect, isGesturing bool) string {
	if needed := len(prospect.Needs()); needed > 1 || !isGesturing {
		return fmt.Sprint("in ", needed)
	}
	return "this turn"
}

// urgencyColour returns the colour of a prospect. The sooner and the weightier the spell, the more it stands out.
func urgencyColour(gui *widget.GUI, prospect hands.Prospect, isFriendly bool) color.NRGBA {
	switch {
	case !isUrgent(prospect):
		return gui.Colours.Quiet
	case len(prospect.Needs()) > 1:
		return gui.Colours.Accent
	case isFriendly:
		return gui.Colours.Good
	default:
		return gui.Colours.Danger
	}
}

// isUrgent reports whether a prospect should stand out: it needs one more gesture, or it is weighty and needs few.
func isUrgent(prospect hands.Prospect) bool {
	const minWeightInTwo, minWeightInThree = 6, 8
	weight := spells.Weight(prospect.Spell)
	switch len(prospect.Needs()) {
	case 1:
		return true
	case 2:
		return weight >= minWeightInTwo
	case 3:
		return weight >= minWeightInThree
	default:
		return false
	}
}
