package lzma

import (
	"encoding/binary"
	"math/bits"
)

const (
	// goodLength is the length at which a match is taken without weighing the alternatives.
	goodLength = 128
	// maxTreeDepth is how many earlier positions are compared with each position.
	maxTreeDepth = 64
	// keyLength is how many bytes choose a position's tree.
	keyLength = 4
	hashBits  = 22
)

// A matchFinder finds the earlier places at which the bytes at a position also occur. It keeps the positions in binary
// search trees, ordered by the bytes that follow them, with the latest position at the root. Position 0 stands for
// none, so no match begins there.
type matchFinder struct {
	data []byte
	// latest gives the latest position for the hash of 2, 3 and 4 bytes. The last of those is the root of a tree.
	latest [keyLength - 1][1 << hashBits]int32
	// children gives the roots of each position's lesser and greater subtrees.
	children [][2]int32
	matches  []step
}

func newMatchFinder(data []byte) *matchFinder {
	return &matchFinder{data: data, children: make([][2]int32, len(data))}
}

// commonLength returns how many bytes are the same at a position and at an earlier one, up to a limit.
func commonLength(data []byte, position, earlier, limit int) int {
	a := data[position:min(position+limit, len(data))]
	b := data[earlier:]
	length := 0
	for ; length+8 <= len(a); length += 8 {
		difference := binary.LittleEndian.Uint64(a[length:]) ^ binary.LittleEndian.Uint64(b[length:])
		if difference != 0 {
			return length + bits.TrailingZeros64(difference)/8
		}
	}
	for length < len(a) && a[length] == b[length] {
		length++
	}
	return length
}

// add takes in a position, and returns its matches of up to goodLength, each longer than the one before. It must be
// called for every position in turn. The result is valid until the next call.
func (f *matchFinder) add(position int) []step {
	f.matches = f.matches[:0]
	if position+keyLength > len(f.data) {
		return nil
	}
	key := binary.BigEndian.Uint32(f.data[position:])
	for length := minMatchLength; length < keyLength; length++ {
		if earlier := f.replaceLatest(key, length, position); earlier != 0 {
			f.offer(position, earlier, commonLength(f.data, position, earlier, goodLength))
		}
	}
	f.insert(position, f.replaceLatest(key, keyLength, position))
	return f.matches
}

// replaceLatest makes a position the latest for the first bytes of its key, and returns the position that was.
func (f *matchFinder) replaceLatest(key uint32, length, position int) int {
	const goldenRatio = 0x9e3779b1
	hash := key >> (8 * (keyLength - length)) * goldenRatio >> (32 - hashBits)
	entry := &f.latest[length-minMatchLength][hash]
	earlier := *entry
	*entry = int32(position)
	return int(earlier)
}

// offer keeps a match if it is the longest so far.
func (f *matchFinder) offer(position, earlier, length int) {
	if length >= minMatchLength && (len(f.matches) == 0 || int32(length) > f.matches[len(f.matches)-1].length) {
		f.matches = append(f.matches, step{length: int32(length), distance: int32(position - earlier)})
	}
}

// insert makes a position the root of a tree, by splitting the tree under node into the positions that sort before
// it and those that sort after. It offers each position on the way as a match.
func (f *matchFinder) insert(position, node int) {
	limit := min(goodLength, len(f.data)-position)
	lesser := &f.children[position][0]
	greater := &f.children[position][1]
	// Every position that is still to be visited shares with this one at least the smaller of these lengths.
	var lesserLength, greaterLength int
	for depth := 0; node != 0 && depth < maxTreeDepth; depth++ {
		length := min(lesserLength, greaterLength)
		length += commonLength(f.data, position+length, node+length, limit-length)
		f.offer(position, node, length)
		children := &f.children[node]
		if length == limit { // The new position takes the place of its equal.
			*lesser = children[0]
			*greater = children[1]
			return
		}
		if f.data[node+length] < f.data[position+length] {
			*lesser = int32(node)
			lesser = &children[1]
			lesserLength = length
			node = int(*lesser)
		} else {
			*greater = int32(node)
			greater = &children[0]
			greaterLength = length
			node = int(*greater)
		}
	}
	*lesser = 0
	*greater = 0
}
