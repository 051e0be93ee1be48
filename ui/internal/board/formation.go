package board

import (
	"math"
	"slices"

	"spellcast/duel"
	"spellcast/ui/internal/anim"
	"spellcast/ui/internal/scene"
)

const (
	// minNamedCell is the narrowest cell under which a monster's name can be read.
	minNamedCell = 84
	// maxRanks is how high monsters may be stacked.
	maxRanks = 4
	// maxCrowdedCellScale is the largest cell for monsters without names, as a share of a wizard's size.
	maxCrowdedCellScale = 0.62
)

// A party is a wizard with the monsters that obey that wizard.
// The monsters with no master form a party whose wizard is Nobody.
type party struct {
	wizard   duel.ID
	monsters []*duel.Being
	// nameArea limits the left and right ends of the wizard's name.
	nameArea scene.Rect
}

// A formation says where everyone in the arena stands. The parties stand in a row on the floor. Each monster has a
// square cell beside its master. Cells may be stacked: each layer is a rank, and each stack is a file.
type formation struct {
	parties []party
	places  anim.Places
	// namesMonsters is true if the monsters stand in one rank, with room for their names.
	namesMonsters bool
	// floor is the y coordinate of the wizards' feet.
	floor float64
}

// partiesOf lists the parties from left to right, with the player's first and any masterless monsters in the middle.
// A dead monster is left out once its death has been animated.
func partiesOf(m *model) []party {
	wizards := len(m.view.Wizards())
	first := int(nearestWizard(m.view.You))
	parties := make([]party, 0, wizards+1)
	for i := range wizards {
		wizard := duel.ID((first-1+i)%wizards + 1)
		parties = append(parties, party{wizard: wizard})
	}
	middle := (wizards + 1) / 2
	parties = slices.Insert(parties, middle, party{wizard: duel.Nobody})

	for i := wizards; i < len(m.view.Beings); i++ {
		monster := &m.view.Beings[i]
		if _, isAnimated := m.timeline.Life(monster); monster.State != duel.Alive && !isAnimated {
			continue
		}
		for j := range parties {
			if parties[j].wizard == monster.Master {
				parties[j].monsters = append(parties[j].monsters, monster)
			}
		}
	}
	if len(parties[middle].monsters) == 0 {
		parties = slices.Delete(parties, middle, middle+1)
	}
	return parties
}

// files returns how many files the party's monsters take when they stand in that many ranks.
func (p *party) files(ranks int) float64 { return math.Ceil(float64(len(p.monsters)) / float64(ranks)) }

// newFormation stands the parties in the arena. The monsters keep to one rank while their names fit,
// and otherwise take the number of ranks that leaves them largest.
func newFormation(arena scene.Rect, parties []party) formation {
	labelHeight := min(52, max(17, arena.H*0.23))
	floor := math.Round(arena.Bottom() - labelHeight - arenaBottomMargin(arena))
	headroom := max(2, (arena.H-120)/4)
	sizer := rowSizer{parties: parties, arenaWidth: arena.W, maxHeight: min(168, floor-arena.Y-headroom)}

	size := sizer.measure(1, max(0.8, minNamedCell/sizer.maxHeight))
	namesFit := size.cell >= minNamedCell-0.5 && labelHeight >= 30 && size.wizard >= sizer.maxHeight*0.7
	if !namesFit {
		size = sizer.largestCrowded(size)
	}
	size.wizard = math.Floor(size.wizard/4) * 4 // Each size is a new picture to render, so there are few sizes.

	f := formation{parties: parties, places: anim.Places{}, namesMonsters: namesFit, floor: floor}
	f.placeParties(arena, size)
	return f
}

// arenaBottomMargin returns the height that is left empty along the bottom of the arena.
func arenaBottomMargin(arena scene.Rect) float64 { return min(12, arena.H/24) }

// placeParties spreads the parties evenly across the arena.
func (f *formation) placeParties(arena scene.Rect, size rowSize) {
	count := len(f.parties)
	margin := min((arena.W-size.width)/float64(count)/2, arena.W*0.08)
	gap := (arena.W - size.width - 2*margin) / float64(count-1)
	x := arena.X + margin
	for i := range f.parties {
		p := &f.parties[i]
		width := p.files(size.ranks) * size.cell
		if p.wizard != duel.Nobody {
			width += size.wizard
		}
		ground := scene.Rect{X: math.Round(x), Y: f.floor - size.wizard, W: width, H: size.wizard}
		x += width + gap
		p.nameArea = ground.Inset(-min(gap/2-2, margin-4), 0)
		isOnRight := 2*i >= count
		f.placeParty(p, ground, size, isOnRight)
	}
}

