package stage

import (
	"cmp"
	"math"
	"slices"

	"spellcast/duel"
	"spellcast/internal/media/art"
	"spellcast/ui/internal/puppet"
	"spellcast/ui/internal/scene"
)

// A bodySize is the size of one kind of being as its art draws it, in canvas units, and how large it is on the stage.
type bodySize struct {
	width, height float64
	// reach is how far in front of its feet the being strikes.
	reach float64
	// scale is the being's size on the stage relative to a wizard's, whose canvas is drawn at 1.
	scale float64
}

var bodySizes = map[duel.Kind]bodySize{
	duel.Wizard:        {width: 600, height: art.WizardHeight, reach: 430, scale: 1},
	duel.Goblin:        {width: 400, height: 380, reach: 270, scale: 0.82},
	duel.Ogre:          {width: 660, height: 830, reach: 760, scale: 0.74},
	duel.Troll:         {width: 680, height: 860, reach: 600, scale: 0.79},
	duel.Giant:         {width: 780, height: 940, reach: 720, scale: 0.8},
	duel.FireElemental: {width: 660, height: 970, reach: 740, scale: 0.72},
	duel.IceElemental:  {width: 660, height: 920, reach: 760, scale: 0.75},
}

// A spot is where one being stands.
type spot struct {
	puppet.Placement
	id   duel.ID
	kind duel.Kind
}

// body returns the rectangle that the being fills when it stands still.
func (s spot) body() scene.Rect {
	width, height := bodySizes[s.kind].width*s.Scale, bodySizes[s.kind].height*s.Scale
	return scene.Rect{X: s.Feet.X - width/2, Y: s.Feet.Y - height, W: width, H: height}
}

// A formation says where everyone on the stage stands. The beings stand in a line, each wizard with his monsters on the
// side nearer the middle. Large monsters stand a step back, and a crowd closes up and uses both rows.
type formation struct {
	// spots is in order from left to right.
	spots []spot
	// unit is the number of points to a canvas unit for a wizard.
	unit float64
	// isCrowded is true if the beings stand too close for the monsters to have their names under them.
	isCrowded bool
	// frontRow is the y coordinate of the wizards' feet.
	frontRow float64
}

// A spacing says how closely the beings stand, from 0 for at ease to 1 for as close as they can still be told apart.
type spacing float64

// crowdedSpacing is the spacing beyond which a formation is crowded.
const crowdedSpacing spacing = 0.45

func (s spacing) between(atEase, closest float64) float64 {
	return atEase + (closest-atEase)*float64(s)
}

// scale returns the size of a being relative to a wizard's.
func (s spacing) scale(kind duel.Kind) float64 {
	if kind == duel.Wizard {
		return 1
	}
	return bodySizes[kind].scale * s.between(1, 0.8)
}

// room returns how much of the line a being takes, in a wizard's canvas units.
func (s spacing) room(being *duel.Being) float64 {
	kind, share := being.Kind, s.between(0.95, 0.4)
	switch {
	case kind == duel.Wizard && being.State == duel.Dead: // He lies at full length.
		share = s.between(1.5, 0.85)
	case kind == duel.Wizard:
		share = s.between(1.05, 0.75)
	case kind == duel.Goblin:
		share = s.between(1.1, 0.55)
	}
	return bodySizes[kind].width * s.scale(kind) * share
}

// width returns how much of the line all the parties take, in a wizard's canvas units.
func (s spacing) width(parties []party) float64 {
	width := 0.0
	for _, p := range parties {
		for _, being := range p {
			width += s.room(being)
		}
	}
	return width
}

// A party is a wizard and then his monsters, or the monsters that have no master.
type party []*duel.Being

// side returns 0 for the party of a wizard who is on that team, and 1 for any other party.
func (p party) side(team int) int {
	if team != 0 && p[0].Team == team {
		return 0
	}
	return 1
}

// countOnLeft returns how many parties stand on the left and face right: the first party's team or, if it has none,
// half of them.
func countOnLeft(parties []party) int {
	team := parties[0][0].Team
	if team == 0 {
		return (len(parties) + 1) / 2
	}
	if i := slices.IndexFunc(parties, func(p party) bool { return p[0].Team != team }); i >= 0 {
		return i
	}
	return len(parties)
}

