package pcm

import "slices"

// resamplerLobes is how many lobes the Lanczos filter of a resampler has on each side.
const resamplerLobes = 6

// A resampler converts a stream to Rate with a polyphase Lanczos filter.
type resampler struct {
	source Stream
	// filters holds the weights of consecutive source frames, for each phase.
	filters [][]float32
	// phase is the position between two source frames, and step is how far each frame of the result moves that
	// position. Both are in units of which a source frame has len(filters).
	phase, step int
	// window holds the source frames that the filter covers at present.
	window Clip
}

// Resample returns a stream at Rate that plays a source with another sample rate, a few frames late.
func Resample(source Stream, rate int) Stream {
	if rate == Rate {
		return source
	}
	divisor := gcd(rate, Rate)
	// When downsampling, the filter is widened to remove the frequencies that Rate cannot represent.
	width := max(1, float64(rate)/Rate)
	taps := 2 * int(resamplerLobes*width)
	r := &resampler{
		source:  source,
		filters: make([][]float32, Rate/divisor),
		step:    rate / divisor,
		window:  make(Clip, taps),
	}
	for phase := range r.filters {
		centre := float64(taps/2-1) + float64(phase)/float64(len(r.filters))
		r.filters[phase] = lanczosWeights(taps, centre, width)
	}
	return r
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// lanczosWeights returns the taps of a filter that interpolates at centre. They add up to 1.
func lanczosWeights(taps int, centre, width float64) []float32 {
	weights := make([]float32, taps)
	var sum float32
	for i := range weights {
		x := (float64(i) - centre) / width
		weights[i] = float32(sinc(x) * sinc(x/resamplerLobes))
		sum += weights[i]
	}
	for i := range weights {
		weights[i] /= sum
	}
	return weights
}

// Read implements [Stream].
func (r *resampler) Read(frames Clip) {
	taps, phases := len(r.window), len(r.filters)
	needed := (r.phase + len(frames)*r.step) / phases
	buffer := slices.Grow(r.window, needed)[:taps+needed]
	r.source.Read(buffer[taps:])
	input, phase := buffer, r.phase
	for i := range frames {
		var left, right float32
		weights := r.filters[phase]
		covered := input[:len(weights)]
		for j, weight := range weights {
			left += weight * covered[j][0]
			right += weight * covered[j][1]
		}
		frames[i] = [2]float32{left, right}
		for phase += r.step; phase >= phases; phase -= phases {
			input = input[1:]
		}
	}
	r.phase = phase
	r.window = buffer[:copy(buffer, input)]
}

// Skip implements [Stream].
func (r *resampler) Skip(count int) {
	position := r.phase + count*r.step
	r.source.Skip(position / len(r.filters))
	r.phase = position % len(r.filters)
}