// placeParty divides a party's ground between the wizard and the monsters, which stand nearer the arena's middle.
func (f *formation) placeParty(p *party, ground scene.Rect, size rowSize, isOnRight bool) {
	cutOuterEnd := func(width float64) scene.Rect {
		if isOnRight {
			return ground.CutRight(width)
		}
		return ground.CutLeft(width)
	}
	if p.wizard != duel.Nobody {
		f.places[p.wizard] = cutOuterEnd(size.wizard)
		if f.namesMonsters && len(p.monsters) > 0 {
			p.nameArea = f.places[p.wizard]
		}
	}
	var file scene.Rect
	for i, monster := range p.monsters {
		rank := i % size.ranks
		if rank == 0 {
			file = cutOuterEnd(size.cell)
		}
		side := math.Floor(min(size.cell, size.wizard*0.8)*f.monsterScale(monster.Kind)/2) * 2
		f.places[monster.ID] = scene.Rect{
			X: math.Round(file.Centre().X - side/2),
			Y: math.Round(f.floor - float64(rank)*size.cell - side),
			W: side,
			H: side,
		}
	}
}

// monsterScale returns how much of its cell a monster fills. In a crowd, even a goblin fills most of its cell.
func (f *formation) monsterScale(kind duel.Kind) float64 {
	switch {
	case kind == duel.Goblin && f.namesMonsters:
		return 0.72
	case kind == duel.Goblin, kind == duel.Ogre:
		return 0.9
	case kind == duel.Troll:
		return 0.95
	default:
		return 1
	}
}

// A rowSize is one way to size the row of parties.
type rowSize struct {
	ranks int
	// wizard is the side of a wizard's square.
	wizard float64
	// cell is the side of a monster's cell.
	cell float64
	// width is the width of all the parties, without the gaps between them.
	width float64
}

// A rowSizer finds sizes at which the parties fit the arena.
type rowSizer struct {
	parties    []party
	arenaWidth float64
	// maxHeight is the room above the floor, for a wizard or for a file of monsters.
	maxHeight float64
}

// measure returns the largest size at which the row fits the arena's width, given the number of ranks
// and the size of a cell as a share of a wizard's.
func (s rowSizer) measure(ranks int, cellScale float64) rowSize {
	const gapScale = 0.12 // This is the least gap for each party, as a share of a wizard's size.
	var wizards, files float64
	for i := range s.parties {
		files += s.parties[i].files(ranks)
		if s.parties[i].wizard != duel.Nobody {
			wizards++
		}
	}
	widthInWizards := wizards + files*cellScale
	wizard := min(s.maxHeight, (s.arenaWidth-16)/(widthInWizards+gapScale*float64(len(s.parties))))
	return rowSize{ranks: ranks, wizard: wizard, cell: wizard * cellScale, width: wizard * widthInWizards}
}

// measureCrowded is like measure, but chooses the cell's scale so that a file is no higher than maxHeight.
// Smaller cells leave room for larger wizards, which make the cells larger again, so it corrects the scale twice.
func (s rowSizer) measureCrowded(ranks int) rowSize {
	cellScale := maxCrowdedCellScale
	for range 2 {
		wizard := s.measure(ranks, cellScale).wizard
		cellScale = min(cellScale, s.maxHeight/float64(ranks)/wizard)
	}
	return s.measure(ranks, cellScale)
}

// largestCrowded returns the size that gives monsters without names the largest cells. Another rank must gain more
// than a point. If the arena has no room for monsters at all, it returns the fallback with empty cells.
func (s rowSizer) largestCrowded(fallback rowSize) rowSize {
	best := fallback
	best.cell = 0
	for ranks := 1; ranks <= maxRanks; ranks++ {
		if size := s.measureCrowded(ranks); size.cell > best.cell+1 {
			best = size
		}
	}
	return best
}