// partiesOf lists the parties from left to right, with the viewer's first, then his team-mates', and any masterless
// monsters in the middle. Of the monsters, it lists only those for which isOnStage returns true.
func partiesOf(view *duel.View, isOnStage func(*duel.Being) bool) []party {
	wizards := view.Wizards()
	first := max(0, int(view.You)-1)
	parties := make([]party, len(wizards))
	for i := range parties {
		parties[i] = party{&wizards[(first+i)%len(wizards)]}
	}
	// A stable sort keeps each side in the order of its seats.
	team := parties[0][0].Team
	slices.SortStableFunc(parties, func(a, b party) int { return cmp.Compare(a.side(team), b.side(team)) })
	var masterless party
	for i := len(wizards); i < len(view.Beings); i++ {
		monster := &view.Beings[i]
		if !isOnStage(monster) {
			continue
		}
		if owner := slices.IndexFunc(parties, func(p party) bool { return p[0].ID == monster.Master }); owner >= 0 {
			parties[owner] = append(parties[owner], monster)
		} else {
			masterless = append(masterless, monster)
		}
	}
	if len(masterless) > 0 {
		parties = slices.Insert(parties, countOnLeft(parties), masterless)
	}
	return parties
}

// fullUnit returns the number of points to a canvas unit for a wizard who has all the room he wants in an area.
// On the narrow stage of a portrait window he takes more of the width.
func fullUnit(area scene.Rect, isPortrait bool) float64 {
	const wizardShare = 0.72
	minWidthInUnits := 2300.0
	if isPortrait {
		minWidthInUnits = 1650
	}
	giant := bodySizes[duel.Giant]
	headroom := area.H - plateBandHeight(area) - rowDepth(area) - 2
	return min(area.H*wizardShare/art.WizardHeight, headroom/(giant.height*giant.scale), area.W/minWidthInUnits)
}

// rowDepth returns how much higher on the screen the back row stands than the front row.
func rowDepth(area scene.Rect) float64 { return math.Round(area.H * 0.095) }

// plateBandHeight returns the height of the strip below the wizards' feet, which holds their names.
func plateBandHeight(area scene.Rect) float64 { return math.Round(max(16, area.H*0.115)) }

// newFormation stands the parties in an area. A crowd first closes up, and then shrinks from the full unit.
func newFormation(area scene.Rect, fullUnit float64, parties []party) formation {
	const minShareOfFullSize, spacingStep = 0.88, 0.05
	const maxGap = 2200 // On a low stage, parties any more canvas units apart would not look like one duel.
	f := formation{unit: fullUnit, frontRow: area.Bottom() - plateBandHeight(area)}
	// The margin leaves room for the cloak and the raised hand of the wizard at each end.
	line := area.Inset(f.unit*70, 0)
	var closeness spacing
	for closeness < 1 && closeness.width(parties)*f.unit*minShareOfFullSize > line.W {
		closeness += spacingStep
	}
	f.unit = min(f.unit, line.W/closeness.width(parties))
	f.isCrowded = closeness > crowdedSpacing

	spare := line.W - closeness.width(parties)*f.unit
	margin := min(spare/float64(2*len(parties)+2), area.W*0.06)
	gaps := float64(max(1, len(parties)-1))
	gap := min((spare-2*margin)/gaps, maxGap*f.unit)
	x := line.X + (spare-gap*gaps)/2
	for i, p := range parties {
		facing := 1.0
		if i >= countOnLeft(parties) {
			facing = -1
			p = slices.Clone(p)
			slices.Reverse(p)
		}
		for _, being := range p {
			room := closeness.room(being) * f.unit
			feet := scene.Point{X: x + room/2, Y: f.rowOf(being.Kind, area)}
			placement := puppet.Placement{Feet: feet, Scale: f.unit * closeness.scale(being.Kind), Facing: facing}
			f.spots = append(f.spots, spot{Placement: placement, id: being.ID, kind: being.Kind})
			x += room
		}
		x += gap
	}
	return f
}

// rowOf returns the y coordinate of the feet of the next being in the line.
func (f *formation) rowOf(kind duel.Kind, area scene.Rect) float64 {
	backRow := f.frontRow - rowDepth(area)
	switch {
	case kind == duel.Wizard, kind == duel.Goblin:
		return f.frontRow
	case f.isCrowded && len(f.spots) > 0 && f.spots[len(f.spots)-1].Feet.Y == backRow:
		return f.frontRow - 1 // In a crowd, large neighbours alternate.
	default:
		return backRow
	}
}
