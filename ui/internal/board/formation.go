package board

import (
	"cmp"
	"math"

	"spellcast/duel"
	"spellcast/ui/internal/anim"
	"spellcast/ui/internal/scene"
)

// A party is a wizard with his monsters. The wild have a party with no wizard.
type party struct {
	wizard   duel.ID
	monsters []*duel.Being
	// label is where the wizard's name goes.
	label scene.Rect
}

// A formation is where everyone stands.
type formation struct {
	parties []party
	places  anim.Places
	// named says that the monsters stand in one rank, with room for their names.
	named bool
	floor float64
}

// parties lists who is on show, with the player's on the left and the wild in the middle.
func (b *Board) parties() []party {
	n, first := len(b.view.Wizards()), int(max(b.view.You, 1))
	var all []party
	for i := range n {
		if i == (n+1)/2 {
			all = append(all, party{})
		}
		all = append(all, party{wizard: duel.ID((first-1+i)%n + 1)})
	}
	for i := n; i < len(b.view.Beings); i++ {
		monster := &b.view.Beings[i]
		if _, changing := b.show.Life(monster); monster.State != duel.Alive && !changing {
			continue
		}
		for j := range all {
			if all[j].wizard == monster.Master {
				all[j].monsters = append(all[j].monsters, monster)
			}
		}
	}
	if wild := (n + 1) / 2; all[wild].monsters == nil {
		all = append(all[:wild], all[wild+1:]...)
	}
	return all
}

// namedCell is the least width in which a monster's name can be read.
const namedCell = 84

// form stands the parties in a row. Monsters keep one rank while their names fit, and else take the number of ranks that leaves them largest.
func form(arena scene.Rect, parties []party) formation {
	label := min(52, max(17, arena.H*0.23))
	f := formation{parties: parties, places: anim.Places{}, floor: math.Round(arena.Bottom() - label - min(12, arena.H/24))}
	tallest := min(168, f.floor-arena.Y-max(2, (arena.H-120)/4))

	// measure returns a wizard's size, a monster's cell and the width of the whole row.
	measure := func(ranks int, cellShare float64) (size, cell, width float64) {
		var wizards, cells float64
		for _, p := range parties {
			if cells += math.Ceil(float64(len(p.monsters)) / float64(ranks)); p.wizard != duel.Nobody {
				wizards++
			}
		}
		size = min(tallest, (arena.W-16)/(wizards+cells*cellShare+0.12*float64(len(parties))))
		return size, size * cellShare, size * (wizards + cells*cellShare)
	}
	ranks := 1
	size, cell, width := measure(1, max(0.8, namedCell/tallest))
	if f.named = cell >= namedCell-0.5 && label >= 30 && size >= tallest*0.7; !f.named {
		cell = 0
		for try := 1; try <= 4; try++ {
			// The ranks must fit under the roof, however large the wizards come out.
			s, _, _ := measure(try, 0.62)
			share := min(0.62, tallest/float64(try)/s)
			s, _, _ = measure(try, share)
			if s, c, w := measure(try, min(share, tallest/float64(try)/s)); c > cell+1 {
				ranks, size, cell, width = try, s, c, w
			}
		}
	}

	size = math.Floor(size/4) * 4 // few sizes, so few pictures to draw
	gap := (arena.W - width) / float64(len(parties))
	edge := min(gap/2, arena.W*0.08)
	gap, x := (arena.W-width-2*edge)/float64(len(parties)-1), arena.X+edge
	for i := range parties {
		p := &parties[i]
		files, own := math.Ceil(float64(len(p.monsters))/float64(ranks)), size
		if p.wizard == duel.Nobody {
			own = 0
		}
		ground := scene.Rect{X: math.Round(x), Y: f.floor - size, W: own + files*cell, H: size}
		x += ground.W + gap
		p.label = ground.Inset(-min(gap/2-2, edge-4), 0)

		// Monsters stand on the side that faces the middle.
		take := ground.CutLeft
		if 2*i >= len(parties) {
			take = ground.CutRight
		}
		if f.places[p.wizard] = take(own); f.named && len(p.monsters) > 0 {
			p.label = f.places[p.wizard]
		}
		var file scene.Rect
		for j, monster := range p.monsters {
			if j%ranks == 0 {
				file = take(cell)
			}
			side := math.Floor(min(cell, size*0.8)*bulk(monster.Kind, f.named)/2) * 2
			f.places[monster.ID] = scene.Rect{X: math.Round(file.Centre().X - side/2), Y: math.Round(f.floor - float64(j%ranks)*cell - side), W: side, H: side}
		}
	}
	delete(f.places, duel.Nobody)
	return f
}

// bulk is how much of its cell a monster fills. In a crowd none can spare much.
func bulk(kind duel.Kind, roomy bool) float64 {
	share := cmp.Or(map[duel.Kind]float64{duel.Goblin: 0.72, duel.Ogre: 0.9, duel.Troll: 0.95}[kind], 1)
	if roomy {
		return share
	}
	return max(share, 0.9)
}
