package board

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// minWideProspectsWidth is the width below which a list of prospects uses its smallest sizes.
const minWideProspectsWidth = 200

// badgeGap is the space before each of the badges that may follow a spell's name.
const badgeGap = 4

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
}

// build builds as many lines as fit, centred on the hand's row. The state is that of the wizard's hands.
func (p prospectList) build(state hands.State) {
	row, sizes := p.lane.Row(p.hand), p.sizes()
	isFriendly := spells.AreAllies(spells.RosterOf(&p.model.view), p.wizard.ID, p.model.view.You)
	if p.lane.Prospects.W <= threatChipWidth {
		if !isFriendly {
			line := scene.Rect{X: p.lane.Prospects.X, Y: row.Y, W: p.lane.Prospects.W, H: row.H}
			newThreatList(p.handRow, 0).buildChip(&line, sizes)
		}
		return
	}
	capacity := max(1, int((row.H+p.lane.rowGap-2)/sizes.lineHeight))
	area := scene.Rect{X: p.lane.Prospects.X, W: p.lane.Prospects.W}
	if capacity == 1 {
		area.Y = math.Round(row.Centre().Y - sizes.lineHeight/2)
	} else {
		area.Y = row.Y + math.Round((row.H-float64(capacity)*sizes.lineHeight)/2)
		if p.lane.Roomy {
			area.Y += 4 // The list leans into the room that the row has for the names of cast spells.
		}
	}
	if isFriendly {
		for _, line := range p.friendlyLines(state, capacity) {
			line.build(p.gui, area.CutTop(sizes.lineHeight), sizes)
		}
		return
	}
	list := newThreatList(p.handRow, capacity)
	lines := list.lines()
	for i, line := range lines {
		lineArea := area.CutTop(sizes.lineHeight)
		if i == len(lines)-1 {
			list.buildChip(&lineArea, sizes)
		}
		line.build(p.gui, lineArea, sizes)
	}
}

func (p prospectList) sizes() spellListSizes {
	switch {
	case p.lane.Prospects.W < minWideProspectsWidth:
		return spellListSizes{lineHeight: 15, stepSize: 13, fontSize: 11}
	case p.lane.Roomy:
		return spellListSizes{lineHeight: 22, stepSize: 19, fontSize: 13}
	default:
		return spellListSizes{lineHeight: 17, stepSize: 15, fontSize: 12}
	}
}

// friendlyLines returns at most capacity lines for a hand of the player or of a team-mate. Once the player has picked
// the hand's gesture, they look ahead to its result.
func (p prospectList) friendlyLines(state hands.State, capacity int) []prospectLine {
	m := p.model
	isGesturing := views.AwaitsGestures(&m.view, p.wizard.ID)
	if p.isOwn() && isGesturing && m.plan.FilledHands().Includes(p.hand) && !m.privacy.hidesPlan() {
		return p.plannedLines(state.After(m.plan.Expected()), capacity)
	}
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
		lines = append(lines, prospectLine{spell: spell, suffix: " now", face: scene.Bold, colour: p.gui.Colours.Good})
	}
	for _, prospect := range p.mostRelevant(planned.Prospects(p.hand), capacity-len(lines)) {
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
	const minFontSize = 10
	whole := area
	gui.AddZone(widget.Zone{Rect: whole, Tooltip: func() { gameui.DrawSpellTooltip(gui, whole, l.spell, l.remark) }})
	badgeSide := sizes.stepSize - 2
	if l.isLastChance {
		area.CutRight(badgeSide + badgeGap)
	}

	// If the gestures and the words cannot both fit, the later gestures give way. The words say how many there are.
	nameWidth := gui.Width(l.shortestText(), l.face.At(minFontSize))
	steps := len(l.needs)
	for steps > 0 && gameui.StepsWidth(steps, sizes.stepSize)+nameWidth+3 > area.W {
		steps--
	}
	// Room is kept for some steps even if the spell needs fewer, so that the names line up.
	minSteps := 3
	if area.W < minWideProspectsWidth {
		minSteps = min(1, steps)
	}
	stepsArea := area.CutLeft(gameui.StepsWidth(max(steps, minSteps), sizes.stepSize) + float64(minSteps) + 1)
	gameui.DrawSteps(gui, stepsArea, sizes.stepSize, l.needs[:steps], 0, gui.Colours.Panel)

	// The damage is left out if it would crowd the name.
	roomBesideName := area.W - nameWidth
	showsDamage := l.damage > 0 && roomBesideName >= badgeSide+badgeGap
	if showsDamage {
		area.CutRight(badgeSide + badgeGap)
	}
	text := l.longestTextThatFits(gui, l.face.At(sizes.fontSize-1), area.W)
	font := widget.ShrinkToFit(gui, text, l.face.At(sizes.fontSize), area.W, minFontSize)
	textWidth := gui.Text(area, text, font, l.colour, widget.Left)

	badge := scene.Point{X: area.X + textWidth + badgeGap + badgeSide/2, Y: area.Centre().Y}.Square(badgeSide)
	badgeFont := scene.Bold.At(sizes.fontSize - 2)
	if showsDamage {
		gui.Shape(scene.Disc, badge, gui.Colours.Danger)
		gui.Text(badge, strconv.Itoa(l.damage), badgeFont, gui.Colours.OnAccent, widget.Centre)
		badge = badge.Add(badgeSide+badgeGap, 0)
	}
	if l.isLastChance {
		gui.Fill(badge, 3, gui.Colours.Accent)
		gui.Text(badge, "!", badgeFont, gui.Colours.OnAccent, widget.Centre)
	}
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
