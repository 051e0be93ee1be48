package lzma

import (
	"math"
	"slices"
)

const (
	// maxSpan is the most bytes that are planned at once. The prices grow stale over a span.
	maxSpan = 2048
	// repriceInterval is how many bytes may pass before the tables of prices are worked out again.
	repriceInterval = 1024
)

// An arrival is the cheapest known way from the start of a span to a position in it.
type arrival struct {
	price price
	// last is the step that ends at the position.
	last step
	// history is set only once the search has reached the position.
	history history
}

// A parser chooses the steps. It finds a shortest path, in which the positions are nodes and the steps are edges.
type parser struct {
	model  *model
	finder *matchFinder
	pricer pricer

	// arrivals is indexed by the offset from the start of the span. It extends as far as any step reaches.
	arrivals []arrival
	steps    []step

	nextReprice                         int
	newLengthPrices, repeatLengthPrices [maxPositionStates][goodLength]price
	slotPrices                          [lengthClasses][1 << slotBits]price
}

func newParser(m *model) *parser { return &parser{model: m, finder: newMatchFinder(m.data)} }

// parse returns the steps for a span of the data that begins at start. The result is valid until the next call.
func (p *parser) parse(start int, h history) []step {
	if start >= p.nextReprice {
		p.reprice()
		p.nextReprice = start + repriceInterval
	}
	p.arrivals = append(p.arrivals[:0], arrival{history: h})
	for offset := 0; ; {
		position := start + offset
		matches := p.finder.add(position)
		repeats := p.repeatLengths(position, p.arrivals[offset].history)
		if good, found := p.goodMatch(position, p.arrivals[offset].history, repeats, matches); found {
			for covered := 1; covered < int(good.length); covered++ {
				p.finder.add(position + covered)
			}
			return append(p.pathTo(offset), good)
		}
		p.tryLiteral(offset, position)
		p.tryRepeats(offset, position, repeats)
		p.tryNewMatches(offset, position, matches)

		offset++
		next := &p.arrivals[offset]
		next.history = p.arrivals[offset-int(next.last.length)].history.after(next.last)
		if offset == len(p.arrivals)-1 || offset == maxSpan { // Every path leads through the last arrival.
			return p.pathTo(offset)
		}
	}
}

// reprice works out the tables of prices from the model's present probabilities.
func (p *parser) reprice() {
	for positionState := range 1 << p.model.options.PositionBits {
		for length := int32(minMatchLength); length < goodLength; length++ {
			p.model.newLength.code(&p.pricer, positionState, length)
			p.newLengthPrices[positionState][length] = p.pricer.take()
			p.model.repeatLength.code(&p.pricer, positionState, length)
			p.repeatLengthPrices[positionState][length] = p.pricer.take()
		}
	}
	for class := range p.slotPrices {
		for slot := range p.slotPrices[class] {
			codeTree(&p.pricer, p.model.slots[class][:], uint32(slot), slotBits)
			p.slotPrices[class][slot] = p.pricer.take()
		}
	}
}

// repeatLengths returns the length of the match at each recent distance. A distance counts only at its first rank.
func (p *parser) repeatLengths(position int, h history) (lengths [4]int32) {
	for rank, distance := range h.recent {
		if int(distance) <= position && !slices.Contains(h.recent[:rank], distance) {
			lengths[rank] = int32(commonLength(p.model.data, position, position-int(distance), maxMatchLength))
		}
	}
	return lengths
}

// goodMatch returns a match that is at least goodLength long, if there is one.
func (p *parser) goodMatch(position int, h history, repeats [4]int32, matches []step) (good step, found bool) {
	for rank, length := range repeats {
		if length >= goodLength {
			return step{length: length, distance: h.recent[rank]}, true
		}
	}
	if len(matches) == 0 || matches[len(matches)-1].length < goodLength {
		return step{}, false
	}
	good = matches[len(matches)-1]
	good.length = int32(commonLength(p.model.data, position, position-int(good.distance), maxMatchLength))
	return good, true
}

// try records a step from an offset, if that is the cheapest way to where the step ends.
func (p *parser) try(offset int, s step, stepPrice price) {
	end := offset + int(s.length)
	for len(p.arrivals) <= end {
		p.arrivals = append(p.arrivals, arrival{price: math.MaxInt32})
	}
	if total := p.arrivals[offset].price + stepPrice; total < p.arrivals[end].price {
		p.arrivals[end].price = total
		p.arrivals[end].last = s
	}
}

func (p *parser) tryLiteral(offset, position int) {
	p.model.codeLiteral(&p.pricer, position, p.arrivals[offset].history)
	p.try(offset, literal, p.pricer.take())
}

func (p *parser) tryRepeats(offset, position int, lengths [4]int32) {
	h := p.arrivals[offset].history
	if lengths[0] > 0 {
		p.model.codeRepeatStart(&p.pricer, position, h.state, 0, false)
		p.try(offset, step{length: 1, distance: h.recent[0]}, p.pricer.take())
	}
	lengthPrices := &p.repeatLengthPrices[p.model.positionState(position)]
	for rank, longest := range lengths {
		if longest < minMatchLength {
			continue
		}
		p.model.codeRepeatStart(&p.pricer, position, h.state, rank, true)
		startPrice := p.pricer.take()
		for length := longest; length >= minMatchLength; length-- {
			p.try(offset, step{length: length, distance: h.recent[rank]}, startPrice+lengthPrices[length])
		}
	}
}

// tryNewMatches tries each length with the first match that is long enough, which is also the nearest.
func (p *parser) tryNewMatches(offset, position int, matches []step) {
	h := p.arrivals[offset].history
	p.model.codeNewMatchStart(&p.pricer, position, h.state)
	startPrice := p.pricer.take()
	lengthPrices := &p.newLengthPrices[p.model.positionState(position)]
	length := int32(minMatchLength)
	for _, match := range matches {
		if slices.Contains(h.recent[:], match.distance) { // It has been tried as a repeat.
			length = match.length + 1
			continue
		}
		slot, _ := slotOf(uint32(match.distance - 1))
		p.model.codeExtraBits(&p.pricer, match.distance)
		fixedPrice := startPrice + p.pricer.take()
		for ; length <= match.length; length++ {
			stepPrice := fixedPrice + lengthPrices[length] + p.slotPrices[lengthClass(length)][slot]
			p.try(offset, step{length: length, distance: match.distance}, stepPrice)
		}
	}
}

// pathTo returns the cheapest steps from the start of the span to an offset.
func (p *parser) pathTo(offset int) []step {
	p.steps = p.steps[:0]
	for ; offset > 0; offset -= int(p.arrivals[offset].last.length) {
		p.steps = append(p.steps, p.arrivals[offset].last)
	}
	slices.Reverse(p.steps)
	return p.steps
}
