package lzma

import (
	"math/bits"
	"slices"
)

const (
	minMatchLength = 2
	maxMatchLength = 273
	// maxPositionStates is how many values the low bits of a position can have.
	maxPositionStates = 16
	// lengthClasses is how many groups the lengths fall into, each with its own probabilities for the distance.
	lengthClasses = 4
	// slotBits is the size of a distance's slot, which gives the distance's magnitude and its two leading bits.
	slotBits = 6
	// Distances below nearDistances have a probability for every bit, and the rest only for their low alignBits.
	nearDistances = 128
	alignBits     = 4
)

// A step produces the next bytes of the data. It is a literal byte, or a match, which copies earlier bytes.
type step struct {
	length int32
	// distance is how far back a match begins. It is 0 for a literal. A match of length 1 repeats the last distance.
	distance int32
}

var literal = step{length: 1}

// A state sums up the kinds of the last few steps. States below firstStateAfterMatch follow a literal.
type state uint8

const (
	stateCount           = 12
	firstStateAfterMatch = 7
)

// These tables give the state that follows each state, for each kind of step.
var (
	afterLiteral     = [stateCount]state{0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 4, 5}
	afterNewMatch    = [stateCount]state{7, 7, 7, 7, 7, 7, 7, 10, 10, 10, 10, 10}
	afterRepeat      = [stateCount]state{8, 8, 8, 8, 8, 8, 8, 11, 11, 11, 11, 11}
	afterShortRepeat = [stateCount]state{9, 9, 9, 9, 9, 9, 9, 11, 11, 11, 11, 11}
)

// A history is what the coding of a step depends on, of the steps before it.
type history struct {
	state state
	// recent holds the last four distances, the latest first. A match that repeats one of them is cheap.
	recent [4]int32
}

var initialHistory = history{recent: [4]int32{1, 1, 1, 1}}

// after returns the history once a step has been taken.
func (h history) after(s step) history {
	if s == literal {
		h.state = afterLiteral[h.state]
		return h
	}
	rank := slices.Index(h.recent[:], s.distance)
	switch {
	case rank < 0:
		h.state = afterNewMatch[h.state]
		rank = len(h.recent) - 1
	case s.length == 1:
		h.state = afterShortRepeat[h.state]
	default:
		h.state = afterRepeat[h.state]
	}
	for ; rank > 0; rank-- {
		h.recent[rank] = h.recent[rank-1]
	}
	h.recent[0] = s.distance
	return h
}

// A model holds the format's probabilities, and knows the bits of which each kind of step consists.
type model struct {
	data    []byte
	options Options

	isMatch, isLongRepeat [stateCount][maxPositionStates]probability
	isRepeat              [stateCount]probability
	// isOlder[rank] says whether a repeated distance is older than the one of that rank.
	isOlder [3][stateCount]probability

	literals                [][0x300]probability
	newLength, repeatLength lengthModel

	slots    [lengthClasses][1 << slotBits]probability
	nearBits [nearDistances]probability
	align    [1 << alignBits]probability
}

func newModel(data []byte, options Options) *model {
	contexts := 1 << (options.LiteralContextBits + options.LiteralPositionBits)
	return &model{data: data, options: options, literals: make([][0x300]probability, contexts)}
}

func (m *model) positionState(position int) int { return position & (1<<m.options.PositionBits - 1) }

// encode codes a whole step.
func (m *model) encode(coder bitCoder, position int, h history, s step) {
	if s == literal {
		m.codeLiteral(coder, position, h)
		return
	}
	rank := slices.Index(h.recent[:], s.distance)
	switch {
	case rank < 0:
		m.codeNewMatchStart(coder, position, h.state)
		m.newLength.code(coder, m.positionState(position), s.length)
		m.codeDistance(coder, lengthClass(s.length), s.distance)
	case s.length == 1:
		m.codeRepeatStart(coder, position, h.state, rank, false)
	default:
		m.codeRepeatStart(coder, position, h.state, rank, true)
		m.repeatLength.code(coder, m.positionState(position), s.length)
	}
}

