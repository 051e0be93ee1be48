package lzma

import (
	"encoding/binary"
	"math"
)

const (
	probabilityBits = 11
	// adaptationShift sets how far each bit moves its probability.
	adaptationShift = 5
	// priceScale is the price of one bit of output.
	priceScale = 64
)

// A probability is the chance that a bit is 0, in 2048ths. It is stored less one half, so that its zero value is the
// even chance with which the format starts.
type probability int16

func (p probability) ofZero() uint32 { return uint32(p + 1<<(probabilityBits-1)) }

// A price is an amount of output, in units of 1/priceScale of a bit.
type price int32

// priceOfChance gives the price of an event that has a chance of so many 2048ths.
var priceOfChance = func() (prices [1 << probabilityBits]price) {
	for chance := 1; chance < len(prices); chance++ {
		prices[chance] = price(math.Round(priceScale * (probabilityBits - math.Log2(float64(chance)))))
	}
	return prices
}()

// price returns what it would cost to encode a bit.
func (p probability) price(bit uint32) price {
	if bit == 0 {
		return priceOfChance[p.ofZero()]
	}
	return priceOfChance[1<<probabilityBits-p.ofZero()]
}

// A bitCoder takes the bits of a step. A rangeEncoder writes them, and a pricer only adds up what they would cost.
type bitCoder interface {
	// bit takes a bit whose chance is p.
	bit(p *probability, bit uint32)
	// evenBits takes the low bits of a value, the highest first. Each has an even chance.
	evenBits(value uint32, count int)
}

// codeTree codes the low bits of a value, the highest first. Each bit's probability depends on the bits before it.
func codeTree(coder bitCoder, tree []probability, value uint32, count int) {
	node := uint32(1)
	for i := count - 1; i >= 0; i-- {
		bit := value >> i & 1
		coder.bit(&tree[node], bit)
		node = node<<1 | bit
	}
}

// A pricer is a [bitCoder] that leaves the probabilities as they are.
type pricer struct{ total price }

func (c *pricer) bit(p *probability, bit uint32) { c.total += p.price(bit) }
func (c *pricer) evenBits(_ uint32, count int)   { c.total += price(count) * priceScale }

// take returns the total, and starts a new one.
func (c *pricer) take() price {
	total := c.total
	c.total = 0
	return total
}

// A rangeEncoder is the format's arithmetic coder. Its output is one long number, and each bit narrows the range in
// which that number lies.
type rangeEncoder struct {
	// out ends with the leading digits of the range's lower end, and low holds the next four.
	out   []byte
	low   uint32
	width uint32
}

// newRangeEncoder returns an encoder whose output follows a header.
func newRangeEncoder(header []byte) *rangeEncoder {
	return &rangeEncoder{out: append(header, 0), width: math.MaxUint32}
}

func (e *rangeEncoder) bit(p *probability, bit uint32) {
	chance := p.ofZero()
	bound := e.width >> probabilityBits * chance
	if bit == 0 {
		e.width = bound
		*p += probability((1<<probabilityBits - chance) >> adaptationShift)
	} else {
		e.raiseLow(bound)
		e.width -= bound
		*p -= probability(chance >> adaptationShift)
	}
	e.normalize()
}

func (e *rangeEncoder) evenBits(value uint32, count int) {
	for i := count - 1; i >= 0; i-- {
		e.width >>= 1
		if value>>i&1 != 0 {
			e.raiseLow(e.width)
		}
		e.normalize()
	}
}

// raiseLow adds to the range's lower end, and carries into the digits that have been written.
func (e *rangeEncoder) raiseLow(amount uint32) {
	e.low += amount
	carries := e.low < amount
	for i := len(e.out) - 1; carries; i-- {
		e.out[i]++
		carries = e.out[i] == 0
	}
}

// normalize writes a digit if the range has become narrow.
func (e *rangeEncoder) normalize() {
	if e.width < 1<<24 {
		e.out = append(e.out, byte(e.low>>24))
		e.low <<= 8
		e.width <<= 8
	}
}

// finish returns the whole output.
func (e *rangeEncoder) finish() []byte { return binary.BigEndian.AppendUint32(e.out, e.low) }
