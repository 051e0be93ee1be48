package search

import "spellcast/internal/bot/nnet"

// chunkSize is how many elements an arena allocates at once.
const chunkSize = 1 << 14

// An arena hands out slices from large chunks of memory, and takes them all back at once. That keeps the data of a
// node close together, and spares the garbage collector.
type arena[T float32 | int32 | outcome | nnet.Move] struct {
	// chunks[:used] have been handed out, apart from free, which is the end of the last of them.
	chunks [][]T
	used   int
	free   []T
}

// take returns a slice of n elements, which may hold anything.
func (a *arena[T]) take(n int) []T {
	if n > chunkSize {
		return make([]T, n)
	}
	if n > len(a.free) {
		if a.used == len(a.chunks) {
			a.chunks = append(a.chunks, make([]T, chunkSize))
		}
		a.free = a.chunks[a.used]
		a.used++
	}
	taken := a.free[:n:n]
	a.free = a.free[n:]
	return taken
}

// takeZeros returns a slice of n zeros.
func (a *arena[T]) takeZeros(n int) []T {
	taken := a.take(n)
	clear(taken)
	return taken
}

// reset takes back every slice that has been handed out.
func (a *arena[T]) reset() {
	a.used = 0
	a.free = nil
}

// nodeMemory holds the slices of all the nodes of a tree.
type nodeMemory struct {
	floats   arena[float32]
	counts   arena[int32]
	outcomes arena[outcome]
	moves    arena[nnet.Move]
}

func (m *nodeMemory) reset() {
	m.floats.reset()
	m.counts.reset()
	m.outcomes.reset()
	m.moves.reset()
}