// codeLiteral codes the byte at a position as a literal. After a match, the byte that would have continued the match
// predicts the literal's bits, until one of them differs.
func (m *model) codeLiteral(coder bitCoder, position int, h history) {
	coder.bit(&m.isMatch[h.state][m.positionState(position)], 0)
	context := position & (1<<m.options.LiteralPositionBits - 1) << m.options.LiteralContextBits
	if position > 0 {
		context |= int(m.data[position-1]) >> (8 - m.options.LiteralContextBits)
	}
	probabilities := &m.literals[context]
	value := uint32(m.data[position])
	isPredicted := h.state >= firstStateAfterMatch
	var predicted uint32
	if isPredicted {
		predicted = uint32(m.data[position-int(h.recent[0])])
	}
	node := uint32(1)
	for i := 7; i >= 0; i-- {
		bit := value >> i & 1
		index := node
		if isPredicted {
			predictedBit := predicted >> i & 1
			index += (1 + predictedBit) << 8
			isPredicted = bit == predictedBit
		}
		coder.bit(&probabilities[index], bit)
		node = node<<1 | bit
	}
}

// codeNewMatchStart codes the bits that announce a match with a new distance.
func (m *model) codeNewMatchStart(coder bitCoder, position int, s state) {
	coder.bit(&m.isMatch[s][m.positionState(position)], 1)
	coder.bit(&m.isRepeat[s], 0)
}

// codeRepeatStart codes the bits that announce a match with the recent distance of that rank.
func (m *model) codeRepeatStart(coder bitCoder, position int, s state, rank int, isLong bool) {
	coder.bit(&m.isMatch[s][m.positionState(position)], 1)
	coder.bit(&m.isRepeat[s], 1)
	for i := range min(rank+1, len(m.isOlder)) {
		coder.bit(&m.isOlder[i][s], asBit(rank > i))
	}
	if rank == 0 {
		coder.bit(&m.isLongRepeat[s][m.positionState(position)], asBit(isLong))
	}
}

func asBit(isSet bool) uint32 {
	if isSet {
		return 1
	}
	return 0
}

func lengthClass(length int32) int { return min(int(length)-minMatchLength, lengthClasses-1) }

// slotOf returns the slot of a distance less one, and how many of that value's bits the slot leaves to be coded.
func slotOf(value uint32) (slot uint32, extraBits int) {
	if value < 4 {
		return value, 0
	}
	extraBits = bits.Len32(value) - 2
	return uint32(extraBits)*2 + value>>extraBits, extraBits
}

// codeDistance codes the distance of a new match.
func (m *model) codeDistance(coder bitCoder, class int, distance int32) {
	slot, _ := slotOf(uint32(distance - 1))
	codeTree(coder, m.slots[class][:], slot, slotBits)
	m.codeExtraBits(coder, distance)
}

// codeExtraBits codes what follows the slot of a distance. Its trees take their bits from the lowest up.
func (m *model) codeExtraBits(coder bitCoder, distance int32) {
	value := uint32(distance - 1)
	slot, extraBits := slotOf(value)
	reversed := bits.Reverse32(value)
	if value < nearDistances {
		slotStart := value >> extraBits << extraBits
		codeTree(coder, m.nearBits[slotStart-slot:], reversed>>(32-extraBits), extraBits)
		return
	}
	coder.evenBits(value>>alignBits, extraBits-alignBits)
	codeTree(coder, m.align[:], reversed>>(32-alignBits), alignBits)
}

// A lengthModel holds the probabilities for the lengths of matches: 8 short ones, 8 medium and 256 long.
type lengthModel struct {
	isNotShort, isLong probability
	short, medium      [maxPositionStates][8]probability
	long               [256]probability
}

func (l *lengthModel) code(coder bitCoder, positionState int, length int32) {
	value := uint32(length - minMatchLength)
	coder.bit(&l.isNotShort, asBit(value >= 8))
	if value < 8 {
		codeTree(coder, l.short[positionState][:], value, 3)
		return
	}
	coder.bit(&l.isLong, asBit(value >= 16))
	if value < 16 {
		codeTree(coder, l.medium[positionState][:], value-8, 3)
		return
	}
	codeTree(coder, l.long[:], value-16, 8)
}
